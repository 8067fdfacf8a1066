"""`firearms compare` sets every way to fire side by side."""

from collections.abc import Iterator, Sequence

from ...advice import TURNS, Comparison, OptionRow, best_by_ac, compare_options
from ...engine import breakdown
from ...reading import MAX_PINS, read_pins
from ...scenario import Scenario
from ...text import counted, percent
from .. import inputs
from ..layout import as_json, joined, table, wrapped
from ..phrases import heading, house_terms, target_line
from ..progress import Progress
from ..request import Command, Request, Setting

ABSENT = "-"
PIN = Setting(
    "pin", "LINK", f"One more row: a link, or its part after the #. Up to {MAX_PINS}.", repeats=True
)


def run(request: Request) -> str:
    armoury = inputs.armoury(request)
    scenario = inputs.scenario(request, armoury)
    pins = read_pins(request.settings.get("pin", ()), scenario.rules, armoury)
    if scenario.has_unknown_ac and not pins:
        with Progress() as progress:
            best = progress.run(best_by_ac(scenario), "Comparing the options")
        if "json" in request.settings:
            return as_json(best.as_dict())
        return joined(heading(scenario), wrapped(best.sentence))
    with Progress() as progress:
        comparison = progress.run(compare_options(scenario, pins), "Comparing the options")
        if "json" in request.settings:
            progress.work_out(comparison.all_figures())
    if "json" in request.settings:
        return as_json(comparison.as_dict())
    return _report(scenario, comparison)


def _report(scenario: Scenario, result: Comparison) -> str:
    rows = [row for row in result.options if not row.folded] + list(result.pins)
    labels = [f"{'>' if row.present else ' '} {row.option.label}" for row in rows if not row.pinned]
    labels += (f"  Pin {number + 1}" for number in range(len(result.pins)))
    columns = _columns(rows)
    figures = [["", *columns, ""]]
    for label, row, *cells in zip(labels, rows, *columns.values(), strict=True):
        figures.append([label, *cells, ", ".join(_marks(result, row))])
    down = "First target down by" if any(row.counts for row in rows) else "Down by the end of"
    turns = [[down, *(f"Turn {turn + 1}" for turn in range(TURNS))]]
    turns += (
        [label, *(turn.text for turn in row.turns)]
        for label, row in zip(labels, rows, strict=True)
        if row.turns
    )
    several = scenario.target_count > 1
    targets = (target_line(scenario, number, several) for number in range(scenario.target_count))
    return joined(
        "\n".join([heading(scenario), *targets]),
        wrapped(result.verdict.sentence),
        table(figures, left=(0, 1, len(figures[0]) - 1)),
        table(turns) if len(turns) > 1 else "",
        "\n".join(_legend(result, rows)),
    )


def _columns(rows: Sequence[OptionRow]) -> dict[str, list[str]]:
    """It gives the cells under each heading. A pin may have figures that the other rows lack."""

    def figure(name: str) -> list[str]:
        return [row.figures[name].text if name in row.figures else ABSENT for row in rows]

    columns = {
        "To hit": [breakdown.to_hit_line(row.scenario.plan) for row in rows],
        "Hit": figure("p_hit"),
        "Damage": figure("mean_damage"),
        "Drop": figure("p_drop"),
        "Rounds": [str(row.rounds or ABSENT) for row in rows],
        "Per round": figure("damage_per_round"),
    }
    for place, row in enumerate(rows):
        for name, chance in () if row.scenario.is_plain else row.chances:
            cells = columns.setdefault(name.removeprefix("p_").title(), [ABSENT] * len(rows))
            cells[place] = percent(chance)
    return {title: cells for title, cells in columns.items() if set(cells) != {ABSENT}}


def _marks(result: Comparison, row: OptionRow) -> list[str]:
    return [*result.verdict.marks(row), *["costs a turn"] * row.way.costs_turn]


def _legend(result: Comparison, shown: Sequence[OptionRow]) -> Iterator[str]:
    if any(row.present for row in result.options):
        yield "> is the option now set."
    if any(row.counts for row in shown):
        yield "With several targets, Hit, Damage and Drop are means over all of them."
    for number, pin in enumerate(result.pins, 1):
        yield f"Pin {number} is {pin.option.label}."
    yield from house_terms([row.scenario.plan for row in shown])
    if folded := sum(row.folded for row in result.options):
        yield f"Not shown: {counted(folded, 'option')} no better than a cheaper one."


COMMAND = Command("Every way to fire, side by side.", run, (*inputs.COMMON, PIN))
