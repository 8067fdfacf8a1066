"""The whole log, as text to copy."""

from dataclasses import replace

import htpy as h

from ..actions import action, step
from ..events import Event
from ..session import Session
from ..situation import Situation
from ..views.controls import button
from .parts import copyable, editable


@action("empty-log")
def empty_log(session: Session, event: Event) -> None:
    step(session, "Empty the log", replace(session.fight, log=()))
    session.view.dialog = ""


def draw(now: Situation) -> h.Node:
    return [
        copyable("Oldest first", "".join(now.fight.log), 14),
        editable(now, button("Empty the log", "empty-log")),
    ]
