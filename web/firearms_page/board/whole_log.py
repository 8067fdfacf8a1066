"""This dialog has the whole log, as text to copy."""

from dataclasses import replace

import htpy as h

from firearms_core.fight import Log

from ..shell.actions import Kind, action, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import button
from ..widgets.dialog_parts import copyable, editable


@action("empty-log", Kind.DESTROYS)
def empty_log(session: Session, event: Event) -> None:
    step(session, "Empty the log", replace(session.fight, log=Log()))
    session.view.dialog = ""


@action("empty-logs", Kind.DESTROYS)
def empty_every_log(session: Session, event: Event) -> None:
    """Every log goes, since the one that fills storage may be another campaign's."""
    state = session.state
    emptied = {
        key: campaign.with_fight(replace(campaign.fight, log=Log()))
        for key, campaign in state.campaigns.items()
        if campaign.fight.log
    }
    session.keep(state.changing("Empty the logs", emptied))
    session.view.undoable = "The logs are empty." if emptied else ""


def on_opening(session: Session) -> None:
    session.view.effects.append({"toEnd": "#copy-text"})


def draw(now: Situation) -> h.Node:
    return [
        copyable("Oldest first", now.fight.log.text(), 14),
        editable(now, button("Empty the log", "empty-log")),
    ]
