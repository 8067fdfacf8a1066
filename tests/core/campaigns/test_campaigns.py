"""Campaigns, their encounters, and Undo."""

from dataclasses import replace

import pytest

from firearms_core.campaigns import UNDO_STEPS, Campaign, SavedState, history
from firearms_core.combat import Side, places, scenarios
from firearms_core.fight import (
    armoury,
    firing,
    hit_points,
    initiative,
    new_fight,
    roster,
    shot,
    targeting,
    turn_passing,
    write_hp,
)
from firearms_core.form import Editing, pin
from firearms_core.rules import RULE_SETS
from tests.core.support import (
    Loaded,
    board,
    effects_of,
    entered,
    fired,
    joined,
    linked,
    loaded,
    opened,
    refusal,
    started,
    with_effect,
)

OWN = {**RULE_SETS["d20"].gun_types["uzi"].figures, "name": "Old Bess"}


class Tens:
    def throw(self, dice, purpose):
        return (10,)


def at_table(fight, **settings):
    return SavedState({fight.rules: Campaign(fight)}, (fight.rules,), **settings)


def moved(state, fight, merging=None):
    return state.after("a move", state.editing.after(fight), merging)


def typed(state, name, text):
    return state.after(name, state.editing.typed({name: text}), merging=name)


def names(fight):
    return [creature.name for creature in fight.creatures.values()]


def with_docks(fight):
    """Encounter 1 has two cultists at 50 ft, a priest, and a neutral clerk."""
    campaign = Campaign(fight).with_new_encounter("Docks")
    cultist = board().creatures[4].changed(name="Cultist", place=50)
    preview = roster.add(campaign.preview(1), cultist, 2)
    preview = joined(joined(preview, "Priest", Side.FOES, place=70), "Clerk", Side.NEUTRAL)
    return campaign.with_preview(1, preview)


def test_an_encounter_is_prepared_without_touching_tonights_fight():
    fight = started(board())
    assert with_docks(fight).fight == fight


def test_an_encounter_starts_at_once_in_place_of_the_foes_and_keeps_its_names():
    fight = with_docks(started(board())).starting(1, Tens()).fight
    assert names(fight) == ["Hero", "Mara", "Cultist 1", "Cultist 2", "Priest", "Clerk"]
    assert (fight.round, len(fight.order), shot.next_shot(fight).range) == (1, 6, (50,))


def test_starting_an_encounter_twice_doubles_nobody_and_its_foes_are_unhurt():
    once = with_docks(board()).starting(1, Tens())
    twice = once.with_fight(hit_points.damage(once.fight, [4], 5)).starting(1, Tens()).fight
    assert sorted(names(twice)) == sorted(names(once.fight))
    assert all(creature.hp == creature.max_hp for creature in twice.creatures.values())


def test_an_encounters_places_count_from_the_front_of_the_party():
    fight = with_docks(places.move_to(board(), 3, 100)).starting(1, Tens()).fight
    assert places.range_between(fight, 3, 4) == 50


def test_an_initiative_typed_ahead_is_kept_when_an_encounter_starts():
    assert with_docks(initiative.set_result(board(), 3, 19)).starting(1, Tens()).fight.turn == 3


def test_tonights_foes_can_be_saved_as_an_encounter_unhurt_and_with_their_numbers():
    fight = hit_points.damage(roster.remove(roster.add_copies(board(), 4, 2), 5), [6], 20)
    preview = Campaign(fight).with_new_encounter("Again", from_the_foes=True).preview(1)
    assert [(c.name, c.hp) for c in preview.creatures.values()][1:] == [
        ("Thug", 11),
        ("Thug 3", 11),
    ]


def test_an_encounter_needs_a_name_and_a_creature():
    campaign = Campaign(board())
    assert refusal(campaign.with_new_encounter, " ").field == "name"
    assert refusal(campaign.with_new_encounter("Empty").starting, 1, Tens()).field == "encounter"


def test_an_encounters_guns_follow_the_armoury():
    fight = targeting.pick_shooter(armoury.save_gun(board(), OWN), 2)
    campaign = Campaign(entered(fight, "weapon=old-bess")).with_new_encounter(
        "Again", from_the_foes=True
    )
    larger = campaign.with_fight(
        armoury.save_gun(campaign.fight, OWN | {"capacity": "32"}, "old-bess")
    )
    preview = larger.with_fight(armoury.remove_gun(larger.fight, "old-bess")).preview(1)
    gun = scenarios.weapon_scenario(preview, preview.creatures[2].weapon)
    assert (gun.name, gun.loaded) == ("Old Bess", 32)


def test_end_fight_clears_the_foes_and_the_party_keeps_its_wounds_and_ammunition_until_it_rests():
    fight = with_effect(hit_points.damage(fired(started(board()), 1), [3], 9), 3, "dazed", 3)
    over = roster.end_fight(with_effect(fight, 3, "cursed until removed"))
    assert (names(over), over.round, over.order) == (["Hero", "Mara"], 0, ())
    later = with_docks(over).starting(1, Tens()).fight
    assert (loaded(later), later.creatures[3].hp, effects_of(later.creatures[3])) == (
        5,
        15,
        ["cursed"],
    )
    rested = hit_points.rest(later, [1, 3])
    assert (loaded(rested), rested.creatures[3].hp) == (6, 24)


def test_nobody_charges_on_into_the_next_fight():
    charging = entered(targeting.pick_shooter(started(board()), 2), "flee=-30")
    later = with_docks(roster.end_fight(charging)).starting(1, Tens()).fight
    assert turn_passing.next_turn(later).creatures[1].in_fight.place == 0


def test_each_campaign_has_its_own_rules_house_rules_armoury_party_and_form():
    state = typed(typed(at_table(armoury.save_gun(board(), OWN)), "b3_bonus", "4"), "ac", "1x")
    other = state.changing("new", {"other": Campaign(new_fight("d20"), "Other")}).showing("other")
    assert other.editing == Editing(new_fight("d20"))
    assert other.showing("d20").editing == state.editing
    assert other.showing_rules("eldritch").showing_rules("d20").shown == "other"


def test_whoever_only_wants_odds_or_a_roll_meets_no_campaign_or_board():
    state = typed(SavedState(), "range", "60").showing_rules("eldritch")
    assert not state.has_begun
    state = moved(state, fired(state.fight, 1))
    assert (state.campaign.name, state.fight.has_board, state.fight.round) == ("", False, 0)


@pytest.mark.parametrize("rules", ["d20", "eldritch"])
def test_deleting_the_last_campaign_leaves_a_fresh_one_and_can_be_undone_with_its_pins(rules):
    state = SavedState({rules: with_docks(board())}, (rules,))
    state = state.with_form(pin(state.editing).form)
    deleted = state.changing("delete", {rules: None})
    assert deleted.editing == Editing(new_fight("d20"))
    assert replace(deleted.undo(history.of_the_list), redo_steps=()) == state
    assert (
        deleted.undo(history.of_the_list).redo(history.of_the_list).campaigns == deleted.campaigns
    )


def test_deleting_a_lone_fresh_campaign_is_no_step():
    assert SavedState().changing("delete", {"d20": None}) == SavedState()


def test_deleting_an_encounter_can_be_undone():
    state = SavedState({"d20": with_docks(board())})
    deleted = state.changing("delete", {"d20": state.campaign.with_encounter(1, None)})
    assert (deleted.campaign.encounters, deleted.undo(history.of_the_list).campaigns) == (
        {},
        state.campaigns,
    )


def test_hit_point_edits_to_three_creatures_are_three_steps():
    state = at_table(board("hp=9"))
    for number in (2, 3, 4):
        for text in ("7", "5"):
            state = moved(state, write_hp(state.fight, number, text), merging=("hp", number))
    assert [state.undo().fight.creatures[n].hp for n in (2, 3, 4)] == [5, 5, 11]
    assert len(state.undo_steps) == 3


def test_undo_after_choosing_the_wrong_weapon_leaves_the_last_roll():
    state = moved(SavedState(), fired(opened(""), 1))
    assert typed(state, "weapon", "uzi").undo().fight == state.fight


def test_a_change_that_is_typed_back_is_no_step():
    assert typed(typed(SavedState(), "ac", "12"), "ac", "15") == SavedState()


def test_undo_gives_no_turn_to_the_dead():
    state = at_table(hit_points.damage(started(board("hp=9")), [2], 9))
    passed = moved(state, turn_passing.next_turn(state.fight))
    assert (passed.fight.turn, passed.undo().fight) == (3, state.fight)


def test_undo_leaves_pins_alone_and_drops_what_was_half_typed_for_another_creature():
    state = at_table(board())
    state = typed(moved(state, targeting.pick_shooter(state.fight, 3)), "ac", "12")
    state = typed(state.with_form(pin(state.editing).form), "attack", "+")
    assert state.undo().editing.form == state.editing.form
    assert state.undo().undo().editing.form == replace(state.editing.form, drafts={})


def test_undo_of_a_link_brings_back_the_form_that_it_replaced():
    state = SavedState().with_form(pin(linked("")).typed({"ac": "x"}).form)
    assert state.after_replacing_form("link", linked("weapon=uzi")).undo().editing == state.editing


def test_with_real_dice_undo_takes_back_the_last_die_even_of_a_finished_roll():
    state = at_table(opened("hp=20"), real_dice=True)
    states = [state.fight, firing.begin(state.fight, None)]
    for text in ("19", "7"):
        states.append(firing.enter_dice(states[-1], text))
    for fight in states[1:]:
        state = moved(state, fight)
    for fight in reversed(states[:-1]):
        state = state.undo()
        assert state.fight == fight
    assert state.redo().fight.creatures[2].hp == 13


def test_a_new_die_ends_what_could_be_redone():
    state = at_table(opened(""), real_dice=True)
    state = moved(state, firing.begin(state.fight, None))
    state = moved(state, firing.enter_dice(state.fight, "2")).undo()
    assert moved(state, firing.enter_dice(state.fight, "19")).redo_steps == ()


def test_with_the_pages_dice_undo_takes_back_the_whole_roll_and_a_cancelled_one_is_no_step():
    state = at_table(opened("rules=suppress"))
    waiting = moved(state, fired(state.fight, 2))
    done = moved(waiting, firing.choose(waiting.fight, "stand", Loaded(3)))
    assert done.undo().fight == state.fight
    assert waiting.undo() == moved(waiting, firing.cancel(waiting.fight)) == state


def test_undo_goes_back_a_hundred_steps():
    state = at_table(started(board()))
    for _ in range(UNDO_STEPS + 4):
        state = moved(state, turn_passing.next_turn(state.fight))
    for _ in range(UNDO_STEPS + 4):
        state = state.undo()
    assert (state.fight.round, state.fight.turn) == (2, 1)
