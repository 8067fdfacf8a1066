"""The best way to play the next few turns, choosing each attack after seeing the last."""

from ...scenario import MAX_SPARES, Spares, read_spares
from . import figures, wording
from .moves import Act
from .planning import plan_best
from .problem import MAX_TURNS, PLAN_FIELDS, SCARCITY, Problem, problem_in, problem_of, read_problem
from .results import BestPlan, LongHaul, NextStep, PlanAction, PlanChoice

__all__ = [
    "MAX_SPARES",
    "MAX_TURNS",
    "PLAN_FIELDS",
    "SCARCITY",
    "Act",
    "BestPlan",
    "LongHaul",
    "NextStep",
    "PlanAction",
    "PlanChoice",
    "Problem",
    "Spares",
    "figures",
    "plan_best",
    "problem_in",
    "problem_of",
    "read_problem",
    "read_spares",
    "wording",
]
