"""Campaigns and their encounters, as a game master works them."""

import pytest

from firearms_core.combat import Side
from firearms_core.saves import loads
from tests.page.player import Player

HOSTILE = '<img src=x onerror=alert(1)>"&'


def open_campaigns(player):
    player.press("Campaigns")


def make(player, name, rules="Recoil and bursts"):
    open_campaigns(player)
    player.press(rules)
    player.fill("New campaign's name", name)
    player.press("Make the campaign")


def prepare(player, name, foe, count):
    """From the Campaigns dialog, and back to it."""
    player.fill("New encounter's name", name)
    player.press("New encounter", "Add creatures")
    player.fill("Name", foe)
    player.fill("How many", count)
    player.fill("Hit points", 9)
    player.press("Add to the encounter", f"Back to {name}", "Back to the campaign")


def names(fight):
    return [creature.name for creature in fight.creatures.values()]


@pytest.fixture
def master():
    player = Player()
    make(player, "The Dunwich Affair")
    player.press("Add")
    player.add("Jack", "Party", Hit_points=30)
    player.press("Close")
    return player


@pytest.mark.parametrize(
    ("name", "key"),
    [("Cañón de l'Est", "canon-de-lest"), ("???", "campaign"), ("D20", "d20-2"), ("Ёж", "ёж")],
)
def test_a_new_campaign_opens_with_its_board_at_an_address_that_reopens_it(name, key):
    player = Player()
    make(player, name, "Eldritch Americana")
    assert player.address == {"campaign": key}
    assert player.has("Start fight") and not player.screen["dialog"]
    again = player.reloaded().session.state.campaign
    assert (again.name, again.fight.rules) == (name, "eldritch")


@pytest.mark.parametrize(
    ("name", "reason"),
    [(" ", "Give it a name"), ("the dunwich affair", "Another campaign"), ("x" * 999, "200")],
)
def test_a_name_that_will_not_do_is_marked_and_makes_nothing(master, name, reason):
    before = master.session.state
    make(master, name)
    assert reason in master.text("input-campaign-name-error")
    assert master.session.state == before


def test_renaming_is_one_step_and_keeps_the_address(master):
    master.press("Campaigns")
    master.retype("The open campaign", "Innsmouth")
    assert master.session.state.campaign.name == "Innsmouth"
    assert master.address == {"campaign": "the-dunwich-affair"}
    master.press("Close", "Undo")
    assert master.session.state.campaign.name == "The Dunwich Affair"


def test_each_campaign_is_opened_and_backed_up_by_itself(master):
    make(master, "Second")
    master.press("Campaigns", "Back up The Dunwich Affair")
    (download,) = master.frame["effects"]
    assert list(loads(download["text"]).campaigns) == ["the-dunwich-affair"]
    master.press("Open The Dunwich Affair")
    assert names(master.fight) == ["Jack"]


@pytest.mark.parametrize("name", ["The Dunwich Affair", "Second"])
def test_deleting_a_campaign_is_undone_from_inside_the_dialog(master, name):
    make(master, "Second")
    master.press("Campaigns")
    before, delete = master.session.state, master.control(f"Delete {name}")
    master.work(delete)
    master.work(delete)
    assert len(master.reloaded().session.state.campaigns) == len(before.campaigns) - 1
    master.press("Undo that")
    after = master.session.state
    assert (after.campaigns, after.shown) == (before.campaigns, before.shown)


def test_an_encounter_is_prepared_without_touching_the_fight_and_started_with_one_tap(master):
    master.press("Start fight", "Campaigns")
    tonight = master.fight
    prepare(master, "The docks", "Cultist", 3)
    assert "Cultist × 3" in master.text("encounter-1")
    master.press("Edit The docks", "Edit Cultist 2")
    master.fill("Name", "Priest")
    assert master.fight == tonight
    master.press("Close", "Campaigns", "Start The docks")
    assert names(master.fight) == ["Jack", "Cultist 1", "Priest", "Cultist 3"]
    assert master.creature("Priest").side is Side.FOES
    assert master.exact("combat_round") == "1"
    master.press("Undo that")
    assert master.fight == tonight


@pytest.mark.parametrize("way_out", [["Close"], ["Back to the campaign", "Close"], ["Start it"]])
def test_after_leaving_an_encounter_the_dialogs_edit_the_fight_again(master, way_out):
    master.press("Campaigns")
    prepare(master, "The docks", "Cultist", 2)
    master.press("Edit The docks", *way_out, "Add")
    master.add("Mara", "Party")
    assert "Mara" in names(master.fight)
    assert len(master.session.state.campaign.encounters[1].creatures) == 2


def test_the_present_foes_become_an_encounter_unhurt(master):
    master.press("Add")
    master.add("Hound", Hit_points=12)
    master.press("Close", "Edit Hound")
    master.fill("Hit points", "-5")
    master.press("Close", "Campaigns", "From the present foes")
    assert master.control("Encounter's name").value == "Encounter 1"
    assert "12 hp" in master.text("dialog") and "Jack" not in master.text("dialog")
    assert master.creature("Hound").hp == 7


def test_an_encounter_is_renamed_and_what_is_deleted_comes_back(master):
    master.press("Campaigns")
    prepare(master, "The docks", "Cultist", 2)
    master.press("Edit The docks")
    master.retype("Encounter's name", "Pier")
    before = master.session.state.campaign
    master.press("Edit Cultist 1", "Remove Cultist 1")
    assert not master.has("Edit Cultist 1")
    master.press("Undo that", "Back to the campaign", "Delete Pier")
    assert not master.session.state.campaign.encounters
    master.press("Undo that")
    assert master.session.state.campaign == before


def test_a_scratch_sees_the_saved_campaigns_and_changes_none(master):
    master.go("weapon=uzi")
    open_campaigns(master)
    assert master.control("Delete The Dunwich Affair").disabled
    master.do("input", "campaign.name", "Another")
    master.do("new-campaign")
    master.do("new-encounter")
    assert not master.session.state.has_begun


def test_names_stay_text():
    player = Player()
    make(player, HOSTILE)
    player.press("Campaigns")
    prepare(player, HOSTILE, HOSTILE, 1)
    for label in "Edit <img", "Back to the campaign", "Delete <img":
        player.press(label)
        assert HOSTILE in player.text("dialog") and not player.elements(".//img")


def test_undo_in_mid_fight_leaves_the_encounter_which_has_an_undo_of_its_own(master):
    before = master.fight
    master.press("Start fight", "Campaigns")
    prepare(master, "The docks", "Cultist", 3)
    master.press("Close", "Undo", "Campaigns")
    assert master.fight == before and "Cultist × 3" in master.text("encounter-1")
    master.press("Undo: ")
    assert "Nobody yet" in master.text("encounter-1")
    master.press("Redo: ")
    assert master.fight == before and "Cultist × 3" in master.text("encounter-1")


def test_starting_an_encounter_says_whom_it_removes_before_and_after(master):
    master.press("Add")
    master.add("Hound", How_many=2)
    master.add("Wilbur")
    master.press("Close", "Campaigns")
    prepare(master, "The docks", "Cultist", 1)
    assert "takes Hound × 2 and Wilbur off" in master.text("dialog")
    master.press("Start The docks")
    assert "the place of Hound × 2 and Wilbur" in master.text("messages")
