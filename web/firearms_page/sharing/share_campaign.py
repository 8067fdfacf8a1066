"""A whole campaign is shared as a link, or as a handout."""

from collections.abc import Iterator
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from firearms_core import campaign_links
from firearms_core.campaign_links import MOST_LINK_CHARACTERS, Parcel
from firearms_core.combat import scenarios
from firearms_core.errors import InputError
from firearms_core.fight import armoury
from firearms_core.scenario import Scenario
from firearms_core.schema import GunType
from firearms_core.share import DEFAULT_TITLE, FORMATS, Document, Handout, make_handout
from firearms_core.text import counted, listed

from ..shell.actions import action
from ..shell.events import Event, View
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button, file_buttons, sentence
from ..widgets.dialog_parts import copyable, outcome

MOST_NAMED = 3
LONG_FOR_CHAT = 2000
"""A message on Discord holds at most this many characters."""
DENSE_MODULES = 110
"""Above this, a module has under three pixels on a phone."""


def _box(session: Session, name: str) -> str:
    """The key has the campaign and name, so a tick never passes to the number's next holder."""
    return f"share.character.{hash((session.state.shown, name)):x}"


def _parcel(session: Session) -> Parcel:
    characters = campaign_links.characters_of(session.fight).items()
    chosen = [n for n, c in characters if session.view.entered(_box(session, c.name)) == "yes"]
    is_told = session.view.entered(_box(session, "")) == "yes"
    return campaign_links.parcel_of(session.state.campaign, chosen, with_secret_guns=is_told)


@action("send-campaign", changes_state=False)
def send_campaign(session: Session, event: Event) -> None:
    session.view.dialog, session.view.inputs["share.way"] = "share", "campaign"
    session.view.focus("#dialog-close")


@action("campaign-file", changes_state=False)
def campaign_file(session: Session, event: Event) -> None:
    """The file holds the link, so one reader serves both."""
    address = campaign_links.write_link(_parcel(session), session.site)
    name = f"firearms-campaign-{session.state.shown}.txt"
    session.view.download(name, "text/plain", f"{address}\n", event)


def campaign_link(now: Situation) -> Iterator[h.Node]:
    session, parcel = now.session, _parcel(now.session)
    house_rules = len(scenarios.house_scenario(now.fight).house_rules())
    carried = [counted(house_rules, "house rule"), counted(len(parcel.guns), "own gun")]
    carried += [counted(len(parcel.characters), "character")] * bool(parcel.characters)
    yield h.p[h.b[parcel.name], f": {listed(carried, 'and')}. Foes and encounters stay with you."]
    if not session.state.campaign.name:
        yield h.p(".offer.quietly")[
            h.span["Give it a name first, so that players' devices can tell it from another's."],
            button("Name it", "dialog", "campaigns"),
        ]
    if characters := campaign_links.characters_of(now.fight):
        names = dict.fromkeys(creature.name for creature in characters.values())
        boxes = (controls.checkbox(n, *controls.held(now.view, _box(session, n))) for n in names)
        yield h.fieldset(".field")[h.legend["Also send"], h.div(".ticks")[boxes]]
    yield guns_for_players(now)[1]
    try:
        yield h.div(".sending")[list(_carriers(campaign_links.write_link(parcel, session.site)))]
    except InputError as fault:
        yield h.p(".caution")[f"It cannot be sent. {sentence(fault.reason)}"]
    yield outcome(now.view, "campaign-file")


def guns_for_players(now: Situation) -> tuple[list[GunType], h.Node]:
    """The own guns come without those that only foes carry, and with the box that adds them."""
    guns, secret = (
        armoury.by_name(now.fight),
        campaign_links.secret_guns(now.session.state.campaign),
    )
    if not (names := [gun.name for gun in guns if gun.id in secret]):
        return guns, None
    which = listed(names, "and") if len(names) <= MOST_NAMED else counted(len(names), "gun")
    binding, state = controls.held(now.view, _box(now.session, ""))
    box = controls.checkbox(f"Also send {which}, which only foes carry", binding, state)
    return [gun for gun in guns if state.text == "yes" or gun.id not in secret], box


def _carriers(address: str) -> Iterator[h.Node]:
    code, is_link = _code(address), len(address) <= MOST_LINK_CHARACTERS
    if code:
        label = "QR code of the link"
        style = f"--modules:{code.modules}"
        yield h.div("#qr-code", role="img", aria_label=label, style=style)[Markup(code.svg)]
    if not is_link:
        advice = "That is too much for a link or a QR code. Send the file."
    elif not code:
        advice = "That is too much for a QR code, and for some chats. Send the link or the file."
    elif len(address) > LONG_FOR_CHAT:
        advice = "The code needs a large screen, and a chat may cut the link short: send the file."
    elif code.modules > DENSE_MODULES:
        advice = "The code is dense: show it on a tablet or a larger screen."
    else:
        advice = "Players scan the code or open the link. Sent again, it updates their copy."
    yield h.div[
        is_link and copyable("The campaign's link", address, 3),
        h.p(class_="hint" if code else "notice")[advice],
        h.div(".row")[
            file_buttons(
                "Save as a file",
                "Share the file",
                "campaign-file",
                "",
                "quiet" if is_link else "loud",
            )
        ],
    ]


_code = lru_cache(maxsize=4)(campaign_links.qr_code)


def handout(now: Situation) -> Iterator[h.Node]:
    fight, view = now.fight, now.view
    (guns, secrets), built_in = guns_for_players(now), controls.held(view, "share.built-in")
    yield [bool(guns) and controls.checkbox("List the built-in guns too", *built_in), secrets]
    if not guns or built_in[1].text == "yes":
        guns += fight.rule_set.gun_types.values()
    name = now.session.state.campaign.name
    title = f"{name}: {DEFAULT_TITLE.lower()}" if name else DEFAULT_TITLE
    made = _handout(scenarios.house_scenario(fight), tuple(guns), now.session.site, title)
    yield document(view, made, "Every gun and house rule, for a wiki", "Print the handout")


@lru_cache(maxsize=1)
def _handout(rules: Scenario, guns: tuple[GunType, ...], site: str, title: str) -> Handout:
    return make_handout(rules, guns, site, title)


def document(view: View, made: Document, label: str, printing: str) -> h.Node:
    """A card or a handout has its markup to copy, and a preview, which alone is printed."""
    labels = {key: markup.label for key, markup in FORMATS.items()}
    chosen, switch = controls.switch(view, "Format", "share.format", labels)
    prints = h.button(".quiet", type="button", data_prints=True)[printing]
    return [
        switch,
        copyable(label, FORMATS[chosen].write(made), 5, prints),
        h.div("#card-preview.preview", role="region", aria_label="Preview", tabindex="0")[
            Markup(FORMATS["html"].write(made))
        ],
    ]
