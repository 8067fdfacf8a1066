"""Whole fights played by taking the advice, against what the first plan promised."""

from functools import cache
from statistics import mean, stdev

import pytest

from firearms_core.advice.planner import Act, plan_best
from firearms_core.engine import dice_source, finish
from firearms_core.errors import InputError
from firearms_core.fight import firing, planning, shot, turns
from tests.core.support import after_turns, board, opened, started

TURNS = 3
TWO_ATTACKS = "weapon=glock-17&attack=8/3&mode=df"


@cache
def solved(problem):
    return finish(plan_best(problem))


def fallen(fight):
    return sum(creature.is_down for creature in fight.creatures.values())


def foes_dropped(fight, dice):
    dropped, left = 0, TURNS
    while left:
        try:
            best = solved(planning.problem(fight, {"turns": str(left)})).choices[0]
        except InputError:
            break
        fight = planning.following(fight, best)
        if best.act is Act.FIRE:
            before, fight = fallen(fight), firing.begin(fight, dice)
            dropped += fallen(fight) - before
            if shot.attacks_made(fight, shot.form_scenario(fight)):
                continue
            fight = fight if fight.has_board else turns.passed_alone(fight)
        while fight.has_board and (fight.round, fight.turn) < (TURNS - left + 2, 1):
            fight = after_turns(fight, 1)
        left -= 1
    return dropped


@pytest.mark.slow
@pytest.mark.parametrize(
    "fight",
    [
        opened(f"{TWO_ATTACKS}&targets=2&ac=10/16&hp=4/9&range=10/40&foes=4&loaded=5&flee=30"),
        started(board(f"{TWO_ATTACKS}&hp=9&range=140&flee=-30&loaded=4")),
    ],
    ids=["split fire, with more foes behind", "a charge on the board"],
)
def test_as_many_go_down_as_the_plan_said(fight):
    promised, dice = solved(planning.problem(fight, {})).mean_down, dice_source(1)
    seen = [foes_dropped(fight, dice) for _ in range(400)]
    assert mean(seen) == pytest.approx(promised, abs=3.5 * stdev(seen) / len(seen) ** 0.5)
