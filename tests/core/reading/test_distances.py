"""Distances are kept exactly, and can be typed and shown in any unit."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firearms_core import odds
from firearms_core.reading import link, read_scenario
from firearms_core.schema import UNITS, Distance
from tests.core.support import answer, fields, refusal

TEN_METRES = Fraction(100, 3)
centimetres = st.integers(0, 100_000).map(lambda count: Fraction(count, 30))


@pytest.mark.parametrize(
    ("feet", "spellings"),
    [
        (
            30,
            "30|30 ft|30ft.|30 Feet|30'|30′|9 m|9m|9 metres|9 Meter|9 mètres|6 sq|6 squares|10 yd",
        ),
        (15, "4.5 m|4,5 m|4,50m|5 yards|3 Squares|15.0"),
        (5, "1 square|1,5 m|1.5 meters"),
        (1000, "1,000|1,000 ft|1 000 ft|300 m"),
        (5000, "1,500 m"),
        (TEN_METRES, "10 m"),
    ],
)
def test_any_unit_may_be_typed(feet, spellings):
    for typed in spellings.split("|"):
        assert read_scenario({"range": typed}).range == (feet,), typed


@pytest.mark.parametrize("typed", ["3 km", "10 hexes", "m", "-1 m", "1.000 m", "0.01 ft", "1 m 5"])
def test_what_is_no_distance_is_refused_by_name(typed):
    assert refusal(read_scenario, {"range": typed}).field == "range"


def test_ten_metres_is_not_rounded():
    steps = [answer(f"accuracy=0&increment=10 m&range={r}") for r in ("29.99 m", "30 m", 99, 100)]
    assert [odds["to_hit"] for odds in steps] == [[-4], [-6], [-4], [-6]]


@pytest.mark.parametrize(
    ("typed", "feet"),
    [
        ("3/6 m", (10, 20)),
        ("3 m, 6 m", (10, 20)),
        ("4,5/6 m", (15, 20)),
        ("10 m/20 ft", (TEN_METRES, 20)),
        ("10 m/20", (TEN_METRES, 20)),
        ("2/4 squares", (10, 20)),
    ],
)
def test_a_unit_at_the_end_of_a_list_serves_for_all_that_have_none(typed, feet):
    assert read_scenario({"mode": "df", "targets": 2, "range": typed}).range == feet


def test_with_two_targets_a_decimal_comma_could_be_two_ranges():
    fault = refusal(read_scenario, {"mode": "df", "targets": 2, "range": "4,5 m"})
    assert (fault.field, "slash" in fault.reason) == ("range", True)


@pytest.mark.parametrize("units", UNITS)
def test_a_bare_number_keeps_its_meaning_whatever_the_units(units):
    assert read_scenario({"units": units, "range": 10}).feet(0) == 10
    assert read_scenario({"rules": "suppress", "units": units, "range": 10}).feet(0) == 50


def test_a_distance_is_shown_in_the_groups_units_or_else_as_it_was_typed():
    def shown(typed):
        return [read_scenario({"range": typed, "units": units}).shown("range") for units in UNITS]

    assert shown("30") == ["30 ft", "9 m", "6 squares"]
    assert shown("1,5 m") == ["5 ft", "1.5 m", "1 square"]
    assert shown("10 m") == ["10 m"] * 3


@given(centimetres, st.sampled_from(list(UNITS.values())))
def test_whatever_is_written_reads_back(length, unit):
    kind = Distance()
    in_a_box = kind.with_unit(kind.bare(length, unit), unit)
    for text in (kind.write(length), kind.spelt(length, unit), kind.spoken(length, unit), in_a_box):
        assert kind.read(text) == length


@given(st.lists(centimetres, min_size=2, max_size=2), st.sampled_from(list(UNITS)))
def test_the_ranges_of_several_targets_survive_a_link(lengths, units):
    scenario = read_scenario({"mode": "df", "targets": 2, "units": units})
    scenario = scenario.with_values({"range": tuple(lengths), "flee": (-lengths[0] % 100, -5)})
    assert read_scenario(fields(link.fragment(scenario))) == scenario


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("range=15", "15"),
        ("range=15&units=metres", "4.5 m"),
        ("range=15&units=squares", "3 squares"),
        ("range=10 m", "10 m"),
        ("rules=suppress&range=15 ft", "3"),
        ("rules=suppress&range=3&units=feet", "15 ft"),
    ],
)
def test_a_link_spells_the_unit_where_a_bare_number_would_mislead(typed, written):
    assert link.written(read_scenario(fields(typed)))["range"] == written


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("12 ft", "10 ft or 15 ft"), ("10 m", "9 m or 10.5 m"), ("1.5", "1 square or 2 squares")],
)
def test_in_4e_a_part_of_a_square_is_refused_with_the_two_nearest(typed, nearest):
    fault = refusal(read_scenario, {"rules": "suppress", "range": typed})
    assert (fault.field, fault.reason.endswith(f"Give {nearest}.")) == ("range", True)


def test_a_refusal_speaks_in_the_groups_units():
    assert "This gun reaches 90 m." in refusal(answer, "range=91 m&units=metres").reason
    assert "30 m" in refusal(answer, "rules=suppress&range=21&units=metres").reason


def test_a_fraction_is_one_exact_value():
    assert odds(range=TEN_METRES).scenario.range == (TEN_METRES,)
    split = odds(mode="df", targets=2, range=(30, TEN_METRES), increment=TEN_METRES).scenario
    assert (split.range, split.increment) == ((30, TEN_METRES), TEN_METRES)
    assert odds(rules="suppress", range=Fraction(3), ac=Fraction(12)).scenario.range == (3,)
    assert refusal(odds, range=Fraction(1, 7)).field == "range"
    assert "whole number" in refusal(odds, attack=Fraction(15, 2)).reason


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("range=-3&units=metres", "from 0 m to 30,000 m"),
        ("point_blank=-3&units=squares", "from 0 squares to 20,000 squares"),
        ("rules=suppress&range=2.5&units=metres", "3 m or 4.5 m"),
        ("range=-3 m", "from 0 m to 30,000 m"),
    ],
)
def test_a_refused_distance_is_answered_in_the_groups_units(text, said):
    assert said in refusal(answer, text).reason


def test_units_may_be_named_in_the_singular():
    named = [read_scenario({"units": unit}).units for unit in ("foot", "metre", "meter", "square")]
    assert named == ["feet", "metres", "metres", "squares"]
