"""Turns that the tactics play on the board."""

import pytest

from tests.page.player import Player


def ambushed(fragment="", **ganger):
    """Five gangers act, and then Jack."""
    player = Player(fragment)
    player.press("Fight", "Add")
    player.add("Jack", "Party", Hit_points=300, Initiative=-50)
    player.add("Ganger", **{"How_many": 5, "Hit_points": 6, "Initiative": 50, **ganger})
    player.press("Start fight")
    return player


def suppressing():
    player = ambushed("rules=suppress")
    player.press("Edit Ganger 1", "All 5 alike")
    player.fill("Played or forecast", "3 extra bullets")
    player.press("Close")
    return player


def test_one_tap_plays_five_gangers_and_one_takes_it_back():
    player = ambushed()
    before = player.fight
    player.press("Play the foes")
    jack, log = player.creature("Jack"), player.fight.log.since(before.log)
    assert player.exact("acting") == "Jack" and not player.has("Play the foes")
    assert {line.split(" fires")[0] for line in log if " fires " in line} == {
        f"Ganger {number}" for number in range(1, 6)
    }
    assert sum(line.startswith("At Jack [") for line in log) >= 5
    assert log[-1] == f"In all, Jack: {300 - jack.hp} damage, {jack.hp} hp left"
    assert log[-1].removeprefix("In all, ") in player.text("last-roll")
    assert player.reloaded().fight == player.fight
    player.press("Undo")
    assert player.fight == before


def test_one_turn_is_played_and_passed_on_for_either_side():
    player = ambushed()
    player.press("Play its turn")
    assert player.exact("acting") == "Ganger 2"
    player.press("Play the foes", "Play its turn")
    assert "Jack fires" in player.text("last-roll") and player.exact("combat_round") == "2"


def test_it_stops_for_a_players_choice_and_carries_on_after_a_reload():
    player = suppressing()
    before = player.fight
    player.press("I use real dice", "Play the foes")
    assert "Jack must save" in player.text("question")
    player = player.reloaded()
    player.press("Stay standing")
    assert player.exact("acting") == "Ganger 2"
    player.press("Hit the dirt")
    assert player.exact("acting") == "Jack" and player.fight.playing is None
    assert "prone" in player.fight.last_roll[-1].outcome
    assert player.fight.log.text().count("4 bullets fired") == 5
    player.press("Undo")
    assert player.fight == before


def test_undo_at_a_choice_takes_back_every_turn_and_redo_asks_again():
    player = suppressing()
    before = player.fight
    player.press("Play the foes", "Stay standing")
    waiting = player.fight
    player.press("Undo")
    assert player.fight == before
    player.press("Redo")
    assert player.fight == waiting
    player.press("Stop here")
    assert player.exact("acting") == "Ganger 2" and player.has("Play the foes")
    assert player.creature("Ganger 2").weapon == before.creatures[player.fight.turn].weapon


def test_the_way_it_last_fired_does_not_hold_it():
    player = ambushed("rules=suppress")
    player.enter(extra=4)
    player.press("Play its turn")
    assert "1 bullet fired" in player.fight.log.text()


def test_it_fires_at_the_target_that_was_tapped():
    player = ambushed()
    player.press("Add")
    player.add("Mara", "Party", Hit_points=300, Place=-100, Initiative=-50)
    player.press("Close")
    player.do("aim-at", str(max(player.fight.creatures)))
    player.press("Play its turn")
    assert player.fight.last_roll[-1].lead == "Mara"


def test_an_unknown_ac_is_asked_for_and_nothing_is_played():
    player = ambushed()
    player.enter(ac="?")
    before = player.fight
    player.press("Play the foes")
    assert "AC" in player.text("messages") and player.fight == before


def shots_since(player, before):
    lines = player.fight.log.since(before.log)
    return [line.split(" fires")[0] for line in lines if " fires " in line]


@pytest.mark.parametrize("waiting", ["Ready", "Delay"])
def test_it_stops_after_each_attack_while_a_character_waits(waiting):
    player = ambushed(Hit_points=90)
    player.press("Play the foes", waiting)
    before = player.fight
    player.press("Play the foes")
    assert "Jack may act now" in player.text("last-roll")
    assert "hp left" not in player.text("messages")
    player = player.reloaded()
    player.press("Play the foes")
    assert player.exact("acting") == "Ganger 2"
    player.press("Jack acts now", "Roll", *["Next turn"] * (waiting == "Delay"), "Play the foes")
    assert shots_since(player, before)[:6] == [
        *("Ganger 1", "Ganger 2", "Jack", "Ganger 3", "Ganger 4", "Ganger 5")
    ]


def test_it_stops_between_a_foes_move_and_its_blow():
    player = ambushed(Weapon="+plain", Damage="1d4", Place=30)
    player.press(*["Next turn"] * 5)
    player.press("Ready", "Play the foes")
    assert player.fight.log.latest(1) == ["Ganger 1 closes in on Jack, from 30 ft to 5 ft."]
    assert player.exact("acting") == "Ganger 1" and player.has("Jack acts now")


def test_the_game_master_can_play_past_one_that_waits():
    player = ambushed()
    player.press("Play the foes", "Ready")
    before = player.fight
    player.press("Play past Jack")
    assert len(shots_since(player, before)) == 5 and player.exact("acting") == "Jack"


def test_the_foes_saves_are_rolled_and_a_characters_holds_up_the_turn():
    player = ambushed("rules=suppress")
    player.press("Effects", "All foes")
    player.fill("Jack 300/300", True)
    player.fill("Effect", "dazed (save ends)")
    player.press("Give it", "Play the foes")
    assert player.fight.log.text().count("'s save [") == 5
    player.press("Next turn")
    due = player.fight
    for label in "Next turn", "Play the foes", "Delay", "Ready":
        player.press(label)
        assert player.fight == due and "Settle Jack's save" in player.text("messages")
    player.press("Passed", "Next turn")
    assert player.exact("acting") == "Ganger 2"
