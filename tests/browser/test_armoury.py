"""A group's own guns."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import open_app, wait_until_ready
from tests.browser.playing import (
    CASES,
    control,
    download,
    enter,
    expect_odds,
    press,
    saved,
    upload,
)

LISTS = CASES / "weapon-lists"


@pytest.fixture
def page(new_page, site_url):
    page = open_app(new_page(), site_url)
    press(page, "Armoury")
    return page


def previewed(page):
    rows = page.get_by_role("region", name="Preview").locator("tbody tr")
    expect(rows).to_have_count(3)
    return rows.all_inner_texts()


def test_a_copied_gun_is_saved_and_travels_in_a_link(page, new_page):
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Start from").select_option("uzi")
    press(page, "Make a copy")
    dialog.get_by_label("Gun name").fill("Old Painless")
    dialog.get_by_label("Damage", exact=True).fill("lots")
    press(page, "Save gun")
    expect(dialog.get_by_label("Damage", exact=True)).to_have_attribute("aria-invalid", "true")
    dialog.get_by_label("Damage", exact=True).fill("3d6+1")
    dialog.get_by_label("5-round burst").uncheck()
    dialog.get_by_label("Gun name").press("Enter")
    press(page, "Use Old Painless")
    expect(control(page, "mode")).to_have_count(4)
    page.reload()
    wait_until_ready(page)
    expect(control(page, "weapon")).to_have_value("old-painless")
    elsewhere = open_app(new_page(), page.url)
    expect_odds(elsewhere, weapon="uzi", damage="3d6+1")
    expect(control(elsewhere, "weapon").locator(":checked")).to_have_text("Old Painless")


def test_a_new_gun_can_be_made_in_another_rule_set(page):
    press(page, "Close")
    enter(page, rules="eldritch")
    press(page, "Armoury")
    press(page, "New gun")
    dialog = page.get_by_role("dialog")
    for label, text in {"Gun name": "Punt gun", "Capacity": "3", "Rate": "3"}.items():
        dialog.get_by_label(label, exact=True).fill(text)
    dialog.get_by_label("Kind").select_option("shotgun")
    press(page, "Save gun")
    press(page, "Use Punt gun")
    enter(page, shots=3)
    expect_odds(page, rules="eldritch", kind="shotgun", shots=3)


def test_pasted_and_opened_lists_preview_the_same_guns_and_change_nothing(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    press(page, "Import")
    page.get_by_label("Paste rows").fill((LISTS / "pasted-from-a-sheet.tsv").read_text("utf-8"))
    pasted = previewed(page)
    assert not any("encodings" in url for url in fetched)
    upload(page, "open a CSV", (LISTS / "excel-semicolons-cp1252.csv").read_bytes())
    expect(page.get_by_label("Paste rows")).to_have_value(re.compile("Cañón de mano;"))
    assert previewed(page) == pasted
    assert any("encodings" in url for url in fetched)
    assert saved(page) is None
    press(page, "Import 3 guns")
    expect(page.locator(".own-guns li")).to_have_count(3)
    press(page, "Close")
    press(page, "Undo")
    expect(control(page, "weapon")).not_to_contain_text("Cañón")


def test_a_bad_row_or_a_huge_file_imports_nothing(page):
    press(page, "Import")
    upload(page, "open a CSV", (LISTS / "one-bad-row.csv").read_bytes())
    expect(page.locator("#import-preview")).to_contain_text('Row 3, column "damage"')
    expect(page.locator("[data-action=import-guns]")).to_have_count(0)
    upload(page, "open a CSV", b"x" * 30_000_000)
    expect(page.get_by_role("dialog")).to_contain_text("1 MB")


def test_a_name_like_a_formula_is_exported_as_text_and_comes_back(page):
    press(page, "Make a copy")
    page.get_by_role("dialog").get_by_label("Gun name").fill("=1+1")
    press(page, "Save gun")
    exported = download(page, "Export as CSV")
    assert b'"\'=1+1"' in exported
    press(page, "Delete =1+1")
    press(page, "Import")
    upload(page, "open a CSV", exported)
    press(page, "Import 1 gun")
    expect(page.locator(".own-guns b")).to_have_text(["=1+1"])
