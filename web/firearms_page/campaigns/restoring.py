"""The player sees what restoring a backup would change, and may accept it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import htpy as h

from firearms_core import campaign_links
from firearms_core.campaign_links import ChangeLine
from firearms_core.campaigns import SavedState
from firearms_core.errors import InputError
from firearms_core.form import FormState
from firearms_core.saves import Arrival, arrivals, loads, restored
from firearms_core.text import counted, listed

from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import button
from . import preview

MOST_DETAILS = 8

state_in = lru_cache(maxsize=1)(loads)


class _RestoreLine(NamedTuple):
    arrival: Arrival
    entry: ChangeLine
    is_safe: bool
    """One that would lose something is restored only once it has been ticked."""
    is_ticked: bool


def _lines(session: Session, state: SavedState) -> Iterator[_RestoreLine]:
    for arrival in arrivals(state, state_in(session.view.subject)):
        own, campaign = arrival.replaces, arrival.campaign
        lost = campaign_links.losses(own, campaign) if own else []
        pins = set(state.forms.get(arrival.key, FormState()).pins) - set(arrival.form.pins)
        lost += [counted(len(pins), "pin")] * bool(pins)
        entry = ChangeLine(arrival.key, campaign.title, own is None, _details(arrival, lost))
        yield _RestoreLine(
            arrival, entry, not lost, preview.is_ticked(session, entry.key, not lost)
        )


def _details(arrival: Arrival, lost: list[str]) -> tuple[str, ...]:
    own, campaign = arrival.replaces, arrival.campaign
    if own is None:
        counts = {
            "creature": len(campaign.fight.creatures),
            "encounter": len(campaign.encounters),
            "own gun": len(campaign.fight.armoury),
        }
        held = tuple(counted(count, noun) for noun, count in counts.items() if count)
        held = held if campaign.is_in_use else ("Only the form and its pins",)
        return (*held, *(f"Loses {each}" for each in lost))
    changes = campaign_links.changes(own.fight, campaign.fight)
    told = [
        f"{entry.name}: {'new' if entry.is_new else ', '.join(entry.details)}"
        for entry in (*changes.house_rules, *changes.characters, *changes.guns)
    ]
    replaces = "Replaces yours" if own.title == campaign.title else f"Replaces {own.title}"
    return (
        f"{replaces}, and loses {'; '.join(lost)}." if lost else f"{replaces}.",
        *told[:MOST_DETAILS],
        *[f"And {len(told) - MOST_DETAILS:,} more changes."] * (len(told) > MOST_DETAILS),
    )


def _mark(lines: list[_RestoreLine]) -> str:
    return f"{hash(tuple((line.entry, line.is_ticked) for line in lines)):x}"


@action("restore", exists=preview.shows_a_backup, changes_state=False)
def restore(session: Session, event: Event) -> None:
    preview.take_over(session)
    lines = list(_lines(session, session.state))
    preview.check_unchanged(_mark(lines), event)
    if not (wanted := [line.arrival for line in lines if line.is_ticked]):
        raise InputError("backup", "tick what you want restored.")
    session.keep(restored(session.state, wanted, "Restore a backup"))
    titles = [arrival.campaign.title for arrival in wanted]
    what = counted(len(titles), "campaign") if titles[3:] else listed(titles, "and")
    preview.finish(session, f"{what} {'are' if titles[1:] else 'is'} restored")


def draw(now: Situation) -> Iterator[h.Node]:
    session = now.session
    yield h.h3["A backup"]
    if not (lines := list(_lines(session, session.saved_state()))):
        yield h.p["You have all of this already."]
        return
    yield h.p[
        "Restores what is ticked, and nothing else.",
        not all(line.is_safe for line in lines)
        and " What would lose something of yours starts unticked.",
    ]
    yield h.ul(".changes")[(preview.line(session, e.entry, at_first=e.is_safe) for e in lines)]
    yield preview.decision(now, "restore", button("Restore", "restore", _mark(lines), "loud"))
