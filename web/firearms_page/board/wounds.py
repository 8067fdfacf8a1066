"""Damage, healing, rest and conditions, for one creature or several."""

import htpy as h

from firearms_core.combat import Side
from firearms_core.errors import InputError
from firearms_core.fight import conditions, hit_points, shot

from ..creatures.cast import SIDES
from ..shell.actions import action, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button, control, held
from ..widgets.dialog_parts import editable, outcome
from . import strip

WHO = "wounds.who."


def on_opening(session: Session) -> None:
    session.view.forget("wounds.")
    fight, picked = session.fight, strip.mover(session)
    chosen = shot.target_ids(fight) if picked == fight.shooter_id else (picked,)
    session.view.inputs |= {f"{WHO}{number}": "yes" for number in chosen}


def _chosen(session: Session) -> list[int]:
    chosen = [n for n in session.fight.lineup if session.view.entered(f"{WHO}{n}") == "yes"]
    if not chosen:
        raise InputError("creatures", "tick at least one creature.")
    return chosen


def _amount(session: Session) -> int:
    """A wound is often typed with a minus, which the button has already said."""
    amount = hit_points.AMOUNT.read(session.view.entered("wounds.amount").lstrip("-−–"))
    if amount is None:
        raise InputError("hp", "give how many hit points.")
    return amount


@action("tick-side", changes_table=False)
def tick_side(session: Session, event: Event) -> None:
    session.view.forget(WHO)
    members = (n for n, c in session.fight.creatures.items() if c.side.value == event.arg)
    session.view.inputs |= {f"{WHO}{number}": "yes" for number in members}


@action("damage")
def damage(session: Session, event: Event) -> None:
    step(session, "Damage", hit_points.damage(session.fight, _chosen(session), _amount(session)))


@action("heal")
def heal(session: Session, event: Event) -> None:
    step(session, "Heal", hit_points.heal(session.fight, _chosen(session), _amount(session)))


@action("rest")
def rest(session: Session, event: Event) -> None:
    step(session, "Rest", hit_points.rest(session.fight, _chosen(session)))


@action("give-condition")
def give_condition(session: Session, event: Event) -> None:
    fight, view = session.fight, session.view
    rounds = conditions.DURATION.read(view.entered("wounds.rounds"))
    for number in _chosen(session):
        fight = conditions.give(
            fight, number, event.arg or view.entered("wounds.condition"), rounds
        )
    step(session, "Give a condition", fight)


def draw(now: Situation) -> h.Node:
    fight, view = now.fight, now.view
    boxes = []
    for number in fight.lineup:
        creature = fight.creatures[number]
        health = "" if creature.hp is None else f" {creature.hp}/{creature.max_hp}"
        boxes.append(controls.checkbox(f"{creature.name}{health}", *held(view, f"{WHO}{number}")))
    present = [side for side in Side if any(c.side is side for c in fight.creatures.values())]
    body = [
        h.div(".row.ends")[
            control(hit_points.AMOUNT, *held(view, "wounds.amount")),
            h.div(".together")[
                button("Damage", "damage", style="loud"),
                button("Heal", "heal"),
                button("Rest", "rest", title="Full hit points, no conditions, and guns reloaded"),
            ],
        ],
        outcome(view, "damage", "heal", "rest", "give-condition"),
        h.fieldset(".field")[
            h.legend["Who"],
            h.div(".ticks")[boxes],
            h.div(".row")[
                (button(f"All {SIDES[s.value].lower()}", "tick-side", s.value) for s in present)
            ],
        ],
        h.h3["A condition for them"],
        h.div(".row.ends", data_enter="give-condition")[
            control(conditions.CONDITION, *held(view, "wounds.condition")),
            control(conditions.DURATION, *held(view, "wounds.rounds", placeholder="no end")),
            button("Give it", "give-condition"),
        ],
        h.div(".row")[
            (button(name.capitalize(), "give-condition", name) for name in now.form.conditions())
        ],
    ]
    return editable(now, body)
