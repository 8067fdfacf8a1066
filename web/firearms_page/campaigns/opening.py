"""A campaign link or a backup is pasted or opened. Either is taken wherever the other is."""

import json

import htpy as h

from firearms_core.campaign_links import LINK_KEY, MOST_LINK_CHARACTERS
from firearms_core.errors import InputError
from firearms_core.saves import MAX_SAVE_BYTES, UnreadableSave

from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import JOIN, Session
from ..shell.situation import Situation
from ..widgets.controls import Binding, button, sentence
from ..widgets.dialog_parts import file_input, outcome
from . import joining, restoring
from .preview import is_backup

# The share sheet hands a backup over as plain text.
FILE_TYPES = ".json,.txt,application/json,text/plain"


def _has_sources(session: Session, event: Event) -> bool:
    return session.view.dialog in (JOIN, "campaigns")


def _show(session: Session, text: str) -> None:
    session.view.dialog, session.view.subject = JOIN, text[: MAX_SAVE_BYTES + 1].strip()


@action("paste-link", exists=_has_sources, changes_state=False)
def paste_link(session: Session, event: Event) -> None:
    _show(session, event.value)


@action("open-file", exists=_has_sources, changes_state=False)
def open_file(session: Session, event: Event) -> None:
    if event.value:
        raise InputError("file", event.value)
    text = event.data.decode(json.detect_encoding(event.data), errors="replace").lstrip()
    if not is_backup(text) and f"{LINK_KEY}=" not in text:
        raise InputError("file", "that file is neither a backup nor a campaign link.")
    _show(session, text)


@action("show-link", exists=lambda session, event: bool(session.waiting_link), changes_state=False)
def show_link(session: Session, event: Event) -> None:
    _show(session, session.waiting_link)


@action("dismiss-link", changes_state=False)
def dismiss_link(session: Session, event: Event) -> None:
    session.waiting_link = ""


def draw(now: Situation) -> h.Node:
    if not (text := now.view.subject):
        return sources(now)
    try:
        if is_backup(text):
            return h.div("#join-offer")[list(restoring.draw(now))]
        return h.div("#join-offer")[joining.draw(now, joining.parcel_in(text))]
    except UnreadableSave as fault:
        return [_refused("backup", str(fault)), sources(now)]
    except InputError as fault:
        return [_shot_offer(text) or _refused("link", fault.reason), sources(now)]


def _refused(kind: str, reason: str) -> h.Element:
    return h.p(".caution", role="alert")[
        f"That {kind} cannot be opened, and nothing has changed. {sentence(reason)}"
    ]


def _shot_offer(text: str) -> h.Node:
    fragment = text.partition("#")[2].split()
    if f"{LINK_KEY}=" in text or not fragment or "=" not in fragment[0]:
        return None
    return h.p(".offer")[
        h.span["That is a link to one shot, not to a campaign."],
        button("Open the shot", "navigate", value=fragment[0]),
    ]


def sources(now: Situation) -> h.Node:
    box, text = Binding("paste-link"), now.view.subject
    shown = text if len(text) <= MOST_LINK_CHARACTERS and not is_backup(text) else ""
    label = "Restore a backup, or open a campaign's file"
    return [
        file_input(label, "open-file", FILE_TYPES, MAX_SAVE_BYTES),
        bool(now.view.refusal_of("open-file:")) and outcome(now.view, "open-file"),
        h.div(".field.pasted-link")[
            h.label(for_=box.id)["Paste a campaign link"],
            h.textarea(box.attributes(id=box.id), rows="2", spellcheck="false")[shown],
        ],
        h.p(".hint")["You see what either would change before anything does."],
    ]
