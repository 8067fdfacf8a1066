"""The slow regions are drawn from odds that are kept between redraws."""

from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

import htpy as h

from firearms_core.advice import BestByAC, Comparison, best_by_ac, compare_options
from firearms_core.advice.planner import BestPlan
from firearms_core.engine import Task, Work
from firearms_core.errors import InputError
from firearms_core.scenario import Odds, SharedOdds

from ..shell.situation import Situation
from . import by_ac, charts, choices, options

T = TypeVar("T")

Drawing = Callable[[], Work[h.Node]]


class Resumable(Generic[T]):
    """It keeps one piece of work with its input. Other input drops it; the same resumes it."""

    def __init__(self) -> None:
        self._kept: tuple[Hashable, Task[T]] | None = None

    def result(self, key: Hashable, start: Callable[[], Work[T]]) -> Work[T]:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, Task(start)
        return self._kept[1].result()


class OddsRegions:
    def __init__(self) -> None:
        self.shared = SharedOdds()
        """The headline has made these sums already."""
        self._comparison: Resumable[Comparison] = Resumable()
        self._by_ac: Resumable[BestByAC] = Resumable()
        self._options_lack_exact = False

    def inputs(self, now: Situation, problem: Hashable) -> dict[str, Hashable]:
        """Each slow region depends on just this, and is stale until it is drawn from it."""
        view = now.view

        def switches(prefix: str) -> Hashable:
            chosen = sorted(
                pair for pair in view.inputs.items() if pair[0].startswith(f"{prefix}.")
            )
            return tuple(chosen), f"{prefix}-table" in view.shown

        compared = now.scenario, now.next_turn, now.pins, now.mistake is None
        return {
            "damage-chart": (
                now.plan and (now.plan.shots, now.plan.hit_points),
                switches("damage"),
            ),
            "options": (
                compared,
                problem,
                switches("options"),
                now.session.is_frozen,
                view.refusal_of("pin:"),
            ),
            "curves": (compared, switches("curves")),
        }

    def drawings(self, now: Situation, has_plan: bool) -> Iterator[tuple[str, Drawing]]:
        """Each slow region that is wanted now comes with the work that draws it."""
        yield "damage-chart", lambda: self._damage(now)
        self._options_lack_exact &= not has_plan
        if "options" in now.view.shown and not has_plan:
            yield "options", lambda: self._options(now)
        if "curves" in now.view.shown:
            yield "curves", lambda: self._curves(now)

    def exact_drawings(self, now: Situation) -> Iterator[tuple[str, Drawing]]:
        """These regions are drawn again last of all, for the exact fractions that they lack."""
        if self._options_lack_exact and "options" in now.view.shown:
            yield "options", lambda: self._options(now, is_exact=True)

    def beside(self, now: Situation, plan: BestPlan) -> Work[h.Node]:
        """The table of options is drawn in this way where a plan was asked for."""
        if not plan.turns:
            return (yield from self._options(now))
        return (yield from choices.side_by_side(now, plan, (yield from self._compare(now))))

    def best_by_ac(self, now: Situation) -> Work[BestByAC | None]:
        if (scenario := now.scenario) is None or not scenario.has_unknown_ac:
            return None
        try:
            return (yield from self._by_ac.result(scenario, lambda: best_by_ac(scenario)))
        except InputError:
            return None

    def _damage(self, now: Situation) -> Work[h.Node]:
        if now.form.has_unknown_ac:
            return _nothing(now)
        odds = now.scenario and now.plan and Odds.of(now.scenario, self.shared)
        return (yield from charts.damage(now, odds)) if odds else _nothing(now)

    def _options(self, now: Situation, is_exact: bool = False) -> Work[h.Node]:
        if best := (yield from self.best_by_ac(now)):
            self._options_lack_exact = False
            return by_ac.side_by_side(now, best)
        comparison = yield from self._compare(now)
        figures = list(comparison.all_figures()) if comparison else []
        for figure in figures if is_exact else ():
            yield from figure.work_out()
        node = (
            (yield from options.side_by_side(now, comparison))
            if comparison
            else options.unavailable(now)
        )
        self._options_lack_exact = any(figure.known is None for figure in figures)
        return node

    def _curves(self, now: Situation) -> Work[h.Node]:
        comparison = yield from self._compare(now)
        return (yield from charts.option_curves(now, comparison)) if comparison else _nothing(now)

    def _compare(self, now: Situation) -> Work[Comparison | None]:
        if (scenario := now.scenario) is None:
            return None
        pins, shared = now.pins, SharedOdds(self.shared)
        try:
            return (
                yield from self._comparison.result(
                    (scenario, now.next_turn, pins),
                    lambda: compare_options(scenario, pins, 0, shared, now.next_turn),
                )
            )
        except InputError:
            return None


def _nothing(now: Situation) -> h.Node:
    if now.plan and now.form.has_unknown_ac:
        return h.p(".withdrawn.needs-ac")["The charts need the AC."]
    return h.p(".withdrawn")["Nothing to show for this shot."]
