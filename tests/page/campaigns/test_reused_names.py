"""A name that has passed from one thing to another does not take the receiver's copy with it."""

import gzip
import json

import pytest

from firearms_core.combat import Side
from firearms_core.saves import Saver, loads
from firearms_page.shell.memory import MemoryStore
from tests.page.campaigns.test_campaign_links import accept, sent
from tests.page.campaigns.test_campaign_links import master as master
from tests.page.campaigns.test_renamed import answers, preview, questions
from tests.page.campaigns.test_resending import (
    RELEASE_2,
    backup_of,
    campaigns,
    damages,
    open_file,
    party,
    rename,
    rename_gun,
)
from tests.page.player import Player

# Release 2 wrote these. Its player took the first link, where Jack has a Pepperbox (2d4) and Mara a
# Palm gun (2d6), and then wounded Jack and fitted a brake. Each case is what its master did next.
OLD = json.loads(gzip.decompress((RELEASE_2 / "reused-names.json.gz").read_bytes()))


def opened(save):
    return Player(store=MemoryStore(Saver().dumps(loads(json.dumps(save)))))


def carried(player):
    fight = player.fight
    return {
        c.name: (c.max_hp, [fight.armoury[weapon.gun_type].figures for weapon in c.weapons])
        for c in fight.creatures.values()
        if c.side is Side.PARTY
    }


@pytest.fixture(params=["today", "release 2"])
def again(request):
    def link(case):
        master = opened(OLD["masters"][case])
        return OLD["links"][case] if request.param == "release 2" else sent(master, *party(master))

    return link


@pytest.mark.parametrize(
    ("case", "jack"),
    [
        ("gun's name reused", "Jack"),
        ("gun improved and its name reused", "Jack"),
        ("guns swapped", "Jack"),
        ("guns swapped, one changed", "Jack"),
        ("character's name reused", "Silas"),
        ("characters swapped", "Mara"),
    ],
)
def test_the_copy_follows_the_thing_and_not_its_name(again, case, jack):
    master, address, upgraded = opened(OLD["masters"][case]), again(case), opened(OLD["player"])
    for player in upgraded, accept(Player(), OLD["first"]):
        accept(player, address)
        assert (damages(player), carried(player)) == (damages(master), carried(master))
        assert len(party(player)) == len(party(master))
        assert "has all of this already" in preview(player.reloaded(), address).text("dialog")
    own = upgraded.creature(jack)
    assert (own.hp, own.weapon.settings) == (23, {"brake": 1, "loaded": 2})


@pytest.mark.parametrize("case", OLD["players who took it"])
def test_what_release_2_has_already_matched_by_name_is_left_so(again, case):
    player = preview(opened(OLD["players who took it"][case]), again(case))
    assert "has all of this already" in player.text("dialog") and not questions(player)


def test_where_traces_disagree_it_asks_and_keeps_both_unless_told(again):
    case = "guns swapped, both changed"
    player = preview(opened(OLD["player"]), address := again(case))
    assert answers(player) == {"Palm gun": "No, it is new", "Pepperbox": "No, it is new"}
    player.press("Accept")
    assert sorted(damages(player).values()) == ["2d4", "2d6", "3d4", "3d6"]
    player.press("Undo that")
    preview(player, address).press("Yes, as Pepperbox")
    player.work(player.control("Yes, as Palm gun", 1))
    player.press("Accept")
    assert carried(player) == carried(opened(OLD["masters"][case]))


def test_a_character_that_is_declined_under_both_names_stays_as_it_is():
    address = OLD["links"]["character's name reused"]
    player = preview(opened(OLD["player"]), address)
    player.press("No, it is new", "Accept")
    assert party(player) == ["Jack", "Mara", "Silas", "Jack 2"] and player.creature("Jack").hp == 23
    assert "has all of this already" in preview(player, address).text("dialog")


def test_a_name_that_release_2_freed_and_a_newer_gun_took_is_not_followed():
    master = opened(OLD["masters"]["gun's name reused"])
    master.do("delete-gun", "pepperbox-2")
    master.press("Armoury", "New gun")
    for label, text in {"Gun name": "Pepperbox", "Damage": "4d6"}.items():
        master.fill(label, text)
    master.press("Save gun", "Close")
    player = accept(opened(OLD["player"]), sent(master, "Jack"))
    assert (damages(player), carried(player)) == (damages(master), carried(master))


def test_an_old_gun_with_another_id_here_is_known_when_it_is_renamed_after_the_upgrade():
    case = "gun's name reused"
    master, player = opened(OLD["masters"][case]), opened(OLD["players who took it"][case])
    rename_gun(master, "Saltbox", "Snuffbox")
    assert damages(accept(player, sent(master))) == damages(master)


def test_a_namesake_overwrites_a_sheet_only_when_told(master):
    player = accept(Player(), sent(master, "Jack"))
    rename(master, "Jack", "Silas")
    master.press("Add")
    master.add("Jack", "Party", Hit_points=8)
    master.press("Close")
    address = sent(master, "Jack")
    assert answers(preview(player, address)) == {"Jack": "No, it is new"}
    player.press("Accept")
    assert [player.creature(name).max_hp for name in party(player)] == [30, 8]
    player.press("Undo that")
    preview(player, address).press("Yes, as Jack", "Accept")
    assert [player.creature(name).max_hp for name in party(player)] == [8]


def test_a_new_campaign_that_release_2_gave_an_old_name_is_added(again):
    player, address = opened(OLD["player"]), again("campaign's name reused")
    before = player.fight
    assert preview(player, address).has("Yes, update that")
    player.press("Accept")
    assert (campaigns(player), party(player)) == (["Friday", "Friday (2)"], ["Olga"])
    assert player.session.state.campaigns["friday"].fight == before
    for each, home in (OLD["first"], "Friday"), (address, "Friday (2)"):
        assert f"{home} has all of this already" in preview(player, each).text("dialog")


def test_nor_does_its_backup_replace_the_other():
    both, other = (opened(OLD["masters"]["campaign's name reused"]) for _ in range(2))
    both.do("delete-campaign", "friday")
    other.do("delete-campaign", "friday-2")
    open_file(other, backup_of(both))
    other.press("Restore")
    assert campaigns(other) == ["Saturday", "Friday"]


def test_what_is_old_keeps_its_identity_when_it_is_deleted_and_brought_back():
    master = opened(OLD["masters"]["guns swapped"])
    address = sent(master, "Jack")
    master.do("delete-gun", "pepperbox")
    master.press("Edit Jack", "Remove Jack", "Undo", "Undo")
    assert sent(master, "Jack") == address


def test_an_old_backup_that_takes_the_place_of_a_form_keeps_its_identities():
    (campaign,) = (c for c in OLD["player"]["campaigns"].values() if c.get("name"))
    save = {**OLD["player"], "campaigns": {"d20": campaign}, "recent": ["d20"], "forms": {}}
    player = Player()
    open_file(player, json.dumps(save).encode())
    player.press("Restore")
    accept(player, OLD["links"]["gun improved and its name reused"])
    assert carried(player) == carried(opened(OLD["masters"]["gun improved and its name reused"]))
