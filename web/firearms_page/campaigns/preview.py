"""The previews of a campaign link and of a backup share these parts."""

import htpy as h

from firearms_core.campaign_links import ChangeLine
from firearms_core.errors import InputError

from ..shell.events import Event
from ..shell.session import JOIN, Mode, Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button
from ..widgets.dialog_parts import outcome

MOST_LISTED = 100
_SCRATCH_WORK = "Keep your scratch or leave it first: this would close it."


def is_backup(text: str) -> bool:
    return text.startswith("{")


def shows_a_link(session: Session, event: Event) -> bool:
    return session.view.dialog == JOIN and not is_backup(session.view.subject)


def shows_a_backup(session: Session, event: Event) -> bool:
    return session.view.dialog == JOIN and is_backup(session.view.subject)


def choice(session: Session, name: str) -> str:
    """This is a held control's key. What was chosen for one link does not hold for the next."""
    return f"join.{hash(session.view.subject):x}.{name}"


def is_ticked(session: Session, key: str, at_first: bool = True) -> bool:
    return session.view.entered(_box(session, key), "yes" * at_first) == "yes"


def _box(session: Session, key: str) -> str:
    return choice(session, f"{hash(key):x}")


def line(
    session: Session, entry: ChangeLine, *, can_untick: bool = True, at_first: bool = True
) -> h.Element:
    name = f"{entry.name} (new)" if entry.is_new else entry.name
    state = ControlState("yes" * is_ticked(session, entry.key, at_first), disabled=not can_untick)
    details = [" · ".join(entry.details)] if entry.is_new else entry.details
    return h.li[
        controls.checkbox(name, Binding("input", _box(session, entry.key)), state),
        bool(entry.details) and h.span[([" ", h.span[detail]] for detail in details)],
    ]


def decision(now: Situation, action: str, *buttons: h.Node) -> h.Node:
    is_held_up = now.session.has_scratch_work
    return [
        outcome(now.view, action),
        is_held_up and h.p(".caution")[_SCRATCH_WORK],
        h.div(".row.decision")[
            h.fieldset(".bare", disabled=is_held_up)[buttons], button("Not now", "dialog")
        ],
    ]


def take_over(session: Session) -> None:
    """A link often opens beside the tab that is playing, or is pasted into a scratch."""
    if session.has_scratch_work:
        raise InputError("link", _SCRATCH_WORK)
    if session.mode is not Mode.PLAYING:
        session.resume(insist=True)


def check_unchanged(mark: str, event: Event) -> None:
    """`mark` stands for all that the player would be shown now."""
    if mark != event.arg:
        raise InputError("link", "your campaigns have changed meanwhile. Look again, and accept.")


def finish(session: Session, news: str) -> None:
    view = session.view
    if view.subject == session.waiting_link:
        session.waiting_link = ""
    view.dialog = view.subject = ""
    view.forget("join.")
    is_saved = session.file is not None and session.file.is_saving
    view.undoable = news and (f"{news}." if is_saved else f"{news} on this page, but not saved.")
