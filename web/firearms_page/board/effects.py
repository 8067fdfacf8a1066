"""This dialog gives an effect to one creature or several, and ends those in force."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import htpy as h

from firearms_core.combat import scenarios, wounds
from firearms_core.errors import InputError
from firearms_core.fight import Fight, conditions
from firearms_core.scenario import (
    MOST_MODIFIER,
    Effect,
    Ends,
    modifiers_text,
    with_modifiers,
)
from firearms_core.schema import SQUARES, Distance, Field, Owner, Place, Whole
from firearms_core.text import listed

from ..shell.actions import Kind, action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, as_typed, box_text, button, control
from ..widgets.dialog_parts import editable, entry, outcome
from . import ticking

_ENDS = {
    Ends.WITH_THE_FIGHT.value: "For the fight",
    Ends.AFTER_ROUNDS.value: "In rounds",
    Ends.WITH_THE_TURN.value: "To the end of its next turn",
    Ends.WHEN_SAVED.value: "Until it saves",
    Ends.BY_HAND.value: "Until removed",
}
_BY_RULE = {
    Ends.WITH_THE_SHOT.value: "Until it fires",
    Ends.BEFORE_ITS_TURN.value: "Until its next turn",
}
_AMOUNT = Whole(-MOST_MODIFIER, MOST_MODIFIER, signed=True)
_MODIFIERS: dict[str, Field[Any]] = {
    name: Field(label, kind, Owner.TARGET, Place.TARGET, "", name=name)
    for name, label, kind in (
        ("to_hit", "To hit", _AMOUNT),
        ("damage", "Damage", _AMOUNT),
        ("ac", "AC", _AMOUNT),
        ("saves", "Saves", _AMOUNT),
        ("dr", "DR", _AMOUNT),
        ("speed", "Speed", Distance(-MOST_MODIFIER, MOST_MODIFIER, SQUARES)),
    )
}


def on_opening(session: Session) -> None:
    session.view.forget("effect.")
    fight, shown = session.fight, ticking.in_view(session)
    ticking.tick(session, (n for n in shown if not wounds.is_out(fight, fight.creatures[n])))


@action("draft-effect", changes_state=False)
def draft(session: Session, event: Event) -> None:
    """What the text says replaces what was set by hand, and rounds choose their kind of end."""
    view = session.view
    before = _as_typed(session)
    view.inputs[f"effect.{event.arg}"] = event.value
    after = _as_typed(session)
    for name, amount in asdict(after.modifiers).items():
        if amount != getattr(before.modifiers, name):
            view.forget(f"effect.{name}")
    if (after.ends, after.left) != (before.ends, before.left):
        view.forget("effect.ends")
        view.forget("effect.rounds")
    if event.arg == "rounds":
        view.inputs["effect.ends"] = Ends.AFTER_ROUNDS.value if event.value.strip() else ""
    elif event.arg == "ends" and event.value != Ends.AFTER_ROUNDS.value:
        view.forget("effect.rounds")


@action("give-effect")
def give(session: Session, event: Event) -> None:
    """With the name of one of the rules' conditions, it gives that one in place of the draft."""
    typed = conditions.read(session.fight, event.arg or session.view.entered("effect.text"))
    _give(session, _with_end(session, typed if event.arg else _with_boxes(session, typed)))


@action("give-again", exists=arg_in(lambda s: (e.name for e in s.fight.recent_effects)))
def give_again(session: Session, event: Event) -> None:
    _give(session, next(e for e in session.fight.recent_effects if e.name == event.arg))


@action("end-effect", Kind.DESTROYS, exists=arg_in(lambda session: _in_force(session.fight)))
def end_for_all(session: Session, event: Event) -> None:
    fight = session.fight
    for number in _in_force(fight)[event.arg]:
        fight = conditions.remove(fight, number, event.arg)
    step(session, f"End {event.arg}", fight)


def _give(session: Session, effect: Effect) -> None:
    given = conditions.give_all(session.fight, ticking.at_least_one(session), effect)
    step(session, f"Give {effect.name}", given)
    session.view.dialog = ""


def _as_typed(session: Session) -> Effect:
    """Half-typed text is no effect yet."""
    with suppress(InputError):
        return conditions.read(session.fight, session.view.entered("effect.text"))
    return Effect("")


def _with_boxes(session: Session, effect: Effect) -> Effect:
    inputs, unit = session.view.inputs, scenarios.house_scenario(session.fight).unit
    amounts = {
        name: int(field.read(as_typed(field, inputs[f"effect.{name}"], unit)) or 0)
        for name, field in _MODIFIERS.items()
        if f"effect.{name}" in inputs
    }
    return with_modifiers(effect, replace(effect.modifiers, **amounts))


def _with_end(session: Session, effect: Effect) -> Effect:
    view = session.view
    if (ends := view.entered("effect.ends")) not in _ENDS:
        return effect
    rounds = conditions.DURATION.read(view.entered("effect.rounds"))
    return conditions.lasting(effect, Ends(ends), rounds or _rounds(effect))


def _rounds(effect: Effect) -> int:
    return effect.left if effect.ends is Ends.AFTER_ROUNDS else 1


def _in_force(fight: Fight) -> dict[str, list[int]]:
    holders: dict[str, list[int]] = {}
    for number, creature in fight.creatures.items():
        for effect in creature.in_fight.effects:
            holders.setdefault(effect.name, []).append(number)
    return holders


def draw(now: Situation) -> h.Node:
    fight, view, typed = now.fight, now.view, _as_typed(now.session)
    ends = view.entered("effect.ends", typed.ends.value)
    choices = _ENDS | {key: label for key, label in _BY_RULE.items() if key == typed.ends.value}
    rounds = str(_rounds(typed)) if ends == Ends.AFTER_ROUNDS.value else "none"
    body = [
        h.div(data_enter="give-effect")[
            control(conditions.EFFECT, *_box(now, "text", "Bless +1 to hit, or blinded")),
            _modifiers(now, typed),
            h.div(".fields.paired")[
                controls.select(
                    "Lasts",
                    controls.options(choices.items(), ends),
                    Binding("draft-effect", "ends"),
                    ControlState(""),
                ),
                control(conditions.DURATION, *_box(now, "rounds", rounds)),
            ],
        ],
        ticking.draw(now.session),
        outcome(view, "give-effect", "give-again"),
        h.div(".row")[button("Give it", "give-effect", style="loud")],
        h.h3["Or give one of these"],
        h.div(".row")[
            (button(conditions.described(e), "give-again", e.name) for e in fight.recent_effects),
            (button(name.capitalize(), "give-effect", name) for name in now.form.conditions()),
        ],
        _in_force(fight) and [h.h3["In force"], h.ul(".entries")[_entries(fight)]],
    ]
    return editable(now, body)


def _box(now: Situation, name: str, placeholder: str) -> tuple[Binding, ControlState]:
    typed = now.view.inputs.get(f"effect.{name}", "")
    return Binding("draft-effect", name), ControlState(typed, placeholder=placeholder)


def _modifiers(now: Situation, typed: Effect) -> h.Element:
    """The fold's title says what the rolls will get, so that it need not be opened."""
    unit, boxes = now.form.unit, []
    try:
        summary = modifiers_text(_with_boxes(now.session, typed).modifiers) or "none"
    except InputError as fault:
        summary = fault.reason
    for name, field in _MODIFIERS.items():
        text = box_text(field, getattr(typed.modifiers, name), unit)
        state = ControlState(
            now.view.inputs.get(f"effect.{name}", text), placeholder="0", unit=unit
        )
        boxes.append(control(field, Binding("draft-effect", name), state))
    title = h.span["Modifiers: ", h.b("#effect-modifiers")[summary]]
    return controls.fold(now.view, "effect-boxes", title, h.div(".fields.paired")[boxes])


def _entries(fight: Fight) -> Iterator[h.Element]:
    for index, (name, numbers) in enumerate(_in_force(fight).items()):
        names = listed([fight.creatures[number].name for number in numbers], "and")
        ending = button("End", "end-effect", name, aria_label=f"End {name}")
        yield entry(f"in-force-{index}", controls.sentence(name), names, ending)
