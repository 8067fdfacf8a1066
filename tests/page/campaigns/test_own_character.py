"""My character: a player's screen, and what a player's device is sent."""

import json
from dataclasses import replace

import pytest

from firearms_core.campaign_links import LIMITS
from firearms_core.campaigns import SavedState
from firearms_core.reading import link, packing
from firearms_core.rules import RULE_SETS
from firearms_core.saves import Saver, UnreadableSave, loads
from tests.page.campaigns.test_campaign_dialogs import prepare
from tests.page.campaigns.test_campaign_links import HEADER, accept, import_guns, sent
from tests.page.campaigns.test_campaign_links import master as master
from tests.page.player import Player, parsed, text_of


@pytest.fixture
def mara(master):
    player = Player(sent(master, "Jack", "Mara").partition("#")[2])
    player.press("I am Mara")
    return player


def on_screen(player):
    return " ".join(text_of(parsed(html)) for html in player.screen.values())


def hurt(player, keys, move="Damage"):
    player.press("Damage, heal", *keys, move)


def test_the_link_opens_on_ones_own_character_alone_and_again_next_week(mara):
    assert "Mara 24/24 hp" in mara.text("own-character")
    assert (mara.control("ac").value, mara.fight.has_board) == ("?", False)
    mara.press("Fired")
    hurt(mara, "11")
    mara.press("Effects")
    assert "Jack" not in on_screen(mara).replace("Added Jack.", "")
    for address in "", mara.frame["address"]:
        later = Player(address, mara.store)
        assert "Mara 13/24 hp" in later.text("own-character") and later.exact("loaded") == "5"


def test_wounds_healing_and_effects_are_ones_own_and_can_be_undone(mara):
    hurt(mara, "9")
    hurt(mara, "2", "Heal")
    hurt(mara, "5", "Temporary")
    assert "17/24 hp +5" in mara.text("own-character")
    mara.press("Undo", "Undo", "Effects")
    mara.fill("Effect", "Bless +1 to hit")
    mara.press("Give it")
    mara.do("dialog")
    assert "15/24 hp" in mara.text("own-character") and "bless" in mara.text("own-states").lower()
    assert (mara.exact("to_hit"), mara.creature("Jack").hp) == ("+1", 30)
    hurt(mara, "")
    assert "Give how many" in mara.text("dialog")


def test_the_board_is_one_tap_away_and_so_is_the_way_back(mara):
    mara.press("Fight")
    assert "Jack" in mara.text("lineup") and not mara.text("own-character")
    mara.fill("Shooter", "Jack")
    mara.work(next(c for c in mara.controls() if c["data-action"] == "take-character"))
    assert "Mara" in mara.text("own-character")
    mara.press("My character", "I am Jack")
    assert "Jack 30/30 hp" in mara.text("own-character")
    mara.press("Jack", "Remove Jack")
    assert not mara.reloaded().text("own-character")


def test_a_link_sent_again_asks_nothing_and_leaves_one_on_ones_character(master, mara):
    hurt(mara, "7")
    master.press("Add")
    master.add("Wilbur", "Party")
    master.press("Close")
    mara.go(sent(master, "Wilbur").partition("#")[2])
    assert not mara.has("I am Wilbur")
    mara.press("Accept")
    assert "Mara 17/24 hp" in mara.text("own-character") and mara.creature("Wilbur")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_calculators_hero_is_named_and_kept(rules):
    player = Player(f"rules={rules}&attack=6")
    player.press("My character", "Keep as my character")
    assert "a name" in player.text("dialog")
    player.fill("Name", "Ann")
    player.fill("Hit points", 18)
    player.press("Keep as my character")
    hurt(player, "7")
    player.go("weapon=uzi")
    later = Player("", player.store)
    assert "Ann 11/18 hp" in later.text("own-character")
    assert (later.control("attack").value, later.control("ac").value) == ("+6", "?")


def test_a_save_whose_own_character_is_not_there_is_refused():
    state = SavedState({"d20": replace(SavedState().campaign, own_character=9)})
    with pytest.raises(UnreadableSave, match="character is not there"):
        loads(Saver().dumps(state))


def test_nothing_of_the_foes_or_the_encounters_reaches_a_player(master):
    def contents():
        letters = link.decode(sent(master, "Jack", "Mara").partition("#")[2])[-1][1]
        return packing.unpack(letters, LIMITS, 2)

    before = contents()
    import_guns(master, f"{HEADER}Mi-Go ray,9d4,20,6,2,3,sf,\nMist rod,7d4,20,6,2,3,sf,\n")
    master.press("Add")
    master.add("Shoggoth", Hit_points=777, AC=23, Weapon="Mi-Go ray")
    master.press("Close", "Campaigns")
    prepare(master, "The docks", "Deep One", 3)
    master.press("Edit The docks", "Add creatures")
    master.fill("Name", "Dagon")
    master.fill("Weapon", "Mist rod")
    master.press("Add to the encounter", "Close", "Start fight")
    master.fill("Shooter", "Jack")
    master.fill("Target", "Shoggoth")
    master.enter(range=55, cover=4)
    master.press("Next turn", "Next turn")
    assert contents() == before
    player = accept(Player(), sent(master, "Jack", "Mara"))
    held = json.dumps([player.screen, Saver().dumps(player.saved)])
    secrets = "Cultist", "Shoggoth", "Mi-Go", "The docks", "Deep One", "Dagon", "Mist rod"
    assert [secret for secret in secrets if secret in held] == []
    accept(player, sent(master, "Also send Mi-Go ray and Mist rod"))
    assert "mist-rod" in player.fight.armoury
