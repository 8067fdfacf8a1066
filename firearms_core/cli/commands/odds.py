"""`firearms odds` prints what to roll, and the exact odds."""

from collections.abc import Iterator

from ...advice import METRICS
from ...engine import breakdown
from ...scenario import Odds, OddsOverAC, Scenario, work_out, work_out_over_ac
from ...text import counted, percent, signed
from .. import inputs
from ..layout import as_json, histogram, joined, table, wrapped
from ..phrases import heading, headline, spent, target_line
from ..progress import Progress
from ..request import Command, Request


def run(request: Request) -> str:
    scenario = inputs.scenario(request, inputs.armoury(request))
    if scenario.has_unknown_ac:
        with Progress() as progress:
            each = progress.run(work_out_over_ac(scenario), "Working out the odds")
        return as_json(each.as_dict()) if "json" in request.settings else _report_by_ac(each)
    with Progress() as progress:
        odds = progress.run(work_out(scenario), "Working out the odds")
        for target in odds.targets:
            progress.run(target.work_out_tally(), "Adding up the damage")
        if "json" in request.settings:
            progress.work_out(odds.figures())
    return as_json(odds.as_dict()) if "json" in request.settings else _report(odds)


def _report(result: Odds) -> str:
    scenario, plan = result.scenario, result.scenario.plan
    blocks = [heading(scenario), "\n".join(_breakdown(scenario))]
    for number, target in enumerate(result.targets):
        rows = [(METRICS[name], figure.text) for name, figure in target.figures.items()]
        blocks += [
            f"{target_line(scenario, number, len(plan.hit_points) > 1)}\n{table(rows)}",
            histogram(target.tally),
        ]
    chances = (c for c in scenario.chances() if c.can_arise or not scenario.is_plain)
    own = [(f"Chance {chance.label}", percent(chance.value)) for chance in chances]
    notes = (wrapped(note, "- ") for note in scenario.notes())
    return joined(*blocks, table(own), "\n".join(notes))


def _report_by_ac(result: OddsOverAC) -> str:
    scenario = result.scenario
    blocks = [heading(scenario), "\n".join(_breakdown(scenario))]
    for number, target in enumerate(result.targets):
        rows = [["If the AC is", *(METRICS[name] for name in target.names)]]
        for ac, odds in result.by_ac.items():
            rows.append([str(ac), *(each.text for each in odds.targets[number].figures.values())])
        blocks.append(f"{target_line(scenario, number, len(result.targets) > 1)}\n{table(rows)}")
    return joined(*blocks, "\n".join(wrapped(note, "- ") for note in scenario.notes()))


def _breakdown(scenario: Scenario) -> Iterator[str]:
    plan = scenario.plan
    yield headline(plan)
    damage = None
    for line in breakdown.lines(plan):
        number = f"Attack {line.attack}, " if len(plan.attacks + plan.unfired) > 1 else ""
        whom = f" on target {line.shot.target + 1}" if len(plan.hit_points) > 1 else ""
        rolls = f"{counted(line.count, 'roll')} at {signed(line.shot.to_hit)}{whom}"
        label = line.label.lower() if number else line.label
        yield f"  {number}{label}: {rolls if line.fired else 'not fired'}"
        if line.fired:
            yield wrapped(breakdown.terms_text(line.shot.terms), "    ")
            # The damage is said once for a run of attacks that do the same.
            if damage != (damage := breakdown.damage_text(line.shot)):
                yield wrapped(damage, "    ")
    for check in breakdown.checks(plan):
        yield f"  {check.label}: {breakdown.check_text(check)}"
    if plan.unfired:
        yield breakdown.unfired_text(plan.unfired)
    yield from spent(scenario, plan.rounds)


COMMAND = Command("What to roll, and the exact odds.", run, inputs.COMMON)
