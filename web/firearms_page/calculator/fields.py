"""The control for each of a scenario's fields is drawn from its declaration."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from firearms_core.combat import places, scenarios
from firearms_core.form import draft_key
from firearms_core.scenario import HP, NAME, Scenario, one_of
from firearms_core.schema import Choice, Field, Flag, single_kind

from ..shell.situation import Situation
from ..widgets import pace
from ..widgets.controls import (
    Binding,
    ControlState,
    as_number,
    box_text,
    button,
    chips,
    control,
    markup,
)


def is_shown(now: Situation, field: Field[Any], slot: int = 0) -> bool:
    """A value that is set stays in view even where it does nothing, so that it can be unset."""
    form = now.form
    is_set = getattr(form, field.name) != field.default_for(form)
    return field.applies(form) or is_set or bool(error(now, field.name, slot))


def draw(now: Situation, field: Field[Any], slot: int = 0) -> h.Node:
    """`slot` says whose it is, among several targets."""
    binding, state = _binding(field.name, slot), _state(now, field, slot)
    if field.offers:
        return _choice(field, tuple(field.offers(now.form)), binding, state)
    if field.name == "flee":
        return _pace(now, field, slot, control(field, binding, state, "Range changes by"))
    label = ""
    if field is HP and (most := now.targets[slot].max_hp) and most != now.targets[slot].hp:
        label = f"{field.label}, of {most:,}"
    elif field is NAME and now.form.is_plain:
        label = "Attack name"
    return control(field, binding, state, label)


def _pace(now: Situation, field: Field[Any], slot: int, box: h.Node) -> h.Node:
    """The box is for another speed than the usual."""
    flee, binding = one_of(now.form.flee, slot), Binding("target-moves", str(slot))
    return [
        pace.control(
            flee,
            now.form.spoken,
            binding,
            "Each turn the target",
            now.session.is_locked(field.name),
        ),
        box,
    ]


def presets(now: Situation, field: Field[Any], slot: int) -> Iterator[h.Node]:
    """Each sets the field with one tap, and takes it off with another."""
    present = one_of(getattr(now.form, field.name), slot)
    for value in sorted({*field.presets, present} - {0}):
        yield button(
            [field.label, " ", h.br, f"{value}{field.symbol}"],
            "field",
            _binding(field.name, slot).arg,
            "toggle",
            value="0" if value == present else str(value),
            aria_pressed=str(value == present).lower(),
            disabled=now.session.is_locked(field.name),
        )


def range_with_slider(now: Situation) -> h.Element:
    form, kind = now.form, now.form.range_kind()
    nearest, farthest, present = (
        as_number(kind.amount(length, form.unit))
        for length in (*form.ranges_of_interest(), form.range[0])
    )
    slider = h.input(
        "#range-slider",
        type="range",
        aria_label=f"Distance in {form.units}",
        data_slides="field-range",
        min=str(nearest),
        max=str(farthest),
        step=str(as_number(form.unit.step)),
        value=str(present),
        disabled=now.session.is_locked("range"),
    )
    return h.div(".ranged")[draw(now, form.fields["range"]), h.div(".field.slider")[slider]]


def setting(form: Scenario, field: Field[Any]) -> str:
    """A field and its value are worded as part of a sentence."""
    label = field.label[0].lower() + field.label[1:]
    if getattr(form, field.name) in (True, (True,)) and isinstance(single_kind(field.kind), Flag):
        return label
    if field.name == "flee" and len(form.flee) == 1:
        return f"{pace.way(form.flee[0])} {form.spoken(places.size(form.flee[0]))} each turn"
    if isinstance(field.kind, Choice | Flag):
        return f"{label}: {form.shown(field.name).lower()}"
    return f"{label} {form.shown(field.name)}"


def fold_title(title: str, form: Scenario, inside: Iterable[Field[Any]]) -> h.Element:
    """It lists what is set in the fold and shown nowhere else, so that nothing acts unseen."""
    in_view = {"name", "loaded", *(() if form.is_plain else dict(form.summary()))}
    changed = [
        setting(form, field)
        for field in inside
        if not (field.presets or field.name in in_view)
        and form.usual(field.name) not in (None, getattr(form, field.name))
    ]
    return h.span[title, changed and h.small[", ".join(changed)]]


def error(now: Situation, name: str, slot: int = 0) -> str:
    """The answer names only the first mistake; each wrong field is marked all the same."""
    key, mistake = _draft_key(now, name, slot), now.mistake
    is_named = mistake is not None and mistake.field == name
    has_drafts = any(other.partition("@")[0] == name for other in now.editing.form.drafts)
    if mistake and is_named and (key or not (has_drafts or slot)):
        return mistake.reason
    fault = now.editing.fault_of(key) if key else None
    return fault.reason if fault else ""


def choice_labels(field: Field[Any], offered: tuple[str, ...]) -> list[tuple[str, str]]:
    kind = single_kind(field.kind)
    assert isinstance(kind, Choice)
    return [(key, label) for key, label in kind.labels.items() if key in offered]


def _binding(name: str, slot: int) -> Binding:
    return Binding("field", f"{name}:{slot}") if slot else Binding("field", name, name)


def _draft_key(now: Situation, name: str, slot: int) -> str | None:
    """A wrong list for all the targets is corrected in the first one's box."""
    keys = [draft_key(name, slot), *([] if slot else [name])]
    return next((key for key in keys if key in now.editing.form.drafts), None)


def _state(now: Situation, field: Field[Any], slot: int) -> ControlState:
    form, name = now.form, field.name
    value = getattr(form, name)
    if field is HP:
        # A scenario has no hit points below 1, but a fight does.
        value = (now.targets[slot].hp,)
    elif field.per_target:
        value = (one_of(value, slot),)
    text = box_text(field, value, form.unit)
    if name in scenarios.missing_figures(now.fight, now.fight.shooter.weapon):
        text = ""
    key = _draft_key(now, name, slot)
    return ControlState(
        now.editing.form.drafts[key] if key else text,
        error(now, name, slot),
        now.session.is_locked(name),
        form.is_house(name),
        placeholder=text or ("none" if field is HP else ""),
        takes_list=field.per_attack,
        wounded_from=now.targets[slot].max_hp if field is HP and now.fight.is_under_way else None,
        most=field.most(form) if field.most else None,
        unit=form.unit,
        hint=field.help_for(form),
    )


@lru_cache(maxsize=32)
def _choice(
    field: Field[Any], offered: tuple[str, ...], binding: Binding, state: ControlState
) -> Markup:
    chosen = state.text.split("/")
    is_mixed = len(set(chosen)) > 1 and not state.error
    labels = dict(choice_labels(field, offered))
    legend = field.label
    if is_mixed:
        legend += f": {', then '.join(labels.get(key, key).lower() for key in chosen)}"
    shown = ControlState("" if is_mixed else chosen[0], state.error, state.disabled)
    return markup(chips(legend, labels.items(), binding, shown, of_gun=True))
