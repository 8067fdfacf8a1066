"""A game master prepares a campaign, and hands it to a player and to a wiki."""

import re
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import open_app, wait_until_cached, wait_until_ready
from tests.browser.playing import (
    AWKWARD_NAME,
    address,
    button,
    choose,
    control,
    enter,
    press,
    result,
    settle,
)

PHONE = {"viewport": {"width": 360, "height": 740}, "device_scale_factor": 2}


def fill(page, form, **boxes):
    for name, text in boxes.items():
        page.locator(f"#input-{form}-{name}").fill(text)
    settle(page)


def make_campaign(page):
    press(page, "Campaigns")
    page.get_by_label("New campaign's name").fill("Friday night")
    press(page, "Make the campaign")
    for name in "Armoury", "Make a copy":
        press(page, name)
    page.get_by_role("dialog").get_by_label("Gun name").fill(AWKWARD_NAME)
    settle(page)
    for name in "Save gun", "Close", "Add":
        press(page, name)
    fill(page, "add", name="Jack", hp="30")
    for name in "Add to the fight", "Close":
        press(page, name)


def test_a_campaign_is_prepared_and_reaches_an_offline_player_by_its_code(new_page, site_url):
    master = open_app(new_page(color_scheme="dark", **PHONE), site_url)
    make_campaign(master)
    for name in "Campaigns", "New encounter", "Add creatures":
        press(master, name)
    fill(master, "add", name="Cultist", copies="3")
    for name in "Add to the encounter", "Back to Encounter 1", "Start it":
        press(master, name)
    expect(master.locator(".lineup > li")).to_have_count(4)
    expect(result(master, "combat_round")).to_have_text("1")

    press(master, "Share")
    choose(master, "Campaign link and QR code")
    master.get_by_role("checkbox", name="Jack").check()
    expect(master.locator("#share-campaign")).to_contain_text("1 character")
    master.locator("#qr-code").scroll_into_view_if_needed()
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(master.screenshot())), try_invert=False)
    assert code.text == master.locator("#copy-text").input_value()

    player = open_app(new_page(service_workers="allow"), site_url)
    wait_until_cached(player)
    player.goto("about:blank")
    player.context.set_offline(True)
    open_app(player, code.text)
    expect(player.locator("#join-offer")).to_contain_text(AWKWARD_NAME)
    press(player, "Accept")
    expect(player.locator(".lineup")).to_contain_text("Jack")
    expect(button(player, "Undo that")).to_be_visible()
    assert address(player) == {"campaign": "friday-night"}
    press(player, "Share")
    choose(player, "Campaign link and QR code")
    expect(player.locator("#qr-code svg")).to_be_visible()
    expect(player.locator("img")).to_have_count(0)

    player.goto(code.text)
    expect(button(player, "Open it")).to_be_visible()


def test_the_handout_is_printed_alone_and_a_frame_lists_the_own_guns(new_page, site_url, wiki):
    page = open_app(new_page(), site_url)
    enter(page, name=AWKWARD_NAME)
    for name in "Armoury", "Make a copy", "Save gun", "Close", "Share":
        press(page, name)
    choose(page, "Wiki frame")
    page.get_by_label("List your 1 own gun").check()
    settle(page)
    host = new_page()
    host.goto(wiki(page.locator("#copy-text").input_value()))
    embed = host.locator("iframe").element_handle().content_frame()
    wait_until_ready(embed)
    control(embed, "weapon").select_option(label=f"{AWKWARD_NAME} (copy)")
    expect(embed.locator("#full-app")).to_have_attribute("href", re.compile("=custom.*&guns="))

    choose(page, "Handout")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("#card-preview tbody th")).to_have_text([f"{AWKWARD_NAME} (copy)"])
    expect(page.locator("#card-preview h3")).to_have_css("color", "rgb(0, 0, 0)")
    for rest in "main", "#copy-text", ".ways":
        expect(page.locator(rest)).to_be_hidden()
