"""The Campaigns dialog makes, opens, renames, deletes and backs up campaigns."""

from collections.abc import Iterable
from typing import Any

import htpy as h

from firearms_core.campaigns import NAME, Campaign, SavedState, own_character
from firearms_core.errors import InputError
from firearms_core.fight import Fight
from firearms_core.rules import RULE_SETS
from firearms_core.text import counted

from ..shell.actions import Kind, action, arg_in
from ..shell.events import Event, Refusal
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, applied, button
from ..widgets.dialog_parts import check_saved, editable, entry, list_history, outcome, undo_offer
from . import backups, encounters
from .joining import id_for

NEW_NAME, NEW_RULES = Binding("input", "campaign.name"), Binding("input", "campaign.rules")

_is_campaign = arg_in(lambda session: session.state.campaigns)


def _check_free(state: SavedState, name: str, own_key: str = "") -> None:
    """The list shows a campaign by its name alone."""
    others = (campaign for key, campaign in state.campaigns.items() if key != own_key)
    if any(other.name.casefold() == name.casefold() for other in others):
        raise InputError("name", "another campaign has this name.")


def _new_rules(session: Session) -> str:
    chosen = session.view.entered(NEW_RULES.arg)
    return chosen if chosen in RULE_SETS else session.fight.rules


def _show(session: Session, state: SavedState, key: str) -> None:
    session.keep(state.showing(key))
    session.view.dialog, session.view.inputs["pane"] = "", "board"


@action("new-campaign")
def new_campaign(session: Session, event: Event) -> None:
    check_saved(session)
    state, view = session.state, session.view
    text = view.entered(NEW_NAME.arg)
    try:
        campaign = Campaign(Fight(_new_rules(session), has_board=True)).renamed(text)
        _check_free(state, campaign.name)
        key = id_for(state, campaign.name)
        state = state.changing(f"Make {campaign.name}", {key: campaign})
    except InputError as fault:
        view.refusal = Refusal(NEW_NAME.key, fault.reason, text)
        view.focus(f"#{NEW_NAME.id}")
        return
    _show(session, state, key)
    view.forget("campaign.")
    view.forget("add.")


@action("open-campaign", exists=_is_campaign)
def open_campaign(session: Session, event: Event) -> None:
    check_saved(session)
    _show(session, session.state, event.arg)
    session.view.report = f"{session.state.campaign.title} is open."


@action("rename-campaign", exists=_is_campaign)
def rename_campaign(session: Session, event: Event) -> None:
    check_saved(session)
    state, key = session.state, event.arg
    if not event.value.strip() and not state.campaigns[key].name:
        session.keep(state)
        return
    renamed = state.campaigns[key].renamed(event.value)
    _check_free(state, renamed.name, key)
    session.keep(state.changing("Rename the campaign", {key: renamed}, event.key))


@action("delete-campaign", Kind.DESTROYS, exists=_is_campaign)
def delete_campaign(session: Session, event: Event) -> None:
    check_saved(session)
    title = session.state.campaigns[event.arg].title
    session.keep(session.state.changing(f"Delete {title}", {event.arg: None}))
    session.view.undoable = f"{title} is deleted."
    session.view.focus("#undo-offer")


def draw(now: Situation) -> h.Node:
    state = now.session.saved_state()
    others = [key for key in state.recent[1:] if state.campaigns[key].is_in_use]
    named = [key for key in others if state.campaigns[key].name]
    loose = [key for key in others if key not in named]
    is_named = bool(state.campaign.name)
    body: h.Node = [
        undo_offer(now),
        outcome(now.view, "start-encounter", "open-campaign", "delete-campaign", "back-up"),
        state.campaign.is_in_use and _open_one(now, state),
        state.campaign.has_begun and encounters.listed(now, state.campaign),
        bool(named)
        and [h.h3["Your other campaigns" if is_named else "Your campaigns"], _others(state, named)],
        bool(loose) and [h.h3["Outside any campaign"], _others(state, loose)],
        _new_one(now),
        list_history(now),
    ]
    return [editable(now, body, saved=True), backups.draw(now)]


def _open_one(now: Situation, state: SavedState) -> h.Node:
    """What a player has done without making a campaign becomes one only by being named."""
    key, campaign = state.shown, state.campaign
    binding = Binding("rename-campaign", key)
    box = applied(now.view, binding, campaign.name, placeholder=campaign.name or "No name yet")
    label = "The open campaign" if campaign.name else "Name what is open, to make it a campaign"
    return h.section(".open-campaign", aria_label="What is open")[
        controls.text_box(label, binding, box),
        h.p(".hint")[_summary(campaign)],
        h.div(".row")[
            button("Send to the table", "send-campaign", data_needs="codes"),
            button("House rules", "dialog", "house-rules"),
            bool(campaign.name) and _back_up(key, campaign),
            _delete(key, campaign),
        ],
    ]


def _back_up(key: str, campaign: Campaign) -> h.Node:
    """The second button shows only where the browser has a share sheet that takes files."""
    sharing: dict[str, Any] = {"value": "share", "data_needs_sharing": True}
    return [
        button("Back up", "back-up", key, aria_label=f"Back up {campaign.title}"),
        button("Share", "back-up", key, aria_label=f"Share {campaign.title}", **sharing),
    ]


def _others(state: SavedState, keys: Iterable[str]) -> h.Element:
    def row(key: str, campaign: Campaign) -> h.Element:
        return entry(
            f"campaign-{key}",
            campaign.title,
            _summary(campaign),
            button("Open", "open-campaign", key, aria_label=f"Open {campaign.title}"),
            _back_up(key, campaign),
            _delete(key, campaign),
        )

    return h.ul(".entries")[(row(key, state.campaigns[key]) for key in keys)]


def _delete(key: str, campaign: Campaign) -> h.Element:
    return button("Delete", "delete-campaign", key, aria_label=f"Delete {campaign.title}")


def _summary(campaign: Campaign) -> str:
    fight = campaign.fight
    party = len(own_character.candidates(fight))
    counts = {
        "character": party,
        "encounter": len(campaign.encounters),
        "own gun": len(fight.armoury),
        "house rule": len(fight.house),
    }
    parts = (counted(count, noun) for noun, count in counts.items() if count)
    under_way = [f"in round {fight.round}"] * bool(fight.round)
    return " · ".join([fight.rule_set.title, *parts, *under_way])


def _new_one(now: Situation) -> h.Node:
    name = applied(now.view, NEW_NAME, now.view.inputs.get(NEW_NAME.arg, ""))
    titles = [(rules, rule_set.title) for rules, rule_set in RULE_SETS.items()]
    return [
        h.h3["A new campaign"],
        h.div(".abreast")[
            controls.chips("Its rules", titles, NEW_RULES, ControlState(_new_rules(now.session)))
        ],
        h.div(".row.naming", data_enter="new-campaign")[
            controls.control(NAME, NEW_NAME, name, "New campaign's name"),
            button("Make the campaign", "new-campaign", style="loud"),
        ],
    ]
