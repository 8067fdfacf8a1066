"""One turn is planned, then two, and so on, until all are planned or the budget ends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...engine import Work
from .budget import MAX_WORK, Budget, OverBudget
from .layout import lay_out
from .long_haul import long_haul
from .moves import PlanMove
from .next_steps import action_of, next_steps
from .problem import Problem
from .rest_of_turn import rest_of_turn
from .results import UNLIKELY, BestPlan, PlanChoice
from .rows import HP_PER_POINT, ONE, TIE
from .search import ALL_DOWN, MEAN_DOWN, ROUNDS, SCORE, WOUNDS, Measure, Search


def plan_best(
    problem: Problem, on_horizon: Callable[[BestPlan], object] = lambda plan: None
) -> Work[BestPlan]:
    """It gives the longest plan that fits the budget, and shows `on_horizon` each on the way."""
    yield
    plan = yield from _longest(problem, on_horizon)
    if plan.turns and plan.mean_down < UNLIKELY:
        layout = yield from lay_out(problem)
        plan = replace(plan, long_haul=(yield from long_haul(problem, layout)))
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
    yield from search.check_room(opening)
    scored = []
    for move in (yield from search.moves.at(opening, search.layout.lineup)):
        scored.append((move, (yield from search.after(SCORE, opening, move)) - move.cost))
    ranked = _best_first(scored)
    left_out, foes = range(turns - 1, -1, -1), problem.foes
    measures = [WOUNDS, WOUNDS + turns - 1, ROUNDS, ROUNDS + turns - 1]
    figures: list[dict[Measure, int]] = [{} for _ in ranked]
    # One measure is finished before the next is begun, as the search may then forget it.
    for measure in dict.fromkeys([*measures, *(MEAN_DOWN + each for each in left_out)]):
        for (move, _), own in zip(ranked, figures, strict=True):
            own[measure] = yield from search.after(measure, opening, move)
    choices = []
    for (move, score), own in zip(ranked, figures, strict=True):
        choice = PlanChoice(
            **vars(action_of(move)),
            score=score / ONE,
            mean_down_by_turn=tuple(_held(own[MEAN_DOWN + each], foes) for each in left_out),
            mean_damage=own[WOUNDS] * HP_PER_POINT / ONE,
            mean_rounds=(move.rounds + own[ROUNDS]) / ONE,
            first_turn_damage=own[WOUNDS + turns - 1] * HP_PER_POINT / ONE,
            first_turn_rounds=(move.rounds + own[ROUNDS + turns - 1]) / ONE,
            rest_of_turn=(yield from rest_of_turn(search, move)),
        )
        choices.append(choice)
    best, all_down = ranked[0][0], list(choices[0].mean_down_by_turn)
    for turn, each in enumerate(left_out if foes > 1 else ()):
        all_down[turn] = _held((yield from search.after(ALL_DOWN + each, opening, best)), 1)
    steps = yield from next_steps(search, opening, best)
    return BestPlan(problem, turns, tuple(choices), tuple(all_down), steps)


def _held(figure: int, most: int) -> float:
    """Rounding is upward, so a figure is held to the `most` that it can be."""
    return min(figure, most * ONE) / ONE


def _best_first(scored: list[tuple[PlanMove, int]]) -> list[tuple[PlanMove, int]]:
    """Moves that tie keep their order, and are given the same score."""
    ranked = []
    while scored:
        best = max(score for _, score in scored)
        tied = [move for move, score in scored if score >= best - TIE]
        scored = [(move, score) for move, score in scored if score < best - TIE]
        ranked += [(move, best if abs(best) > TIE else 0) for move in tied]
    return ranked
