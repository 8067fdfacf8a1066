"""One bullet's damage is worked out exactly."""

from fractions import Fraction
from itertools import accumulate
from operator import sub

import icepool

from .plan import Damage
from .slices import Work
from .tally import NOTHING, Tally

# Past this highest roll, icepool's own sum of the dice is too long to be one slice.
_SMALL_POOL = 40
_BULLETS_KEPT = 32
_TOTALS_PER_SLICE = 1000

bullet_cache: dict[Damage, Tally] = {}


def bullet(damage: Damage) -> Work[Tally]:
    if damage not in bullet_cache:
        # All rolls under some total deal the same, so only those above it are worked out.
        least = damage.dealt(damage.dice.lowest)
        weights = [0] * (damage.highest + 1)
        faces = yield from _shortfall(damage.dice.pool, below=damage.highest - least + 1)
        for short, weight in enumerate(faces.weights):
            weights[damage.highest - short] = weight
        weights[least] += faces.denominator - sum(faces.weights)
        if len(bullet_cache) >= _BULLETS_KEPT:
            del bullet_cache[next(iter(bullet_cache))]
        bullet_cache[damage] = Tally(weights, faces.denominator)
    return bullet_cache[damage]


def bullet_mean(damage: Damage) -> Work[Fraction]:
    low, high = damage.dice.lowest, damage.dice.highest
    if damage.dealt(high) - damage.dealt(low) == high - low:
        # No roll is raised to a minimum, so the totals are symmetrical.
        return Fraction(damage.dealt(low) + damage.dealt(high), 2)
    return (yield from bullet(damage)).mean


def _shortfall(pool: tuple[tuple[int, int], ...], below: int) -> Work[Tally]:
    """It tallies how far the dice fall short of their highest roll."""
    if not pool:
        return NOTHING
    *others, (count, sides) = sorted(pool)
    if count * sides <= _SMALL_POOL:
        total = Tally.of(count @ (icepool.d(sides) - 1)).below(below)
    else:
        total = yield from _like_dice(count, sides, below)
    for count, sides in others:
        for _ in range(count):
            total = _one_more_die(total, sides).below(below)
            yield
    return total


def _like_dice(count: int, sides: int, below: int) -> Work[Tally]:
    """The dice are numbered from 0. Each weight follows from three earlier ones.

    The weights are the coefficients of f = ((1 - x^sides) / (1 - x))^count, and the recurrence
    comes from writing f' / f as a ratio of polynomials.
    """
    highest, weights = count * (sides - 1), [0] * sides + [1]
    for total in range(1, min(highest + 1, below)):
        weight = (
            (total - 1 + count) * weights[-1]
            + (total - sides - count * sides) * weights[-sides]
            + (highest + sides + 1 - total) * weights[-sides - 1]
        )
        weights.append(weight // total)
        if total % _TOTALS_PER_SLICE == 0:
            yield
    return Tally(weights[sides:], sides**count)


def _one_more_die(total: Tally, sides: int) -> Tally:
    """Each new weight is the sum of `sides` old ones in a row."""
    up_to = list(accumulate([*total.weights, *[0] * (sides - 1)]))
    return Tally(list(map(sub, up_to, [0] * sides + up_to)), total.denominator * sides)
