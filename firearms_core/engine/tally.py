"""Tallies add up many independent totals exactly.

icepool adds two dice outcome by outcome. Here the weights of each are packed into `Lanes`, and one
multiplication does the same work.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm
from typing import Protocol, Self, TypeVar

from icepool import Die

from .lanes import Lanes
from .slices import Work

# One multiplication cannot be interrupted, so larger ones are split.
_SLICE_BITS = 1 << 17
_WEIGHTS_PER_SLICE = 500


class Total(Protocol):
    """It has the chance of each total, exact or rough. Totals from `limit` up count as one."""

    @classmethod
    def from_tally(cls, tally: "Tally", limit: int | None) -> Self: ...

    @classmethod
    def mixed(cls, branches: Iterable[tuple[Fraction, Self]]) -> Self:
        """The result is one of several totals, each with its chance."""

    def plus(self, other: Self, limit: int | None) -> Work[Self]:
        """The two totals are independent."""


T = TypeVar("T", bound=Total)


@dataclass(frozen=True, slots=True)
class Tally:
    """The chance of a total is `weights[total] / denominator`.

    The chances add up to less than 1 where high totals were cut off, or in one branch of a sum.
    """

    weights: Sequence[int]
    denominator: int = 1

    @classmethod
    def of(cls, die: Die[int]) -> "Tally":
        weights = [0] * (die.max_outcome() + 1)
        for total, weight in die.items():
            weights[total] = weight
        return cls(weights, die.denominator())

    @classmethod
    def from_tally(cls, tally: "Tally", limit: int | None) -> "Tally":
        return tally.below(limit)

    @classmethod
    def mixed(cls, branches: Iterable[tuple[Fraction, "Tally"]]) -> "Tally":
        return mix(branches)

    def plus(self, other: "Tally", limit: int | None) -> Work["Tally"]:
        return add(self, other, limit)

    def die(self) -> Die[int]:
        return Die({total: weight for total, weight in enumerate(self.weights) if weight})

    def below(self, limit: int | None) -> "Tally":
        return Tally(self.weights[:limit], self.denominator)

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(self.weights), self.denominator)

    @property
    def mean(self) -> Fraction:
        weighted = sum(total * weight for total, weight in enumerate(self.weights))
        return Fraction(weighted, self.denominator)


NOTHING = Tally((1,))
"""This total is certain to be 0."""


def mix(branches: Iterable[tuple[Fraction, Tally]]) -> Tally:
    """The result is one of several tallies, each with its chance."""
    taken = [(chance, tally) for chance, tally in branches if chance]
    denominator = lcm(*(chance.denominator * tally.denominator for chance, tally in taken))
    weights = [0] * max((len(tally.weights) for _, tally in taken), default=0)
    for chance, tally in taken:
        scale = denominator // (chance.denominator * tally.denominator) * chance.numerator
        for total, weight in enumerate(tally.weights):
            weights[total] += weight * scale
    shared = gcd(denominator, *weights)
    return Tally([weight // shared for weight in weights], denominator // shared)


def add(first: Tally, second: Tally, below: int | None = None) -> Work[Tally]:
    """The two totals are independent. Only sums under `below` are worked out."""
    if NOTHING in (first, second):
        return (second if first == NOTHING else first).below(below)
    left, right = first.weights[:below], second.weights[:below]
    denominator = first.denominator * second.denominator
    if not any(left) or not any(right):
        return Tally((), denominator)
    # No weight of the result exceeds this, so none spills into its neighbour's bytes.
    lanes = Lanes(min(max(left) * sum(right), sum(left) * max(right)).bit_length() // 8 + 1)
    packed = lanes.pack(left)
    product = yield from multiply(packed, packed if first is second else lanes.pack(right))
    size = len(left) + len(right) - 1
    return Tally(lanes.unpack(product, min(size, below or size)), denominator)


def add_all(totals: Sequence[T], limit: int | None = None) -> Work[T]:
    """It adds halves, because multiplying numbers of like size is cheapest."""
    if len(totals) == 1:
        return totals[0]
    first, second = yield from halves(totals, limit)
    return (yield from first.plus(second, limit))


def halves(totals: Sequence[T], limit: int | None) -> Work[tuple[T, T]]:
    """It adds up each half of two totals or more."""
    left, right = totals[: len(totals) // 2], totals[len(totals) // 2 :]
    first = yield from add_all(left, limit)
    return first, first if left == right else (yield from add_all(right, limit))


def repeat(total: T, times: int, limit: int | None = None) -> Work[T]:
    """It adds up one or more totals that are alike."""
    if times == 1:
        return total
    half = yield from repeat(total, times // 2, limit)
    doubled = yield from half.plus(half, limit)
    return (yield from doubled.plus(total, limit)) if times % 2 else doubled


def weight_below(first: Sequence[int], second: Sequence[int], limit: int) -> Work[int]:
    """The weight of all sums under `limit` costs far less than that of each sum."""
    up_to, weight = list(accumulate(second)), 0
    for total, each in enumerate(first[: max(0, limit)] if second else ()):
        weight += each * up_to[min(limit - total, len(second)) - 1]
        if total % _WEIGHTS_PER_SLICE == 0:
            yield
    return weight


def multiply(left: int, right: int) -> Work[int]:
    """This is Karatsuba's method, as `int` itself uses, with a pause after each small product."""
    if left.bit_length() * right.bit_length() <= _SLICE_BITS**2:
        yield
        return left * right
    shift = max(left.bit_length(), right.bit_length()) // 2
    mask = (1 << shift) - 1
    left_high, left_low = left >> shift, left & mask
    right_high, right_low = right >> shift, right & mask
    low = yield from multiply(left_low, right_low)
    high = yield from multiply(left_high, right_high)
    both = yield from multiply(left_low + left_high, right_low + right_high)
    return (((high << shift) + both - low - high) << shift) + low
