"""Initiative, turns, the conditions that end with them, and movement."""

import pytest

from firearms_core.combat import Busy, Side, movement, places
from firearms_core.fight import (
    conditions,
    firing,
    hit_points,
    initiative,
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
    with_effect,
)


def with_pace(fight, number, direction):
    pace = movement.at_full_speed(fight, fight.creatures[number], direction)
    return set_stat(fight, number, fight.rule_set.fields["flee"], pace)


def restless():
    """Foe has acted in its turn, at whose end it flees and is no longer suppressed."""
    fight = with_pace(started(board("hp=9&suppression=yes")), 2, movement.FLEES)
    fight = turn_passing.next_turn(with_effect(fight, 2, "suppressed"))
    return fight.changing(2, has_acted=True)


def test_start_fight_rolls_initiative_for_whoever_is_there_and_begins_round_1():
    fight = turn_passing.start_fight(board().changing(4, initiative_bonus=3), Loaded(5, 12, 7, 9))
    assert (fight.order, fight.round, fight.turn, fight.shooter_id) == ((4, 3, 2, 1), 1, 4, 4)
    assert fight.log.latest(2) == ["Initiative: Thug 12, Mara 12, Foe 7, Hero 5.", "Round 1"]
    assert turn_passing.start_fight(fight, Loaded()) == fight


def test_a_typed_initiative_is_not_rolled_and_copies_can_share_one_roll():
    fight = initiative.set_result(roster.add_copies(opened(""), 2, 2), 1, 11)
    assert turn_passing.start_fight(fight, Loaded(15)).order == (2, 3, 4, 1)
    assert turn_passing.start_fight(fight, Loaded(15, 3, 19), copies_share=False).order == (
        4,
        2,
        1,
        3,
    )


def test_an_empty_board_cannot_start_and_turns_need_a_start():
    empty = roster.remove(roster.remove(opened(""), 1), 2)
    assert refusal(turn_passing.start_fight, empty, Loaded()).field == "shooter"
    assert refusal(initiative.reroll, empty, Loaded()).field == "shooter"
    assert refusal(turn_passing.next_turn, board()).field == "turn"


def test_next_turn_has_each_creatures_own_gun_way_of_firing_target_and_range_ready():
    fight = after_turns(started(board("weapon=uzi&mode=b5")), 2)
    fight = entered(targeting.pick_target(fight, 0, 4), "weapon=glock-17&mode=tf")
    ready = [shot.next_shot(after_turns(fight, count)) for count in (2, 4)]
    assert [(each.name, each.mode, each.range) for each in ready] == [
        ("Uzi", ("b5",), (30,)),
        ("Glock 17", ("tf",), (40,)),
    ]
    assert after_turns(fight, 2).round == 2


def test_next_turn_does_not_skip_whoever_was_interrupted():
    fight = started(board("hp=50"))
    looked_away = targeting.pick_shooter(fight, 4)
    for interrupted in turn_passing.next_turn(looked_away), fired(looked_away, 1):
        assert (interrupted.turn, interrupted.shooter_id) == (1, 1)
    assert turn_passing.next_turn(targeting.pick_shooter(fired(fight, 1), 4)).shooter_id == 2


@pytest.mark.parametrize(
    "move",
    [
        lambda fight: roster.remove(fight, 1),
        lambda fight: roster.remove(fight, 4),
        lambda fight: hit_points.damage(fight, [2, 3], 99),
        lambda fight: initiative.set_result(fight, 2, 1),
        lambda fight: initiative.set_result(fight, 4, 30),
        lambda fight: initiative.shift(fight, 2, -1),
        lambda fight: initiative.reroll(fight, Loaded(1, 2, 3, 4)),
        lambda fight: initiative.seat(joined(fight, "Priest", Side.FOES), Loaded(20)),
    ],
)
def test_only_next_turn_passes_the_turn_or_brings_its_ending(move):
    fight = move(restless())
    foe = fight.creatures[2]
    assert (fight.turn, fight.round) == (2, 1)
    assert (foe.in_fight.place, effects_of(foe)) == (30, ["suppressed"])


def test_next_turn_ends_conditions_and_moves_whoever_flees():
    fight = turn_passing.next_turn(restless())
    assert fight.log.latest(2) == ["Foe flees 15 ft.", "Foe is no longer suppressed."]
    assert (fight.creatures[2].in_fight.place, effects_of(fight.creatures[2])) == (45, [])


def test_the_turn_goes_to_the_next_when_its_creature_leaves():
    fight = roster.remove(restless(), 2)
    assert (fight.turn, fight.round, fight.targets) == (3, 1, (4,))
    last = roster.remove(turn_passing.next_turn(fight), 4)
    assert (last.turn, last.round) == (1, 2)


def test_a_latecomer_takes_its_place_in_the_order():
    fight = initiative.seat(joined(restless(), "Priest", Side.FOES, initiative_bonus=1), Loaded(16))
    assert fight.order == (1, 2, 5, 3, 4)


def test_the_order_can_be_rearranged():
    fight = started(board())
    assert initiative.shift(fight, 3, -1).order == (1, 3, 2, 4)
    assert initiative.shift(fight, 1, -1) == initiative.shift(fight, 4, 1) == fight


def test_an_effect_ends_just_before_the_turn_during_which_it_began():
    fight = with_effect(after_turns(started(board()), 3), 3, "Blinded", 2)
    has_it = [after_turns(fight, n).creatures[3].has("Blinded") for n in (1, 4, 7, 8)]
    assert has_it == [True, True, True, False]


def test_a_condition_with_no_rounds_lasts_until_it_is_removed_and_is_held_once():
    fight = with_effect(with_effect(started(board()), 2, "Hexed"), 2, "hexed")
    assert effects_of(after_turns(fight, 9).creatures[2]) == ["hexed"]
    cured = conditions.remove(fight, 2, "hexed")
    assert not effects_of(cured.creatures[2])
    assert conditions.remove(cured, 2, "Hexed") == cured


def test_a_guns_condition_that_is_set_by_hand_is_the_guns():
    fight = with_effect(board("rules=eldritch"), 1, "Jammed")
    assert refusal(firing.check_can_fire, fight).field == "weapon"
    assert fired(conditions.remove(fight, 1, "jammed"), 1).has_fired


def test_downed_foes_are_skipped_and_a_downed_party_member_is_shown():
    fight = turn_passing.next_turn(hit_points.damage(started(board("hp=9")), [2, 3], 12))
    assert (fight.turn, turn_passing.next_turn(fight).turn) == (3, 4)


def test_reloading_clearing_aiming_and_drawing_a_long_gun_take_the_turn_but_forbid_nothing():
    fight = started(board("rules=eldritch&loaded=3"))
    taken = {
        "reloading": turn_actions.reload(fight),
        "clearing the gun": turn_actions.clear_gun(with_effect(fight, 1, "jammed")),
        "aiming": turn_actions.prepare(fight, "aiming"),
        turn_actions.DRAWING: entered(fight, "weapon=bar"),
    }
    for doing, busy in taken.items():
        assert busy.shooter.in_fight.busy == Busy(doing, 1)
        assert fired(busy, 1).has_fired
        assert turn_passing.next_turn(busy).creatures[1].in_fight.busy is None
    assert entered(taken[turn_actions.DRAWING], "weapon=derringer").shooter.in_fight.busy is None


def test_a_reload_takes_as_many_turns_as_the_house_rule_says():
    slow = turn_actions.reload(started(board("loaded=0&reload_turns=2")))
    assert after_turns(slow, 4).shooter.in_fight.busy == Busy("reloading", 1)
    assert (
        turn_actions.reload(started(board("loaded=0&reload_turns=0"))).shooter.in_fight.busy is None
    )


@pytest.mark.parametrize(
    ("rules", "places_reached"), [("d20", [10, 5, 5]), ("suppress", [1, 1, 1])]
)
def test_a_charge_stops_one_square_from_its_target(rules, places_reached):
    fight = with_pace(started(board(f"rules={rules}")), 4, movement.CHARGES)
    assert [after_turns(fight, n).creatures[4].in_fight.place for n in (4, 8, 12)] == places_reached


def test_a_creature_flees_away_from_its_nearest_opponent_on_either_hand():
    fight = with_pace(places.move_to(board(), 2, -10), 2, movement.FLEES)
    assert movement.moved_by_itself(fight, 2)[0].creatures[2].in_fight.place == -40


def test_a_bystander_flees_from_whoever_is_nearest():
    fight = with_pace(joined(board(), "Clerk", Side.NEUTRAL, place=25), 5, movement.FLEES)
    assert movement.moved_by_itself(fight, 5)[0].creatures[5].in_fight.place == -5


def test_the_suppressed_move_at_half_speed_and_the_fallen_not_at_all():
    fight = board("rules=suppress&flee=5&target_suppressed=yes&hp=4")
    assert movement.pace(fight, 2) == 2
    assert movement.pace(hit_points.damage(fight, [2], 4), 2) == 0


def test_the_first_shot_of_each_eldritch_fight_prompts_the_encounter_roll():
    def prompts(fight):
        return fight.log.text().count("roll for encounters")

    fight = fired(fired(started(board("rules=eldritch")), 1), 1)
    assert prompts(fight) == 1
    assert prompts(fired(started(joined(roster.end_fight(fight), "Ghoul", Side.FOES)), 1)) == 2
    assert prompts(fired(board("rules=eldritch&plain=1d4"), 1)) == prompts(fired(board(), 1)) == 0
    assert prompts(turn_actions.assist(board("rules=eldritch&suppression=yes"), "1")) == 1
