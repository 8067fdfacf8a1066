"""The engine has a plan of d20 rolls against AC, and its two readers: the odds and the roller."""

from . import breakdown, doubt, exact, quick
from .adding import Adder
from .breakdown import HOUSE, HOUSE_RULE, SIGNS
from .exact import p_fail, p_stoppage
from .figure import Figure
from .lanes import Lanes
from .narration import AMENDED, AS_CALLED, LogLine, tell_check, tell_roll, tell_shot
from .plan import (
    Attack,
    Burst,
    Check,
    Critical,
    Damage,
    FollowUp,
    Plan,
    Role,
    Shot,
    Stance,
    Stoppage,
    Term,
)
from .rolling import (
    D20,
    D100,
    CheckRoll,
    DiceSource,
    RandomDice,
    Referee,
    Roll,
    ShotRoll,
    against,
    dice_source,
    roll_plan,
)
from .rough import ONE, Rough
from .slices import Task, Work, finish
from .tally import Tally

__all__ = [
    "AMENDED",
    "AS_CALLED",
    "D20",
    "D100",
    "HOUSE",
    "HOUSE_RULE",
    "ONE",
    "SIGNS",
    "Adder",
    "Attack",
    "Burst",
    "Check",
    "CheckRoll",
    "Critical",
    "Damage",
    "DiceSource",
    "Figure",
    "FollowUp",
    "Lanes",
    "LogLine",
    "Plan",
    "RandomDice",
    "Referee",
    "Role",
    "Roll",
    "Rough",
    "Shot",
    "ShotRoll",
    "Stance",
    "Stoppage",
    "Tally",
    "Task",
    "Term",
    "Work",
    "against",
    "breakdown",
    "dice_source",
    "doubt",
    "exact",
    "finish",
    "p_fail",
    "p_stoppage",
    "quick",
    "roll_plan",
    "tell_check",
    "tell_roll",
    "tell_shot",
]
