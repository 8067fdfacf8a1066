"""The `firearms` command."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firearms_core import __version__, compare, odds, roll
from firearms_core.cli import main
from firearms_core.cli.layout import MAX_BARS
from firearms_core.rules import RULE_SETS
from firearms_core.schema import Owner

ROOT = Path(__file__).parents[3]
LISTS = ROOT / "tests" / "cases" / "weapon-lists"
BLOCKS = ROOT / "tests" / "cases" / "stat-blocks"
ARMOURY = f"--armoury={LISTS / 'clean.csv'}"
HEADER = "name,damage,increment,capacity,recoil,penetration,modes"
COMMANDS = ["odds", "roll", "compare", "weapons", "card", "handout", "creatures"]


@pytest.fixture
def run(capsys):
    def run(line, *more, status=0):
        assert main([*line.split(), *more]) == status
        out, err = capsys.readouterr()
        assert not (status and out)
        return err if status else out

    return run


def in_a_process(*arguments, env=(), **streams):
    return subprocess.run(
        [sys.executable, "-m", "firearms_core", *arguments],
        cwd=ROOT,
        env={**os.environ, **dict(env)},
        stderr=subprocess.PIPE,
        check=False,
        **{"stdout": subprocess.PIPE, **streams},
    )


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "d20 --attack=+8/+3 --mode=df --damage-bonus=2",
            {"attack": "8/3", "mode": "df", "damage_bonus": 2},
        ),
        ("d20 --attack -2", {"attack": -2}),
        ("--attack -1/-6 d20", {"attack": [-1, -6]}),
        ("--damage_bonus 2 --AC 9", {"damage_bonus": 2, "ac": 9}),
        ("--rules=suppress --dirt", {"rules": "suppress", "dirt": True}),
        ("eldritch --aim --shots 2", {"rules": "eldritch", "aim": True, "shots": 2}),
        ("--aim eldritch", {"rules": "eldritch", "aim": True}),
        ("eldritch --aim no --no-jams", {"rules": "eldritch", "jams": False}),
        ("d20 --ac=", {}),
        ("--no-jams eldritch --flee -10", {"rules": "eldritch", "jams": False, "flee": -10}),
        (
            "--suppression d20 --weapon uzi --extra 2",
            {"suppression": 1, "weapon": "uzi", "extra": 2},
        ),
    ],
)
def test_flags_are_the_librarys_fields(run, line, fields):
    assert json.loads(run(f"odds --json {line}")) == odds(**fields).as_dict()


def test_odds_prints_the_breakdown_the_odds_and_a_histogram(run):
    out = run("odds d20 --weapon=uzi --mode=b5 --attack=4 --hp=1")
    assert "+4 attack, +2 Accuracy, +3 5-round burst (house value)" in out
    assert "Chance to hit    75%" in out
    assert "Chance to drop   75%" in out
    assert "     0     25%      100%  ####" in out


def test_odds_prints_each_target_and_the_rule_sets_own_results(run):
    sweep = run("odds eldritch --weapon=thompson --targets=2 --ac=12/14 --aim")
    assert "Target 2 at 20 ft: AC 14" in sweep
    assert "Chance to jam" in sweep
    assert "Aiming takes the whole turn" in sweep
    assert "Chance suppressed in the dirt   20%" in run("odds suppress")


@pytest.mark.parametrize(
    "line", ["--weapon=minigun --range=5", "--damage=20d100", "--dr=99", "--damage=5"]
)
def test_the_histogram_is_short_and_holds_every_total(run, line):
    bars = run(f"odds d20 {line}").partition("At least\n")[2].splitlines()
    assert 1 <= len(bars) <= MAX_BARS + 2
    shares = [float(bar.split()[1].strip("<>%")) for bar in bars]
    assert sum(shares) == pytest.approx(100, abs=len(bars) / 10)


def test_a_seed_repeats_the_librarys_roll(run):
    rolled = roll(seed=7, mode="tf", attack=9).as_dict()
    assert json.loads(run("roll d20 --mode=tf --attack=9 --seed=7 --json")) == rolled
    told = run("roll d20 --mode=tf --attack=9 --seed 7")
    assert f"The target takes {rolled['targets'][0]['damage']} damage." in told


@pytest.mark.parametrize(
    "pin",
    [
        "weapon=uzi&mode=b5",
        "#weapon=uzi&mode=b5",
        "https://example.org/embed.html?a=b#rules=d20&weapon=uzi&mode=b5&theme=dark&pin=x",
    ],
)
def test_a_pin_is_a_link_or_its_fragment(run, pin):
    expected = compare(hp=9, pins=[{"weapon": "uzi", "mode": "b5"}])
    assert json.loads(run("compare d20 --hp=9 --json --pin", pin)) == expected.as_dict()
    out = run("compare d20 --hp=9 --pin", pin)
    assert expected.verdict.sentence in out.replace("\n", " ")
    assert "Pin 1 is Uzi: 5-round burst" in out


def test_compare_counts_every_target_and_says_so(run):
    out = run("compare d20 --mode=df --targets=2 --attack=20 --hp=1 --ac=10/11 --range=10")
    assert re.search(r"> Double fire +\+16/\+16 +1\.90 +\S+ +1\.90 ", out)
    assert "Target 2 at 10 ft: AC 11" in out and "means over all of them" in out


def test_a_pin_with_other_house_rules_has_its_own_chances(run):
    out = run("compare d20 --pin=weapon=uzi&suppression=yes&extra=3")
    head, first, *_, pin = out.split("\n\n")[2].splitlines()
    place = head.index("Suppressed") + len("Suppressed")
    assert (first[:place][-2:], pin[:place][-4:]) == (" -", " 60%")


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


def test_an_exported_list_can_be_piped_back_in(run):
    exported = in_a_process("weapons", ARMOURY, "--csv", env={"PYTHONIOENCODING": "ascii"}).stdout
    again = in_a_process("weapons", "--armoury", "-", "--json", input=exported).stdout
    assert json.loads(again) == json.loads(run("weapons --json", ARMOURY))


@pytest.mark.parametrize(
    "site", ["https://example.org/guns", "https://example.org/guns/index.html#a=b"]
)
def test_a_card_links_to_the_site_given(run, site):
    out = run(f"card d20 --weapon=uzi --format=BBCode --site={site}")
    assert "[url=https://example.org/guns/#rules=d20&weapon=uzi]" in out


def test_a_card_without_a_site_says_how_to_get_its_link(capsys):
    assert main(["card", "suppress", "--format=html"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith('<div class="weapon-card">')
    assert "--site=URL" in err


@pytest.mark.parametrize("rule_set", RULE_SETS.values())
def test_help_names_every_field(run, rule_set):
    words = run(f"odds {rule_set.rules} --help").split()
    assert {f"--{name.replace('_', '-')}" for name in ("weapon", *rule_set.fields)} <= set(words)


@pytest.mark.parametrize("rule_set", RULE_SETS.values())
@pytest.mark.parametrize("command", ["odds", "handout"])
def test_help_has_the_house_rules_in_a_group_of_their_own(run, command, rule_set):
    group = run(f"{command} {rule_set.rules} --help").partition("\nhouse rules:")[2]
    flags = [line.split()[0] for line in group.splitlines() if line.startswith("  --")]
    assert flags == [f"--{name.replace('_', '-')}" for name in rule_set.fields_of(Owner.HOUSE)]


def test_the_version_is_the_librarys(run):
    assert run("--version") == f"firearms {__version__}\n"


@pytest.mark.parametrize("command", ["odds", "roll", "compare", "card", "weapons", "handout"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_distance_is_in_the_groups_units(run, command, rules):
    words = set(re.findall(r"\w+", run(f"{command} {rules} --units=metres")))
    assert not words & {"ft", "feet", "square", "squares"}


def test_odds_names_the_house_rules_and_marks_where_they_act(run):
    out = run("odds --increment-penalty=3 --critical=auto --cover=4 --concealment=20 --units=m")
    assert "House rules - Range penalty: 3; Criticals: Automatic; Distances: Metres." in out
    assert "-3 range (house rule), -4 cover" in out
    assert "critical on 20 (house rule): 4d6" in out
    assert "Target at 9 m: AC 15, cover 4, 20% concealment" in out


@pytest.mark.parametrize("command", ["odds", "roll", "compare"])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_plain_attack_is_told_with_no_gun_range_or_ammunition(run, command, rules):
    out = run(f"{command} {rules} --plain=1d6+2 --name=Bite --hp=5")
    assert out.startswith("Bite - ")
    assert not re.search(r"\bft\b|squares|rounds? spent|jam|suppress\b|Reload", out)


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


@pytest.mark.parametrize("line", ["", "--help", "-h", "help"])
def test_the_overview_names_every_command(run, line):
    assert set(COMMANDS) <= set(run(line).split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ods", "Did you mean odds?"),
        ("--json", "Begin with odds"),
        ("odds d21", "rules: "),
        ("odds d20 --rules=suppress", "rules: it is given twice"),
        ("odds d20 --recoyl=3", "Did you mean recoil?"),
        ("odds d20 --att=3", "Did you mean attack?"),
        ("odds d20 --jsn", "Did you mean --json?"),
        ("odds d20 --aim", "It belongs to eldritch"),
        ("odds d20 --ac", "ac: give it a value"),
        ("odds d20 --ac=1 --ac=2", "ac: it is given twice"),
        ("odds d20 --weapon Glock 17", "quotes around"),
        ("odds d20 --json=no", "json: it takes no value"),
        ("odds d20 --seed=7", "only `firearms roll`"),
        ("odds d20 --mode=tf --loaded=2", "loaded: "),
        ("odds d20 --armoury=missing.csv", "cannot read 'missing.csv'"),
        ("odds d20 --armoury=.", "cannot read '.'"),
        ("roll d20 --seed=seven", "seed: "),
        ("compare d20 --pin=weapon=glok", "Did you mean Glock 17?"),
        ("compare d20 --pin=https://example.org/?a=b", "holds no scenario"),
        ("compare d20 --pin=rules=suppress", "same rules"),
        ("compare d20" + " --pin=ac=9" * 5, "the most is 4"),
        ("weapons d20 --ac=9", "takes only --json"),
        ("handout d20 --unit=m", "Did you mean --units?"),
        ("handout d20 --b5-bonus=x", "b5_bonus: "),
        ("handout d20 --title=" + "x" * 201, "title: that is too long"),
        ("creatures d20", "Write `firearms creatures d20 FILE`"),
        ("creatures d20 missing.txt", "creatures: cannot read 'missing.txt'"),
        ("creatures d20 missing.txt --encoding=rot13", "Give cp1252, cp1250"),
        ("odds d20 --extra=2", "Give suppression=yes"),
        ("card d20 --format=pdf", "mediawiki, markdown, bbcode, worldanvil or html"),
        ("card d20 --site=example.org", "whole address"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, line, message):
    assert message in run(line, status=2)


def test_a_bad_list_is_named_by_row_and_column(run):
    message = run("weapons d20", f"--armoury={LISTS / 'one-bad-row.csv'}", status=2)
    assert 'row 3, column "damage"' in message


WORDS = [*RULE_SETS, "--", "-", "--=", "--json", "--aim", "--name", "--pin", "--seed", "--site"]


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(COMMANDS), st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=3)
)
def test_any_arguments_give_an_answer_or_a_message(capsys, command, words):
    status = main([command, *words])
    out, err = capsys.readouterr()
    assert (status == 0 and out) or (status == 2 and err.startswith("firearms: "))


def test_a_terminal_that_cannot_show_a_name_gets_escapes():
    done = in_a_process("weapons", ARMOURY, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"Ca\xf1\xf3n de mano" in done.stdout


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = in_a_process("weapons", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("stream", "status"), [("stdout", 141), ("stdin", 2)])
def test_a_stream_that_was_never_opened_is_no_crash(monkeypatch, stream, status):
    monkeypatch.setattr(sys, stream, None)
    assert main(["weapons", "--armoury=-" if stream == "stdin" else "--json"]) == status


def test_other_units_change_how_a_list_is_written_and_not_how_it_is_read(capsys):
    assert main(["weapons", "d20", ARMOURY, "--csv", "--units=metres"]) == 0
    out, err = capsys.readouterr()
    assert '"2d6","9 m"' in out
    assert 'such as "30", are read in ft. If they are in metres, add (m)' in err


def test_an_unknown_ac_gives_rows_and_readings_and_no_single_chance(run):
    assert re.search(r"^15 +55% ", run("odds --attack 5 --ac ?"), re.MULTILINE)
    assert json.loads(run("odds --ac ? --json")) == odds(ac="?").as_dict()
    rolled = run("roll --weapon hk-mp5 --mode b3 --attack 5 --ac ? --seed 0")
    assert "= 24: one bullet at AC 24, two at 21, three at 18" in rolled
    assert "takes" not in rolled
    assert "standard fire at 21 to 22." in run("compare --attack 4 --ac 10-22")
    assert "unknown" in run("plan --ac ? --hp 9", status=2)
