"""A campaign that is sent again, or restored, takes nothing from the device that it comes to."""

from pathlib import Path

import pytest

from firearms_core.combat import Side
from firearms_core.fight import shot
from firearms_core.saves import Saver, loads
from firearms_core.weapon_lists import MAX_GUNS, read_list, write_list
from firearms_page.shell.memory import MemoryStore
from firearms_page.shell.session import Mode
from tests.page.campaigns.test_campaign_dialogs import make, names, prepare
from tests.page.campaigns.test_campaign_links import (
    HEADER,
    accept,
    guns,
    import_guns,
    sent,
    set_rule,
)
from tests.page.campaigns.test_campaign_links import master as master
from tests.page.player import Player

FIXTURES = Path(__file__).parents[2] / "fixtures"
# Release 2 wrote these. Its player took the first link, and both then made a gun of their own.
RELEASE_2 = FIXTURES / "release-2"
OLD_LINKS = (RELEASE_2 / "links.txt").read_text(encoding="utf-8").split()
COPY = f"{HEADER}Glock copy,2d6,30,17,2,3,sf,\n"


def upgraded(name):
    state = loads((RELEASE_2 / f"{name}.json").read_bytes())
    return Player(store=MemoryStore(Saver().dumps(state)))


def rename_gun(player, old, new):
    player.press("Armoury", f"Edit {old}")
    player.fill("Gun name", new)
    player.press("Save gun", "Close")


def rename(player, old, new):
    player.press(f"Edit {old}")
    player.retype("Name", new)
    player.press("Close")


def damages(player):
    return {gun.name: gun.figures["damage"] for gun in player.fight.armoury.values()}


def party(player):
    return [c.name for c in player.fight.creatures.values() if c.side is Side.PARTY]


def campaigns(player):
    return [c.title for c in player.session.state.campaigns.values() if c.is_in_use]


def backup_of(player):
    player.press("Campaigns", "Back up everything")
    (download,) = player.frame["effects"]
    player.press("Close")
    return download["text"].encode()


def open_file(player, data):
    player.press("Campaigns")
    player.work(player.control("Restore a backup"), data=data)


@pytest.mark.parametrize(
    ("mine", "theirs", "arrives_as"),
    [("My Sidearm", "Tommy gun", "Tommy gun"), ("Sidearm", "Sidearm", "Sidearm (2)")],
)
def test_a_players_own_gun_outlasts_another_that_began_alike(master, mine, theirs, arrives_as):
    player = accept(Player(), sent(master, "Jack"))
    for each, name, text in (player, mine, COPY), (master, theirs, COPY.replace("2d6", "3d6")):
        import_guns(each, text)
        rename_gun(each, "Glock copy", name)
    master.enter(weapon=theirs)
    accept(player, sent(master))
    assert damages(player).items() >= {mine: "2d6", arrives_as: "3d6"}.items()
    assert player.fight.armoury[player.creature("Jack").weapons[-1].gun_type].name == arrives_as
    player.go(sent(master).partition("#")[2])
    assert "has all of this already" in player.text("dialog")


@pytest.mark.parametrize(("dice", "taps"), [("2d4", []), ("3d4", ["Yes, as Pepperbox"])])
def test_a_gun_that_the_sender_deleted_and_made_again_is_not_doubled(master, dice, taps):
    player = accept(Player(), sent(master))
    master.do("delete-gun", "pepperbox")
    assert "Pepperbox" not in damages(master)
    import_guns(master, f"{HEADER}Pepperbox,{dice},20,6,2,3,sf df,$12\n")
    player.go(sent(master).partition("#")[2])
    player.press(*taps, "Accept")
    assert damages(player) == damages(master)


def test_two_players_guns_of_one_name_both_reach_the_master(master):
    players = {dice: accept(Player(), sent(master)) for dice in ("2d6", "3d6")}
    for dice, player in players.items():
        import_guns(player, f"{HEADER}Sidearm,{dice},30,17,2,3,sf,\n")
        accept(master, sent(player))
    assert damages(master).items() >= {"Sidearm": "2d6", "Sidearm (2)": "3d6"}.items()


def test_a_renamed_character_arrives_once_and_keeps_its_muzzle_brake(master):
    player = accept(Player(), sent(master, "Jack", "Mara"))
    player.fill("Shooter", "Jack")
    player.enter(brake=1)
    rename(master, "Jack", "Black Jack")
    player.go(sent(master, "Black Jack").partition("#")[2])
    assert "Name: Jack → Black Jack" in player.text("dialog")
    player.press("Accept")
    assert (party(player), shot.form_scenario(player.fight).brake) == (["Black Jack", "Mara"], 1)


def test_a_new_campaign_with_an_old_name_is_another_campaign(master):
    player = accept(Player(), sent(master))
    master.do("delete-campaign", "friday")
    make(master, "Friday")
    assert campaigns(accept(player, sent(master))) == ["Friday", "Friday (2)"]


def test_each_line_can_be_unticked(master):
    player = Player(sent(master, "Jack", "Mara").partition("#")[2])
    for label in "5-round burst", "Pepperbox", "Mara":
        player.fill(label, False)
    player.press("Accept")
    assert (player.fight.house, party(player), len(guns(player))) == ({}, ["Jack"], 1)
    assert shot.form_scenario(player.fight).name == "Pepperbox"
    accept(player, sent(master))
    assert (player.fight.house, guns(player)) == (master.fight.house, guns(master))
    assert player.creature("Jack").weapons == master.creature("Jack").weapons
    set_rule(master, "b5_bonus", "")
    import_guns(master, f"{HEADER}Pepperbox,3d4,20,6,2,3,sf df,$12\n")
    player.go(sent(master).partition("#")[2])
    player.fill("5-round burst", False)
    player.press("Accept")
    assert (player.fight.house, damages(player)["Pepperbox"]) == ({"b5_bonus": 6}, "3d4")


def test_links_of_release_2_open_and_update_their_copy_whichever_release_made_it():
    for player in accept(Player(), OLD_LINKS[0]), upgraded("player"):
        mine = {name: dice for name, dice in damages(player).items() if name == "My Sidearm"}
        accept(player, OLD_LINKS[1])
        assert (campaigns(player), party(player)) == (["Friday"], ["Jack", "Mara"])
        theirs = {"Pepperbox": "2d6", "Glock copy": "2d6", "Tommy gun": "3d6"}
        assert damages(player) == theirs | mine
    jack = player.creature("Jack")
    assert mine and (jack.hp, jack.weapon.settings) == (23, {"brake": 1, "loaded": 4})


def test_what_was_sent_by_release_2_is_known_again_when_it_is_renamed_after_the_upgrade():
    master, player = upgraded("master"), upgraded("player")
    master.do("rename-campaign", "friday", "Sunday")
    rename(master, "Mara", "Mara Voss")
    rename_gun(master, "Pepperbox", "Saltbox")
    accept(player, sent(master, "Jack", "Mara Voss"))
    assert (campaigns(player), party(player)) == (["Friday"], ["Jack", "Mara Voss"])
    assert damages(player).keys() == {"Saltbox", "Glock copy", "Tommy gun", "My Sidearm"}


@pytest.mark.parametrize("address", ["{}", "rules=d20&weapon=uzi&{}&ac=12"])
def test_a_link_outlasts_an_old_pages_address_closing_and_a_reload(master, address):
    player = Player()
    player.press("Roll")
    player.go(address.format(sent(master, "Jack").partition("#")[2]))
    player.press("Close", "Roll")
    player = player.reloaded()
    player.press("Not now", "Look at it", "Accept")
    assert (player.address, player.text("banners")) == ({"campaign": "friday"}, "")
    player.go(sent(master).partition("#")[2])
    player.press("Close", "Dismiss")
    assert not player.reloaded().screen["dialog"]


def test_a_backup_says_beforehand_what_it_would_lose_and_goes_back_only_if_ticked(master):
    old, then = backup_of(master), master.session.state.campaign
    master.press("Start fight", "Campaigns")
    prepare(master, "The docks", "Ghoul", 1)
    master.press("Close")
    now = master.session.state.campaign
    open_file(master, old)
    assert "lines of play; The docks" in master.text("dialog")
    master.press("Restore")
    assert master.session.state.campaign == now
    master.fill("Friday", True)
    master.press("Restore")
    assert master.session.state.campaign == then
    master.press("Undo")
    assert master.session.state.campaign == now


@pytest.mark.parametrize(
    ("edit", "loss"),
    [
        (("house-rule", "b5_bonus", "4"), "your version of 5-round burst to hit"),
        (("figure", "1:ac", "18"), "your version of Jack"),
        (("field", "brake", "1"), "your version of Jack"),
        (("rename-encounter", "1", "The quay"), "your version of The quay"),
        (("pin",), "1 pin"),
        (None, "your version of Pepperbox"),
    ],
)
def test_an_edit_that_logs_nothing_is_not_rolled_back_unasked(master, edit, loss):
    master.press("Campaigns")
    prepare(master, "The docks", "Ghoul", 1)
    master.press("Close")
    old = backup_of(master)
    if edit:
        master.do(*edit)
    else:
        import_guns(master, f"{HEADER}Pepperbox,3d4,20,6,2,3,sf df,$12\n")
    now = master.session.state
    open_file(master, old)
    assert f"and loses {loss}." in master.text("dialog")
    master.press("Restore")
    assert master.session.state == now


def test_a_backup_that_has_only_played_on_and_added_is_restored_at_a_tap(master):
    other = Player()
    open_file(other, backup_of(master))
    other.press("Restore")
    master.press("Start fight", "Roll")
    import_guns(master, COPY)
    open_file(other, backup_of(master))
    other.press("Restore")
    assert other.fight == master.fight


@pytest.mark.parametrize("edit", [("figure", "1:ac", "18"), ("field", "brake", "1")])
def test_a_backup_that_has_played_on_does_not_undo_an_edit_unasked(master, edit):
    other = Player()
    open_file(other, backup_of(master))
    other.press("Restore")
    other.do(*edit)
    master.press("Start fight", "Roll")
    edited = other.session.state
    open_file(other, backup_of(master))
    assert "loses your version of Jack." in other.text("dialog")
    other.press("Restore")
    assert other.session.state == edited


def test_later_backups_of_an_unnamed_fight_update_one_copy():
    phone, tablet = Player("weapon=uzi"), Player(seed=1)
    tablet.press("Roll")
    for _ in range(3):
        phone.press("Roll")
        open_file(tablet, backup_of(phone))
        tablet.press("Restore")
    assert campaigns(tablet) == ["Recoil and bursts", "Recoil and bursts (restored)"]
    assert tablet.fight == phone.fight
    open_file(tablet, backup_of(phone))
    assert "all of this already" in tablet.text("dialog")


def test_the_export_of_a_full_armoury_with_notes_is_read_again():
    rows = "".join(f"Gun {n},2d4,20,6,2,3,sf,{'a long note ' * 25}.\n" for n in range(MAX_GUNS))
    rule_set = Player().fight.rule_set
    models = read_list(rule_set, HEADER + rows).models
    assert len(models) == MAX_GUNS
    assert read_list(rule_set, write_list(rule_set, models)).models == models


def test_only_what_somebody_named_is_listed_as_a_campaign():
    player = Player()
    player.press("Roll")
    player.enter(rules="eldritch")
    player.press("Campaigns")
    shown = player.text("dialog")
    assert "Outside any campaign" in shown
    assert "Your campaigns" not in shown and "The open campaign" not in shown


def test_the_board_names_its_campaign_before_the_fight(master):
    assert (master.fight.round, master.text("board-bar")[:6]) == (0, "Friday")


def test_guessed_sides_are_asked_about_once():
    old = (FIXTURES / "save-v1-thirteen-creatures.json").read_text(encoding="utf-8")
    player = Player(store=MemoryStore(older=old)).reloaded()
    foe, name = next((n, c.name) for n, c in player.fight.creatures.items() if c.side is Side.FOES)
    player.press("Check the sides")
    player.fill(f"guessed-side-{foe}", "party")
    player.press("These are right")
    assert name in party(player)
    player.press("Undo")
    assert player.reloaded().text("banners") == ""
    elsewhere = Player()
    open_file(elsewhere, old.encode())
    elsewhere.press("Restore")
    assert elsewhere.has("Check the sides")


def test_keeping_a_scratch_in_a_second_tab_leaves_the_first_tabs_fight_on_its_screen(master):
    fight, store = master.fight, master.store
    second = Player("weapon=uzi", store)
    second.press("Roll", "Keep it")
    store.changed_elsewhere, store.holds_lock, store.wait_for_lock = (
        lambda: True, False, lambda: None,
    )  # fmt: skip
    master.do("refresh")
    store.changed_elsewhere = lambda: False
    assert (master.fight, master.session.mode) == (fight, Mode.WATCHING)
    master.press("Play here")
    assert (names(master.fight), campaigns(master)) == (names(fight), ["Friday", "Kept scratch"])


@pytest.mark.parametrize("magazine", ["yes", "no"])
def test_what_if_knows_an_own_gun(master, magazine):
    import_guns(master, f"{HEADER[:-1]},magazine\nPepperbox,2d4,20,6,2,3,sf,$12,{magazine}\n")
    gun = shot.form_scenario(master.fight)
    master.press("What if")
    for each in master, master.reloaded():
        assert each.control("weapon").value == "pepperbox" and not each.has("Keep this gun")
        assert shot.form_scenario(each.fight).magazine is gun.magazine is (magazine == "yes")
