"""The Share dialog."""

import pytest
from playwright.sync_api import expect

from firearms_core.reading.fields import read_scenario
from firearms_core.share.card import make_card
from firearms_core.share.chat import CHATS
from firearms_core.share.formats import FORMATS
from firearms_core.share.frames import FRAMES
from tests.browser.driving import open_app, wait_until_ready
from tests.browser.playing import AWKWARD_NAME, choose, control, enter, expect_odds, press, settle

SCENARIO = {"weapon": "hk-mp5", "mode": "df", "attack": "+8/+3", "name": AWKWARD_NAME}


@pytest.fixture
def page(new_page, site_url):
    page = open_app(new_page(permissions=["clipboard-read", "clipboard-write"]), site_url)
    enter(page, **SCENARIO)
    press(page, "Share")
    return page


def test_the_copied_link_opens_the_same_scenario(page, new_page):
    press(page, "Copy")
    expect(page.locator("#copy-status")).to_have_text("Copied.")
    expect_odds(open_app(new_page(), page.evaluate("navigator.clipboard.readText()")), **SCENARIO)


def test_where_the_clipboard_is_blocked_the_text_is_selected(page):
    page.evaluate("delete Navigator.prototype.clipboard")
    press(page, "Copy")
    expect(page.locator("#copy-status")).to_contain_text("selected")
    assert page.evaluate("getSelection().toString()") == page.url


def test_the_frame_snippet_is_previewed_and_works_in_a_wiki(page, new_page, wiki):
    choose(page, "Wiki frame")
    choose(page, "Dark")
    page.get_by_label("Weapon and its figures").check()
    for frame in reversed(FRAMES.values()):
        page.get_by_label("Wiki", exact=True).select_option(label=frame.label)
        settle(page)
        assert "theme=dark" in page.locator("#copy-text").input_value()
    page.locator("iframe").scroll_into_view_if_needed()
    expect_odds(page.frame_locator("iframe"), **SCENARIO)
    host = new_page()
    host.goto(wiki(page.locator("#copy-text").input_value()))
    embed = host.locator("iframe").element_handle().content_frame()
    wait_until_ready(embed)
    expect_odds(embed, **SCENARIO)
    expect(control(embed, "weapon")).to_be_disabled()
    expect(host.locator("img")).to_have_count(0)


def test_cards_and_chat_commands_are_the_wheels_and_a_name_stays_text(page, site_url):
    scenario = read_scenario(SCENARIO)
    choose(page, "Chat commands")
    for chat in CHATS.values():
        choose(page, chat.label)
        expect(page.locator("#copy-text")).to_have_value(*chat.messages(scenario))
    choose(page, "Weapon card")
    for markup in FORMATS.values():
        choose(page, markup.label)
        expect(page.locator("#copy-text")).to_have_value(
            markup.write(make_card(scenario, site_url))
        )
    expect(page.locator("#card-preview h3")).to_have_text(AWKWARD_NAME)
    expect(page.locator("img")).to_have_count(0)


def test_only_the_card_is_printed_black_on_white_and_on_one_sheet(page):
    choose(page, "Weapon card")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".weapon-card h3")).to_have_css("color", "rgb(0, 0, 0)")
    for rest in "main", "#copy-text", "#dialog-close":
        expect(page.locator(rest)).to_be_hidden()
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
