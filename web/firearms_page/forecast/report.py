"""A full report has both figures, the sentence, each character, the spread and two logs."""

from collections.abc import Mapping
from functools import lru_cache

import htpy as h

from firearms_core.combat import Combat, Side
from firearms_core.engine import Task, finish
from firearms_core.forecasting import Examples, Forecast, examples, wording
from firearms_core.tactics import takes_part

from ..shell.events import View
from ..widgets import controls
from ..widgets.controls import Binding, ControlState
from ..widgets.names import clipped, openings
from . import Sums
from .glances import PENDING, meter, risk
from .runs import Run

_FOCUS = Binding("input", "forecast.focus")
_FOCUSES = {"spread": "Foes spread fire", "gang": "Foes gang up"}
_LOGS = {"typical-fight": "A typical fight", "bad-fight": "A bad fight, one in a hundred"}
_MOST_COLUMNS = 7


def gangs_up(view: View) -> bool:
    return controls.chosen(view, _FOCUS.arg, _FOCUSES) == "gang"


def both_figures(view: View, figures: Mapping[bool, Forecast | None]) -> h.Element:
    """The two figures are also the choice of which one the rest of the report is about."""

    def tile(key: str, own: Forecast | None) -> h.Node:
        figure = h.b(id=f"risk-{key}", data_fights=own.fights if own else None)[risk(own)]
        return [_FOCUSES[key], " ", h.span[figure, " ", h.small["someone drops"]], meter(own)]

    tiles = ((key, tile(key, figures[key == "gang"])) for key in _FOCUSES)
    chosen = ControlState(controls.chosen(view, _FOCUS.arg, _FOCUSES))
    return h.div("#both-risks.kept-in-view")[
        controls.chips("The foes' tactics", tiles, _FOCUS, chosen, hidden=True)
    ]


def details(combat: Combat, figures: Forecast | None, instead: h.Node) -> h.Node:
    """Without figures it takes the same room, so that no control moves under a finger."""
    party = [c for c in combat.creatures.values() if c.side is Side.PARTY and takes_part(combat, c)]
    opening_of = openings(party)
    names = [clipped(own.name, opening_of[own.name]) for own in party if not own.is_down]
    return [
        h.div("#forecast-sentence.verdict")[wording.summary(figures) if figures else instead],
        bool(names) and [_rows(names, figures), _spread(len(party), figures)],
        h.p("#forecast-margin.hint")[wording.margin(figures) if figures else None],
    ]


def _rows(names: list[h.Element], figures: Forecast | None) -> h.Element:
    rows = [wording.row(figures, each) for each in figures.party] if figures else []
    rows = rows or [{"Drops": PENDING}] * len(names)
    lines = (
        h.tr[h.th(scope="row")[name], (h.td[text] for text in row.values())]
        for name, row in zip(names, rows, strict=True)
    )
    return h.div("#forecast-rows")[controls.table("Each character", ["Who", *rows[0]], lines)]


def _spread(party: int, figures: Forecast | None) -> h.Element:
    def column(count: int) -> h.Element:
        is_last = count == _MOST_COLUMNS - 1 < party
        label = f"{count}+" if is_last else "All" if count == party else str(count or "None")
        if not figures:
            return h.li[bar(PENDING, 0, label)]
        share = sum(figures.p_down_count[count : None if is_last else count + 1])
        return h.li[bar(wording.chance(figures, share), share, label)]

    return h.figure("#forecast-spread")[
        h.figcaption["How many are down at the end"],
        h.ol(".bars")[map(column, range(min(party + 1, _MOST_COLUMNS)))],
    ]


def bar(figure: str, share: float, label: str) -> h.Node:
    """The label comes first for a screen reader, and is drawn at the foot."""
    return [h.b[label], " ", h.i(style=f"--share:{share:.2f}"), h.small[figure]]


@lru_cache(maxsize=2)
def _logs(run: Run) -> tuple[Task[Examples], list[Examples]]:
    """The list holds the task's result, once there is one."""
    matchup = run.matchup
    assert matchup
    return Task(lambda: examples(matchup)), []


def logs_work(view: View, run: Run) -> Sums:
    if run.known() and not view.shown.isdisjoint(_LOGS) and not _logs(run)[1]:
        task, told = _logs(run)
        yield from (False for _ in task.result())
        told.append(finish(task.result()))
        yield True


def folds(view: View, combat: Combat, run: Run | None) -> h.Element:
    told = _logs(run)[1] if run and run.known() else []

    def log(index: int, name: str) -> h.Node:
        if name not in view.shown:
            return None
        if not told:
            return h.p(".withdrawn")[PENDING]
        lines = (h.p[h.b[line] if _is_heading(line) else line] for line in told[0][index])
        return h.div(".told", tabindex="0", role="region", aria_label=_LOGS[name])[lines]

    tactics = h.ul[(h.li[line] for line in wording.tactics(combat))]
    return h.div("#forecast-folds")[
        controls.fold(view, "forecast-tactics", "The tactics, and their limits", tactics),
        (controls.fold(view, n, _LOGS[n], log(index, n)) for index, n in enumerate(_LOGS)),
    ]


def _is_heading(line: str) -> bool:
    return not line.endswith(".")
