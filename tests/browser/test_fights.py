"""A whole fight in each rule set, by touch on a tablet, through a reload.

The dice are entered as a player with real ones would, which makes every outcome known.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import open_app, wait_until_ready
from tests.browser.playing import (
    TABLET,
    button,
    control,
    enter,
    expect_exact,
    expect_odds,
    result,
    settle,
    tap,
)


@pytest.fixture
def page(new_page, site_url):
    return open_app(new_page(**TABLET), site_url)


def pick(page, role, name):
    page.get_by_role("combobox", name=role, exact=True).select_option(label=name)
    settle(page)


def health(page, name):
    return page.locator(".lineup li", has=page.get_by_text(name, exact=True)).locator(".health")


def use_real_dice(page):
    page.get_by_label("I use real dice").tap()


def throw(page, *rolls):
    for faces in rolls:
        page.locator("#question input[data-first]").fill(str(faces))
        tap(page, "Enter")


def reload_page(page):
    page.reload()
    wait_until_ready(page)
    settle(page)


def sheet(page, name, **labelled):
    """Open one creature's sheet, and fill it in."""
    tap(page, f"Edit {name}")
    dialog = page.get_by_role("dialog")
    for label, value in labelled.items():
        dialog.get_by_role("textbox", name=label.replace("_", " "), exact=True).fill(str(value))
    settle(page)
    return dialog


def test_a_fight_with_recoil_and_bursts(page):
    enter(page, attack="+8/+3", mode="df", range=10, hp=12, spares=8)
    tap(page, "Fight")
    sheet(page, "Foe", Name="Thug", How_many=2)
    tap(page, "Add copies", "Close")
    sheet(page, "Thug 3", **{"Place (ft)": 40})
    tap(page, "Close")
    use_real_dice(page)

    tap(page, "Roll")
    throw(page, 99)
    expect(page.locator("#question")).to_contain_text("d20 has no 99")
    throw(page, 20, 19)
    tap(page, "Undo")
    expect(page.locator("#question")).to_contain_text("confirm")
    throw(page, 7, "3 4 1 6", 2)
    expect(page.locator("#question")).to_contain_text("Thug is down")
    expect_exact(page, loaded=6)
    reload_page(page)
    tap(page, "Turn to Thug 3, 40 ft")
    throw(page, 13, 14, 5)
    told = page.locator("#last-roll")
    expect(told).to_contain_text("Confirmation 7 +8 = 15 against AC 15 confirmed")
    expect(told).to_contain_text("At Thug 3 13 +1 = 14 against AC 15 miss")
    expect(told).to_contain_text("Thug: 14 damage, down at -2 hp")
    expect(health(page, "Thug 3")).to_contain_text("7/12")
    expect_odds(page, attack="8/3", mode="df", range=40, hp=7, loaded=2)
    expect(page.locator("#own-results")).to_contain_text("1 attack not fired")

    tap(page, "Roll")
    throw(page, 15, 12, 1)
    expect(page.locator("#problem")).to_contain_text("Empty")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    expect(told).to_contain_text("down at -5 hp")
    tap(page, "Roll")
    expect_exact(page, loaded=0)
    tap(page, "Next target: Thug 2", "Reload")
    expect_exact(page, loaded=6, spares=2)

    page.get_by_role("radio", name="Standard", exact=True).tap()
    expect_exact(page, to_hit="+8/+8", rounds=2)
    expect(control(page, "attack")).to_have_value("+8/+3")
    page.get_by_role("radio", name="One by one").tap()
    tap(page, "Roll")
    throw(page, 1, 2)
    page.get_by_role("radio", name="Standard fire").tap()
    expect(page.locator("#messages")).to_contain_text("1 attack left")
    expect_exact(page, to_hit="+5", loaded=4)
    enter(page, weapon="glock-17")
    enter(page, weapon="ruger-service-six")
    expect_exact(page, loaded=4)

    enter(page, hp=-7)
    expect(health(page, "Thug 2")).to_contain_text("5/12")
    reload_page(page)
    tap(page, "Undo")
    expect(health(page, "Thug 2")).to_contain_text("12/12")
    tap(page, "Redo", "Damage, heal")
    page.get_by_role("dialog").get_by_role("textbox", name="Hit points").fill("50")
    tap(page, "Heal", "Close")
    expect(health(page, "Thug 2")).to_contain_text("12/12")
    page.locator("#log summary").tap()
    tap(page, "Copy the whole log")
    log = r"At Thug \[20\] \+8 = 28(.|\n)*Thug 2 takes 7 damage(.|\n)*Thug 2 heals 7"
    expect(page.locator("#copy-text")).to_have_value(re.compile(log))


def test_a_fight_in_eldritch_americana(page):
    enter(page, rules="eldritch", weapon="thompson", shots=3, hp=8, spares=10)
    tap(page, "Fight")
    sheet(page, "Foe", Name="Ghoul", How_many=6)
    tap(page, "Add copies", "Close")
    sheet(page, "Ghoul 5", AC=16, Maximum_hit_points=20)
    tap(page, "Close")
    enter(page, targets=3)
    pick(page, "Target 2", "Ghoul 5")
    expect(page.locator("#target-row-1").get_by_label("AC", exact=True)).to_have_value("16")
    use_real_dice(page)

    tap(page, "Aim")
    expect_exact(page, to_hit="+2/+2/+2")
    tap(page, "Roll")
    throw(page, 10, 2, 14, 6)
    expect(page.locator("#last-roll")).to_contain_text("the gun jams")
    expect(page.locator("#last-roll")).to_contain_text("roll for encounters")
    expect_exact(page, loaded=14, to_hit="+1/+1/+1")
    expect(health(page, "Ghoul 5")).to_contain_text("11/20")
    expect(control(page, "aim")).not_to_be_checked()

    reload_page(page)
    expect(page.locator("#last-roll")).to_contain_text("the gun jams")
    tap(page, "Roll")
    expect(page.locator("#messages")).to_contain_text("jammed")
    expect_exact(page, loaded=14)
    tap(page, "Clear the jam")
    enter(page, weapon="colt-m1911a1")
    expect_exact(page, loaded=7, spares=10)
    enter(page, weapon="nitro-express")
    expect(result(page, "spares")).to_have_text("not counted")
    tap(page, "Roll")
    throw(page, 18, "5 5", 11, 1)
    expect(page.locator("#last-roll")).to_contain_text("Hero is prone")
    expect(page.locator("#last-roll")).not_to_contain_text("roll for encounters")
    expect(page.locator("#messages")).to_contain_text("Ghoul is down")
    tap(page, "Stand up")
    expect(button(page, "Stand up")).to_have_count(0)

    pick(page, "Shooter", "Ghoul 2")
    enter(page, spares=1)
    dialog = sheet(page, "Hero", Bullets=4)
    dialog.get_by_label("To", exact=True).select_option(label="Ghoul 2")
    tap(page, "Hand over", "Close")
    expect_exact(page, spares=5)


def test_a_fight_with_suppressive_fire(page):
    enter(page, rules="suppress", attack=6, hp=30)
    tap(page, "Fight")
    sheet(page, "Hero", How_many=2, Hit_points=20)
    tap(page, "Add copies", "Close")
    for name, initiative in ("Hero 2", 20), ("Hero 3", 15), ("Hero", 10), ("Foe", 5):
        sheet(page, name, Initiative=initiative)
        tap(page, "Close")
    tap(page, "Start fight")
    for rounds in 2, 3:
        page.get_by_role("textbox", name="Bullets to aid with").fill(str(rounds))
        tap(page, "Aid Another")
        expect_exact(page, loaded=8 - rounds)
        expect(page.locator("#busy")).to_contain_text("takes this turn")
        tap(page, "Next turn")
    expect(control(page, "extra")).to_have_value("0")
    expect(page.locator("#messages")).to_contain_text("Aid of 5 bullets")
    expect(page.locator(".figures [data-result=p_suppressed]")).to_have_text("70%")
    use_real_dice(page)

    tap(page, "Roll")
    throw(page, 9, 5)
    reload_page(page)
    expect(button(page, "Hit the dirt: 20% suppressed")).to_be_visible()
    tap(page, "Stay standing: 70% suppressed")
    throw(page, 14)
    expect(control(page, "target_suppressed")).to_be_checked()
    expect_odds(page, rules="suppress", attack=6, hp=25, target_suppressed=True, extra=1)
    expect_exact(page, loaded=7)

    tap(page, "Next turn")
    expect(page.locator("#who")).to_have_text("Foe at Hero, 5 squares")
    expect(page.locator("#workings")).to_contain_text("-2 partial concealment")
    tap(page, "Roll")
    throw(page, 3)
    tap(page, "Hit the dirt: 20% suppressed")
    throw(page, 5)
    expect(control(page, "target_prone")).to_be_checked()
    expect(control(page, "target_suppressed")).not_to_be_checked()
    tap(page, "Next turn")
    expect_exact(page, combat_round=2)
    expect(page.locator("#messages")).to_contain_text("Foe is no longer suppressed")
    tap(page, "Undo")
    expect(control(page, "shooter_suppressed")).to_be_checked()
    expect_exact(page, combat_round=1)


def test_the_pages_own_dice_need_no_set_up_and_add_up(page):
    enter(page, attack="+30/+30", mode="tf", hp=1000)
    tap(page, "Roll")
    expect(page.locator("#last-roll li")).to_have_count(6)
    faces = page.locator("#last-roll .d6").all_text_contents()
    expect(control(page, "hp")).to_have_value(str(1000 - sum(map(int, faces))))
    expect_exact(page, loaded=0)


def test_stopping_keeps_the_unfired_rounds_and_cancelling_spends_none(page):
    enter(page, attack="+8/+3", mode="tf", hp=2)
    use_real_dice(page)
    tap(page, "Roll")
    throw(page, 19, 7)
    tap(page, "Cancel")
    expect_exact(page, loaded=6)
    expect(control(page, "hp")).to_have_value("2")
    tap(page, "Roll")
    throw(page, 19, 7)
    tap(page, "Throw the rest for me", "Stop and keep 3 bullets")
    expect_exact(page, loaded=3)
    expect(page.locator("#trigger")).to_be_focused()
