"""`firearms forecast`, on a list and on a backup."""

import json
from dataclasses import replace

import pytest

from firearms_core import forecast
from firearms_core.campaigns import Campaign, SavedState
from firearms_core.cli import main, progress
from firearms_core.creature_lists import read_creatures
from firearms_core.fight import roster
from firearms_core.forecasting.reading import read_matchup
from firearms_core.rules import RULE_SETS
from firearms_core.saves import backup

ROWS = """name,side,hp,ac,attack,gun,copies
Flo,party,14,12,3,thompson,1
Thug,foes,8,12,2,colt-detective,2"""
LISTING = read_creatures(RULE_SETS["eldritch"], ROWS)


@pytest.fixture
def run(tmp_path, capsys):
    fight = replace(read_matchup(LISTING, {}).combat, has_board=True, shooter_id=1)
    campaign = Campaign(fight, "Arkham")
    for name in "Docks", "Cellar":
        campaign = campaign.with_new_encounter(name, from_the_foes=True)
    campaign = campaign.with_fight(roster.without_foes(fight))
    files = {
        "LIST": ROWS,
        "BACKUP": backup(SavedState({"a": campaign}, ("a",))),
        "CUT": '{"version',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    def run(line, status=0):
        words = [str(tmp_path / word) if word in files else word for word in line.split()]
        assert main(["forecast", "--fights=200", *words]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


@pytest.mark.parametrize("source", ["eldritch LIST", "BACKUP --encounter=docks"])
def test_json_has_the_librarys_figures(run, source):
    printed = run(f"{source} --json --seed=5 --surprise=party --reload-turns=2")
    wanted = forecast(LISTING, fights=200, seed=5, surprise="party", reload_turns=2)
    assert json.loads(printed) == wanted.as_dict()


def test_the_text_has_the_summary_each_row_and_the_margin(run):
    text = run("eldritch LIST")
    assert text.startswith("Flo drops in ") and "Thug 2" in text and "about 7 points" in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("BACKUP", 'several. Give --encounter with a name, such as "Docks" or "Cellar"'),
        ("BACKUP --encounter=Attic", 'none is called "Attic"'),
        ("d20 BACKUP", "none under the d20 rules"),
        ("CUT", "that backup cannot be read"),
        ("eldritch LIST --encounter=Docks", "only a backup"),
    ],
)
def test_what_cannot_be_forecast_is_refused(run, line, message):
    assert message in run(line, status=2)


def test_a_long_run_shows_how_far_it_is(run, monkeypatch):
    seconds = iter(range(10**6))
    monkeypatch.setattr(progress, "monotonic", lambda: next(seconds))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "of 200... " in run("eldritch LIST")
