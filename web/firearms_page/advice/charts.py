"""The charts' data and the tables behind them are made here. Chart.js does the drawing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

import htpy as h

from firearms_core import advice
from firearms_core.advice import Comparison, Curve, OptionRow, Plotter
from firearms_core.engine import Work
from firearms_core.scenario import Odds, Scenario
from firearms_core.schema import Length, bounds_of

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import chosen

# The chart stops where the chance of more is under this; the table goes on to the end.
_TAIL = 0.0005
_ROWS_PER_SLICE = 50
# More lines than this cannot be told apart.
_MOST_OPTIONS = 16

DAMAGE_KINDS = {"exactly": "Exactly", "at-least": "At least"}
AXES = {"range": "Against range", "ac": "Against AC"}


@dataclass(frozen=True)
class _ChartLine:
    label: str
    row: OptionRow
    present: bool


@dataclass(frozen=True)
class _ChartPoint:
    """`at` is where a figure starts, `x` the same in the chart's units, and `label` its stretch."""

    at: Length
    x: float
    label: str


def target_names(now: Situation) -> dict[str, str]:
    return {str(slot): name for slot, name in enumerate(now.target_names)}


def metrics(now: Situation) -> dict[str, str]:
    labels = advice.COUNTED_METRICS if _counts(now) else advice.METRICS
    has_hp = None not in now.form.hp
    return {name: label for name, label in labels.items() if has_hp or name != "p_drop"}


def axes(now: Situation) -> dict[str, str]:
    return {name: label for name, label in AXES.items() if name in now.form.live_fields}


def _counts(now: Situation) -> bool:
    return any(scenario.target_count > 1 for scenario in (now.form, *now.pins))


def damage_switches(now: Situation) -> h.Node:
    names = target_names(now)
    return [
        _switch(now, "Chance of each total", "damage.kind", DAMAGE_KINDS),
        len(names) > 1 and _switch(now, "Target", "damage.target", names),
    ]


def curve_switches(now: Situation) -> h.Node:
    return [
        _switch(now, "Figure", "curves.metric", metrics(now)),
        _switch(now, "Axis", "curves.axis", axes(now)),
    ]


def _switch(now: Situation, legend: str, key: str, labels: Mapping[str, str]) -> h.Node:
    return controls.switch(now.view, legend, key, labels, hidden=True)[1]


def _figure(label: str, spec: Mapping[str, object]) -> h.Element:
    return h.div(".plot", data_chart=json.dumps(spec), role="img", aria_label=label)


def damage(now: Situation, odds: Odds) -> Work[h.Node]:
    target = odds.targets[int(chosen(now.view, "damage.target", target_names(now)))]
    is_cumulative = chosen(now.view, "damage.kind", DAMAGE_KINDS) == "at-least"
    spread = yield from target.spread()
    series, last = (yield from spread.chances(is_cumulative)), spread.last_likely(_TAIL)
    spec = {
        "kind": "bars",
        "x": "Total damage" + (" (at least)" if is_cumulative else ""),
        "values": [round(100 * chance, 4) for chance in series.chances[: last + 1]],
        "texts": series.texts[: last + 1],
        "mark": target.hp if target.hp is not None and target.hp <= last else None,
        "markLabel": f"{target.hp} hp",
    }
    rows = []
    if "damage-table" in now.view.shown:
        columns = (yield from spread.chances()), (yield from spread.chances(at_least=True))
        for total, is_possible in enumerate(spread.possible):
            if is_possible:
                cells = [h.td[column.texts[total]] for column in columns]
                rows.append(controls.markup(h.tr[h.th(scope="row")[total], cells]))
            if total % _ROWS_PER_SLICE == 0:
                yield
    table = rows and controls.table("Damage table", ["Total", *DAMAGE_KINDS.values()], rows, "long")
    return [
        _figure("The chance of each damage total. A table of the same follows.", spec),
        controls.fold(now.view, "damage-table", "As a table", table or None),
    ]


def option_curves(now: Situation, comparison: Comparison) -> Work[h.Node]:
    form, metric = now.form, chosen(now.view, "curves.metric", metrics(now))
    by_range = chosen(now.view, "curves.axis", axes(now)) == "range"
    lines = _lines(comparison, metric)
    fewer = _thinned(lines, comparison)
    curves = yield from _curves(form, fewer, Plotter(metric, _counts(now)), by_range)
    places = _range_places(form, curves) if by_range else _ac_places(curves)
    columns = [[curve.at(place.at) for place in places] for _, curve in curves]
    texts = [[figure.text if figure else "–" for figure in column] for column in columns]
    yield
    title, name = f"Range ({form.unit.symbol})" if by_range else "AC", metrics(now)[metric]
    scale = 100 if metric != "mean_damage" and not _counts(now) else 1
    spec = {
        "kind": "steps" if by_range else "lines",
        "x": title,
        "y": name,
        "percent": scale == 100,
        "places": [place.x for place in places],
        "titles": [place.label if by_range else f"AC {place.label}" for place in places],
        "end": _x(form, max(curve.end for _, curve in curves)) if by_range else places[-1].x,
        "mark": _x(form, form.range[0]) if by_range else bounds_of(form.ac[0]).least,
        "markLabel": "now",
        "lines": [
            {
                "label": line.label,
                "present": line.present,
                "values": [figure and round(float(figure.low) * scale, 4) for figure in column],
                "texts": text,
                "end": _x(form, curve.end) if by_range else curve.end,
            }
            for (line, curve), column, text in zip(curves, columns, texts, strict=True)
        ],
    }
    rows = []
    for at, place in enumerate(places if "curves-table" in now.view.shown else ()):
        cells = (h.td[text[at]] for text in texts)
        rows.append(controls.markup(h.tr[h.th(scope="row")[place.label], cells]))
        yield
    headers = ["Range" if by_range else title, *(line.label for line, _ in curves)]
    table = controls.table(f"{name} table", headers, rows, "long") if rows else None
    return [
        _figure(f"{name} of each option against {title}. A table of the same follows.", spec),
        h.p(".hint")[
            "Tap the chart to read its figures, or a name to hide that line.",
            len(fewer) < len(lines) and " Only some options are drawn: choose one to see its line.",
        ],
        controls.fold(now.view, "curves-table", "As a table", table),
    ]


def _lines(comparison: Comparison, metric: str) -> list[_ChartLine]:
    """Options that differ only in the bullets spent for effect share a line."""
    lines: list[_ChartLine] = []
    for row in (*comparison.options, *comparison.pins):
        last = lines[-1].row if lines else None
        if (
            last
            and last.option.for_effect
            and row.option.for_effect
            and _rolls(last) == _rolls(row)
        ):
            present = lines[-1].present or row.present
            lines[-1] = replace(lines[-1], label=f"{last.option.label} or more", present=present)
        elif metric in row.figures:
            lines.append(_ChartLine(row.option.label, row, row.present))
    return lines


def _thinned(lines: Sequence[_ChartLine], comparison: Comparison) -> list[_ChartLine]:
    """The options are thinned evenly, but the present one, the winners and the pins stay."""
    every = ceil(sum(not line.row.pinned for line in lines) / _MOST_OPTIONS)
    winners = [row.option.label for row in comparison.verdict.winners.values()]
    return [
        line
        for at, line in enumerate(lines)
        if line.row.pinned or line.present or line.row.option.label in winners or at % every == 0
    ]


def _rolls(row: OptionRow) -> object:
    return row.option.preparation, row.scenario.plan.shots


def _curves(
    form: Scenario, lines: Sequence[_ChartLine], plotter: Plotter, by_range: bool
) -> Work[list[tuple[_ChartLine, Curve]]]:
    span = advice.range_span([line.row.scenario for line in lines], form.range[0])
    curves, drawn = [], set()
    for line in lines:
        if by_range:
            curve = yield from plotter.against_range(line.row.way, span)
        else:
            curve = yield from plotter.against_ac(line.row.way, bounds_of(form.ac[0]).least)
        shape = tuple((start, figure.text) for start, figure in curve.points)
        # An option that gains nothing here may still gain at another range or AC.
        if line.present or not line.row.folded or shape not in drawn:
            curves.append((line, curve))
            drawn.add(shape)
    return curves


def _range_places(form: Scenario, curves: Sequence[tuple[_ChartLine, Curve]]) -> list[_ChartPoint]:
    farthest, grain = max(curve.end for _, curve in curves), form.range_kind().grain
    starts = {start for _, curve in curves for start, _ in curve.points}
    starts |= {curve.end + grain for _, curve in curves if curve.points and curve.end < farthest}
    bands = advice.range_bands(form, starts, farthest)
    return [_ChartPoint(band.start, _x(form, band.start), band.label) for band in bands]


def _ac_places(curves: Sequence[tuple[_ChartLine, Curve]]) -> list[_ChartPoint]:
    return [_ChartPoint(ac, int(ac), str(ac)) for ac, _ in curves[0][1].points]


def _x(form: Scenario, length: Length) -> float:
    return round(float(form.range_kind().amount(length, form.unit)), 3)
