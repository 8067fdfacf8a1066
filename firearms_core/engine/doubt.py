"""An attack roll has an outcome at each AC that an unknown one may turn out to be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..schema import UnknownAC, bounds_of
from .plan import Shot

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Ruling:
    """The game master may say this of a roll, and the AC is then within `ac`."""

    ac: UnknownAC
    bullets: int
    threatens: bool


def verdicts(shot: Shot, natural: int) -> list[Ruling]:
    """They go from the highest AC down. A roll that is in no doubt has only one."""
    bounds, found = bounds_of(shot.ac), []
    each = range(bounds.most, bounds.least - 1, -1)
    for outcome, alike in groupby(each, lambda ac: shot.outcome_at(natural, ac)):
        acs = list(alike)
        found.append(Ruling(UnknownAC(acs[-1], acs[0]), *outcome))
    return found


def for_confirming(shot: Shot) -> Shot:
    """A roll to confirm only hits or misses."""
    return replace(shot, burst=None, critical=None)


def verdict_name(verdict: Ruling, among: Sequence[Ruling]) -> str:
    if not verdict.bullets:
        return "miss"
    hits = [each for each in among if each.bullets]
    critical = ", critical" * (verdict.threatens and not all(each.threatens for each in hits))
    if all(each.bullets == 1 for each in hits):
        return f"hit{critical}"
    count = _NUMBERS[verdict.bullets - 1] if verdict.bullets <= len(_NUMBERS) else verdict.bullets
    return f"{count} bullet{'s' * (verdict.bullets > 1)}{critical}"


def verdicts_text(shot: Shot, natural: int) -> str:
    """The text reads like "one bullet at AC 23, two at 20, three at 17"."""
    every, parts = verdicts(shot, natural), list[str]()
    for verdict in (each for each in every if each.bullets):
        name = verdict_name(verdict, every)
        if verdict is every[0] and natural == 20:
            parts.append(f"{name} at any AC")
        elif parts:
            parts.append(f"{name.replace(' bullets', '')} at {verdict.ac.most}")
        else:
            parts.append(f"{name} at AC {verdict.ac.most}")
    return ", ".join(parts) + " or less" * (len(parts) == 1 and natural != 20)
