"""What a rule set declares, and the odds of one of its scenarios."""

from . import common_fields
from .base import Attacks, Scenario
from .common_fields import (
    AC_TRIMMINGS,
    BONUS,
    DR_TRIMMINGS,
    FOES,
    HIT_POINTS,
    HP,
    LOADED,
    MAX_FOES,
    NAME,
    ROUNDS_TRIMMINGS,
    house_rule,
)
from .parts import Assist, Chance, Condition, Ends, Option
from .results import HEADLINE, Odds, SharedOdds, TargetOdds, work_out
from .spares import MAX_SPARES, SPARES, Spares, read_spares
from .values import one_of

__all__ = [
    "AC_TRIMMINGS",
    "BONUS",
    "DR_TRIMMINGS",
    "FOES",
    "HEADLINE",
    "HIT_POINTS",
    "HP",
    "LOADED",
    "MAX_FOES",
    "MAX_SPARES",
    "NAME",
    "ROUNDS_TRIMMINGS",
    "SPARES",
    "Assist",
    "Attacks",
    "Chance",
    "Condition",
    "Ends",
    "Odds",
    "Option",
    "Scenario",
    "SharedOdds",
    "Spares",
    "TargetOdds",
    "common_fields",
    "house_rule",
    "one_of",
    "read_spares",
    "work_out",
]
