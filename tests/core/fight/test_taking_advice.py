"""Whole fights played by taking the advice, against what the first plan promised."""

from functools import cache
from statistics import mean, stdev

import pytest

from firearms_core.advice.planner import plan_best
from firearms_core.combat import sides
from firearms_core.engine import dice_source, finish
from firearms_core.fight import firing, planning, shot, turn_passing
from tests.core.support import board, opened, started

TURNS = 3
TWO_ATTACKS = "weapon=glock-17&attack=8/3&mode=df"


@cache
def solved(problem):
    return finish(plan_best(problem))


def foes_dropped(fight, dice):
    for left in range(TURNS, 0, -1):
        if not sides.opponents(fight, 1):
            break
        round_, best = fight.round, solved(planning.problem(fight, {"turns": str(left)})).choices[0]
        fight = planning.take_advice(fight, best, dice)
        while fight.has_board and (fight.round, fight.turn) < (round_ + 1, 1):
            fight = turn_passing.next_turn(fight)
    return sum(creature.is_down for creature in fight.creatures.values())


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


def test_a_roll_that_began_under_a_shorter_plan_is_carried_on_by_a_longer_one():
    def adviser(fight, turns):
        return planning.adviser_of_roll(
            fight, lambda now: solved(planning.problem(now, {"turns": turns}))
        )

    fight = opened("weapon=hk-mp5&attack=11/11/11&hp=30&foes=6&spares=0")
    fight = planning.take_advice(
        fight, solved(planning.problem(fight, {"turns": "1"})).choices[0], None
    )
    # Each attack misses. The longer plan would not have fired a second 10-round burst.
    for turns in "133":
        fight = firing.enter_dice(fight, "1", adviser(fight, turns))
    assert firing.question(fight) is None
    assert shot.form_scenario(fight).loaded == 5
