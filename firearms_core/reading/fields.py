"""Named fields, as they were typed, become a scenario."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from ..errors import InputError, Unreadable
from ..rules import DEFAULT_RULES, RULE_SETS
from ..scenario import Scenario
from ..schema import CUSTOM, UNITS, Choice, GunType, find_gun_type
from ..text import as_text, folded, listed, quoted, suggestion

Armoury = Mapping[str, GunType]
"""An armoury holds a group's own guns of one rule set, by id."""

NO_ARMOURY: Armoury = MappingProxyType({})

_RULES = Choice({rules: rule_set.title for rules, rule_set in RULE_SETS.items()})


def read_scenario(typed: Mapping[str, object], armoury: Armoury = NO_ARMOURY) -> Scenario:
    """Each value is checked by itself. The scenario's `check` does the rest."""
    fields = named_fields(typed.items())
    # In a link this carries notes and marks, which change no odds.
    fields.pop("guns", None)
    rule_set = read_rules(fields.pop("rules", None))
    weapon = fields.pop("weapon", None)
    for name in fields:
        check_known(rule_set, name)
    gun_type = read_weapon(rule_set, weapon, armoury)
    unit = UNITS.get(rule_set.units.read(fields.get("units")) or "")
    scenario = rule_set(gun_type, rule_set.read_values(fields, unit))
    for name in filter(scenario.given.__contains__, fields):
        check_switched_on(scenario, name)
        check_unambiguous(scenario.target_count, rule_set, name, fields[name])
    return scenario


def field_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_").replace(" ", "_")


def field_label(rule_set: type[Scenario], name: str) -> str:
    """The form has this label for the field that a fault names."""
    field = rule_set.fields.get(name)
    return field.label if field else name[:40].replace("_", " ").capitalize()


def named_fields(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for typed, value in pairs:
        name = field_name(typed)
        if fields.setdefault(name, value) is not value and fields[name] != value:
            raise InputError(name, "it is given twice, with different values. Keep one.")
    return fields


def read_rules(typed: object) -> type[Scenario]:
    try:
        return RULE_SETS[_RULES.read(as_text(typed) or DEFAULT_RULES)]
    except Unreadable as fault:
        raise InputError("rules", str(fault)) from None


def read_weapon(rule_set: type[Scenario], typed: object, armoury: Armoury = NO_ARMOURY) -> GunType:
    try:
        return find_gun_type(as_text(typed) or rule_set.default_weapon, rule_set.gun_types, armoury)
    except Unreadable as fault:
        raise InputError("weapon", str(fault)) from None


def check_known(rule_set: type[Scenario], name: str) -> None:
    if name in rule_set.fields or name in ("rules", "weapon"):
        return
    if owners := [rules for rules, other in RULE_SETS.items() if name in other.fields]:
        hint = f" It belongs to {listed(owners, 'and')}: leave it out, or change the rules."
    else:
        known = {folded(own): own for own in ("rules", "weapon", *rule_set.fields)}
        hint = suggestion(name[:40], known) or " Leave it out, or correct its name."
    raise InputError(name, f"the {rule_set.rules} rules have no field {quoted(name)}.{hint}")


def check_switched_on(scenario: Scenario, name: str) -> None:
    """A gun that is given by its figures alone may state all of them."""
    is_own_figure = scenario.gun_type.id == CUSTOM and name in scenario.gun_fields()
    if (switch := scenario.dormant().get(name)) and not is_own_figure:
        raise InputError(
            name,
            f"the {scenario.rules} rules have it only with the house rule "
            f"{quoted(scenario.fields[switch].label)}. Give {switch}=yes, or leave it out.",
        )


def check_unambiguous(targets: int, rule_set: type[Scenario], name: str, value: object) -> None:
    """With two targets, "10,100" or "4,5 m" could be one range or two."""
    field = rule_set.fields[name]
    if targets > 1 and field.per_target and "/" not in (text := as_text(value)):
        values = field.read(value)
        if values and len(re.findall(r"(?<=[0-9]),[0-9]", text)) >= len(values):
            raise InputError(
                name,
                f"{quoted(text)} could be one value or several. "
                "Leave the comma out, or put a slash between values.",
            )
