"""The tactics play a creature that nobody chooses for, on the board or in a forecast."""

from . import acts
from .choosing import NEAR_FEET, Supply, Target, fewest_hit_points, next_act, to_pick_from, worth_of
from .damage_tables import DamageTable
from .playbook import Playbook, Unready, at_once, playbook_for
from .postures import ALONE, Arm, Posture, takes_part

__all__ = [
    "ALONE",
    "NEAR_FEET",
    "Arm",
    "DamageTable",
    "Playbook",
    "Posture",
    "Supply",
    "Target",
    "Unready",
    "acts",
    "at_once",
    "fewest_hit_points",
    "next_act",
    "playbook_for",
    "takes_part",
    "to_pick_from",
    "worth_of",
]
