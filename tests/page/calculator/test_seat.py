"""The player's seat: an AC that is unknown, Fired, called totals and amending."""

import pytest

from tests.page.player import Player

RULES = ["d20", "eldritch", "suppress"]


def keyed(player, *numbers):
    """Enter is pressed only if the keypad has not moved on by itself."""
    for number in numbers:
        for key in str(number):
            player.do("key", value={"-": "minus", " ": "space"}.get(key, key))
        if player.session.view.inputs.get("roll.dice"):
            player.press("Enter")


def by_hand(fragment, **more):
    player = Player(fragment, **more)
    player.fill("I use real dice", True)
    return player


def learnt(player):
    return player.address.get("ac")


@pytest.mark.parametrize("embedded", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_an_unknown_ac_shows_no_chance_until_something_is_learnt(rules, embedded):
    player = Player(f"rules={rules}&attack=5", embedded=embedded)
    player.look_at("plan", "options", "curves")
    player.press("AC unknown")
    assert learnt(player) == "?"
    assert "%" not in player.text("headline")
    assert "to jam" not in player.text("own-results")
    assert not player.stale
    player.roll(12)
    assert "Hero at Foe" in player.text("question")
    player = player if embedded else player.reloaded()
    player.press("Miss")
    if rules == "suppress":
        player.press("Stay", "Throw the rest")
    assert learnt(player).endswith("-?")
    assert "5–" in player.text("headline")
    player.press("New foe")
    assert learnt(player) == "?"
    player.press("Undo")
    assert learnt(player).endswith("-?")


def test_a_burst_is_read_out_for_each_ac_and_narrows_it():
    player = by_hand("weapon=hk-mp5&mode=b3&attack=2&ac=?")
    assert "One more bullet for every 3 over" in player.text("reminders")
    player.roll(15)
    assert "23: one bullet at AC 23, two at 20, three at 17" in player.text("question")
    player.press("Two bullets")
    keyed(player, 4, 5)
    assert "Foe: AC 18 to 20, 9 damage so far" in player.text("messages")
    assert "45–55%" in player.text("headline")
    player.press("Roll")
    keyed(player, 12, 3)
    assert "3 damage, 12 in all" in player.text("last-roll")


def test_on_the_board_each_foe_keeps_what_is_learnt_of_it():
    player = by_hand("mode=df&targets=2&attack=2&ac=?")
    player.press("Fight")
    player.roll(12)
    player.press("Miss")
    keyed(player, 9)
    assert "Hero at Foe 2" in player.text("question")
    player.press("Hit")
    keyed(player, 7)
    assert "AC 9 or more" in player.text("lineup")
    assert "Foe 2: AC 5 or less, 7 damage so far" in player.text("messages")


def test_a_frame_that_locks_an_unknown_ac_still_learns_it():
    player = Player("ac=?&lock=ac", embedded=True)
    player.roll(12)
    player.press("Miss")
    assert learnt(player) == "13-?"


def test_the_advice_says_where_the_best_way_turns():
    player = Player("attack=4&ac=10-22")
    player.look_at("options")
    assert player.text("verdict").startswith("Triple fire is best at AC 10 to ")
    assert player.text("best-by-ac") == player.text("verdict")
    player.enter(ac="10-12")
    assert player.text("verdict") == "Triple fire is best at AC 10 to 12."


@pytest.mark.parametrize("rules", RULES)
def test_fired_spends_the_bullets_in_one_step_and_hurts_nobody(rules):
    player = by_hand(f"rules={rules}&hp=9")
    loaded, rounds = int(player.exact("loaded")), int(player.exact("rounds"))
    player.press("Fired")
    player = player.reloaded()
    assert (int(player.exact("loaded")), player.creature("Foe").hp) == (loaded - rounds, 9)
    player.press("Undo")
    assert int(player.exact("loaded")) == loaded


def test_after_fired_a_player_can_stop_after_any_attack():
    player = by_hand("attack=11/6/1&mode=df")
    player.press("Fired")
    loads = [player.exact("loaded")]
    for label in (
        "Stopped after attack 1",
        "Stopped after attack 2",
        "Undo",
        "Stopped after attack 1",
    ):
        player.press(label)
        loads.append(player.exact("loaded"))
    assert loads == ["0", "4", "2", "4", "0"]


@pytest.mark.parametrize(("foe", "told"), [("ac=?", "12 damage so far"), ("hp=20", "8 hp left")])
def test_the_damage_of_what_was_fired_can_be_noted_and_corrected(foe, told):
    player = by_hand(foe)
    player.press("Fired", "Damage dealt", "2", "1", "Enter", "Damage dealt", "1", "2", "Enter")
    assert told in player.text("messages") + player.text("last-roll")
    assert player.exact("loaded") == "5"


def test_a_jam_after_fired_is_one_more_tap():
    player = by_hand("rules=eldritch")
    player.press("Fired", "Jammed")
    assert player.fight.shooter.weapon.conditions == {"jammed"}
    player.press("Undo")
    assert not player.fight.shooter.weapon.conditions
    assert player.fight.last_roll


def test_advice_that_is_being_taken_can_be_fired_or_called_and_amended():
    player = by_hand("attack=8/3&hp=30&ac=12")
    player.look_at("plan")
    player.press("Take this advice", "Fired")
    assert player.exact("loaded") == "0"
    player.press("Stopped after attack 1")
    assert player.exact("loaded") == "3"
    player.press("Undo", "Undo")
    player.fill("calls-totals", "total")
    keyed(player, *[11] * 6)
    assert (player.exact("loaded"), player.creature("Foe").hp) == ("0", 30)
    player.press("Amend", "+1")
    keyed(player, *[2] * 6)
    assert (player.exact("loaded"), player.creature("Foe").hp) == ("0", 18)


def test_a_total_is_taken_and_the_next_numbers_are_totals_too():
    player = by_hand("attack=10&mode=tf&hp=40&damage_bonus=2")
    player.press("Roll")
    keyed(player, 23, 9, 14, 15, 4)
    assert player.creature("Foe").hp == 27
    assert "= 14 against AC 15" in player.text("last-roll")


@pytest.mark.parametrize(
    ("total", "asks"), [(5, True), (7, True), (8, False), (24, False), (25, True), (28, True)]
)
def test_the_die_is_asked_for_only_where_it_could_be_special(total, asks):
    player = by_hand("attack=6&threat=19&ac=5")
    player.press("Roll")
    player.fill("calls-totals", "total")
    keyed(player, total)
    assert ("What does the die show?" in player.text("question")) is asks


def test_a_total_with_a_bonus_that_the_form_lacks_counts_as_called():
    player = by_hand("attack=6&ac=27&hp=20")
    player.press("Roll")
    keyed(player, 27, 19, 7)
    assert "+8 (+2 as called) = 27 against AC 27" in player.text("last-roll")
    assert player.creature("Foe").hp == 13


def test_a_forgotten_bonus_asks_only_for_what_is_new_and_is_one_step():
    player = by_hand("attack=4&mode=tf&hp=40")
    player.roll(13, 16, "3 4", 2)
    rolled = player.fight
    player.press("Amend", "+2", "Cancel")
    assert player.fight == rolled
    player.press("+2")
    player = player.reloaded()
    keyed(player, 5)
    assert (player.creature("Foe").hp, player.exact("loaded")) == (28, "3")
    player.press("Amend")
    player.do("input", "amend.what", "damage")
    player.do("input", "amend.shot", "2")
    player.press("+3")
    assert player.creature("Foe").hp == 25
    player.press("Undo", "Undo")
    assert player.fight == rolled


def test_a_wrong_tap_on_what_was_said_is_put_right_with_the_same_dice():
    player = Player("ac=?", seed=0)
    player.press("Roll")
    asked = player.text("question")
    player.press("Miss", "Amend", "Change what the game master said")
    assert player.text("question") == asked
    player.press("Hit")
    assert learnt(player).startswith("?-")


def test_real_dice_can_be_for_the_party_alone():
    player = by_hand("hp=50")
    player.press("Fight")
    player.fill("For the party only", True)
    player.press("Roll")
    assert player.has("Your 1d20")
    player.press("Cancel")
    player.fill("Shooter", "Foe")
    player.press("Roll")
    assert player.fight.answers is None
    assert player.fight.last_roll[0].lead.startswith("Foe fires")


def test_a_range_that_ends_near_certainty_is_not_written_as_an_arrow():
    assert "37.0–99.9%+" in Player("weapon=glock-17&attack=11/6/1&mode=tf&ac=12-40").text(
        "headline"
    )
