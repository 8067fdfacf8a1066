"""Storage that is full, is cut off, or holds a damaged or an older save, without a browser."""

import copy
import json
from pathlib import Path

import pytest

from firearms_core.fight import armoury
from firearms_core.form import Editing
from firearms_core.saves import Keeper, Stored, loads
from firearms_page.full_page import full_app
from firearms_page.shell.events import Event
from firearms_page.shell.memory import MemoryStore
from tests.core.saved_states import own_guns, with_rolls
from tests.page.player import Player

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD = (FIXTURES / "save-v1-thirteen-creatures.json").read_text(encoding="utf-8")


def do(app, action, arg="", value="", **more):
    """Handle an event, and return the whole screen."""
    frame = app.handle(Event(action, arg, value, **more))
    while frame["more"]:
        frame = app.carry_on()
    return app.painter.on_screen


def downloaded(app, action, arg=""):
    (effect,) = app.handle(Event(action, arg))["effects"]
    return effect["text"]


def opened(store):
    app = full_app("https://example.org/", store)
    do(app, "navigate")
    return app


def fought(store, rolls=20):
    app = opened(store)
    for _ in range(rolls):
        do(app, "roll")
        do(app, "reload")
    return app


def saved(store):
    return Keeper().read(Stored(store.text, store.parts))


def grow(app, guns):
    """One move that seals log pages and changes the armoury."""
    fight = armoury.import_guns(with_rolls(app.session.fight, 100, guns), own_guns(guns))
    app.session.keep(app.session.state.after("Grow", Editing(fight)))


class WatchedStore(MemoryStore):
    """Notes what would be left if the tab were closed after each call that changes it."""

    def __init__(self, **contents):
        super().__init__(**contents)
        self.moments = []
        for name in "write", "write_part", "delete_part", "retire_older":
            setattr(self, name, self._noting(getattr(self, name)))

    def _noting(self, change):
        def noted(*arguments):
            outcome = change(*arguments)
            self.moments.append(MemoryStore(self.text, parts=dict(self.parts), older=self.older))
            return outcome

        return noted


def test_closing_the_tab_between_any_two_writes_leaves_the_last_save_or_the_next():
    app = opened(store := WatchedStore(older=OLD))
    states = [app.session.state.campaigns]
    for guns in 10, 20:
        grow(app, guns)
        states.append(app.session.state.campaigns)
    found = [states.index(opened(moment).session.state.campaigns) for moment in store.moments]
    assert (found == sorted(found), set(found), len(found) > 10) == (True, {0, 1, 2}, True)
    assert store.parts == Keeper().write(app.session.state).parts


def test_a_save_that_does_not_fit_leaves_the_last_one_and_no_litter():
    grow(app := opened(store := MemoryStore()), 10)
    before = copy.deepcopy(store)
    store.room = before.room = store.size + 3000
    grow(app, 20)
    assert store == before
    assert "storage is full" in do(app, "dialog")["banners"]


def test_short_of_room_the_fight_is_saved_without_its_history():
    app = fought(store := MemoryStore())
    store.room = store.size
    assert "nearly full" in do(app, "roll")["banners"]
    assert saved(store).campaigns == app.session.state.campaigns
    assert not app.frame()["unsaved"]
    do(app, "navigate")
    assert app.session.state.undo_steps


def test_emptying_the_logs_frees_their_room_at_once_whichever_rules_are_showing():
    app = fought(store := MemoryStore())
    store.room = 1800
    banners = do(app, "rules", value="eldritch")["banners"]
    assert "not saving" in banners
    assert 'data-action="empty-logs"' in banners
    assert "not saving" not in do(app, "empty-logs")["banners"]
    assert (saved(store).campaigns, saved(store).shown) == (app.session.state.campaigns, "eldritch")
    do(app, "undo-that")
    assert app.session.state.campaigns["d20"].fight.log


def test_a_restore_that_was_not_saved_does_not_claim_to_be():
    data = downloaded(fought(MemoryStore()), "back-up").encode()
    player = Player(store=MemoryStore(room=100))
    player.press("Campaigns")
    player.work(player.control("Restore a backup"), data=data)
    player.press("Restore")
    assert "restored on this page, but not saved" in player.text("messages")


def test_a_damaged_save_that_fills_storage_can_be_set_aside_and_then_deleted():
    app = fought(store := MemoryStore("x" * 50_000, room=50_000), rolls=1)
    assert "Delete unopened saves" in do(app, "start-afresh")["banners"]
    do(app, "dialog", "campaigns")
    assert "for good?" in do(app, "delete-aside", "0")["dialog"]
    do(app, "delete-aside", "0", again="double")
    assert store.aside
    assert do(app, "delete-aside", "0")["banners"] == ""
    assert (store.aside, saved(store)) == ({}, app.session.state)


def test_a_save_with_a_damaged_part_is_kept_whole_and_set_aside_with_all_its_parts():
    grow(opened(store := MemoryStore()), 10)
    store.parts[min(store.parts)] += "x"
    before = copy.deepcopy(store)
    app = fought(store, rolls=1)
    assert (store.text, store.parts) == (before.text, before.parts)
    text = downloaded(app, "download-unreadable")
    assert json.loads(text) == {**json.loads(before.text), "parts": before.parts}
    do(app, "start-afresh")
    assert (store.aside, store.parts, saved(store)) == ({0: text}, {}, app.session.state)


@pytest.mark.parametrize("key", ["text", "older"])
def test_a_damaged_save_is_deleted_only_by_two_presses_in_a_row(key):
    app = fought(store := MemoryStore(**{key: "{"}), rolls=1)
    for name in "delete-unreadable", "roll", "delete-unreadable":
        do(app, name)
    assert store == MemoryStore(**{key: "{"}, holds_lock=store.holds_lock)
    do(app, "delete-unreadable")
    assert (saved(store), store.older) == (app.session.state, "")


def test_with_storage_blocked_a_lone_tab_never_waits_for_the_lock():
    store = MemoryStore(blocked=True, holds_lock=False)
    store.wait_for_lock = lambda: None
    app = fought(store, rolls=1)
    assert "blocks its storage" in do(app, "navigate")["banners"]


def test_the_older_save_is_retired_once_the_new_one_has_been_read_back():
    opened(store := MemoryStore(older=OLD))
    assert (saved(store), store.older) == (loads(OLD), "")
    faulty = MemoryStore(older=OLD)
    faulty.write = lambda text: MemoryStore.write(faulty, text[:-1])
    opened(faulty)
    assert faulty.older == OLD


def test_with_no_room_for_both_the_older_save_stays_until_the_player_deletes_it():
    app = opened(store := MemoryStore(older=OLD, room=len(OLD)))
    assert "old version&#39;s save" in do(app, "dialog", "campaigns")["banners"]
    assert (downloaded(app, "download-older"), store.text) == (OLD, "")
    do(app, "delete-older")
    assert "not saving" not in do(app, "delete-older")["banners"]
    assert saved(store) == loads(OLD)


def test_an_older_save_beside_a_newer_one_is_left_to_be_downloaded():
    mine = fought(store := MemoryStore(older=OLD), rolls=1).session.state
    store.older = later = OLD.replace("Cultist", "Deep One")
    app = fought(store, rolls=1)
    assert app.session.state.campaigns.keys() == mine.campaigns.keys()
    assert store.older == downloaded(app, "download-older") == later


def test_a_tab_that_was_open_before_house_rules_were_set_does_not_save_over_them():
    store = MemoryStore()
    older, newer = Player(store=store), Player(store=store)
    newer.press("House rules")
    newer.enter(b5_bonus=6)
    store.changed_elsewhere = lambda: True
    older.do("refresh")
    store.changed_elsewhere = lambda: False
    older.enter(ac=18)
    assert Player(store=store).fight.house == {"b5_bonus": 6}


def test_a_stored_save_that_release_2_stamped_as_absorbed_opens():
    stored = json.loads((FIXTURES / "release-2/absorbed.json").read_text(encoding="utf-8"))
    app = opened(MemoryStore(stored["root"], parts=stored["parts"]))
    assert '"absorbed"' in stored["root"]
    assert (len(app.session.fight.creatures), app.session.file.trouble) == (13, None)
