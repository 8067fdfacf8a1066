"""The figures that need a sum across shots are found as fast as their printed digits allow.

A light action is summed exactly. A heavy one is summed roughly, and exactly only where the bound
on the error leaves a printed digit in doubt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate

from ..text import percent_between
from . import exact
from .adding import Adder
from .figure import Figure
from .plan import Shot
from .rough import ONE, Rough
from .slices import Work
from .tally import Tally, weight_below

# An exact sum of up to this many bits in all takes a few milliseconds.
LIGHT_BITS = 60_000
# These bits are for the d20, its confirmation and the d100 for concealment.
_ROLL_BITS = (20 * 20 * 100).bit_length()
_TOTALS_PER_SLICE = 500


@dataclass(frozen=True)
class Series:
    """Each total from 0 up has a chance near enough to draw, and its exact printed digits."""

    chances: Sequence[float]
    texts: Sequence[str]


def p_drop(shots: Sequence[Shot], target: int, hp: int) -> Work[Figure]:
    most, bits = exact.most_damage(shots, target), _denominator_bits(shots)
    if most < hp or hp * bits <= LIGHT_BITS:
        return Figure((yield from exact.p_drop(shots, target, hp)))
    first, second = yield from Adder(Rough, hp).in_two_parts(shots, target)
    if first.highest + second.highest < hp:
        return Figure(Fraction(0))
    left, right = first.weights(), second.weights()
    standing = yield from weight_below(left, right, hp - first.lowest - second.lowest)
    # A drop is possible, and so is a miss with every shot: neither can be rarer than this.
    rarest = Fraction(1, 1 << bits)
    low = max(rarest, Fraction(sum(left) * sum(right) - standing, ONE**2))
    high = 1 - max(rarest, Fraction(standing, ONE**2))
    return (yield from Figure.between(low, high, partial(exact.p_drop, shots, target, hp)))


class Spread:
    """It has the chance of each total of an action's damage, up to the highest that can arise."""

    def __init__(self, shots: Sequence[Shot], target: int, total: Tally | Rough) -> None:
        self._shots, self._target = shots, target
        if isinstance(total, Tally):
            self.possible = [weight > 0 for weight in total.weights]
            weights, self._whole = list(total.weights), total.denominator
        else:
            self.possible = [bit == "1" for bit in reversed(f"{total.possible:b}")]
            weights, self._whole = [0] * total.lowest + total.weights(), ONE
        while not self.possible[-1]:
            self.possible.pop()
        self._weights = (weights + [0] * len(self.possible))[: len(self.possible)]
        self._lost = self._whole - sum(weights)

    @classmethod
    def of(cls, shots: Sequence[Shot], target: int) -> Work["Spread"]:
        if exact.most_damage(shots, target) * _denominator_bits(shots) <= LIGHT_BITS:
            return cls(shots, target, (yield from exact.total_damage(shots, target)))
        return cls(shots, target, (yield from Adder(Rough, None).total(shots, target)))

    def last_likely(self, chance: float) -> int:
        """It finds the highest total that is reached or passed with about this chance."""
        from_the_top = enumerate(accumulate(reversed(self._weights)), 1)
        return len(self._weights) - next(n for n, w in from_the_top if w / self._whole >= chance)

    def chances(self, at_least: bool = False) -> Work[Series]:
        """They are the chances of exactly each total, or of at least that."""
        weights, whole = self._weights, self._whole
        if at_least:
            weights = list(accumulate(reversed(weights)))[::-1]
        texts = []
        for total, weight in enumerate(weights):
            texts.append(self._text(total, weight, at_least))
            if total % _TOTALS_PER_SLICE == 0:
                yield
        if doubtful := [total for total, text in enumerate(texts) if not text]:
            # They are most often low totals, and an exact sum is cheap if it stops there.
            tally = yield from exact.total_damage(self._shots, self._target, doubtful[-1] + 1)
            each = [*tally.weights, *[0] * len(weights)]
            under = [0, *accumulate(each)]
            for total in doubtful:
                weight = tally.denominator - under[total] if at_least else each[total]
                texts[total] = percent_between(weight, weight, tally.denominator) or ""
        return Series([weight / whole for weight in weights], texts)

    def _text(self, total: int, weight: int, at_least: bool) -> str:
        """The text is empty where the digits are in doubt."""
        if not self._lost:
            return percent_between(weight, weight, self._whole) or ""
        if (total == 0 and at_least) or len(self.possible) == 1:
            return "100%"
        if not at_least and not self.possible[total]:
            return "0%"
        # This chance is neither 0 nor 1, and all that come within a unit of those print alike.
        low, high = max(1, weight), min(ONE - 1, weight + self._lost)
        return percent_between(min(low, high), high, ONE) or ""


def _denominator_bits(shots: Sequence[Shot]) -> int:
    """No way in which the dice can fall has a chance below 1 in 2 to this power."""
    bits = 0
    for shot in shots:
        first = [(1, shot.damage), *([(1, shot.critical.damage)] if shot.critical else [])]
        further = [(shot.burst.size - 1, shot.burst.further)] if shot.burst else []
        bits += _ROLL_BITS + sum(
            bullets * (sides**count).bit_length()
            for bullets, damage in first + further
            for count, sides in damage.dice.pool
        )
    return bits
