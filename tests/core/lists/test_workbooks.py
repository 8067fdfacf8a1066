"""Workbooks are read as their sheets show them."""

import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from firearms_core import InputError
from firearms_core.cli import main
from firearms_core.creature_lists import read_creatures
from firearms_core.tables import MAX_UNPACKED_BYTES, open_file
from firearms_core.tables.number_formats import shown_number
from firearms_core.weapon_lists import decode, read_list
from tests.core.gun_lists import D20, ROOT, SUPPRESS

BOOKS = ROOT / "tests" / "cases" / "workbooks"
HEADER = ["name", "damage", "increment", "capacity", "recoil", "penetration", "modes"]
FIGURES = ["2d6", 30, 6, 3, 4, "sf"]
ROWS = [HEADER, ["A", *FIGURES], ["B", *FIGURES]]


def figures(listing, *names):
    assert listing.faults == ()
    return [tuple(model.figures[name] for name in names) for model in listing.models]


def sample(name, rule_set=D20):
    return read_list(rule_set, (BOOKS / name).read_bytes())


def workbook(change=lambda book: None, **sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(out)
    return out.getvalue()


def rewritten(data, *replacements):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out, "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for old, new in replacements:
                part = part.replace(old, new)
            copy.writestr(name, part)
    return out.getvalue()


def test_a_workbook_gives_the_guns_of_every_sheet_that_has_them():
    def in_metres(book):
        book["Rifles"]["C3"].number_format = '0" m"'

    data = workbook(
        in_metres,
        Cover=[["Our campaign"]],
        Pistols=[HEADER, ['Python 6"', "2d6", 30.0, 6, 3, 4, "sf"], [None] * 7 + [False]],
        Rifles=[[], HEADER, ["Cañón", *FIGURES]],
    )
    listing = read_list(D20, data)
    assert figures(listing, "name", "increment") == [('Python 6"', "30"), ("Cañón", "100")]
    assert str(listing.rows[1].place) == 'row 3 of "Rifles"'
    assert listing.remarks == ['Sheets or tables that lack a needed column: "Cover".']


@pytest.mark.parametrize("cell", ["=1+2", date(2020, 10, 20), "#REF!"])
def test_a_formula_with_no_result_a_date_and_an_error_are_faults(cell):
    data = workbook(Guns=[[*HEADER, "accuracy"], ["A", *FIGURES, cell]])
    assert [(fault.row, fault.column) for fault in read_list(D20, data).faults] == [(2, "accuracy")]


def test_a_workbook_that_unpacks_too_large_or_is_cut_short_is_refused():
    data = workbook(Guns=[HEADER, ["A", *FIGURES]])
    with pytest.raises(InputError, match="damaged"):
        read_list(D20, data[:-50])
    large = io.BytesIO(data)
    with zipfile.ZipFile(large, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/blank.bin", bytes(MAX_UNPACKED_BYTES))
    with pytest.raises(InputError, match="unpacks to over 20 MB"):
        read_list(D20, large.getvalue())


def test_what_is_hidden_is_named_and_left_out_unless_asked_for():
    listing = sample("hidden.xlsx")
    assert [(model.name, model.notes) for model in listing.models] == [("Colt", ())]
    assert listing.remarks[0] == (
        'Hidden in the workbook, and left out: column F of "Sheet" ("GM only"), '
        'row 3 of "Sheet" ("Hidden row gun") and the sheet "GM secret".'
    )
    whole = read_list(D20, decode((BOOKS / "hidden.xlsx").read_bytes(), with_hidden=True))
    assert figures(whole, "name") == [("Colt",), ("Hidden row gun",), ("Alien ray",)]
    assert whole.models[0].notes == (("GM only", "cursed"),)


@pytest.mark.parametrize("flags", [[], ["--with-hidden"]])
def test_the_command_names_what_is_hidden_or_reads_it(capsys, flags):
    main(["weapons", "d20", f"--armoury={BOOKS / 'hidden.xlsx'}", "--json", *flags])
    out, err = capsys.readouterr()
    assert (json.loads(out)[-1]["name"], "cursed" in out, "--with-hidden" in err) == (
        ("Alien ray", True, False) if flags else ("Colt", False, True)
    )


def test_every_way_to_hide_a_cell_keeps_it_out():
    def hide(book):
        sheet = book["Guns"]
        sheet.column_dimensions.group("H", "I", hidden=True)
        sheet["J2"].number_format = ";;;"
        sheet.row_dimensions[3].height = 77
        book["Plot"].sheet_state = "veryHidden"

    rows = [[*HEADER, "x", "y", "z"], ["A", *FIGURES, *["secret"] * 3], ["secret", *FIGURES]]
    file = open_file(rewritten(workbook(hide, Guns=rows, Plot=[["secret"]]), (b'"77"', b'"0"')))
    assert "secret" not in file.text and "A\t2d6" in file.text
    assert all(part in file.hidden for part in ("column H", "column I", "J2", "row 3", "Plot"))


def test_a_refusal_names_the_hidden_column_that_was_needed():
    data = workbook(lambda book: book["Guns"].column_dimensions.group("B", hidden=True), Guns=ROWS)
    with pytest.raises(InputError, match=r'no column for damage.*column B \("damage"\)'):
        read_list(D20, data)


def test_a_merged_cell_is_in_every_row_that_it_covers():
    body = figures(sample("merged-body.xlsx"), "threat", "multiplier", "ammunition")
    assert body == [("19", "3", "9mm")] * 2
    party = read_creatures(D20, (BOOKS / "merged-side.xlsx").read_bytes()).as_dicts()
    assert [creature["side"] for creature in party] == ["party"] * 3
    head = sample("merged-head.xlsx", SUPPRESS)
    assert figures(head, "name", "short", "long", "capacity") == [("Pistol", "10", "20", "6")]


def test_a_heading_merged_across_and_a_row_merged_down_are_each_read_once():
    def merge(book):
        book["Guns"].merge_cells("A2:G2")
        for column in "ABCDEFG":
            book["Guns"].merge_cells(f"{column}3:{column}4")

    data = workbook(merge, Guns=[HEADER, ["Pistols"], ["A", *FIGURES]])
    listing = read_list(D20, rewritten(data, (b"G3:G4", b"G3:XFD1048576")))
    assert [row.cells["name"] for row in listing.rows] == ["A"]
    assert listing.remarks == ['Rows skipped as headings or notes: 2 ("Pistols").']


def test_a_number_is_read_as_its_format_shows_it_and_a_date_is_named():
    assert figures(sample("unit-general.xlsx"), "increment") == [("30",)]
    listing = sample("formats.xlsx")
    assert figures(listing, "ammunition") == [(".45",), (".30",), (".50",)]
    assert dict(listing.models[0].notes) == {"Price": "$1,200", "Jam": "5%", "Weight": "1/2"}
    assert "as dates" in listing.remarks[0] and "I4 (2026-01-02)" in listing.remarks[0]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (9, r"0\ \m", "9 m"),
        (4.5, '0.0" m";-0.0" m"', "4.5 m"),
        (1, '[=1]0" square";0" squares"', "1 square"),
        (6, '[=1]0" square";0" squares"', "6 squares"),
        (2, '0"d6"', "2d6"),
        (3, '"x"0', "x3"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, "+0;-0;0", "0"),
        (-2, "#,##0_);[Red](#,##0)", "-2"),
        (0, r'_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)', "0"),
        (1234.5, r"#,##0.00\ [$€-407]", "1,234.50 €"),
        (0.3, "#.000", ".300"),
        (30, "0.000", "30"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (12500, '0.0,"k"', "12.5k"),
        (48, "0.00E+00", "48"),
        (2.25, "# ?/?", "2 1/4"),
        (2, "# ?/?", "2"),
        (0.5, "# ?/8", "4/8"),
        (0.1 + 0.2, "General", "0.3"),
        (30, "@", "30"),
    ],
)
def test_a_number_format(value, code, shown):
    assert shown_number(value, code) == shown


def test_struck_text_a_raised_digit_and_a_carriage_return_are_no_part_of_a_figure():
    def mark_up(book):
        sheet = book["Guns"]
        sheet["A2"] = "Long_x000D_\nTom_xD83D__xDE00_"
        sheet["B2"] = CellRichText("10d6", TextBlock(InlineFont(vertAlign="superscript"), "2"))
        sheet["C2"] = CellRichText(TextBlock(InlineFont(strike=True), "30"), "40")
        for cell in sheet[3]:
            cell.font = Font(strike=True)

    listing = read_list(D20, workbook(mark_up, Guns=ROWS))
    assert figures(listing, "name", "damage", "increment") == [("Long Tom😀", "10d6", "40")]
    assert 'not used: C2 ("30"), A3 ("B")' in listing.remarks[0]


def test_a_formatted_empty_cell_far_away_counts_for_nothing():
    def format_far_cell(book):
        book["Guns"]["XFD1048576"].font = Font(bold=True)

    assert figures(read_list(D20, workbook(format_far_cell, Guns=ROWS)), "name") == [("A",), ("B",)]


def test_strict_open_xml_is_read():
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    parts = (b"spreadsheetml/", b"officeDocument/", b"drawingml/")
    data = rewritten(
        workbook(Guns=ROWS),
        *((usual + part + b"2006/", strict + part) for part in parts),
        (b"<workbook ", b'<workbook conformance="strict" '),
        (b"<workbookPr/>", b'<workbookPr dateCompatibility="0"/>'),
    )
    assert figures(read_list(D20, data), "name") == [("A",), ("B",)]
