"""A rule set declares itself with these parts, and its scenarios get their odds from them."""

from . import common_fields, dying
from .base import Attacks, Scenario
from .blows import Blow, Blows, blow_name
from .common_fields import (
    AC_TRIMMINGS,
    BONUS,
    DR_TRIMMINGS,
    EFFECTS,
    FOES,
    HIT_POINTS,
    HP,
    LOADED,
    MAX_FOES,
    NAME,
    ROUNDS_TRIMMINGS,
    TARGET_EFFECTS,
    house_rule,
)
from .dying import Dying
from .effect_notation import MOST_MODIFIER, effect_text, modifiers_text, read_effect, with_modifiers
from .effects import Effect, Ends, Modifiers, OrderPlace, total
from .over_ac import FigureRange, OddsOverAC, OddsRanges, at_ac, telling_acs, work_out_over_ac
from .parts import PRONE, UNAWARE, Assist, Chance, Condition, Option
from .results import HEADLINE, Odds, SharedOdds, TargetOdds, work_out
from .spares import MAX_SPARES, SPARES, Spares, read_spares
from .values import one_of

__all__ = [
    "AC_TRIMMINGS",
    "BONUS",
    "DR_TRIMMINGS",
    "EFFECTS",
    "FOES",
    "HEADLINE",
    "HIT_POINTS",
    "HP",
    "LOADED",
    "MAX_FOES",
    "MAX_SPARES",
    "MOST_MODIFIER",
    "NAME",
    "PRONE",
    "ROUNDS_TRIMMINGS",
    "SPARES",
    "TARGET_EFFECTS",
    "UNAWARE",
    "Assist",
    "Attacks",
    "Blow",
    "Blows",
    "Chance",
    "Condition",
    "Dying",
    "Effect",
    "Ends",
    "FigureRange",
    "Modifiers",
    "Odds",
    "OddsOverAC",
    "OddsRanges",
    "Option",
    "OrderPlace",
    "Scenario",
    "SharedOdds",
    "Spares",
    "TargetOdds",
    "at_ac",
    "blow_name",
    "common_fields",
    "dying",
    "effect_text",
    "house_rule",
    "modifiers_text",
    "one_of",
    "read_effect",
    "read_spares",
    "telling_acs",
    "total",
    "with_modifiers",
    "work_out",
    "work_out_over_ac",
]
