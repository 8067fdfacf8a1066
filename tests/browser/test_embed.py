"""The calculator in a wiki on another site."""

import re

import pytest
from playwright.sync_api import expect

from firearms_core.share.frames import FRAMES
from tests.browser.driving import open_app, wait_until_ready
from tests.browser.playing import (
    button,
    control,
    enter,
    expect_exact,
    expect_odds,
    press,
    saved,
    settle,
)


def iframe(site_url, fragment, attributes=""):
    return (
        f'<iframe src="{site_url}embed.html#{fragment}" width=300 height=640 {attributes}></iframe>'
    )


def framed(page, index=0):
    frame = page.locator("iframe").nth(index).element_handle().content_frame()
    wait_until_ready(frame)
    return frame


@pytest.mark.parametrize(
    ("sandbox", "secure"), [("", True), ('sandbox="allow-scripts"', True), ("", False)]
)
def test_a_page_about_one_gun_lets_readers_change_the_rest(
    new_page, site_url, wiki, sandbox, secure
):
    page = new_page()
    page.goto(
        wiki(iframe(site_url, "weapon=uzi&lock=weapon,ac&theme=dark", sandbox), secure=secure)
    )
    frame = framed(page)
    expect(control(frame, "weapon")).to_be_disabled()
    expect(control(frame, "ac")).to_be_disabled()
    expect(control(frame, "damage")).to_have_count(0)
    enter(frame, mode="b5", range=60)
    expect_odds(frame, weapon="uzi", mode="b5", range=60)
    press(frame, "Roll")
    expect_exact(frame, loaded=15)
    press(frame, "Undo")
    expect_exact(frame, loaded=20)
    assert frame.evaluate("document.documentElement.scrollWidth") <= 300
    full = frame.get_by_role("link", name="Open the full calculator")
    assert full.evaluate("link => link.href") == f"{site_url}#rules=d20&weapon=uzi&mode=b5&range=60"


@pytest.mark.parametrize(
    ("theme", "system", "is_dark"),
    [("dark", "light", True), ("light", "dark", False), ("auto", "dark", True)],
)
def test_the_author_chooses_the_theme(new_page, site_url, theme, system, is_dark):
    page = open_app(new_page(color_scheme=system), f"{site_url}embed.html#theme={theme}")
    paper = "rgb(22, 21, 18)" if is_dark else "rgb(244, 239, 228)"
    expect(page.locator("html")).to_have_css("background-color", paper)
    expect_odds(page)
    assert page.url.endswith(f"theme={theme}")


def test_a_misspelt_lock_is_named(new_page, site_url):
    page = open_app(new_page(), f"{site_url}embed.html#lock=wepon")
    expect(page.locator("#messages")).to_contain_text("wepon")


def test_an_embed_neither_reads_nor_writes_the_players_save(new_page, site_url):
    page = open_app(new_page(), site_url)
    press(page, "Roll")
    before = saved(page)
    embed = open_app(page.context.new_page(), f"{site_url}embed.html")
    expect_exact(embed, loaded=6)
    press(embed, "Roll")
    press(embed, "Roll")
    expect_exact(embed, loaded=4)
    assert saved(page) == before
    press(page, "Roll")
    expect_exact(page, loaded=4)


def test_five_frames_all_work_and_cost_nothing_until_scrolled_to(new_page, site_url, wiki):
    weapons = ["uzi", "barrett", "derringer", "m-60", "glock-17"]
    gap = '<div style="height:1500px"></div>'
    page, runtimes = new_page(), []
    page.on("request", lambda request: request.url.endswith(".wasm") and runtimes.append(request))
    page.goto(wiki(gap.join(iframe(site_url, f"weapon={weapon}") for weapon in weapons)))
    for index, weapon in enumerate(weapons):
        page.locator("iframe").nth(index).scroll_into_view_if_needed()
        expect_odds(framed(page, index), weapon=weapon)
        assert len(runtimes) == index + 1


def test_the_host_script_fits_the_frame_and_heeds_no_other_sender(new_page, site_url, wiki):
    snippet = FRAMES["html"].write(f"{site_url}embed.html#weapon=uzi", "Uzi", 640)
    stranger = wiki("<p>Another frame</p>")
    page = new_page()
    page.goto(wiki(f'{snippet}<iframe src="{stranger}" height=100></iframe>'))
    frame = framed(page)

    def expect_fit():
        height = frame.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
        expect(page.locator("iframe").first).to_have_css("height", f"{height}px")
        return height

    enter(frame, range=10)
    closed = expect_fit()
    enter(frame, dr=1)
    assert expect_fit() > closed
    page.evaluate(
        "() => { window.heard = new Promise((done) => addEventListener('message', done)) }"
    )
    page.frame(url=stranger).evaluate(
        "parent.postMessage({type: 'firearms:height', height: 7}, '*')"
    )
    page.evaluate("window.heard.then(() => null)")
    expect_fit()
    expect(page.locator("iframe").last).to_have_css("height", "100px")


def test_a_frame_is_right_before_python_has_loaded_and_under_a_sandbox(new_page, site_url, wiki):
    page = new_page()
    page.route("**/*.wasm", lambda route: None)
    fragment = "weapon=uzi&lock=weapon&mode=b5&theme=dark"
    page.goto(
        wiki(iframe(site_url, fragment, 'sandbox="allow-scripts"') + iframe(site_url, "ac=9"))
    )
    sandboxed, plain = (page.frame_locator("iframe").nth(index) for index in (0, 1))
    expect(control(sandboxed, "weapon")).to_have_value("uzi")
    expect(sandboxed.get_by_role("radio")).to_have_count(0)
    expect(control(plain, "mode").first).to_be_visible()
    control(sandboxed, "range").fill("60")
    sandboxed.get_by_role("link", name="Open the full calculator").click()
    address = sandboxed.get_by_label("Copy the address")
    expect(address).to_be_visible()
    expect(address).to_have_value(f"{site_url}#weapon=uzi&mode=b5&range=60")
    with page.expect_popup() as opening:
        plain.get_by_role("link", name="Open the full calculator").click()
    expect(opening.value).to_have_url(re.compile(r"/firearms/#.*ac=9"))
    expect(plain.get_by_label("Copy the address")).to_be_hidden()


BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def test_no_word_breaks_in_a_narrow_frame(new_page, site_url):
    # 300 px, less a scroll bar.
    page = open_app(new_page(viewport={"width": 285, "height": 640}), f"{site_url}embed.html")
    links = ["weapon=hk-mp5&attack=+16/+11&targets=2&hp=1", "rules=eldritch&hp=1", "rules=suppress"]
    for fragment in [*links, "ac=x"]:
        page.goto(f"{site_url}embed.html#{fragment}")
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        for _ in range(2):
            settle(page)
            assert page.evaluate(BROKEN_WORDS) == [], fragment
            assert page.evaluate("document.documentElement.scrollWidth") <= 285
            if button(page, "Roll").is_enabled():
                press(page, "Roll")
