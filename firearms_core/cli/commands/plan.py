"""`firearms plan`: the best way to play the next few turns."""

from ...advice.planner import PLAN_FIELDS, BestPlan, Problem, plan_best, read_problem, wording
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
    details = [_next_steps(plan), _choices(plan), _by_turn(plan), wrapped(wording.left_out(plan))]
    return joined(
        f"{heading(plan.problem.scenario)}\n{_situation(plan.problem)}",
        wrapped(wording.sentence(plan)),
        wrapped(wording.limits(plan)),
        *(details if plan.mean_damage else ()),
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
    rows = [("Choice", wording.down_heading(plan.problem), "Bullets", "Beside the best")]
    for number, choice in enumerate(plan.choices):
        down = wording.down_text(plan.problem, choice.mean_down)
        beside = wording.gives_up(plan, choice) if number else ""
        rows.append((choice.label, down, wording.rounds_text(choice.mean_rounds), beside))
    if plan.problem.scenario.is_plain:
        return table([(label, down, beside) for label, down, _, beside in rows], left=(0, 2))
    return table(rows, left=(0, 3))


def _by_turn(plan: BestPlan) -> str:
    if (by_turn := wording.by_turn(plan)) is None:
        return ""
    turns = ["Turn", *(str(turn + 1) for turn in range(plan.turns))]
    return f"{by_turn.heading}:\n{table([turns, [by_turn.figure, *by_turn.texts]])}"


COMMAND = Command(
    "The best way to play the next few turns.",
    run,
    (*SETTINGS, JSON, inputs.ARMOURY, *lists.SETTINGS),
)
