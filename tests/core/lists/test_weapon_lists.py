"""Lists as people save them."""

import csv
import io
import subprocess
import sys
import zipfile
from dataclasses import replace
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firearms_core import InputError, odds
from firearms_core.rules import RULE_SETS
from firearms_core.schema import METRES
from firearms_core.tables import Mends
from firearms_core.weapon_lists import decode, read_list, write_list
from tests.core.gun_lists import (
    CLEAN,
    D20,
    ELDRITCH,
    FIGURES,
    HEADER,
    LISTS,
    ROOT,
    SUPPRESS,
    guns,
    quick,
)
from tests.core.support import refusal


def faults(text, rule_set=D20):
    listing = read_list(rule_set, text)
    assert listing.models == ()
    return [(fault.row, fault.column) for fault in listing.faults]


def test_a_clean_list_gives_every_figure():
    models = guns(CLEAN)
    ids = ["revolver-modele-1892", "sturmgewehr-ausfuhrung-b", "canon-de-mano"]
    assert [model.id for model in models] == ids
    assert models[1].figures == {
        "name": "Sturmgewehr, Ausführung B",
        "magazine": "no",
        "damage": "2d8+1",
        "increment": "70",
        "capacity": "30",
        "accuracy": "+2",
        "recoil": "2",
        "penetration": "7",
        "threat": "20",
        "multiplier": "2",
        "modes": "sf b3",
        "ammunition": "",
    }


def test_a_gun_from_a_list_can_be_fired_by_its_name():
    armoury = {model.id: model for model in guns(CLEAN)}
    assert odds(weapon="canon de mano", range=10, armoury=armoury).as_dict()["to_hit"] == [-1]


@pytest.mark.parametrize("name", ["excel-semicolons-cp1252.csv", "pasted-from-a-sheet.tsv"])
def test_a_saved_list_gives_the_same_guns(name):
    saved = guns(decode((LISTS / name).read_bytes()))
    assert tuple(replace(model, notes=()) for model in saved) == guns(CLEAN)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman", "cp850"]
)
def test_any_usual_encoding_gives_the_same_guns(encoding):
    assert guns(decode(CLEAN.encode(encoding))) == guns(CLEAN)


def test_an_accent_at_the_end_of_a_long_file_is_read():
    text = "name,notes\n" + "Gun,plain\n" * 50_000 + "Cañón,\n"
    assert decode(text.encode()) == text


def parted(separator, **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **dialect).writerows(csv.reader(CLEAN.splitlines()))
    return out.getvalue()


def as_markdown():
    head, *rows = (f"| {line.replace('|', ' | ')} |" for line in parted("|").splitlines())
    return "\n".join([head, "|---" * 7 + "|", *rows])


SAME_LIST = {
    "sep line": "sep=;\r\n" + parted(";"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "byte order mark before a quote": "\ufeff" + parted(",", quoting=csv.QUOTE_ALL),
    "spaces around cells": parted(",", quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "title with other separators": 'Guns; "house" rules\tv2\n\n' + CLEAN,
    "title with an open quote": '"Our guns\n' + CLEAN,
    "Markdown table": as_markdown(),
    "Markdown with old Mac line ends": as_markdown()
    .replace("Cañón", "*Cañón*")
    .replace("\n", "\r"),
    "scientific format": CLEAN.replace(",70,", ",7.00E+01,"),
    "names last, with no header": "\n".join(
        "\t".join(row[::-1]) for row in csv.reader(CLEAN.removeprefix("name").splitlines())
    ),
    "heading with a remark": CLEAN.replace("modes\n", "modes,notes\nPistols,,,,,,,all rare\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "a comma after one row's last needed cell": CLEAN.replace("b3", "b3,"),
    "header repeated": CLEAN.replace("\nCañón", f"\n{HEADER}\nCañón"),
    "row repeated": CLEAN + CLEAN.splitlines()[1],
    "total row": CLEAN + "Total,,120,37,13,17,\n",
    "units in a row of their own": CLEAN.replace("modes\n", "modes\n,,ft,rounds,,,\n"),
    "header in two rows": CLEAN.replace("modes\n", "Rate of\n,,,,,,Fire\n"),
    "rows of unticked checkboxes": CLEAN.replace("modes", "modes,") + ",,,,,,,FALSE\n" * 3,
    "columns lined up with spaces": parted("\t").replace("\t", "   "),
    "units in the header": CLEAN.replace("increment", "Range Increment (ft.)"),
    "remark in the header": CLEAN.replace("damage", "DMG (per bullet)"),
    "rounds named": CLEAN.replace(",70,30,", ",70,30rd box,").replace(",6,3,", ",6 bullets,3,"),
    "accents stored apart": CLEAN.replace("è", "e\u0300"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
}


@pytest.mark.parametrize("form", SAME_LIST)
def test_another_form_gives_the_same_guns(form):
    assert guns(SAME_LIST[form]) == guns(CLEAN)


@pytest.mark.parametrize(
    "name", ['"Betsy" rifle', '"Betsy', 'Python 6"', "'51 Navy", "'Ol Reliable"]
)
def test_quote_marks_in_a_pasted_name_are_kept(name):
    text = f"{HEADER}\n{name},{FIGURES}\nNext,{FIGURES}".replace(",", "\t")
    assert [model.name for model in guns(text)] == [name, "Next"]


@pytest.mark.parametrize(
    ("cell", "threat", "multiplier"),
    [
        ("19-20/x2", "19", "2"),
        ("18–20/×3", "18", "3"),
        ("19-20 (x4)", "19", "4"),
        ("19-20x3", "19", "3"),
        ("20/3", "20", "3"),
        ("19/20", "19", "2"),
        ("18/19/20/x3", "18", "3"),
        ("—", "20", "2"),
        ("19-20", "19", "2"),
        ("20", "20", "2"),
        ("x3", "20", "3"),
        ("3x", "20", "3"),
        ("", "20", "2"),
    ],
)
def test_a_critical_column_gives_threat_and_multiplier(cell, threat, multiplier):
    (gun,) = guns(f"{HEADER},Critical\nColt,{FIGURES},{cell}")
    assert (gun.figures["threat"], gun.figures["multiplier"]) == (threat, multiplier)


@pytest.mark.parametrize("cell", ["3", "often", "19-21", "x0", "/", "17/20", "20/20"])
def test_an_unclear_critical_is_a_fault(cell):
    assert faults(f"{HEADER},Crit\nColt,{FIGURES},{cell}") == [(2, "Crit")]


def test_a_critical_column_may_stand_beside_a_multiplier_that_it_does_not_contradict():
    text = f"{HEADER},Crit,Mult\nColt,{FIGURES},"
    assert guns(text + "19-20,x3")[0].figures["multiplier"] == "3"
    assert faults(text + "19-20/x2,x3") == [(2, "Mult")]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Range", "10/20"),
        ("Range", "10 / 20 squares"),
        ("Range", "50/100 ft"),
        ("Range (ft)", "50/100"),
        ("Short range in feet,Long (ft)", "50,100"),
    ],
)
def test_a_range_column_gives_short_and_long(header, cell):
    (gun,) = guns(f"Name,Damage,Capacity,{header}\nColt,1d8,6,{cell}", SUPPRESS)
    assert (gun.figures["short"], gun.figures["long"]) == ("10", "20")


@pytest.mark.parametrize("cell", ["20-Oct", "10/20/2024", "20/10", "10", ""])
def test_a_range_that_is_a_date_or_backwards_or_half_there_is_a_fault(cell):
    assert set(faults(f"Name,Damage,Capacity,Range\nColt,1d8,6,{cell}", SUPPRESS)) == {(2, "Range")}


@pytest.mark.parametrize(
    ("header", "feet"),
    [
        *[
            (f"Range{unit}", "100")
            for unit in (" (m)", " (Meter)", " [mètres]", " in metres", "_m")
        ],
        ("Range (yds.)", "90"),
        ("Range Increment, squares", "150"),
        ("Range (')", "30"),
        ("Range (increment)", "30"),
    ],
)
def test_a_unit_in_a_header_is_applied(header, feet):
    (colt,) = guns(f"{HEADER}\nColt,{FIGURES}".replace(",", ";").replace("increment", header))
    assert colt.figures["increment"] == feet


@pytest.mark.parametrize("header", ["Range (hexes)", "Range in hexes", 'Range (")'])
def test_an_unknown_unit_is_refused_by_name_unless_the_cell_has_its_own(header):
    text = f"{HEADER.replace('increment', header)}\nColt,{FIGURES}"
    (fault,) = read_list(D20, text).faults
    assert (fault.column, "no unit that is known" in fault.reason) == (header, True)
    assert guns(text.replace(",30,", ",9 m,"))[0].figures["increment"] == "30"


@pytest.mark.parametrize("rule_set", RULE_SETS.values())
def test_a_built_in_table_reads_as_a_list_and_takes_no_built_in_id(rule_set):
    table = files("firearms_core") / "rules" / f"{rule_set.rules}.csv"
    models = guns(table.read_text(encoding="utf-8"), rule_set)
    for own, original in zip(models, rule_set.gun_types.values(), strict=True):
        assert own.id not in rule_set.gun_types
        assert rule_set(own, {}).plan == rule_set(original, {}).plan
    exported = guns(write_list(rule_set, rule_set.gun_types.values()), rule_set)
    assert [model.figures for model in exported] == [model.figures for model in models]


def test_a_bad_row_is_named_with_its_column_and_nothing_is_imported():
    listing = read_list(D20, decode((LISTS / "one-bad-row.csv").read_bytes()))
    assert listing.models == ()
    (fault,) = listing.faults
    assert str(fault).startswith('row 3, column "damage": "lots" is not a sum of dice.')


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = f'sep=,\nTitle\n\n{HEADER}\n"Two\nlines",{FIGURES}\nBad,2d6,30,0,-1,4,sf\n'
    assert faults(text) == [(5, "capacity"), (5, "recoil")]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        (f"Colt,{FIGURES},df,tf", "I"),
        (f",{FIGURES}", "name"),
        ("Colt,2d6,30,6,3,4", "modes"),
        ("Colt;2d6;30;6;3;4;sf", "name"),
        ("Colt,2d6,30,2 box 30,3,4,sf", "capacity"),
        ("Pistol,2d8,30,6,3,4,sf", "name"),
        ("x" * 201 + f",{FIGURES}", "name"),
    ],
)
def test_a_row_that_would_lose_or_confuse_a_figure_is_a_fault(row, column):
    assert faults(f"{HEADER}\nPistol,{FIGURES}\n{row}") == [(3, column)]


def test_a_row_that_is_out_of_line_gives_no_figure_until_each_is_typed():
    listing = read_list(D20, f'{HEADER}\nColt,1911,{FIGURES}\nNext,",30,6,3,4,sf')
    assert listing.rows[0].cells == {"name": "Colt"}
    assert [(fault.row, fault.column) for fault in listing.faults] == [(2, "H"), (3, "damage")]
    renamed = listing.mended(Mends({0: {"name": "Colt 1911"}}, {1: False}))
    assert {fault.field for fault in renamed.faults} == {"damage", "increment", "capacity", "modes"}
    typed = dict(zip(HEADER.split(",")[1:], FIGURES.split(","), strict=True))
    assert listing.mended(Mends({0: typed}, {1: False})).models == guns(f"{HEADER}\nColt,{FIGURES}")


def test_the_remarks_on_estimates_count_only_the_guns_that_lacked_each_figure():
    rows = "\nA,2d6,30,6,,,sf\nB,2d6,30,6,3,,sf\nC,2d6,30,linked,3,4,sf\nD,2d6,30,6,3,4,sf"
    listing = read_list(D20, HEADER + rows)
    both, one, belt = listing.remarks
    assert both.startswith("Recoil and Penetration:") and "for 1 gun" in both and '"A"' in both
    assert one.startswith("Penetration:") and "for 1 gun" in one and '"B"' in one
    assert belt == 'Belts taken to hold 50, and marked as house values: 4 ("C").'
    assert read_list(D20, write_list(D20, listing.models)).remarks == []


def test_figures_that_contradict_each_other_are_a_fault():
    text = "Gun,Type,Magazine,Shots/round,Elephant\nColt,Revolver,6-cylinder,4,yes"
    assert faults(text, ELDRITCH) == [(2, "Elephant")]


def many(count):
    return HEADER + "".join(f"\nGun {number},{FIGURES}" for number in range(count))


def test_five_thousand_guns_are_read():
    assert len({model.id for model in guns(many(5000))}) == 5000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(many(5001), "5,000 guns", id="too many"),
        pytest.param(CLEAN + " " * 10_000_000, "10 MB", id="too large"),
        pytest.param("<table>" + " " * 1_000_000, "1 MB", id="too large a page"),
        pytest.param(CLEAN + "\n" * 1_000_000, "1,000,000 cells", id="too many lines"),
        (" \n", "the list is empty"),
        ("Gun,Type,Magazine,Shots/round\nColt,Pistol,6,4", "columns of the eldritch rules"),
        ("Name,Damage,Capacity,Short,Long\nColt,1d8,6,5,9", "columns of the suppress rules"),
        (f"Colt,{FIGURES}", "no row names the columns"),
        (CLEAN.replace("modes", "weight"), "no column for modes"),
        (f"{HEADER},Range", 'columns C ("increment") and H ("Range")'),
    ],
)
def test_a_whole_list_is_refused_with_the_cause(text, cause):
    fault = refusal(read_list, D20, text)
    assert fault.field == "armoury"
    assert cause in fault.reason


def test_a_large_file_and_an_archive_that_is_no_workbook_are_refused():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", CLEAN)
    assert "save the sheet as CSV" in refusal(decode, workbook.getvalue()).reason
    assert "10 MB" in refusal(decode, b"a" * 10_000_001).reason


def test_no_library_is_loaded_until_a_list_needs_it():
    code = (
        "import sys, firearms_core.creature_lists;"
        "sys.exit(bool({'chardet', 'markdown_it', 'openpyxl'} & sys.modules.keys()))"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@quick
@given(st.text('",;\t|\r\n\0 a1/x-d', max_size=60), st.binary(max_size=20))
def test_any_file_gives_a_listing_or_a_refusal(rows, noise):
    try:
        listing = read_list(D20, decode(f"{HEADER},crit\n{rows}".encode() + noise))
    except InputError as fault:
        assert fault.field == "armoury"
    else:
        assert not (listing.faults and listing.models)


def test_a_figure_that_varies_leaves_its_row_out_even_with_a_footnote_number():
    text = "Weapon,Damage,Range,ROF,Magazine\nViper,2d6,40,S,15\nLauncher,Varies2,70,1,1"
    listing = read_list(D20, text)
    assert [gun.name for gun in listing.models] == ["Viper"]
    assert "Launcher" in " ".join(listing.remarks)


def test_only_a_distance_that_names_no_unit_is_in_the_one_asked_for():
    text = "Name,Damage,Capacity,Short,Long (ft)\nColt,1d8,6,15.,100\nLuger,1d8,8,5 sq,50."
    listing = read_list(SUPPRESS, text, unit=METRES)
    assert [(gun.figures["short"], gun.figures["long"]) for gun in listing.models] == [
        ("10", "20"),
        ("5", "10"),
    ]
    assert listing.bare_distance == "15."
    assert listing.mended(Mends({1: {"short": "3"}})).models[1].figures["short"] == "2"
    for header in "Range (m)", "Range (hexes)":
        assert read_list(D20, CLEAN.replace("increment", header)).bare_distance == ""
