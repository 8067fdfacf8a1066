"""When the turns planned are too few to drop the first foe, its time is estimated."""

from ...combat import outlook
from ...engine import Work, exact
from ...scenario import Option, Scenario
from .layout import Layout, preparations, ways_to_harm
from .problem import Problem
from .results import LongHaul

MOST_WAITS = 100


def long_haul(problem: Problem, layout: Layout) -> Work[LongHaul | None]:
    """It takes the quickest way that the ammunition allows or, if there is none, the thriftiest."""
    scenario, hauls = layout.scenarios[0].at_targets([0]), []
    is_moving = any(turn.range[0] != scenario.range[0] for turn in layout.scenarios)
    for waits in range(MOST_WAITS):
        for prepared in (None, *preparations(scenario)):
            for option, chosen in ways_to_harm(scenario, prepared):
                if haul := (yield from _keeping_to(problem, chosen, option, waits, is_moving)):
                    hauls.append(haul)
        following = outlook.next_turn(scenario)
        if hauls or following.range >= scenario.range:
            break
        scenario = following
        yield
    return min(hauls, key=lambda h: (h.runs_out, h.rounds if h.runs_out else h.turns), default=None)


def _keeping_to(
    problem: Problem, chosen: Scenario, option: Option, waits: int, is_moving: bool
) -> Work[LongHaul | None]:
    plan, (hp,) = chosen.plan, chosen.hp
    assert hp is not None
    tally = yield from exact.total_damage(plan.shots, 0, below=hp)
    chances = [weight / tally.denominator for weight in tally.weights]
    overkill = float(1 - tally.chance)
    mean = sum(total * chance for total, chance in enumerate(chances)) + hp * overkill
    square = sum(total**2 * chance for total, chance in enumerate(chances)) + hp**2 * overkill
    if not mean:
        return None
    # This is the renewal theorem. Its second term is for the damage that the last action wastes.
    actions = (hp - 0.5) / mean + square / (2 * mean**2)
    rounds, loaded = actions * plan.rounds, problem.scenario.loaded
    clearing = float(exact.p_stoppage(plan.shots)) * chosen.clear_turns
    turns = waits + actions * (1 + bool(option.preparation) + clearing)
    if plan.rounds:
        # On average the last load is half used, and it too had to be put in.
        per_load, unfed = chosen.capacity // plan.rounds, actions - loaded // plan.rounds
        if unfed > 0:
            reloads = (unfed + (per_load - 1) / 2) / per_load
            turns += max(reloads, loaded < plan.rounds) * chosen.reload_turns
    runs_out = problem.spares is not None and rounds > loaded + problem.spares
    return LongHaul(turns, rounds, runs_out, waits, is_moving)
