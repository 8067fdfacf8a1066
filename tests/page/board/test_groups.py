"""Copies together, called initiatives, loot and the end of a fight."""

from tests.page.player import Player


def set_up(fragment="rules=eldritch"):
    player = Player(fragment)
    player.press("Fight", "Add")
    player.add("Jack", "Party", Hit_points=30, Initiative=50)
    player.add("Mina", "Party", Hit_points=20, Initiative=25)
    player.add("Ganger", How_many=3, Hit_points=6, Place=40)
    player.press("Close")
    return player


def of_foes(player, read):
    return [read(c) for c in player.fight.creatures.values() if c.side.value == "foes"]


def drop(player, *names):
    for name in names:
        player.press(f"Edit {name}")
        player.fill("Hit points", 0)
        player.press("Close")


def test_copies_are_set_up_together_in_one_step_and_one_can_be_told_apart():
    player = set_up()
    player.press("Edit Ganger 1")
    player.retype("Name", "Thug")
    player.fill("AC", 16)
    player.fill("Place", 60)
    player.press("Charges", "Close", "Edit Thug 2")
    player.fill("AC", 18)
    player.retype("Name", "Boss")
    assert of_foes(player, lambda c: (c.name, c.stats["ac"], c.in_fight.place)) == [
        ("Thug 1", (16,), 60),
        ("Boss", (18,), 60),
        ("Thug 3", (16,), 60),
    ]
    assert player.has("Charges 30 ft") and not player.has("Flees each turn")
    player.press("Close", "Undo", "Undo", "Undo")
    assert of_foes(player, lambda c: c.in_fight.stats) == [{}] * 3


def test_a_group_is_armed_together_and_a_copy_with_another_gun_keeps_it():
    player = set_up()
    player.press("Edit Ganger 1")
    player.fill("Another weapon", "thompson")
    player.press("Carry it", "Only Ganger 1", "Drop Colt", "All 3 alike", "Drop Thompson")
    assert of_foes(player, lambda c: [w.settings.get("name", w.gun_type) for w in c.weapons]) == [
        ["Unarmed"],
        *[["colt-m1911a1", "thompson"]] * 2,
    ]
    player.press("Remove all 3")
    assert of_foes(player, id) == []


def test_a_group_that_takes_anothers_name_is_numbered_on_from_it():
    player = set_up()
    player.press("Add")
    player.add("Thug", How_many=2)
    player.press("Close", "Edit Thug 1")
    player.retype("Name", "Ganger")
    assert of_foes(player, lambda c: c.name) == [f"Ganger {n}" for n in range(1, 6)]


def test_in_a_fight_a_wound_is_one_copys_and_those_standing_move_together():
    player = set_up()
    player.press("Start fight")
    drop(player, "Ganger 1")
    player.fill("Move", "Ganger 3")
    player.fill("Place", 50)
    player.fill("Move", "Ganger × 2")
    player.retype("Place", "15")
    assert of_foes(player, lambda c: (c.hp, c.in_fight.place)) == [(0, 40), (6, 15), (6, 25)]
    player.press("Edit Ganger 2", "All 2 alike")
    player.fill("Hit points", 4)
    assert of_foes(player, lambda c: c.hp) == [0, 4, 4]


def test_pasted_creatures_take_the_place_given_unless_they_have_their_own():
    player = Player()
    player.press("Fight", "Add", "Paste a list")
    player.fill("Paste stat blocks", "Name,Side,Place\nJack,party,\nRat,foes,\nBat,foes,15")
    player.fill("Place them at", 80)
    player.press("Add 3 creatures")
    assert [player.creature(n).in_fight.place for n in ("Jack", "Rat", "Bat")] == [0, 80, 15]


def order(player):
    return [player.fight.creatures[number].name for number in player.fight.order]


def test_called_initiatives_are_typed_down_one_list_before_or_after_the_start():
    player = set_up()
    player.press("Initiative")
    for label, total in ("Jack", "4"), ("Mina", "17"), ("Ganger × 3", "12"):
        player.retype(label, total)
    player.press("Start fight")
    assert order(player) == ["Mina", "Ganger 1", "Ganger 2", "Ganger 3", "Jack"]
    player.press("Initiative")
    player.retype("Jack", "21")
    assert player.exact("acting") == "Jack"
    player.press("Close", "Next turn", "Initiative")
    player.retype("Ganger × 3", "30")
    assert (order(player)[0], player.exact("acting")) == ("Ganger 1", "Mina")


def test_the_end_shows_what_was_fired_and_what_is_left_to_take_and_whom_it_removes():
    player = set_up()
    player.press("Start fight")
    player.enter(spares=10, shots=2)
    player.roll(1)
    drop(player, "Ganger 1", "Ganger 2")
    player = player.reloaded()
    player.press("End fight")
    assert "Jack 2 × .45 ACP 15 × .45 ACP Mina none 7 × .45 ACP" in player.text("dialog")
    assert player.text("removed") == "This removes Ganger × 3, with 21 bullets that nobody took."
    player.press("Bullets only, everything", "Mina", "Take from Ganger 2")
    assert "with 7 bullets" in player.text("removed")
    player.press("End the fight")
    assert "Removed: Ganger × 3." in player.text("messages")
    assert (player.creature("Jack").spares, len(player.creature("Mina").weapons)) == (
        {".45 ACP": 24},
        2,
    )


def test_a_sheet_hands_a_gun_to_anyone():
    player = set_up()
    player.press("Edit Jack")
    player.fill("What", "Colt M1911A1, 7 loaded")
    player.fill("To", "Ganger 3")
    player.press("Hand over")
    assert of_foes(player, lambda c: len(c.weapons)) == [1, 1, 2]
    assert player.creature("Jack").weapon.is_plain


def test_a_full_attack_is_made_on_the_sheet():
    player = Player()
    player.press("Fight", "Add")
    player.add("Bear", Weapon="+plain", Attack_bonus=4, Also_attacks="bite -1 (2d6)")
    player.press("Close", "Edit Bear")
    player.fill("Also attacks with", "claw +4 (1d3), bite +0 (2d6)")
    player.press("Close")
    player.fill("Shooter", "Bear")
    assert (player.exact("to_hit"), player.exact("damage_dice")) == ("+4/+4/+0", "1d3 / 2d6")
    player.press("Edit Bear")
    player.fill("Also attacks with", "")
    assert player.reloaded().exact("to_hit") == "+4"


def test_a_pasted_stat_block_makes_its_whole_full_attack():
    player = Player()
    player.press("Fight", "Add", "Paste a list")
    player.fill(
        "Paste stat blocks",
        "Owl Bear\nHit Dice: 5d10+25 (52 hp)\nArmor Class: 15\n"
        "Full Attack: 2 claws +9 melee (1d6+5) and bite +4 melee (1d8+2)\n"
        "Space/Reach: 10 ft./10 ft.",
    )
    player.press("Add 1 creature", "Close")
    player.fill("Shooter", "Owl Bear")
    assert (player.exact("to_hit"), player.control("reach").value) == ("+9/+9/+4", "10")


def test_a_fight_with_nothing_to_show_or_take_ends_in_one_tap():
    player = Player()
    player.press("Fight", "Add")
    player.add("Rat", Weapon="+plain", Damage="1d4")
    player.press("Start fight", "End fight")
    assert not player.fight.round and player.has("Undo that")


def test_without_a_board_the_same_control_says_how_the_target_moves():
    player = Player("range=60")
    player.press("Charges")
    assert player.address["flee"] == "-30"
    player.fill("Range changes by", 45)
    assert player.has("Flees 45 ft") and not player.has("Flees each turn")
    player.press("Holds")
    assert "flee" not in player.address


def test_the_end_of_a_fight_says_who_is_still_dying():
    player = Player("hp=5")
    player.press("Fight", "Add")
    player.add("Doc", "Party", Hit_points=5)
    player.press("Start fight", "Damage, heal", "All party")
    player.fill("Hit points", 7)
    player.press("Damage", "Close", "End fight")
    assert "Doc is still dying." in player.text("dialog")
    player.press("End the fight")
    assert "Doc is still dying." in player.text("messages")


def test_a_guns_own_bonuses_are_on_the_sheet_and_can_be_set_to_nothing():
    player = Player()
    player.press("Fight", "Add", "Paste a list")
    guns = "Uzi +6 ranged (2d6) or Glock 17 +4 ranged (2d6+1 plus 1d4 fire)"
    player.fill("Paste stat blocks", f"Cultist\nhp 11\nAC 13\nFull Attack: {guns}")
    player.press("Add 1 creature", "Close")
    player.fill("Shooter", "Cultist")
    player.fill("weapon", "glock-17")
    assert (player.exact("to_hit"), player.exact("damage_dice")) == ("+5", "2d6+1d4+1")
    player.press("Edit Cultist")
    assert player.control("Its damage bonus").value == "1d4+1"
    player.fill("Its attack bonus", 0)
    player.fill("Its damage bonus", 0)
    player = player.reloaded()
    assert (player.exact("to_hit"), player.exact("damage_dice")) == ("+1", "2d6")
