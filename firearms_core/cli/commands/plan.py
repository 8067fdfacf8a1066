"""`firearms plan` prints the best way to play the next few turns."""

from ...advice.planner import (
    PLAN_FIELDS,
    BestPlan,
    Problem,
    figures,
    plan_best,
    read_problem,
    wording,
)
from ...text import counted
from .. import inputs, lists
from ..layout import as_json, joined, table, wrapped
from ..phrases import heading
from ..progress import Progress
from ..request import Command, Request, Setting

SETTINGS = tuple(
    Setting(name, "VALUE", field.help + (f" Default: {field.default}." if field.default else ""))
    for name, field in PLAN_FIELDS.items()
)
JSON = Setting(inputs.JSON.name, None, "Print JSON.")


def run(request: Request) -> str:
    asked = {name: request.setting(name) for name in PLAN_FIELDS}
    typed = {"rules": request.rule_set.rules, **request.fields, **asked}
    problem = read_problem(typed, inputs.armoury(request))
    with Progress() as progress:
        plan = progress.run(plan_best(problem), "Searching for the best plan")
    if "json" in request.settings:
        return as_json(plan.as_dict())
    details = [_next_steps(plan), _choices(plan), wrapped(wording.left_out(plan))]
    return joined(
        f"{heading(plan.problem.scenario)}\n{_situation(plan.problem)}",
        wrapped(wording.sentence(plan)),
        wrapped(wording.limits(plan)),
        *(details if plan.hurts else ()),
    )


def _situation(problem: Problem) -> str:
    scenario = problem.scenario
    where = "" if scenario.is_plain else f" at {scenario.shown('range')}"
    figures = f"AC {scenario.text('ac')}, {scenario.text('hp')} hp"
    foes = wrapped(f"{counted(problem.foes, 'foe')}{where}: {figures}")
    if scenario.is_plain:
        return foes
    spares = "spares not counted" if problem.spares is None else counted(problem.spares, "spare")
    return f"{foes}\n{scenario.loaded:,} loaded, {spares}"


def _next_steps(plan: BestPlan) -> str:
    lines = [wrapped(line, "  ") for line in wording.next_step_lines(plan)]
    return "\n".join(["The next step:", *lines]) if lines else ""


def _choices(plan: BestPlan) -> str:
    columns = figures.columns(plan)
    rows = [
        ["Up to the end of", *(f"turn {column.turn}" for column in columns)],
        ["", *(column.heading for column in columns)],
    ]
    for choice in plan.choices:
        label = wording.row_label(plan.problem, choice)
        rows.append([label, *(column.text(column.value(choice)) for column in columns)])
    return table(rows)


COMMAND = Command(
    "The best way to play the next few turns.",
    run,
    (*SETTINGS, JSON, inputs.ARMOURY, *lists.SETTINGS),
)
