"""A curve shows how a way's figures change with range or with AC.

Several targets move together and keep their differences, so a curve passes through the table's
figure. A way that costs a turn is fired from where the target will be by then.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from ..engine import Figure, Work
from ..scenario import Odds, Scenario, SharedOdds
from ..schema import Length, bounds_of
from .ranges import Span, range_steps
from .rows import over_targets
from .ways import Way

METRICS = {"mean_damage": "Mean damage", "p_hit": "Chance to hit", "p_drop": "Chance to drop"}
COUNTED_METRICS = {
    "mean_damage": "Mean total damage",
    "p_hit": "Mean number hit",
    "p_drop": "Mean number dropped",
}
AC_REACH = 10
_MOST_AC = 100


@dataclass(frozen=True)
class Curve:
    points: Sequence[tuple[Length, Figure]]
    """Each figure comes with the place at which it starts."""
    end: Length
    """The gun's reach ends at this place."""

    def at(self, place: Length) -> Figure | None:
        reached = (figure for start, figure in reversed(self.points) if start <= place <= self.end)
        return next(reached, None)


@dataclass(frozen=True)
class Plotter:
    """It draws one of `METRICS`, and with `counts` adds it up over the targets."""

    metric: str
    counts: bool = False
    shared: SharedOdds = field(default_factory=SharedOdds)

    def against_ac(self, way: Way, around: int) -> Work[Curve]:
        scenario, points = way.fired_from(way.declared), []
        scenario.check_ac_known()
        own = [bounds_of(each).least for each in scenario.ac]
        last = min(_MOST_AC, around + AC_REACH)
        for ac in range(max(-_MOST_AC, around - AC_REACH), last + 1):
            moved = tuple(ac + each - own[0] for each in own)
            points.append((ac, (yield from self._measure(scenario.with_values({"ac": moved})))))
        return Curve(points, last)

    def against_range(self, way: Way, span: Span) -> Work[Curve]:
        now = way.declared

        @cache
        def fired_at(length: Length) -> Scenario:
            moved = tuple(max(0, length + each - now.range[0]) for each in now.range)
            return way.fired_from(now.with_values({"range": moved}))

        starts, farthest = yield from range_steps(now, span, fired_at)
        points = []
        for start in starts:
            points.append((start, (yield from self._measure(fired_at(start)))))
        return Curve(points, farthest)

    def _measure(self, scenario: Scenario) -> Work[Figure]:
        yield
        figure = yield from over_targets(Odds.of(scenario, self.shared), self.metric, self.counts)
        assert figure, "the chance to drop needs hit points"
        return figure
