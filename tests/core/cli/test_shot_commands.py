"""What `odds`, `roll`, `compare` and `card` print for one shot."""

import json
import re

import pytest

from firearms_core import compare, odds, roll
from firearms_core.cli import main
from firearms_core.cli.layout import MAX_BARS
from firearms_core.rules import RULE_SETS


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


def test_an_unknown_ac_gives_rows_and_readings_and_no_single_chance(run):
    assert re.search(r"^15 +55% ", run("odds --attack 5 --ac ?"), re.MULTILINE)
    assert json.loads(run("odds --ac ? --json")) == odds(ac="?").as_dict()
    rolled = run("roll --weapon hk-mp5 --mode b3 --attack 5 --ac ? --seed 0")
    assert "= 24: one bullet at AC 24, two at 21, three at 18" in rolled
    assert "takes" not in rolled
    assert "standard fire at 21 to 22." in run("compare --attack 4 --ac 10-22")
    assert "unknown" in run("plan --ac ? --hp 9", status=2)
