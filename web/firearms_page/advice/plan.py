"""The best plan is shown in a sentence, and in a short form."""

import htpy as h

from firearms_core.advice.planner import PLAN_FIELDS, BestPlan, wording
from firearms_core.errors import InputError, UnknownArmour
from firearms_core.reading import field_label
from firearms_core.scenario import Scenario

from ..widgets.controls import button

TAKE_ADVICE = "take-advice"
"""Its arg is the index of one of the plan's `choices`."""
CLOSE_IN = "close-in-as-advised"


def advice(plan: BestPlan, can_act: bool = True, names_foe: bool = False) -> h.Node:
    """`can_act` is false while a roll waits, or where the fight may not be changed."""
    can_act = can_act and not plan.problem.starts_in and plan.is_of_use
    return h.div(
        ".plan", data_turns=plan.turns, data_score=repr(plan.score), data_final=plan.is_final
    )[
        (plan.is_final or plan.hurts) and _lead(plan, can_act, names_foe),
        _progress(plan),
    ]


def best_now(plan: BestPlan, can_act: bool, names_foe: bool) -> h.Node:
    """The short form goes in the answer's card."""
    if not (text := wording.best_now(plan, names_foe)):
        return None
    is_off = not can_act or plan.problem.starts_in > 0
    return button(text, TAKE_ADVICE, "0", "plain best-now", id="best-now", disabled=is_off)


def unavailable(fault: InputError, rule_set: type[Scenario]) -> h.Node:
    """It stands in place of the advice when there is no problem to solve."""
    if fault.field == "shooter":
        return h.p(".hint")[f"No plan: {fault.reason}"]
    if isinstance(fault, UnknownArmour):
        return h.p(".hint")["The best plan over several turns needs the AC of every foe."]
    if fault.field in ("hp", "target"):
        return h.p(".hint")["The best plan needs a standing target with hit points."]
    own = PLAN_FIELDS.get(fault.field)
    label = own.label if own else field_label(rule_set, fault.field)
    return h.p(".hint")[f"No plan until {label} is put right: {fault.reason}"]


def _lead(plan: BestPlan, can_act: bool, names_foe: bool) -> h.Node:
    action, advised = (
        CLOSE_IN if plan.closes_in else TAKE_ADVICE,
        wording.what_to_do(plan, names_foe),
    )
    return h.div(".plan-lead")[
        h.p("#plan-sentence")[h.b[advised], " ", wording.what_it_brings(plan)],
        can_act and button("Take this advice", action, "0", "loud", id="take-advice"),
    ]


def _progress(plan: BestPlan) -> h.Node:
    working = (
        "Weighing more ways to split fire…" if plan.has_all_turns else "Looking further ahead…"
    )
    text = wording.limits(plan) if plan.is_final else working
    return text and h.p(".hint.plan-progress")[text]
