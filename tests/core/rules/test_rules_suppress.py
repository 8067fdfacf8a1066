"""Suppressive fire, rule by rule."""

from fractions import Fraction

import pytest

from firearms_core.reading.fields import read_scenario
from tests.core.support import answer, fields, figure, refusal

RULES = "rules=suppress&"


@pytest.mark.parametrize(
    ("text", "to_hit"),
    [
        ("", 0),
        ("extra=1", -2),
        ("extra=7", -2),
        ("aid=5", 0),
        ("range=10", 0),
        ("range=11", -2),
        ("range=20", -2),
        ("target_suppressed=yes", 2),
        ("target_prone=yes&range=1", 0),
        ("target_prone=yes&range=2", -2),
        ("shooter_prone=yes", -2),
        ("shooter_suppressed=yes&range=4", 0),
        ("shooter_suppressed=yes&range=5", -2),
    ],
)
def test_each_term_to_hit_applies_from_its_boundary(text, to_hit):
    assert answer(f"{RULES}extra=0&{text}")["to_hit"] == [to_hit]


@pytest.mark.parametrize(
    ("text", "rounds"), [("", 2), ("loaded=2", 2), ("loaded=1", 1), ("weapon=revolver", 1)]
)
def test_one_extra_round_is_the_default_where_a_magazine_can_feed_it(text, rounds):
    assert answer(RULES + text)["rounds"] == rounds


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("weapon=revolver&extra=1", "extra"),
        ("extra=8", "loaded"),
        ("range=21", "range"),
        ("range=12 ft", "range"),
        ("short=21", "long"),
    ],
)
def test_what_the_rules_forbid_is_refused(text, field):
    assert refusal(answer, RULES + text).field == field


@pytest.mark.parametrize(
    ("text", "twentieths"),
    [
        ("extra=0", 0),
        ("extra=0&dirt=yes", 0),
        ("extra=1", 10),
        ("extra=3&aid=2&save=1", 13),
        ("weapon=musket&aid=1", 10),
        ("extra=1&aid=10", 20),
        ("extra=1&save=10", 0),
        ("extra=7&aid=50&dirt=yes", 4),
        ("extra=7&target_prone=yes&save=1", 3),
    ],
)
def test_the_save_counts_every_round_unless_the_target_is_in_the_dirt(text, twentieths):
    assert figure(RULES + text, "p_suppressed") == Fraction(twentieths, 20)


def test_both_of_the_targets_choices_are_given():
    found = answer(RULES + "extra=3")
    assert (found["p_suppressed_standing"], found["p_suppressed_dirt"]) == ("3/5", "1/5")


def test_a_natural_20_deals_the_maximum_only_if_its_total_reaches_ac():
    assert answer(RULES + "extra=0&ac=20")["targets"][0]["damage"] == {"0": "19/20", "8": "1/20"}
    assert figure(RULES + "extra=0&ac=21", "mean_damage") == Fraction(9, 40)


def test_damage_is_not_below_0():
    assert answer(RULES + "damage_bonus=-9")["targets"][0]["damage"] == {"0": "1"}


def test_a_suppressed_targets_speed_is_halved_and_rounded_down():
    assert "speed of 7 squares drops to 3" in " ".join(
        read_scenario(fields(RULES + "speed=7")).notes()
    )
