"""`firearms creatures` shows what is taken from a list of creatures, or from stat blocks."""

from collections.abc import Iterator

from ...creature_lists import (
    COLUMNS,
    CreatureList,
    CreatureRecord,
    creature_remarks,
    read_creatures,
)
from ...scenario import Scenario
from ...schema import DiceBonus, Distance, Length
from ...text import signed
from .. import inputs, lists
from ..layout import as_json, joined, remark, table, wrapped
from ..request import Command, Request

_JSON_ONLY = ("reach", "flat_footed", "mas", "fort", "ref", "will")
"""They would make the table wider than a terminal."""


def run(request: Request) -> str:
    rules, armoury = inputs.scenario(request), inputs.armoury(request)
    file = lists.open_list(request, "creatures", request.file)
    found = read_creatures(request.rule_set, file.text, armoury)
    lists.check_faults("creatures", found.faults)
    lists.report(request, file, found)
    if "json" not in request.settings:
        return _report(found, rules)
    for creature in found.creatures:
        for guess in creature.guesses:
            remark(f"{creature.name}: {guess}")
    return as_json(found.as_dicts())


def _report(found: CreatureList, rules: Scenario) -> str:
    rows = [_cells(creature, rules) for creature in found.creatures]
    names = [name for name in rows[0] if name not in _JSON_ONLY and any(r[name] for r in rows)]
    head = [COLUMNS[name].label for name in names]
    cells = ([row[name] or "-" for name in names] for row in rows)
    remarks = (
        wrapped(f"{creature.name}: {' '.join(sentences)}", "- ")
        for creature in found.creatures
        if (sentences := creature_remarks(creature))
    )
    return joined(table([head, *cells], left=range(len(head))), "\n".join(remarks))


def _cells(creature: CreatureRecord, rules: Scenario) -> dict[str, str]:
    """The cells have the keys of `COLUMNS`. What was not found is blank."""
    written = {
        name: "" if (value := getattr(creature, name)) is None else column.kind.write(value)
        for name, column in COLUMNS.items()
        if column.kind
    }
    return written | {
        "copies": written["copies"] if creature.copies > 1 else "",
        "speed": _spoken(creature.speed, rules),
        "place": _spoken(creature.place, rules),
        "attack": _bonuses(creature.attack),
        "gun": ", ".join(_guns(creature)),
        "others": ", ".join(
            " and ".join(f"{a.name} {_bonuses(a.bonuses)} ({a.damage})" for a in together)
            for together in creature.full_attacks
        ),
    }


def _spoken(feet: Length | None, rules: Scenario) -> str:
    return "" if feet is None else Distance().spoken(feet, rules.unit)


def _guns(creature: CreatureRecord) -> Iterator[str]:
    for gun in creature.guns:
        own_bonuses = gun.bonuses != creature.attack and _bonuses(gun.bonuses)
        extra = gun.damage_bonus and f"(damage bonus {DiceBonus().write(gun.damage_bonus)})"
        parts = (gun.gun_type.name, own_bonuses, extra, gun.is_new and "(new)")
        yield " ".join(part for part in parts if part)


def _bonuses(bonuses: tuple[int, ...]) -> str:
    return "/".join(map(signed, bonuses))


COMMAND = Command(
    "Read creatures from a spreadsheet or stat blocks.",
    run,
    inputs.COMMON,
    takes_a_shot=False,
    file="Rows under a header, or stat blocks; - reads standard input.",
)
