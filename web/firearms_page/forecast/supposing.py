"""The dialog's "Try changes" has boxes, a chart, "Make it fair", and a way to keep the result."""

import htpy as h

from firearms_core.combat import Side
from firearms_core.engine import Task, finish
from firearms_core.fight import turn_passing

from ..shell.actions import Kind, action, step
from ..shell.events import Event, View
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button
from ..widgets.dialog_parts import editable, outcome, undo_offer
from . import SUPPOSED, Sums, fairness
from .glances import PENDING, rough
from .question import CHARTED, ForecastQuestion, SuppositionBox, question_of
from .report import bar
from .runs import ROUGH
from .supposition import AS_IT_IS

_RISK = Binding("input", "forecast.risk")
_RISKS = {str(points): f"{points}%" for points in (25, 5, 10, 50, 75, 90)}
"""The first is the one that is offered."""
_SEEKING, _FOUND = f"{SUPPOSED}seeking", f"{SUPPOSED}found"


def _is_asked(session: Session, event: Event) -> bool:
    return question_of(session) is not None


def _can_be_kept(session: Session, event: Event) -> bool:
    question = question_of(session)
    return question is not None and _is_supposing(question)


def _is_supposing(question: ForecastQuestion) -> bool:
    is_changed = question.asked != AS_IT_IS and not question.has_mistake
    return is_changed and not question.run(question.gangs_up).fault


@action("suppose", Kind.REPEATS, exists=_is_asked, changes_state=False)
def suppose(session: Session, event: Event) -> None:
    """The chart follows the foe whose number was changed last."""
    view, question = session.view, question_of(session)
    assert question
    view.forget(_SEEKING)
    view.forget(_FOUND)
    view.inputs[event.arg] = event.value
    for kind in question.usual:
        if question.count_key(kind) == event.arg:
            view.inputs[CHARTED] = kind


@action("make-fair", exists=_is_asked, changes_state=False)
def make_fair(session: Session, event: Event) -> None:
    session.view.inputs[_SEEKING] = "yes"


@action("suppose-nothing", changes_state=False)
def suppose_nothing(session: Session, event: Event) -> None:
    session.view.forget(SUPPOSED)


@action("keep-supposed", exists=_can_be_kept)
def keep(session: Session, event: Event) -> None:
    view, state, question = session.view, session.state, question_of(session)
    assert question
    subject, asked = question.subject, question.asked
    cast = subject.recast(asked, session.source)
    view.forget(SUPPOSED)
    if not subject.number:
        step(session, "Keep the changes", cast)
        view.report, view.undoable = "", "The board is changed."
        return
    kept = state.campaign.with_preview(subject.number, cast)
    session.keep(state.changing(f"Change {subject.name}", {state.shown: kept}))
    if session.state.campaign != state.campaign:
        view.undoable = f"{subject.name} is changed."
    # The encounter cannot hold what is supposed of the party, so that stays in its boxes.
    view.inputs |= {box.key: box.text for box in _of_the_party(question)}


@action("start-supposed", exists=_can_be_kept)
def start(session: Session, event: Event) -> None:
    """The encounter stays as it was prepared."""
    view, question = session.view, question_of(session)
    assert question
    subject, dice = question.subject, session.source
    fight = subject.supposed(question.asked, dice)
    started = turn_passing.start_fight(fight, dice, subject.copies_share)
    step(session, f"Start {subject.name}", started)
    view.dialog, view.inputs["pane"], view.report = "", "board", ""
    view.undoable = f"{subject.name} has started as you supposed, in place of any other foes."
    if subject.is_rested and subject.can_rest:
        view.undoable += " The party has not rested."


def _of_the_party(question: ForecastQuestion) -> list[SuppositionBox]:
    party = Side.PARTY.value
    changed = (box for box in question.boxes if box.choices and box.is_changed)
    return [box for box in changed if box.key == SUPPOSED + party or box.text == party]


def fair_work(view: View, question: ForecastQuestion) -> Sums:
    """The number that it finds goes into its box, so the caller must ask afresh afterwards."""
    points = controls.chosen(view, _RISK.arg, _RISKS)
    search = Task(lambda: fairness.nearest_count(question.run_at, int(points) / 100, question.most))
    yield from (False for _ in search.result())
    count = finish(search.result())
    view.forget(_SEEKING)
    if count is not None:
        view.inputs[question.count_key(question.charted)] = str(count)
        view.inputs[_FOUND] = f"{question.charted} × {count} comes nearest to {points}%."
    yield True


def is_seeking(view: View, question: ForecastQuestion) -> bool:
    return _SEEKING in view.inputs and bool(question.charted) and not question.has_mistake


def draw(now: Situation, question: ForecastQuestion) -> h.Element:
    return h.section("#supposing", aria_labelledby="supposing-title")[
        h.h3("#supposing-title")["Try changes"],
        h.div(".fields")[(_box(question, box) for box in question.boxes)],
        bool(question.charted) and [_chart(question), _fair(now.view, question)],
        _keeping(now, question),
    ]


def _box(question: ForecastQuestion, box: SuppositionBox) -> h.Element:
    binding = Binding("suppose", box.key)
    state = ControlState(box.text, box.error, placeholder=box.usual, unit=question.unit)
    if box.field:
        control: h.Node = controls.control(box.field, binding, state, box.label)
    else:
        choices = controls.options((box.choices or {}).items(), box.text)
        control = controls.select(box.label, choices, binding, state)
    return h.div(class_=box.is_changed and "supposed")[control]


def _chart(question: ForecastQuestion) -> h.Element:
    """A tap on a bar supposes that many."""
    kind, present = question.charted, question.count

    def column(count: int) -> h.Element:
        run = question.subject.begun(question.at(count), question.gangs_up)
        figures = run.known(ROUGH) if run and not question.has_mistake else None
        share = figures.p_new_down if figures else 0
        figure = rough(share) if figures else "–" if run and run.fault else PENDING
        return h.li[
            button(
                bar(figure, share, str(count)),
                "suppose",
                question.count_key(kind),
                "plain",
                value=str(count),
                id=f"risk-bar-{count}",
                aria_label=f"With {count}: {figure}",
                aria_pressed=str(count == present).lower(),
            )
        ]

    return h.figure("#risk-by-number")[
        h.figcaption[f"Rough risk by number: {kind}"],
        h.ol(".bars")[map(column, question.bars)],
    ]


def _fair(view: View, question: ForecastQuestion) -> h.Node:
    risk, kinds = controls.chosen(view, _RISK.arg, _RISKS), [(k, k) for k in question.usual]
    risks = sorted(_RISKS.items(), key=lambda pair: int(pair[0]))
    foe = question.charted
    return [
        h.div(".fair")[
            len(kinds) > 1
            and controls.select(
                "Vary", controls.options(kinds, foe), Binding("suppose", CHARTED), ControlState(foe)
            ),
            controls.select(
                "For a risk of", controls.options(risks, risk), _RISK, ControlState(risk)
            ),
            button("Make it fair", "make-fair", disabled=question.has_mistake),
        ],
        h.p("#fair-found.hint", role="status")[
            "Trying each number…" if is_seeking(view, question) else view.entered(_FOUND)
        ],
    ]


def _keeping(now: Situation, question: ForecastQuestion) -> h.Node:
    is_idle, is_prepared = not _is_supposing(question), bool(question.subject.number)
    changes = sum(box.is_changed for box in question.boxes)
    is_all_the_partys = is_prepared and changes == len(_of_the_party(question))
    buttons = h.div(".row")[
        button("Keep", "keep-supposed", style="loud", disabled=is_idle or is_all_the_partys),
        is_prepared and button("Start it so", "start-supposed", disabled=is_idle),
        button("Reset", "suppose-nothing", disabled=not changes),
    ]
    note = "Nothing changes until you keep it."
    if is_prepared and _of_the_party(question):
        note = "An encounter cannot keep the party's cover or surprise, but it can start so."
    return [
        editable(now, [buttons, undo_offer(now)]),
        outcome(now.view, "keep-supposed", "start-supposed"),
        h.p("#keeping.hint")[note],
    ]
