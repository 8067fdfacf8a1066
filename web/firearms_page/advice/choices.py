"""With a plan, one table shows its choices, then fire for effect, then the pins."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import htpy as h

from firearms_core.advice import Comparison, OptionRow
from firearms_core.advice.planner import BestPlan, PlanAct, PlanChoice, figures, wording
from firearms_core.engine import Figure, Work
from firearms_core.fight import targeting
from firearms_core.text import hundredths

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button
from ..widgets.figures import cell
from . import options
from .plan import TAKE_ADVICE

# An SMG has some twenty choices, most of them plainly worse.
_IN_VIEW = 6


def side_by_side(now: Situation, plan: BestPlan, comparison: Comparison | None) -> Work[h.Node]:
    """There is no `comparison` while the gun cannot fire."""
    ways, pins = (comparison.options, comparison.pins) if comparison else ((), ())
    if is_at_an_ally := bool(targeting.allies_aimed_at(now.fight)):
        # The plan is about the foes, and the form's own options are not.
        ways = ()
    is_unfolded, columns = options.is_unfolded(now), figures.columns(plan, keeps_first=bool(pins))
    can_hurt = any(choice.mean_damage for choice in plan.choices) and not plan.is_to_move
    choices = [(at, c, _way_of(c, ways)) for at, c in enumerate(plan.choices) if can_hurt]
    effects = [row for row in ways if row.option.for_effect and not row.way.costs_turn]
    most = _IN_VIEW if len(choices) > _IN_VIEW + 2 else len(choices)
    kept = [(at, choice, way) for at, choice, way in choices if at < most or (way and way.present)]
    best_effects = [row for row in effects if comparison and not options.folds(comparison, row)]
    folded = len(choices) + len(effects) - len(kept) - len(best_effects)
    if not is_unfolded:
        choices, effects = kept, best_effects
    rows = [*(way for _, _, way in choices if way), *effects, *pins]
    own = {c.name: c.column for row in rows for c in row.own_chances if c.column and c.can_arise}
    opening = {column.turn: column for column in reversed(columns)}
    first_turn = sum(column.turn == 1 for column in columns)

    def cells(texts: Sequence[str], row: OptionRow | None) -> h.Node:
        chances = {name: Figure(value) for name, value in row.chances} if row else {}
        figured = [
            h.td(class_=c.turn > 1 and c is opening[c.turn] and "opens")[text]
            for c, text in zip(columns, texts, strict=True)
        ]
        own_cells = [cell(name, chances.get(name)) for name in own]
        return figured[:first_turn], own_cells, figured[first_turn:]

    body: list[h.Node] = []
    for number, choice, way in choices:
        texts = [column.text(column.value(choice)) for column in columns]
        body.append(_choice(now, plan, number, way, cells(texts, way)))
    for row in *effects, *pins:
        assert comparison
        known = yield from _one_action(row, plan.problem.foes)
        texts = [known.get(column.figure, "–") if column.turn == 1 else "–" for column in columns]
        marks = comparison.verdict.marks(row) if row.option.for_effect else []
        body.append(options.option_row(now, comparison, row, cells(texts, row), marks))
    for_effect = comparison.verdict.for_effect if comparison and not is_at_an_ally else ""
    return [
        for_effect and h.p("#verdict.beside-plan")[for_effect],
        bool(body)
        and controls.scroller(
            "Options", h.table(".options")[_head(plan, columns, own), h.tbody[body]]
        ),
        bool(choices) and h.p(".footnote")[wording.left_out(plan)],
        bool(pins)
        and h.p(".footnote")["A pin's figures are for one whole action, as it was pinned."],
        options.buttons(now, folded, can_pin=comparison is not None),
        _next_steps(now, plan),
    ]


def _way_of(choice: PlanChoice, ways: Sequence[OptionRow]) -> OptionRow | None:
    """This option sets the form to the choice, if any does."""
    for row in ways if choice.act is PlanAct.FIRE else ():
        scenario = row.scenario
        is_alike = all(getattr(scenario, name) == value for name, value in choice.values.items())
        if is_alike and not row.way.costs_turn:
            return row
    return None


def _one_action(row: OptionRow, foes: int) -> Work[Mapping[str, str]]:
    """The row's figures take the names of the plan's columns, and their meanings."""
    wounds = 0.0
    for target in row.odds.targets:
        wounds += yield from target.mean_wounds()
    known = {"rounds": figures.mean_text(row.rounds), "damage": figures.mean_text(wounds)}
    if drop := row.figures.get("p_drop"):
        known["down"] = drop.text if row.counts or foes == 1 else hundredths(drop.low)
    return known


def _next_steps(now: Situation, plan: BestPlan) -> h.Node:
    if not (lines := wording.next_step_lines(plan)):
        return None
    steps = h.ul[(h.li[line] for line in lines)]
    return controls.fold(now.view, "plan-next", "After the best choice", steps)


def _head(plan: BestPlan, columns: Sequence[figures.PlanColumn], own: Mapping[str, str]) -> h.Node:
    headings = [(column.turn, column.heading) for column in columns]
    headings = sorted([*headings, *((1, name) for name in own.values())], key=lambda h: h[0])

    def periods() -> Iterator[h.Node]:
        for turn, run in groupby(headings, lambda heading: heading[0]):
            span = len(list(run))
            yield h.th(".period", scope="colgroup", colspan=span)[
                figures.period(plan.problem, turn)
            ]

    return h.thead[
        h.tr[h.th(scope="col", rowspan=2)["Choice"], periods()],
        h.tr[(h.th(scope="col")[heading] for _, heading in headings)],
    ]


def _choice(
    now: Situation, plan: BestPlan, number: int, way: OptionRow | None, cells: h.Node
) -> h.Node:
    """A tap on a row only sets the form. A choice that the form cannot show has a button."""
    label = wording.row_label(plan.problem, plan.choices[number])
    mark = not number and h.span(".mark")["best"]
    if way:
        return options.tappable_row(now, label, options.choosing(way), way, mark, cells)
    can_act = not now.session.is_frozen and not plan.problem.starts_in
    take = button("Do it", TAKE_ADVICE, str(number), "plain aside", aria_label=f"{label}: do it")
    return h.tr[h.th(scope="row")[h.div[h.span[label], mark, can_act and take]], cells]
