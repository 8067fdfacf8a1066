"""Called initiatives and loot, on a phone."""

from playwright.sync_api import expect

from firearms_core.combat import Side
from firearms_core.fight import hit_points
from tests.browser.driving import open_app
from tests.browser.looting import end_fight, loot
from tests.browser.playing import expect_exact, settle, tap
from tests.browser.storing import store
from tests.core.saved_states import played
from tests.core.support import board, joined


def test_a_fallen_foes_gun_and_bullets_are_taken_in_three_taps(new_page, site_url):
    fight = joined(board("rules=eldritch"), "Ganger", Side.FOES, "weapon=thompson&spares=9&hp=4")
    page = open_app(new_page(viewport={"width": 360, "height": 740}, has_touch=True), site_url)
    store(page, played(hit_points.damage(fight, [4, 5], 20)))
    open_app(page, site_url)
    tap(page, "Initiative")
    for total in "30", "40":
        page.keyboard.type(total)
        page.keyboard.press("Enter")
    settle(page)
    page.get_by_role("dialog").get_by_role("button", name="Start fight").tap()
    expect_exact(page, acting="Mara")

    assert loot(page, "Ganger", "Hero") == 3
    expect(page.locator("#messages")).to_contain_text("Hero takes the Thompson")
    expect(page.locator("#messages")).to_contain_text("and 9 bullets")
    assert end_fight(page, "Mara") == 3
    expect(page.locator(".lineup li")).to_have_count(2)
