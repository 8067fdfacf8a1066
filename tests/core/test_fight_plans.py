"""What a fight tells the planner, and what taking its advice does."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firearms_core import best_plan
from firearms_core.advice.planner import Act, plan_best, wording
from firearms_core.engine import finish
from firearms_core.fight import Action, places, planning, shot, targeting, turns
from tests.core.support import (
    after_turns,
    board,
    entered,
    fired,
    loaded,
    opened,
    refusal,
    started,
    to_hit,
)

CULTISTS = "weapon=glock-17&attack=+8/+3&range=25&loaded=9&ac=13&hp=11"


def advice(fight, **asked):
    return finish(plan_best(planning.problem(fight, asked)))


def test_after_advice_is_taken_and_rolled_only_the_target_is_hurt_and_one_attack_is_left():
    fight = opened(f"{CULTISTS}&foes=3")
    fight = planning.following(fight, advice(fight).choices[0])
    assert to_hit(fight) == [9, 9, 9]
    problem = planning.problem(fired(fight, 15, 2, 2, 1, 1), {})
    assert (problem.scenario.hp, problem.scenario.loaded) == ((7, 11, 11), 6)
    assert problem.attacks_made == 1


def test_on_the_board_advice_sets_up_one_attack_so_that_the_next_is_chosen_afresh():
    fight = started(board(CULTISTS))
    assert planning.following(fight, advice(fight).choices[0]).shooter.action is Action.ONE_BY_ONE


def test_more_foes_than_targets_are_like_the_last_target():
    fight = opened("weapon=glock-17&mode=df&targets=2&ac=10/16&hp=4/6")
    same = {"weapon": "glock-17", "targets": 2, "foes": 3, "ac": "10/16/16", "hp": "4/6/6"}
    assert advice(entered(fight, "foes=3")).score == best_plan(**same).score
    assert advice(entered(fight, "foes=1")).score == best_plan(weapon="glock-17", ac=10, hp=4).score


def test_on_the_board_the_foes_are_the_standing_opponents_each_with_its_own_figures():
    plan = advice(started(board(CULTISTS)))
    assert plan.problem.names == ("Foe", "Thug")
    figures = {"range": "25/35", "ac": "13/15", "hp": 11, "foes": 2}
    assert plan.score == best_plan(weapon="glock-17", attack="8/3", loaded=9, **figures).score


def test_an_empty_gun_is_advised_to_reload():
    fight = opened("hp=5&loaded=0")
    best = advice(fight).choices[0]
    assert best.act is Act.RELOAD and loaded(planning.following(fight, best)) == 6


def test_a_range_typed_for_a_foe_that_moves_lasts_in_the_plan_as_long_as_on_the_board():
    fight = entered(started(board(f"{CULTISTS}&flee=-5")), "range=200")
    problem = planning.problem(fight, {})
    assert (problem.scenario.range, problem.later_ranges) == ((200, 35), ((20, 35), (15, 35)))


@given(
    st.lists(st.integers(-20, 20), min_size=4, max_size=4),
    st.lists(st.sampled_from([0, 30, -30, -10]), min_size=3, max_size=3),
    st.sampled_from([2, 3, 4]),
)
def test_the_plan_expects_each_foe_where_next_turn_brings_it(squares, paces, suppressed):
    fight = board(f"{CULTISTS}&suppression=yes")
    for number, square, pace in zip((1, 2, 3, 4), squares, (0, *paces), strict=True):
        stats = {**fight.creatures[number].stats, "flee": (pace,)}
        fight = fight.changing(number, place=5 * square, stats=stats)
    fight = turns.with_condition(started(fight), suppressed, "suppressed")
    expected, foes = planning.problem(fight, {"turns": "4"}).later_ranges, planning.foes(fight)
    played = (after_turns(fight, 4 * rounds) for rounds in (1, 2, 3))
    assert expected == tuple(tuple(places.range_between(f, 1, n) for n in foes) for f in played)


@pytest.mark.parametrize("has_board", [False, True])
def test_advice_to_fire_at_one_of_two_targets_leaves_the_plan_as_it_was(has_board):
    fight = opened("weapon=glock-17&attack=8/3&mode=df&targets=2&ac=10/16&hp=4/9&range=10/40")
    fight = replace(fight, has_board=has_board)
    plan = advice(fight)
    for label in "Standard fire", "Double fire":
        following = planning.following(fight, next(c for c in plan.choices if c.label == label))
        assert shot.target_ids(following) == (2,)
        assert planning.problem(following, {}) == plan.problem
    assert shot.target_ids(entered(following, "targets=2")) == (2, 3)
    assert planning.problem(entered(following, "targets=1"), {}).scenario.targets == 1


def following(fight, label):
    return planning.following(fight, next(c for c in advice(fight).choices if c.label == label))


@pytest.mark.parametrize("label", ["Reload", "Wait"])
def test_an_aim_does_not_outlast_a_turn_spent_on_something_else(label):
    text = "rules=eldritch&range=100&hp=8&ac=14&attack=3&loaded=2"
    assert not shot.form_scenario(following(following(opened(text), "Aim"), label)).aim
    aimed = after_turns(following(started(board(text)), "Aim"), 4)
    assert planning.problem(aimed, {}).scenario.aim
    assert not planning.problem(turns.reload(aimed), {}).scenario.aim


def test_the_plan_begins_when_a_long_reload_is_over():
    text = "weapon=glock-17&hp=9&loaded=0&reload_turns=3&range=100&flee=-30"
    fight = turns.reload(started(board(text)))
    plan = advice(fight)
    assert wording.best_now(plan).startswith("Best in 3 turns")
    assert plan.score == advice(after_turns(fight, 12).changing(1, targets=(2,))).score


def test_holding_fire_ends_only_the_shooters_own_turn():
    fight = started(board(CULTISTS))
    assert following(fight, "Wait").turn == 2
    held = following(targeting.pick_shooter(fight, 3), "Wait")
    assert (held.turn, held.shooter_id) == (1, 1)
    assert "start the fight" in refusal(following, board(CULTISTS), "Wait").reason
