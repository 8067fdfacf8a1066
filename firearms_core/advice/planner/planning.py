"""One turn is planned, then two, and so on, until all are planned or the budget ends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ...engine import Work
from .budget import MAX_WORK, Budget, OverBudget
from .layout import lay_out
from .long_haul import long_haul
from .moves import Moves, PlanMove
from .next_steps import action_of, next_steps
from .problem import Problem
from .rest_of_turn import rest_of_turn
from .results import UNLIKELY, BestPlan, PlanChoice
from .rows import HP_PER_POINT, ONE, TIE
from .search import ALL_DOWN, MEAN_DOWN, ROUNDS, SCORE, WOUNDS, Measure, Search

OnHorizon = Callable[[BestPlan], object]
ScoredMove = tuple[PlanMove, int]

_TOLERABLE_LOSS = 0.05


def plan_best(problem: Problem, on_horizon: OnHorizon = lambda plan: None) -> Work[BestPlan]:
    """It gives the best plan that fits the budget, and shows `on_horizon` each longer one."""
    yield
    plan = yield from _best_that_fits(problem, on_horizon)
    if plan.turns and plan.mean_down < UNLIKELY:
        layout = yield from lay_out(problem)
        plan = replace(plan, long_haul=(yield from long_haul(problem, layout)))
    return replace(plan, is_final=True)


def _best_that_fits(problem: Problem, on_horizon: OnHorizon) -> Work[BestPlan]:
    layout, budget = (yield from lay_out(problem)), Budget(most_work=MAX_WORK)
    moves = Moves(problem, layout, budget)
    attacks = problem.turns * problem.scenario.attack_count - problem.attacks_made
    # Split fire is what makes a search large, so a narrowed search gives the first advice.
    is_narrowed, plans = layout.widest > 1 and attacks > 1, [BestPlan(problem)]
    search = Search(layout, moves, budget, is_narrowed)
    with suppress(OverBudget):
        for turns in range(1, problem.turns + 1):
            ranked = yield from _ranked(search, turns)
            plans.append((yield from _plan(problem, search, turns, ranked)))
            on_horizon(plans[-1])
            yield
    if not (is_narrowed and plans[-1].turns):
        return plans[-1]
    search, budget.kept_bytes = Search(layout, moves, budget, is_narrowed=False), 0
    return (yield from _widened(search, plans[1:]))


def _widened(search: Search, narrowed: list[BestPlan]) -> Work[BestPlan]:
    """The full search replaces the longest of the `narrowed` plans, if it gets as far.

    So does a shorter plan of its own, once it shows that narrowing gives away too much.
    """
    best, budget, last = narrowed[-1], search.budget, len(narrowed)
    # If the first turn takes more than this share, the later ones have no hope.
    budget.most_work = min(MAX_WORK, budget.work + MAX_WORK // last**2)
    is_splitting_vital = False
    with suppress(OverBudget):
        for turns, same_length in enumerate(narrowed, 1):
            yield from search.check_room(turns if is_splitting_vital else last)
            ranked = yield from _ranked(search, turns)
            budget.most_work = MAX_WORK
            is_splitting_vital |= ranked[0][1] / ONE > same_length.score * (1 + _TOLERABLE_LOSS)
            if is_splitting_vital or turns == last:
                best = yield from _plan(best.problem, search, turns, ranked)
    return best


def _ranked(search: Search, turns: int) -> Work[list[ScoredMove]]:
    opening, scored = search.moves.opening(turns), []
    for move in (yield from search.moves.at(opening, search.layout.lineup)):
        scored.append((move, (yield from search.after(SCORE, opening, move)) - move.cost))
    return _best_first(scored)


def _plan(problem: Problem, search: Search, turns: int, ranked: list[ScoredMove]) -> Work[BestPlan]:
    opening = search.moves.opening(turns)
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
    steps = yield from next_steps(search, opening, best, may_close_in=not problem.is_fleeing)
    return BestPlan(problem, turns, tuple(choices), tuple(all_down), steps, search.is_narrowed)


def _held(figure: int, most: int) -> float:
    """Rounding is upward, so a figure is held to the `most` that it can be."""
    return min(figure, most * ONE) / ONE


def _best_first(scored: list[ScoredMove]) -> list[ScoredMove]:
    """Moves that tie keep their order, and are given the same score."""
    ranked = []
    while scored:
        best = max(score for _, score in scored)
        tied = [move for move, score in scored if score >= best - TIE]
        scored = [(move, score) for move, score in scored if score < best - TIE]
        ranked += [(move, best if abs(best) > TIE else 0) for move in tied]
    return ranked
