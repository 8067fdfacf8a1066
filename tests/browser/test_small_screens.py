"""What must stay in view on a phone, and on paper."""

import re

from playwright.sync_api import expect

from tests.browser.driving import open_app
from tests.browser.playing import button, choose, enter, press, settle
from tests.page.player import Player

CULTIST = "Cultist of the Yellow Sign"
LONG_GUN = "Thompson M1928A1 with the fifty-round drum"
FULL_STORAGE = """
Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") };
"""
# Of each element: whether the screen shows both of its ends, and nothing covers them.
ARE_SEEN = """(elements) => elements.map((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const at = (x) => document.elementFromPoint(x, (top + bottom) / 2);
    return element.contains(at(left + 2)) && element.contains(at(right - 2));
})"""


def phone(new_page, width=360, height=740):
    return new_page(viewport={"width": width, "height": height})


def are_seen(locator):
    return locator.evaluate_all(ARE_SEEN)


def test_on_a_sideways_phone_the_notices_scroll_away_and_leave_room_for_the_form(
    new_page, site_url
):
    page = open_app(phone(new_page, 844, 340), f"{site_url}#weapon=uzi&loaded=3&burst_step=1")
    for name in "Fight", "Start fight", "Reload":
        press(page, name)
    expect(page.locator("html")).to_have_attribute("data-pinned", "answer")
    page.locator("[name=ac]").evaluate("box => box.scrollIntoView()")
    assert are_seen(page.locator("[name=ac], #roll-button")) == [True, True]
    for width in 640, 820, 844, 932:
        page.set_viewport_size({"width": width, "height": 340})
        assert page.locator("#tabs").bounding_box()["height"] < 48, width
    page.set_viewport_size({"width": 1180, "height": 820})
    expect(page.locator("html")).to_have_attribute("data-pinned", "all")
    page.set_viewport_size({"width": 844, "height": 340})
    page.get_by_label("I use real dice").check()
    press(page, "Roll")
    assert set(are_seen(page.locator("#question :is(legend:has(small), .keypad button)"))) == {True}


def test_a_scrolled_phone_still_says_that_nothing_is_saved(new_page, site_url):
    page = phone(new_page)
    page.add_init_script(FULL_STORAGE)
    open_app(page, site_url)
    press(page, "Roll")
    expect(page.locator("#reminder")).to_be_hidden()
    page.mouse.wheel(0, 900)
    expect(button(page, "Not saving See why")).to_be_in_viewport(ratio=1)
    press(page, "Not saving See why")
    expect(page.locator("#banners")).to_be_in_viewport(ratio=1)


def test_long_names_keep_their_numbers_and_leave_room_for_the_range(new_page, site_url):
    page = open_app(phone(new_page), f"{site_url}#mode=tf&name={LONG_GUN}")
    press(page, "Fight")
    for old, name in ("Hero", "Professor Wilhelmina Featherstonehaugh"), ("Foe", CULTIST):
        press(page, f"Edit {old}")
        page.locator("dialog").get_by_label("Name", exact=True).fill(name)
        if old == "Foe":
            page.locator("#input-sheet-copies").fill("2")
            press(page, "Add copies")
        press(page, "Close")
    numbers = page.locator(".lineup .foes .clipped > :nth-child(2)")
    expect(numbers).to_have_text(["2", "3"])
    assert are_seen(numbers) == [True] * 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#panes").get_by_role("radio").last.check()
    enter(page, targets=3)
    ends = page.locator("#who .clipped > :nth-child(2), #who > :last-child")
    expect(ends).to_have_text(["2", "3", ", 30 ft"])
    assert are_seen(ends) == [True] * 3
    page.locator("#panes").get_by_role("radio").first.check()
    press(page, "Start fight")
    acting = page.locator("[data-result=acting]")
    while acting.get_attribute("data-exact") != f"{CULTIST} 2":
        press(page, "Next turn")
    assert are_seen(acting.locator("> :last-child")) == [True]
    press(page, "End fight")
    assert page.locator("table.spent").bounding_box()["width"] < 360


def test_a_handout_with_many_notes_is_no_wider_than_a_sheet(new_page, site_url):
    headers = "Price,Weight,Maker,Availability,Restriction,History,Source"
    notes = "$1200,3.5 lb,Fabrique Nationale,Uncommon,Licensed (+1),"
    notes += "Carried by couriers and their bodyguards,https://example.org/" + "catalogue" * 9
    rows = f"Name,Damage,Increment,Capacity,Recoil,Modes,Threat,{headers}\n"
    rows += f"Browning,2d6,30,13,2,sf df,19,{notes}\n"
    # The width of A4 within its margins.
    page = open_app(phone(new_page, 680, 1000), site_url)
    press(page, "Armoury")
    press(page, "Import")
    page.get_by_label("Paste rows").fill(rows)
    press(page, "Import 1 gun")
    press(page, "Close")
    press(page, "Share")
    choose(page, "Handout")
    page.get_by_label("List the built-in guns too").check()
    settle(page)
    page.emulate_media(media="print")
    expect(page.locator("#card-preview thead th").last).to_have_text("Source")
    edges = "cells => cells.map((cell) => cell.getBoundingClientRect().right)"
    assert max(page.locator("#card-preview th").evaluate_all(edges)) <= 680


def test_a_frame_with_no_script_is_given_the_height_that_a_phone_needs(new_page, site_url):
    page = open_app(phone(new_page, 300), f"{site_url}embed.html")
    for fragment in [
        "weapon=derringer",
        "weapon=hk-mp5&attack=8/3&dr=7&modifier=2&damage_bonus=1d6&threat=18",
        "weapon=m16a2&attack=8/3&hp=9&suppression=yes&mode=tf&targets=3",
        "rules=eldritch&weapon=nitro-express",
        "rules=suppress&hp=9",
        "rules=suppress&ac=?&shooter_prone=yes&aid=2",
        "plain=1d6&attack=6/1&range=60&effects=Bless +1 to hit for 3 rounds",
    ]:
        author = Player(fragment)
        author.press("Share", "Wiki frame")
        address, given = re.search(r'#(.*?)".* height="(\d+)"', author.text("copy-text")).groups()
        page.goto(f"{site_url}embed.html#{address.replace('&amp;', '&')}")
        expect(page.locator("#full-app")).to_have_attribute("href", f"./#{author.frame['address']}")
        settle(page)
        needed = page.locator("body").bounding_box()["height"]
        assert needed <= int(given) <= 1.3 * needed, fragment
