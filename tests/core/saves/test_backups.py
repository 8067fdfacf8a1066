"""Restoring a backup adds what it holds, and replaces nothing but other versions of that."""

from dataclasses import replace

import pytest

from firearms_core.campaigns import MAX_CAMPAIGNS, Campaign, SavedState, history
from firearms_core.errors import NoRoom
from firearms_core.fight import armoury
from firearms_core.form import pin
from firearms_core.saves import Keeper, Saver, arrivals, backup, loads, restored
from tests.core.saved_states import own_guns, played, with_rolls
from tests.core.support import board, opened, refusal

MINE, THEIRS = (with_rolls(board(), 2, seed) for seed in (1, 2))


def restoring(state, other, key=""):
    after = restored(state, arrivals(state, loads(backup(other, key))), "Restore")
    reloaded = loads(Saver().dumps(after))
    assert reloaded == after
    if after.undo_steps:
        undone = reloaded.undo(history.of_the_list)
        assert (undone.campaigns, undone.forms) == (state.campaigns, state.forms)
        redone = undone.redo(history.of_the_list)
        assert (redone.campaigns, redone.forms) == (after.campaigns, after.forms)
    return after


def fights(state):
    return {campaign.title: campaign.fight for campaign in state.campaigns.values()}


def test_on_a_new_device_a_backup_becomes_the_saved_state():
    mine = played(MINE).changing("Add", {"friday": Campaign(THEIRS, "Friday")}).showing("friday")
    mine = mine.with_form(pin(mine.editing).form)
    after = restoring(SavedState(), mine)
    assert (after.campaigns, after.forms, after.shown) == (mine.campaigns, mine.forms, "friday")


def test_one_campaign_is_backed_up_and_restored_alone():
    both = played(MINE, "Monday").changing("Add", {"friday": Campaign(THEIRS, "Friday")})
    assert fights(loads(backup(both, "friday"))) == {"Friday": THEIRS}
    later = {key: Campaign(with_rolls(c.fight, 1), c.name) for key, c in both.campaigns.items()}
    after = restoring(replace(both, campaigns=later), both, "friday")
    assert fights(after) == {"Monday": later["d20"].fight, "Friday": THEIRS}


@pytest.mark.parametrize(
    "mine",
    [MINE, armoury.import_guns(opened(""), own_guns(1)), opened("split_penalty=1")],
    ids=["a fight", "own guns", "house rules"],
)
def test_another_devices_campaign_with_the_same_id_goes_beside_and_only_once(mine):
    after = restoring(played(mine), played(THEIRS))
    assert fights(after) == {"Recoil and bursts": mine, "Recoil and bursts (restored)": THEIRS}
    assert not arrivals(after, played(THEIRS))
    later = with_rolls(THEIRS, 1)
    assert fights(restoring(after, played(later))) == {
        "Recoil and bursts": mine,
        "Recoil and bursts (restored)": later,
    }


def test_an_earlier_state_of_an_unnamed_campaign_takes_its_place():
    assert restoring(played(with_rolls(MINE, 3)), played(MINE)).campaigns == played(MINE).campaigns


def test_a_mere_form_in_a_backup_never_displaces_a_fight_or_joins_the_list():
    assert restoring(played(MINE), played(opened("ac=20"))) == played(MINE)


def test_pins_come_back_with_a_form():
    pinned = SavedState().with_form(pin(SavedState().editing).form)
    assert restoring(SavedState(), pinned).forms == pinned.forms


def test_a_backup_for_which_there_is_no_room_is_refused_whole():
    many = {str(number): Campaign(MINE, f"Game {number}") for number in range(MAX_CAMPAIGNS - 1)}
    two = played(THEIRS, "One").changing("Add", {"two": Campaign(THEIRS, "Two")})
    with pytest.raises(NoRoom):
        restoring(SavedState(many, tuple(many)), two)


@pytest.mark.parametrize("name", ["", "Named in release 2"])
def test_a_backup_of_a_full_list_and_a_rule_sets_tab_is_restored_on_a_new_device(name):
    many = {str(number): Campaign(MINE, f"Game {number}") for number in range(MAX_CAMPAIGNS)}
    many["eldritch"] = Campaign(with_rolls(opened("rules=eldritch"), 1), name)
    full = SavedState(many, tuple(many))
    assert fights(restoring(SavedState(), full)).items() >= fights(full).items()


def test_a_campaign_is_known_by_its_identity_and_not_by_its_name():
    def state(fight, name, identity):
        return SavedState({"d20": Campaign(fight, name, identity=identity)})

    mine = state(MINE, "Friday", "one")
    assert fights(restoring(mine, state(THEIRS, "Monday", "one"))) == {"Monday": THEIRS}
    other = state(THEIRS, "Friday", "two")
    assert fights(after := restoring(mine, other)) == {"Friday": MINE, "Friday (restored)": THEIRS}
    assert not arrivals(after, other)


def test_the_largest_armoury_is_saved_backed_up_and_read_again():
    def with_notes(count):
        guns = [replace(gun, notes=(("Note", "ж" * 500_000),)) for gun in own_guns(count)]
        return armoury.import_guns(opened(""), guns)

    state = played(with_notes(14))
    assert loads(backup(state)) == Keeper().read(Keeper().write(state)) == state
    assert "15 MB of notes" in refusal(with_notes, 16).reason
