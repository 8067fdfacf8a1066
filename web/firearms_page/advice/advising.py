"""The page sets the planner a problem, and lets the player take up an option or a plan."""

from collections.abc import Hashable

import htpy as h

from firearms_core import form
from firearms_core.advice import ways_to_fire
from firearms_core.advice.planner import PlanAct, PlanChoice, Problem
from firearms_core.errors import InputError
from firearms_core.fight import Fight, planning
from firearms_core.fight.advised import Adviser

from ..calculator import rolling
from ..shell.actions import Kind, action, arg_in, edit, step
from ..shell.drawing import Drawings
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import fold
from . import by_ac, plan
from .odds_regions import OddsRegions
from .plan_controls import asked, plan_controls
from .plan_progress import PlanProgress


class _Poser:
    """Posing a problem plays the turns ahead, so the last one is kept until the fight changes."""

    def __init__(self) -> None:
        self._kept: tuple[Fight, dict[str, str], Problem | InputError] | None = None

    def problem(self, now: Situation) -> Problem | InputError:
        if now.editing.form.drafts and now.mistake:
            return now.mistake
        fight, settings = now.fight, asked(now.view)
        if self._kept is None or self._kept[0] is not fight or self._kept[1] != settings:
            try:
                self._kept = fight, settings, planning.problem(fight, settings)
            except InputError as fault:
                self._kept = fight, settings, fault
        return self._kept[2]


_problem = _Poser().problem
_progress = PlanProgress()


def controls(now: Situation) -> h.Node:
    if now.fight.round:
        return fold(now.view, "more-advice", "The plan and the options", plan_controls(now))
    return plan_controls(now)


def inputs(now: Situation) -> dict[str, Hashable]:
    problem = _problem(now)
    key = problem if isinstance(problem, Problem) else str(problem)
    return {"plan": key, "plan-short": now.scenario if now.form.has_unknown_ac else key}


def has_plan(now: Situation) -> bool:
    return isinstance(_problem(now), Problem)


def drawings(now: Situation, odds: OddsRegions) -> Drawings:
    """The plan is worked out only while it, its table or its short form is in view."""
    problem, can_act = _problem(now), not now.session.is_frozen
    if isinstance(problem, InputError):
        _progress.drop()
        yield "plan", plan.unavailable(problem, now.fight.rule_set)
        yield "plan-short", by_ac.short(now, (yield from odds.best_by_ac(now)))
    elif now.view.shown & {"plan", "options", "plan-short"}:
        is_at_another = bool(problem.names) and problem.names[0] != now.target_names[0]
        for horizon in _progress.horizons(problem):
            yield ("plan", plan.advice(horizon, can_act, is_at_another)) if horizon else None
            if horizon and "options" in now.view.shown:
                yield "options", (yield from odds.beside(now, horizon))
            if horizon and horizon.has_all_turns:
                yield "plan-short", plan.best_now(horizon, can_act, is_at_another)


def _choice(session: Session, event: Event) -> PlanChoice | None:
    problem = _problem(Situation.of(session))
    return _progress.choice(problem, event.arg) if isinstance(problem, Problem) else None


@action(plan.TAKE_ADVICE, exists=lambda session, event: _choice(session, event) is not None)
def take_advice(session: Session, event: Event) -> None:
    choice = _choice(session, event)
    assert choice
    taken = planning.take_advice(session.fight, choice, rolling.own_dice(session))
    if choice.act is PlanAct.FIRE:
        rolling.show(session, taken)
    else:
        step(session, choice.label, taken)


@action(plan.CLOSE_IN, exists=lambda session, event: _choice(session, event) is not None)
def close_in(session: Session, event: Event) -> None:
    step(session, f"{session.fight.shooter.name} closes in", planning.close_in(session.fight))


def adviser(session: Session) -> Adviser:
    """The plan is at hand, unless the page was opened again in the middle of the roll."""
    return planning.adviser_of_roll(
        session.fight, lambda fight: _progress.at_once(planning.problem(fight, asked(session.view)))
    )


@action("option")
def choose_option(session: Session, event: Event) -> None:
    """Looking spends nothing, so a row that costs a turn leaves that to its own button."""
    now = Situation.of(session)
    ways = ways_to_fire(now.scenario, now.next_turn) if now.scenario else ()
    if (way := next((way for way in ways if way.option.label == event.arg), None)) is None:
        return
    # The number of targets follows the way of firing by itself.
    fields = (way.declared.fields[name] for name in way.option.changes)
    typed = {f.name: way.declared.text(f.name) for f in fields if f.tactic and not f.condition}
    edit(session, way.option.label, session.editing.typed(typed))
    if way.costs_turn and (needed := way.option.preparation):
        session.view.preparation = needed.name


_is_pinned = arg_in(lambda session: range(len(session.editing.form.pins)))


@action("pin")
def pin(session: Session, event: Event) -> None:
    session.keep(session.state.with_form(form.pin(session.editing).form))


@action("unpin", Kind.DESTROYS, exists=_is_pinned)
def unpin(session: Session, event: Event) -> None:
    session.keep(session.state.with_form(form.unpin(session.editing, int(event.arg)).form))


@action("use-pin", exists=_is_pinned)
def use_pin(session: Session, event: Event) -> None:
    edit(session, "Use a pinned shot", form.use_pin(session.editing, int(event.arg)))
    if session.fight.is_under_way:
        session.view.report = "The pinned gun and way of firing, at the present target and range."
    now = Situation.of(session)
    if form.has_other_rules(now.pins[int(event.arg)], now.form):
        session.view.report += (
            " It was pinned under other house rules. Yours stay, so the odds may not be its row's."
        )
