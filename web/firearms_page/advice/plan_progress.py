"""The plan is worked out in slices, and each horizon is shown when it is finished."""

from collections.abc import Iterator
from itertools import count, takewhile

from firearms_core.advice.planner import BestPlan, PlanChoice, Problem, plan_best
from firearms_core.engine import Work

_PATIENCE = 300
"""A pause comes about every millisecond or two."""


class PlanProgress:
    """It keeps one problem's work. The same problem resumes it, and another drops it."""

    def __init__(self) -> None:
        self._problem: Problem | None = None
        self._work: Work[BestPlan] | None = None
        self._plan: BestPlan | None = None

    def latest(self, problem: Problem) -> BestPlan | None:
        """This is the longest plan so far for the problem."""
        return self._plan if problem == self._problem else None

    def choice(self, problem: Problem, arg: str) -> PlanChoice | None:
        """A press of "take-advice" stands for this choice, unless the plan has gone since."""
        plan = self.latest(problem)
        if plan is None or problem.starts_in:
            return None
        return {str(number): choice for number, choice in enumerate(plan.choices)}.get(arg)

    def at_once(self, problem: Problem) -> BestPlan:
        """It gives the plan that is on screen, or else waits for one that has all its turns."""
        shown, plans = self.latest(problem), filter(None, self.horizons(problem))
        return shown if shown and shown.turns else next(p for p in plans if p.has_all_turns)

    def drop(self) -> None:
        self._problem = self._work = self._plan = None

    def horizons(self, problem: Problem) -> Iterator[BestPlan | None]:
        """It yields None at each pause, and otherwise the latest plan. The last one `is_final`.

        If the first turn is slow to plan, a plan of no turns stands in for it meanwhile.
        """
        if problem != self._problem:
            self.drop()
            self._problem, self._work = problem, plan_best(problem, self._keep)
        shown = None
        for pauses in takewhile(lambda _: problem == self._problem, count()):
            if pauses == _PATIENCE and self._plan is None:
                self._plan = BestPlan(problem)
            yield None if self._plan is shown else (shown := self._plan)
            if self._work is None:
                return
            try:
                next(self._work)
            except StopIteration as done:
                self._work, self._plan = None, done.value
            except BaseException:
                self.drop()
                raise

    def _keep(self, plan: BestPlan) -> None:
        assert self._problem
        # The last horizon is shown once, when all that goes with it is worked out.
        if plan.turns < self._problem.turns or plan.is_narrowed:
            self._plan = plan
