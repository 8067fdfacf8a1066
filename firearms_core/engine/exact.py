"""These exact chances are read from a plan's shots.

The chance to hit and the mean need no adding up across shots, and the chance to drop needs it
only below the hit points.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from icepool import Die, d20

from .adding import Adder
from .bullets import bullet_mean
from .one_roll import outcomes, p_shot_stops
from .one_roll import p_shot_hits as p_shot_hits
from .plan import Check, Shot
from .slices import Work
from .tally import Tally, weight_below


def p_fail(check: Check) -> Fraction:
    return 1 - Fraction(sum(map(check.passes, d20.outcomes())), d20.denominator())


def bullets_landed(shot: Shot) -> Die[int]:
    landed: Die[int] = d20.map(shot.bullets)
    return Die([0, landed], times=[shot.miss_chance, 100 - shot.miss_chance]).simplify()


def p_stoppage(shots: Sequence[Shot]) -> Fraction:
    return 1 - prod((1 - p_shot_stops(shot) for shot in shots), start=Fraction(1))


def p_hit(shots: Sequence[Shot], target: int) -> Fraction:
    """It is the chance that at least one bullet hits the target."""
    unhit_and_firing, hit = Fraction(1), Fraction(0)
    for shot in shots:
        if shot.target == target:
            now = unhit_and_firing * p_shot_hits(shot)
            hit += now
            unhit_and_firing -= now
        elif shot.stoppage:
            unhit_and_firing *= 1 - p_shot_stops(shot)
    return hit


def mean_damage(shots: Sequence[Shot], target: int) -> Work[Fraction]:
    firing, mean = Fraction(1), Fraction(0)
    means: dict[Shot, Fraction] = {}
    for shot in shots:
        if shot.target == target:
            if shot not in means:
                means[shot] = yield from _mean_of(shot)
            mean += firing * means[shot]
        if shot.stoppage:
            firing *= 1 - p_shot_stops(shot)
    return mean


def p_drop(shots: Sequence[Shot], target: int, hp: int) -> Work[Fraction]:
    if most_damage(shots, target) < hp:
        return Fraction(0)
    first, second = yield from Adder(Tally, hp).in_two_parts(shots, target)
    standing = yield from weight_below(first.weights, second.weights, hp)
    return 1 - Fraction(standing, first.denominator * second.denominator)


def total_damage(shots: Sequence[Shot], target: int, below: int | None = None) -> Work[Tally]:
    return Adder(Tally, below).total(shots, target)


def most_damage(shots: Sequence[Shot], target: int) -> int:
    """No total is higher, though a stoppage may keep this one from being reached."""
    return sum(_most_of(shot) for shot in shots if shot.target == target)


def _most_of(shot: Shot) -> int:
    further = shot.burst.further.highest if shot.burst else 0
    totals = (
        first.highest + (bullets - 1) * further
        for bullets, firsts in outcomes(shot).items()
        for _, first in firsts
    )
    return max(totals, default=0)


def _mean_of(shot: Shot) -> Work[Fraction]:
    mean = Fraction(0)
    further = (yield from bullet_mean(shot.burst.further)) if shot.burst else 0
    for bullets, firsts in outcomes(shot).items():
        for chance, first in firsts:
            mean += chance * ((yield from bullet_mean(first)) + (bullets - 1) * further)
    return mean
