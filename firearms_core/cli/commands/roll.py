"""`firearms roll` rolls one whole action, die by die."""

import re

from ...engine import Roll, breakdown, dice_source, roll_plan, tell_roll
from ...errors import InputError
from ...scenario import Scenario
from ...text import plain, quoted
from .. import inputs
from ..layout import as_json, joined
from ..phrases import heading, headline, house_terms, spent
from ..request import Command, Request, Setting

SEED = Setting("seed", "N", "Any whole number. The same one gives the same dice.")


def run(request: Request) -> str:
    scenario = inputs.scenario(request, inputs.armoury(request))
    roll = roll_plan(scenario.plan, dice_source(_seed(request.setting("seed"))))
    return as_json(roll.as_dict()) if "json" in request.settings else _report(scenario, roll)


def _seed(typed: str | None) -> int | None:
    if not typed:
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,100}", plain(typed)):
        raise InputError("seed", f"{quoted(typed)} will not do. Give a whole number, in digits.")
    return int(plain(typed))


def _report(scenario: Scenario, rolled: Roll) -> str:
    hit_points, totals = rolled.plan.hit_points, []
    for number, hp in enumerate(hit_points):
        who = f"Target {number + 1}" if len(hit_points) > 1 else "The target"
        damage = rolled.damage(number)
        fate = ""
        if hp is not None:
            fate = " and drops" if damage >= hp else f" and has {hp - damage:,} hp left"
        if rolled.is_in_doubt(number):
            totals.append(f"{who}'s AC is unknown: ask what hit, and then roll that damage.")
        else:
            totals.append(f"{who} takes {damage:,} damage{fate}.")
    if rolled.plan.unfired:
        totals.append(breakdown.unfired_text(rolled.plan.unfired))
    totals += spent(scenario, rolled.rounds)
    return joined(
        "\n".join([heading(scenario), headline(rolled.plan), *house_terms([rolled.plan])]),
        "\n".join(map(str, tell_roll(rolled))),
        "\n".join(totals),
    )


COMMAND = Command("Roll the whole action and show every die.", run, (*inputs.COMMON, SEED))
