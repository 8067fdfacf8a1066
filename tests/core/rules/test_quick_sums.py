"""Rough sums bound the exact ones, and print just as those do."""

import pickle
from fractions import Fraction
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from firearms_core import compare, odds
from firearms_core.engine import Figure, Tally, bullets, exact, finish, quick
from firearms_core.engine.adding import Adder
from firearms_core.engine.rough import ONE, Rough
from firearms_core.reading import read_scenario
from firearms_core.text import percent, percent_between
from tests.core.support import SCENARIOS, fields, scenarios

HEAVY = "weapon=minigun&damage=2d9+1&range=5&capacity=1000&attack=20/20/20/20/20/20"
concealed = st.tuples(scenarios, st.sampled_from([0, 0, 20, 100])).map(
    lambda pair: pair[0] | {"concealment": pair[1]}
)


@pytest.fixture(scope="class")
def all_rough():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quick, "LIGHT_BITS", -1)
        yield


@pytest.fixture
def no_exact_sums(monkeypatch):
    def refuse(*_):
        raise AssertionError("an exact sum was asked for")

    monkeypatch.setattr(Tally, "plus", refuse)


@pytest.mark.usefixtures("all_rough")
class TestWithEverySumRough:
    @settings(max_examples=60)
    @given(concealed, st.none() | st.integers(1, 60))
    def test_no_weight_is_gained_and_what_can_arise_is_known(self, typed, limit):
        shots = read_scenario(typed).plan.shots
        rough = finish(Adder(Rough, limit).total(shots, 0))
        tally, right = finish(exact.total_damage(shots, 0)), {}
        for total, weight in enumerate(tally.weights):
            total = min(total, limit or total)
            right[total] = right.get(total, 0) + Fraction(weight, tally.denominator)
        assert rough.possible == sum(1 << total for total, chance in right.items() if chance)
        for total, weight in enumerate(rough.weights(), rough.lowest):
            assert Fraction(weight, ONE) <= right[total]
        assert 1 - sum(rough.weights()) / ONE < 1e-8

    @settings(max_examples=150)
    @given(concealed, st.data())
    def test_the_chance_to_drop_prints_as_the_exact_one(self, typed, data):
        shots = read_scenario(typed).plan.shots
        most = exact.most_damage(shots, 0)
        hp = data.draw(st.integers(1, most + 1) | st.integers(max(1, most - 3), most + 1))
        figure = finish(quick.p_drop(shots, 0, hp))
        right = 1 - finish(exact.total_damage(shots, 0, hp)).chance
        assert figure.low <= right <= figure.high
        assert figure.text == percent(right)
        assert figure.value == figure.known == right

    @settings(max_examples=60)
    @given(concealed)
    def test_each_total_prints_as_the_exact_one(self, typed):
        shots = read_scenario(typed).plan.shots
        spread, tally = finish(quick.Spread.of(shots, 0)), finish(exact.total_damage(shots, 0))
        each = [Fraction(weight, tally.denominator) for weight in tally.weights]
        each = each[: max(total for total, chance in enumerate(each) if chance) + 1]
        assert finish(spread.chances()).texts == list(map(percent, each))
        at_least = list(accumulate(reversed(each)))[::-1]
        assert finish(spread.chances(at_least=True)).texts == list(map(percent, at_least))


@pytest.mark.parametrize("rules", SCENARIOS)
@settings(max_examples=10)
@given(data=st.data())
def test_a_comparison_is_the_same_whichever_sums_it_uses(rules, data):
    typed, found = data.draw(SCENARIOS[rules]), []
    for light in (-1, 10**12):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(quick, "LIGHT_BITS", light)
            comparison = compare(**typed)
            found.append(([each.text for each in comparison.all_figures()], comparison.as_dict()))
    assert found[0] == found[1]


@given(st.integers(1, 4000), st.data())
def test_bounds_print_only_as_all_between_them_do(whole, data):
    low = data.draw(st.integers(0, whole))
    high = min(whole, low + data.draw(st.integers(0, 3)))
    # Every place at which a percentage changes is a multiple of 1/2000.
    texts = {percent(Fraction(n, whole * 4000)) for n in range(low * 4000, high * 4000 + 1, 20)}
    texts |= {
        percent(Fraction(n, 2000)) for n in range(2001) if low * 2000 <= n * whole <= high * 2000
    }
    assert percent_between(low, high, whole) in ({None} if len(texts) > 1 else {None, *texts})


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("attack=20&hp=150", "95%"),
        ("attack=20&hp=151", "95.0%"),
        ("attack=20/20&hp=150", "99.8%"),
        ("attack=20/20&hp=151", "99.7%"),
        ("attack=20/20&hp=1938", "<0.1%"),
        ("attack=20/20&hp=1939", "0%"),
    ],
)
def test_a_hair_decides_the_printed_figure(text, printed):
    assert odds(**fields(f"{HEAVY}&{text}")).targets[0].figures["p_drop"].text == printed


@pytest.mark.usefixtures("no_exact_sums")
def test_a_heavy_comparison_needs_no_exact_sum_until_a_fraction_is_asked_for():
    (row,) = compare(**fields(f"{HEAVY}&hp=10000")).options
    assert [turn.text for turn in row.turns] == ["0%", "<0.1%", "8.3%", "77.5%"]
    with pytest.raises(AssertionError, match="exact sum"):
        _ = row.down_by_turn


def test_a_total_gives_way_where_its_parts_add_up_to_a_digit_in_doubt():
    def exactly(value):
        yield
        return value

    tiny = Fraction(1, 10**9)
    parts = [
        finish(Figure.between(v - tiny, v + tiny, lambda v=v: exactly(v)))
        for v in (Fraction(1, 3), Fraction(505, 1000) - Fraction(1, 3))
    ]
    assert [part.known for part in parts] == [None, None]
    assert finish(Figure.total(parts)).text == "0.51"


def test_a_result_can_be_pickled_before_its_fractions_are_worked_out():
    target = odds(**fields(f"{HEAVY}&attack=20/20&hp=1100")).targets[0]
    assert target.figures["p_drop"].known is None
    assert pickle.loads(pickle.dumps(target)).p_drop == target.p_drop


@given(st.integers(1, 12), st.integers(1, 12), st.integers(1, 150))
def test_the_recurrence_for_like_dice_agrees_with_icepool(count, sides, below):
    found, right = finish(bullets._like_dice(count, sides, below)), Tally.of(count @ (d(sides) - 1))
    assert found == right.below(below)
