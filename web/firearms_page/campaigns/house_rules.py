"""The dialog shows each house rule with the book's value beside it."""

from typing import Any

import htpy as h

from firearms_core.combat import scenarios
from firearms_core.engine import HOUSE
from firearms_core.fight import write
from firearms_core.scenario import Scenario
from firearms_core.schema import Field, Owner

from ..shell.actions import action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import Binding, applied, as_typed, box_text, button, control
from ..widgets.dialog_parts import editable, outcome
from . import book_and_house


def _in_force(rules: Scenario) -> dict[str, Field[Any]]:
    """What changes the most comes first: the units, and then the rules under no topic."""
    own = [f for f in rules.live_fields.values() if f.owner is Owner.HOUSE and f.applies(rules)]
    own.sort(key=lambda field: (field.name != "units", bool(field.topic)))
    return {field.name: field for field in own}


def _box(name: str) -> Binding:
    return Binding("house-rule", name, name)


_is_rule = arg_in(lambda session: _in_force(scenarios.house_scenario(session.fight)))


@action("house-rule", exists=_is_rule)
def set_rule(session: Session, event: Event) -> None:
    fight = session.fight
    field = fight.rule_set.fields[event.arg]
    text = as_typed(field, event.value, scenarios.house_scenario(fight).unit)
    step(session, f"Change {field.label}", write(fight, event.arg, text), event)


@action("reset-rule", exists=_is_rule)
def reset_rule(session: Session, event: Event) -> None:
    session.view.still_refused.pop(_box(event.arg).key, None)
    step(session, "Reset a house rule", write(session.fight, event.arg, ""))


@action("reset-rules")
def reset_rules(session: Session, event: Event) -> None:
    fight = session.fight
    for name in fight.house:
        fight = write(fight, name, "")
    session.view.still_refused.clear()
    step(session, "Reset the house rules", fight)
    session.view.report = "All are the book's again. Undo brings yours back."


def draw(now: Situation) -> h.Node:
    rules = scenarios.house_scenario(now.fight)
    topics: dict[str, list[h.Element]] = {}
    for field in _in_force(rules).values():
        topics.setdefault(field.topic, []).append(_row(now, rules, field))
    whose = now.session.state.campaign.title
    body = [
        h.div(".house-rules-lead")[
            h.p[f"For {whose}. Links, frames and cards carry those that differ from the book."],
            button("Reset all", "reset-rules", disabled=not now.fight.house),
        ],
        outcome(now.view),
        (
            [h.h3[topic or "General"], h.ul(".house-rules.hinted")[rows]]
            for topic, rows in topics.items()
        ),
    ]
    return [book_and_house.draw(now), editable(now, body)]


def _row(now: Situation, rules: Scenario, field: Field[Any]) -> h.Element:
    name = field.name
    binding = _box(name)
    text = box_text(field, getattr(rules, name), rules.unit)
    source = HOUSE.capitalize() if field.house else "Book"
    is_set = name in now.fight.house or now.view.refusal_of(binding.key) is not None
    return h.li(id=f"rule-{name}", class_=name in rules.house_rules() and "changed")[
        control(field, binding, applied(now.view, binding, text, unit=rules.unit)),
        h.p(".book")[h.small[source], " ", rules.by_the_book(name)],
        button("Reset", "reset-rule", name, aria_label=f"Reset {field.label}", disabled=not is_set),
    ]
