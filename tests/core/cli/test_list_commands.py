"""The commands that read a list of guns or creatures, or print one."""

import json
import re

import openpyxl
import pytest

from firearms_core.cli import main
from firearms_core.rules import RULE_SETS
from tests.core.cli.running import ARMOURY, LISTS, ROOT

BLOCKS = ROOT / "tests" / "cases" / "stat-blocks"
HEADER = "name,damage,increment,capacity,recoil,penetration,modes"


def test_weapons_lists_built_in_guns_and_then_the_groups_own(run):
    guns = json.loads(run("weapons d20 --json", ARMOURY))
    assert [gun["id"] for gun in guns[:-3]] == list(RULE_SETS["d20"].gun_types)
    assert guns[-2] == {
        "id": "sturmgewehr-ausfuhrung-b",
        "name": "Sturmgewehr, Ausführung B",
        "magazine": False,
        "damage": "2d8+1",
        "increment": 70,
        "capacity": 30,
        "accuracy": 2,
        "recoil": 2,
        "penetration": 7,
        "threat": 20,
        "multiplier": 2,
        "modes": ["sf", "b3"],
        "ammunition": "",
    }


@pytest.mark.parametrize("command", ["odds", "roll", "compare", "card"])
def test_every_command_takes_an_armoury(run, command):
    assert "Cañón de mano" in run(command, ARMOURY, "--weapon", "Canon de mano")


def test_weapons_gives_distances_in_the_groups_units_and_numbers_in_json(run, tmp_path):
    (tmp_path / "guns.csv").write_text(f"{HEADER},Price\nNagant,2d6,10 m,7,3,4,sf,$9")
    armoury = f"--armoury={tmp_path / 'guns.csv'}"
    rows = [line.split() for line in run("weapons --units=m", armoury).splitlines() if line]
    assert (rows[1][3], rows[-2][3]) == ("3", "10")
    nagant = json.loads(run("weapons --json", armoury))[-1]
    assert (nagant["increment"], nagant["notes"]) == (pytest.approx(100 / 3), {"Price": "$9"})


def test_wide_letters_keep_the_columns_in_line(run, tmp_path):
    rows = [f"{name},2d6,30,7,3,4,sf" for name in ("南部十四年式", "Nambu Type 9")]
    (tmp_path / "guns.csv").write_text("\n".join([HEADER, *rows]), encoding="utf-8")
    out = run("weapons", f"--armoury={tmp_path / 'guns.csv'}")
    gaps = [re.search(f"{name}( +)2d6", out)[1] for name in ("南部十四年式", "Nambu Type 9")]
    assert gaps[0] == gaps[1]


def test_a_guessed_code_page_is_reported_and_can_be_named(capsys, tmp_path):
    (tmp_path / "guns.csv").write_bytes(f"{HEADER}\nŠkorpion,2d4,40,20,1,4,sf".encode("cp1250"))

    def read(*flags):
        assert main(["weapons", f"--armoury={tmp_path / 'guns.csv'}", "--json", *flags]) == 0
        out, err = capsys.readouterr()
        return json.loads(out)[-1]["name"], err

    guessed, remark = read()
    assert f'it gives "{guessed}"' in remark and "--encoding=NAME" in remark
    assert read("--encoding=Windows-1250") == ("Škorpion", "")
    assert read("--encoding=cp1251") == ("Љkorpion", "")


def test_a_code_page_leaves_a_unicode_list_alone(run):
    assert "Cañón de mano" in run("weapons --encoding=cp1251", ARMOURY)


def test_a_workbook_opens_directly(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(HEADER.split(","))
    book.active.append(["Škorpion", "2d4", 40, 20, 1, 4, "sf"])
    book.save(tmp_path / "guns.xlsx")
    gun = json.loads(run("weapons --json", f"--armoury={tmp_path / 'guns.xlsx'}"))[-1]
    assert (gun["name"], gun["capacity"]) == ("Škorpion", 20)


def test_a_handout_has_the_groups_guns_or_else_the_built_in_ones(run):
    def names(*flags):
        return [row[0] for row in json.loads(run("handout --json", *flags))["tables"][0]["rows"]]

    built_in = [gun_type.name for gun_type in RULE_SETS["d20"].gun_types.values()]
    own = ["Revolver modèle 1892", "Sturmgewehr, Ausführung B", "Cañón de mano"]
    assert [names(), names(ARMOURY), names(ARMOURY, "--built-in")] == [
        built_in,
        own,
        own + built_in,
    ]
    out = run("handout --format=worldanvil --site=https://example.org --b5-bonus=6 --title=Kit")
    assert out.startswith("[b]Kit[/b]")
    assert "[url:https://example.org/#rules=d20&weapon=uzi&b5_bonus=+6]Uzi[/url]" in out


def test_creatures_prints_what_was_found_with_numbers_as_numbers(run):
    (guard,) = json.loads(run("creatures d20 --json", str(BLOCKS / "run-in.txt")))
    found = {"name": "Warehouse Guard", "hp": 15, "ac": 15, "dr": 1, "initiative": 1}
    assert guard.items() >= (found | {"attack": [2], "weapon": "beretta-92f"}).items()
    assert len(json.loads(run("creatures --json", str(BLOCKS / "creatures.csv")))) == 7


def test_creatures_shows_what_was_taken_and_what_was_not_found(run):
    out = run("creatures d20 --units=m", str(BLOCKS / "labelled.txt"))
    assert re.search(
        r"Rooftop Marksman +38 +18 +\+7 +9 m +\+9/\+4 +Remington 700 +knife", out, re.I
    )
    assert "Not found: Side." in out


def test_creatures_knows_the_groups_guns_and_names_a_bad_row(run, tmp_path):
    path = tmp_path / "foes.csv"
    path.write_text("Name,HP,Gun\nBandit,9,Canon de mano")
    assert json.loads(run("creatures --json", str(path), ARMOURY))[0]["weapon"] == "canon-de-mano"
    path.write_text("Name,HP,Gun\nBandit,lots,Uzi")
    assert 'row 2, column "HP"' in run("creatures", str(path), status=2)


def test_a_bad_list_is_named_by_row_and_column(run):
    message = run("weapons d20", f"--armoury={LISTS / 'one-bad-row.csv'}", status=2)
    assert 'row 3, column "damage"' in message


def test_other_units_change_how_a_list_is_written_and_not_how_it_is_read(capsys):
    assert main(["weapons", "d20", ARMOURY, "--csv", "--units=metres"]) == 0
    out, err = capsys.readouterr()
    assert '"2d6","9 m"' in out
    assert 'such as "30", are read in ft. If they are in metres, add (m)' in err
