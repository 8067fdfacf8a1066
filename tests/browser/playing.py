"""What a player does with the page, and reads from it. Each works on a page or on a frame."""

import json
import math
from pathlib import Path
from weakref import WeakKeyDictionary

from playwright.sync_api import expect

from firearms_core import odds
from firearms_core.reading import link

CASES = Path(__file__).parents[1] / "cases"
ODDS_CASES = json.loads((CASES / "odds.json").read_text(encoding="utf-8"))
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}
AWKWARD_NAME = "<img src=x>|]]{{x}}[b]"
# Longer than any browser's double tap.
PAUSE_MS = 600
SAVE_KEY = "firearms:/firearms/:root"
SEED_THE_DICE = """
import gc, random
from firearms_core.engine import RandomDice
from firearms_page.shell.session import Session
gc.unfreeze()
sessions = [each for each in gc.get_objects() if isinstance(each, Session)]
gc.freeze()
assert sessions
for session in sessions:
    session.source = RandomDice(random.Random(11))
"""

_last_taps = WeakKeyDictionary()


def settle(page):
    """Wait until every slice of the last redraw is done."""
    page.wait_for_selector("html:not([data-working])", state="attached")


def control(page, name):
    return page.locator(f"[name={name}]")


def enter(page, **fields):
    """Fill in controls by their names, opening the folds that hide them."""
    for name, value in fields.items():
        settle(page)
        first = control(page, name).first
        fold = first.locator("xpath=ancestor::details[not(@open)]")
        if fold.count():
            fold.locator("summary").click()
        kind = first.evaluate("control => control.type")
        if kind == "radio":
            page.locator(f"[name={name}][value='{value}']").check()
        elif kind == "checkbox":
            first.set_checked(value)
        elif kind == "select-one":
            first.select_option(value)
        else:
            first.fill(str(value))
    settle(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap(page, *names):
    """Separate touches: one in the place of the last waits, or the two would be a double tap."""
    for name in names:
        point, last = centre(button(page, name)), _last_taps.get(page)
        if last and math.dist(point.values(), last.values()) < 44:
            page.wait_for_timeout(PAUSE_MS)
        button(page, name).tap()
        _last_taps[page] = point
        settle(page)


def choose(page, label):
    page.get_by_role("radio", name=label, exact=True).check()
    settle(page)


def result(page, name):
    return page.locator(f"[data-result={name}]")


def expect_exact(page, **values):
    for name, value in values.items():
        expect(result(page, name)).to_have_attribute("data-exact", str(value))


def expect_odds(page, **scenario):
    """The headline figures are those that the wheel gives for this scenario."""
    first = odds(**scenario).as_dict()["targets"][0]
    expect_exact(page, **{name: value for name, value in first.items() if name != "damage"})


def address(page):
    return dict(link.decode(page.evaluate("location.hash")))


def saved(page):
    return page.evaluate("key => localStorage.getItem(key)", SAVE_KEY)


def scroll_to(page, region):
    """Bring a late region into view, and wait until it is current."""
    page.locator(region).scroll_into_view_if_needed()
    expect(page.locator(region)).not_to_have_attribute("aria-busy", "true")
    settle(page)
    return page.locator(region)


def download(page, name):
    """The bytes of the file that a button gives."""
    with page.expect_download() as arriving:
        press(page, name)
    return Path(arriving.value.path()).read_bytes()


def upload(page, label, data, name="file.csv"):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
