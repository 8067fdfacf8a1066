"""Which taps count, without a browser."""

import re

from firearms_page.shell.actions import ACTIONS, Kind
from tests.page.player import Player


def test_an_actions_kind_says_which_second_taps_count():
    player = Player()
    for again, left in ("", "5"), ("double", "5"), ("unseen", "4"), ("", "3"):
        player.do("roll", again=again)
        assert player.exact("loaded") == left
    player.do("undo")
    player.do("undo", again="double")
    assert player.exact("loaded") == "5"
    for distance in 10, 20, 30:
        player.enter(range=distance)
        player.do("pin")
    for again in "", "double", "unseen":
        player.do("unpin", "0", again=again)
    assert len(player.session.editing.form.pins) == 2


def test_whatever_is_named_for_deleting_is_declared_to_destroy():
    named = [name for name in ACTIONS if re.match("delete|remove|drop|empty|unpin|lose", name)]
    assert {ACTIONS[name].kind for name in named} == {Kind.DESTROYS}


def test_a_tap_meant_for_other_rules_does_nothing():
    player = Player("rules=suppress")
    player.press("Armoury", "New gun")
    screen = dict(player.screen)
    player.do("one-attack", "mode:0", "b5")
    player.do("gun-has", "modes:df", "yes")
    assert player.screen == screen


def test_a_tap_on_something_gone_does_nothing():
    player = Player()
    player.press("Armoury", "Make a copy")
    player.fill("Gun name", "Mine")
    player.press("Save gun", "Delete Mine")
    state, screen = player.session.state, dict(player.screen)
    gone = [(name, "mine") for name in ("delete-gun", "edit-gun", "use-gun")]
    gone += [(name, "7") for name in ("unpin", "use-pin", "aim-at", "remove-creature", "place")]
    gone += [("drop", "1:3"), ("figure", "7:ac"), ("field", "ac:2"), ("take-advice", "0")]
    for name, arg in [*gone, ("save-gun", ""), ("cancel", ""), ("delete-aside", "0")]:
        player.do(name, arg)
        assert player.screen == screen
        assert player.session.state is state
