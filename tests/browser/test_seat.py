"""A player's taps are counted on a small phone. None of them may need the page to be scrolled."""

import math

from playwright.sync_api import expect

from tests.browser.driving import open_app
from tests.browser.playing import PAUSE_MS, button, enter, expect_exact, press, settle

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
IS_IN_REACH = """(control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const under = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return scrollY === 0 && bottom <= innerHeight && control.contains(under);
}"""


class Finger:
    def __init__(self, page):
        self.page, self.taps, self._last = page, [], (0, 0)

    def tap(self, *names):
        for name in names:
            control = button(self.page, name)
            assert control.evaluate(IS_IN_REACH), f"{name} needs scrolling"
            box = control.bounding_box()
            point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            if math.dist(point, self._last) < 44 and not name.isdigit():
                self.page.wait_for_timeout(PAUSE_MS)
            self.page.touchscreen.tap(*point)
            settle(self.page)
            self.taps.append(name)
            self._last = point

    def besides_digits(self):
        """Counts the taps since it was last asked."""
        taps, self.taps = self.taps, []
        return sum(not name.isdigit() for name in taps)


def back_to_the_top(page):
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    settle(page)


def test_a_turn_takes_no_more_taps_than_tally_marks(new_page, site_url):
    page = open_app(new_page(**PHONE), f"{site_url}#weapon=glock-17&attack=9&ac=?")
    finger = Finger(page)

    finger.tap("Roll")
    while page.locator("#question").count():
        finger.tap("Hit")
    expect_exact(page, loaded=16)
    # Any d20 but a 1 or a 20 is in doubt, and the roll to confirm is a d20 too.
    faces = page.locator("#last-roll .d20").all_text_contents()
    assert finger.besides_digits() == 1 + sum(face not in ("1", "20") for face in faces)

    page.get_by_label("I use real dice").check()
    back_to_the_top(page)
    finger.tap("Fired")
    expect_exact(page, loaded=15)
    assert finger.besides_digits() == 1

    enter(page, mode="tf", ac=15, hp=40)
    press(page, "Fight")
    back_to_the_top(page)
    finger.tap("Roll", *"23", *"7", *"11", *"18", *"9", "Enter")
    expect(page.locator("#last-roll")).to_contain_text("16 damage")
    expect_exact(page, loaded=12)
    assert finger.besides_digits() == 2
