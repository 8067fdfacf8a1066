"""One creature is checked with whatever the player has mended in it."""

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
from ..weapon_lists import check_no_footnote
from .arms import BONUSES, Arms, GunOffer
from .attack_lines import AttackText, outside_brackets, split_attacks, with_count
from .columns import COLUMNS, SAVES, Draft
from .guns import Rack
from .records import CreatureRecord

MAX_WEAPONS = 20
LONGEST_ATTACKS = 2000

_EXPECTED = ("name", "side", "hp", "ac", "initiative", "speed")
_BOW = re.compile(r"(?i)\b(?:(?:long|short|cross)?bow|sling)s?\b")


@dataclass(frozen=True, kw_only=True)
class CreatureRow(ListRow):
    creature: CreatureRecord | None
    """It is None while the row has a fault."""
    offers: tuple[GunOffer, ...] = ()


class RowCheck:
    """What cannot be read in a stat block, or in a lesser column, is named and left out.

    What the player typed, in a sheet's main columns or in the preview, is a fault to mend.
    """

    def __init__(self, draft: Draft, mended: Mapping[str, str]) -> None:
        self.draft, self.mended, self.cells = draft, mended, draft.cells | dict(mended)
        self.faults: list[ListFault] = []
        self.not_used = list(draft.not_used)
        self.unread: set[str] = set()
        for fault in draft.faults:
            if fault.field and fault.field not in mended:
                self._refuse(fault.field, fault.reason, self.cells[fault.field])
            elif not fault.field and not mended:
                self.faults.append(fault)

    def row(self, rack: Rack, unit: Unit, answers: Mapping[str, bool]) -> CreatureRow:
        values = self._values(unit)
        arms = Arms(rack, answers, values.get("reach"))
        typed = self._arm(arms)
        marks = {name: why for name, why in self.draft.marks.items() if name not in self.mended}
        return CreatureRow(
            place=self.draft.place,
            cells=self.cells,
            estimated=frozenset(name for name in marks if self.cells.get(name)),
            faults=tuple(self.faults),
            unread=frozenset(self.unread),
            creature=None if self.faults else self._creature(values, typed, arms, marks),
            offers=tuple(arms.offers),
        )

    def _refuse(self, name: str, reason: str, text: str) -> None:
        draft = self.draft
        if name in self.mended or not (draft.place.is_line or COLUMNS[name].is_lesser):
            self.faults.append(ListFault(draft.place, draft.titles.get(name, name), reason, name))
        else:
            self.unread.add(name)
            self.not_used.append(f"{quoted(text)} under {COLUMNS[name].label}")

    @contextmanager
    def _reading(self, name: str, text: str | None = None) -> Iterator[None]:
        try:
            yield
        except Unreadable as fault:
            self._refuse(name, str(fault), text or self.cells.get(name, ""))

    def _values(self, unit: Unit) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, column in COLUMNS.items():
            with self._reading(name):
                if column.kind and name not in self.unread and (text := self._text(name)):
                    if isinstance(column.kind, Distance):
                        text = column.kind.with_unit(text, unit)
                    values[name] = column.kind.read(unicodedata.normalize("NFC", text))
                if name == "name" and not values.get(name) and not self.draft.place.is_line:
                    raise Unreadable("give the creature a name.")
        return values

    def _text(self, name: str) -> str:
        return as_text(self.cells.get(name))

    def _arm(self, arms: Arms) -> list[tuple[int, ...]]:
        """It gives the bonuses under Attack, which a creature with no weapon has too."""
        main, others, typed = [], [], []
        with self._reading("attack"):
            main = self._main_attacks()
            typed = [BONUSES.read(attack.bonuses) for attack in main if attack.bonuses]
        blamed = next((name for name in ("damage", "gun") if self.cells.get(name)), "attack")
        for attack in main:
            with self._reading(blamed, str(attack)):
                _add(arms, attack)
        with self._reading("others"):
            others = _attacks(self.cells.get("others", ""))
        for attack in others:
            with self._reading("others", str(attack)):
                _add(arms, attack)
                if not (attack.name or attack.damage):
                    arms.not_used.append(f"{quoted(str(attack))}, which has no weapon or dice")
        return typed

    def _main_attacks(self) -> list[AttackText]:
        """Attack holds bonuses for the weapons beside it, or whole attacks as a block has them."""
        guns, bonuses, damage = map(self._text, ("gun", "attack", "damage"))
        names = outside_brackets(guns, "[,;]| or ")[:MAX_WEAPONS]
        if re.search(r"[^\W\d]", bonuses):
            attacks = _attacks(bonuses)
            if len(attacks) > 1 or attacks[0].name or attacks[0].damage:
                named = {attack.name for attack in attacks}
                first = replace(attacks[0], damage=attacks[0].damage or damage)
                others = (AttackText(name, kind="listed") for name in names if name not in named)
                return [first, *attacks[1:], *others]
            bonuses = attacks[0].bonuses
        if bonuses:
            BONUSES.read(bonuses)
        kind = "ranged" if self.draft.place.is_line else "listed"
        return [
            with_count(AttackText(name, bonuses, kind, "" if index else damage))
            for index, name in enumerate(names or [""])
        ]

    def _creature(
        self,
        values: dict[str, Any],
        typed: list[tuple[int, ...]],
        arms: Arms,
        marks: dict[str, str],
    ) -> CreatureRecord:
        guns, not_used = arms.guns, [*self.not_used, *arms.not_used]
        offered = [*(gun.bonuses for gun in guns), *typed, *(one.bonuses for one in arms.attacks)]
        attack = next(filter(None, offered), ())[: BONUSES.most]
        rule_set = arms.rack.rule_set
        if not isinstance(rule_set.fields["attack"].kind, Several):
            if any(len(gun.bonuses) > 1 for gun in guns):
                not_used.append(
                    f"a gun's later attacks, which the {rule_set.rules} rules do not have"
                )
            guns, attack = [replace(gun, bonuses=gun.bonuses[:1]) for gun in guns], attack[:1]
        figures = (name for name, column in COLUMNS.items() if column.kind and name not in values)
        # A stat block that gives one save has all three.
        has_saves = self.draft.place.is_line and not values.keys().isdisjoint(SAVES)
        expected = {*_EXPECTED, *self.unread, *SAVES * has_saves}
        not_found = [name for name in figures if name in expected]
        not_found += ["attack"] * (not attack) + ["gun"] * (not guns and not arms.attacks)
        return CreatureRecord(
            **{"name": "Unnamed", **values},
            attack=attack,
            guns=tuple(guns),
            attacks=tuple(arms.attacks),
            estimated=tuple(marks),
            not_found=tuple(not_found),
            not_used=tuple(dict.fromkeys(not_used)),
            guesses=tuple(dict.fromkeys([*self.draft.guesses, *marks.values(), *arms.guesses])),
        )


def _add(arms: Arms, attack: AttackText) -> None:
    check_no_footnote(attack.damage)
    is_shot = attack.kind in ("", "listed") and _BOW.search(attack.name)
    arms.add(replace(attack, kind="ranged") if is_shot else attack)


def _attacks(line: str) -> list[AttackText]:
    attacks, others = split_attacks(line[:LONGEST_ATTACKS], needs_bonus=False)
    others += [one.name for one in attacks if not (one.bonuses or one.damage)]
    if others or (line.strip("—- ") and not attacks):
        raise Unreadable(
            f"{quoted([*others, line][0])} is no attack. "
            "Write a name, a bonus and dice, as in knife +3 (1d4+1)."
        )
    if len(attacks) > MAX_WEAPONS or len(line) > LONGEST_ATTACKS:
        raise Unreadable(f"that is too long. Keep it to {MAX_WEAPONS} attacks.")
    return attacks
