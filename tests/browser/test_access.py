"""Screen readers, keyboards, fingers and small screens."""

import pytest
from playwright.sync_api import expect

from site_build.paths import NODE_MODULES
from tests.browser.driving import open_app
from tests.browser.playing import (
    CASES,
    button,
    choose,
    control,
    enter,
    expect_odds,
    press,
    result,
    scroll_to,
    settle,
)

AXE = (NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8")
SIZES = [(320, 640), (844, 390), (820, 1180), (1024, 768), (1180, 820)]
TALL = {"width": 1180, "height": 4000}

# What is out of view is left stale, and dimmed on purpose.
RUN_AXE = """async (only) => {
    const options = { iframes: false, resultTypes: ["violations"], ...only };
    const include = document.querySelector("dialog[open]") ?? document;
    return (await axe.run({ include, exclude: "[aria-busy=true]" }, options)).violations;
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
IS_UNCOVERED = """(each) => {
    const { left, bottom } = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(left + 12, bottom - 12));
}"""
TOO_SMALL = """() => [...document.querySelectorAll("button, input, select, summary, nav a")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => [each, (each.closest("label") ?? each).getBoundingClientRect()])
    .filter(([, box]) => box.width < 43.5 || box.height < 43.5)
    .map(([each, box]) => `${each.outerHTML.slice(0, 90)} ${box.width}x${box.height}`)"""
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
        "dialog article, #answer, #scenario, .figure, .chip > span, button")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 90))"""


def screens(page, site_url):
    """Walks through every kind of screen, naming each."""
    shot = "weapon=hk-mp5&attack=+16/+11/+6/+1&mode=tf&targets=2&hp=150&turns=1"
    open_app(page, f"{site_url}#{shot}")
    press(page, "Roll")
    scroll_to(page, "#options")
    press(page, "Pin this scenario")
    scroll_to(page, "#curves")
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    scroll_to(page, "#curves")
    yield "a fight, with every fold open"
    enter(page, range="far")
    yield "a wrong field"
    enter(page, range=30, rules="eldritch", weapon="nitro-express", hp=9)
    page.get_by_label("I use real dice").check()
    press(page, "Roll")
    yield "asking for dice"
    press(page, "Cancel")
    page.get_by_label("I use real dice").uncheck()
    enter(page, rules="suppress")
    press(page, "Roll")
    yield "asking about the dirt"
    press(page, "Cancel")
    press(page, "House rules")
    yield "house rules"
    press(page, "Close")
    enter(page, rules="d20")
    press(page, "Fight")
    press(page, "Add")
    page.locator("#input-add-weapon").select_option("+plain")
    page.locator("#input-add-name").fill("A hound with a long name")
    page.locator("#input-add-copies").fill("10")
    page.locator("#input-add-hp").fill("13")
    press(page, "Add to the fight")
    yield "adding creatures"
    page.get_by_role("dialog").get_by_role("button", name="Start fight").click()
    settle(page)
    page.get_by_label("Shooter", exact=True).select_option(label="Hero")
    yield "the board"
    for name in "Edit Hero", "Damage, heal", "Effects", "Campaigns":
        press(page, name)
        yield name
        press(page, "Close")
    press(page, "Armoury")
    press(page, "Import")
    page.get_by_label("Paste rows").fill((CASES / "weapon-lists/clean.csv").read_text("utf-8"))
    yield "an import's preview"
    press(page, "Import 3 guns")
    yield "the armoury"
    press(page, "New gun")
    press(page, "Save gun")
    yield "a gun's form, with a mistake"
    press(page, "Close")
    press(page, "Share")
    for way in "Link", "Weapon card", "Chat commands", "Wiki frame":
        choose(page, way)
        yield f"sharing: {way}"
    open_app(page, f"{site_url}embed.html#weapon=uzi&lock=weapon")
    press(page, "Roll")
    yield "an embed"
    page.goto(f"{site_url}rules.html")
    yield "the rules"


def test_every_screen_passes_axe_and_fits_each_size_and_a_finger(new_page, site_url):
    page, found = new_page(has_touch=True, viewport=TALL), []
    for screen in screens(page, site_url):
        for width, height in SIZES[:3]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(TWO_FRAMES)
            found += [(screen, width, "overflows", each) for each in page.evaluate(OVERFLOWING)]
            found += [(screen, width, "too small", each) for each in page.evaluate(TOO_SMALL)]
        page.set_viewport_size(TALL)
        page.evaluate(TWO_FRAMES)
        settle(page)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        # Only contrast can differ in the dark.
        for scheme, only in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
            page.emulate_media(color_scheme=scheme)
            found += [
                (screen, scheme, fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
                for fault in page.evaluate(RUN_AXE, only)
            ]
    assert not found, "\n".join(map(str, found))


def test_the_answer_roll_and_next_turn_stay_in_view(new_page, site_url):
    page = open_app(new_page(), site_url)
    for buttons in ["Roll"], ["Roll", "Next turn"]:
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if page.locator("#panes").is_visible():
                expect(button(page, "Next turn")).to_be_in_viewport(ratio=1)
                choose(page, "Shot")
            for place in "[name=weapon]", "[name=hp]", "#log":
                page.locator(place).evaluate("each => each.scrollIntoView({ block: 'end' })")
                assert page.locator(place).evaluate(IS_UNCOVERED), (place, width)
                pinned = [result(page, "p_hit"), result(page, "loaded")]
                for each in (*pinned, *(button(page, name) for name in buttons)):
                    expect(each).to_be_in_viewport(ratio=1)
        if len(buttons) == 1:
            press(page, "Fight")
            press(page, "Start fight")


def test_a_keyboard_alone_runs_the_board(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#hp=9")
    button(page, "Fight").press("Enter")
    button(page, "Add").press("Enter")
    page.get_by_role("radio", name="Foes").press("Space")
    page.locator("#input-add-name").focus()
    page.keyboard.type("Ghoul")
    page.keyboard.press("Enter")
    expect(page.locator("#input-add-name")).to_have_value("")
    page.keyboard.press("Escape")
    row = page.locator(".lineup .who", has_text="Ghoul")
    row.press("Enter")
    expect(row).to_have_attribute("aria-pressed", "true")
    expect(row).to_be_focused()
    page.locator("#place-slider").focus()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
        settle(page)
    expect(page.locator("#who")).to_have_text("Hero at Ghoul, 20 ft")
    button(page, "Start fight").press("Enter")
    first = page.locator(".lineup [aria-current] b").inner_text()
    button(page, "Next turn").press("Enter")
    expect(page.locator(".lineup [aria-current] b")).not_to_have_text(first)
    expect(button(page, "Next turn")).to_be_focused()


def test_a_keyboard_alone_sets_up_and_rolls_a_shot(new_page, site_url):
    page = open_app(new_page(), site_url)

    def tab_to(locator):
        for _ in range(60):
            page.keyboard.press("Tab")
            if locator.evaluate("each => each === document.activeElement"):
                return
        pytest.fail(f"Tab never reached {locator}")

    tab_to(page.locator("[name=mode]:checked"))
    page.keyboard.press("ArrowRight")
    settle(page)
    expect(page.locator("[name=mode][value=df]")).to_be_focused()
    tab_to(control(page, "ac"))
    page.keyboard.type("12")
    expect_odds(page, mode="df", ac=12)
    expect(page.locator("#spoken")).to_have_text("57.8% to hit, 5.1 mean damage.")
    tab_to(button(page, "Roll"))
    page.keyboard.press("Enter")
    expect(result(page, "loaded")).to_have_text("4")
    expect(button(page, "Roll")).to_be_focused()
    button(page, "Share").press("Enter")
    expect(page.get_by_role("dialog", name="Share")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, "Share")).to_be_focused()
    button(page, "Share").press("Enter")
    expect(page.get_by_role("dialog", name="Share")).to_be_visible()


def test_a_refusal_shows_wherever_the_page_is_scrolled_and_the_focus_is_kept(new_page, site_url):
    page = open_app(new_page(viewport={"width": 360, "height": 740}), f"{site_url}#ac=x")
    button(page, "Discard it").press("Enter")
    expect(page.locator("#headline")).to_be_focused()
    scroll_to(page, "#curves")
    press(page, "Reload")
    expect(page.get_by_text("is full")).to_be_in_viewport(ratio=1)
