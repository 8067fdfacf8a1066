"""Each outcome of one attack roll has an exact chance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from icepool import d20

from .plan import Damage, Shot


@lru_cache(maxsize=64)
def p_shot_hits(shot: Shot) -> Fraction:
    return _p_roll_hits(shot) * _p_not_spoiled(shot)


def p_shot_stops(shot: Shot) -> Fraction:
    return p_shot_hits(shot) / prod(shot.damage.dice.sides) if shot.stoppage else Fraction(0)


@lru_cache(maxsize=64)
def outcomes(shot: Shot) -> Mapping[int, Sequence[tuple[Fraction, Damage]]]:
    """Each number of bullets that can land comes with what the first may deal, and its chance."""
    rolls = Counter(map(shot.outcome, d20.outcomes()))
    hits: dict[int, list[tuple[Fraction, Damage]]] = {}
    for (bullets, threat), count in rolls.items():
        chance = Fraction(count, d20.denominator()) * _p_not_spoiled(shot)
        if not bullets or not chance:
            continue
        firsts = hits.setdefault(bullets, [])
        if threat and shot.critical:
            critical = chance * _p_roll_hits(shot) if shot.critical.needs_confirming else chance
            firsts.append((critical, shot.critical.damage))
            chance -= critical
        if chance:
            firsts.append((chance, shot.damage))
    return hits


def _p_roll_hits(shot: Shot) -> Fraction:
    return Fraction(sum(map(shot.hits, d20.outcomes())), d20.denominator())


def _p_not_spoiled(shot: Shot) -> Fraction:
    return Fraction(100 - shot.miss_chance, 100)
