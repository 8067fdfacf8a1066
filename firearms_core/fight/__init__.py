"""A gunfight as immutable state, and the functions that each return its next state.

A move that is not allowed raises `InputError`, so a refused move can spend nothing.

`armoury`, `planning` and `recruiting` are public modules too. They are not imported
here, so that an embed does not download the importers and the planner that they need.
"""

from . import (
    ammunition,
    assists,
    firing,
    forecast,
    initiative,
    movement,
    places,
    roster,
    shot,
    targeting,
    turns,
    weapons,
    wounds,
)
from .log import PAGE_CHARACTERS, Log, packed, unpacked
from .recognising import with_own_guns
from .restock import restocked
from .state import (
    NOBODY,
    Action,
    Answer,
    Busy,
    Creature,
    Fight,
    Side,
    Values,
    Weapon,
    new_creature,
    new_fight,
    with_entry,
)
from .weapons import MAX_WEAPONS
from .writing import PLAIN_ATTACK, set_stat, write, write_hp

__all__ = [
    "MAX_WEAPONS",
    "NOBODY",
    "PAGE_CHARACTERS",
    "PLAIN_ATTACK",
    "Action",
    "Answer",
    "Busy",
    "Creature",
    "Fight",
    "Log",
    "Side",
    "Values",
    "Weapon",
    "ammunition",
    "assists",
    "firing",
    "forecast",
    "initiative",
    "movement",
    "new_creature",
    "new_fight",
    "packed",
    "places",
    "restocked",
    "roster",
    "set_stat",
    "shot",
    "targeting",
    "turns",
    "unpacked",
    "weapons",
    "with_entry",
    "with_own_guns",
    "wounds",
    "write",
    "write_hp",
]
