"""Plans one turn, then two, and so on, until all are planned or the budget ends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...engine import Work
from .budget import MAX_WORK, Budget, OverBudget
from .layout import lay_out
from .long_haul import long_haul
from .moves import Moment, Move
from .next_steps import action_of, next_steps
from .problem import Problem
from .rest_of_turn import rest_of_turn
from .results import BestPlan, Choice, Means
from .rows import HP_PER_POINT, ONE, TIE
from .search import ALL_DOWN, MEAN_DOWN, ROUNDS, SCORE, WOUNDS, Search

UNLIKELY = 0.1
"""A plan that drops fewer foes than this is judged by its damage."""


def plan_best(
    problem: Problem, on_horizon: Callable[[BestPlan], object] = lambda plan: None
) -> Work[BestPlan]:
    """The longest plan that fits the budget. `on_horizon` is given each as it is finished."""
    yield
    plan = yield from _longest(problem, on_horizon)
    if plan.turns and plan.mean_down < UNLIKELY:
        layout = yield from lay_out(problem)
        plan = replace(plan, long_haul=(yield from long_haul(problem, layout.scenarios[0])))
    return replace(plan, is_final=True)


def _longest(problem: Problem, on_horizon: Callable[[BestPlan], object]) -> Work[BestPlan]:
    """Split fire is what makes a search large. If that leaves no turn planned, it is narrowed."""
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
            return plan
        fewer = problem.scenario.with_values({"targets": layout.widest - 1})
        narrowed, work = replace(problem, scenario=fewer), budget.work


def _plan(problem: Problem, search: Search, turns: int) -> Work[BestPlan]:
    opening = search.moves.opening(turns)
    scored = []
    for move in (yield from search.moves.at(opening, search.layout.lineup)):
        scored.append((move, (yield from search.after(SCORE, opening, move)) - move.cost))
    ranked = _best_first(scored)
    choices = []
    for move, score in ranked:
        whole = yield from _means(search, opening, move, 0)
        choices.append(
            Choice(
                **vars(action_of(move)),
                score=score / ONE,
                mean_down=whole.down,
                mean_damage=whole.damage,
                mean_rounds=whole.rounds,
                first_turn=(yield from _means(search, opening, move, turns - 1)),
                rest_of_turn=(yield from rest_of_turn(search, move)),
            )
        )
    best, all_down, mean_down = ranked[0][0], [], []
    for left_out in reversed(range(turns)):
        down = yield from search.after(MEAN_DOWN + left_out, opening, best)
        mean_down.append(min(float(problem.foes), down / ONE))
        if problem.foes > 1:
            down = yield from search.after(ALL_DOWN + left_out, opening, best)
        all_down.append(min(1.0, down / ONE))
    steps = yield from next_steps(search, opening, best)
    return BestPlan(problem, turns, tuple(choices), tuple(all_down), tuple(mean_down), steps)


def _means(search: Search, opening: Moment, move: Move, left_out: int) -> Work[Means]:
    """`left_out` is how many of the last turns do not count."""
    down = yield from search.after(MEAN_DOWN + left_out, opening, move)
    wounds = yield from search.after(WOUNDS + left_out, opening, move)
    rounds = move.rounds + (yield from search.after(ROUNDS + left_out, opening, move))
    foes = float(len(search.layout.lineup))
    return Means(min(foes, down / ONE), wounds * HP_PER_POINT / ONE, rounds / ONE)


def _best_first(scored: list[tuple[Move, int]]) -> list[tuple[Move, int]]:
    """Moves that tie keep their order, and are given the same score."""
    ranked = []
    while scored:
        best = max(score for _, score in scored)
        tied = [move for move, score in scored if score >= best - TIE]
        scored = [(move, score) for move, score in scored if score < best - TIE]
        ranked += [(move, best if abs(best) > TIE else 0) for move in tied]
    return ranked
