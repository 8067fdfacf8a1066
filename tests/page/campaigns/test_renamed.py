"""What was renamed while it had no identity still updates its copy, or the preview asks."""

import pytest

from tests.page.campaigns.test_campaign_links import accept, sent
from tests.page.campaigns.test_campaign_links import master as master
from tests.page.campaigns.test_resending import (
    OLD_LINKS,
    RELEASE_2,
    campaigns,
    damages,
    party,
    rename,
    upgraded,
)
from tests.page.player import Player, text_of

# Release 2 wrote these, and the saves. After the first link, its master renamed the campaign, Jack,
# Mara and three guns, and changed Mara and two of those guns. Its player renamed the campaign, Tom
# and the Palm gun. The last link is of a campaign that was named Monday afterwards.
FIRST, RENAMED, UNNAMED = (RELEASE_2 / "renaming-links.txt").read_text(encoding="utf-8").split()


def questions(player):
    return [
        box
        for box in player.elements(".//fieldset[legend]")
        if "already?" in text_of(box.find("legend"))
    ]


def answers(player):
    return {
        text_of(box.find("legend")).split(" have ")[1].split(" already")[0]: text_of(chip)
        for box in questions(player)
        for chip in box.iter("label")
        if chip.find("input[@checked]") is not None
    }


def preview(player, address):
    player.go(address.partition("#")[2])
    return player


@pytest.fixture(params=["today", "release 2"])
def again(request):
    is_old = request.param == "release 2"
    return RENAMED if is_old else sent(upgraded("renaming-master"), "Silas", "Wren", "Tom")


def test_clear_renames_on_either_side_are_matched_and_the_rest_take_a_tap_each(again):
    player = preview(upgraded("renaming-player"), again)
    assert answers(player) == {
        "Silas": "Yes, as Jack",
        "Tom": "Yes, as Old Tom",
        "Saltbox": "Yes, as Pepperbox",
        "Peacemaker": "Yes, as Colt (copy)",
        "Palm gun": "Yes, as Last word",
        "Wren": "No, it is new",
        "Tommy gun": "No, it is new",
    }
    assert [control.label for control in player.controls()].count("Yes, as Jack") == 1
    player.press("Yes, as Mara", "Yes, as Uzi (copy)")
    assert "Name: Mara → Wren" in player.text("dialog") and "(new)" not in player.text("dialog")
    player.press("Accept")
    assert (campaigns(player), party(player)) == (["Ann's game"], ["Silas", "Wren", "Tom"])
    assert damages(player) == damages(upgraded("renaming-master"))
    silas = player.creature("Silas")
    assert (silas.hp, [weapon.gun_type for weapon in silas.weapons]) == (23, ["pepperbox"])
    assert "has all of this already" in preview(player.reloaded(), again).text("dialog")
    assert preview(player, FIRST).has("Yes, as Saltbox")


def test_a_match_that_is_declined_keeps_both_and_is_not_offered_again(again):
    player = preview(accept(Player(), FIRST), again)
    for nth in range(len(questions(player))):
        player.work(player.control("No, it is new", nth))
    player.press("Accept")
    assert party(player) == ["Jack", "Mara", "Tom", "Silas", "Wren"]
    assert damages(player).items() >= {"Pepperbox": "2d4", "Saltbox": "3d4"}.items()
    assert not questions(preview(player, again))


def test_two_guns_that_began_as_copies_of_one_are_not_taken_for_each_other():
    player = preview(upgraded("player"), sent(upgraded("master")))
    assert answers(player) == {"Tommy gun": "No, it is new"} and player.has("Yes, as My Sidearm")


def test_a_campaign_that_was_named_after_it_was_sent_is_offered_its_copy():
    player = preview(accept(Player(), UNNAMED), sent(upgraded("naming-master")))
    player.press("Yes, update that", "Accept")
    assert campaigns(player) == ["Monday"]
    assert "all of this already" in preview(player, sent(upgraded("naming-master"))).text("dialog")


def test_two_campaigns_that_were_first_called_alike_are_told_apart_by_what_is_in_them():
    player = preview(accept(Player(), FIRST), OLD_LINKS[1])
    player.fill("Put it into", "A new campaign")
    player.press("Accept")
    for address, home in (FIRST, "Friday"), (OLD_LINKS[1], "Saturday"):
        assert f"{home} has all of this already" in preview(player, address).text("dialog")
        player.press("Open it")


def test_a_hero_who_is_named_after_being_sent_is_offered_its_copy():
    master = Player()
    master.press("Fight")
    master.do("figure", "1:max_hp", "20")
    player = accept(Player(), sent(master, "Hero"))
    rename(master, "Hero", "Jack")
    preview(player, sent(master, "Jack")).press("Yes, as Hero", "Accept")
    assert party(player) == ["Jack"]


def test_nothing_is_asked_about_what_has_an_identity(master):
    player = accept(Player(), sent(master, "Jack"))
    assert not questions(preview(player, sent(master, "Mara")))


@pytest.mark.parametrize("weapon", ["Pepperbox", "uzi"])
def test_a_carried_gun_that_the_sender_names_is_not_doubled(master, weapon):
    master.enter(weapon=weapon)
    player = accept(Player(), sent(master, "Jack"))
    for name in "Betsy", "Bertha":
        master.enter(name=name)
        accept(player, sent(master, "Jack"))
        assert player.creature("Jack").weapons == master.creature("Jack").weapons
