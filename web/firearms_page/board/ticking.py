"""A dialog acts on the creatures whose boxes are ticked."""

from collections.abc import Iterable

import htpy as h

from firearms_core.combat import Side, wounds
from firearms_core.errors import InputError
from firearms_core.fight import shot

from ..creatures.cast import SIDES
from ..shell.actions import action
from ..shell.events import Event
from ..shell.session import Session
from ..widgets.controls import button, checkbox, held
from ..widgets.names import unbroken
from . import strip

_WHO = "ticked."


def tick(session: Session, numbers: Iterable[int]) -> None:
    session.view.forget(_WHO)
    session.view.inputs |= {f"{_WHO}{number}": "yes" for number in numbers}


def in_view(session: Session) -> tuple[int, ...]:
    """These are whoever was picked, or else the targets. A player means their own character."""
    if session.state.campaign.shows_own_character:
        return (session.fight.shooter_id,)
    fight, picked = session.fight, strip.mover(session)
    return shot.target_ids(fight) if picked == fight.shooter_id else (picked,)


def ticked(session: Session) -> list[int]:
    return [n for n in session.fight.lineup if session.view.entered(f"{_WHO}{n}") == "yes"]


def at_least_one(session: Session) -> list[int]:
    if not (chosen := ticked(session)):
        raise InputError("creatures", "tick at least one creature.")
    return chosen


@action("tick-side", changes_state=False)
def tick_side(session: Session, event: Event) -> None:
    """The fallen are left out, but for those of the party who live."""
    fight = session.fight
    members = ((n, c) for n, c in fight.creatures.items() if c.side.value == event.arg)
    tick(session, (n for n, creature in members if not wounds.is_out(fight, creature)))


def draw(session: Session) -> h.Element:
    fight, boxes = session.fight, []
    is_own_screen = session.state.campaign.shows_own_character
    for number in sorted(
        fight.lineup, key=lambda n: (list(Side).index(fight.creatures[n].side), n)
    ):
        if is_own_screen and number not in (fight.shooter_id, *fight.targets):
            continue
        creature = fight.creatures[number]
        health = creature.hp is not None and h.small[f"{creature.hp}/{creature.max_hp}"]
        label = h.span[unbroken(creature.name), " ", health]
        boxes.append(checkbox(label, *held(session.view, f"{_WHO}{number}")))
    present = [side for side in Side if any(c.side is side for c in fight.creatures.values())]
    return h.fieldset(".field.who-is-ticked")[
        h.legend["Who"],
        not is_own_screen
        and h.div(".row")[
            (button(f"All {SIDES[s.value].lower()}", "tick-side", s.value) for s in present)
        ],
        h.div(".ticks")[boxes],
    ]
