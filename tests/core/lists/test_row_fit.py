"""A separator too many or too few never gives other figures."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core import InputError
from firearms_core.creature_lists import creature_remarks, read_creatures
from firearms_core.tables import Mends
from firearms_core.weapon_lists import read_list
from tests.core.gun_lists import D20

GUNS = [
    ["Name", "Damage", "Increment", "Capacity", "Modes", "Recoil", "Accuracy", "Notes"],
    ["Old Colt", "2d6", "30", "6", "sf df", "3", "2", ""],
    ["Long Tom", "2d10", "1000", "12", "sf", "", "", ""],
    ["Wasp", "2d4", "20", "25", "sf b3", "2", "1", "rare and loud"],
]
CREATURES = [
    ["HP", "Name", "AC", "DR", "Init", "Speed", "Notes"],
    ["1200", "Old Dragon", "25", "10", "2", "40", ""],
    ["11", "Cultist", "13", "", "", "", ""],
    ["48", "Priest", "17", "1", "3", "30", "waits in the crypt"],
]
FORMS = {
    "commas": (",", "{}", "{}"),
    "commas and spaces": (", ", "{}", "{}"),
    "semicolons": (";", "{}", "{}"),
    "tabs": ("\t", "{}", "{}"),
    "bars": ("|", "|{}|", "|{}|"),
    "Markdown": (" | ", "| {} |\n{rule}", "| {} |"),
    "Markdown with no padding": ("|", "|{}|\n{rule}", "|{}|"),
    "padded by a spreadsheet": (",", "{},,", "{},,"),
    "rows that end in a separator": (";", "{}", "{};"),
}


def written(rows, form):
    separator, header, row = FORMS[form]
    rule = "|---" * len(rows[0]) + "|"
    lines = (row.format(separator.join(cells)) for cells in rows[1:])
    return "\n".join([header.format(separator.join(rows[0]), rule=rule), *lines])


def read(rows, form):
    is_guns = "Damage" in rows[0]
    return (read_list if is_guns else read_creatures)(D20, written(rows, form))


def found(listing):
    return listing.models if hasattr(listing, "models") else listing.creatures


def assert_out_of_line(listing, index):
    assert {fault.place for fault in listing.faults} == {listing.rows[index].place}
    assert listing.faults[0].field == ""
    assert not any(text for name, text in listing.rows[index].cells.items() if name != "name")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rows", [GUNS, CREATURES], ids=["guns", "creatures"])
def test_every_form_gives_the_same_list(rows, form):
    assert found(read(rows, form)) == found(read(rows, "tabs")) != ()


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([GUNS, CREATURES]), st.sampled_from(list(FORMS)), st.data())
def test_a_stray_separator_is_a_fault_of_its_row_which_keeps_no_figure(clean, form, data):
    body = data.draw(st.lists(st.sampled_from(clean[1:]), min_size=2, unique_by=tuple))
    index = data.draw(st.integers(0, len(body) - 1))
    cells = list(body[index])
    column = data.draw(st.integers(0, len(cells) - 1))
    cut = data.draw(st.integers(0, len(cells[column])))
    cells[column : column + 1] = cells[column][:cut], cells[column][cut:]
    body[index] = cells
    assert_out_of_line(read([clean[0], *body], form), index)


@pytest.mark.parametrize("form", list(FORMS)[:-1])
@pytest.mark.parametrize("clean", [GUNS, CREATURES], ids=["guns", "creatures"])
def test_a_padded_row_that_lost_a_separator_is_a_fault(clean, form):
    cells = clean[2]
    joined = [*cells[:2], cells[2] + cells[3], *cells[4:]]
    assert_out_of_line(read([*clean[:2], joined, clean[3]], form), 1)


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,AC,DR\nRoc,1,200,15,",
        "Name,HP,AC,DR\nSmith, John,10,15,\nDoe, Jane,12,14,",
        "Name;HP;AC;DR\nSmith; John;10;15;\nDoe; Jane;12;14;",
        "Name,HP,AC,DR\nSmith, John,10,15\nJill,12,14",
        "Name   HP   AC   DR\nSmith  10  2",
    ],
)
def test_mending_one_cell_of_a_shifted_row_keeps_none_of_the_others(text):
    listing = read_creatures(D20, text)
    assert (listing.faults[0].row, listing.faults[0].field) == (2, "")
    others = dict.fromkeys(range(1, len(listing.rows)), False)
    (mended,) = listing.mended(Mends({0: {"hp": "10"}}, others)).creatures
    assert (mended.hp, mended.ac, mended.dr) == (10, None, None)


@pytest.mark.parametrize("row", ["Tom,2d8,1,000,5,sf", "Uzi, mini,2d6,40,20,sf"])
def test_a_gun_that_leaves_off_its_last_cell_and_has_a_loose_comma_is_out_of_line(row):
    listing = read_list(D20, f"Name,Damage,Range,Capacity,Modes,Notes\n{row}")
    assert_out_of_line(listing, 0)
    assert "double quotes" in listing.faults[0].reason


def read_either(text):
    return (read_list if "Damage" in text else read_creatures)(D20, text)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Name,HP,AC,Init\nRoc,1,200,15\nWyrm,2,400,19", "1,200"),
        ("Name,HP,AC,DR,Init\nRoc,1,200,15\nRat,4,12", "1,200"),
        ("Name,HP,AC,Init\nRoc,1,100,15\nRat,4,12,2", "1,100"),
        ("Name,HP,Speed,AC\nRoc,1,050,15", "1,050"),
        ("Name,AC,HP,Init\nRoc,15,1,200", "1,200"),
        ("Name,AC,HP,Notes\nRoc,15,2,000", "2,000"),
        ("Name, XP, AC, HP, Init\nRoc, 1,100, 15, 48", "1,100"),
        ("Name, HP, AC, DR\nSmith, John, 10, 15", "Smith, John"),
        ("Name;Notes;Init;HP;AC\nOx;big; slow;2;10", "big; slow"),
        ("Name,Speed,Side,HP,AC\nOx,4,5 m,foes,10", "4,5 m"),
        ("Name,Damage,Range (m),Capacity,Modes,Notes\nTom,2d6,7,5,6,sf", "7,5"),
        ("Name,Damage,Cost,Range,Capacity,Modes,Notes\nTom,2d6,$1,250,90,5,sf", "$1,250"),
    ],
)
def test_a_row_that_reads_better_with_a_comma_inside_a_cell_is_out_of_line(text, cell):
    row = read_either(text).rows[0]
    (fault,) = row.faults
    assert fault.reason.startswith(f'"{cell}" looks like one cell')
    assert not any(text for name, text in row.cells.items() if name != "name")


@pytest.mark.parametrize(
    ("text", "cell", "name", "parted"),
    [
        ("Name,AC,HP,XP\nImp,15,1,200", "1,200", "hp", "1"),
        ("Name,XP,HP,AC,Init\nRoc,1,200,48,15", "1,200", "hp", "200"),
        ("Name,HP,Speed (m),AC,Init\nOx,12,4,5,13", "4,5", "ac", "5"),
        ("Name,Class,Age,HP,AC\nSmith, John,spy,30,10", "Smith, John", "hp", "30"),
        (
            "Name, Damage, Range, Capacity, Modes, Notes\nUzi, 2d6, 40, 20, S, A",
            "S, A",
            "capacity",
            "20",
        ),
    ],
)
def test_a_row_that_reads_as_well_both_ways_comes_in_parted_and_is_named(text, cell, name, parted):
    listing = read_either(text)
    assert (listing.faults, listing.rows[0].cells[name]) == ((), parted)
    assert any(f'two cells in row 2 ("{cell}")' in remark for remark in listing.remarks)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Number,HP,AC,Init\nRoc,1,200,15",
        "Name,Level,HP,AC,Init\nRoc,1,200,15,2",
        'Name,AC,HP,XP\nImp,15,"1","200"',
        "Name, AC, HP, XP\nImp, 15, 1, 200",
        "Name, Class, Speed, HP\nJack, spy, 30, 10",
        "Name,Damage,Range,Capacity,Modes,Notes\nTom,2d6,5,100,sf",
    ],
)
def test_nothing_is_said_of_a_comma_that_can_only_part_two_cells(text):
    listing = read_either(text)
    assert not listing.faults
    assert not any("quotes" in remark for remark in listing.remarks)


def test_a_typo_is_not_blamed_on_a_comma():
    (fault,) = read_creatures(D20, "Name,Number,HP,AC\nRoc,1,200,1S").faults
    assert fault.field == "ac"


def test_a_ditto_mark_takes_nothing_from_a_shifted_row():
    listing = read_creatures(D20, "Name,HP,AC,Init\nRoc,1,200,15\nChick,ditto,12")
    assert [fault.field for fault in listing.faults] == ["", "hp"]


@pytest.mark.parametrize(
    "rows",
    [
        "Jack,10,15\nJill,12,14,1",
        "Jack, 10,15\nJill,12, 14,1",
        "Party,,,,,,\nJack,10,15,,\nJill,12,14,1,",
        "Jack,10,15,\nJill,12,14,1\nRat,1",
    ],
)
def test_rows_may_leave_off_their_last_cells(rows):
    jack, jill, *_ = read_creatures(D20, f"Name,HP,AC,DR,Init\n{rows}").creatures
    assert [(one.hp, one.ac, one.dr) for one in (jack, jill)] == [(10, 15, None), (12, 14, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,,HP,AC\nJack,10,15",
        ",Name,HP,AC\nJack,10,15\nJill,12,14",
        "Name,HP (max, rested),AC,DR\nJack,10,15,\nJill,12,14,1",
        "Name,HP (max, rested),AC,DR\nJack,10,15,1",
        "Name,Race, Class,HP,AC\nJack,spy,10,15",
        "Name, HP, max, AC, DR\nJack, 10, 15, 1\nJill, 12, 14",
        "|Name||HP|AC|\n|-|-|-|\n|Jack|10|15|\n|Jill|12|14|",
    ],
)
def test_a_stray_separator_in_the_header_is_refused(text):
    with pytest.raises(InputError, match=r"the header in row 1 has \d cells"):
        read_creatures(D20, text)


def test_a_title_that_may_be_split_is_named_by_the_column_that_no_row_reaches():
    (remark,) = read_creatures(D20, "Name, Race, Class, HP, AC\nJack, spy, 10, 15").remarks
    assert remark.startswith('No row reaches the column "AC". If a title before it is split')


@pytest.mark.parametrize("header", ["Name,Class,HP,AC,Notes", "Name,Class,HP,AC,"])
def test_a_header_may_be_longer_than_every_row(header):
    found = read_creatures(D20, f"{header}\nJack,spy,10,15\nJill,cop,12,14").creatures
    assert [(one.hp, one.ac) for one in found] == [(10, 15), (12, 14)]


@pytest.mark.parametrize(("separator", "metres"), [(",", "4.5"), (";", "4,5"), ("\t", "4,5")])
def test_a_comma_that_parts_nothing_stays_in_its_cell(separator, metres):
    out = io.StringIO()
    rows = [["Name", "HP", "Speed (m)", "DR"], ["Roc, elder", "1,000", metres, ""]]
    csv.writer(out, delimiter=separator).writerows(rows)
    (roc,) = read_creatures(D20, out.getvalue()).creatures
    assert (roc.name, roc.hp, roc.speed) == ("Roc, elder", 1000, 15)


def test_a_blank_cell_among_spaces_is_known_by_its_place():
    text = "Name      HP   AC   DR\nJack      10        2\nOld Jill   9   15\n"
    found = read_creatures(D20, text).creatures
    assert [(one.hp, one.ac, one.dr) for one in found] == [(10, None, 2), (9, 15, None)]


@pytest.mark.parametrize(
    ("text", "copies", "is_guess"),
    [
        ("#,Name,HP,Qty\n1,A,5,3\n2,B,5,4", [3, 4], False),
        ("No.,Name,HP,Number\n1,A,5,3\n2,B,5,4", [3, 4], False),
        ("Number,Name,HP\n2,A,5\n6,B,5", [2, 6], False),
        ("#,Name,HP\n6,A,5\n2,B,5", [6, 2], True),
    ],
)
def test_copies_are_told_from_row_numbers(text, copies, is_guess):
    found = read_creatures(D20, text).creatures
    assert [one.copies for one in found] == copies
    assert ("number of copies" in creature_remarks(found[0])[0]) == is_guess


@pytest.mark.parametrize("text", ["Number,Name,HP\n1,A,5\n2,B,5", "Name,#,HP\nA,1,5\nB,2,5"])
def test_two_rows_that_count_one_and_two_may_only_be_numbered(text):
    _, second = read_creatures(D20, text).creatures
    assert (second.copies, "number of copies" in second.guesses[0]) == (2, True)


@pytest.mark.parametrize("damage", ["2d62/x3", "2d62 fire", "1d4+2d62"])
@pytest.mark.parametrize(
    "form", ["Name,Damage,Range,Capacity,Modes\nA,{},30,5,S", "Name,HP,Weapon,Dmg\nA,5,club,{}"]
)
def test_a_footnote_that_ran_into_a_die_is_a_fault(form, damage):
    (fault,) = read_either(form.format(damage)).faults
    assert fault.reason.startswith('"2d62" looks like 2d6 with footnote 2.')


@pytest.mark.parametrize(
    ("weapon", "ranged"), [("Longbow", True), ("sling", True), ("elbow", False)]
)
def test_a_bow_in_a_column_of_weapons_is_ranged(weapon, ranged):
    (archer,) = read_creatures(D20, f"Name,Weapon,Attack,Damage\nA,{weapon},+2,1d8").creatures
    assert [attack.ranged for attack in archer.attacks] == [ranged]


def test_a_row_of_units_may_repeat_the_headers():
    (ox,) = read_creatures(D20, "Name,HP,Speed (m)\n,,m\nOx,5,9").creatures
    assert ox.speed == 30
