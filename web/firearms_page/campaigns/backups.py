"""Backups of one campaign or all, restoring one, and the saves that could not be opened."""

from collections.abc import Iterator
from typing import Any

import htpy as h

from firearms_core.campaigns import Table
from firearms_core.errors import InputError
from firearms_core.saves import (
    MAX_SAVE_BYTES,
    Restored,
    UnreadableSave,
    backup,
    has_user_data,
    loads,
    restored,
)
from firearms_core.text import counted, listed, quoted
from firearms_core.weapon_lists import slug

from ..shell.actions import Kind, action, arg_in
from ..shell.events import Event
from ..shell.session import Mode, Session
from ..shell.situation import Situation
from ..widgets.controls import button, file_buttons, final_button
from ..widgets.dialog_parts import check_saved, editable, file_input, outcome

JSON = "application/json"
UNOPENED = "firearms-unopened.json"
# The share sheet hands a backup over as plain text.
BACKUP_TYPES = ".json,.txt,application/json,text/plain"


def _is_unreadable(session: Session, event: Event) -> bool:
    return bool(session.file and session.file.unreadable)


def _kept_aside(session: Session) -> list[int]:
    return session.file.store.kept_aside() if session.file else []


def _has_older(session: Session, event: Event | None = None) -> bool:
    return bool(session.file and not session.file.unreadable and session.file.store.read_older())


@action("back-up", changes_table=False)
def back_up(session: Session, event: Event) -> None:
    """The arg is a campaign's id, or blank for all."""
    table, key = session.saved_table(), event.arg
    if key and key not in table.campaigns:
        return
    name = f"firearms-{slug(table.campaigns[key].title) if key else 'backup'}.json"
    session.view.download(name, JSON, backup(table, key), event)


@action("restore")
def restore(session: Session, event: Event) -> None:
    check_saved(session)
    if event.value:
        raise InputError("backup", event.value)
    try:
        saved = loads(event.data)
    except UnreadableSave as fault:
        raise InputError(
            "backup", f"that file cannot be restored. {fault} Nothing has changed."
        ) from None
    before, after = session.table, restored(session.table, saved, "Restore a backup")
    session.keep(after.table)
    if after.table.undo_steps is before.undo_steps:
        session.view.report = (
            "Nothing has changed: that backup holds no fight or gun that is not here."
        )
    elif session.file and session.file.is_saving:
        session.view.report = f"Restored {_what(after)}. Undo takes this back."
    else:
        session.view.report = f"This page now has {_what(after)}, but that is not saved."


def _what(done: Restored) -> str:
    def titles(keys: tuple[str, ...]) -> str:
        return listed((quoted(done.table.campaigns[key].title) for key in keys), "and")

    phrases = [titles(done.added)] if done.added else []
    if done.replaced:
        phrases.append(f"{titles(done.replaced)} in place of the version that was here")
    return ", and ".join(phrases) or "the form and its pins"


@action("save-again", mid_roll=True)
def save_again(session: Session, event: Event) -> None:
    session.keep(session.table)


@action("download-unreadable", exists=_is_unreadable, changes_table=False)
def download_unreadable(session: Session, event: Event) -> None:
    assert session.file
    session.view.download(UNOPENED, JSON, session.file.unreadable_text(), event)


@action("start-afresh", exists=_is_unreadable, mid_roll=True)
def set_unreadable_aside(session: Session, event: Event) -> None:
    assert session.file
    session.file.set_unreadable_aside()
    session.keep(session.table)


@action("delete-unreadable", Kind.DESTROYS, exists=_is_unreadable, confirms=True, mid_roll=True)
def delete_unreadable(session: Session, event: Event) -> None:
    assert session.file
    session.file.delete_unreadable()
    session.keep(session.table)


@action("download-aside", exists=arg_in(_kept_aside), changes_table=False)
def download_aside(session: Session, event: Event) -> None:
    assert session.file
    session.view.download(UNOPENED, JSON, session.file.store.read_aside(int(event.arg)), event)


@action(
    "delete-aside", Kind.DESTROYS, exists=arg_in(_kept_aside), confirms=True, changes_table=False
)
def delete_aside(session: Session, event: Event) -> None:
    assert session.file
    session.file.store.delete_aside(int(event.arg))
    session.file.retry()
    session.view.report = f"Unopened save {int(event.arg) + 1} is deleted."


@action("download-older", exists=_has_older, changes_table=False)
def download_older(session: Session, event: Event) -> None:
    assert session.file
    session.view.download("firearms-old-save.json", JSON, session.file.store.read_older(), event)


@action("delete-older", Kind.DESTROYS, exists=_has_older, confirms=True, mid_roll=True)
def delete_older(session: Session, event: Event) -> None:
    assert session.file
    check_saved(session)
    session.file.store.retire_older()
    session.keep(session.table)
    session.view.report = "The old version's save is deleted."


def draw(now: Situation) -> h.Node:
    restoring = file_input("Restore a backup", "restore", BACKUP_TYPES, MAX_SAVE_BYTES)
    return [
        h.p[
            "Where it can, this browser saves every change. A backup is one file with all of "
            "it: creatures, guns, house rules, encounters and logs."
        ],
        h.div(".row")[file_buttons("Back up", "Share a backup", "back-up", style="loud")],
        editable(now, restoring, saved=True),
        h.p(".hint")[
            "A backup is checked first. It replaces only other versions of what it holds, "
            "and Undo takes it back."
        ],
        outcome(now.view, "restore", "delete-older"),
        _one_by_one(now.session.table) if now.session.mode is not Mode.SCRATCH else None,
        _unopened(now),
        _older(now),
        h.div(".row")[
            button("Campaigns", "dialog", "campaigns"), button("Paste a link", "dialog", "join")
        ],
    ]


def _one_by_one(table: Table) -> Iterator[h.Node]:
    kept = [key for key in table.recent if has_user_data(table.campaigns[key])]
    if len(kept) < 2:
        return
    yield h.h3["Back up one campaign"]
    sharing: dict[str, Any] = {"value": "share", "data_needs_sharing": True}
    for key in kept:
        campaign = table.campaigns[key]
        creatures = counted(len(campaign.fight.creatures), "creature")
        guns = counted(len(campaign.fight.armoury), "own gun")
        title = campaign.title
        yield h.div(".row.backup")[
            h.span[h.b[title], h.small[f"{creatures}, {guns}"]],
            button("Back it up", "back-up", key, aria_label=f"Back it up: {title}"),
            button("Share it", "back-up", key, aria_label=f"Share it: {title}", **sharing),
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
