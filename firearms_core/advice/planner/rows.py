"""A row has one figure for each number of hit points that a foe may have left, in `Lanes`.

Slot `hp` of a row holds a fixed-point number that is never negative. One multiplication then
takes a whole row through an attack, and a few bitwise steps compare two rows slot by slot.
Being integers, the figures are the same on every device.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from ...engine import Lanes, Tally
from .budget import ENTRY_BYTES

HpRow = int
Places = tuple[tuple[int, bytes], ...]
"""It pairs the numbers of some rows with a byte for each slot, which is 1 where that is best."""

# A step's rounding is under 2**-44 = 6e-14, and a plan has a few dozen steps.
POINT = 44
ONE = 1 << POINT
# A slot has room for the product of a chance and a figure under 2**15, and for a guard bit.
_LANES = Lanes(13)
SLOT = _LANES.bits
TIE = 1 << 8
"""Figures that differ by no more than this, 1.5e-11, are equal but for rounding."""
HP_PER_POINT = 20
"""The foes must lose this many hit points to score as much as one foe down for one turn."""

_FIGURE = (1 << (SLOT - POINT)) - 1
_GUARD = SLOT - 1

length = _LANES.used


def fixed(number: Fraction) -> int:
    return round(number * ONE)


def at(row: HpRow, hp: int) -> int:
    return (row >> (hp * SLOT)) & _FIGURE


def bytes_of(row: HpRow) -> int:
    return ENTRY_BYTES + row.bit_length() // 7


def filled(figure: int, slots: int) -> HpRow:
    return figure * _LANES.repeated(1, slots)


def extended(row: HpRow, slots: int, wanted: int) -> HpRow:
    """The last of a row's `slots` speaks for all that follow. This spells out more of them."""
    if wanted <= slots:
        return row
    return row + (filled(row >> ((slots - 1) * SLOT), wanted - slots) << (slots * SLOT))


def rescaled(product: HpRow, slots: int) -> HpRow:
    """This keeps the first slots of a row that was multiplied by chances.

    It rounds up, so that what is possible never comes to 0.
    """
    slots = min(slots, length(product))
    return ((product + _LANES.repeated(ONE - 1, slots)) >> POINT) & _LANES.repeated(_FIGURE, slots)


def best_of(rows: Sequence[HpRow], costs: Sequence[int], slots: int) -> tuple[HpRow, Places]:
    """It gives the greatest row less its cost in each slot, and where each is first to reach it.

    One of the costs must be 0.
    """
    unit, dearest = _LANES.repeated(1, slots), max(costs)
    guards = unit << _GUARD
    raised = [row + unit * (dearest - cost) for row, cost in zip(rows, costs, strict=True)]
    best = raised[0]
    for row in raised[1:]:
        # A slot keeps its guard bit if it had no need to borrow from it.
        difference = (row | guards) - best
        higher = difference & guards
        best += difference & (higher - (higher >> _GUARD))
    unclaimed, near_enough, places = guards, guards + unit * TIE - best, []
    for number, row in enumerate(raised):
        if claimed := (near_enough + row) & unclaimed:
            unclaimed ^= claimed
            places.append((number, _LANES.lowest_bytes(claimed >> _GUARD, slots)))
    return best - unit * dearest, tuple(places)


def only(row: HpRow, flags: bytes) -> HpRow:
    """It keeps the row where `flags` has a 1, and is 0 elsewhere."""
    return row & (_LANES.pack_bytes(flags) * _FIGURE)


@dataclass(frozen=True, eq=False)
class Harm:
    """It has the chances of damage totals. They add up to less than 1 in one branch of a roll."""

    chances: tuple[tuple[int, int], ...]
    """Each total that can be dealt comes with its chance."""
    exactly: HpRow
    at_least: HpRow
    wounds: HpRow
    """The hit points that it takes have this mean worth, still to be `rescaled`."""
    totals: int

    @classmethod
    def of(cls, tally: Tally) -> "Harm":
        """Rounding the running sums, and not each chance, keeps the errors from adding up."""
        sums = list(accumulate(reversed(tally.weights)))[::-1]
        at_least = [-(-weight * ONE // tally.denominator) for weight in sums]
        exactly = [this - following for this, following in pairwise([*at_least, 0])]
        chances = tuple((total, chance) for total, chance in enumerate(exactly) if chance)
        whole = tally.denominator * HP_PER_POINT
        wounds = [taken * ONE * ONE // whole for taken in accumulate(sums[1:], initial=0)]
        return cls(
            chances, _LANES.pack(exactly), _LANES.pack(at_least), _LANES.pack(wounds), len(wounds)
        )

    def wounds_row(self, slots: int) -> HpRow:
        return extended(self.wounds, self.totals, slots)

    def wounds_at(self, hp: int) -> int:
        return (self.wounds >> (min(hp, self.totals - 1) * SLOT)) & ((1 << SLOT) - 1)

    def before(self, after: HpRow) -> HpRow:
        """It averages `after` over this damage, to be `rescaled`. Slot 0 is a foe down."""
        down = after & _FIGURE
        return (after - down) * self.exactly + down * self.at_least

    def leaves(self, hp: int, most: int | None = None) -> dict[int, int]:
        """It gives the chance of each number of hit points left. Any over `most` count as that."""
        chances: dict[int, int] = {}
        for total, chance in self.chances:
            left = max(0, min(hp - total, most or hp))
            chances[left] = chances.get(left, 0) + chance
        return chances
