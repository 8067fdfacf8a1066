"""An ambush on a 1024 x 768 tablet, by touch: four characters against seven foes."""

import json
import re
from collections import Counter

from playwright.sync_api import expect

from firearms_core import forecast
from tests.browser.ambushing import Finger
from tests.browser.driving import open_app, run_python, wait_until_ready
from tests.browser.playing import PAUSE_MS, SEED_THE_DICE, expect_exact, result, settle
from tests.core.board_fights import foe, party

TABLET, PHONE = {"width": 1024, "height": 768}, {"width": 360, "height": 740}
SET_UP_TAPS, AMBUSH_TAPS = 25, 70
# The bonuses to initiative fix the order. Doc stands too near where the grenade will land.
PARTY = [
    ("Jack", "glock-17", {"hp": 90, "ac": 16, "attack": "+8/+3", "initiative": 80}),
    ("Mara", "remington-700", {"hp": 80, "ac": 15, "attack": "+9", "initiative": 60, "place": -60}),
    ("Doc", "mossberg", {"hp": 11, "ac": 14, "attack": "+4", "initiative": 40, "place": 30}),
    ("Vince", "hk-mp5", {"hp": 90, "ac": 17, "attack": "+7/+2", "initiative": 20}),
]
FOES = [
    ("Ganger", "glock-17", {"copies": 5, "hp": 46, "ac": 13, "attack": "+3", "place": 40}),
    ("Boss", "desert-eagle", {"hp": 200, "ac": 17, "attack": "+8/+3", "place": 70}),
    ("Hound", "+plain", {"hp": 30, "attack": "+4", "plain": "1d6+2", "place": 15}),
]
FORECAST = [
    party("Jack", hp=20, weapon="thompson", attack=3, spares=10),
    foe("Dog", number=3, hp=6, plain="1d6", attack=2, place="30 m"),
]
HAS_TACTICS = "import importlib.util; bool(importlib.util.find_spec('firearms_core.tactics'))"
SIDEWAYS = """() => [...document.querySelectorAll("html, #board *, #answer *, #scenario *")]
    .filter((each) => /auto|scroll/.test(getComputedStyle(each).overflowX) || !each.parentElement)
    .filter((each) => each.scrollWidth > each.clientWidth + 1).length"""
CUT_SHORT = """() => [...document.querySelectorAll(".lineup .name small")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).length"""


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
        elif match := re.match(r"(\w[\w ]*)(?::| takes| loses) (\d+) (?:damage|hp),", line):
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


def row(page, name):
    return page.locator(".lineup li", has=page.get_by_text(name, exact=True))


def set_up(finger):
    finger.press("Fight")
    finger.press("Add")
    for creature in PARTY:
        finger.add(*creature)
    finger.tap(finger.page.get_by_role("radio", name="Foes"))
    for creature in FOES:
        finger.add(*creature)
    finger.press("Close")


def the_surprise_round(finger):
    page = finger.page
    finger.press_under_the_list("Surprise the foes")
    slider = page.locator("#place-slider").bounding_box()
    assert slider["y"] + slider["height"] + 2 * 44 <= TABLET["height"], "13 rows must fit"
    before = int(result(page, "to_hit").get_attribute("data-exact"))
    page.set_viewport_size(PHONE)
    with finger.at_most(6):
        finger.give_the_party("+2 to hit", 3)
    expect_exact(page, to_hit=f"{before + 2:+}")
    assert page.evaluate(SIDEWAYS) == page.evaluate(CUT_SHORT) == 0
    page.set_viewport_size(TABLET)
    finger.tap(row(page, "Ganger 1").locator(".who"))
    page.set_viewport_size(PHONE)
    with finger.at_most(6):
        finger.throw_a_grenade("2d3+10", 15, 10)
    page.set_viewport_size(TABLET)
    expect(page.locator(".lineup .health", has_text=re.compile(r"\b3\d/46|40/46"))).to_have_count(5)
    expect(row(page, "Doc")).to_contain_text("dying")
    finger.press("Next turn")
    the_partys_turns(finger, 3)


def the_partys_turns(finger, count):
    for _ in range(count):
        finger.take_turn()
        assert finger.page.evaluate(SIDEWAYS) == 0


def whole_log(page):
    page.locator("#log summary").tap()
    # The lines move the button, and a tap in the same place at once would be a double tap.
    expect(page.get_by_role("region", name="The latest lines")).to_be_visible()
    page.wait_for_timeout(PAUSE_MS)
    page.get_by_role("button", name="Copy the whole log").tap()
    log = page.locator("#copy-text").input_value()
    assert page.locator("#copy-text").evaluate("box => box.scrollTop") > 0
    page.keyboard.press("Escape")
    page.evaluate("scrollTo(0, 0)")
    return log


def test_an_ambush_takes_few_taps_and_ends_as_its_log_says(new_page, site_url):
    page = open_app(new_page(viewport=TABLET, has_touch=True), site_url)
    run_python(page, SEED_THE_DICE)
    finger = Finger(page)
    with finger.at_most(SET_UP_TAPS):
        set_up(finger)
    start, set_up_taps = board(page), finger.taps
    assert len(start) == 11
    the_surprise_round(finger)

    expect_exact(page, combat_round=1, acting="Jack")
    the_partys_turns(finger, 2)
    finger.press("Stable")
    the_partys_turns(finger, 2)
    assert not run_python(page, HAS_TACTICS)
    with finger.at_most(2):
        finger.press("Play the foes")

    expect_exact(page, combat_round=2, acting="Jack")
    the_partys_turns(finger, 3)
    with finger.at_most(4):
        finger.press("Ready")
        finger.press("Play the foes")
        expect(page.locator("#last-roll")).to_contain_text("Vince may act now")
        page.reload()
        wait_until_ready(page)
        settle(page)
        run_python(page, SEED_THE_DICE)
        finger.press("Vince acts now")
        finger.press("Roll")
    expect(page.locator("#last-roll")).to_contain_text("Vince fires")
    finger.press("Play the foes")

    for number in 3, 4:
        expect_exact(page, combat_round=number, acting="Jack")
        while page.locator(f"[data-result=combat_round][data-exact='{number}']").count():
            if page.locator("[data-action=play-foes]").count():
                finger.press("Play the foes")
            else:
                the_partys_turns(finger, 1)
    expect(row(page, "Jack")).not_to_contain_text("+2 to hit")
    expect(row(page, "Doc")).to_contain_text("stable")

    end, log = board(page), whole_log(page)
    assert end == replayed(log, start)
    first_round = log[log.index("Round 1") : log.index("Round 2")]
    assert len(set(re.findall(r"^Ganger \d(?= fires)", first_round, re.M))) == 5
    names = {name for name, _, _ in PARTY}
    for shooter, shots in re.findall(
        r"^(.+) (?:fires the|attacks:) .*\n((?:(?:At |  ).*\n)+)", log, re.M
    ):
        targets = re.findall(r"At (.+) \[", shots)
        assert all((target in names) != (shooter in names) for target in targets)

    with finger.at_most(3):
        fallen = finger.loot("Mara")
    loaded = end[fallen][1].split("/")[0]
    expect(page.locator("#messages")).to_contain_text(
        f"Mara takes the Glock 17 with {loaded} loaded"
    )
    finger.press_under_the_list("End fight")
    finger.press("End the fight")
    expect(page.locator(".lineup li")).to_have_count(4)
    print(f"{set_up_taps} taps to set up, {finger.taps - set_up_taps} to play")
    assert finger.taps - set_up_taps <= AMBUSH_TAPS

    call = f"firearms_core.forecast({FORECAST}, rules='eldritch', fights=300, seed=7).as_dict()"
    there = run_python(page, f"import firearms_core, json; json.dumps({call})")
    assert json.loads(there) == forecast(FORECAST, rules="eldritch", fights=300, seed=7).as_dict()
