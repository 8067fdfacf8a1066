"""The forecast's dialog is drawn here, and its figures are worked out in this order."""

import htpy as h

from firearms_core.fight import roster

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button
from . import BOARD, Sums, glances, report, supposing
from .question import ForecastQuestion, question_of
from .runs import FIRST, ROUGH, SHARP, sharpened
from .subjects import PARTY_KEY, PARTY_STATES


def draw(now: Situation) -> h.Node:
    view, question = now.view, question_of(now.session)
    back = (
        view.subject != str(BOARD)
        and h.div(".row")[button("Back to the campaign", "dialog", "campaigns")]
    )
    if question is None:
        most = roster.MAX_CREATURES
        why = f"That encounter is gone, is empty, or makes over {most} creatures with the party."
        return [h.p(".withdrawn")[why], back]
    subject = question.subject
    runs = {} if question.has_mistake else {g: question.run(g) for g in (False, True)}
    figures = {each: runs[each].known() if runs else None for each in (False, True)}
    run = runs.get(question.gangs_up)
    combat = run.matchup.combat if run and run.matchup else subject.fight
    instead = glances.why_not(run) if run else h.p(".caution")["Correct the box under Try changes."]
    return [
        _lead(now, question),
        report.both_figures(view, figures),
        h.div(".forecast")[
            h.div[report.details(combat, figures[question.gangs_up], instead)],
            supposing.draw(now, question),
            report.folds(view, subject.fight, run),
        ],
        back,
    ]


def _lead(now: Situation, question: ForecastQuestion) -> h.Element:
    subject, fight = question.subject, question.subject.fight
    return h.div(".forecast-lead")[
        h.h3[f"From now, in round {fight.round}" if fight.round else subject.name],
        subject.can_rest
        and controls.switch(now.view, "The party", PARTY_KEY, PARTY_STATES, hidden=True)[1],
    ]


def work(now: Situation) -> Sums:
    view, question = now.view, question_of(now.session)
    if question and supposing.is_seeking(view, question):
        yield from supposing.fair_work(view, question)
        question = question_of(now.session)
    if question is None or question.has_mistake:
        return
    runs = [question.run(question.gangs_up), question.run(not question.gangs_up)]
    yield from sharpened(runs, FIRST)
    yield from report.logs_work(view, runs[0])
    yield from _chart_work(question, FIRST)
    yield from sharpened(runs, ROUGH)
    yield from sharpened(runs, SHARP)
    yield from _chart_work(question, ROUGH)


def _chart_work(question: ForecastQuestion, stage: int) -> Sums:
    for count in question.bars if question.charted else ():
        yield from question.subject.work(question.at(count), question.gangs_up, stage)
