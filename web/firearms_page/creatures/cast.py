"""The dialogs edit the cast: the fight's creatures, or those of an encounter being prepared."""

import htpy as h

from firearms_core.combat import Side
from firearms_core.fight import Fight

from ..shell.actions import step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import button

SIDES = {side.value: side.value.title() for side in Side}


def is_preparing(session: Session) -> bool:
    return session.view.encounter in session.state.campaign.encounters


def cast(session: Session) -> Fight:
    if is_preparing(session):
        return session.state.campaign.preview(session.view.encounter)
    return session.fight


def recast(session: Session, label: str, fight: Fight, merging: Event | None = None) -> None:
    """One step changes what `cast` gave."""
    if not is_preparing(session):
        step(session, label, fight, merging)
        return
    state, number = session.state, session.view.encounter
    prepared = state.campaign.with_preview(number, fight)
    # New guns are a step of the fight, so that its Undo has no need to touch the encounter.
    stocked = state.campaign.with_fight(prepared.fight)
    state = state.changing("Add guns for an encounter", {state.shown: stocked})
    session.keep(state.changing(label, {state.shown: prepared}, merging and (merging.key, number)))
    session.view.report = " ".join(fight.log.latest(1))


def way_back(now: Situation) -> h.Node:
    if not is_preparing(now.session):
        return None
    name = now.session.state.campaign.encounters[now.view.encounter].name
    return h.div(".row")[button(f"Back to {name}", "dialog", f"encounter:{now.view.encounter}")]
