"""Forms and dialogs are made of these controls. htpy escapes all text that goes into them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from firearms_core.engine import HOUSE
from firearms_core.scenario import BONUS, MAX_SPARES, Spares
from firearms_core.schema import (
    TYPED_UNITS,
    ArmourClass,
    Choice,
    DiceBonus,
    Distance,
    Field,
    Flag,
    Length,
    Several,
    Unit,
    Whole,
    single_kind,
)

from ..shell.events import View
from .names import unbroken

Counted = Whole | Distance | Spares | DiceBonus


@dataclass(frozen=True)
class Binding:
    """A binding says where a control reports to. Only a scenario's own fields have a `name`."""

    action: str
    arg: str = ""
    name: str | None = None

    @property
    def key(self) -> str:
        return f"{self.action}:{self.arg}"

    @property
    def id(self) -> str:
        return "-".join([self.action, *self.arg.replace(":", " ").replace(".", " ").split()])

    def attributes(self, **others: Any) -> dict[str, Any]:
        dashed = {key.replace("_", "-"): value for key, value in others.items()}
        return {"data-action": self.action, "data-arg": self.arg or None, **dashed}


@dataclass(frozen=True)
class ControlState:
    text: str
    error: str = ""
    disabled: bool = False
    house: bool = False
    placeholder: str = ""
    """An emptied box stands for this, or else for `text`, the value in use."""
    takes_list: bool = False
    least: float | None = None
    most: float | None = None
    step: float | None = None
    """These three replace the kind's own limits and step, for the - and + buttons."""
    wounded_from: int | None = None
    """Below these hit points, the - and + buttons send a wound or healing, and not a figure."""
    unit: Unit | None = None
    """A distance is shown in this unit."""
    hint: str = ""
    """It replaces the field's own help."""


def sentence(reason: str) -> str:
    return reason[:1].upper() + reason[1:]


def markup(node: h.Node) -> Markup:
    return Markup(h.fragment[node])


def button(
    label: h.Node, action: str, arg: str = "", style: str = "quiet", **more: Any
) -> h.Element:
    text = unbroken(label) if type(label) is str else label
    return h.button(Binding(action, arg).attributes(**more), type="button", class_=style)[text]


def final_button(view: View, label: str, action: str, arg: str = "") -> h.Element:
    """An action that `confirms` needs this button, which asks to be pressed again."""
    if view.confirming == Binding(action, arg).key:
        return button(f"{label} for good?", action, arg, "loud")
    return button(label, action, arg)


def file_buttons(
    download: str, share: str, action: str, arg: str = "", style: str = "quiet"
) -> h.Node:
    """The second button shows only where the browser has a share sheet that takes files."""
    return [
        button(download, action, arg, style),
        button(share, action, arg, value="share", data_needs_sharing=True),
    ]


def applied(view: View, binding: Binding, text: str, **more: Any) -> ControlState:
    """The control takes effect as it is typed in, and keeps what was refused."""
    refusal = view.refusal_of(binding.key)
    if refusal is None:
        return ControlState(text, **more)
    return ControlState(refusal.typed, refusal.reason, **{"placeholder": text, **more})


def held(view: View, key: str, default: str = "", **more: Any) -> tuple[Binding, ControlState]:
    """The control only holds its value until a button uses it, through `View.entered`."""
    return Binding("input", key), ControlState(
        view.inputs.get(key, default), **{"placeholder": default, **more}
    )


@lru_cache(maxsize=256)
def control(field: Field[Any], binding: Binding, state: ControlState, label: str = "") -> Markup:
    """The field's kind picks the control. Most are unchanged from one keystroke to the next."""
    kind, label = single_kind(field.kind), label or field.label
    hint = state.hint or field.help
    if isinstance(kind, Flag):
        toggle = checkbox(label, binding, state, hint)
        return markup(
            h.div(".field.flag")[
                toggle, _house(state), _error(binding, state), _hint(binding, hint)
            ]
        )
    if isinstance(kind, ArmourClass):
        kind = kind.known
    if isinstance(kind, Whole | Distance | Spares | DiceBonus):
        return markup(number(label, kind, binding, state, hint))
    if isinstance(kind, Choice) and not isinstance(field.kind, Several):
        unset = [] if state.text in kind.labels else [("", "Choose…")]
        choices = options([*unset, *kind.labels.items()], state.text)
        return markup(select(label, choices, binding, state, hint))
    return markup(text_box(label, binding, state, hint))


def text_box(
    label: str, binding: Binding, state: ControlState, hint: str = "", **more: Any
) -> h.Element:
    return _labelled(label, binding, state, _text_input(binding, state, hint, **more), hint)


def number(
    label: str, kind: Counted, binding: Binding, state: ControlState, hint: str = ""
) -> h.Element:
    """A phone's number pad has no minus key, so every number has - and + buttons."""
    unit = (state.unit or kind.unit) if isinstance(kind, Distance) else None
    size = state.step or (as_number(unit.step) if unit else 1)
    least, most = _limits(kind, unit)
    is_worded = state.takes_list or isinstance(kind, Spares | DiceBonus)
    box = _text_input(
        binding,
        state,
        hint,
        inputmode=None if is_worded else "decimal" if size % 1 else "numeric",
        data_list=state.takes_list,
        data_wounded_from=state.wounded_from,
        data_dice=isinstance(kind, DiceBonus),
        data_units=unit and _sizes_in(unit),
        data_worded=state.placeholder[:1].isalpha(),
        data_least=str(least if state.least is None else state.least),
        data_most=str(most if state.most is None else state.most),
        data_signed=isinstance(kind, DiceBonus) or (isinstance(kind, Whole) and kind.signed),
    )

    def stepper(sign: str, word: str, by: float) -> h.Element:
        named = {
            "aria-label": f"{word} {label}",
            "data-step": str(by),
            "id": f"{binding.id}-{word}",
        }
        return h.button(named, type="button", disabled=state.disabled)[sign]

    row = h.div(".stepper")[stepper("−", "Lower", -size), box, stepper("+", "Raise", size)]
    named = [label, unit is not None and h.span(".unit")[f" ({unit.symbol})"]]
    has_many = state.takes_list and state.text.count("/") > 1
    return _labelled(named, binding, state, row, hint, "stepped" + " many-attacks" * has_many)


def _sizes_in(unit: Unit) -> str:
    """These sizes let the buttons step a distance that names another unit than its label's."""
    return json.dumps({other.spellings: float(other.feet / unit.feet) for other in TYPED_UNITS})


def as_number(length: Length) -> float:
    """A stepper or a slider needs only to land near."""
    return int(length) if length.denominator == 1 else round(float(length), 2)


def _limits(kind: Counted, unit: Unit | None) -> tuple[float, float]:
    if isinstance(kind, Distance) and unit:
        return as_number(kind.amount(kind.least, unit)), as_number(kind.amount(kind.most, unit))
    if isinstance(kind, Whole):
        return kind.least, kind.most
    return (0, MAX_SPARES) if isinstance(kind, Spares) else (BONUS.least, BONUS.most)


def box_text(field: Field[Any], value: object, unit: Unit) -> str:
    """A box shows a distance as a bare number, in the unit of its label."""
    kind = single_kind(field.kind)
    if value is None or value == (None,):
        return ""
    if not isinstance(kind, Distance):
        return field.kind.write(value)
    lengths: tuple[Any, ...] = value if isinstance(value, tuple) else (value,)
    return "/".join(kind.bare(length, unit) for length in lengths)


def as_typed(field: Field[Any] | None, text: str, unit: Unit) -> str:
    """A bare distance in a box gets the unit of its label."""
    kind = field and single_kind(field.kind)
    return kind.with_unit(text, unit) if isinstance(kind, Distance) else text


def select(
    label: str, choices: h.Node, binding: Binding, state: ControlState, hint: str = ""
) -> h.Element:
    box = h.select(_input_attributes(binding, state, hint))[choices]
    return _labelled(label, binding, state, box, hint)


def options(pairs: Iterable[tuple[str, str]], selected: str) -> list[h.Element]:
    return [h.option(value=value, selected=value == selected)[text] for value, text in pairs]


def checkbox(label: h.Node, binding: Binding, state: ControlState, hint: str = "") -> h.Element:
    box = h.input(_input_attributes(binding, state), type="checkbox", checked=state.text == "yes")
    return h.label(".check", title=hint or None)[box, label]


def chip(label: h.Node, binding: Binding, value: str, checked: bool) -> h.Element:
    radio = h.input(
        binding.attributes(name=binding.name or binding.id, id=f"{binding.id}-{value}"),
        type="radio",
        value=value,
        checked=checked,
    )
    return h.label(".chip")[radio, h.span[label]]


def chips(
    legend: str,
    pairs: Iterable[tuple[str, h.Node]],
    binding: Binding,
    state: ControlState,
    hidden: bool = False,
    of_gun: bool = False,
) -> h.Element:
    """Each of a few choices takes a single tap. Those `of_gun` differ from gun to gun."""
    described = {"aria-describedby": f"{binding.id}-error" if state.error else None}
    return h.fieldset(".field.choice", described, disabled=state.disabled)[
        h.legend(class_=hidden and "visually-hidden")[legend, _house(state)],
        h.div(".chips", data_of_gun=of_gun)[
            (chip(text, binding, value, value == state.text) for value, text in pairs)
        ],
        _error(binding, state),
    ]


def chosen(view: View, key: str, labels: Mapping[str, str]) -> str:
    held_value = view.inputs.get(key, "")
    return held_value if held_value in labels else next(iter(labels))


def switch(
    view: View, legend: str, key: str, labels: Mapping[str, str], hidden: bool = False
) -> tuple[str, Markup]:
    """A choice that only changes what is shown comes with the chips that make it."""
    value = chosen(view, key, labels)
    return value, _switch(legend, key, tuple(labels.items()), value, hidden)


@lru_cache(maxsize=32)
def _switch(
    legend: str, key: str, pairs: tuple[tuple[str, str], ...], value: str, hidden: bool
) -> Markup:
    return markup(chips(legend, pairs, Binding("input", key), ControlState(value), hidden))


def fold(view: View, name: str, summary: h.Node, body: h.Node, force: bool = False) -> h.Element:
    """The page reports which folds are open, so a costly one need be drawn only then."""
    is_open = force or name in view.shown
    return h.details(id=name, data_fold=True, open=is_open)[h.summary[summary], body]


def table(label: str, headers: Iterable[h.Node], rows: h.Node, style: str = "") -> h.Element:
    head = h.thead[h.tr[(h.th(scope="col")[header] for header in headers)]]
    return scroller(label, h.table(class_=style or None)[head, h.tbody[rows]], style == "long")


def scroller(label: str, whole_table: h.Element, is_capped: bool = False) -> h.Element:
    """A wide table scrolls by itself, by keyboard too."""
    style = ["scroller", is_capped and "capped"]
    return h.div(class_=style, role="region", aria_label=label, tabindex="0")[whole_table]


def _labelled(
    label: h.Node, binding: Binding, state: ControlState, body: h.Node, hint: str, style: str = ""
) -> h.Element:
    return h.div(class_=["field", style], id=f"{binding.id}-field")[
        h.label(for_=binding.id)[label, _house(state)],
        body,
        _error(binding, state),
        _hint(binding, hint),
    ]


def _text_input(binding: Binding, state: ControlState, hint: str, **more: Any) -> h.VoidElement:
    attributes = _input_attributes(binding, state, hint) | binding.attributes(**more)
    return h.input(
        attributes,
        type="text",
        value=state.text,
        placeholder=state.placeholder or state.text or None,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )


def _input_attributes(binding: Binding, state: ControlState, hint: str = "") -> dict[str, Any]:
    described = "error" if state.error else "hint" if hint else None
    return binding.attributes(
        id=binding.id,
        name=binding.name,
        disabled=state.disabled,
        aria_invalid="true" if state.error else None,
        aria_describedby=described and f"{binding.id}-{described}",
    )


def _error(binding: Binding, state: ControlState) -> h.Node:
    return state.error and h.p(".error", id=f"{binding.id}-error")[sentence(state.error)]


def _hint(binding: Binding, hint: str) -> h.Node:
    return hint and h.small(".hint", id=f"{binding.id}-hint")[hint]


def _house(state: ControlState) -> h.Node:
    return state.house and [" ", h.span(".house")[HOUSE]]
