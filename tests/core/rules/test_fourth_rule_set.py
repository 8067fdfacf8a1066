"""A new rule set is one module and one table, dropped into a copy of the package."""

import json
import os
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

# Each test starts Python afresh on a copy of the package.
pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
FOURTH = ROOT / "tests" / "fixtures" / "fourth_rules"
SUPPRESSING = ["--weapon=henry", "--suppression", "--extra=3", "--attack=6", "--hp=8"]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python where `firearms_core` is the copy with the fourth rule set."""
    folder = tmp_path_factory.mktemp("fourth")
    shutil.copytree(ROOT / "firearms_core", folder / "firearms_core")
    for name in ("frontier.py", "frontier.csv"):
        shutil.copy(FOURTH / name, folder / "firearms_core" / "rules")
    path = os.pathsep.join([str(ROOT / "web"), str(ROOT)])
    env = {**os.environ, "PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"}

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def firearms(python):
    return lambda command, *flags: python("-m", "firearms_core", command, "frontier", *flags)


def test_the_product_does_not_know_it():
    sources = [
        *(ROOT / "firearms_core").rglob("*.py"),
        *(ROOT / "web").glob("firearms_page/**/*.py"),
    ]
    assert not [path for path in sources if "p_smoke" in path.read_text(encoding="utf-8")]


def test_the_command_gives_its_odds_its_own_chance_and_the_borrowed_one(firearms):
    odds = json.loads(firearms("odds", *SUPPRESSING, "--smoke-blind", "--cover=1", "--json"))
    assert (odds["to_hit"], odds["rounds"]) == ([6 - 2 - 4 - 1], 4)
    assert Fraction(odds["targets"][0]["p_hit"]) == Fraction(5, 20)
    assert (odds["p_smoke"], odds["p_suppressed"]) == ("3/10", "3/5")


def test_the_command_helps_rolls_and_compares(firearms):
    assert "--smoke-needed" in firearms("odds", "--help").partition("house rules:")[2]
    rolled = firearms("roll", *SUPPRESSING, "--smoke-needed=30", "--save-needed=30", "--seed=1")
    assert "the shooter is smoke-blind" in rolled and "the target is suppressed" in rolled
    compared = firearms("compare", *SUPPRESSING)
    assert all(word in compared for word in ("Fanning", "Smoke", "Suppress"))


def test_it_has_a_card_and_a_handout(firearms):
    card = json.loads(firearms("card", *SUPPRESSING, "--units=m", "--smoke-needed=8", "--json"))
    table, house_rules = card["tables"]
    rows = {heading: cells for heading, *cells in table["rows"]}
    assert table["head"][1:] == ["One shot", "Fanning", "One shot and 1-14 extra bullets"]
    assert (rows["0-45 m"], rows["45.1-90 m"]) == (["+0", "-3", "-2"], ["-2", "-5", "-4"])
    assert rows["Chance to be smoke-blind"] == ["40%", "45%", "40%"]
    assert ["Smoke check", "8", "6"] in house_rules["rows"]
    handout = firearms("handout", "--site=https://example.org/")
    assert "[Henry rifle](https://example.org/#rules=frontier&weapon=henry)" in handout


def test_it_has_a_best_plan(python):
    call = "best_plan(rules='frontier', attack=4, hp=1, turns=1, price=0, suppression=True)"
    source = f"import json, firearms_core; print(json.dumps(firearms_core.{call}.as_dict()))"
    plan = json.loads(python("-c", source))
    # Two shots that each hit on 14 beat one that hits on 11.
    assert plan["mean_down"] == pytest.approx(1 - 0.65**2)
    assert "fanning" in plan["choices"][0]["label"].lower()


def test_it_is_played_in_the_page_and_comes_back_from_a_save(python):
    assert python("-m", "tests.fixtures.fourth_rules.in_the_page") == "Black powder\n"


def test_it_has_a_forecast_in_which_its_own_condition_acts(python):
    source = """
from firearms_core import forecast
duel = [dict(name=side, side=side, hp=30, attack=4) for side in ("party", "foes")]
for needed in -9, 30:
    print(forecast(duel, rules="frontier", smoke_needed=needed, fights=300).mean_rounds)
"""
    clear, smoky = map(float, python("-c", source).split())
    assert smoky > 1.25 * clear
