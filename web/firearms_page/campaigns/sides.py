"""Version 1 had no sides. The page guesses them from who was firing, and asks once."""

from dataclasses import replace

import htpy as h

from firearms_core.combat import Side
from firearms_core.fight import roster

from ..creatures.cast import SIDES
from ..shell.actions import action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import Binding, ControlState, button, chips
from ..widgets.dialog_parts import editable


@action("guessed-side", exists=arg_in(lambda session: session.fight.creatures))
def set_side(session: Session, event: Event) -> None:
    if event.value in SIDES:
        changed = roster.set_side(session.fight, int(event.arg), Side(event.value))
        step(session, "Change side", changed)


@action("sides-are-right")
def confirm(session: Session, event: Event) -> None:
    state = session.state
    session.keep(replace(state, guessed_sides=state.guessed_sides - {state.shown}))
    session.view.dialog = ""


def draw(now: Situation) -> h.Node:
    rows = (
        chips(
            c.name, SIDES.items(), Binding("guessed-side", str(number)), ControlState(c.side.value)
        )
        for number, c in now.fight.creatures.items()
    )
    body: h.Node = [
        h.p["Ending a fight, or starting an encounter, takes the foes off the board."],
        h.div(".sides")[rows],
        h.div(".row")[button("These are right", "sides-are-right", style="loud")],
    ]
    return editable(now, body)
