"""The player sees what a campaign link would change, and may accept it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h

from firearms_core import campaign_links
from firearms_core.campaign_links import ChangeLine, Changes, Doubt, Parcel
from firearms_core.campaigns import Campaign, SavedState, identity_of, own_character
from firearms_core.combat import Creature
from firearms_core.errors import InputError
from firearms_core.fight import initiative
from firearms_core.rules import RULE_SETS
from firearms_core.text import counted
from firearms_core.weapon_lists import slug

from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button, sentence
from . import preview
from .preview import MOST_LISTED, choice, is_ticked

NEW = "+new"


@dataclass(frozen=True)
class _Offer:
    key: str
    """The campaign has this id, or will have it."""
    before: Campaign
    after: Campaign
    changes: Changes
    """The link would make all of these, if nothing were left out."""
    left_out: frozenset[str]
    answers: tuple[tuple[Doubt, str], ...]
    """Each doubt has the key of the candidate that it is taken for, or `NEW`."""

    @property
    def mark(self) -> str:
        """The mark stands for all that the player was shown."""
        return f"{hash((self.key, self.after.name, self.changes, self.left_out)):x}"


@lru_cache(maxsize=1)
def parcel_in(text: str) -> Parcel:
    return campaign_links.read_parcel(text)


def id_for(state: SavedState, name: str) -> str:
    """The id shows in the address, and stays when the campaign is renamed."""
    return state.free_id(slug(name) if any(map(str.isalnum, name)) else "campaign")


def _homes(state: SavedState, parcel: Parcel) -> dict[str, str]:
    """The link could go into any of these campaigns, and the usual one is first."""
    home = campaign_links.home_of(state, parcel)
    titles = {
        key: campaign.name or f"What you have under {campaign.title}"
        for key, campaign in state.campaigns.items()
        if campaign.fight.rules == parcel.rules and campaign.is_in_use
    }
    return {**({home: titles[home]} if home else {}), NEW: "A new campaign", **titles}


def _offer(session: Session, state: SavedState) -> _Offer:
    view, parcel = session.view, parcel_in(session.view.subject)
    key = controls.chosen(view, choice(session, "into"), _homes(state, parcel))
    fresh = campaign_links.new_campaign(state, parcel)
    before = fresh if key == NEW else state.campaigns[key]
    answers = tuple(_answers(session, key, before, parcel))
    before = campaign_links.settled(before, answers)
    stand_in = campaign_links.unnamed_title(parcel.rules)
    is_unnamed = not before.name or before.name == stand_in != parcel.name
    named = replace(before, name=fresh.name) if is_unnamed else before
    takes_state = view.entered(choice(session, "state")) == "yes"
    after = campaign_links.received(named, parcel, takes_state=takes_state)
    changes = campaign_links.changes(before.fight, after.fight)
    left_out = frozenset(
        entry.key
        for title, entries in _sections(changes).items()
        for place, entry in enumerate(entries)
        if not is_ticked(session, entry.key if place < MOST_LISTED else title)
    )
    if left_out:
        after = campaign_links.received(named, parcel, takes_state=takes_state, left_out=left_out)
    key = id_for(state, after.name) if key == NEW else key
    return _Offer(key, before, after, changes, left_out, answers)


def _answers(
    session: Session, key: str, campaign: Campaign, parcel: Parcel
) -> Iterator[tuple[Doubt, str]]:
    """What one answer has taken is not offered again, so the likely matches come first."""
    taken = set[str]()
    for doubt in sorted(campaign_links.doubts(campaign.fight, parcel), key=lambda d: not d.likely):
        if free := {own: name for own, name in doubt.candidates.items() if own not in taken}:
            answer = session.view.inputs.get(_question(session, key, doubt).arg, doubt.likely)
            taken.add(answer := answer if answer in free else NEW)
            yield replace(doubt, candidates=free), answer


def _question(session: Session, key: str, doubt: Doubt) -> Binding:
    return Binding("input", choice(session, f"is.{hash((key, doubt.key)):x}"))


def _sections(changes: Changes) -> dict[str, list[ChangeLine]]:
    """Changes come before additions, since a long list is cut short."""
    kinds = {
        "House rules": changes.house_rules,
        "Guns": changes.guns,
        "Characters": changes.characters,
    }
    return {title: sorted(own, key=lambda e: e.is_new) for title, own in kinds.items() if own}


@action("accept-link", exists=preview.shows_a_link, changes_state=False)
def accept_link(session: Session, event: Event) -> None:
    preview.take_over(session)
    state, view = session.state, session.view
    offer = _offer(session, state)
    preview.check_unchanged(offer.mark, event)
    fight, is_new = offer.after.fight, offer.key not in state.campaigns
    if fight.round:
        fight = initiative.seat(fight, session.source, state.copies_share_initiative)
    made = campaign_links.changes(offer.before.fight, offer.after.fight)
    if made and not is_new and fight.is_under_way:
        fight = fight.logged(f"Updated from a link: {_counts(made)}.")
    name, after = offer.after.name, replace(offer.after, fight=fight)
    if event.value in map(str, _to_choose_from(offer, parcel_in(view.subject))):
        after = own_character.taken(after, int(event.value))
    changed = state.changing(f"Accept {name}", {offer.key: after})
    session.keep(changed.showing(offer.key))
    if changed is state:
        preview.finish(session, "")
        view.report = f"{name} is open."
    else:
        preview.finish(session, f"{name} is {'added' if is_new else 'updated'}")


def _to_choose_from(offer: _Offer, parcel: Parcel) -> dict[int, Creature]:
    """A player who has not yet said which character is theirs may pick one of the link's."""
    fight = offer.after.fight
    if offer.after.own_character or offer.after.encounters or fight.round:
        return {}
    sent = {character.identity for character in parcel.characters}
    return {n: c for n, c in own_character.candidates(fight).items() if identity_of(c) in sent}


def _which_is_yours(
    offer: _Offer, party: Mapping[int, Creature], is_new: bool, is_held_up: bool
) -> h.Node:
    style = "loud" if is_new else "quiet"
    return h.fieldset("#which-is-yours.field", disabled=is_held_up)[
        h.legend["Which is yours?"],
        h.div(".row")[
            (
                button(f"I am {c.name}", "accept-link", offer.mark, style, value=str(number))
                for number, c in party.items()
            )
        ],
    ]


def _counts(changes: Changes) -> str:
    kinds = {
        "house rule": changes.house_rules,
        "gun": changes.guns,
        "character": changes.characters,
    }
    return ", ".join(counted(len(entries), noun) for noun, entries in kinds.items() if entries)


def draw(now: Situation, parcel: Parcel) -> Iterator[h.Node]:
    session, view, state = now.session, now.view, now.session.saved_state()
    yield h.h3[parcel.name, " ", h.small[RULE_SETS[parcel.rules].title]]
    if len(homes := _homes(state, parcel)) > 1:
        into = Binding("input", choice(session, "into"))
        choices = controls.options(homes.items(), controls.chosen(view, into.arg, homes))
        yield controls.select("Put it into", choices, into, ControlState(""))
    try:
        offer = _offer(session, state)
    except InputError as fault:
        yield h.p(".caution")[sentence(fault.reason)]
        return
    is_new, changes = offer.key not in state.campaigns, offer.changes
    yield h.p[_what_happens(offer, is_new)]
    if is_new and not campaign_links.home_of(state, parcel):
        for key in campaign_links.possible_homes(state, parcel):
            yield h.p(".offer.quietly")[
                h.span[f"Or is it {state.campaigns[key].title}, which you have already?"],
                button("Yes, update that", "input", choice(session, "into"), value=key),
            ]
    # Those that need a tap lead, since a phone shows only the first few.
    for doubt, answer in sorted(offer.answers, key=lambda a: bool(a[0].likely))[:MOST_LISTED]:
        same = [(own, f"Yes, as {name}") for own, name in doubt.candidates.items()]
        yield controls.chips(
            f"Do you have {doubt.name} already?",
            [*same, (NEW, "No, it is new")],
            _question(session, offer.key, doubt),
            ControlState(answer),
        )
    # Picking a character accepts the link, so in an update it comes after the changes.
    party = _to_choose_from(offer, parcel)
    picking = bool(party) and _which_is_yours(offer, party, is_new, session.has_scratch_work)
    yield is_new and picking
    sent = set(map(campaign_links.character_key, parcel.characters))
    for title, entries in _sections(changes).items():
        # A changed gun can change the load of someone whom the link does not name.
        fixed = {e.key for e in changes.characters} - sent if title == "Characters" else set()
        yield h.h4[title]
        yield h.ul(".changes")[
            (
                preview.line(session, e, can_untick=e.key not in fixed)
                for e in entries[:MOST_LISTED]
            ),
            len(entries) > MOST_LISTED
            and preview.line(
                session, ChangeLine(title, f"{len(entries) - MOST_LISTED:,} more", False)
            ),
        ]
    if not is_new and campaign_links.character_homes(offer.before.fight, parcel.characters):
        label = "Take the sender's wounds, weapons and ammunition too"
        yield controls.checkbox(label, *controls.held(view, choice(session, "state")))
    yield not is_new and picking
    label = "Accept" if is_new or offer.after != offer.before else "Open it"
    accepting = button(label, "accept-link", offer.mark, "quiet" if party and is_new else "loud")
    yield preview.decision(now, "accept-link", accepting)


def _what_happens(offer: _Offer, is_new: bool) -> str:
    before, name = offer.before, offer.after.name
    if is_new:
        return f"Adds the campaign {name}. Nothing that you have is changed."
    named = "" if before.name == name else f" It will be called {name}."
    if not offer.changes:
        return f"{before.title} has all of this already.{named}"
    return f"Changes {before.title} as below, and nothing else.{named}"
