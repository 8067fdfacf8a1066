"""The planner finds the best way to play a few turns, choosing each attack after the last."""

from . import figures, wording
from .moves import PlanAct
from .planning import plan_best
from .problem import PLAN_FIELDS, SCARCITY, Problem, problem_in, problem_of, read_problem
from .results import BestPlan, PlanChoice
from .turn_policy import Unforeseen

__all__ = [
    "PLAN_FIELDS",
    "SCARCITY",
    "BestPlan",
    "PlanAct",
    "PlanChoice",
    "Problem",
    "Unforeseen",
    "figures",
    "plan_best",
    "problem_in",
    "problem_of",
    "read_problem",
    "wording",
]
