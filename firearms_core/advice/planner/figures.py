"""The page and the command share these texts of a plan's figures, and its table's columns."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ...text import hundredths, percent, tenths
from .problem import Problem
from .results import BestPlan, PlanChoice

ROUNDING = 1e-9
_WOUNDS_DECIDE = 0.5
"""Where fewer foes than this go down, the damage says more of why a choice is best."""


def chance_text(chance: float) -> str:
    """A natural 1 always misses, so no chance to drop a foe is 100%."""
    exact = Fraction(min(chance, 1 - ROUNDING))
    return percent(Fraction(round(exact * 100), 100) if _is_whole(exact * 100) else exact)


def _is_whole(points: Fraction) -> bool:
    return 1 <= round(points) <= 99 and abs(points - round(points)) < 1e-7


def down_text(problem: Problem, mean_down: float) -> str:
    """For one foe, the mean that are down is the chance to drop it."""
    if problem.foes == 1:
        return chance_text(mean_down)
    return hundredths(Fraction(min(mean_down, problem.foes - 0.01)))


def mean_text(mean: float) -> str:
    """A mean that is really a half, such as 3.85, rounds up as the exact odds do."""
    return tenths(Fraction(mean + ROUNDING if mean else 0))


class PlanColumn(NamedTuple):
    turn: int
    """Its figure is for all the turns up to the end of this one."""
    figure: str
    """It is one of "down", "damage" and "rounds"."""
    heading: str
    value: Callable[[PlanChoice], float]
    text: Callable[[float], str]


def columns(plan: BestPlan, keeps_first: bool = False) -> list[PlanColumn]:
    """A column of zeros is left out, but for the first turn's if other rows need those."""
    problem, last = plan.problem, plan.turns
    rounds = f"{problem.scenario.round_name.title()}s"

    def down(turn: int) -> PlanColumn:
        return PlanColumn(
            turn,
            "down",
            "Drop" if problem.foes == 1 else "Down",
            lambda choice: choice.mean_down_by_turn[turn - 1],
            lambda mean: down_text(problem, mean),
        )

    found = [
        down(1),
        PlanColumn(1, "damage", "Damage", lambda choice: choice.first_turn_damage, mean_text),
        PlanColumn(1, "rounds", rounds, lambda choice: choice.first_turn_rounds, mean_text),
    ]
    if last > 1:
        found += map(down, sorted({2, last}))
        if plan.mean_down < _WOUNDS_DECIDE:
            found.append(PlanColumn(last, "damage", "Damage", lambda c: c.mean_damage, mean_text))
        found.append(PlanColumn(last, "rounds", rounds, lambda c: c.mean_rounds, mean_text))
    return [c for c in found if any(map(c.value, plan.choices)) or (keeps_first and c.turn == 1)]


def period(problem: Problem, turn: int) -> str:
    """This heading stands above the columns of one turn."""
    if turn > 1:
        return f"By turn {turn}"
    return {0: "This turn", 1: "Next turn"}.get(problem.starts_in, "First turn")
