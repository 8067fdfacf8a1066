"""The best plan on the page."""

import re

import pytest
from playwright.sync_api import expect

from firearms_core import best_plan
from firearms_core.reading import link
from tests.browser.driving import open_app, run_python
from tests.browser.playing import (
    PAUSE_MS,
    SEED_THE_DICE,
    TABLET,
    address,
    choose,
    expect_odds,
    press,
    result,
    settle,
    tap,
)

CULTISTS = "weapon=glock-17&attack=+8/+3&range=25&loaded=9&spares=2 mags&ac=13&hp=11&foes=3"
HEAVY = "weapon=hk-mp5&attack=16/11/6/1&ac=20&hp=200&spares=30&turns=6"


def expect_plan(page, text, **changes):
    """The plan on the page is the wheel's, to the last digit."""
    plan = best_plan(**dict(link.decode(text)) | changes)
    expect(page.locator(".plan[data-final]")).to_have_attribute("data-score", repr(plan.score))
    return plan


def test_on_a_phone_the_advice_is_on_the_first_screen(new_page, site_url):
    page = open_app(new_page(viewport={"width": 360, "height": 740}), f"{site_url}#{CULTISTS}")
    expect(page.locator("#best-now")).to_have_text("Best now: triple fire")
    expect(page.locator("#best-now")).to_be_in_viewport()


def test_the_plan_is_the_wheels_and_one_tap_takes_its_advice(new_page, site_url):
    page = open_app(new_page(**TABLET), f"{site_url}#{CULTISTS}")
    plan = expect_plan(page, CULTISTS)
    expect(page.locator("#plan-sentence")).to_be_in_viewport()
    expect(page.locator("#plan-sentence")).to_contain_text(
        "Triple fire now. Played well, on average"
    )
    expect(page.locator("table.options tbody th")).to_contain_text([c.label for c in plan.choices])

    choose(page, "Precious")
    press(page, "Lower Turns to plan")
    expect_plan(page, CULTISTS, price=10, turns=2)
    assert address(page).items() >= {"price": "10", "turns": "2", "foes": "3"}.items()

    choose(page, "Plentiful")
    press(page, "Raise Turns to plan")
    expect_plan(page, CULTISTS)
    press(page, "Take this advice")
    expect(page.locator("#last-roll")).to_contain_text("triple fire")
    expect(page.locator("[name=mode][value=sf]")).to_be_checked()
    press(page, "Undo")
    press(page, "Reload: do it")
    expect(result(page, "loaded")).to_have_text("17")
    expect_plan(page, CULTISTS, loaded=17, spares=26)

    # A long plan shows its horizons as they come, and other input drops it.
    page.evaluate("fragment => { location.hash = fragment }", HEAVY)
    expect(page.locator(".plan:not([data-final])")).to_contain_text("Looking further")
    page.get_by_label("Turns to plan", exact=True).fill("1")
    page.locator("[name=hp]").fill("5")
    expect_odds(page, weapon="hk-mp5", attack="16/11/6/1", ac=20, hp=5)
    expect_plan(page, HEAVY, hp=5, turns=1)
    settle(page)


@pytest.mark.parametrize("has_board", [False, True], ids=["off the board", "on the board"])
def test_a_whole_fight_is_won_by_taking_the_advice(new_page, site_url, has_board):
    """One foe flees and one charges, and the gun must be loaded first."""
    fight = "weapon=glock-17&attack=+8/+3&loaded=0&ac=13&hp=14&foes=2&range=30/150&flee=30/-30"
    page = open_app(new_page(**TABLET), f"{site_url}#{fight}")
    run_python(page, SEED_THE_DICE)
    if has_board:
        tap(page, "Fight", "Start fight")
        page.locator("#more-advice summary").tap()
    for _ in range(30):
        settle(page)
        if has_board and result(page, "acting").get_attribute("data-exact") != "Hero":
            tap(page, "Next turn")
        elif page.get_by_text(re.compile("(Foe|Foe 2|every foe) is down")).count():
            break
        else:
            page.locator("#plan").scroll_into_view_if_needed()
            expect(page.locator(".plan[data-final]")).to_be_attached()
            tap(page, "Take this advice", *["Next turn"] * has_board)
    page.locator("#log summary").tap()
    page.wait_for_timeout(PAUSE_MS)
    tap(page, "Copy the whole log")
    log = page.locator("#copy-text").input_value()
    assert len(re.findall(r"Foe( 2)?: \d+ damage, down", log)) == 2
    assert all(words in log for words in ("Foe flees 30 ft.", "Foe 2 charges 30 ft.", "Hero loads"))
    # The charger moves once for each turn that the hero spends, until it drops or arrives.
    turns = re.findall(r"^(?:Hero (?:fires|loads)|Foe 2 charges)", log, re.M)
    moves = "".join(line[0] for line in turns).removeprefix("F")
    assert re.fullmatch("(HF)+H*", moves), log
