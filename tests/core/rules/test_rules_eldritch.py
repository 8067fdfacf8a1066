"""Eldritch Americana, rule by rule."""

from fractions import Fraction

import pytest

from firearms_core.engine import breakdown
from firearms_core.reading.fields import read_scenario
from tests.core.support import answer, fields, figure, refusal

RULES = "rules=eldritch&"


def scenario(text):
    return read_scenario(fields(RULES + text))


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("", 10),
        ("aim=yes", 20),
        ("aim=yes&scope=yes&tripod=yes", 20),
        ("weapon=thompson&aim=yes", 20),
        ("weapon=bar", 10),
        ("weapon=bar&scope=yes", 10),
        ("weapon=bar&aim=yes", 20),
        ("weapon=bar&aim=yes&scope=yes", 50),
        ("weapon=bar&tripod=yes", 20),
        ("weapon=bar&tripod=yes&aim=yes", 40),
        ("weapon=bar&tripod=yes&aim=yes&scope=yes", 100),
    ],
)
def test_each_full_step_of_range_is_minus_1(text, step):
    lines = [answer(f"{RULES}{text}&shots=2&range={feet}")["to_hit"] for feet in (step - 1, step)]
    assert lines == [[2], [1]]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("shots=6", "1d6+6"),
        ("weapon=thompson&shots=3", "1d6+3"),
        ("weapon=bar&shots=2", "1d10+2"),
        ("weapon=nitro-express", "2d10+1"),
        ("weapon=remington-double&shots=2&range=59", "3d6-5"),
    ],
)
def test_damage_follows_the_kind_and_the_rounds_fired(text, dice):
    assert breakdown.damage_dice(scenario(text).plan) == dice


def test_range_costs_a_shotgun_damage_down_to_0_and_nothing_to_hit():
    found = answer(RULES + "weapon=remington-double&shots=2&range=100000&aim=yes")
    assert (found["to_hit"], found["targets"][0]["damage"]) == ([2], {"0": "1"})


def test_there_are_no_criticals():
    assert max(map(int, answer(RULES)["targets"][0]["damage"])) == 7


def test_each_still_target_is_plus_4():
    sweep = RULES + "weapon=thompson&targets=2&range=0&"
    assert answer(sweep + "still=yes")["to_hit"] == [5, 5]
    assert answer(sweep + "still=no/yes")["to_hit"] == [1, 5]


def test_rate_is_for_each_attack_of_a_sweep():
    assert answer(RULES + "weapon=thompson&shots=6&targets=3")["rounds"] == 18


def test_a_target_that_is_not_fired_at_is_still_reported():
    found = answer(RULES + "weapon=thompson&shots=6&targets=3&loaded=17&hp=1")
    assert found["targets"][2] == {
        "p_hit": "0",
        "mean_damage": "0",
        "p_drop": "0",
        "damage": {"0": "1"},
    }


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("shots=7", "shots"),
        ("targets=2", "targets"),
        ("weapon=thompson&targets=4", "targets"),
        ("elephant=yes", "elephant"),
        ("demon=yes", "demon"),
    ],
)
def test_what_the_rules_forbid_is_refused(text, field):
    assert refusal(answer, RULES + text).field == field


def test_a_hit_with_every_die_at_its_top_jams_and_ends_a_sweep():
    sweep = RULES + "weapon=thompson&targets=2&ac=11&range=10"
    assert figure(sweep, "p_jam") == 1 - Fraction(11, 12) ** 2
    assert answer(sweep)["targets"][1]["p_hit"] == "11/24"
    assert figure(sweep + "&jams=no", "p_jam") == 0


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("", "1/2"),
        ("strength=0", "1"),
        ("strength=19", "1/20"),
        ("strength=20", "0"),
        ("braced=yes", "0"),
        ("tripod=yes", "0"),
    ],
)
def test_an_unbraced_elephant_gun_needs_a_d20_at_or_under_strength(text, chance):
    assert answer(f"{RULES}weapon=nitro-express&{text}")["p_mishap"] == chance


@pytest.mark.parametrize(
    ("reminder", "applies", "does_not"),
    [
        ("Aiming takes", "aim=yes", ""),
        ("Aiming a shotgun changes nothing", "weapon=remington-double&aim=yes", "aim=yes"),
        ("without aiming", "weapon=bar&scope=yes", "weapon=bar&scope=yes&aim=yes"),
        ("A scope changes nothing", "scope=yes", "weapon=bar&scope=yes"),
        ("A tripod changes nothing", "tripod=yes", "weapon=bar&tripod=yes"),
        ("drawn freely", "", "weapon=bar"),
        ("Drawing it takes a turn", "weapon=thompson", ""),
        ("concealed", "weapon=derringer", ""),
        ("$10 (100 gp)", "weapon=winchester-1887", ""),
        ("machine gun", "weapon=thompson", ""),
        ("adjacent", "weapon=thompson&targets=2", "weapon=thompson"),
        ("check Strength", "weapon=nitro-express", "weapon=nitro-express&braced=yes"),
    ],
)
def test_a_reminder_is_shown_only_where_it_applies(reminder, applies, does_not):
    assert reminder in " ".join(scenario(applies).notes())
    assert reminder not in " ".join(scenario(does_not).notes())


def test_every_shot_is_loud_and_the_table_times_a_reload():
    notes = " ".join(scenario("").notes())
    assert "roll for encounters" in notes
    assert "Reloading takes 1 turn" in notes
