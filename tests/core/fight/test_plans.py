"""What a fight tells the planner, and what taking its advice does."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firearms_core import best_plan
from firearms_core.advice.planner import PlanAct, plan_best, wording
from firearms_core.combat import AttackAction, places, turns
from firearms_core.engine import dice_source, finish
from firearms_core.fight import (
    conditions,
    firing,
    planning,
    set_stat,
    shot,
    targeting,
    turn_actions,
)
from firearms_core.scenario import one_of
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    entered,
    loaded,
    opened,
    refusal,
    started,
)

CULTISTS = "weapon=glock-17&attack=+8/+3&range=25&loaded=9&ac=13&hp=11"


def advice(fight, **asked):
    return finish(plan_best(planning.problem(fight, asked)))


def following(fight, label):
    choice = next(each for each in advice(fight).choices if each.label == label)
    return planning.take_advice(fight, choice, dice_source(1))


def test_advice_is_played_attack_by_attack_and_leaves_the_form_as_it_was():
    before = started(board(CULTISTS))
    # The first attack drops the first foe, and the second misses the next with all its bullets.
    dice = Loaded(15, 6, 6, 1, 1, 1, 1, 1)
    after = planning.take_advice(before, advice(before).choices[0], dice)
    assert (after.creatures[2].is_down, loaded(after), dice.faces) == (True, 3, [])
    assert "Thug" in after.log.text()
    assert (after.shooter.stats, after.shooter.action) == (before.shooter.stats, AttackAction.FULL)
    assert not turns.attacks_left(after, 1)


def test_advice_is_played_with_real_dice_too_and_spends_nothing_until_the_last():
    fight = opened(f"{CULTISTS}&foes=2")
    plan = advice(fight)
    rolling = planning.take_advice(fight, plan.choices[0], None)
    for face in "15", "12", "1", "1", "1", "1", "1":
        assert loaded(rolling) == 9
        rolling = firing.enter_dice(
            rolling, face, planning.adviser_of_roll(rolling, lambda _: plan)
        )
    assert (rolling.answers, loaded(rolling), rolling.targets) == (None, 3, (3,))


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
    assert best.act is PlanAct.RELOAD and loaded(following(fight, "Reload")) == 6


def later_ranges(fight, turns):
    return [each.range for each in planning.problem(fight, {"turns": turns}).later]


def test_a_range_typed_for_a_foe_that_moves_changes_in_the_plan_as_on_the_board():
    fight = entered(started(board(f"{CULTISTS}&flee=-5")), "range=200")
    assert later_ranges(fight, "3") == [(195, 35), (190, 35)]


@given(
    st.lists(st.integers(-20, 20), min_size=4, max_size=4),
    st.lists(st.sampled_from([0, 30, -30, -10]), min_size=3, max_size=3),
    st.sampled_from([2, 3, 4]),
)
def test_the_plan_expects_each_foe_where_next_turn_brings_it(squares, paces, suppressed):
    fight = board(f"{CULTISTS}&suppression=yes")
    for number, square, pace in zip((1, 2, 3, 4), squares, (0, *paces), strict=True):
        fight = fight.changing(number, place=5 * square)
        fight = set_stat(fight, number, fight.rule_set.flee, (pace,))
    fight = conditions.by_rule(started(fight), suppressed, "suppressed")
    foes = planning.foes(fight)
    for rounds, expected in enumerate(later_ranges(fight, "4"), 1):
        played = after_turns(fight, 4 * rounds)
        ranges = [places.range_between(played, 1, number) for number in foes]
        assert ranges == [one_of(expected, slot) for slot in range(len(foes))]


@pytest.mark.parametrize("has_board", [False, True])
def test_advice_to_fire_at_one_of_two_targets_keeps_both_in_the_form(has_board):
    fight = opened("weapon=glock-17&attack=8/3&mode=df&targets=2&ac=10/16&hp=90/90&range=10/40")
    after = following(replace(fight, has_board=has_board), "Standard fire")
    assert (shot.target_ids(after), shot.next_shot(after).mode) == ((2, 3), ("df",))
    assert shot.next_shot(after).attack == (8, 3)


@pytest.mark.parametrize("label", ["Reload", "Wait"])
def test_an_aim_does_not_outlast_a_turn_spent_on_something_else(label):
    text = "rules=eldritch&range=100&hp=8&ac=14&attack=3&loaded=2"
    assert not shot.form_scenario(following(following(opened(text), "Aim"), label)).aim
    aimed = after_turns(following(started(board(text)), "Aim"), 4)
    assert planning.problem(aimed, {}).scenario.aim
    assert not planning.problem(turn_actions.reload(aimed), {}).scenario.aim


def test_the_plan_begins_when_a_long_reload_is_over():
    text = "weapon=glock-17&hp=9&loaded=0&reload_turns=3&range=100&flee=-30"
    fight = turn_actions.reload(started(board(text)))
    plan = advice(fight)
    assert wording.best_now(plan).startswith("Best in 3 turns")
    assert plan.score == advice(after_turns(fight, 12).changing(1, targets=(2,))).score


def test_holding_fire_ends_only_the_shooters_own_turn():
    fight = started(board(CULTISTS))
    assert following(fight, "Wait").turn == 2
    held = following(targeting.pick_shooter(fight, 3), "Wait")
    assert (held.turn, held.shooter_id) == (1, 1)
    assert "start the fight" in refusal(following, board(CULTISTS), "Wait").reason
