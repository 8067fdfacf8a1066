"""Handing a campaign to the table: its link, its handout, and a frame with its guns."""

import random
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from firearms_core.fight import shot
from firearms_core.reading import link
from firearms_core.share import FORMATS
from firearms_page.shell.memory import MemoryStore
from tests.page.player import SITE, Player

HOSTILE = "<img src=x>|]]{{x}}[b]"
HEADER = "name,damage,increment,capacity,recoil,penetration,modes,Price\n"
GUNS = f"{HEADER}Pepperbox,2d4,20,6,2,3,sf df,$12\n{HOSTILE},2d8,50,5,3,4,sf,<img src=y>\n"


def import_guns(player, text):
    player.do("dialog", "import")
    player.work(next(c for c in player.controls() if c.kind == "textarea"), text)
    player.do("import-guns")
    player.do("dialog")


def many_guns(count):
    chance = random.Random(0)
    return HEADER + "".join(f"{chance.getrandbits(200):x},2d4,20,6,2,3,sf,\n" for _ in range(count))


def guns(player):
    return {key: (g.figures, g.house, g.notes) for key, g in player.fight.armoury.items()}


def set_rule(player, name, value):
    player.do("house-rule", name, value)


@cache
def friday():
    """The campaign takes some thirty taps to make, so each test opens a copy of its save."""
    player = Player()
    player.press("Campaigns")
    player.fill("New campaign's name", "Friday")
    player.press("Make the campaign")
    import_guns(player, GUNS)
    set_rule(player, "b5_bonus", "6")
    player.press("Add")
    player.add("Jack", "Party", Hit_points=30, Weapon="Pepperbox")
    player.add("Mara", "Party", Hit_points=24)
    player.add("Cultist", Hit_points=9)
    player.press("Close")
    return player.frame["address"], player.store


@pytest.fixture
def master():
    return Player(*deepcopy(friday()))


def sent(master, *characters):
    master.press("Share", "Campaign link")
    for name in characters:
        master.fill(name, True)
    address = master.element("copy-text").text
    master.press("Close")
    return address


def accept(player, address):
    player.go(address.partition("#")[2])
    player.press("Accept")
    return player


def test_a_link_shows_what_it_adds_and_nothing_changes_until_it_is_accepted(master):
    player = Player(sent(master, "Jack").partition("#")[2])
    shown = player.text("dialog")
    for fact in "Adds the campaign Friday", "+3 → +6", HOSTILE, "Jack (new)", "Pepperbox 6/6":
        assert fact in shown
    assert "Mara" not in shown and "Cultist" not in shown and not player.elements(".//img")
    before = player.session.state.campaigns
    assert not player.reloaded().session.state.has_begun
    player.press("Accept")
    fight = player.reloaded().fight
    assert (fight.house, guns(player)) == (master.fight.house, guns(master))
    assert player.creature("Jack").weapons == master.creature("Jack").weapons
    assert player.address == {"campaign": "friday"}
    player.press("Undo that")
    assert player.session.state.campaigns == before


def test_sent_again_it_updates_whoever_has_renamed_the_campaign(master):
    player = accept(Player(), sent(master, "Jack"))
    player.go(sent(master).partition("#")[2])
    assert "has all of this already" in player.text("dialog")
    for each, name in (master, "Saturday"), (player, "Ann's game"):
        each.do("rename-campaign", "friday", name)
    set_rule(master, "b5_bonus", "")
    import_guns(master, f"{HEADER}Pepperbox,2d6,20,6,2,3,sf df,$15\n")
    player.go(sent(master).partition("#")[2])
    for fact in "Changes Ann's game", "+6 → +3", "Damage: 2d4 → 2d6", "Price: $12 → $15":
        assert fact in player.text("dialog")
    player.press("Accept")
    assert [c.name for c in player.session.state.campaigns.values() if c.name] == ["Ann's game"]
    assert (player.fight.house, guns(player)) == ({}, guns(master))
    assert [c.name for c in player.fight.creatures.values()].count("Jack") == 1


def test_it_heals_and_reloads_only_when_asked_and_then_shows_it(master):
    player = accept(Player(), sent(master, "Jack"))
    (jack,) = (str(n) for n, c in player.fight.creatures.items() if c.name == "Jack")
    player.do("hit-points", jack, "-7")
    player.do("shooter", value=jack)
    player.enter(loaded=2)
    master.do("figure", "1:ac", "18")
    accept(player, sent(master))
    mine = player.creature("Jack")
    assert (mine.hp, mine.weapon.settings["loaded"], mine.stats["ac"]) == (23, 2, (18,))
    player.go(sent(master).partition("#")[2])
    player.fill("Take the sender's", True)
    assert "23/30 → 30/30" in player.text("dialog") and "2/6 → 6/6" in player.text("dialog")
    player.press("Accept")
    assert (player.creature("Jack").hp, shot.form_scenario(player.fight).loaded) == (30, 6)


def test_another_campaign_keeps_its_house_rules_unless_it_is_chosen(master):
    player = Player()
    set_rule(player, "b3_bonus", "1")
    player.press("Fight")
    own = player.session.state.campaign
    accept(player, sent(master))
    assert player.session.state.campaigns["d20"] == own
    player.press("Undo that")
    player.go(sent(master).partition("#")[2])
    player.fill("Put it into", "d20")
    assert "+1 → +3" in player.text("dialog")
    player.press("Accept")
    assert list(player.session.state.campaigns) == ["d20"]
    assert player.fight.house == master.fight.house


def test_what_was_not_shown_is_not_accepted(master):
    player = accept(Player(), sent(master))
    set_rule(master, "b3_bonus", "1")
    player.go(sent(master).partition("#")[2])
    stale = player.control("Accept")
    set_rule(player, "split_penalty", "2")
    player.work(stale)
    assert "Look again" in player.text("dialog") and "split_penalty" in player.fight.house


def test_a_link_is_accepted_beside_the_tab_that_is_playing(master):
    class Taken(MemoryStore):
        def wait_for_lock(self):
            """Another tab has it."""

    playing = Player(store=Taken())
    playing.press("Fight")
    playing.store.holds_lock = False
    player = accept(Player(store=playing.store), sent(master))
    assert player.store.holds_lock
    assert set(player.reloaded().session.state.campaigns) == {"d20", "friday"}


def test_with_storage_blocked_it_does_not_pass_for_saved(master):
    player = accept(Player(store=MemoryStore(blocked=True)), sent(master))
    assert "not saved" in player.text("messages")


def test_a_link_is_pasted_from_a_message(master):
    address, player = sent(master), Player()
    player.press("Campaigns")
    player.fill("Paste a campaign link", address[:-9])
    assert "cut short" in player.text("dialog")
    player.fill("Paste a campaign link", f"Here: <{address[:55]}\n{address[55:]}> see you Friday")
    player.press("Accept")
    assert guns(player) == guns(master)


def test_a_pasted_link_to_a_shot_can_be_opened():
    player = Player()
    player.press("Campaigns")
    player.fill("Paste a campaign link", f"{SITE}#weapon=uzi")
    player.press("Open the shot")
    assert player.address["weapon"] == "uzi"


@pytest.mark.parametrize(("count", "has_link"), [(100, True), (600, False)])
def test_past_a_code_or_a_link_there_is_the_file(master, count, has_link):
    import_guns(master, many_guns(count))
    master.press("Share", "Campaign link")
    assert not master.elements(".//*[@id='qr-code']")
    assert bool(master.elements(".//textarea")) == has_link
    master.press("Save as a file")
    (download,) = master.frame["effects"]
    player = Player()
    player.press("Campaigns")
    player.work(player.control("Restore a backup"), "", data=b"something else")
    assert "neither a backup nor a campaign link" in player.text("dialog")
    player.work(player.control("Restore a backup"), "", data=download["text"].encode())
    player.press("Accept")
    assert guns(player) == guns(master)


def test_the_handout_needs_no_shot_and_comes_in_every_format(master):
    master.do("field", "ac", "nonsense")
    master.press("Share", "Handout")
    for markup in FORMATS.values():
        master.press(markup.label)
        text = master.element("copy-text").text
        assert "Pepperbox" in text and "b5_bonus=+6" in text and HOSTILE not in text
    preview = master.text("card-preview")
    assert HOSTILE in preview and "<img src=y>" in preview and not master.elements(".//img")
    assert "Uzi" not in preview
    master.fill("List the built-in guns too", True)
    assert "Uzi" in master.text("card-preview")


def frame_of(master, *ticks):
    master.press("Share", "Wiki frame")
    for label in ticks:
        master.fill(label, True)
    (frame,) = master.elements(".//iframe")
    master.press("Close")
    return frame.get("src").partition("#")[2]


def test_a_frame_offers_own_guns_only_when_asked(master):
    assert list(Player(frame_of(master), embedded=True).fight.armoury) == ["pepperbox"]
    reader = Player(frame_of(master, "List your 2 own guns"), embedded=True)
    assert guns(reader) == guns(master)
    assert list(reader.control("weapon").options.values()).count("Pepperbox") == 1
    reader.fill("weapon", HOSTILE)
    assert "2d8" in reader.text("headline") and not reader.elements(".//img")
    assert reader.reloaded().control("weapon").value == reader.control("weapon").value


def test_a_frame_keeps_a_changed_figure_of_the_gun_in_hand(master):
    master.enter(damage="3d6")
    reader = Player(frame_of(master, "List your"), embedded=True)
    assert reader.fight.shooter.weapon == replace(master.fight.shooter.weapon, kept=False)


def test_a_locked_weapon_holds_against_the_frames_guns(master):
    reader = Player(frame_of(master, "List your", "Weapon and its figures"), embedded=True)
    before = reader.fight
    assert reader.control("weapon").disabled
    reader.do("field", "weapon", HOSTILE)
    reader.do("field", "damage", "9d9")
    assert reader.fight == before


def test_a_frame_whose_guns_are_damaged_says_so_and_still_answers(master):
    pairs = dict(link.decode(frame_of(master, "List your")))
    reader = Player(link.encode({**pairs, "guns": pairs["guns"][:-9]}.items()), embedded=True)
    assert "left out" in reader.text("messages") and reader.exact("p_hit")


def test_too_many_guns_for_a_frame_are_left_out_with_the_reason(master):
    import_guns(master, many_guns(600))
    assert list(Player(frame_of(master, "List your"), embedded=True).fight.armoury) == ["pepperbox"]
    master.press("Share")
    assert "the limit is 500" in master.text("dialog")


def test_house_rules_are_sent_without_a_campaign_which_can_then_be_named():
    master = Player()
    set_rule(master, "b3_bonus", "1")
    assert accept(Player(), sent(master)).fight.house == master.fight.house
    master.press("Share", "Name it")
    master.fill("Name what is open", "Monday")
    master.press("Send to the table")
    assert "Monday: 1 house rule" in master.text("dialog") and not master.has("Name it")


def test_the_preview_names_only_real_changes_and_in_the_groups_units(master):
    player = accept(Player(), sent(master, "Jack", "Mara"))
    set_rule(master, "suppression", "yes")
    set_rule(master, "units", "metres")
    master.press("Armoury", "Edit Pepperbox")
    master.fill("Gun name", "Saltbox")
    master.press("Save gun", "Close", "Edit Mara")
    master.fill("Speed", 12)
    master.press("Close")
    player.go(sent(master, "Jack", "Mara").partition("#")[2])
    shown = player.text("dialog")
    assert "Pepperbox → Saltbox" in shown and "9 m → 12 m" in shown
    lines, _, picking = shown.rpartition("House rules")[2].partition("Which is yours?")
    assert "I am Jack" in picking and "Jack" not in lines and "none" not in shown
