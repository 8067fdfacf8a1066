"""Above the list: the round, and the board's buttons."""

import htpy as h

from firearms_core.fight import Fight

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button

PANES = {"board": "Board", "shot": "Shot"}


def draw(now: Situation) -> h.Node:
    fight, name = now.fight, now.session.table.campaign.name
    number = h.span(data_result="combat_round", data_exact=str(fight.round))[str(fight.round)]
    return h.fieldset(".board-bar", disabled=now.session.is_frozen, aria_label="The fight")[
        h.h2["Round ", number, h.small[_acting(fight), name and f" · {name}"]]
        if fight.round
        else button("Start fight", "start-fight", style="loud"),
        button("Add", "dialog", "add"),
        button("Damage, heal", "dialog", "wounds", disabled=not fight.creatures),
        button("Campaigns", "dialog", "campaigns"),
    ]


def _acting(fight: Fight) -> h.Element:
    name = fight.creatures[fight.turn].name
    return h.b(data_result="acting", data_exact=name)[name]


def ending(now: Situation) -> h.Node:
    """Under the list, away from the buttons of every turn."""
    fight = now.fight
    return h.fieldset(".row", disabled=now.session.is_frozen, aria_label="The whole fight")[
        button("Initiative", "dialog", "initiative", disabled=not fight.creatures),
        button("End fight", "dialog", "end")
        if fight.round
        else button("Hide the board", "hide-board"),
    ]


def panes(now: Situation) -> h.Node:
    """Where the screen has room for only one."""
    return controls.switch(now.view, "Show", "pane", PANES, hidden=True)[1]
