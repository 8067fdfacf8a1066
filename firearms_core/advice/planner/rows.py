"""One figure for each number of hit points that a foe may have left, packed into one integer.

Slot `hp` of a row holds a fixed-point number that is never negative. One multiplication then
takes a whole row through an attack, and a few bitwise steps compare two rows slot by slot.
Being integers, the figures are the same on every device.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise

from ...engine import Tally

Row = int
Places = tuple[tuple[int, bytes], ...]
"""The numbers of some rows, each with a byte for each slot: 1 where it is the best."""

# A step's rounding is under 2**-44 = 6e-14, and a plan has a few dozen steps.
POINT = 44
ONE = 1 << POINT
# A slot has room for the product of a chance and a figure under 2**15, and for a guard bit.
SLOT_BYTES = 13
SLOT = 8 * SLOT_BYTES
TIE = 1 << 8
"""Figures that differ by no more than this, 1.5e-11, are equal but for rounding."""
HP_PER_POINT = 20
"""The hit points that the foes must lose to score as much as one foe down for one turn."""

_FIGURE = (1 << (SLOT - POINT)) - 1
_GUARD = SLOT - 1


def fixed(number: Fraction) -> int:
    return round(number * ONE)


def pack(figures: Sequence[int]) -> Row:
    return int.from_bytes(b"".join(n.to_bytes(SLOT_BYTES, "little") for n in figures), "little")


def at(row: Row, hp: int) -> int:
    return (row >> (hp * SLOT)) & _FIGURE


def length(row: Row) -> int:
    """All later slots hold 0, and cost nothing."""
    return -(-row.bit_length() // SLOT)


def filled(figure: int, slots: int) -> Row:
    return figure * _cut(1, slots)


def extended(row: Row, slots: int, wanted: int) -> Row:
    """A row of `slots`, whose last one speaks for all that follow, with more of them spelt out."""
    if wanted <= slots:
        return row
    return row + (filled(row >> ((slots - 1) * SLOT), wanted - slots) << (slots * SLOT))


def rescaled(product: Row, slots: int) -> Row:
    """The first slots of a row that was multiplied by chances.

    It rounds up, so that what is possible never comes to 0.
    """
    slots = min(slots, length(product))
    return ((product + _cut(ONE - 1, slots)) >> POINT) & _cut(_FIGURE, slots)


def _cut(constant: int, slots: int) -> Row:
    """A row of one constant, cut from a longer one so that few need be kept."""
    longer = 1 << slots.bit_length()
    return _constant_row(constant, longer) >> ((longer - slots) * SLOT)


@cache
def _constant_row(constant: int, slots: int) -> Row:
    return int.from_bytes(constant.to_bytes(SLOT_BYTES, "little") * slots, "little")


def best_of(rows: Sequence[Row], costs: Sequence[int], slots: int) -> tuple[Row, Places]:
    """The greatest row less its cost in each slot, and where each row is the first to reach it.

    One of the costs must be 0.
    """
    unit, dearest = _cut(1, slots), max(costs)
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
            flags = (claimed >> _GUARD).to_bytes(slots * SLOT_BYTES, "little")[::SLOT_BYTES]
            places.append((number, flags))
    return best - unit * dearest, tuple(places)


def only(row: Row, flags: bytes) -> Row:
    """The row where `flags` has a 1, and 0 elsewhere."""
    spread = bytearray(len(flags) * SLOT_BYTES)
    spread[::SLOT_BYTES] = flags
    return row & (int.from_bytes(spread, "little") * _FIGURE)


@dataclass(frozen=True, eq=False)
class Harm:
    """The chances of some damage totals. They add up to less than 1 in one branch of a roll."""

    chances: tuple[tuple[int, int], ...]
    """Each total that can be dealt, with its chance."""
    exactly: Row
    at_least: Row
    wounds: Row
    """What the hit points that it takes are worth on average, still to be `rescaled`."""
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
        return cls(chances, pack(exactly), pack(at_least), pack(wounds), len(wounds))

    def wounds_row(self, slots: int) -> Row:
        return extended(self.wounds, self.totals, slots)

    def wounds_at(self, hp: int) -> int:
        return (self.wounds >> (min(hp, self.totals - 1) * SLOT)) & ((1 << SLOT) - 1)

    def before(self, after: Row) -> Row:
        """The mean of `after` once this is dealt, still to be `rescaled`. Slot 0 is a foe down."""
        down = after & _FIGURE
        return (after - down) * self.exactly + down * self.at_least

    def leaves(self, hp: int) -> dict[int, int]:
        """The chance of each number of hit points that it leaves a foe with."""
        left: dict[int, int] = {}
        for total, chance in self.chances:
            left[max(0, hp - total)] = left.get(max(0, hp - total), 0) + chance
        return left
