"""Links, scratches and a fight's address, without a browser."""

import pytest

from firearms_page.shell.session import Mode
from tests.page.player import Player


@pytest.fixture
def player():
    """In a fight, with one shot fired."""
    player = Player("hp=30&attack=4")
    player.press("Fight", "Edit Hero")
    player.fill("Initiative", 30)
    player.press("Close", "Start fight", "Roll")
    return player


def says_it_is_a_scratch(player):
    return "not saved" in player.text("messages")


def test_a_link_that_replaces_a_form_says_so_and_offers_it_back():
    player = Player("weapon=glock-17&hp=22")
    assert "replaced" not in player.text("messages")
    player.do("pin")
    before = player.session.editing
    player.go("weapon=uzi")
    assert player.address["weapon"] == "uzi"
    assert "replaced your form and its 1 pin" in player.text("messages")
    player.press("Undo that")
    player.do("undo-that")
    assert player.session.editing == before


def test_what_if_copies_the_shot_and_edits_nobody(player):
    answer, saved, fight = player.exact("p_drop"), player.store.text, player.fight
    player.press("What if")
    assert player.exact("p_drop") == answer
    for change in {"attack": 12}, {"ac": "x"}, {"rules": "eldritch"}, {"rules": "d20"}:
        player.enter(**change)
        assert says_it_is_a_scratch(player)
    player.press("Discard it", "Roll", "Fight", "Start fight")
    assert says_it_is_a_scratch(player)
    assert "campaign" not in player.address
    assert player.store.text == saved
    player.press("Back to my fight", "Lose it")
    assert player.fight == fight
    assert not says_it_is_a_scratch(player)


def test_a_scratch_asks_before_its_work_is_lost_and_only_then(player):
    player.go("weapon=uzi")
    assert not player.frame["unsaved"]
    player.press("Back to my fight")
    assert player.session.mode is Mode.PLAYING
    player.go("weapon=uzi")
    player.press("Roll")
    assert player.frame["unsaved"]
    for leave in lambda: player.press("Back to my fight"), lambda: player.go("weapon=barrett"):
        leave()
        assert "lose the work" in player.text("messages")
        player.press("Stay")
        assert (player.address["weapon"], player.exact("loaded")) == ("uzi", "19")
    player.go("weapon=barrett")
    player.press("Lose it")
    assert player.address["weapon"] == "barrett"
    assert says_it_is_a_scratch(player)


def test_a_scratch_can_be_kept_and_replaces_no_fight(player):
    fight = player.fight
    player.go("weapon=uzi")
    player.press("Roll", "Keep it")
    assert not says_it_is_a_scratch(player)
    again = player.reloaded()
    assert (again.session.mode, again.exact("loaded")) == (Mode.PLAYING, "19")
    assert [c.fight for c in player.saved.campaigns.values()] == [fight, player.fight]


def test_a_scratch_refunds_nothing_while_storage_is_full(player):
    player.store.room = 0
    player.press("Roll")
    player.go("weapon=uzi")
    assert player.frame["unsaved"]
    player.press("Back to my fight")
    assert player.exact("loaded") == "4"
    assert player.frame["unsaved"]


def test_a_bookmark_of_the_board_reopens_its_campaign_and_share_gives_the_shot(player):
    assert player.address == {"campaign": "d20"}
    bookmark = player.frame["address"]
    player.press("Share")
    assert "#rules=d20&weapon=ruger-service-six&attack=" in player.text("copy-text")
    player.press("Close", "Roll")
    player.enter(rules="eldritch", range=70)
    later = Player(bookmark, player.store)
    assert (later.session.mode, later.exact("loaded")) == (Mode.PLAYING, "4")
    later.press("Roll")
    assert later.reloaded().exact("loaded") == "3"


def test_the_address_of_a_campaign_that_is_not_here_says_so(player):
    fight = player.fight
    player.go("campaign=elsewhere")
    assert "no campaign" in player.text("messages")
    assert player.fight == fight
