"""`firearms creatures`: what is taken from a list of creatures, or from stat blocks."""

from collections.abc import Iterator

from ...creature_lists import (
    COLUMNS,
    CreatureList,
    CreatureRecord,
    creature_remarks,
    read_creatures,
)
from ...scenario import Scenario
from ...schema import Distance
from ...text import signed
from .. import inputs, lists
from ..layout import as_json, joined, remark, table, wrapped
from ..request import Command, Request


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
    names = [name for name in rows[0] if any(row[name] for row in rows)]
    head = [COLUMNS[name].label for name in names]
    cells = ([row[name] or "-" for name in names] for row in rows)
    remarks = (
        wrapped(f"{creature.name}: {' '.join(sentences)}", "- ")
        for creature in found.creatures
        if (sentences := creature_remarks(creature))
    )
    return joined(table([head, *cells], left=range(len(head))), "\n".join(remarks))


def _cells(creature: CreatureRecord, rules: Scenario) -> dict[str, str]:
    """By the keys of `COLUMNS`. What was not found is blank."""
    written = {
        name: "" if (value := getattr(creature, name)) is None else column.kind.write(value)
        for name, column in COLUMNS.items()
        if column.kind
    }
    return written | {
        "copies": written["copies"] if creature.copies > 1 else "",
        "speed": "" if creature.speed is None else Distance().spoken(creature.speed, rules.unit),
        "attack": _bonuses(creature.attack),
        "gun": ", ".join(_guns(creature)),
        "others": ", ".join(
            f"{a.name} {_bonuses(a.bonuses)} ({a.damage})" for a in creature.attacks
        ),
    }


def _guns(creature: CreatureRecord) -> Iterator[str]:
    for gun in creature.guns:
        own_bonuses = gun.bonuses != creature.attack and _bonuses(gun.bonuses)
        parts = (gun.gun_type.name, own_bonuses, gun.is_new and "(new)")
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
