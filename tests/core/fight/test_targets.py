"""Each value has one owner: ranges, cover, split fire and sides."""

from fractions import Fraction

import pytest

from firearms_core.combat import AttackAction, Side, places, scenarios
from firearms_core.fight import firing, roster, shot, targeting, turn_actions
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    entered,
    fired,
    joined,
    loaded,
    opened,
    refusal,
    started,
    to_hit,
)

SPLIT = "attack=+10/+5&mode=df&range=10&hp=5"


def as_shooter(fight, number):
    return shot.next_shot(targeting.pick_shooter(fight, number))


def shots(fight):
    return [(each.target, each.ac, each.to_hit) for each in shot.next_shot(fight).plan.shots]


def test_the_next_shooter_does_not_fire_at_the_snipers_range():
    fight = started(entered(board(), "range=200"))
    assert [shot.next_shot(after_turns(fight, n)).range for n in (0, 2, 4)] == [
        (200,),
        (30,),
        (200,),
    ]


def test_a_typed_range_is_for_the_pair_both_ways_and_changes_by_as_much_as_their_gap():
    fight = entered(board(), "range=200")
    assert places.range_between(fight, 2, 1) == 200
    assert places.range_between(places.move_to(fight, 4, 90), 1, 2) == 200
    assert places.range_between(places.move_to(fight, 1, 5), 1, 2) == 195
    assert places.range_between(places.move_to(fight, 2, 60), 1, 2) == 230


def test_emptying_a_range_goes_back_to_the_line_for_that_pair_alone():
    fight = entered(targeting.pick_shooter(entered(board(), "range=200"), 3), "range=100")
    emptied = entered(fight, "range=")
    assert (shot.next_shot(emptied).range, as_shooter(emptied, 1).range) == ((30,), (200,))


def test_the_calculator_keeps_any_range_whoever_fires():
    fight = entered(targeting.pick_shooter(opened("rules=eldritch"), 2), "range=50")
    assert as_shooter(entered(fight, "range=100000"), 1).range == (100_000,)


@pytest.mark.parametrize("rules", ["d20", "eldritch", "suppress"])
def test_cover_and_concealment_stay_with_their_target(rules):
    fight = entered(board(f"rules={rules}"), "cover=4&concealment=20")
    other = shot.next_shot(targeting.pick_target(fight, 0, 4))
    assert (other.cover, other.concealment) == ((0,), (0,))
    assert (as_shooter(fight, 3).cover, as_shooter(fight, 3).concealment) == ((4,), (20,))
    assert as_shooter(fight, 2).cover == (0,)


def test_a_split_and_a_modifier_do_not_carry_over_to_the_next_shooter():
    fight = entered(board("mode=df"), "targets=2&modifier=-4")
    mara = shot.next_shot(entered(targeting.pick_shooter(fight, 3), "mode=df"))
    assert (mara.targets, mara.modifier, as_shooter(fight, 1).targets) == (1, 0, 2)


def test_swapping_two_targets_swaps_their_ranges_with_their_ac():
    swapped = shot.next_shot(
        targeting.pick_target(entered(board("mode=df"), "targets=2&ac=15/12"), 0, 4)
    )
    assert (swapped.ac, swapped.range) == ((12, 15), (40, 30))


def test_only_a_standing_opponent_is_ever_suggested():
    fight = joined(board("mode=tf&hp=1"), "Clerk", Side.NEUTRAL, place=5)
    assert entered(fight, "targets=2").shooter.in_fight.targets == (2, 4)
    assert refusal(entered, fight, "targets=3").field == "targets"
    dropped = entered(fight, "hp=0")
    assert targeting.next_target(dropped) == (2, 4)
    assert targeting.pick_shooter(dropped, 3).shooter.in_fight.targets == (4,)
    assert targeting.next_target(entered(targeting.turn_to(dropped, 2, 4), "hp=0")) is None


def test_anyone_but_the_shooter_can_be_picked_by_hand():
    assert targeting.pick_target(board(), 0, 3).shooter.in_fight.targets == (3,)
    assert refusal(targeting.pick_target, board(), 0, 1).field == "target"
    assert refusal(targeting.pick_target, board(), 1, 4).field == "target"


def test_a_creature_that_changes_sides_is_given_up_as_a_target():
    assert roster.set_side(board(), 2, Side.PARTY).shooter.in_fight.targets == (4,)


def test_aid_another_serves_the_aiders_side_alone():
    fight = targeting.pick_target(targeting.pick_shooter(board("rules=suppress"), 4), 0, 2)
    fight = turn_actions.assist(targeting.pick_shooter(fight, 3), "3")
    assert (as_shooter(fight, 1).aid, as_shooter(fight, 4).aid) == (3, 0)
    after_the_enemy = fired(entered(targeting.pick_shooter(fight, 4), "extra=0"), 1)
    assert as_shooter(after_the_enemy, 1).aid == 3


def test_turning_to_the_other_split_target_takes_its_range_and_ends_the_split():
    fight = entered(board(SPLIT), "targets=2&range@1=60")
    assert shots(fight) == [(0, 15, 6), (1, 15, 2), (0, 15, 1), (1, 15, -3)]
    turned = firing.choose(fired(fight, 15, 6, 6, 1), "turn:4", Loaded(2, 3))
    assert [str(line) for line in turned.last_roll[4:6]] == [
        "At Thug [2] +1 = 3 against AC 15: miss",
        "At Thug [3] +1 = 4 against AC 15: miss",
    ]
    assert (turned.shooter.in_fight.targets, loaded(turned)) == ((4,), 2)


def test_turning_to_a_third_creature_keeps_the_split_and_takes_its_cover():
    fight = joined(entered(board(SPLIT), "targets=2"), "Priest", Side.FOES, "cover=4", place=20)
    turned = firing.choose(fired(fight, 15, 6, 6, 1), "turn:5", Loaded(2, 3))
    assert [str(line) for line in turned.last_roll[4:6]] == [
        "At Priest [2] -3 = -1 against AC 15: miss",
        "At Thug [3] +1 = 4 against AC 15: miss",
    ]


def test_going_from_triple_fire_to_standard_and_back_keeps_the_second_target():
    fight = opened("mode=tf&targets=2&ac=15/12&range=10/40")
    standard = entered(fight, "mode=sf")
    assert shot.next_shot(standard).ac == (15,)
    assert entered(standard, "mode=tf") == fight


def test_each_target_has_its_own_controls_in_the_plain_calculator():
    fight = entered(opened("mode=tf&targets=3"), "ac@1=12&range@2=60&hp@0=8&cover@1=4")
    scenario = shot.next_shot(fight)
    assert (scenario.ac, scenario.range) == ((15, 12, 15), (30, 30, 60))
    assert (scenario.hp, scenario.cover) == ((8, None, None), (0, 4, 0))
    assert refusal(entered, fight, "ac=15/12").field == "ac"


def test_a_full_attack_can_be_rolled_one_by_one_with_a_new_target_and_mode_for_each():
    fight = started(board("attack=+10/+5&range=10")).changing(1, action=AttackAction.ONE_BY_ONE)
    assert to_hit(fight) == [12]
    second = entered(targeting.pick_target(fired(fight, 1), 0, 4), "mode=df")
    assert (to_hit(second), shot.next_shot(second).hp) == ([5, 5], (11,))
    assert (to_hit(fired(second, 1, 1)), loaded(fired(second, 1, 1))) == ([10, 10], 3)
    assert to_hit(after_turns(second, 4)) == [10, 10]


def test_a_full_attack_that_was_stopped_keeps_the_attacks_left_only_in_its_turn():
    fight = board("attack=+10/+5&range=10&hp=5")
    stopped = firing.choose(fired(started(fight), 15, 6, 6), "stop", None)
    assert to_hit(stopped) == [7]
    assert to_hit(firing.choose(fired(fight, 15, 6, 6), "stop", None)) == [12, 7]


def test_metres_are_kept_exactly_and_spoken_as_metres():
    fight = entered(board("units=metres&attack=+10/+5&hp=5"), "range=10 m")
    assert shot.next_shot(fight).range == (Fraction(100, 3),)
    choices = dict(firing.question(fired(fight, 15, 6, 6)).choices)
    assert choices["turn:4"] == "Turn to Thug, 12 m"
    fled = after_turns(started(entered(board("units=metres"), "flee=4.5 m")), 2)
    assert fled.log.latest(1) == ["Foe flees 4.5 m."]


def test_the_shot_and_each_creatures_gun_are_not_built_again_while_they_are_unchanged():
    fight = board("mode=df&targets=2")
    renamed, gun = roster.rename(fight, 3, "Doc"), fight.creatures[4].weapon
    assert shot.next_shot(renamed).plan is shot.next_shot(fight).plan
    assert scenarios.weapon_scenario(entered(fight, "ac=9"), gun) is scenarios.weapon_scenario(
        fight, gun
    )
