"""With these actions the player takes over the save, and enters or leaves a scratch."""

from dataclasses import replace

from firearms_core.fight import as_own_gun
from firearms_core.reading import link, read_rules

from ..shell import address
from ..shell.actions import Kind, action
from ..shell.events import Event
from ..shell.session import Mode, Session


def _is_scratch(session: Session, event: Event) -> bool:
    return session.mode is Mode.SCRATCH


@action("rules")
def choose_rules(session: Session, event: Event) -> None:
    state = session.state.with_form(session.editing.discard("rules").form)
    session.keep(state.showing_rules(read_rules(event.value).rules))


@action("play-here", changes_state=False)
def play_here(session: Session, event: Event) -> None:
    session.resume(insist=True)


@action("what-if", exists=lambda session, event: session.mode is Mode.PLAYING)
def what_if(session: Session, event: Event) -> None:
    opened, _ = address.read(session.state, link.decode(session.editing.address()))
    fight, held = opened.fight, session.fight.shooter.weapon
    if held.gun_type in fight.armoury and not held.is_plain:
        own = as_own_gun(fight, fight.shooter.weapon, held.gun_type)
        fight = fight.with_shooter(fight.shooter.with_weapon(own))
    session.open_scratch(replace(opened, fight=fight))


@action("leave-scratch", exists=_is_scratch, changes_state=False)
def leave_scratch(session: Session, event: Event) -> None:
    if session.has_scratch_work:
        session.view.leaving_for = ""
    else:
        session.resume(insist=True)


@action("stay", changes_state=False)
def stay(session: Session, event: Event) -> None:
    """Any move withdraws the question."""


@action("lose-scratch", Kind.DESTROYS, exists=_is_scratch, changes_state=False)
def lose_scratch(session: Session, event: Event) -> None:
    session.open(event.arg, insist=not event.arg)


@action("keep-scratch", exists=_is_scratch)
def keep_scratch(session: Session, event: Event) -> None:
    """Each of its fights that was touched becomes a campaign, so that it replaces nothing."""
    scratch, state = session.state, session.saved_state()
    touched = [key for key in scratch.recent[1:] if scratch.campaigns[key].has_begun]
    for key in (*touched, scratch.shown):
        new_key, campaign = state.free_id("kept"), scratch.campaigns[key]
        name = campaign.name or new_key.replace("-", " ").replace("kept", "Kept scratch")
        state = state.changing("Keep a scratch", {new_key: replace(campaign, name=name)})
        state = state.showing(new_key).with_form(scratch.showing(key).editing.form)
    session.resume(insist=True)
    session.keep(state)
    session.view.report = f"Kept as {state.campaign.name}. To go back, open Campaigns."
