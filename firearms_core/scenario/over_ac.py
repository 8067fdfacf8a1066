"""An unknown AC has no one set of odds, but a set for each AC that it may be."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..engine import Figure, Work
from ..schema import UnknownAC, bounds_of
from .base import Scenario
from .parts import Chance
from .results import HEADLINE, Odds, SharedOdds, TargetOdds, work_out
from .values import one_of


@dataclass(frozen=True)
class FigureRange:
    low: Figure
    high: Figure

    @classmethod
    def of(cls, figures: list[Figure]) -> "FigureRange":
        return cls(min(figures, key=lambda f: f.rank), max(figures, key=lambda f: f.rank))

    @property
    def text(self) -> str:
        low, high = self.low.text, self.high.text
        if low == high:
            return low
        # A dash before ">99.9%" would be read as an arrow.
        return f"{low.removesuffix('%')}–{high.removeprefix('>')}{'+' * high.startswith('>')}"


@dataclass(frozen=True)
class OddsOverAC(Odds):
    """Its own `targets` refuse to give a figure that depends on an unknown AC."""

    by_ac: Mapping[int, Odds]
    """It has an entry for each of `telling_acs`."""

    def as_dict(self) -> dict[str, Any]:
        plan = self.scenario.plan
        return {
            "to_hit": [shot.to_hit for shot in plan.shots],
            "rounds": plan.rounds,
            "by_ac": {str(ac): odds.as_dict() for ac, odds in self.by_ac.items()},
        }


def telling_acs(scenario: Scenario, *others: Scenario) -> range:
    """An unknown AC may be any of these. Past either end, the odds change no further.

    `others` are other ways of firing at the same targets, whose odds must have settled too.
    """
    unknown = [ac for ac in scenario.ac if isinstance(ac, UnknownAC)]
    least, most = min(ac.least for ac in unknown), max(ac.most for ac in unknown)
    ends = []
    for each in (scenario, *others):
        for shot in each.plan.shots:
            guards = bounds_of(shot.ac).least - bounds_of(one_of(each.ac, shot.target)).least
            margin = (shot.burst.size - 1) * (shot.burst.step or 0) if shot.burst else 0
            ends += [shot.to_hit + 2 - margin - guards, shot.to_hit + 21 - guards]
    return range(min(most, max(least, min(ends))), max(least, min(most, max(ends))) + 1)


def at_ac(scenario: Scenario, ac: int) -> Scenario:
    """Each unknown AC is taken to be as near to this one as it can be."""
    return scenario.with_values({"ac": tuple(_nearest(each, ac) for each in scenario.ac)})


def work_out_over_ac(scenario: Scenario) -> Work[OddsOverAC]:
    by_ac, plan = {}, scenario.plan
    for ac in telling_acs(scenario):
        by_ac[ac] = yield from work_out(at_ac(scenario, ac))
    targets = tuple(TargetOdds(plan.shots, *target) for target in enumerate(plan.hit_points))
    return OddsOverAC(scenario, targets, by_ac)


class OddsRanges:
    """Each figure has the lowest and the highest that it may be, filled in as in `Odds`."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.targets: list[dict[str, FigureRange]] = [{} for _ in scenario.plan.hit_points]
        self.chances: list[tuple[Chance, FigureRange]] = []

    def fill_in(self) -> Work[None]:
        shared = SharedOdds()
        cases = [Odds.of(case, shared) for case in dict.fromkeys(self._cases())]
        for chance in cases[0].scenario.chances():
            each = [Figure(odds.chances[chance.name]) for odds in cases]
            self.chances.append((chance, FigureRange.of(each)))
            yield
        for name in HEADLINE:
            for target, ranges in enumerate(self.targets):
                if name in cases[0].targets[target].names:
                    figures = []
                    for odds in cases:
                        figures.append((yield from odds.targets[target].figure(name)))
                    ranges[name] = FigureRange.of(figures)

    def _cases(self) -> Iterator[Scenario]:
        """A higher AC is worse for the shooter, unless a hit may stop the gun."""
        acs = telling_acs(self.scenario)
        ends = [at_ac(self.scenario, acs[0]), at_ac(self.scenario, acs[-1])]
        yield from ends
        shots, count = self.scenario.plan.shots, len(self.targets)
        if len(shots) > 1 and any(shot.stoppage for shot in shots):
            for end, target, ac in ((e, t, ac) for e in ends for t in range(count) for ac in acs):
                each = [one_of(end.ac, other) for other in range(count)]
                each[target] = _nearest(one_of(self.scenario.ac, target), ac)
                yield end.with_values({"ac": tuple(each)})


def _nearest(own: int | UnknownAC, ac: int) -> int:
    return max(bounds_of(own).least, min(bounds_of(own).most, ac))
