"""The bar above the list has the round and the board's buttons."""

from collections.abc import Iterator

import htpy as h

from firearms_core.combat import Side
from firearms_core.fight import Fight, loot, turn_passing

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button
from ..widgets.names import clipped, openings

PANES = {"board": "Board", "shot": "Shot"}


def draw(now: Situation) -> h.Node:
    fight, name = now.fight, now.session.state.campaign.name
    number = h.span(data_result="combat_round", data_exact=str(fight.round))[str(fight.round)]
    heading: h.Node = ["Round ", number]
    if fight.is_surprise_round:
        heading = ["Surprise", h.span(hidden=True)[number]]
    bar = h.fieldset(".board-bar", disabled=now.session.is_frozen, aria_label="The fight")[
        h.h2[heading, h.small[_acting(fight), bool(name) and h.span[f" · {name}"]]]
        if fight.round
        else button("Start fight", "start-fight", style="loud"),
        button("Add", "dialog", "add"),
        button("Damage, heal", "dialog", "wounds", disabled=not fight.creatures),
        button("Effects", "dialog", "effects", disabled=not fight.creatures),
    ]
    return [not fight.round and _before_the_fight(now), bar]


def _before_the_fight(now: Situation) -> h.Node:
    campaign = now.session.state.campaign
    own = campaign.own_character
    way_back = button("My character", "take-character", str(own), disabled=now.session.is_frozen)
    title = h.h2[campaign.title]
    return bool(campaign.name or own) and h.div(".campaign-title")[title, bool(own) and way_back]


def _acting(fight: Fight) -> h.Element:
    name = fight.creatures[fight.turn].name
    return clipped(
        name, openings(fight.creatures.values())[name], data_result="acting", data_exact=name
    )


def ending(now: Situation) -> h.Node:
    """These buttons go under the list, away from those of every turn."""
    fight = now.fight
    return h.fieldset(".row.even", disabled=now.session.is_frozen, aria_label="The whole fight")[
        button("Initiative", "dialog", "initiative", disabled=not fight.creatures),
        _end_fight(fight)
        if fight.round
        else not now.session.state.campaign.own_character
        and button("Hide the board", "hide-board"),
        _at_the_start(fight),
    ]


def _end_fight(fight: Fight) -> h.Element:
    """With no bullets spent to show, and nothing to take, there is no need for a dialog."""
    party = [c for c in fight.creatures.values() if c.side is Side.PARTY]
    is_carried = any(c.side is Side.FOES and loot.has_loot(c) for c in fight.creatures.values())
    if party and (is_carried or loot.on_the_ground(fight) or any(c.in_fight.spent for c in party)):
        return button("End fight", "dialog", "end")
    return button("End fight", "end-fight")


def _at_the_start(fight: Fight) -> Iterator[h.Element]:
    present = {creature.side for creature in fight.creatures.values()}
    if {Side.PARTY, Side.FOES} <= present and turn_passing.can_surprise(fight):
        yield button("Surprise the foes", "surprise", Side.FOES.value)
        yield button("Surprise the party", "surprise", Side.PARTY.value)
    if Side.PARTY in present and not fight.round:
        yield button("Rest the party", "rest", title="Full hit points, no effects, and guns loaded")


def panes(now: Situation) -> h.Node:
    """The player picks a pane where the screen has room for only one."""
    return controls.switch(now.view, "Show", "pane", PANES, hidden=True)[1]
