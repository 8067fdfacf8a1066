"""Each thing that a person does at the table is a function that returns the fight's next state.

A move that is not allowed raises `InputError`, so a refused move can spend nothing.

`armoury`, `planning` and `recruiting` are public modules too. They are not imported here, so that
an embed does not download the importers and the planner that they need.
"""

from . import (
    amending,
    ammunition,
    assists,
    calculator,
    conditions,
    firing,
    hit_points,
    initiative,
    learning,
    narration,
    roster,
    saves_due,
    shot,
    targeting,
    turn_actions,
    turn_passing,
    weapons,
)
from .known_guns import as_own_gun, with_own_guns
from .log import PAGE_CHARACTERS, Log, packed, unpacked
from .restock import restocked
from .set_field import PLAIN_ATTACK, set_stat, write, write_hp
from .state import FOE, HERO, Answer, Fight, RollRecord, new_fight
from .weapons import MAX_WEAPONS

__all__ = [
    "FOE",
    "HERO",
    "MAX_WEAPONS",
    "PAGE_CHARACTERS",
    "PLAIN_ATTACK",
    "Answer",
    "Fight",
    "Log",
    "RollRecord",
    "amending",
    "ammunition",
    "as_own_gun",
    "assists",
    "calculator",
    "conditions",
    "firing",
    "hit_points",
    "initiative",
    "learning",
    "narration",
    "new_fight",
    "packed",
    "restocked",
    "roster",
    "saves_due",
    "set_stat",
    "shot",
    "targeting",
    "turn_actions",
    "turn_passing",
    "unpacked",
    "weapons",
    "with_own_guns",
    "write",
    "write_hp",
]
