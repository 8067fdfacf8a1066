"""A whole evening on a 1024 x 768 tablet, by touch: four characters against nine foes."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.driving import open_app, run_python, wait_until_ready
from tests.browser.playing import PAUSE_MS, SEED_THE_DICE, expect_exact, settle

TURNS = 32
SET_UP_TAPS, PLAYING_TAPS = 25, 80
PARTY = [
    ("Jack", "glock-17", {"hp": 60, "ac": 16, "attack": "+8/+3", "initiative": 3}),
    ("Mara", "remington-700", {"hp": 48, "ac": 15, "attack": "+9", "place": -160}),
    ("Doc", "mossberg", {"hp": 45, "ac": 14, "attack": "+4", "place": -5}),
    ("Vince", "hk-mp5", {"hp": 55, "ac": 17, "attack": "+7/+2"}),
]
FOES = [
    ("Cultist", "uzi", {"copies": 6, "hp": 11, "ac": 13, "attack": "+3", "place": 40}),
    ("Priest", "desert-eagle", {"hp": 48, "ac": 17, "attack": "+8/+3", "place": 70}),
    ("Hound", "+plain", {"copies": 2, "hp": 13, "attack": "+4", "plain": "1d6+2", "place": 5}),
]
SIDEWAYS = """() => [...document.querySelectorAll("html, #board *, #answer *, #scenario *")]
    .filter((each) => /auto|scroll/.test(getComputedStyle(each).overflowX) || !each.parentElement)
    .filter((each) => each.scrollWidth > each.clientWidth + 1).length"""


class Finger:
    """Counts taps. Each is on something that is in view, so no scrolling is hidden in one."""

    def __init__(self, page):
        self.page, self.taps, self.last = page, 0, None

    def tap(self, locator):
        expect(locator).to_be_in_viewport(ratio=1)
        box = locator.bounding_box()
        if box == self.last:
            self.page.wait_for_timeout(PAUSE_MS)
        locator.tap()
        self.taps, self.last = self.taps + 1, box
        settle(self.page)

    def press(self, name, within="body"):
        self.tap(self.page.locator(within).get_by_role("button", name=name, exact=True))

    def select(self, locator, value):
        """One tap opens the list, and one picks from it."""
        locator.select_option(value)
        self.taps += 2
        settle(self.page)

    def add(self, name, weapon, figures):
        self.select(self.page.locator("#input-add-weapon"), weapon)
        for box, value in {"name": name, **figures}.items():
            self.page.locator(f"#input-add-{box}").fill(str(value))
        self.press("Add to the fight")

    def take_turn(self):
        """As the page leads: whichever button stands out, and the first choice of a question."""
        page = self.page
        while (
            action := page.locator(".triggers .loud").get_attribute("data-action")
        ) != "next-turn":
            self.tap(page.locator(f"#{action}-button"))
            while page.locator("#question").count():
                self.tap(page.locator("#question [data-first]"))
        self.press("Next turn")


def board(page):
    """Each creature's hit points and load, as its row shows them."""
    rows = page.locator(".lineup li").evaluate_all(
        "rows => rows.map(r => ['b', '.health > span', '.load > span']"
        ".map(part => r.querySelector(part).textContent))"
    )
    return {name: (int(hp.split("/")[0]), load) for name, hp, load in rows}


def replayed(log, start):
    """The same, worked out from the log alone."""
    damage, spent, shooter = Counter(), Counter(), None
    for line in log.splitlines():
        if match := re.match(r"(.+) (?:fires the|attacks:) ", line):
            shooter = match[1]
        elif match := re.match(r"(\w[\w ]*): (\d+) damage,", line):
            damage[match[1]] += int(match[2])
        elif match := re.match(r"(\d+) bullets? fired", line):
            spent[shooter] += int(match[1])
        elif match := re.match(r"(.+) loads (\d+) bullet", line):
            spent[match[1]] -= int(match[2])
    assert sum(damage.values()) > 50
    return {
        name: (
            hp - damage[name],
            load and f"{(full := int(load.split('/')[1])) - spent[name]}/{full}",
        )
        for name, (hp, load) in start.items()
    }


def test_an_evening_takes_few_taps_and_ends_as_its_log_says(new_page, site_url):
    page = open_app(new_page(viewport={"width": 1024, "height": 768}, has_touch=True), site_url)
    run_python(page, SEED_THE_DICE)
    finger = Finger(page)
    finger.press("Fight")
    finger.press("Add")
    for creature in PARTY:
        finger.add(*creature)
    finger.tap(page.get_by_role("radio", name="Foes"))
    for creature in FOES:
        finger.add(*creature)
    finger.press("Start fight", within="dialog")
    set_up, start = finger.taps, board(page)
    assert len(start) == 13 and set_up <= SET_UP_TAPS
    expect_exact(page, combat_round=1)
    for part in (*page.locator(".lineup li").all(), page.locator("#place-slider")):
        expect(part).to_be_in_viewport(ratio=1)

    for turn in range(TURNS):
        finger.take_turn()
        assert page.evaluate(SIDEWAYS) == 0
        if turn == TURNS // 2:
            page.reload()
            wait_until_ready(page)
            settle(page)
            run_python(page, SEED_THE_DICE)
    print(f"{set_up} taps to set up, {finger.taps - set_up} to play")
    assert finger.taps - set_up <= PLAYING_TAPS

    end = board(page)
    page.locator("#log summary").tap()
    # The lines move the button, and a tap in the same place at once would be a double tap.
    expect(page.get_by_role("region", name="The latest lines")).to_be_visible()
    page.wait_for_timeout(PAUSE_MS)
    page.get_by_role("button", name="Copy the whole log").tap()
    log = page.locator("#copy-text").input_value()
    assert end == replayed(log, start)
    party = {name for name, _, _ in PARTY}
    for shooter, shots in re.findall(
        r"^(.+) (?:fires the|attacks:) .*\n((?:(?:At |  ).*\n)+)", log, re.M
    ):
        assert all(
            (target in party) != (shooter in party) for target in re.findall(r"At (.+) \[", shots)
        )
    assert page.locator("#copy-text").evaluate("box => box.scrollTop") > 0
