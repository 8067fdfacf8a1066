"""A turn is the same on the board, in the calculator and in the plan."""

from dataclasses import replace

import pytest

from firearms_core.advice.planner import PlanAct, plan_best, wording
from firearms_core.combat import Side, effects, places, sides, turns
from firearms_core.engine import dice_source, finish
from firearms_core.fight import (
    autoplay,
    calculator,
    hit_points,
    initiative,
    planning,
    roster,
    set_stat,
    shot,
    targeting,
    turn_actions,
    turn_passing,
)
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    effects_of,
    entered,
    fired,
    joined,
    opened,
    refusal,
    started,
    to_hit,
    with_effect,
)

A, B, C, D = 1, 2, 3, 4


def four(text="hp=50"):
    """A has 20, B 15, C 10 and D 5."""
    fight = board(text)
    for number, result in zip((A, B, C, D), (20, 15, 10, 5), strict=True):
        fight = initiative.set_result(fight, number, result)
    return turn_passing.start_fight(fight, Loaded())


def turns_from(fight, count):
    return [(later.round, later.turn) for later in (after_turns(fight, n) for n in range(count))]


def range_of(fight, number=2):
    return places.range_between(fight, 1, number)


def best(fight):
    return finish(plan_best(planning.problem(fight, {}))).choices[0]


def test_a_turn_waits_for_a_creature_that_moves_down_before_it_acts():
    fight = initiative.set_result(four(), A, 1)
    assert turns_from(fight, 5) == [(1, B), (1, C), (1, D), (1, A), (2, B)]


def test_moving_down_after_acting_gives_no_second_turn_and_moving_up_loses_none():
    acted = initiative.set_result(fired(four(), 1), A, 1)
    assert turns_from(acted, 5) == [(1, A), (1, B), (1, C), (1, D), (2, B)]
    risen = initiative.set_result(after_turns(four(), 1), D, 30)
    assert turns_from(risen, 4) == [(1, B), (1, D), (1, C), (2, D)]


def test_act_now_goes_ahead_of_one_that_has_done_nothing_and_keeps_that_place():
    fight = turn_passing.act_now(after_turns(turn_passing.delay(four()), 1), A)
    assert turns_from(fight, 5) == [(1, A), (1, C), (1, D), (2, B), (2, A)]


def test_act_now_goes_after_one_that_has_acted():
    fight = turn_passing.act_now(fired(turn_passing.delay(four()), 1), A)
    assert (fight.order, turns_from(fight, 2)) == ((B, A, C, D), [(1, A), (1, C)])


def test_a_delayed_turn_that_is_taken_in_the_next_round_is_that_rounds():
    fight = after_turns(turn_passing.delay(after_turns(four(), 2)), 1)
    assert turns_from(turn_passing.act_now(fight, C), 5) == [(2, C), (2, A), (2, B), (2, D), (3, C)]


def test_a_delay_ends_nothing_until_its_old_place_comes_round():
    fight = after_turns(four("hp=9&flee=30&suppression=yes&target_suppressed=yes"), 1)
    waiting = after_turns(turn_passing.delay(fight), 2)
    assert (range_of(waiting), effects_of(waiting.creatures[B])) == (30, ["suppressed"])
    lapsed = turn_passing.next_turn(waiting)
    assert (lapsed.turn, range_of(lapsed), effects_of(lapsed.creatures[B])) == (B, 45, [])
    assert refusal(turn_passing.act_now, lapsed, B).field == "turn"


def test_an_aim_taken_out_of_turn_pays_off():
    fight = targeting.pick_shooter(four("rules=eldritch&range=100&hp=9"), C)
    back = turn_actions.prepare(fight, "aiming")
    assert (back.turn, back.shooter_id) == (A, A)
    own_turn = after_turns(back, 2)
    assert shot.next_shot(own_turn).aim and turns.attacks_left(own_turn, C)


def test_an_effect_outlives_its_givers_place_by_no_turn():
    fight = with_effect(after_turns(four(), 1), A, "+2 to hit", 1)
    gone = roster.remove(after_turns(fight, 1), B)
    assert [effects_of(after_turns(gone, n).creatures[A]) for n in (2, 3)] == [["+2 to hit"], []]


def test_effects_add_up_but_one_of_the_same_name_is_renewed():
    fight = four()
    for typed in "Bless +1 to hit", "bless +1 to hit", "Prayer +2 to hit":
        fight = with_effect(fight, A, typed)
    assert to_hit(fight) == [to_hit(four())[0] + 3]
    assert len(effects.without(fight.shooter, "bless").in_fight.effects) == 1


@pytest.mark.parametrize(
    "doing",
    [
        lambda fight: turn_actions.prepare(fight, "aiming"),
        turn_actions.reload,
        turn_actions.hold_fire,
        lambda fight: fired(fight, 1),
    ],
    ids=["aim", "reload", "hold fire", "fire"],
)
def test_without_a_board_whatever_takes_a_turn_passes_one(doing):
    fight = opened("rules=eldritch&range=60&hp=50&flee=30&loaded=3")
    assert range_of(doing(fight)) == 90
    assert range_of(turn_actions.reload(fired(fight, 1))) == 120


@pytest.mark.parametrize("has_board", [False, True])
def test_a_suppressed_foe_flees_half_as_far_on_the_board_and_off_it(has_board):
    text = "rules=suppress&range=5&hp=50&flee=4&target_suppressed=yes"
    later = after_turns(four(text), 4) if has_board else after_turns(opened(text), 1)
    assert range_of(later) == 7


def test_a_foe_flees_from_its_typed_range():
    assert range_of(after_turns(entered(four("hp=9&flee=30"), "range=100"), 2)) == 130


@pytest.mark.parametrize(("rules", "left"), [("d20", 25), ("eldritch", 25), ("suppress", 27)])
def test_a_prone_foe_crawls(rules, left):
    stride = 6 if rules == "suppress" else 30
    fight = with_effect(four(f"rules={rules}&range=30&hp=9&flee=-{stride}"), B, "prone")
    assert range_of(after_turns(fight, 2)) == left


def test_no_advice_is_about_an_ally_and_the_next_turn_gives_one_up():
    fight = targeting.pick_target(four(), 0, C)
    assert planning.problem(fight, {}).names == ("Foe", "Thug")
    assert planning.take_advice(fight, best(fight), dice_source(0)).creatures[C].hp == 24
    assert after_turns(fight, 4).targets == (B,)


def test_a_swordsman_closes_in_and_then_has_one_attack():
    fight = turn_actions.close_in(four("plain=1d8&attack=6/1&hp=50&range=60"))
    assert (range_of(fight), to_hit(fight)) == (5, [6])
    farther = turn_actions.close_in(four("plain=1d8&hp=50&range=100"))
    assert (range_of(farther), turns.attacks_left(farther, A)) == (40, 0)


@pytest.mark.parametrize(("gap", "left"), [(20, 5), (60, 30)])
def test_standing_up_leaves_one_move_and_then_no_attack(gap, left):
    fallen = with_effect(four(f"plain=1d8&hp=50&range={gap}"), A, "prone")
    fight = turn_actions.close_in(turn_actions.recover(fallen, "prone"))
    assert (range_of(fight), turns.attacks_left(fight, A)) == (left, 0)
    played = autoplay.play_turn(fallen, dice_source(0))
    assert (range_of(played), played.creatures[B].hp) == (left, 50)


def test_a_creature_that_flees_is_not_told_to_close_in():
    fight = entered(after_turns(four("hp=9&range=100&flee=30"), 1), "plain=1d6&hp=20")
    plan = finish(plan_best(planning.problem(fight, {})))
    assert wording.what_to_do(plan) == "Keep fleeing: Hero is 100 ft away, and out of reach."
    after = planning.take_advice(fight, plan.choices[0], dice_source(0))
    assert (plan.closes_in, range_of(after)) == (False, 130)


def test_a_charger_that_has_closed_in_does_not_charge_as_well():
    fight = after_turns(four("hp=9&range=100&flee=-30"), 1)
    fight = turn_actions.close_in(entered(fight, "plain=1d6"))
    assert range_of(fight) == range_of(after_turns(fight, 1)) == 40


def test_a_disarmed_shooter_is_told_to_pick_the_gun_up():
    fight = with_effect(four("rules=eldritch&hp=9&loaded=0"), A, "disarmed")
    assert "Pick" in refusal(planning.problem, fight, {}).reason


def test_typed_aid_serves_the_side_that_typed_it():
    fight = entered(four("rules=suppress&hp=50"), "aid=3")

    def aid_of(number):
        return shot.next_shot(
            targeting.pick_target(targeting.pick_shooter(fight, number), 0, B)
        ).aid

    assert (aid_of(C), aid_of(D)) == (3, 0)


def test_a_new_fight_starts_clean():
    fight = joined(four("rules=eldritch&hp=9"), "Clerk", Side.NEUTRAL, place=40)
    fight = places.move_to(targeting.pick_target(fight, 0, 5), A, 25)
    for name in "prone", "disarmed", "+2 to hit":
        fight = with_effect(fight, A, name)
    fight = set_stat(fight, A, fight.rule_set.fields["cover"], (4,))
    again = joined(roster.end_fight(fight), "Ghoul", Side.FOES, place=20)
    assert again.shooter.changed(targets=()).in_fight == type(again.shooter.in_fight)()
    assert [again.creatures[number].name for number in again.targets] == ["Ghoul"]


def test_foes_typed_after_a_roll_are_like_the_one_in_the_form():
    fight = entered(fired(opened("hp=40"), 1), "hp=9&foes=2")
    assert [fight.creatures[number].hp for number in calculator.foes(fight)] == [9, 9]
    assert planning.problem(fight, {}).scenario.hp == (9,)


def test_when_the_first_of_two_drops_roll_points_at_the_second():
    fight = fired(opened("hp=2&foes=2"), 15, 6, 6)
    assert [fight.creatures[number].hp for number in fight.targets] == [2]


@pytest.mark.parametrize(("rules", "hp"), [("d20", -2), ("eldritch", -2), ("suppress", 3)])
def test_healing_from_below_zero_follows_the_game(rules, hp):
    fight = hit_points.heal(hit_points.damage(four(f"rules={rules}&hp=9"), [C], 29), [C], 3)
    assert fight.creatures[C].hp == hp


def test_rest_says_that_it_reloads_only_if_it_does():
    fight = hit_points.rest(board("loaded=1"), [A, C])
    assert fight.log.latest(2) == ["Hero rests and reloads.", "Mara rests."]


def test_ticking_aimed_on_an_empty_board_is_refused():
    empty = replace(opened("rules=eldritch"), has_board=True)
    empty = roster.remove(roster.remove(empty, 1), 2)
    assert refusal(entered, empty, "aim=yes").field == "shooter"
    assert refusal(turn_actions.prepare, empty, "aiming").field == "shooter"


def test_a_side_has_won_when_its_opponents_are_all_down():
    fight = started(board("hp=9"))
    assert sides.winner(hit_points.damage(fight, [B], 99)) is None
    assert sides.winner(hit_points.damage(fight, [B, D], 99)) is Side.PARTY


def test_the_plan_and_the_board_agree_on_a_spent_turn():
    fight = turn_actions.prepare(four("rules=eldritch&hp=6&range=100&flee=30"), "aiming")
    now, then = planning.problem(fight, {}), planning.problem(after_turns(fight, 4), {})
    assert replace(now, starts_in=0) == then and best(after_turns(fight, 4)).act is PlanAct.FIRE
