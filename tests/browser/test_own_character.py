"""A player's evening on a phone, counted in taps, with no scrolling."""

from dataclasses import replace

from playwright.sync_api import expect

from firearms_core.campaign_links import parcel_of, write_link
from firearms_core.campaigns import Campaign
from firearms_core.combat import Side, Weapon, new_creature
from firearms_core.fight import Fight, roster
from tests.browser.driving import open_app, run_python
from tests.browser.playing import PAUSE_MS, SEED_THE_DICE, button, expect_exact, settle

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
IS_ON_TOP = """(control, [x, y]) =>
    (control.closest("label") ?? control).contains(document.elementFromPoint(x, y))"""


def party_link(site_url):
    fight = Fight("d20", has_board=True)
    guns = tuple(Weapon(gun, kept=True) for gun in ("glock-17", "hk-mp5"))
    for name in "Jack", "Mara", "Wilbur", "Ann":
        creature = new_creature(fight, name, Side.PARTY)
        fight = roster.add(
            fight, replace(creature, weapons=guns, hp=24, max_hp=24, spares={"9mm": 60})
        )
    return write_link(parcel_of(Campaign(fight, "Friday"), fight.creatures), site_url)


def touch(page, *controls):
    """Each is touched where it is, so one that is off the screen or covered fails."""
    for control in controls:
        page.wait_for_timeout(PAUSE_MS)
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert control.evaluate(IS_ON_TOP, [x, y]), control
        page.touchscreen.tap(x, y)
        settle(page)


def answer_the_game_master(page):
    while (verdicts := page.locator("#question button.choice")).count():
        touch(page, verdicts.last)


def test_a_player_needs_few_taps_and_no_scrolling(new_page, site_url):
    page = open_app(new_page(**PHONE), party_link(site_url))
    run_python(page, SEED_THE_DICE)
    touch(page, button(page, "I am Mara"), button(page, "Roll"))
    expect(page.locator("#last-roll")).to_contain_text("Mara")
    answer_the_game_master(page)
    expect_exact(page, loaded=16)

    touch(page, button(page, "Reload"))
    expect_exact(page, loaded=17, spares=59)
    touch(page, page.get_by_role("radio", name="HK MP5"))
    expect_exact(page, loaded=30)
    touch(page, page.locator("[name=mode][value=b3]"))
    expect_exact(page, rounds=3)
    touch(page, page.locator("[name=mode][value=tf]"), button(page, "Roll"))
    answer_the_game_master(page)
    expect_exact(page, loaded=27)
    touch(page, button(page, "Damage, heal"), button(page, "7"), button(page, "Damage"))
    expect(page.locator("#own-character")).to_contain_text("17/24 hp")
