"""Plans one turn, then two, and so on, until all are planned or the budget ends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...engine import Work
from .budget import MAX_WORK, Budget, OverBudget
from .layout import lay_out
from .long_haul import long_haul
from .moves import Act, Move
from .next_steps import action_of, next_steps
from .problem import Problem
from .results import BestPlan, Choice
from .rows import ONE, TIE
from .search import ALL_DOWN, MEAN_DOWN, ROUNDS, SCORE, Search

REMOTE = 0.01
"""Below this chance that all go down, how many do says more."""


def plan_best(
    problem: Problem, on_horizon: Callable[[BestPlan], object] = lambda plan: None
) -> Work[BestPlan]:
    """The longest plan that fits the budget. `on_horizon` is given each as it is finished."""
    yield
    plan, work = yield from _longest(problem, on_horizon)
    if plan.turns and not plan.mean_down:
        layout = yield from lay_out(problem)
        search = Search(replace(problem, price=0), layout, Budget(work))
        haul = yield from long_haul(problem, layout.scenarios[0])
        plan = replace(plan, can_drop=(yield from _can_drop(search, plan.turns)), long_haul=haul)
    return replace(plan, is_final=True)


def _can_drop(search: Search, turns: int) -> Work[bool]:
    with suppress(OverBudget):
        for move in (yield from search.moves.at(search.moves.opening(turns), search.layout.lineup)):
            if (yield from search.after(SCORE, move)):
                break
        else:
            return False
    return True


def _longest(
    problem: Problem, on_horizon: Callable[[BestPlan], object]
) -> Work[tuple[BestPlan, int]]:
    """The plan, and the work that it took.

    Split fire is what makes a search large. If that leaves no turn planned, it is narrowed.
    """
    plan, narrowed, work = BestPlan(problem), problem, 0
    while True:
        layout = yield from lay_out(narrowed)
        search = Search(narrowed, layout, budget := Budget(work))
        if layout.widest > 1:
            budget.most_work = work + (MAX_WORK - work) // 3
        with suppress(OverBudget):
            for turns in range(1, problem.turns + 1):
                plan = yield from _plan(problem, search, turns)
                plan = replace(plan, narrowed_to=None if narrowed is problem else layout.widest)
                budget.most_work = MAX_WORK
                on_horizon(plan)
                yield
        if plan.turns or layout.widest == 1:
            return plan, budget.work
        fewer = problem.scenario.with_values({"targets": layout.widest - 1})
        narrowed, work = replace(problem, scenario=fewer), budget.work


def _plan(problem: Problem, search: Search, turns: int) -> Work[BestPlan]:
    opening = search.moves.opening(turns)
    scored = []
    for move in (yield from search.moves.at(opening, search.layout.lineup)):
        scored.append((move, (yield from search.after(SCORE, move)) - move.cost))
    ranked = _best_first(scored)
    choices = []
    for move, score in ranked:
        rounds = move.rounds + (yield from search.after(ROUNDS, move))
        down = score + round(rounds * Fraction(problem.price) / 100)
        # What is left of a plan that drops nothing is rounding.
        down = down if down > TIE else 0
        how = vars(action_of(move))
        choices.append(
            Choice(**how, score=score / ONE, mean_down=down / ONE, mean_rounds=rounds / ONE)
        )
    best, all_down, mean_down = ranked[0][0], [], []
    for to_spare in reversed(range(turns)):
        all_down.append(min(1.0, (yield from search.after(ALL_DOWN + to_spare, best)) / ONE))
    if problem.foes > 1 and all_down[-1] < REMOTE:
        for to_spare in reversed(range(1, turns)):
            mean_down.append((yield from search.after(MEAN_DOWN + to_spare, best)) / ONE)
        mean_down.append(choices[0].mean_down)
    steps = yield from next_steps(search, opening, best)
    return BestPlan(problem, turns, tuple(choices), tuple(all_down), tuple(mean_down), steps)


def _best_first(scored: list[tuple[Move, int]]) -> list[tuple[Move, int]]:
    """Moves that tie keep their order, and are given the same score."""
    ranked = []
    while scored:
        best = max(score for _, score in scored)
        tied = [move for move, score in scored if score >= best - TIE]
        scored = [(move, score) for move, score in scored if score < best - TIE]
        if abs(best) <= TIE:
            # There is no sense in preparing a shot that will never be fired.
            best, tied = 0, sorted(tied, key=lambda move: move.act is Act.PREPARE)
        ranked += [(move, best) for move in tied]
    return ranked
