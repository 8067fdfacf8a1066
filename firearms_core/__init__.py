"""Exact odds, dice and ammunition for three sets of tabletop firearms rules.

>>> odds(rules="d20", attack="+8/+3", mode="df", ac=15).as_dict()["to_hit"]
[6, 6, 1, 1]
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .engine import Roll, dice_source, finish, roll_plan
from .errors import FirearmsError, InputError
from .reading import NO_ARMOURY, Armoury, read_pins, read_scenario
from .scenario import Odds, OddsOverAC, work_out, work_out_over_ac

# Advice is imported on first use: an embed gives none, and so does not fetch it.
if TYPE_CHECKING:
    from .advice import Comparison
    from .advice.planner import BestPlan
    from .creature_lists import CreatureList, CreatureRecord
    from .forecasting import Forecast

__version__ = "3.0.0"
__all__ = [
    "BestPlan",
    "Comparison",
    "FirearmsError",
    "Forecast",
    "InputError",
    "Odds",
    "OddsOverAC",
    "Roll",
    "best_plan",
    "compare",
    "forecast",
    "odds",
    "roll",
]


def odds(*, armoury: Armoury = NO_ARMOURY, **fields: object) -> Odds:
    """One action has these exact odds. With `ac="?"` they are an `OddsOverAC`: see `by_ac`."""
    scenario = read_scenario(fields, armoury)
    return finish(work_out_over_ac(scenario) if scenario.has_unknown_ac else work_out(scenario))


def roll(*, seed: int | None = None, armoury: Armoury = NO_ARMOURY, **fields: object) -> Roll:
    """One action is rolled, with every declared shot. The same seed gives the same roll."""
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, int)):
        raise InputError("seed", "give a whole number, or none for fresh dice.")
    return roll_plan(read_scenario(fields, armoury).plan, dice_source(seed))


def compare(
    *, pins: Iterable[Mapping[str, object]] = (), armoury: Armoury = NO_ARMOURY, **fields: object
) -> "Comparison":
    """Every way to fire is set side by side. Each of `pins` is the fields of one more row."""
    from .advice import compare_options

    scenario = read_scenario(fields, armoury)
    pinned = read_pins(pins, scenario.rules, armoury)
    return finish(compare_options(scenario, pinned))


def best_plan(*, armoury: Armoury = NO_ARMOURY, **fields: object) -> "BestPlan":
    """This is the best play for the next turns. It takes `turns`, `foes`, `spares` and `price`."""
    from .advice.planner import plan_best, read_problem

    return finish(plan_best(read_problem(fields, armoury)))


def forecast(
    creatures: "Iterable[Mapping[str, object] | CreatureRecord] | CreatureList",
    *,
    fights: int | None = None,
    armoury: Armoury = NO_ARMOURY,
    **fields: object,
) -> "Forecast":
    """A whole fight is played many times. It takes `focus`, `surprise`, `seed` and house rules."""
    from .forecasting import FIGHTS, USUAL_FIGHTS, Forecaster
    from .forecasting.reading import read_matchup

    count = FIGHTS.read(fights) or USUAL_FIGHTS
    return finish(Forecaster(read_matchup(creatures, fields, armoury)).figures(count))


def __getattr__(name: str) -> type:
    if name == "Forecast":
        from .forecasting import Forecast

        return Forecast
    if name not in ("BestPlan", "Comparison"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .advice import Comparison
    from .advice.planner import BestPlan

    return BestPlan if name == "BestPlan" else Comparison
