"""Fields as they are typed: spellings, limits, guns, and which fault is named."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core import InputError, compare, odds, roll
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.schema import Owner
from firearms_core.weapon_lists import make_model
from tests.core.support import answer, fields, refusal

FIELDS = [(rules, name) for rules, rule_set in RULE_SETS.items() for name in rule_set.fields]
GUNS = [(rules, model) for rules, each in RULE_SETS.items() for model in each.gun_types.values()]
LIMITS = {
    (1, 100): ["rate", "shots", "targets", "multiplier", "burst_step"],
    (0, 100): [
        "recoil",
        "brake",
        "penetration",
        "dr",
        "extra",
        "aid",
        "strength",
        "speed",
        "cover",
        "concealment",
        "split_penalty",
        "increment_penalty",
        "suppress_penalty",
    ],
    (0, 3): ["reload_turns", "clear_turns"],
    (-100, 100): [
        "attack",
        "modifier",
        "ac",
        "accuracy",
        "damage_bonus",
        "burst_bonus",
        "save",
        "flee",
        *(f"b{size}_bonus" for size in (3, 5, 10, 50)),
        "still_bonus",
        "dirt_bonus",
        "save_needed",
    ],
    (2, 20): ["threat"],
    (1, 1000): ["capacity"],
    (0, 1000): ["loaded"],
    (1, 10_000): ["hp"],
    (1, 100_000): ["increment", "hip_step", "aimed_step", "scoped_step"],
    (0, 100_000): ["range", "short", "long", "point_blank"],
}
BOUNDS = {name: bounds for bounds, names in LIMITS.items() for name in names}
PIECES = [*"0129+-−/,. d%x'", "10", "ft", "sq", "yes", "tf", "b3", "\n", "\u200b", "²", "\ud800"]
anything = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
    st.text(max_size=12),
    st.integers(-3, 30),
    st.floats(),
    st.lists(st.none() | st.integers() | st.booleans(), max_size=3),
)


@pytest.mark.parametrize(("rules", "name"), [each for each in FIELDS if each[1] in BOUNDS])
def test_a_number_is_taken_up_to_its_limits_and_refused_past_them(rules, name):
    least, most = BOUNDS[name]
    lent = {"suppression": "yes"} if "suppression" in RULE_SETS[rules].fields else {}
    for number in (least, most):
        assert int(read_scenario({"rules": rules, **lent, name: number}).text(name)) == number
    for number in (least - 1, most + 1):
        fault = refusal(odds, rules=rules, **lent, **{name: number})
        assert fault.field == name
        assert f"{most:,}" in fault.reason


@pytest.mark.parametrize(
    ("within", "past", "field"),
    [
        ("name=" + "x" * 200, "name=" + "x" * 201, "name"),
        ("attack=1/1/1/1/1/1", "attack=1/1/1/1/1/1/1", "attack"),
        ("damage=10d6+10d4", "damage=10d6+11d4", "damage"),
        ("damage=1d100", "damage=1d101", "damage"),
        ("damage=1d6+100", "damage=1d6+101", "damage"),
        ("damage=13d2&multiplier=50", "damage=7d2&multiplier=93", "damage"),
        ("damage=1d2+58&multiplier=100", "damage=1d2+59&multiplier=99", "damage"),
        ("loaded=6", "loaded=7", "loaded"),
    ],
    ids=lambda text: text[:24],
)
def test_sizes_are_limited(within, past, field):
    assert read_scenario(fields(within)).plan.shots
    assert refusal(answer, past).field == field


@pytest.mark.parametrize(
    "faults",
    [
        "rules=gurps&colour=red&weapon=glok&ac=x&mode=b3&targets=9&range=999&loaded=0"
        "&damage=20d100&multiplier=9",
        "weapon=glok&hp=0&demon=yes&shots=9&targets=2&loaded=0",
        "weapon=glok&save=x&extra=1&range=99&loaded=0",
    ],
    ids=RULE_SETS,
)
def test_of_several_faults_the_first_in_order_is_named(faults):
    base = {"rules": "eldritch"} if "demon" in faults else {}
    base |= {"rules": "suppress", "magazine": "no"} if "extra" in faults else {}
    left = fields(faults)
    for name in [name for name in left if name != "multiplier"]:
        assert refusal(odds, **base | left).field == name
        del left[name]


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [
        ("attack", "＋８／＋３", "+8/+3"),
        ("attack", [8, -2], "+8/-2"),
        ("attack", "+8; +3", "+8/+3"),
        *[("modifier", f"{dash}2", "-2") for dash in "−–—‑－"],
        ("modifier", "- 2", "-2"),
        ("ac", "AC 17", "17"),
        ("ac", 17.0, "17"),
        ("ac", "\ufeff17\xa0", "17"),
        ("ac", "\u200b", "15"),
        ("ac", None, "15"),
        ("ac", 0, "0"),
        ("hp", "1,200 hp", "1200"),
        ("dr", "DR 5/–", "5"),
        ("range", "25′", "25"),
        ("range", "1 square", "5"),
        ("range", "0", "0"),
        ("loaded", "0", "0"),
        ("capacity", "15 box", "15"),
        ("capacity", "30-round", "30"),
        ("threat", "18–20", "18"),
        ("multiplier", "×3", "3"),
        ("mode", "3-round burst", "b3"),
        ("mode", "Triple, single", "tf/sf"),
        ("modes", "SF, DF", "sf df"),
        ("damage", "d%", "1d100"),
        ("damage", "1d6 fire + 1d6 cold", "2d6"),
        ("damage", "2d6 (piercing)", "2d6"),
        ("name", "Old\nBess", "Old Bess"),
    ],
)
def test_typed_input_reads_as_the_clean_value(name, typed, clean):
    assert read_scenario({name: typed}).text(name) == clean


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[("damage", text) for text in ("2d6x2", "2d6-1d4", "2d6!", "0d6", "2d6 max", "2 dice")],
        *[("ac", value) for value in ("1e1", "1²", "1.000", True, float("nan"), "15/13", "--1")],
        ("attack", "+8//+3"),
        ("range", "10-20"),
        pytest.param("hp", 10**5000, id="hp-huge"),
        ("shots", 2),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_by_name(name, typed):
    assert refusal(odds, **{name: typed}).field == name


def test_a_comma_that_could_part_two_targets_is_refused():
    assert refusal(odds, mode="df", targets=2, range="10,100").field == "range"


@settings(max_examples=600)
@given(st.sampled_from([*FIELDS, ("d20", "weapon"), ("d20", "rules")]), anything)
def test_any_value_gives_a_result_or_an_input_error_and_what_we_print_parses_back(field, value):
    rules, name = field
    try:
        scenario = read_scenario({"rules": rules, name: value})
        json.dumps(odds(**{"rules": rules, name: value}).as_dict())
    except InputError as fault:
        assert fault.field in (name, *RULE_SETS[rules].fields)
        assert fault.reason.isprintable()
    else:
        for each, declared in scenario.fields.items():
            if scenario.text(each):
                assert declared.read(scenario.text(each)) == getattr(scenario, each)


def test_there_are_43_guns():
    assert len(GUNS) == 43


@pytest.mark.parametrize(("rules", "model"), GUNS, ids=lambda each: getattr(each, "id", each))
def test_every_gun_fires_by_its_id_its_name_or_its_figures(rules, model):
    by_id = odds(rules=rules, weapon=model.id).as_dict()
    assert odds(rules=rules, weapon=model.name.upper()).as_dict() == by_id
    assert odds(rules=rules, weapon="custom", **model.figures).as_dict() == by_id
    assert roll(rules=rules, weapon=model.id, seed=1).rounds == by_id["rounds"]
    assert any(row.present for row in compare(rules=rules, weapon=model.id).options)


def test_an_own_gun_goes_before_a_built_in_namesake_which_keeps_its_id():
    d20 = RULE_SETS["d20"]
    own = make_model(d20, {**d20.gun_types["glock-17"].figures, "damage": "3d6"}, ())
    for typed, damage in [("Glock 17", "3d6"), ("glock 17", "3d6"), ("glock-17", "2d6")]:
        assert read_scenario({"weapon": typed}, {own.id: own}).text("damage") == damage


def test_a_gun_that_could_never_fire_is_kept_out_of_the_armoury():
    d20 = RULE_SETS["d20"]
    figures = {**d20.gun_types["minigun"].figures, "capacity": 6}
    assert refusal(make_model, d20, figures, ()).field == "capacity"
    assert make_model(d20, figures | {"modes": "b5 b50"}, ()).name == "Minigun"


def test_a_slip_of_the_finger_gets_a_suggestion():
    assert "Glock 17" in refusal(odds, weapon="glok 17").reason
    assert "recoil" in refusal(odds, recoyl=3).reason
    assert "eldritch" in refusal(odds, aim=True).reason


def documented(page):
    """The fields that each section of a page of the manual has a row for."""
    text = (Path(__file__).parents[3] / "docs/reference" / page).read_text(encoding="utf-8")
    sections = (section.split("\n", 1) for section in text.split("\n## "))
    return {title: re.findall(r"^\| `(\w+)` \|", body, re.MULTILINE) for title, body in sections}


@pytest.mark.parametrize(("rules", "rule_set"), RULE_SETS.items())
def test_the_manual_names_every_field_under_its_rule_set(rules, rule_set):
    def named(page):
        rows = documented(page)
        return sorted(rows["In every rule set"] + rows[f"`{rules}`"] + rows["Suppression"])

    house_rules = set(rule_set.fields_of(Owner.HOUSE))
    assert named("house-rules.md") == sorted(house_rules)
    assert named("fields.md") == sorted({"rules", "weapon", *rule_set.fields} - house_rules)
