"""Effects, the dying, blasts, readied actions and surprise, as the page offers them."""

from tests.page.player import Player


def in_a_fight(fragment="", start="Start fight"):
    """Jack has the turn, then Mina, and then three thugs, of whom the last stands apart."""
    player = Player(fragment)
    player.press("Fight", "Add")
    player.add("Jack", "Party", Hit_points=30, Initiative=90)
    player.add("Mina", "Party", Hit_points=20, Initiative=50)
    player.add("Thug", Hit_points=40, How_many=2, Place=25, Initiative=0)
    player.add("Boss", Hit_points=40, How_many=1, Place=40, Initiative=-50)
    player.press("Close", start)
    return player


def hurt(player, amount, *buttons):
    player.press("Damage, heal", "All party")
    player.fill("Jack", False)
    player.fill("Hit points", amount)
    player.press(*buttons or ["Damage"], "Close")


def test_an_effect_for_the_party_is_one_step_that_survives_a_reload_and_is_offered_again():
    player = in_a_fight()
    assert player.exact("to_hit") == "+2"
    player.press("Effects", "All party")
    player.retype("Effect", "Bless +2 to hit")
    assert player.text("effect-modifiers") == "+2 to hit"
    player.fill("Rounds", 3)
    player.press("Give it")
    assert "Jack and Mina have Bless: +2 to hit for 3 rounds." in player.text("messages")
    player = player.reloaded()
    assert (player.exact("to_hit"), player.text("lineup").count("Bless (3)")) == ("+4", 2)
    assert "+2 Bless" in player.text("workings")
    player.press("Effects", "End Bless", "All party", "Bless: +2 to hit for 3 rounds")
    assert player.exact("to_hit") == "+4"
    player.press("Undo", "Undo", "Undo")
    assert (player.exact("to_hit"), "Bless" in player.text("lineup")) == ("+2", False)


def test_a_box_overrules_the_text_and_a_name_that_is_only_modifiers_follows_it():
    player = in_a_fight()
    player.press("Effects", "All party")
    player.fill("Effect", "+2 to hit for 2 rounds")
    player.fill("To hit", 3)
    player.fill("Lasts", "Until it saves")
    player.press("Give it")
    assert (player.exact("to_hit"), "+3 to hit (save ends)" in player.text("lineup")) == (
        "+5",
        True,
    )
    player.press("Next turn")
    assert player.text("save-due") == "Jack saves against +3 to hit. Passed Failed"
    player.press("Passed")
    assert not player.creature("Jack").in_fight.effects


def test_the_dying_bleed_until_stable_and_undo_runs_nothing_down_twice():
    player = in_a_fight()
    hurt(player, 21)
    player.press("Next turn")
    before = player.fight
    player.press("Next turn", "Undo")
    assert player.fight == before
    player.press("Next turn")
    assert "dying -2/20" in player.text("lineup")
    player.press("Undo", "Stable", "Next turn")
    assert "stable -1/20" in player.text("lineup")
    hurt(player, 20)
    player.press("End fight", "End the fight", "Rest the party")
    assert "dead -21/20" in player.text("lineup")


def test_a_death_save_is_asked_for_in_the_card():
    player = in_a_fight("rules=suppress")
    hurt(player, 20)
    player.press("Next turn", "Next turn")
    player = player.reloaded()
    assert player.text("save-due").startswith("Mina's death save: d20 for 10.")
    player.press("Failed")
    assert "dying, 1 failed" in player.text("lineup")


def test_temporary_hit_points_show_on_the_row():
    player = in_a_fight()
    hurt(player, 5, "Temporary")
    hurt(player, 2)
    assert "20/20 hit points +3 temp" in player.text("lineup")


def test_a_grenade_ticks_those_near_it_and_is_one_step():
    player = in_a_fight()
    before = player.fight
    player.press("Damage, heal")
    player.fill("Hit points", "4d6")
    player.fill("Save for half", 99)
    player.fill("Of", "A place")
    player.fill("Place", 10)
    player.fill("Everyone within", 15)
    player.fill("Mina saved", True)
    player.press("Damage", "Close")
    lost = {c.name: c.max_hp - c.hp for c in player.fight.creatures.values()}
    assert 4 <= lost["Jack"] == lost["Thug 1"] == lost["Thug 2"] <= 24
    assert (lost["Mina"], lost["Boss"]) == (lost["Jack"] // 2, 0)
    player.press("Undo")
    assert player.fight == before


def test_a_readied_action_keeps_its_trigger_through_a_reload():
    player = in_a_fight()
    player.press("Ready")
    player.retype("Jack's trigger", "he draws")
    player.press("Next turn")
    player = player.reloaded()
    assert "ready: he draws" in player.text("lineup")
    player.press("Jack acts now")
    assert player.text("who") == "Jack at Thug 1, 25 ft"
    player.press("Roll")
    assert player.fight.shooter.name == player.exact("acting") == "Thug 1"


def test_an_ambush_starts_with_one_tap():
    player = in_a_fight("rules=eldritch", "Surprise the foes")
    assert "Jack has one attack, move or reload." in player.text("messages")
    assert "+4 still target" in player.text("workings")
    assert player.text("board-bar").startswith("Surprise")


def test_what_a_condition_calls_for_is_in_the_card():
    player = in_a_fight("rules=eldritch")
    player.press("Effects", "All party", "Prone", "Effects", "All party", "Disarmed")
    assert all(label in player.text("messages") for label in ("Stand up", "Pick up the gun"))
    assert "Aim" in player.text("trigger")


def test_a_fallen_foe_is_left_out_of_all_foes_and_is_asked_for_no_save():
    player = Player("rules=suppress&hp=5")
    player.press("Fight", "Add")
    player.add("Thug", Hit_points=50, Initiative=-50)
    player.press("Start fight", "Effects", "All foes")
    player.fill("Effect", "dazed (save ends)")
    player.press("Give it")
    while not player.has("Passed"):
        player.press("Next turn")
    player.press("Damage, heal", "All foes")
    player.fill("Hit points", 9)
    player.press("Damage", "All foes", "Damage", "Close")
    assert (player.creature("Foe").hp, player.creature("Thug").hp) == (-4, 32)
    assert not player.has("Passed") and "dazed" not in player.text("creature-2")
