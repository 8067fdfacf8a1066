"""A scenario is shared as a link, a frame for a wiki, a weapon card, or chat commands."""

import json
from collections.abc import Iterator, Mapping

import htpy as h

from firearms_core.combat import scenarios
from firearms_core.engine import breakdown
from firearms_core.errors import InputError, Unreadable
from firearms_core.reading import field_label, link
from firearms_core.scenario import SPARES, Scenario
from firearms_core.schema import Owner
from firearms_core.share import (
    CHATS,
    FRAMES,
    Chat,
    Frame,
    embed_address,
    listed_guns,
    make_card,
    marks_and_notes,
)
from firearms_core.text import counted

from ..shell.address import with_view
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState
from ..widgets.dialog_parts import copyable
from .frame_height import frame_height
from .share_campaign import campaign_link, document, guns_for_players, handout

WAY = Binding("input", "share.way")
WIKI = Binding("input", "share.wiki")
OF_THE_SHOT = {
    "link": "Link",
    "frame": "Wiki frame",
    "card": "Weapon card",
    "chat": "Chat commands",
}
OF_THE_CAMPAIGN = {"campaign": "Campaign link and QR code", "handout": "Handout"}


def draw(now: Situation) -> h.Node:
    way = controls.chosen(now.view, WAY.arg, OF_THE_SHOT | OF_THE_CAMPAIGN)
    ways = h.div(".ways.abreast", data_needs_if=json.dumps({"codes": "^campaign$"}))[
        controls.chips("This shot", OF_THE_SHOT.items(), WAY, ControlState(way)),
        controls.chips(
            "All your guns and house rules", OF_THE_CAMPAIGN.items(), WAY, ControlState(way)
        ),
    ]
    return [ways, h.div(".shared", id=f"share-{way}")[_body(now, way)]]


def _body(now: Situation, way: str) -> h.Node:
    if way in OF_THE_CAMPAIGN:
        return list({"campaign": campaign_link, "handout": handout}[way](now))
    try:
        if way == "card" and not now.editing.form.drafts:
            # A card needs no target.
            scenarios.check_figures(now.fight, now.fight.shooter.weapon)
            return list(_card(now, now.form))
        if now.scenario is None:
            assert now.fault
            raise now.fault
        ways = {"link": _link, "frame": _frame, "card": _card, "chat": _chat}
        return list(ways[way](now, now.scenario))
    except InputError as fault:
        label = field_label(now.fight.rule_set, fault.field)
        return h.p(".caution")[f"There is no shot to share yet. {label}: {fault.reason}"]


def _link(now: Situation, scenario: Scenario) -> Iterator[h.Node]:
    parts = with_view(now.link, now.view.inputs), link.encode(marks_and_notes(scenario))
    address = f"{now.session.site}#{'&'.join(filter(None, parts))}"
    yield copyable("A link to this scenario", address, 3)
    shot_line = (
        now.plan is not None
        and f"{breakdown.to_hit_line(now.plan)} against AC {scenario.text('ac')}"
    )
    yield h.p(".preview")[
        h.b[scenario.name],
        not scenario.is_plain and f" at {scenario.spoken(scenario.range[0])}",
        shot_line and f": {shot_line}",
        ".",
    ]
    yield h.p(".hint")["It carries the gun and every field, but no names from your board."]


def _frame(now: Situation, scenario: Scenario) -> Iterator[h.Node]:
    view, scenario = now.view, now.editing.as_set_up()
    wiki = controls.chosen(view, WIKI.arg, _labels(FRAMES))
    choices = controls.options(_labels(FRAMES).items(), wiki)
    wikis = controls.select("Wiki", choices, WIKI, ControlState(wiki))
    themes = {theme: "Automatic" if theme == "auto" else theme.title() for theme in link.THEMES}
    theme, theme_switch = controls.switch(view, "Theme", "share.theme", themes)
    lockable = {"weapon": "Weapon and its figures"} | {
        name: field.label
        for name, field in scenario.live_fields.items()
        if field.owner not in (Owner.GUN_TYPE, Owner.HOUSE) and field.applies(scenario)
    }
    if not scenario.is_plain:
        lockable["spares"] = SPARES.label
    boxes = {name: controls.held(view, f"share.lock.{name}") for name in lockable}
    locked = [name for name, (_, state) in boxes.items() if state.text == "yes"]
    guns, offer = _own_guns(now)
    fields = now.editing.frame_fields().items()
    fragment = link.encode([*fields, *(guns or marks_and_notes(scenario))])
    address = embed_address(now.session.site, fragment, theme, locked)
    yield [h.div(".row")[wikis], theme_switch, offer]
    yield h.fieldset(".field")[
        h.legend["Readers cannot change"],
        h.div(".ticks")[(controls.checkbox(lockable[name], *box) for name, box in boxes.items())],
    ]
    snippet = FRAMES[wiki].write(address, scenario.name, frame_height(scenario))
    yield copyable(FRAMES[wiki].advice, snippet, 4)
    # A new id makes a new frame: pointing the old one elsewhere would add to the Back button.
    frame_id = f"preview-{hash(address):x}"
    yield h.iframe(".preview", id=frame_id, src=address, title="Preview", loading="lazy")


def _own_guns(now: Situation) -> tuple[link.Pairs, h.Node]:
    """It gives what own guns add to a frame's address, and the box that asks for them."""
    (guns, secrets), (binding, state) = guns_for_players(now), controls.held(now.view, "share.guns")
    label = f"List your {counted(len(now.fight.armoury), 'own gun')} in the frame"
    box = bool(now.fight.armoury) and controls.checkbox(label, binding, state)
    if not box or state.text != "yes":
        return [], box
    try:
        return listed_guns(now.form, guns), [box, secrets]
    except Unreadable as fault:
        return [], [box, h.p(".caution")[f"Your armoury is left out, as {fault} Try a handout."]]


def _card(now: Situation, scenario: Scenario) -> Iterator[h.Node]:
    card = make_card(scenario, now.session.site)
    yield document(now.view, card, "For a wiki that allows no frames", "Print the card")


def _chat(now: Situation, scenario: Scenario) -> Iterator[h.Node]:
    chosen, switch = controls.switch(now.view, "Program", "share.chat", _labels(CHATS))
    yield switch
    first, *rest = CHATS[chosen].messages(scenario)
    of_all = f": message 1 of {len(rest) + 1}" if rest else ""
    yield copyable(f"Paste into {CHATS[chosen].label}'s chat{of_all}", first, 4)
    for number, message in enumerate(rest, 2):
        label = f"Message {number}, once those have been rolled"
        yield copyable(label, message, 4, suffix=f"-{number}")


def _labels(choices: Mapping[str, Frame | Chat]) -> dict[str, str]:
    return {key: choice.label for key, choice in choices.items()}
