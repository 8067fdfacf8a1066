"""Nothing is lost: tabs, links, backups, and storage that fails."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firearms_core.fight import armoury
from firearms_core.saves import loads
from tests.browser.driving import open_app, wait_until_ready
from tests.browser.playing import (
    SAVE_KEY,
    button,
    control,
    download,
    enter,
    expect_exact,
    press,
    saved,
    upload,
)
from tests.browser.storing import OLDER_KEY, store, stored_state
from tests.core.saved_states import own_guns, played, with_rolls
from tests.core.support import opened

OLD = (Path(__file__).parents[1] / "fixtures/save-v1-thirteen-creatures.json").read_text("utf-8")
# All that a tab of version 1 does to storage when it saves.
SAVE_AS_VERSION_1 = """([key, text]) => {
    navigator.locks.request(key, { steal: true }, () => new Promise(() => {})).catch(() => {});
    localStorage.setItem(key, text);
}"""
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };"
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError"); } });"""
CHROMIUMS_QUOTA = 5 * 2**20
HOLD_LOCK = """key => new Promise((held) => navigator.locks.request(key, { steal: true },
    () => new Promise((done) => { window.letGo = done; held(); })))"""
SHARE_SHEET = """navigator.canShare = () => true;
    navigator.share = async ({ files }) => { window.shared = files[0]; };"""


@pytest.fixture
def fighting(new_page, site_url):
    """A link's first roll has started a saved fight, with 16 rounds left."""
    page = open_app(new_page(), f"{site_url}#weapon=glock-17&hp=500")
    press(page, "Roll")
    expect_exact(page, loaded=16)
    return page


def test_closing_the_tab_loses_nothing(fighting, site_url):
    control(fighting, "ac").fill("19")
    context = fighting.context
    fighting.close()
    page = open_app(context.new_page(), site_url)
    expect_exact(page, loaded=16)
    expect(control(page, "ac")).to_have_value("19")
    press(page, "Roll")
    expect_exact(page, loaded=15)


def test_another_link_is_a_scratch_that_changes_nothing_saved(fighting, site_url):
    before = saved(fighting)
    fighting.goto(f"{site_url}#weapon=uzi&mode=b5")
    expect(fighting.locator("#scratch")).to_contain_text("not saved")
    press(fighting, "Roll")
    fighting.reload()
    wait_until_ready(fighting)
    expect_exact(fighting, loaded=15)
    expect(control(fighting, "weapon")).to_have_value("uzi")
    assert saved(fighting) == before
    press(fighting, "Back to my fight")
    expect(fighting.locator("#scratch")).to_have_count(0)
    expect_exact(fighting, loaded=16)
    expect(fighting.locator("#banners")).to_be_empty()


def test_back_refunds_nothing(fighting, site_url):
    fighting.get_by_role("link", name="Rules").click()
    fighting.get_by_role("link", name="Back to the calculator").click()
    wait_until_ready(fighting)
    press(fighting, "Roll")
    fighting.go_back()
    fighting.go_back()
    wait_until_ready(fighting)
    expect_exact(fighting, loaded=15)
    expect(fighting.locator("#banners")).to_be_empty()


def test_one_tab_writes_and_the_other_can_take_over(fighting, site_url):
    second = open_app(fighting.context.new_page(), site_url)
    expect(button(second, "Roll")).to_be_disabled()
    expect(control(second, "ac")).to_be_disabled()
    press(fighting, "Roll")
    expect_exact(second, loaded=15)
    press(second, "Play here")
    expect(button(fighting, "Play here")).to_be_visible()
    expect(button(fighting, "Roll")).to_be_disabled()
    press(second, "Roll")
    expect_exact(fighting, loaded=14)


def test_a_tab_that_was_only_calculating_cannot_overwrite_a_new_fight(new_page, site_url):
    first = open_app(new_page(), f"{site_url}#weapon=uzi")
    second = open_app(first.context.new_page(), f"{site_url}#weapon=barrett")
    enter(second, ac=20)
    press(first, "Roll")
    before = saved(first)
    expect(second.locator("#scratch")).to_contain_text("not saved")
    expect(control(second, "ac")).to_have_value("20")
    press(second, "Roll")
    assert saved(first) == before


def test_a_backup_restores_whole_or_not_at_all_and_can_be_undone(fighting, new_page, site_url):
    press(fighting, "Campaigns")
    backup = download(fighting, "Back up everything")
    page = open_app(new_page(), site_url)
    press(page, "Roll")
    before = saved(page)
    press(page, "Campaigns")
    broken = json.loads(backup)
    broken["campaigns"]["d20"]["fight"]["shooter_id"] = 99
    upload(page, "Restore a backup, or open a campaign's file", json.dumps(broken).encode())
    expect(page.get_by_role("dialog")).to_contain_text("nothing has changed")
    assert saved(page) == before
    upload(page, "Restore a backup, or open a campaign's file", backup)
    assert saved(page) == before
    press(page, "Restore")
    expect_exact(page, loaded=16)
    page.reload()
    wait_until_ready(page)
    press(page, "Campaigns")
    press(page, "Undo: Restore a backup")
    expect_exact(page, loaded=5)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"format":"firearms-calculator","version":1,"fi', "damaged"),
        ('{"format":"firearms-calculator","version":99}', "newer version"),
    ],
)
def test_a_save_that_cannot_be_opened_is_kept_untouched(new_page, site_url, text, said):
    page = new_page()
    page.goto(f"{site_url}rules.html")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SAVE_KEY, text])
    open_app(page, site_url)
    expect(page.locator("#banners")).to_contain_text(said)
    press(page, "Roll")
    expect_exact(page, loaded=5)
    assert saved(page) == text
    assert download(page, "Download it") == text.encode()
    press(page, "Set it aside and save again")
    assert json.loads(saved(page))["campaigns"]["d20"]["fight"]["begun"]
    press(page, "Campaigns")
    assert download(page, "Download unopened save 1") == text.encode()


@pytest.mark.parametrize("storage", [FULL, BLOCKED], ids=["full", "blocked"])
def test_without_storage_the_page_works_and_says_it_is_not_saving(new_page, site_url, storage):
    page = new_page()
    page.add_init_script(storage)
    open_app(page, site_url)
    press(page, "Roll")
    press(page, "Roll")
    expect_exact(page, loaded=4)
    expect(page.locator("#banners")).to_contain_text("not saving")
    assert json.loads(download(page, "Back up"))["campaigns"]["d20"]["fight"]["log"]


def test_a_saved_fights_form_cannot_be_changed_before_it_is_read(fighting, site_url):
    before = saved(fighting)
    fighting.route("**/*.wasm", lambda route: None)
    fighting.goto(site_url)
    for name in "hp", "weapon", "rules":
        expect(control(fighting, name).first).to_be_disabled()
    fighting.unroute("**/*.wasm")
    wait_until_ready(fighting)
    expect(control(fighting, "rules").first).to_be_enabled()
    expect(control(fighting, "weapon")).to_have_value("glock-17")
    assert saved(fighting) == before


def test_a_lone_tab_becomes_the_writer_by_itself(fighting, site_url):
    second = open_app(fighting.context.new_page(), site_url)
    expect(button(second, "Play here")).to_be_visible()
    press(second, "Play here")
    expect(button(fighting, "Play here")).to_be_visible()
    second.close()
    press(fighting, "Roll")
    expect_exact(fighting, loaded=15)

    # The page from before a reload may be slow to let go.
    old = fighting.context.new_page()
    old.goto(f"{site_url}licences.html")
    old.evaluate(HOLD_LOCK, OLDER_KEY)
    fighting.reload()
    wait_until_ready(fighting)
    expect(button(fighting, "Play here")).to_be_visible()
    old.evaluate("letGo()")
    press(fighting, "Roll")
    expect_exact(fighting, loaded=14)

    # Into the back/forward cache, where it must hold no lock, and out again.
    turn = "name => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    fighting.evaluate(turn, "pagehide")
    old.evaluate("key => navigator.locks.request(key, () => {})", OLDER_KEY)
    fighting.evaluate(turn, "pageshow")
    old.wait_for_function("async () => (await navigator.locks.query()).held.length === 1")
    press(fighting, "Roll")
    expect_exact(fighting, loaded=13)
    expect(fighting.locator("#banners")).to_be_empty()


def test_a_damaged_save_that_fills_storage_is_set_aside_shared_and_deleted(new_page, site_url):
    page, size = new_page(), CHROMIUMS_QUOTA - len(SAVE_KEY)
    page.add_init_script(SHARE_SHEET)
    page.goto(f"{site_url}rules.html")
    page.evaluate("([key, size]) => localStorage.setItem(key, '{'.repeat(size))", [SAVE_KEY, size])
    open_app(page, site_url)
    press(page, "Roll")
    press(page, "Set it aside and save again")
    expect(page.locator("#banners")).to_contain_text("storage is full")
    press(page, "Delete unopened saves…")
    assert download(page, "Download unopened save 1") == b"{" * size
    button(page, "Delete unopened save 1").dblclick(delay=40)
    press(page, "Delete unopened save 1 for good?")
    expect(page.locator("#banners")).to_be_empty()
    assert page.evaluate("Object.keys(localStorage)") == [SAVE_KEY]
    press(page, "Share a backup")
    name, kind, text = page.evaluate("async () => [shared.name, shared.type, await shared.text()]")
    assert (name, kind) == ("firearms-backup.txt", "text/plain")
    assert loads(text).campaigns == loads(saved(page)).campaigns
    page.evaluate("() => { navigator.share = async () => { throw new TypeError(); }; }")
    assert download(page, "Share a backup").decode() == text


def test_an_old_tab_is_stopped_once_its_save_has_been_taken_in(new_page, site_url):
    old = new_page()
    old.goto(f"{site_url}licences.html")
    old.evaluate(SAVE_AS_VERSION_1, [OLDER_KEY, OLD])
    page = open_app(old.context.new_page(), site_url)
    expect(page.locator("main")).to_contain_text("Cultist")
    assert saved(page) is None
    press(page, "Play here")
    # Version 1 refuses this as a newer save, and writes nothing over one of those.
    old.wait_for_function("key => JSON.parse(localStorage[key]).version === 2", arg=OLDER_KEY)
    assert stored_state(page) == loads(OLD)


def test_a_long_log_and_own_guns_are_parts_that_are_kept_and_collected(new_page, site_url):
    fight = armoury.import_guns(with_rolls(opened("weapon=glock-17"), 100), own_guns(20))
    page = new_page()
    page.goto(f"{site_url}licences.html")
    store(page, played(fight))
    parts = set(page.evaluate("Object.keys(localStorage)"))
    page.evaluate("key => { localStorage[key] = 'left by a crash'; }", f"{min(parts)}0")
    open_app(page, site_url)
    press(page, "Roll")
    expect_exact(page, loaded=16)
    assert len(parts) > 2 and set(page.evaluate("Object.keys(localStorage)")) == parts
    assert stored_state(page).undo().fight == fight

    page.evaluate("key => { localStorage[key] += '!'; }", min(parts))
    page.reload()
    wait_until_ready(page)
    expect(page.locator("#banners")).to_contain_text("damaged")
    press(page, "Set it aside and save again")
    press(page, "Campaigns")
    assert len(json.loads(download(page, "Download unopened save 1"))["parts"]) == len(parts) - 1
