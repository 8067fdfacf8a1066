"""Whole pages of stat blocks, in the reference documents' layouts. The creatures are made up."""

import pytest

from firearms_core.creature_lists import read_creatures
from firearms_core.rules import RULE_SETS


def read(text):
    return read_creatures(RULE_SETS["d20"], text).creatures


def summary(text):
    return [(c.name, c.hp, c.ac, c.dr, [one.name for one in c.attacks]) for c in read(text)]


def moths(first, second):
    return [
        ["", first, second],
        ["", "Small Vermin", "Large Vermin"],
        ["Hit Dice:", "1d8 (4 hp)", "4d8 (18 hp)"],
        ["Armor Class:", "12 (+2 Dex),\ntouch 12", "15 (+5 natural),\ntouch 10"],
        ["Full Attack:", "Nip +1 melee (1d3)", "Horn +5 melee (1d8)"],
        ["Special Qualities:", "Scent", "Damage reduction 5/magic"],
    ]


def moths_read(first, second):
    return [(first, 4, 12, None, ["Nip"]), (second, 18, 15, 5, ["Horn"])]


def copied(rows):
    return "\n".join("\t".join(row) for row in rows)


def source(rows, gap="", cell="<td>{}</td>"):
    cells = ([cell.format(text.replace("\n", "<br>")) for text in row] for row in rows)
    return gap.join(["<table>", *(gap.join(["<tr>", *row, "</tr>"]) for row in cells), "</table>"])


@pytest.mark.parametrize(
    "written",
    [
        copied,
        lambda rows: copied(rows).lstrip(),
        source,
        lambda rows: source(rows, "\n  "),
        lambda rows: source(rows, "\n", "<td><p><i>{}</i></p></td>"),
        lambda rows: source(rows, cell="<td>{}").replace("</tr>", ""),
    ],
)
def test_tables_that_follow_each_other_keep_their_own_headings_and_columns(written):
    page = f"{written(moths('Ash Moth', 'Ash Queen'))}\n{written(moths('Fen Moth', 'Fen Queen'))}"
    assert summary(page) == moths_read("Ash Moth", "Ash Queen") + moths_read(
        "Fen Moth", "Fen Queen"
    )


@pytest.mark.parametrize("stray", [["", "rare", "rare"], ["Notes: —", "—"]])
def test_a_stray_row_does_not_give_one_creature_the_attacks_of_all(stray):
    rows = moths("Ash Moth", "Ash Queen")
    rows.insert(4, stray)
    assert summary(copied(rows)) == moths_read("Ash Moth", "Ash Queen")


@pytest.mark.parametrize(("row", "speeds"), [("20 ft.", [20, 20]), ("20 ft.\t", [20, None])])
def test_a_cell_spans_the_columns_only_if_no_empty_one_follows(row, speeds):
    found = read(f"{copied(moths('Ash Moth', 'Ash Queen'))}\nSpeed:\t{row}")
    assert [creature.speed for creature in found] == speeds


@pytest.mark.parametrize(
    "page",
    [
        "<hr>\n<h2>Mud Imp</h2>\n<p><b>CR</b> 1; <b>hp</b>\n<s>30</s>8;\nDefense 16</p>",
        "<script>\nlet a = 'hp 3'\n</script>\n<div>Mud Imp<br>\nhp&nbsp;8<br>\nDefense 16</div>",
        "Imps are small.\n\n## Mud Imp\n\n" + source([["hp", "8"], ["Defense", "16"]]),
    ],
)
def test_the_source_of_a_page_is_read_as_it_is_shown(page):
    listing = read_creatures(RULE_SETS["d20"], page)
    assert [(c.name, c.hp, c.ac) for c in listing.creatures] == [("Mud Imp", 8, 16)]
    assert "Mud Imp" in page.splitlines()[listing.rows[0].place.row - 1]


def test_a_table_of_stats_and_values_is_named_by_its_heading():
    def table(name, rows, lead=""):
        lines = "\n".join(f"| {row} |" for row in rows.split(";"))
        return f"## {name}\n\n{lead}| Stat | Value |\n|---|---|\n{lines}\n\n"

    whole = (
        "CR | 2;Size | Medium-size;Type | magical beast;hp | {};Defense | 14;Flat-Footed | 11;"
        "Defense Breakdown | +3 Dex;Atk | +3 melee (1d4, horn);Cha | 8"
    )
    changed = "Init | +4;Defense | 17;Atk | +5 melee (1d6, bite)"
    page = (
        table("Goatling", whole.format(9))
        + table("Goatling by Night", changed, "As by day except:\n\n")
        + table("Old Goat", whole.format(20))
    )
    assert summary(page) == [
        ("Goatling", 9, 14, None, ["horn"]),
        ("Goatling by Night", None, 17, None, ["bite"]),
        ("Old Goat", 20, 14, None, ["horn"]),
    ]
    assert read(page)[0].flat_footed == 11


def test_a_small_table_of_names_does_not_hide_the_blocks_of_its_page():
    aside = source([["Creature", "Damage"], ["Small", "1d4"]])
    page = f"{source(moths('Ash Moth', 'Ash Queen'))}\n\n{aside}"
    assert summary(page) == moths_read("Ash Moth", "Ash Queen")
    assert [creature.name for creature in read(aside)] == ["Small"]


def test_a_template_is_no_creature():
    template = "Mossy Creature\n\nChallenge Rating: HD 2 or less, the same; HD 3 to 6, one more."
    assert summary(f"Imp: CR 1; hp 8; Defense 16.\n\n{template}") == [("Imp", 8, 16, None, [])]


def test_a_5e_block_as_a_printed_page_breaks_it():
    (hag,) = read(
        "Reed Hag\nSmall Fey, Neutral\nAC 13 Initiative +1 (11)\nHP 22 (4d8 + 4)\nTraits\n"
        "Her Jar.\nThe jar has AC 15, HP 20, and a lid.\nActions\nRake (Marsh Form Only): Melee\n"
        "Attack Roll: +7 , reach 5 feet. Hit: 7 (1d8\n+ 3) Slash-\ning damage."
    )
    assert [(one.name, one.bonuses, str(one.damage)) for one in hag.attacks] == [
        ("Rake", (7,), "1d8+3")
    ]
