"""Undo acts on what is on screen: one campaign's fight, or the list and its encounters."""

import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from firearms_core import InputError
from firearms_core.campaigns import MOST_STEPS, UNDO_STEPS, Campaign, SavedState, history
from firearms_core.fight import Log, armoury, targeting, turn_passing
from firearms_core.form import Editing
from firearms_core.saves import Saver, loads
from tests.core import moves
from tests.core.campaigns.test_campaigns import OWN, moved, with_docks
from tests.core.support import board, entered, started

LIST = history.of_the_list


def groups(*keys):
    return SavedState({key: Campaign(started(board()), key) for key in keys}, keys)


def turned(state, key, times=1):
    for _ in range(times):
        state = state.showing(key)
        state = moved(state, turn_passing.next_turn(state.fight))
    return state


def prepared(state):
    return state.changing("Prepare", {"a": replace(with_docks(state.fight), name="a")})


def test_undo_and_redo_stay_in_the_open_campaign():
    start = groups("monday", "friday")
    played = turned(turned(turned(start, "monday"), "friday"), "monday")
    undone = loads(Saver().dumps(played)).undo().undo().undo()
    assert (undone.shown, undone.to_undo()) == ("monday", "")
    assert undone.campaigns == {**played.campaigns, "monday": start.campaign}
    redone = turned(undone, "friday").showing("monday").redo().redo()
    assert redone.campaign == played.campaign


def test_one_groups_long_evening_leaves_the_others_steps():
    state = turned(turned(groups("a", "b", "c"), "a"), "b", UNDO_STEPS + 20)
    assert (len(state.undo_steps), state.showing("a").to_undo()) == (UNDO_STEPS + 1, "a move")
    assert len(loads(Saver().dumps(turned(state, "c", UNDO_STEPS))).undo_steps) == MOST_STEPS


def test_the_fights_undo_leaves_an_encounter_and_the_lists_leaves_the_fight():
    start = groups("a")
    state = turned(prepared(turned(start, "a")), "a")
    back = state.undo().undo()
    assert (back.fight, back.campaign.encounters) == (start.fight, state.campaign.encounters)
    assert back.redo().redo().campaigns == state.campaigns
    assert state.undo(LIST).campaign == Campaign(state.fight, "a")


def test_neither_undo_takes_away_a_campaign_that_has_been_played():
    made = groups("a").changing("Make", {"b": Campaign(started(board()), "b")}).showing("b")
    played = turned(made, "b")
    assert (made.to_undo(), made.to_undo(LIST), played.to_undo(LIST)) == ("", "Make", "")


def test_a_step_that_changed_two_campaigns_is_undone_in_each_by_itself():
    state = groups("a", "b")
    emptied = {k: c.with_fight(replace(c.fight, log=Log())) for k, c in state.campaigns.items()}
    once = state.changing("Empty", emptied).undo()
    assert once.campaigns == {"a": state.campaign, "b": emptied["b"]}
    assert once.showing("b").undo().campaigns == state.campaigns


def test_an_encounter_gets_back_a_deleted_gun():
    fight = entered(targeting.pick_shooter(armoury.save_gun(board(), OWN), 2), "weapon=old-bess")
    state = SavedState({"d20": Campaign(fight).with_new_encounter("Again", from_the_foes=True)})
    assert moved(state, armoury.remove_gun(fight, "old-bess")).undo().campaigns == state.campaigns


def test_a_save_of_release_2_has_its_steps_sorted_by_what_they_changed():
    state = loads((Path(__file__).parents[2] / "fixtures" / "release-2/master.json").read_bytes())
    undone = state.undo()
    assert (state.to_undo(), state.to_undo(LIST)) == ("Next turn", "Add Ghoul")
    assert undone.fight.turn != state.fight.turn
    assert undone.campaign.encounters == state.campaign.encounters != {}


@pytest.mark.parametrize("seed", range(8))
def test_any_mixture_of_the_two_leaves_a_table_that_saves_and_can_be_redone(seed):
    pick, state = random.Random(seed), groups("a", "b")
    names = ["add", "carry", "save a gun", "keep the gun", "next turn", "remove"]
    for _ in range(60):
        luck, campaign, move = pick.random(), state.campaign, moves.MOVES[pick.choice(names)]
        with suppress(InputError, moves.Unavailable):
            if luck < 0.35:
                picker = pick.choice([history.of_the_fight, LIST])
                state = pick.choice([state.undo, state.undo, state.redo])(picker)
            elif luck < 0.45:
                state = state.showing(pick.choice(state.recent))
            elif luck < 0.5:
                state = state.changing("Make", {pick.choice("ab"): pick.choice([None, campaign])})
            elif luck < 0.7:
                campaign = campaign.with_new_encounter("Docks", from_the_foes=True)
                preview = move(Editing(campaign.preview(1)), pick).fight
                state = state.changing("Prepare", {state.shown: campaign.with_preview(1, preview)})
            else:
                state = state.after("Move", move(state.editing, pick))
        assert loads(Saver().dumps(state)) == state
        undone = state.undo()
        assert undone.shown == state.shown
        assert undone is state or undone.redo().fight == state.fight
