"""Rolling, with the page's dice or real ones, and taking moves back."""

from dataclasses import replace

from firearms_core.campaigns import history
from firearms_core.engine import DiceSource
from firearms_core.fight import Fight, firing

from ..shell.actions import Kind, action, step
from ..shell.events import Event
from ..shell.session import Session


def _is_rolling(session: Session, event: Event) -> bool:
    return session.fight.answers is not None


@action("roll")
def roll(session: Session, event: Event) -> None:
    session.editing.next_shot()
    show(session, firing.begin(session.fight, own_dice(session)))


@action("enter-dice", exists=_is_rolling, mid_roll=True)
def enter_dice(session: Session, event: Event) -> None:
    session.view.focus("#question input")
    show(
        session,
        firing.enter_dice(
            session.fight, session.view.entered("roll.dice"), session.adviser(session)
        ),
    )


@action("choose", exists=_is_rolling, mid_roll=True)
def choose(session: Session, event: Event) -> None:
    show(
        session,
        firing.choose(session.fight, event.arg, own_dice(session), session.adviser(session)),
    )


@action("throw-rest", exists=_is_rolling, mid_roll=True)
def throw_rest(session: Session, event: Event) -> None:
    show(session, firing.carry_on(session.fight, session.source, session.adviser(session)))


@action("cancel", exists=_is_rolling, mid_roll=True)
def cancel(session: Session, event: Event) -> None:
    cancelled = replace(session.editing, fight=firing.cancel(session.fight))
    session.keep(session.table.replacing(cancelled))
    session.view.report = "Roll cancelled. Nothing was spent."
    _show_roll(session, was_waiting=True)


@action("real-dice", mid_roll=True)
def use_real_dice(session: Session, event: Event) -> None:
    session.keep(replace(session.table, real_dice=event.value == "yes"))


@action("undo-that", exists=lambda session, event: bool(session.view.undoable))
@action("undo", Kind.REPEATS, mid_roll=True)
def undo(session: Session, event: Event) -> None:
    pick = _picker(event)
    label = "" if session.is_frozen else session.table.to_undo(pick)
    session.keep(session.table.undo(pick))
    session.view.forget("roll.")
    if label and session.fight.answers is None:
        session.view.report = f"Undone: {label}."


@action("redo", Kind.REPEATS, mid_roll=True)
def redo(session: Session, event: Event) -> None:
    label = session.table.to_redo(pick := _picker(event))
    session.keep(session.table.redo(pick))
    session.view.report = label and f"Redone: {label}."


def _picker(event: Event) -> history.Picker:
    """Each button acts on what is on screen beside it."""
    if event.action == "undo-that":
        return history.of_any
    return history.of_the_list if event.arg == "campaigns" else history.of_the_fight


def own_dice(session: Session) -> DiceSource | None:
    return None if session.table.real_dice else session.source


def show(session: Session, fight: Fight) -> None:
    """Keeps a roll that has got this far, and brings its dice or its question into view."""
    was_waiting = session.fight.answers is not None
    step(session, f"{fight.shooter.name} attacks", fight)
    _show_roll(session, was_waiting)


def _show_roll(session: Session, was_waiting: bool) -> None:
    session.view.forget("roll.")
    if session.fight.answers is not None:
        session.view.focus("#question [data-first]")
    elif was_waiting:
        session.view.focus("#roll-button")
    session.view.effects.append({"reveal": "#last-roll"})
