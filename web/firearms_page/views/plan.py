"""The best plan: what to do now, what it brings, and what each other choice gives up."""

import json

import htpy as h

from firearms_core.advice.planner import BestPlan, wording
from firearms_core.errors import InputError

from ..events import View
from . import controls
from .controls import Binding, button

TAKE_ADVICE = "take-advice"
"""Its arg is the index of one of the plan's `choices`."""

# An SMG has some twenty choices, most of them plainly worse.
_CHOICES_IN_VIEW = 6


def advice(plan: BestPlan, view: View, can_act: bool = True) -> h.Node:
    """`can_act` is false while a roll waits, or where the fight may not be changed."""
    can_act = can_act and not plan.problem.starts_in
    holder = h.div(
        ".plan", data_turns=plan.turns, data_score=repr(plan.score), data_final=plan.is_final
    )
    if not plan.mean_damage:
        body = [_lead(plan, can_act=False) if plan.is_final else None, _progress(plan)]
        return holder[body]
    return holder[
        _lead(plan, can_act),
        _progress(plan),
        _next_steps(plan),
        _other_choices(plan, view, can_act),
        _by_turn(plan, view),
        h.p(".hint.plan-left-out")[wording.left_out(plan)],
    ]


def best_now(plan: BestPlan | None, can_act: bool, names_foe: bool) -> h.Node:
    """The short form, for the answer's card. A plan that is still growing may change its mind."""
    if plan is None or not plan.is_final or not (text := wording.best_now(plan, names_foe)):
        return None
    is_off = not can_act or plan.problem.starts_in > 0
    return button(text, TAKE_ADVICE, "0", "plain best-now", id="best-now", disabled=is_off)


def unavailable(fault: InputError) -> h.Node:
    """In place of the advice, when there is no problem to solve."""
    if fault.field == "shooter":
        return h.p(".withdrawn")[f"No plan: {fault.reason}"]
    if fault.field in ("hp", "target"):
        return h.p(".withdrawn")["The best plan needs a standing target with hit points."]
    return h.p(".withdrawn")[f"No plan until {fault.field} is put right: {fault.reason}"]


def _lead(plan: BestPlan, can_act: bool) -> h.Node:
    return h.div(".plan-lead")[
        h.p("#plan-sentence")[h.b[wording.what_to_do(plan)], " ", wording.what_it_brings(plan)],
        can_act and button("Take this advice", TAKE_ADVICE, "0", "loud", id="take-advice"),
    ]


def _progress(plan: BestPlan) -> h.Node:
    text = wording.limits(plan)
    if not plan.is_final:
        text = f"Looking further ahead: turn {plan.turns + 1} of {plan.problem.turns}…"
    return text and h.p(".hint.plan-progress")[text]


def _next_steps(plan: BestPlan) -> h.Node:
    if not (lines := wording.next_step_lines(plan)):
        return None
    return h.div(".plan-next")[h.h3["The next step"], h.ul[(h.li[line] for line in lines)]]


def _other_choices(plan: BestPlan, view: View, can_act: bool) -> h.Node:
    count = len(plan.choices)
    if count == 1:
        return None
    is_unfolded = view.inputs.get("plan.all") == "yes"
    is_long = count > _CHOICES_IN_VIEW + 2
    shown = _CHOICES_IN_VIEW if is_long and not is_unfolded else count
    headers = ["Choice", wording.down_heading(plan.problem)]
    headers += ["Bullets"] * (not plan.problem.scenario.is_plain)
    rows = [_choice(plan, number, can_act) for number in range(shown)]
    label = f"Show only the best {_CHOICES_IN_VIEW}" if is_unfolded else f"Show all {count} choices"
    return h.div(".plan-choices")[
        h.h3["Each choice, played well"],
        controls.table("Choices", headers, rows, "choices"),
        is_long and button(label, "input", "plan.all", value="no" if is_unfolded else "yes"),
    ]


def _choice(plan: BestPlan, number: int, can_act: bool) -> h.Node:
    """The whole row is the target of a tap; its button is there for the keyboard."""
    choice, binding = plan.choices[number], Binding(TAKE_ADVICE, str(number))
    name: h.Node = [
        h.b[choice.label, " (free)" * wording.is_free(plan.problem, choice)],
        " ",
        h.small[wording.gives_up(plan, choice) if number else "the best"],
    ]
    return h.tr(binding.attributes() if can_act else {}, class_=not number and "best")[
        h.th(scope="row")[
            button(name, binding.action, binding.arg, "plain") if can_act else h.div[name]
        ],
        h.td[wording.down_text(plan.problem, choice.mean_down)],
        not plan.problem.scenario.is_plain and h.td[wording.rounds_text(choice.mean_rounds)],
    ]


def _by_turn(plan: BestPlan, view: View) -> h.Node:
    if (by_turn := wording.by_turn(plan)) is None:
        return None
    title, figure, texts = by_turn.heading, by_turn.figure, by_turn.texts
    scale = 1 if figure == "Mean" else 100
    values = [round(scale * value, 4) for value in by_turn.values]
    spec = {
        "kind": "lines",
        "x": "Turn",
        "y": "",
        "percent": scale == 100,
        "places": list(range(1, plan.turns + 1)),
        "mark": None,
        "lines": [{"label": "Played well", "present": True, "values": values, "texts": texts}],
    }
    rows = (h.tr[h.th(scope="row")[turn], h.td[text]] for turn, text in enumerate(texts, 1))
    table = controls.table(f"{title} table", ["Turn", figure], rows)
    label = f"{title}. A table of the same follows."
    return h.div(".plan-by-turn")[
        h.h3[title],
        h.div("#plan-chart.plot", data_chart=json.dumps(spec), role="img", aria_label=label),
        controls.fold(view, "plan-table", "As a table", table),
    ]
