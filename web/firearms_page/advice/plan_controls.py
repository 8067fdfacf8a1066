"""The player tells the plan how many turns and foes there are, and how scarce ammunition is."""

from dataclasses import replace

import htpy as h

from firearms_core.advice.planner import PLAN_FIELDS, SCARCITY
from firearms_core.errors import InputError
from firearms_core.fight import calculator
from firearms_core.scenario import FOES

from ..calculator import fields
from ..shell.events import View
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState

_KEYS = {name: f"plan.{name}" for name in ("turns", "price")}


def asked(view: View) -> dict[str, str]:
    """The settings are given as they were typed, for `problem_of`."""
    return {name: text for name, key in _KEYS.items() if (text := view.entered(key))}


def plan_controls(now: Situation) -> h.Node:
    """On the board the foes are known, and so are not asked. With no hit points, nothing is."""
    if all(target.hp is None for target in now.targets) and not now.fight.has_board:
        return None
    # An advised roll asks the plan for each attack, so the question must stay the same.
    is_rolling = now.fight.answers is not None
    return h.div(".plan-controls")[
        _turns(now.view, is_rolling),
        not now.fight.has_board and _foes(now),
        not now.form.is_plain and _scarcity(now.view, is_rolling),
    ]


def _checked(view: View, name: str) -> ControlState:
    field = PLAN_FIELDS[name]
    try:
        return ControlState(field.clean(view.entered(_KEYS[name]) or field.default))
    except InputError as fault:
        return ControlState("", fault.reason)


def _turns(view: View, disabled: bool) -> h.Node:
    field, error = PLAN_FIELDS["turns"], _checked(view, "turns").error
    return controls.control(
        field,
        *controls.held(view, _KEYS["turns"], str(field.default), error=error, disabled=disabled),
    )


def _foes(now: Situation) -> h.Node:
    count = str(len(calculator.foes(now.fight)))
    text = now.editing.form.drafts.get("foes", count)
    state = ControlState(text, fields.error(now, "foes"), now.session.is_frozen, placeholder=count)
    return controls.control(FOES, Binding("field", "foes"), state)


def _scarcity(view: View, disabled: bool) -> h.Node:
    labels = {PLAN_FIELDS["price"].clean(price): word.title() for word, price in SCARCITY.items()}
    state = replace(_checked(view, "price"), disabled=disabled)
    if state.text not in labels and not state.error:
        labels[state.text] = f"Price {state.text}"
    return controls.chips("Ammunition is", labels.items(), Binding("input", _KEYS["price"]), state)
