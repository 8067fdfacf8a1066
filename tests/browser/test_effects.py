"""An effect, a grenade and a readied shot, each in a few taps on a phone."""

from playwright.sync_api import expect

from firearms_core.combat import Side
from tests.browser.ambushing import give_the_party, ready, take_the_readied_shot, throw_a_grenade
from tests.browser.driving import open_app
from tests.browser.playing import expect_exact
from tests.browser.storing import store
from tests.core.saved_states import played
from tests.core.support import board, joined, started


def test_an_effect_a_grenade_and_a_readied_shot_take_few_taps(new_page, site_url):
    fight = joined(board("hp=90"), "Ganger", Side.FOES, "hp=90", place=35)
    page = open_app(new_page(viewport={"width": 360, "height": 740}, has_touch=True), site_url)
    store(page, played(started(fight.changing(4, hp=90, max_hp=90))))
    open_app(page, site_url)
    expect(page.locator("#plan")).to_be_hidden()

    expect_exact(page, to_hit="+0")
    assert give_the_party(page, "+2 to hit", 3) <= 6
    expect_exact(page, to_hit="+2")
    assert throw_a_grenade(page, "4d6", 15, 20) <= 6
    expect(page.locator(".lineup .foes .health", has_not_text="90/90")).to_have_count(3)
    expect(page.locator(".lineup .party .health", has_text="24/24")).to_have_count(1)
    assert ready(page) + take_the_readied_shot(page) <= 4
    expect(page.locator("#last-roll")).to_contain_text("Hero fires")
    expect_exact(page, acting="Foe")
