"""Double taps, held keys, steppers and the focus."""

import time

from playwright.sync_api import expect

from tests.browser.driving import open_app
from tests.browser.playing import (
    CASES,
    PAUSE_MS,
    TABLET,
    button,
    centre,
    control,
    enter,
    expect_exact,
    press,
    scroll_to,
    settle,
)


def tap_twice(page, locator, gap):
    """Two touches `gap` seconds apart, the second handled only after the page has been redrawn.

    That is what a slow device does: the touch keeps its own time while it waits.
    """
    point, devtools = centre(locator), page.context.new_cdp_session(page)
    page.wait_for_timeout(PAUSE_MS + gap * 1000)
    start = time.time() - gap - 0.05
    for at in start, start + gap:
        for kind, points, lag in ("touchStart", [point], 0), ("touchEnd", [], 0.03):
            touch = {"type": kind, "touchPoints": points, "timestamp": at + lag}
            devtools.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(100)
        settle(page)


def test_a_double_tap_spends_once_and_two_taps_twice(new_page, site_url):
    page = open_app(new_page(**TABLET), f"{site_url}#weapon=glock-17")
    roll = button(page, "Roll")
    roll.dblclick()
    expect_exact(page, loaded=16)
    roll.click()
    roll.click()
    roll.evaluate("roll => { roll.click(); roll.click(); }")
    expect_exact(page, loaded=12)
    tap_twice(page, roll, 0.15)
    expect_exact(page, loaded=11)
    tap_twice(page, roll, 0.7)
    expect_exact(page, loaded=9)
    tap_twice(page, button(page, "Undo"), 0.15)
    expect_exact(page, loaded=11)
    button(page, "Redo").dblclick()
    expect_exact(page, loaded=9)
    ac = int(control(page, "ac").input_value())
    tap_twice(page, page.locator("#field-ac-Raise"), 0.15)
    expect(control(page, "ac")).to_have_value(str(ac + 2))

    roll.focus()
    for _ in range(5):
        page.keyboard.down("Enter")
        page.wait_for_timeout(120)
    page.keyboard.up("Enter")
    expect_exact(page, loaded=8)
    page.wait_for_timeout(PAUSE_MS)
    devtools, start = page.context.new_cdp_session(page), time.time()
    for at in start - 0.15, start:
        key = {"key": "Enter", "windowsVirtualKeyCode": 13, "timestamp": at}
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **key})
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
    expect_exact(page, loaded=7)


def test_a_second_tap_never_acts_on_what_has_come_under_the_finger(new_page, site_url):
    page = open_app(new_page(**TABLET), site_url)
    tap_twice(page, button(page, "Armoury"), 0.15)
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Import")
    header, row = (CASES / "weapon-lists/clean.csv").read_text("utf-8").splitlines()[:2]
    rows = [f"Gun {number},{row.split(',', 1)[1]}" for number in range(8)]
    page.get_by_label("Paste rows").fill("\n".join([header, *rows]))
    press(page, "Import 8 guns")
    deletes = page.locator("[data-action=delete-gun]")
    # The dialog is centred, so this keeps the next row's Delete where the last one was.
    page.add_style_tag(content="dialog > article { height: 90vh }")
    place = centre(deletes.first)
    tap_twice(page, deletes.first, 0.15)
    assert centre(deletes.first) == place
    expect(deletes).to_have_count(7)
    tap_twice(page, deletes.first, 0.7)
    expect(deletes).to_have_count(6)
    deletes.first.dblclick(delay=40)
    expect(deletes).to_have_count(5)
    press(page, "New gun")
    page.get_by_role("dialog").get_by_label("Gun name").fill("Half made")
    for close in lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(3, 3):
        close()
        expect(page.get_by_role("dialog")).to_be_hidden()
        press(page, "Armoury")
        expect(page.get_by_role("dialog").get_by_label("Gun name")).to_have_value("Half made")
    press(page, "Close")

    scroll_to(page, "#options")
    press(page, "Pin this scenario")
    button(page, "Unpin").press("Enter")
    expect(button(page, "Unpin")).to_have_count(0)
    page.wait_for_timeout(PAUSE_MS)
    page.keyboard.press("Enter")
    expect(page.locator("#options")).to_be_focused()
    expect_exact(page, loaded=6)


STEP = """([text, placeholder, by, data]) => {
    const row = Object.assign(document.createElement("div"), { innerHTML: "<input><button>" });
    const [box, button] = row.children;
    Object.assign(box, { value: text, placeholder });
    Object.assign(box.dataset, { least: -10, most: 2000, ...data });
    button.dataset.step = by;
    document.body.append(row);
    button.click();
    row.remove();
    return box.value;
}"""
LIST = {"list": "", "signed": ""}
METRES = {"units": '{"m": 1}'}
STEPS = [
    (["", "15", 1, {}], "16"),
    (["", "+8/+3", -1, LIST], "+7/+2"),
    (["", "not counted", 1, {}], "1"),
    (["8, 3", "", 1, LIST], "+9/+4"),
    (["12/-", "", 1, {"list": ""}], "13/-"),
    (["\N{MINUS SIGN}2", "", 1, {}], "-1"),
    (["1,000", "", 5, {}], "1005"),
    (["7", "", 5, {}], "12"),
    (["6", "", 1, {"most": 6}], "6"),
    (["1", "", -5, {"least": 0}], "0"),
    (["2.5", "", 1, {}], "3.5"),
    (["4,5", "", 1.5, METRES], "6"),
    (["10 m", "", 1.5, METRES], "10.5"),
    (["10 m", "", -1.5, METRES], "9"),
    (["9m", "", -1.5, METRES], "7.5"),
    (["0.2", "", 0.1, {}], "0.3"),
    (["far", "", 1, {}], "far"),
]


def test_steppers_start_from_the_value_in_use_and_stop_at_the_limits(new_page, site_url):
    page = open_app(new_page(), site_url)
    usual = control(page, "ac").input_value()
    enter(page, ac=25)
    enter(page, ac="")
    expect(control(page, "ac")).to_have_attribute("placeholder", usual)
    # Not a real click, whose blur would fill the box in first.
    page.locator("#field-ac-Raise").dispatch_event("click")
    expect(control(page, "ac")).to_have_value(str(int(usual) + 1))
    assert [(case, page.evaluate(STEP, case)) for case, _ in STEPS] == STEPS


def test_the_charts_arrive_after_a_cut_download(new_page, site_url):
    page, cut = new_page(), []
    page.route("**/charts-*.js", lambda route: (cut.append(route), route.abort()), times=2)
    open_app(page, site_url)
    expect(page.locator("#damage-chart canvas")).to_be_visible()
    assert len(cut) == 2
