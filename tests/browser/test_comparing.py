"""Every option side by side, and the slices in which it is worked out."""

import json

from playwright.sync_api import expect

from firearms_core import compare
from tests.browser.driving import open_app
from tests.browser.playing import (
    TABLET,
    address,
    choose,
    control,
    enter,
    expect_exact,
    expect_odds,
    press,
    scroll_to,
    settle,
)

HEAVIEST = "weapon=minigun&attack=20/20/20/20/20/20&range=5"


def rows(page, table="Options"):
    return page.get_by_role("region", name=table, exact=True).locator("tbody tr")


def chart(page):
    return json.loads(scroll_to(page, "#curves").locator(".plot").get_attribute("data-chart"))


def exact_figures(row):
    cells = row.locator("[data-exact]")
    return cells.evaluate_all("cells => cells.map(({ dataset: d }) => [d.figure, d.exact])")


def test_the_table_shows_the_wheels_figures_and_a_tap_selects_a_row(new_page, site_url):
    scenario = {"rules": "eldritch", "range": 50}
    page = open_app(new_page(**TABLET), site_url)
    enter(page, **scenario)
    scroll_to(page, "#options")
    expected = compare(**scenario).as_dict()
    expect(page.locator("#verdict")).to_have_text(expected["verdict"]["sentence"])
    expect(rows(page)).to_have_count(12)
    for at, option in enumerate(expected["options"]):
        names = ["p_hit", "mean_damage", "damage_per_round", "p_jam"]
        assert exact_figures(rows(page).nth(at)) == [[name, option[name]] for name in names]
    best = rows(page).filter(has_text="most damage")
    expect(best).to_contain_text("costs a turn")
    best.locator("td").first.tap()
    expect_odds(page, **scenario, shots=6)
    page.locator("#messages").get_by_role("button", name="Aim").click()
    expect_odds(page, **scenario, shots=6, aim=True)
    expect(control(page, "aim")).to_be_checked()


def test_rows_that_gain_nothing_are_folded_away(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#rules=suppress&weapon=drum-gun")
    scroll_to(page, "#options")
    expect(rows(page)).to_have_count(3)
    expect(rows(page).last).to_contain_text("likeliest to suppress")
    press(page, "Show 27 other options")
    expect(rows(page)).to_have_count(30)


def test_range_is_charted_in_its_real_steps_with_a_table_behind(new_page, site_url):
    page = open_app(new_page(**TABLET), f"{site_url}#weapon=beretta-93r&attack=+6&range=45&hp=9")
    spec = chart(page)
    assert (spec["kind"], spec["mark"]) == ("steps", 45)
    assert spec["places"] == [0, 5.033, *range(30, 301, 30)]
    assert [line["present"] for line in spec["lines"]] == [True, False, False, False]
    canvas = page.locator("#curves canvas")
    # A canvas has no text to read, so the titles that the chart writes are noted.
    page.evaluate("""() => {
        const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
        prototype.fillText = function (text, ...place) {
            if (text === "now") window.nowAt = place[0];
            if (/^[0-9-]+ ft$/.test(text)) window.tapped = text;
            return fillText.call(this, text, ...place);
        };
    }""")
    enter(page, range=57)
    scroll_to(page, "#curves")
    page.wait_for_function("window.nowAt")
    canvas.tap(position={"x": page.evaluate("nowAt"), "y": 60})
    page.wait_for_function("window.tapped")
    assert page.evaluate("tapped") == "30-59 ft", "though the step at 60 ft is nearer"
    enter(page, range=45)
    choose(page, "Chance to hit")
    choose(page, "Against AC")
    assert chart(page)["mark"] == 15
    page.locator("#curves-table summary").click()
    at_present = rows(page, "Chance to hit table").nth(10).locator("th, td")
    expect(at_present).to_have_text(["15", "60%", "75%", "83.4%", "75%"])


def test_four_pins_share_the_table_and_chart_and_travel_in_the_link(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#hp=10")
    for weapon in "uzi", "barrett", "derringer", "m-60", "glock-17":
        enter(page, weapon=weapon)
        scroll_to(page, "#options")
        press(page, "Pin this scenario")
    expect(page.locator("#options")).to_contain_text("pinned already")
    other = open_app(new_page(), page.url)
    scroll_to(other, "#options")
    pinned = rows(other).filter(has_text="Unpin")
    expect(pinned).to_contain_text(["Uzi", "Barrett", "Derringer", "M-60"])
    assert len(chart(other)["lines"]) == 7
    scroll_to(other, "#options")
    pinned.nth(1).get_by_role("button").first.click()
    expect_odds(other, weapon="barrett", hp=10)
    pinned.first.get_by_role("button", name="Unpin").click()
    expect(pinned).to_have_count(3)
    assert address(other)["weapon"] == "barrett"


def test_only_what_is_in_view_is_worked_out(new_page, site_url):
    page = open_app(new_page(viewport={"width": 360, "height": 640}), site_url)
    settle(page)
    expect(page.locator("#options")).to_be_empty()
    scroll_to(page, "#options")
    expect(rows(page)).to_have_count(3)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(200)
    enter(page, weapon="beretta-93r")
    expect(page.locator("#options")).to_have_attribute("aria-busy", "true")
    scroll_to(page, "#options")
    expect(rows(page)).to_have_count(4)


def test_the_headline_comes_first_and_new_input_drops_the_old_work(new_page, site_url):
    page = open_app(new_page(viewport={"width": 1180, "height": 2400}), f"{site_url}#{HEAVIEST}")
    expect_exact(page, p_hit="63999999/64000000")
    # All in one task, so that no slice can run between the keystroke and the look.
    seen = page.evaluate("""() => {
        const range = document.querySelector("[name=range]");
        range.value = "900";
        range.dispatchEvent(new Event("input", { bubbles: true }));
        return [
            document.querySelector("[data-result=to_hit]").textContent,
            document.querySelector("[data-result=mean_damage]").dataset.exact,
            [...document.querySelectorAll("[aria-busy=true]")].map((region) => region.id).sort(),
        ];
    }""")
    far = compare(weapon="minigun", attack=[20] * 6, range=900).as_dict()
    assert seen == [
        "/".join(["+6"] * 6),
        far["options"][0]["mean_damage"],
        ["curves", "damage-chart", "options", "plan", "plan-short", "workings"],
    ]
    expect(page.locator("#verdict")).to_have_text(far["verdict"]["sentence"])
    expect(page.locator("[aria-busy=true]")).to_have_count(0)

    # The digits of a heavy chance to drop come first, and its fraction afterwards.
    page.evaluate("""() => {
        window.seen = new Set();
        new MutationObserver(() => {
            const { textContent, dataset } = document.querySelector("[data-result=p_drop]");
            if (/[0-9]/.test(textContent)) seen.add(`${textContent} ${"exact" in dataset}`);
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
    }""")
    enter(page, range=5, hp=1200)
    (row,) = compare(weapon="minigun", attack=[20] * 6, range=5, hp=1200).options
    text, exact = row.figures["p_drop"].text, row.as_dict()["p_drop"]
    expect_exact(page, p_drop=exact)
    assert page.evaluate("[...seen]") == [f"{text} false", f"{text} true"]
