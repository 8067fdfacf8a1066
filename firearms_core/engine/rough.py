"""These quick sums are in fixed point, and know how far they can be wrong.

Every weight is rounded down, so weight is only ever lost: no chance is short by more than what
the whole is short of 1. The weights lie in `Lanes` that are wide enough for a product.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from .lanes import Lanes
from .slices import Work
from .tally import Tally, multiply

_LANES = Lanes(11)
_LANE = _LANES.bits
_POINT = _LANE // 2 - 1
ONE = 1 << _POINT
_ONE_LANE = (1 << _LANE) - 1


@dataclass(frozen=True, slots=True)
class Rough:
    """Totals from a limit up are all counted at the limit."""

    lowest: int
    """This total is in the first lane. Those too rare to have any weight are trimmed off."""
    packed: int
    possible: int
    """It has a bit for each total that can arise, however rarely."""

    @classmethod
    def from_tally(cls, tally: Tally, limit: int | None) -> "Rough":
        weights = list(tally.weights[:limit])
        if len(weights) < len(tally.weights):
            weights.append(sum(tally.weights[limit:]))
        packed = _LANES.pack([(weight << _POINT) // tally.denominator for weight in weights])
        possible = int("".join(["1" if weight else "0" for weight in reversed(weights)]), 2)
        return _trimmed(0, packed, possible)

    @classmethod
    def mixed(cls, branches: Iterable[tuple[Fraction, "Rough"]]) -> "Rough":
        packed = possible = 0
        for chance, rough in branches:
            if chance:
                share = (chance.numerator << _POINT) // chance.denominator
                packed += (rough.packed * share) << (rough.lowest * _LANE)
                possible |= rough.possible
        return _trimmed(0, _rounded(packed), possible)

    def plus(self, other: "Rough", limit: int | None) -> Work["Rough"]:
        product = yield from multiply(self.packed, other.packed)
        lowest, possible = self.lowest + other.lowest, _sums(self.possible, other.possible)
        if limit is not None and possible >> limit:
            lowest = min(lowest, limit)
            kept = (limit - lowest) * _LANE
            product = product & ((1 << kept) - 1) | _sum_of_lanes(product >> kept) << kept
            possible = possible & ((1 << limit) - 1) | 1 << limit
        return _trimmed(lowest, _rounded(product), possible)

    def weights(self) -> list[int]:
        """They are out of `ONE`, and run from `lowest` up."""
        return _LANES.unpack(self.packed, _LANES.used(self.packed))

    @property
    def highest(self) -> int:
        return self.possible.bit_length() - 1


def _rounded(products: int) -> int:
    return products >> _POINT & _LANES.repeated(2 * ONE - 1, _LANES.used(products))


def _sum_of_lanes(packed: int) -> int:
    # This works as casting out nines does. The sum is always less than the modulus.
    return packed % _ONE_LANE


def _trimmed(lowest: int, packed: int, possible: int) -> Rough:
    empty = ((packed & -packed).bit_length() - 1) // _LANE if packed else 0
    return Rough(lowest + empty, packed >> empty * _LANE, possible)


def _sums(first: int, second: int) -> int:
    """It adds each member of one set to each of the other, where the sets are bits."""
    sums = 0
    for run in re.finditer("1+", f"{first:b}"[::-1]):
        smeared, width, wanted = second << run.start(), 1, run.end() - run.start()
        while width < wanted:
            shift = min(width, wanted - width)
            smeared, width = smeared | smeared << shift, width + shift
        sums |= smeared
    return sums
