"""Taking in a campaign link: where it comes from, what it would change, and accepting it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h

from firearms_core import campaign_links
from firearms_core.campaign_links import LIMITS, LINK_KEY, Changes, Entry, Parcel
from firearms_core.campaigns import Campaign, Table
from firearms_core.combat import Side
from firearms_core.errors import InputError
from firearms_core.fight import initiative
from firearms_core.rules import RULE_SETS
from firearms_core.text import counted

from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import Mode, Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, State, button, sentence
from ..widgets.dialog_parts import check_saved, file_input, outcome
from .campaign_list import id_for, is_listed

MOST_LISTED = 100
NEW = "+new"
MOST_FILE_BYTES = 2 * LIMITS.letters


@dataclass(frozen=True)
class _Offer:
    key: str
    """The id that the campaign has or will have."""
    before: Campaign
    after: Campaign
    changes: Changes

    @property
    def mark(self) -> str:
        """Stands for all that the player was shown."""
        return f"{hash((self.key, self.after.name, self.changes)):x}"


@lru_cache(maxsize=1)
def _parcel(text: str) -> Parcel:
    return campaign_links.read_parcel(text)


def _choice(session: Session, name: str) -> str:
    """The key of a held control. What was chosen for one link does not hold for the next."""
    return f"join.{hash(session.view.subject):x}.{name}"


def _homes(table: Table, parcel: Parcel) -> dict[str, str]:
    """Where it could go, with the usual place first."""
    home = campaign_links.home_of(table, parcel)
    titles = {
        key: campaign.title
        for key, campaign in table.campaigns.items()
        if campaign.fight.rules == parcel.rules and is_listed(campaign)
    }
    return {**({home: titles[home]} if home else {}), NEW: "A new campaign", **titles}


def _offer(session: Session, table: Table) -> _Offer:
    view, parcel = session.view, _parcel(session.view.subject)
    key = controls.chosen(view, _choice(session, "into"), _homes(table, parcel))
    fresh = campaign_links.new_campaign(table, parcel)
    before = fresh if key == NEW else table.campaigns[key]
    named = replace(before, name=before.name or fresh.name)
    takes_state = view.entered(_choice(session, "state")) == "yes"
    after = campaign_links.received(named, parcel, takes_state=takes_state)
    changes = campaign_links.changes(before.fight, after.fight)
    return _Offer(id_for(table, after.name) if key == NEW else key, before, after, changes)


def _is_open(session: Session, event: Event) -> bool:
    return session.view.dialog == LINK_KEY


@action("paste-link", exists=_is_open, changes_table=False)
def paste_link(session: Session, event: Event) -> None:
    session.view.subject = event.value[: MOST_FILE_BYTES + 1].strip()


@action("open-link-file", exists=_is_open, changes_table=False)
def open_link_file(session: Session, event: Event) -> None:
    if event.value:
        raise InputError("link", event.value)
    text = event.data.decode(errors="replace").strip()
    if f"{LINK_KEY}=" not in text:
        raise InputError("link", "that file holds no campaign link. A backup opens under Saves.")
    _parcel(text)
    session.view.subject = text


@action("accept-link", exists=_is_open, changes_table=False)
def accept_link(session: Session, event: Event) -> None:
    """A link often opens beside the tab that is playing, so this takes over from that one."""
    check_saved(session)
    if session.mode is Mode.WATCHING:
        session.resume(insist=True)
    table, view = session.table, session.view
    offer = _offer(session, table)
    if offer.mark != event.arg:
        raise InputError("link", "your campaign has changed meanwhile. Look again, and accept.")
    fight, is_new = offer.after.fight, offer.key not in table.campaigns
    if fight.round:
        fight = initiative.seat(fight, session.source, table.copies_share_initiative)
    if offer.changes and not is_new and fight.is_under_way:
        fight = fight.logged(f"Updated from a link: {_counts(offer.changes)}.")
    name, after = offer.after.name, replace(offer.after, fight=fight)
    changed = table.changing(f"Accept {name}", {offer.key: after})
    session.keep(changed.showing(offer.key))
    view.dialog = view.subject = ""
    view.forget("join.")
    if changed is table:
        view.report = f"{name} is open."
        return
    is_saved = session.file is not None and session.file.is_saving
    done = f"{name} is {'added' if is_new else 'updated'}"
    view.undoable = f"{done}." if is_saved else f"{done} on this page, but not saved."


def _counts(changes: Changes) -> str:
    kinds = {
        "house rule": changes.house_rules,
        "gun": changes.guns,
        "character": changes.characters,
    }
    return ", ".join(counted(len(entries), noun) for noun, entries in kinds.items() if entries)


def draw(now: Situation) -> h.Node:
    text = now.view.subject
    if not text:
        return _sources(now)
    try:
        parcel = _parcel(text)
    except InputError as fault:
        return [_not_a_campaign(text, fault), _sources(now)]
    return h.div("#join-offer")[_preview(now, parcel)]


def _not_a_campaign(text: str, fault: InputError) -> h.Element:
    fragment = text.partition("#")[2].split()
    if f"{LINK_KEY}=" not in text and fragment and "=" in fragment[0]:
        return h.p(".offer")[
            h.span["That is a link to one shot, not to a campaign."],
            button("Open the shot", "navigate", value=fragment[0]),
        ]
    return h.p(".caution", role="alert")[
        f"That link cannot be opened, and nothing has changed. {sentence(fault.reason)}"
    ]


def _sources(now: Situation) -> h.Node:
    box, text = Binding("paste-link"), now.view.subject
    shown = text if len(text) <= campaign_links.MOST_LINK_CHARACTERS else ""
    return [
        h.label(for_=box.id)["Paste the link that your game master sent"],
        h.textarea(box.attributes(id=box.id), rows="4", spellcheck="false")[shown],
        h.p(".hint")["You see what it would change before anything does."],
        file_input("Or open its file", "open-link-file", ".txt,text/plain", MOST_FILE_BYTES),
        outcome(now.view, "open-link-file"),
    ]


def _preview(now: Situation, parcel: Parcel) -> Iterator[h.Node]:
    session, view, table = now.session, now.view, now.session.saved_table()
    yield h.h3[parcel.name, " ", h.small[RULE_SETS[parcel.rules].title]]
    if len(homes := _homes(table, parcel)) > 1:
        into = Binding("input", _choice(session, "into"))
        choices = controls.options(homes.items(), controls.chosen(view, into.arg, homes))
        yield controls.select("Put it into", choices, into, State(""))
    try:
        offer = _offer(session, table)
    except InputError as fault:
        yield h.p(".caution")[sentence(fault.reason)]
        return
    is_new, changes = offer.key not in table.campaigns, offer.changes
    yield h.p[_what_happens(offer, is_new)]
    yield _entries("House rules", changes.house_rules)
    yield _entries("Guns", changes.guns)
    yield _entries("Characters", changes.characters)
    here = {c.name for c in offer.before.fight.creatures.values() if c.side is not Side.FOES}
    if not is_new and here & {character.name for character in parcel.characters}:
        label = "Take the sender's wounds, weapons and ammunition too"
        yield controls.checkbox(label, *controls.held(view, _choice(session, "state")))
    yield outcome(view, "accept-link")
    is_scratch = session.mode is Mode.SCRATCH
    yield is_scratch and h.p(".caution")["This is a scratch. Go back to your fight to accept it."]
    label = "Accept" if is_new or offer.after != offer.before else "Open it"
    yield h.div(".row.decision")[
        button(label, "accept-link", offer.mark, "loud", disabled=is_scratch),
        button("Not now", "dialog"),
    ]


def _what_happens(offer: _Offer, is_new: bool) -> str:
    before, name = offer.before, offer.after.name
    if is_new:
        return f"Adds the campaign {name}. Nothing that you have is changed."
    named = "" if before.name else f" It will be called {name}."
    if not offer.changes:
        return f"{before.title} has all of this already.{named}"
    return f"Changes {before.title} as below, and nothing else.{named}"


def _entries(title: str, entries: tuple[Entry, ...]) -> Iterator[h.Node]:
    """Changes come before additions, since a long list is cut short."""
    if not entries:
        return
    bare = [entry.name for entry in entries if entry.is_new and not entry.details]
    told = sorted((e for e in entries if e.details or not e.is_new), key=lambda e: e.is_new)
    yield h.h4[title]
    yield h.ul(".changes")[
        map(_entry, told[:MOST_LISTED]),
        len(told) > MOST_LISTED and h.li[f"And {len(told) - MOST_LISTED:,} more."],
        bool(bare) and h.li[h.b[f"{len(bare):,} new"], " ", h.span[_first_names(bare)]],
    ]


def _entry(entry: Entry) -> h.Element:
    lines = [" · ".join(entry.details)] if entry.is_new else entry.details
    return h.li[
        h.b[entry.name, entry.is_new and h.i[" (new)"]],
        h.span[([" ", h.span[line]] for line in lines)],
    ]


def _first_names(names: list[str]) -> str:
    more = f", and {len(names) - MOST_LISTED:,} more" * (len(names) > MOST_LISTED)
    return ", ".join(names[:MOST_LISTED]) + more
