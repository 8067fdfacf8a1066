"""Every dialog of a campaign that has other units than its book's, without a browser."""

import pytest

from tests.page.player import Player
from tests.page.units import SYMBOLS, units_seen, with_rules

GUNS = "name,damage,range,capacity,recoil,penetration,modes\nColt,2d6,30,6,3,4,sf\n"
LISTS = {
    "d20": GUNS,
    "eldritch": "name,kind,capacity,rate\nColt,pistol,6,2",
    "suppress": "name,damage,capacity,range\nColt,1d8,6,6/12",
}


def paste_guns(player, text):
    player.press("Armoury", "Import")
    player.fill("Paste rows", text)


def paste_creatures(player, text):
    player.press("Fight", "Add", "Paste a list")
    player.fill("Paste stat blocks", text)


def increments(player):
    return {gun.name: gun.figures["increment"] for gun in player.fight.armoury.values()}


@pytest.mark.parametrize(("units", "shown"), [("feet", "30"), ("metres", "9"), ("squares", "6")])
def test_a_list_means_the_same_in_any_campaign_and_is_shown_in_its_unit(units, shown):
    player = with_rules(units=units)
    paste_guns(player, GUNS)
    assert player.control(f"Range increment ({SYMBOLS[units]}), row 2").value == shown
    assert 'such as "30", are read in feet.' in player.text("dialog")
    assert player.has("Metres") == (units != "feet")
    player.press("Import 1 gun")
    assert increments(player) == {"Colt": "30"}


def test_one_tap_reads_bare_distances_in_another_unit_and_keeps_the_mends():
    player = with_rules(units="metres")
    paste_guns(player, GUNS + "Luger,2d6,50 ft,8,3,4,sf\nWebley,2d6,far,6,3,4,sf")
    player.fill("Range increment (m), row 4", "4,5")
    player.press("Metres")
    assert [player.control(f"Range increment (m), row {n}").value for n in (2, 3, 4)] == [
        "30",
        "15",
        "4,5",
    ]
    assert "are read in metres." in player.text("dialog")
    player.press("Import 3 guns", "Import")
    assert increments(player) == {"Colt": "100", "Luger": "50", "Webley": "15"}
    player.fill("Paste rows", GUNS)
    assert "are read in feet." in player.text("dialog")


def test_a_unit_in_the_header_or_in_a_mend_wins():
    player = with_rules(units="metres")
    paste_guns(player, GUNS)
    player.press("Squares")
    player.fill("Paste rows", GUNS.replace("range", "range (yd)") + "Luger,2d6,10,8,3,4,sf")
    assert "no unit" not in player.text("dialog")
    player.fill("Range increment (m), row 3", "40 ft")
    player.press("Import 2 guns")
    assert increments(player) == {"Colt": "90", "Luger": "40"}


def test_a_mend_and_a_chosen_unit_keep_their_meaning_when_the_units_change():
    player = with_rules(units="metres")
    paste_guns(player, GUNS + "Luger,2d6,10,8,3,4,sf")
    player.press("Metres")
    player.fill("Range increment (m), row 3", "12")
    player.press("Close", "House rules")
    player.enter(units="feet")
    player.press("Close", "Armoury", "Import")
    assert player.has("Feet")
    player.press("Import 2 guns")
    assert increments(player) == {"Colt": "100", "Luger": "40"}


def test_speeds_are_shown_mended_and_reread_in_metres():
    player = with_rules(units="metres")
    paste_creatures(player, "Name,Speed\nOrc,10\nWolf,50 ft\nRat,20")
    assert [player.control(f"Speed (m), row {n}").value for n in (2, 3)] == ["3", "15"]
    player.fill("Speed (m), row 4", "4.5")
    player.press("Metres")
    assert player.text("dialog").count("Its speed is rounded down to 9 m.") == 1
    player.press("Add 3 creatures")
    assert [player.creature(name).stats["speed"] for name in ("Orc", "Wolf", "Rat")] == [6, 10, 3]


@pytest.mark.parametrize(
    ("rules", "units"),
    [
        ("d20", "metres"),
        ("d20", "squares"),
        ("eldritch", "metres"),
        ("suppress", "metres"),
        ("suppress", "feet"),
    ],
)
def test_no_dialog_shows_a_distance_in_another_unit(rules, units):
    player = with_rules(f"rules={rules}", units=units)

    def visit(player, *labels):
        for label in labels:
            player.press(label)
            seen = units_seen(player)
            assert seen.keys() <= {SYMBOLS[units]}, (label, seen)

    paste_guns(player, LISTS[rules])
    visit(player, "Back to the armoury", "Import", "Import 1 gun", "Export as CSV")
    exported = player.frame["effects"][-1]["text"]
    assert (
        rules == "eldritch"
        or {"metres": "9 m", "squares": "6 squares", "feet": "30 ft"}[units] in exported
    )
    visit(player, "Edit Colt", "Cancel", "New gun", "Save gun", "Cancel", "Close")
    paste_creatures(player, "Guard: CR 1; hp 15; Spd 30; Atk +2 ranged (2d6, Odd gun)")
    visit(player, "Back", "Paste a list", "Add 1 creature", "Party", "Charges")
    player.add("Jack", "Party", Weapon="Colt")
    visit(player, "Close", "Edit Jack", "Flees")
    player.fill("Speed", "20 ft")
    visit(player, "Close", "Campaigns", "From the present foes")
    visit(player, "Edit Guard", "Back to Encounter 1", "Add creatures", "Close", "Share")
    visit(player, "Wiki frame", "Weapon card", "Chat commands", "Handout")
    player.fill("List the built-in", True)
    visit(player, "Handout", "Campaign link")
    player.fill("Jack", True)
    guest = Player(player.text("copy-text").partition("#")[2])
    assert "Speed" in guest.text("dialog")
    assert units_seen(guest).keys() == {SYMBOLS[units]}
