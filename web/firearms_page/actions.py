"""The register of what each `data-action` does."""

from collections.abc import Callable
from dataclasses import dataclass

from firearms_core.errors import InputError
from firearms_core.fight.state import Fight

from .events import Event, Refusal
from .session import Mode, Session

Handler = Callable[[Session, Event], None]


@dataclass(frozen=True)
class Action:
    handle: Handler
    changes_table: bool
    mid_roll: bool
    passive: bool


ACTIONS: dict[str, Action] = {}


def action(
    name: str, *, changes_table: bool = True, mid_roll: bool = False, passive: bool = False
) -> Callable[[Handler], Handler]:
    """`mid_roll` allows it while a roll waits; a `passive` one leaves messages on screen."""

    def register(handle: Handler) -> Handler:
        ACTIONS[name] = Action(handle, changes_table and not passive, mid_roll, passive)
        return handle

    return register


def dispatch(session: Session, event: Event) -> None:
    chosen = ACTIONS[event.action]
    # The player acted on a screen that another tab has since outdated.
    if event.action != "navigate" and session.catch_up() and chosen.changes_table:
        return
    view, before = session.view, session.table
    if not chosen.passive:
        view.refusal, view.report = None, ""
    try:
        if chosen.changes_table and session.mode is Mode.WATCHING:
            raise InputError("save", "another tab has this fight. Choose Play here first.")
        if chosen.changes_table and session.is_frozen and not chosen.mid_roll:
            raise InputError("roll", "finish or cancel the roll first.")
        if chosen.changes_table:
            session.rewind_typing(event)
        chosen.handle(session, event)
    except InputError as fault:
        view.refusal = Refusal(event.key, fault.reason, event.value)
        if session.table is not before:
            session.keep(session.table)


def step(session: Session, label: str, fight: Fight, typed_in: Event | None = None) -> None:
    """Make a move that Undo can take back. Keystrokes in one control make one step."""
    session.keep(session.table.after(label, fight, typed_in.key if typed_in else None))


def adjust(session: Session, fight: Fight) -> None:
    """Make a change that costs nothing, and so is no step of its own."""
    session.keep(session.table.showing(fight))
