"""Tables as rulebooks, blogs, web pages and workbooks have them."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core import InputError
from firearms_core.rules import RULE_SETS
from firearms_core.tables import Mends, open_file
from firearms_core.weapon_lists import read_list, write_list

LISTS = Path(__file__).parents[2] / "cases" / "weapon-lists"
D20, ELDRITCH, SUPPRESS = (RULE_SETS[rules] for rules in ("d20", "eldritch", "suppress"))
HEADER = ["name", "damage", "increment", "capacity", "recoil", "penetration", "modes"]
FIGURES = ["2d6", 30, 6, 3, 4, "sf"]
SRD = "Weapon\tDamage\tCritical\tRange Increment\tRate of Fire\tMagazine\tSize\tWeight\n"


def figures(listing, *names):
    assert listing.faults == ()
    return [tuple(model.figures[name] for name in names) for model in listing.models]


def sample(name, rule_set=D20):
    return read_list(rule_set, (LISTS / name).read_bytes())


def text_of(rows, separator="\t"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def test_a_ditto_mark_repeats_the_cell_above():
    models = sample("ditto-marks.tsv").models
    assert [(model.name, model.notes) for model in models] == [
        (name, (("notes", "rare"),)) for name in ("First", "Second", "Third")
    ]


@pytest.mark.parametrize("separator", "\t;,")
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["Gun {}", '"Gun {}', 'Gun {}"']), st.sets(st.integers(1, 7))),
        min_size=1,
        max_size=4,
    )
)
def test_ditto_and_inch_marks_swallow_no_row(separator, below):
    rows = [[*HEADER, "notes"], ["First", *FIGURES, "rare"]]
    for number, (name, dittos) in enumerate(below):
        row = [name.format(number), *FIGURES, 'barrel 6"']
        rows.append(['"' if index in dittos else cell for index, cell in enumerate(row)])
    listing = read_list(D20, text_of(rows, separator))
    assert figures(listing, "name", "damage", "modes") == [(r[0], "2d6", "sf") for r in rows[1:]]


def test_a_note_of_several_lines_is_still_one_cell():
    note = '"Seen in Rome,\nOslo, Bonn, Bern, Riga, Kyiv, Nice"'
    listing = read_list(D20, text_of([[*HEADER, "notes"], ["Colt", *FIGURES, note]], ","))
    assert listing.models[0].notes == (("notes", note.strip('"').replace("\n", " ")),)


def test_metres_and_a_decimal_comma():
    assert figures(sample("metres.csv"), "increment", "capacity") == [("90", "5")]


def test_the_srd_shape_gives_plain_names_modes_criticals_and_marked_estimates():
    listing = sample("srd-style.md")
    assert figures(listing, "name", "modes", "threat", "multiplier", "capacity", "ammunition") == [
        ("Harker 12", "sf df tf", "20", "2", "12", "9mm"),
        ("Wasp", "sf df tf b5 b10", "20", "2", "25", ".32"),
        ("Palm gun", "sf", "19", "2", "2", ""),
        ("Deck gun", "b5 b10", "19", "3", "50", ""),
    ]
    assert figures(listing, "recoil", "penetration")[1:] == [("2", "4"), ("5", "4"), ("4", "8")]
    assert {model.house for model in listing.models} == {frozenset({"recoil", "penetration"})}
    assert '"Wasp" from the Walther PPK' in listing.remarks[0]
    assert dict(listing.models[2].notes)["Footnote"] == "Made to order."
    assert read_list(D20, write_list(D20, listing.models)).models == listing.models


SRD_ROWS = (
    "Longarms (a feat is needed)\n"
    "Boomer* (12-ga shotgun)\t2d8\t20\t30 ft.\tS or A\t7 int\tLarge\t8 lb.\n"
    "Hose (medium machine gun)\t2d10\t19–20\t100 ft.\tA\tLinked\tHuge\t22 lb.\n"
    "Lobber\tVaries**\t—\t70 ft.\t1\t1 int.\tLarge\t8 lb.\n"
    "Bow (Archaic)\t1d8\t20\t40 ft.\t1\t—\tLarge\t8 lb.\n"
)


@pytest.mark.parametrize("separator", ["\t", " "])
def test_a_row_that_is_no_gun_is_left_out_by_name_and_a_belt_is_estimated(separator):
    listing = read_list(D20, (SRD + SRD_ROWS).replace("\t", separator))
    assert figures(listing, "name", "capacity", "ammunition", "threat") == [
        ("Boomer", "7", "12 gauge", "20"),
        ("Hose", "50", "", "19"),
    ]
    assert "capacity" in listing.models[1].house
    assert dict(listing.models[1].notes)["Size"] == "Huge"
    assert '5 ("Lobber") and 6 ("Bow (Archaic)")' in listing.remarks[2]


def test_guns_that_differ_only_in_brackets_keep_them():
    rows = [f"Twin ({calibre} revolver)\t2d6\t20\t30\tS\t6\tMed\n" for calibre in (".38", ".45")]
    names = figures(read_list(D20, SRD + "".join(rows)), "name")
    assert names == [("Twin (.38 revolver)",), ("Twin (.45 revolver)",)]


def test_the_srd_shape_is_named_as_a_list_for_other_rules():
    for rule_set in ELDRITCH, SUPPRESS:
        with pytest.raises(InputError, match="columns of the d20 rules"):
            sample("srd-style.md", rule_set)


@pytest.mark.parametrize("separator", ["\t", " "])
def test_the_blog_shape_gives_kinds_from_headings_and_a_gun_for_each_magazine(separator):
    text = (LISTS / "blog-style.tsv").read_text(encoding="utf-8").replace("\t", separator)
    names = ("name", "kind", "ammunition", "capacity", "rate", "concealable", "elephant")
    assert figures(read_list(ELDRITCH, text), *names) == [
        ("Harbour Special", "pistol", ".38", "5", "4", "yes", "no"),
        ("Old Thunder", "rifle", ".600", "1", "1", "no", "yes"),
        ("Coffee grinder (32-clip)", "smg", "9mm", "32", "6", "no", "no"),
        ("Coffee grinder (71-drum)", "smg", "9mm", "71", "6", "no", "no"),
    ]


def test_cells_parted_by_single_spaces_are_known_by_their_shape():
    text = (
        "Ammo Magazine Shots/round\n\nPistols\n\n\n"
        "Acme Model 10 .38 Special 6-cylinder, plain, double action 6\n"
        "Kranz C9 Long 7.63x25mm Kranz 10-magazine, semi-auto 6\n"
        "Pocket .22 Short 2 bullets 2 Concealable\n"
        "Shotguns\nFarm M1890 Twin 12 gauge 2 chambered, break action 2\n"
        "Yard 12 gauge 5 internal 1\n"
    )
    assert figures(read_list(ELDRITCH, text), "name", "ammunition", "capacity", "rate") == [
        ("Acme Model 10", ".38 Special", "6", "6"),
        ("Kranz C9 Long", "7.63x25mm Kranz", "10", "6"),
        ("Pocket", ".22 Short", "2", "2"),
        ("Farm M1890 Twin", "12 gauge", "2", "2"),
        ("Yard", "12 gauge", "5", "1"),
    ]
    assert {fault.row for fault in read_list(ELDRITCH, text + "Odd 5 6\n").faults} == {12}


def markdown(*names):
    rows = [HEADER, [":-:"] * 7, *([name, *FIGURES] for name in names)]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)


def test_markdown_is_read_as_it_is_shown():
    text = markdown(r"A \| B", "*C* &amp; `D`", "[E](e.html)<sup>2</sup>", "F <new>")
    assert figures(read_list(D20, text), "name") == [("A | B",), ("C & D",), ("E",), ("F <new>",)]


def test_no_markdown_row_or_cell_is_dropped():
    gapped = markdown("A", "B").replace("| B", "\n| B")
    text = f"{gapped}\n## Rifles\n{markdown('C')}\n## Armour\n\n| Vest | AC |\n|-|-|\n| Light | 2 |"
    listing = read_list(D20, text)
    assert [row.place.row for row in listing.rows] == [3, 5, 10]
    assert listing.remarks == ['Sheets or tables that lack a needed column: "Armour".']
    (fault,) = read_list(D20, markdown("A").replace("sf |", "sf | df |")).faults
    assert (fault.row, fault.column) == (3, "H")


def test_a_web_page_is_read_with_its_spans_and_without_its_scripts():
    page = """<h2>Ours</h2><table><thead><tr><th><th>Ammo<th>Magazine<th>Shots/<br>round</thead>
    <tr><td colspan=4><b>Rifles</b>
    <tr><td><a href=x>S&amp;W</a><sup>[1]</sup><script>1</script><td rowspan=2>.30<td>5<td>1
    <tr><td>Long
      Tom</td><td>8&nbsp;clip</td><td>2</td></tr></table>"""
    assert figures(read_list(ELDRITCH, page), "name", "kind", "ammunition", "capacity") == [
        ("S&W", "rifle", ".30", "5"),
        ("Long Tom", "rifle", ".30", "8"),
    ]


def web_page(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in (HEADER, *rows))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def wiki_page(*rows):
    return text_of([["", *row, ""] for row in (HEADER, ["---"] * 7, *rows)], "|")


@pytest.mark.parametrize("page", [web_page, wiki_page])
@pytest.mark.parametrize(
    "mark",
    [
        "<sup>2</sup>",
        '<sup class="reference"><a href="#n2"><span>[</span>2<span>]</span></a></sup>',
        "<sup><b>1</b>, 2</sup>",
        "<sup>[note a]</sup>",
        '<span style="vertical-align: super">2</span>',
        '<span style="display: none">2</span>',
        "<!-- 2 -->",
    ],
)
def test_a_footnote_mark_is_no_part_of_a_figure(page, mark):
    listing = read_list(D20, page(["A", f"10d6{mark}", f"30{mark}", 6, 3, 4, "sf"]))
    assert figures(listing, "damage", "increment") == [("10d6", "30")]


@pytest.mark.parametrize("page", [web_page, wiki_page])
@pytest.mark.parametrize("cell", ['3<a href="#n">2</a>', "3<small>2</small>", "3<sub>2</sub>"])
def test_the_digits_of_two_elements_are_not_one_number(page, cell):
    (fault,) = read_list(D20, page(["A", "2d6", 30, cell, 3, 4, "sf"])).faults
    assert fault.field == "capacity"


@pytest.mark.parametrize(
    ("page", "cell"),
    [
        *((page, f"<{tag}>30</{tag}>40") for page in (web_page, wiki_page) for tag in ("s", "del")),
        (web_page, "<strike><b>30</b></strike>40"),
        (web_page, '40<span style="text-decoration: line-through">30</span>'),
        (web_page, "<span hidden>30</span>40"),
        (wiki_page, "~~30~~40"),
    ],
)
def test_struck_text_is_named_and_not_used(page, cell):
    listing = read_list(D20, page(["A", "2d6", cell, 6, 3, 4, "sf"]))
    assert figures(listing, "increment") == [("40",)]
    (remark,) = listing.remarks
    assert "struck out" in remark and '("30")' in remark


def test_a_hidden_row_of_a_web_page_is_named_and_left_out():
    page = web_page(["Secret", *FIGURES], ["Open", *FIGURES])
    listing = read_list(D20, page.replace("<tr><td>Secret", "<tr hidden><td>Secret"))
    assert figures(listing, "name") == [("Open",)]
    assert '2 ("Secret, 2d6' in listing.remarks[0]


def test_a_markdown_footnote_becomes_a_note():
    text = wiki_page(["A", "10d6[^big]", 30, 6, 3, 4, "sf"]) + "\n[^big]: Loud\n"
    (gun,) = read_list(D20, text).models
    assert (gun.figures["damage"], gun.notes) == ("10d6", (("Footnote", "Loud"),))


def test_a_footnote_number_that_was_copied_as_a_plain_digit_is_a_fault():
    text = text_of([HEADER, ["A", "10d62", 30, 6, 3, 4, "sf"]])
    (fault,) = read_list(D20, text).faults
    assert "10d6 with footnote 2" in fault.reason
    meant = read_list(D20, text.replace("10d62", "10d62+0")).models
    assert meant[0].figures["damage"] == "10d62"
    assert read_list(D20, write_list(D20, meant)).models == meant


@pytest.mark.parametrize("page", [web_page, wiki_page])
@pytest.mark.parametrize("junk", ["<![ x", "<![if x]>", "<![x[", "<!x", "&#" + "9" * 5000])
def test_broken_markup_in_one_cell_spares_the_other_cells(page, junk):
    listing = read_list(D20, page(["A", *FIGURES], [f"B {junk}", *FIGURES], ["C", *FIGURES]))
    assert listing.guns.keys() >= {"A", "C"}
    assert [row.cells["damage"] for row in listing.rows] == ["2d6"] * 3


@pytest.mark.parametrize(
    "header",
    [
        "Name,Damage,Range (m),,Capacity\n,,Short,Long,",
        "Name,Damage,Range in metres,,Capacity\nName,Damage,Normal,Max,Capacity",
        ",,Range (m),,\nName,Damage,Short,Long,Capacity",
        "Name,Figures,Distance (m),,Ammo\n,Damage,Short,Long,Capacity",
    ],
)
def test_a_title_over_several_columns_gives_them_its_unit_in_every_table(header):
    listing = read_list(SUPPRESS, f"{header}\nA,1d8,15,30,6\n{header}\nB,1d8,15,30,6")
    assert figures(listing, "short", "long", "capacity") == [("10", "20", "6")] * 2


def test_a_second_header_starts_another_table():
    rows = [HEADER, ["A", *FIGURES], HEADER[::-1], [*FIGURES[::-1], "B"]]
    rows += [["Weapon", "Damage", "Critical"], ["Knife", "1d4", "19-20"]]
    listing = read_list(D20, text_of(rows))
    assert figures(listing, "name", "increment") == [("A", "30"), ("B", "30")]
    assert '6 ("Knife")' in listing.remarks[0]


def test_every_skipped_row_is_named():
    rows = [HEADER, *(["Note"] for _ in range(14)), ["A", *FIGURES], ["End"]]
    assert read_list(D20, text_of(rows)).remarks[0].endswith('11 ("Note"), 12 to 15 and 17.')


def test_a_guessed_code_page_is_reported_where_a_name_depends_on_it():
    text = text_of([HEADER, ["Škorpion", *FIGURES]])
    (remark,) = read_list(D20, text.encode("cp1250")).remarks
    assert "does not say how its letters are stored" in remark and "korpion" in remark
    assert open_file(text.encode("cp1250"), "cp1250").text == text
    assert read_list(D20, text.encode()).remarks == []
    assert (
        read_list(D20, text.replace("Š", "S").replace("30", "30’").encode("cp1250")).remarks == []
    )


def test_a_bad_cell_can_be_mended_or_its_row_left_out():
    listing = sample("one-bad-row.csv")
    mended = listing.mended(Mends({1: {"damage": "2d8/x3", "recoil": ""}}))
    assert figures(mended, "damage", "multiplier") == [("2d4", "2"), ("2d8", "3")]
    assert mended.models[1].house == {"recoil"}
    assert figures(listing.mended(Mends(included={1: False})), "name") == [("Pepperbox",)]


def test_a_mended_estimate_is_one_no_longer():
    listing = sample("srd-style.md").mended(Mends({0: {"recoil": "9"}}))
    assert (listing.models[0].figures["recoil"], listing.models[0].house) == ("9", {"penetration"})
