"""The banner has the rule-set tabs, and says what this browser tab may do with the save."""

from collections.abc import Iterator
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from firearms_core.rules import RULE_SETS

from ..shell.session import Mode, Session
from ..shell.storage import Trouble
from ..widgets.controls import (
    Binding,
    ControlState,
    button,
    chips,
    file_buttons,
    final_button,
    markup,
)


@lru_cache(maxsize=8)
def tabs(rules: str, frozen: bool) -> Markup:
    titles = [(key, f"{r.title} ({r.game})" if r.game else r.title) for key, r in RULE_SETS.items()]
    binding = Binding("rules", name="rules")
    return markup(
        chips("Rule set", titles, binding, ControlState(rules, disabled=frozen), hidden=True)
    )


def banners(session: Session) -> Iterator[h.Element]:
    def banner(text: str, *buttons: h.Node) -> h.Element:
        return h.p(".banner")[h.span[text], buttons]

    if session.mode is Mode.WATCHING:
        yield banner(
            "Your fight was opened in another tab, so this one is read-only.",
            button("Play here", "play-here", style="loud"),
        )
    elif session.mode is Mode.PLAYING and (warning := not_saving(session)):
        yield banner(warning, _ways_out(session))
    if session.waiting_link:
        yield banner(
            "A campaign link is waiting.",
            button("Look at it", "show-link", style="loud"),
            button("Dismiss", "dismiss-link"),
        )
    if session.mode is Mode.PLAYING and session.state.shown in session.state.guessed_sides:
        yield banner(
            "This fight was saved before there were sides, so they have been guessed.",
            button("Check the sides", "dialog", "sides", "loud"),
        )


def reminder(session: Session) -> h.Node:
    """It stands in for a banner that has been scrolled out of view, and leads back to it."""
    trouble = session.file and session.file.trouble
    if session.mode is Mode.WATCHING:
        text = "Read-only"
    elif session.mode is Mode.PLAYING and trouble:
        text = "Storage is nearly full" if trouble is Trouble.NEARLY_FULL else "Not saving"
    else:
        return None
    return h.button(type="button")[h.b[text], " ", h.u["See why"]]


def not_saving(session: Session) -> str:
    """The text says what is not being saved, and why. It is blank while all is well."""
    file = session.file
    if file is None or file.trouble is None:
        return ""
    return {
        Trouble.UNREADABLE: f"Your save cannot be opened. {file.unreadable} It is kept "
        "untouched, so this page is not saving.",
        Trouble.BLOCKED: "This page is not saving: the browser blocks its storage.",
        Trouble.FULL: "This page is not saving: the browser's storage is full.",
        Trouble.NEARLY_FULL: "The browser's storage is nearly full. Your fight is saved, "
        "but Undo will not outlast this page.",
    }[file.trouble]


def _ways_out(session: Session) -> Iterator[h.Node]:
    file = session.file
    assert file
    if file.trouble is Trouble.UNREADABLE:
        yield file_buttons("Download it", "Share it", "download-unreadable")
        yield button("Set it aside and save again", "start-afresh")
        yield final_button(session.view, "Delete it", "delete-unreadable")
        return
    yield file_buttons("Back up", "Share a backup", "back-up")
    if file.trouble is Trouble.BLOCKED:
        return
    if any(campaign.fight.log for campaign in session.state.campaigns.values()):
        yield button("Empty the logs", "empty-logs")
    if file.store.kept_aside():
        yield button("Delete unopened saves…", "dialog", "campaigns")
    if file.store.read_older():
        yield button("Delete the old version's save…", "dialog", "campaigns")
    yield button("Try saving again", "save-again")
