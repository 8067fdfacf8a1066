"""The player downloads backups here, and any saves that could not be opened."""

from collections.abc import Iterator

import htpy as h

from firearms_core.saves import backup
from firearms_core.weapon_lists import slug

from ..shell.actions import Kind, action, arg_in
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import file_buttons, final_button
from ..widgets.dialog_parts import check_saved
from . import opening

JSON = "application/json"
UNOPENED = "firearms-unopened.json"


def _is_unreadable(session: Session, event: Event) -> bool:
    return bool(session.file and session.file.unreadable)


def _kept_aside(session: Session) -> list[int]:
    return session.file.store.kept_aside() if session.file else []


def _has_older(session: Session, event: Event | None = None) -> bool:
    return bool(session.file and not session.file.unreadable and session.file.store.read_older())


@action("back-up", changes_state=False)
def back_up(session: Session, event: Event) -> None:
    """The arg is a campaign's id, or blank for all."""
    state, key = session.saved_state(), event.arg
    if key and key not in state.campaigns:
        return
    name = f"firearms-{slug(state.campaigns[key].title) if key else 'backup'}.json"
    session.view.download(name, JSON, backup(state, key), event)


@action("save-again", mid_roll=True)
def save_again(session: Session, event: Event) -> None:
    session.keep(session.state)


@action("download-unreadable", exists=_is_unreadable, changes_state=False)
def download_unreadable(session: Session, event: Event) -> None:
    assert session.file
    session.view.download(UNOPENED, JSON, session.file.unreadable_text(), event)


@action("start-afresh", exists=_is_unreadable, mid_roll=True)
def set_unreadable_aside(session: Session, event: Event) -> None:
    assert session.file
    session.file.set_unreadable_aside()
    session.keep(session.state)


@action("delete-unreadable", Kind.DESTROYS, exists=_is_unreadable, confirms=True, mid_roll=True)
def delete_unreadable(session: Session, event: Event) -> None:
    assert session.file
    session.file.delete_unreadable()
    session.keep(session.state)


@action("download-aside", exists=arg_in(_kept_aside), changes_state=False)
def download_aside(session: Session, event: Event) -> None:
    assert session.file
    session.view.download(UNOPENED, JSON, session.file.store.read_aside(int(event.arg)), event)


@action(
    "delete-aside", Kind.DESTROYS, exists=arg_in(_kept_aside), confirms=True, changes_state=False
)
def delete_aside(session: Session, event: Event) -> None:
    assert session.file
    session.file.store.delete_aside(int(event.arg))
    session.file.retry()
    session.view.report = f"Unopened save {int(event.arg) + 1} is deleted."


@action("download-older", exists=_has_older, changes_state=False)
def download_older(session: Session, event: Event) -> None:
    assert session.file
    session.view.download("firearms-old-save.json", JSON, session.file.store.read_older(), event)


@action("delete-older", Kind.DESTROYS, exists=_has_older, confirms=True, mid_roll=True)
def delete_older(session: Session, event: Event) -> None:
    assert session.file
    check_saved(session)
    session.file.store.retire_older()
    session.keep(session.state)
    session.view.report = "The old version's save is deleted."


def draw(now: Situation) -> h.Node:
    """This is the backups' part of the Campaigns dialog."""
    return [
        h.h3["Backups and links"],
        h.p(".hint")["This browser saves every change. A backup is one file with all of it."],
        h.div(".row")[file_buttons("Back up everything", "Share a backup", "back-up")],
        opening.sources(now),
        _unopened(now),
        _older(now),
    ]


def _older(now: Situation) -> Iterator[h.Node]:
    if _has_older(now.session):
        yield h.h3["The old version's save"]
        yield h.p(".hint")[
            "It takes up room in this browser's storage. Download it before you delete it: "
            "the file opens as a backup."
        ]
        yield h.div(".row")[
            file_buttons("Download the old save", "Share the old save", "download-older"),
            final_button(now.view, "Delete the old save", "delete-older"),
        ]


def _unopened(now: Situation) -> Iterator[h.Node]:
    if numbers := _kept_aside(now.session):
        yield h.h3["Saves that could not be opened"]
        yield h.p(".hint")["They take up room in this browser's storage until they are deleted."]
    for number in numbers:
        name, arg = f"unopened save {number + 1}", str(number)
        yield h.div(".row")[
            file_buttons(f"Download {name}", f"Share {name}", "download-aside", arg),
            final_button(now.view, f"Delete {name}", "delete-aside", arg),
        ]
