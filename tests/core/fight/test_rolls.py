"""Rolling in a fight: what is asked, what is spent, and what is left behind."""

import pytest

from firearms_core.combat import AttackAction, Side, places, scenarios
from firearms_core.errors import OutOfRounds
from firearms_core.fight import firing, shot, targeting, turn_actions
from firearms_core.fight.dice_entry import read_faces
from firearms_core.schema import d
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    effects_of,
    entered,
    fired,
    joined,
    loaded,
    opened,
    refusal,
    started,
    to_hit,
)

FULL_ATTACK = "attack=+10/+5&range=10&hp=5"


def aided_by(fight, aider, rounds):
    aiding = turn_actions.assist(targeting.pick_shooter(fight, aider), rounds)
    return targeting.pick_shooter(aiding, 1)


def test_damage_comes_off_hit_points_and_the_odds_follow():
    fight = fired(opened("hp=20"), 19, 3, 4)
    assert (loaded(fight), shot.next_shot(fight).plan.hit_points) == (5, (13,))
    assert fight.log.text().splitlines() == [
        "Hero fires the Ruger Service-Six: standard fire",
        "At Foe [19] +0 = 19 against AC 15: hit",
        "  2d6 [3 4]: 7 damage",
        "Foe: 7 damage, 13 hp left",
        "1 bullet fired, 5 left",
    ]


def test_hit_points_go_below_0_and_a_downed_target_is_no_error():
    fight = fired(board("hp=2"), 19, 3, 4)
    assert (fight.creatures[2].hp, to_hit(fight)) == (-5, [0])
    assert targeting.next_target(fight) == (2, 4)


def test_automatic_fire_spends_exactly_what_it_fires():
    fight = fired(opened("weapon=uzi&mode=b10&attack=0/0&loaded=19"), 1)
    assert loaded(fight) == 9
    assert isinstance(refusal(firing.begin, fight, Loaded()), OutOfRounds)


def test_a_cancelled_roll_spends_nothing():
    fight = opened(FULL_ATTACK)
    halfway = firing.enter_dice(firing.enter_dice(firing.begin(fight, None), "15"), "3")
    assert firing.cancel(halfway) == fight


def test_a_standard_attack_leaves_the_saved_bonus_alone():
    standard = opened(FULL_ATTACK + "&mode=df/sf").changing(1, action=AttackAction.STANDARD)
    assert to_hit(standard) == [10, 10]
    assert to_hit(standard.changing(1, action=AttackAction.FULL)) == [10, 10, 7]


def test_after_a_drop_the_player_may_stop_turn_or_keep_firing():
    waiting = fired(places.move_to(board(FULL_ATTACK), 4, 60), 15, 6, 6)
    assert list(dict(firing.question(waiting).choices)) == ["turn:4", "stop", "fire"]
    assert loaded(firing.choose(waiting, "stop", None)) == 5
    assert firing.choose(waiting, "fire", Loaded(15, 1, 1)).creatures[2].hp == -9
    turned = firing.choose(waiting, "turn:4", Loaded(9))
    assert "At Thug [9] +3 = 12 against AC 15: miss" in turned.log.text()
    assert (turned.shooter.in_fight.targets, loaded(turned)) == ((4,), 4)
    for unoffered in ("turn:1", "turn:3"):
        assert refusal(firing.choose, waiting, unoffered, None).field == "roll"


def test_a_creature_out_of_reach_is_not_offered_to_turn_to():
    waiting = fired(places.move_to(board(FULL_ATTACK), 4, 999), 15, 6, 6)
    assert list(dict(firing.question(waiting).choices)) == ["stop", "fire"]


def test_real_dice_are_asked_for_one_at_a_time_and_give_the_same_fight():
    fight, asked = firing.begin(opened("hp=30"), None), []
    for typed in ("20", "16", "1 2, 3+4"):
        asked.append(str(firing.question(fight).dice))
        fight = firing.enter_dice(fight, typed)
    assert asked == ["1d20", "1d20", "4d6"]
    assert fight == fired(opened("hp=30"), 20, 16, 1, 2, 3, 4)


@pytest.mark.parametrize("typed", ["", "1", "13", "0 6", "7 1", "1 2 3", "-4", "3.5", "six"])
def test_a_face_that_the_dice_lack_is_refused(typed):
    assert refusal(read_faces, d(2, 6), typed).field == "roll"


def test_a_jam_entered_as_a_sum_ends_the_sweep_and_must_be_cleared():
    sweep = firing.begin(opened("rules=eldritch&weapon=thompson&targets=3&shots=2&hp=20"), None)
    jammed = firing.enter_dice(firing.enter_dice(sweep, "19"), "6")
    assert ([jammed.creatures[n].hp for n in (2, 3, 4)], loaded(jammed)) == ([12, 20, 20], 18)
    assert refusal(firing.begin, jammed, None).field == "weapon"
    assert loaded(fired(turn_actions.clear_gun(jammed), 1, 1, 1)) == 12


def test_each_saved_target_of_a_sweep_has_its_own_figures():
    fight = entered(board("rules=eldritch&weapon=thompson&range=0"), "targets=2")
    fight = entered(fight, "ac@1=17&still@1=yes")
    shots = shot.next_shot(fight).plan.shots
    assert [(each.ac, each.to_hit) for each in shots] == [(12, 1), (17, 4)]


def test_the_shot_uses_up_the_aim():
    aiming = turn_actions.prepare(started(board("rules=eldritch&range=40")), "aiming")
    ready = after_turns(aiming, 4)
    assert to_hit(ready) == [-1]
    assert to_hit(fired(ready, 1)) == [-3]
    assert to_hit(after_turns(ready, 4)) == [-3]


@pytest.mark.parametrize(
    ("faces", "left"), [((10,), set()), ((11, 1), {"prone"}), ((11, 2), {"disarmed"})]
)
def test_an_elephant_gun_floors_or_disarms_a_shooter_who_fails_even_on_a_miss(faces, left):
    assert (
        set(effects_of(fired(opened("rules=eldritch&weapon=nitro-express"), 1, *faces).shooter))
        == left
    )


def test_the_target_chooses_the_dirt_after_the_attack_with_both_odds_in_view():
    waiting = fired(board("rules=suppress&extra=3"), 2)
    asked = firing.question(waiting)
    assert str(asked.told[-1]).endswith("miss")
    assert dict(asked.choices) == {
        "stand": "Stay standing: 60% suppressed",
        "dirt": "Hit the dirt: 20% suppressed",
    }
    assert set(effects_of(firing.choose(waiting, "stand", Loaded(12)).creatures[2])) == {
        "suppressed"
    }
    assert set(effects_of(firing.choose(waiting, "dirt", Loaded(5)).creatures[2])) == {"prone"}


def test_a_prone_target_is_not_asked_and_a_downed_one_does_not_save():
    prone = fired(board("rules=suppress&target_prone=yes"), 2, 4)
    assert set(effects_of(prone.creatures[2])) == {"prone", "suppressed"}
    assert firing.question(fired(opened("rules=suppress&hp=1"), 20)) is None


def test_a_suppressed_creature_suffers_both_ways_until_its_own_turn_ends():
    fight = started(board("rules=suppress&extra=0&target_suppressed=yes"))
    assert to_hit(fight) == [2]
    assert to_hit(entered(after_turns(fight, 1), "extra=0")) == [-2]
    assert to_hit(targeting.pick_shooter(after_turns(fight, 1), 1)) == [2]
    assert to_hit(targeting.pick_shooter(after_turns(fight, 2), 1)) == [0]


def test_aid_spends_the_aiders_rounds_adds_up_and_is_used_by_the_next_allys_attack():
    fight = joined(board("rules=suppress"), "Doc", Side.PARTY)
    fight = aided_by(aided_by(fight, 3, "2"), 5, "3")
    assert scenarios.weapon_scenario(fight, fight.creatures[5].weapon).loaded == 5
    assert (shot.next_shot(fight).aid, shot.next_shot(fight).extra, to_hit(fight)) == (5, 0, [0])
    assert to_hit(entered(fight, "extra=1")) == [-2]
    after = firing.choose(fired(fight, 1), "stand", Loaded(14))
    assert (effects_of(after.creatures[2]), after.creatures[2].in_fight.assists) == (
        ["suppressed"],
        (),
    )
    assert shot.next_shot(after).extra == 1


def test_any_gun_can_aid_but_not_its_own_shooter_nor_with_rounds_that_it_lacks():
    fight = turn_actions.assist(opened("rules=suppress&weapon=revolver"), "4")
    assert (loaded(fight), shot.next_shot(fight).aid) == (2, 0)
    assert refusal(turn_actions.assist, fight, "3").field == "loaded"
    assert refusal(turn_actions.assist, opened(""), "1").field == "rules"


def test_aid_set_by_hand_counts_towards_the_limit_with_the_shooters_own():
    fight = turn_actions.assist(opened("rules=suppress"), "2")
    assert refusal(entered, fight, "aid=99").field == "aid"
