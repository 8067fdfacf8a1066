"""The armoury, guns from links, and the list to choose a gun from, without a browser."""

import pytest

from firearms_page.shell.session import Mode
from tests.page.player import Player
from tests.page.units import with_rules

HEADER = "name,damage,increment,capacity,recoil,penetration,modes"
SENT = "weapon=custom&name=Sent&damage=3d4&increment=40&capacity=9&recoil=1&penetration=2&modes=sf"


@pytest.fixture
def player():
    return Player()


def copy_a_gun(player, name):
    player.press("Armoury", "Make a copy")
    player.fill("Gun name", name)


def import_guns(player, *lines):
    player.press("Armoury", "Import")
    player.fill("Paste rows", "\n".join(lines))
    player.do("import-guns")
    player.press("Close")


def edit_gun(player, name, **figures):
    player.press("Armoury", f"Edit {name}")
    for label, value in figures.items():
        player.fill(label, value)
    player.press("Save gun", "Close")


def own_guns(fight):
    return {gun.name: gun for gun in fight.armoury.values()}


def test_a_half_made_gun_outlasts_its_dialog_a_link_and_other_rules(player):
    copy_a_gun(player, "Half made")
    player.press("Close")
    player.go("rules=eldritch")
    copy_a_gun(player, "Another")
    player.press("Close")
    player.enter(rules="d20")
    player.press("Armoury")
    assert player.control("Gun name").value == "Half made"
    assert "not saved yet" in player.text("dialog")
    player.press("Cancel", "Close", "Armoury")
    assert player.has("Make a copy")


@pytest.mark.parametrize("ending", ["Save gun", "Cancel"])
def test_a_half_made_gun_outlasts_a_reload_until_it_is_saved_or_cancelled(ending):
    player = with_rules(units="metres")
    copy_a_gun(player, "Half made")
    player.fill("Range increment", "12")
    player.fill("3-round burst", True)
    player.press("Close", "House rules")
    player.enter(units="feet")
    player = player.reloaded()
    player.press("Armoury")
    assert player.control("Range increment").value == "12 m"
    assert player.control("3-round burst").value
    player.press(ending)
    player = player.reloaded()
    player.press("Armoury")
    assert player.has("Make a copy")
    saved = {name: gun.figures["increment"] for name, gun in own_guns(player.fight).items()}
    assert saved == ({"Half made": "40"} if ending == "Save gun" else {})


def test_a_form_that_was_only_looked_at_does_not_come_back(player):
    player.press("Armoury", "Make a copy", "Close", "Armoury")
    assert player.has("Make a copy")


def test_a_copy_can_be_made_after_its_source_is_gone(player):
    copy_a_gun(player, "Mine")
    player.press("Save gun")
    player.fill("Start from", "Mine")
    player.press("Delete Mine", "Make a copy")
    assert player.control("Gun name").value == "Ruger Service-Six (copy)"
    player.press("Cancel")
    player.fill("Start from", "uzi")
    player.press("Close")
    player.enter(rules="eldritch")
    in_hand = player.control("name").value
    player.press("Armoury", "Make a copy")
    assert player.control("Gun name").value == f"{in_hand} (copy)"


def test_the_order_of_ticks_does_not_choose_the_default_mode(player):
    copy_a_gun(player, "Mine")
    for is_ticked in False, True:
        for mode in "Triple fire", "Double fire", "Standard fire":
            player.fill(mode, is_ticked)
    player.press("Save gun")
    assert own_guns(player.fight)["Mine"].figures["modes"] == "sf df tf"


def test_a_new_capacity_makes_and_loses_no_bullets(player):
    import_guns(player, HEADER, "Mine,2d6,30,12,1,1,sf")
    player.enter(weapon="mine", spares=5)
    player.roll(1)
    edit_gun(player, "Mine", Capacity=30)
    assert (player.exact("loaded"), player.exact("spares")) == ("11", "5")
    edit_gun(player, "Mine", Capacity=8)
    assert (player.exact("loaded"), player.exact("spares")) == ("8", "8")
    player.retype("capacity", "20")
    assert (player.exact("loaded"), player.exact("spares")) == ("8", "8")
    assert player.exact("p_hit")


def test_an_edit_in_the_armoury_wins_over_an_earlier_one_under_gun_details(player):
    import_guns(player, HEADER, "Mine,2d6,30,12,1,1,sf")
    player.enter(weapon="mine", damage="1d4", recoil=3)
    edit_gun(player, "Mine", Damage="3d8")
    assert (player.exact("damage_dice"), player.control("recoil").value) == ("3d8", "3")


def test_columns_that_are_not_used_show_in_gun_details_as_text(player):
    import_guns(player, f"{HEADER},Price,Notes", "Mine,2d6,30,12,1,1,sf,$40,<b>rare</b>")
    player.enter(weapon="mine")
    assert player.text("gun-notes") == "Price $40 Notes <b>rare</b>"
    edit_gun(player, "Mine", Capacity=8)
    assert player.reloaded().text("gun-notes") == "Price $40 Notes <b>rare</b>"


def test_among_thousands_a_gun_is_found_by_parts_of_its_name(player):
    import_guns(player, HEADER, *(f"Škoda mark {n},2d6,30,12,1,1,sf" for n in range(2000)))
    assert len(player.control("weapon").options) < 100
    player.fill("Find a gun", "1234 skoda")
    player.enter(weapon="Škoda mark 1234")
    player.fill("Find a gun", "glock")
    assert {"Škoda mark 1234", "Glock 17"} < set(player.control("weapon").options.values())
    assert player.control("name").value == "Škoda mark 1234"
    player.press("Fight", "Add")
    player.fill("Find a gun", "mark 1999")
    player.add("Thug", Weapon="Škoda mark 1999")
    assert "Škoda mark 1999" in player.text("lineup")
    player.press("Close", "Armoury")
    player.fill("Find by name", "777")
    assert [c.label for c in player.controls() if c["data-action"] == "use-gun"] == [
        "Use Škoda mark 1777",
        "Use Škoda mark 777",
    ]


@pytest.mark.parametrize("fragment", [SENT, "weapon=uzi&name=Sent&damage=3d4&loaded=2"])
def test_a_gun_from_a_link_can_be_kept(fragment):
    player = Player(fragment)
    answer = player.text("headline")
    player.press("Keep this gun")
    assert player.text("headline") == answer
    assert not player.has("Keep this gun in my armoury")
    assert player.reloaded().control("weapon").value == "sent"


def test_a_gun_from_a_link_can_be_kept_during_a_fight_which_stays_as_it_was(player):
    player.press("Fight", "Start fight", "Roll")
    before = player.fight
    player.go(SENT)
    assert player.session.mode is Mode.SCRATCH
    player.press("Keep this gun")
    assert "Sent is in the armoury" in player.text("messages")
    assert own_guns(player.saved.fight)["Sent"].figures["damage"] == "3d4"
    player.press("Back to my fight")
    assert (player.fight.creatures, player.fight.log) == (before.creatures, before.log)
    assert "sent" in player.control("weapon").options


def test_a_gun_kept_from_a_scratch_goes_to_its_own_rules_and_replaces_no_namesake(player):
    import_guns(player, HEADER, "Sent,2d6,30,12,1,1,sf")
    player.enter(rules="eldritch")
    player.press("Fight")
    player.go(SENT)
    player.press("Keep this gun", "Back to my fight")
    assert player.fight.rules == "eldritch"
    player.enter(rules="d20")
    guns = own_guns(player.fight)
    assert {name: gun.figures["damage"] for name, gun in guns.items()} == {
        "Sent": "2d6",
        "Sent (2)": "3d4",
    }


def test_a_critical_after_the_damage_fills_all_three_figures_in_every_box(player):
    def critical(weapon):
        return weapon.settings["threat"], weapon.settings["multiplier"]

    copy_a_gun(player, "Keen")
    player.fill("Damage", "1d8+6/17-20/x4")
    player.press("Save gun", "Close")
    figures = own_guns(player.fight)["Keen"].figures
    assert (figures["damage"], figures["threat"], figures["multiplier"]) == ("1d8+6", "17", "4")
    assert critical(Player("plain=1d4/19-20/x3").fight.shooter.weapon) == (19, 3)
    player.press("Fight", "Add")
    player.add("Wolf", Weapon="+plain", Damage="1d6/18-20/x3")
    assert critical(player.creature("Wolf").weapon) == (18, 3)
    player.press("Close", "Edit Wolf")
    player.work(next(c for c in player.controls() if c["data-arg"].endswith(":plain")), "1d6/20/x4")
    assert player.creature("Wolf").weapon.settings["multiplier"] == 4


def test_a_copy_keeps_the_notes_and_the_marks_of_the_figures_left_alone(player):
    import_guns(player, "Name,Damage,Range,Mag,ROF,Price", "Luger,2d6,30,8,S,$5")
    player.enter(weapon="Luger")
    copy_a_gun(player, "Copy")
    player.fill("Recoil", 7)
    player.press("Save gun", "Close")
    player.enter(penetration=9)
    player.press("Keep this gun")
    guns = own_guns(player.saved.fight)
    assert (guns["Copy"].house, guns["Luger (2)"].house) == ({"penetration"}, {"recoil"})
    assert guns["Copy"].notes == guns["Luger (2)"].notes == (("Price", "$5"),)
