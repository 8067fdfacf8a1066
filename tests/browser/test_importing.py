"""Importing lists in a real browser."""

import csv
import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.driving import open_app, run_python
from tests.browser.playing import (
    CASES,
    control,
    download,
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


def previewed(page, count):
    table = page.get_by_role("region", name="Preview")
    expect(table.get_by_role("checkbox")).to_have_count(count)
    names = table.get_by_label("Gun name").evaluate_all("boxes => boxes.map(box => box.value)")
    return [name.strip() for name in names]


def test_lists_are_previewed_and_each_library_is_fetched_only_when_needed(page):
    def loaded():
        code = "import importlib.util as u; ' '.join(n for n in {} if u.find_spec(n))"
        return run_python(page, code.format(["markdown_it", "openpyxl"]))

    press(page, "Import")
    page.get_by_label("Paste rows").fill((LISTS / "pasted-from-a-sheet.tsv").read_text("utf-8"))
    pasted = previewed(page, 3)
    assert loaded() == ""
    page.get_by_label("Paste rows").fill((LISTS / "srd-style.md").read_text("utf-8"))
    assert previewed(page, 4)[1] == "Wasp"
    expect(page.get_by_label("Recoil, row 6, estimated")).to_have_value("2")

    upload(page, "open a CSV", (LISTS / "excel-semicolons-cp1252.csv").read_bytes())
    assert previewed(page, 3) == pasted
    page.get_by_label("Code page").select_option("cp1250")
    expect(page.get_by_label("Gun name, row 7")).to_have_value("Cańón de mano")
    assert loaded() == "markdown_it"

    upload(page, "open a CSV", (CASES / "workbooks" / "hidden.xlsx").read_bytes(), "guns.xlsx")
    assert previewed(page, 1) == ["Colt"]
    page.get_by_label("Import what is hidden too").check()
    assert previewed(page, 3)[-1] == "Alien ray"

    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader((LISTS / "one-bad-row.csv").read_text("utf-8").splitlines()):
        book.active.append(row)
    book.save(data)
    upload(page, "open a CSV", data.getvalue(), "guns.xlsx")
    expect(page.locator("#import-preview")).to_contain_text('Row 3, column "damage"')
    expect(page.locator("[data-action=import-guns]")).to_have_count(0)
    page.get_by_label("Damage, row 3").clear()
    page.keyboard.type("2d8+1")
    expect(page.get_by_label("Damage, row 3")).to_have_value("2d8+1")
    upload(page, "open a CSV", b"x" * 30_000_000)
    expect(page.get_by_role("dialog")).to_contain_text("10 MB")
    assert saved(page) is None

    press(page, "Import 2 guns")
    expect(page.locator(".guns .own")).to_have_count(2)
    expect(page.locator(".guns .own").first).to_contain_text("2d8+1")
    press(page, "Close")
    press(page, "Undo")
    expect(control(page, "weapon")).not_to_contain_text("Blunderbuss")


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
    expect(page.locator(".guns .own b")).to_have_text(["=1+1"])
