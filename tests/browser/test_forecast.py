"""The forecast's code comes when it is first needed, with no server too, and never to an embed."""

from playwright.sync_api import expect

from firearms_core import forecast
from firearms_core.forecasting import wording
from tests.browser.driving import open_app, run_python, wait_until_cached
from tests.browser.playing import button, settle
from tests.browser.storing import store_for_later
from tests.browser.test_access import AXE, OVERFLOWING, RUN_AXE, TOO_SMALL
from tests.core.ambush import prepared
from tests.core.board_fights import foe, party

ADA = party("Ada", hp=20, ac=14, attack=6, weapon="glock-17")
THUG = foe("Thug", hp=9, ac=12, attack=2, weapon="glock-17")
IMPORTED = "import sys; any('forecast.' in name or 'forecasting' in name for name in sys.modules)"


def test_it_is_fetched_when_needed_works_offline_and_is_not_in_an_embed(new_page, host):
    embed, asked = new_page(), []
    embed.on("request", lambda request: asked.append(request.url))
    open_app(embed, f"{host.url}embed.html#hp=9")
    assert any("calculator" in url for url in asked)
    assert not any("tactics" in url for url in asked)
    embed.close()

    page = new_page(service_workers="allow")
    store_for_later(page.context, host.url, prepared([ADA, THUG | {"number": 2}]))
    wait_until_cached(open_app(page, host.url))
    host.stop()
    assert not run_python(page, IMPORTED)
    button(page, "Campaigns").click()
    expect(page.locator("#risk-1")).to_contain_text("%")
    assert run_python(page, IMPORTED)
    page.locator("#risk-1").click()
    button(page, "Raise Thug").click()
    three = wording.summary(forecast([ADA, THUG | {"number": 3}]))
    expect(page.locator("#risk-spread")).to_have_attribute("data-fights", "10000", timeout=60_000)
    expect(page.locator("#forecast-sentence")).to_have_text(three)

    page.get_by_text("A bad fight").click()
    expect(page.locator("#bad-fight")).to_contain_text("Round 1")
    settle(page)
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate(AXE)
    assert page.evaluate(OVERFLOWING) + page.evaluate(TOO_SMALL) + page.evaluate(RUN_AXE, {}) == []
