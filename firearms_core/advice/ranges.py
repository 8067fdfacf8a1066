"""A shot changes with range in steps. They are found by halving, so that no rule is restated."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, floor

from ..engine import Shot, Work
from ..scenario import Scenario
from ..schema import METRES, Length

Span = tuple[Length, Length]


@dataclass(frozen=True)
class Band:
    """A band runs from one step to the next. Its lengths are kept as `range` is."""

    start: Length
    """The step truly lies here."""
    near: Length
    """It is a round distance: whole feet or squares, or tenths of a metre."""
    label: str
    """It is in the group's units, such as "10-19.9 m"."""


def range_span(scenarios: Sequence[Scenario], present: Length) -> Span:
    """The span suits all the scenarios on one chart."""
    spans = [shot.with_values({"range": (present,)}).ranges_of_interest() for shot in scenarios]
    return min(near for near, _ in spans), max(far for _, far in spans)


def range_steps(
    scenario: Scenario, span: Span, fired_at: Callable[[Length], Scenario] | None = None
) -> Work[tuple[list[Length], Length]]:
    """It gives the first range of each step that is in reach, and the last range in reach.

    `fired_at` gives the scenario at a range, where that takes more than setting `range`.
    """
    grain, grid = scenario.range_kind().grain, _grid(scenario)

    @cache
    def shots_at(length: Length) -> tuple[Shot, ...] | None:
        there = fired_at(length) if fired_at else scenario.with_values({"range": (length,)})
        return there.plan.shots if there.can_fire() else None

    def search(near: Length, far: Length) -> Work[None]:
        # Range only ever makes a shot worse, so a stretch whose ends agree has no step in it.
        yield
        if shots_at(near) == shots_at(far):
            return
        if far - near <= grain:
            starts.append(_plain(far))
            return
        middle = next(place for place in likely(near, far) if near < place < far)
        yield from search(near, middle)
        yield from search(middle, far)

    def likely(near: Length, far: Length) -> Iterator[Length]:
        """A step is most often as long as the last, and at a round distance or just past one."""
        if len(starts) > 1:
            yield 2 * starts[-1] - starts[-2]
            yield 2 * starts[-1] - starts[-2] - grain
        yield _on(grid, Fraction(near + far, 2))
        if far % grid == 0:
            yield far - grain
        if near % grid == 0:
            yield near + grain
        yield _on(grain, Fraction(near + far, 2))

    starts, farthest = [span[0]], span[1]
    yield from search(*span)
    if shots_at(farthest) is None:
        farthest = starts.pop() - grain
    return starts, farthest


def range_bands(scenario: Scenario, starts: Iterable[Length], farthest: Length) -> list[Band]:
    """A band that holds no round distance gives its true ends."""
    kind, unit, grid = scenario.range_kind(), scenario.unit, _grid(scenario)
    places, bands = sorted(set(starts)), []
    ends = [place - kind.grain for place in places[1:]] + [farthest]
    for start, end in zip(places, ends, strict=False):
        near, far = _plain(ceil(Fraction(start) / grid) * grid), _on(grid, end)
        if near > far:
            near, far = start, end
        first, last = kind.spoken(near, unit), kind.spoken(far, unit)
        if first.split()[1].rstrip("s") == last.split()[1].rstrip("s"):
            first = first.split()[0]
        bands.append(Band(start, near, last if near == far else f"{first}-{last}"))
    return bands


def _grid(scenario: Scenario) -> Length:
    """Round distances in the group's units lie this far apart."""
    kind, unit = scenario.range_kind(), scenario.unit
    step = Fraction(unit.feet) / (10 if unit is METRES else 1) / kind.unit.feet
    return _plain(max(step, kind.grain))


def _on(grid: Length, length: Length) -> Length:
    return _plain(floor(Fraction(length) / grid) * grid)


def _plain(length: Length) -> Length:
    return int(length) if length.denominator == 1 else length
