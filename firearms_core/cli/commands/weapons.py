"""`firearms weapons` lists the built-in guns and the group's own."""

from collections.abc import Sequence
from fractions import Fraction

from ...engine import HOUSE
from ...errors import InputError
from ...scenario import Scenario
from ...schema import Dice, Distance
from ...share import HOUSE_MARK
from ...weapon_lists import write_list
from .. import inputs
from ..layout import as_json, joined, table
from ..request import Command, Request, Setting

CSV = Setting("csv", None, "Print CSV for a spreadsheet: with --armoury, your own guns only.")


def run(request: Request) -> str | bytes:
    rule_set, armoury = request.rule_set, inputs.armoury(request)
    rules = inputs.scenario(request)
    gun_types = [*rule_set.gun_types.values(), *armoury.values()]
    if "csv" in request.settings:
        if "json" in request.settings:
            raise InputError("csv", "give --csv or --json, not both.")
        exported = armoury.values() if request.setting("armoury") else gun_types
        return write_list(rule_set, exported, rules.unit).encode()
    guns = [rule_set(gun_type, rules.given) for gun_type in gun_types]
    return as_json(list(map(_figures, guns))) if "json" in request.settings else _report(guns)


def _figures(gun: Scenario) -> dict[str, object]:
    figures = {name: _natural(getattr(gun, name)) for name in gun.gun_fields()}
    notes = {"notes": dict(gun.gun_type.notes)} if gun.gun_type.notes else {}
    return {"id": gun.gun_type.id, **figures, **notes}


def _natural(value: object) -> object:
    if isinstance(value, Fraction):
        return float(value)
    return str(value) if isinstance(value, Dice) else value


def _report(guns: Sequence[Scenario]) -> str:
    # A column in which every gun has the default says nothing.
    fields = {
        name: field
        for name, field in guns[0].gun_fields().items()
        if name in guns[0].live_fields and any(getattr(gun, name) != field.default for gun in guns)
    }
    rows = [["id", *fields]]
    rows += ([gun.gun_type.id, *(_cell(gun, name) for name in fields)] for gun in guns)
    key = []
    if any(gun.is_house(name) for gun in guns for name in fields):
        key.append(f"{HOUSE_MARK} {HOUSE}.")
    if any(isinstance(field.kind, Distance) for field in fields.values()):
        key.append(f"Distances are in {guns[0].unit.symbol}.")
    return joined(table(rows, left=range(len(rows[0]))), " ".join(key))


def _cell(gun: Scenario, name: str) -> str:
    kind = gun.fields[name].kind
    text = kind.bare(getattr(gun, name), gun.unit) if isinstance(kind, Distance) else gun.text(name)
    return text + HOUSE_MARK * gun.is_house(name)


COMMAND = Command("List the guns.", run, (*inputs.COMMON, CSV), takes_a_shot=False)
