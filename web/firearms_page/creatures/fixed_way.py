"""The sheet can fix a way of firing for the turns that the tactics play."""

import htpy as h

from firearms_core.combat import fixed_way
from firearms_core.fight import Fight

from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import Session
from ..widgets import controls
from ..widgets.controls import Binding, ControlState
from . import scope
from .cast import cast, recast
from .kit import is_there

_BEST, _AS_SET = "The best way each time", "As set for another gun"


@action("fixed-way", exists=is_there)
def set_way(session: Session, event: Event) -> None:
    fight, number = cast(session), int(event.arg)
    ways = {_BEST: {}, **fixed_way.offered(fight, fight.creatures[number])}
    if (way := ways.get(event.value)) is not None:
        held = scope.for_each(session, number, lambda f, each: f.changing(each, fixed_way=way))
        recast(session, "Change the way of firing", held)


def draw(fight: Fight, number: int) -> h.Node:
    own = fight.creatures[number].fixed_way
    ways = fixed_way.offered(fight, fight.creatures[number])
    if len(ways) < 2 and not own:
        return None
    chosen = next((label for label, way in ways.items() if way == own), _AS_SET) if own else _BEST
    choices = controls.options(
        ((label, label) for label in dict.fromkeys((_BEST, *ways, chosen))), chosen
    )
    return controls.select(
        "Played or forecast, it fires",
        choices,
        Binding("fixed-way", str(number)),
        ControlState(chosen),
    )
