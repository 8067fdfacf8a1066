"""The rules of play: order, movement, reloading, effects, wounds, and who has won.

Each is a pure function of a `Combat`, which has no form, no selection and no wording. The board,
the calculator without one and the planner all read these.
"""

from . import (
    effects,
    happenings,
    movement,
    order,
    outlook,
    places,
    reloading,
    scenarios,
    sides,
    staging,
    turns,
    wounds,
)
from .refit import Refit
from .state import (
    NOBODY,
    PLAIN_FIGURES,
    AttackAction,
    Busy,
    Combat,
    Creature,
    InFight,
    Side,
    Values,
    WaitingRounds,
    Weapon,
    check_somebody,
    new_creature,
    with_entry,
)

__all__ = [
    "NOBODY",
    "PLAIN_FIGURES",
    "AttackAction",
    "Busy",
    "Combat",
    "Creature",
    "InFight",
    "Refit",
    "Side",
    "Values",
    "WaitingRounds",
    "Weapon",
    "check_somebody",
    "effects",
    "happenings",
    "movement",
    "new_creature",
    "order",
    "outlook",
    "places",
    "reloading",
    "scenarios",
    "sides",
    "staging",
    "turns",
    "with_entry",
    "wounds",
]
