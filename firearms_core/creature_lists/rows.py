"""Checking one creature, with whatever the player has mended in it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ..errors import Unreadable
from ..schema import Distance, Several, Unit
from ..tables import ListFault, ListRow
from ..text import as_text, quoted
from .arms import BONUSES, Arms, Rack
from .attack_lines import AttackText, outside_brackets, split_attacks
from .columns import COLUMNS, VOCABULARY, Draft
from .records import CreatureRecord

MAX_ATTACKS = 12

_EXPECTED = ("side", "hp", "ac", "initiative", "speed")


@dataclass(frozen=True, kw_only=True)
class CreatureRow(ListRow):
    creature: CreatureRecord | None
    """None while the row has a fault."""


def check_row(rack: Rack, draft: Draft, mended: Mapping[str, str], unit: Unit) -> CreatureRow:
    """A row whose cells were out of line is trusted once the player has mended any of them."""
    faults = [fault for fault in draft.faults if fault.field not in mended]
    faults = [fault for fault in faults if fault.field or not mended]
    cells = draft.cells | dict(mended)

    @contextmanager
    def reading(name: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as fault:
            faults.append(ListFault(draft.place, draft.titles.get(name, name), str(fault), name))

    values: dict[str, Any] = {}
    for name, column in COLUMNS.items():
        with reading(name):
            if column.kind and (text := as_text(cells.get(name))):
                if isinstance(column.kind, Distance):
                    text = column.kind.with_unit(text, unit)
                values[name] = column.kind.read(unicodedata.normalize("NFC", text))
            if name in VOCABULARY.needed and not values.get(name):
                raise Unreadable(f"give the creature a {name}.")

    arms, main = Arms(rack), []
    with reading("attack"):
        main = _main_attacks(cells)
    for attack in main:
        with reading("damage" if cells.get("damage") else "gun" if cells.get("gun") else "attack"):
            arms.add(attack)
    with reading("others"):
        for attack in _attacks(cells.get("others", "")):
            arms.add(attack)
            if not (attack.name or attack.damage):
                arms.not_used.append(f"{quoted(str(attack))}, which has no weapon or dice")
    creature = None if faults else _creature(values, main, arms, draft)
    return CreatureRow(place=draft.place, cells=cells, faults=tuple(faults), creature=creature)


def _main_attacks(cells: Mapping[str, str]) -> list[AttackText]:
    """Attack holds bonuses for the guns beside it, or whole attacks as a stat block has them."""
    guns, bonuses, damage = (as_text(cells.get(name)) for name in ("gun", "attack", "damage"))
    names = [name.strip() for name in outside_brackets(guns, "[,;]| or ")[:MAX_ATTACKS]]
    if re.search(r"[^\W\d]", bonuses):
        attacks = _attacks(bonuses)
        if len(attacks) > 1 or attacks[0].name or attacks[0].damage:
            named = {attack.name for attack in attacks}
            first = replace(attacks[0], damage=attacks[0].damage or damage)
            others = (AttackText(name, reach="ranged") for name in names if name not in named)
            return [first, *attacks[1:], *others]
        bonuses = attacks[0].bonuses
    if bonuses:
        BONUSES.read(bonuses)
    return [
        AttackText(name, bonuses, "ranged", "" if index else damage)
        for index, name in enumerate(names or [""])
    ]


def _attacks(line: str) -> list[AttackText]:
    attacks, others = split_attacks(line[:2000])
    if others or (line.strip("—- ") and not attacks):
        raise Unreadable(
            f"{quoted([*others, line][0])} is no attack. "
            "Write a name, a bonus and dice, as in knife +3 (1d4+1)."
        )
    if len(attacks) > MAX_ATTACKS or len(line) > 2000:
        raise Unreadable(f"that is too long. Keep it to {MAX_ATTACKS} attacks.")
    return attacks


def _creature(
    values: dict[str, Any], main: list[AttackText], arms: Arms, draft: Draft
) -> CreatureRecord:
    guns, not_used = arms.guns, [*draft.not_used, *arms.not_used]
    typed = [BONUSES.read(attack.bonuses) for attack in main if attack.bonuses]
    offered = [*(gun.bonuses for gun in guns), *typed, *(one.bonuses for one in arms.attacks)]
    attack = next(filter(None, offered), ())
    rule_set = arms.rack.rule_set
    if not isinstance(rule_set.fields["attack"].kind, Several):
        if any(len(gun.bonuses) > 1 for gun in guns):
            not_used.append(f"a gun's later attacks, which the {rule_set.rules} rules do not have")
        guns, attack = [replace(gun, bonuses=gun.bonuses[:1]) for gun in guns], attack[:1]
    not_found = [name for name in _EXPECTED if name not in values]
    not_found += ["attack"] * (not attack) + ["gun"] * (not guns)
    return CreatureRecord(
        **values,
        attack=attack,
        guns=tuple(guns),
        attacks=tuple(arms.attacks),
        not_found=tuple(not_found),
        not_used=tuple(dict.fromkeys(not_used)),
        guesses=tuple(arms.guesses),
    )
