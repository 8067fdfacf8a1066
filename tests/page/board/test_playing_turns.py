"""Turns that the tactics play on the board."""

from tests.page.player import Player


def ambushed(fragment="", **ganger):
    """Five gangers act, and then Jack."""
    player = Player(fragment)
    player.press("Fight", "Add")
    player.add("Jack", "Party", Hit_points=300, Initiative=-50)
    player.add("Ganger", How_many=5, Hit_points=6, Initiative=50, **ganger)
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
    assert log[-1] == f"Jack: {300 - jack.hp} damage, {jack.hp} hp left"
    assert log[-1] in player.text("last-roll")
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
