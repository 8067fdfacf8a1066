"""The command's flags, its help, and its messages for bad input."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firearms_core import __version__, odds
from firearms_core.cli import main
from firearms_core.rules import RULE_SETS
from firearms_core.schema import Owner

COMMANDS = ["odds", "roll", "compare", "weapons", "card", "handout", "creatures"]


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
