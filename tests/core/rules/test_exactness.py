"""The fast sums give just what plain icepool gives."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

from firearms_core import odds
from firearms_core.engine import bullets, exact, tally
from firearms_core.engine.slices import finish
from firearms_core.engine.tally import Tally
from firearms_core.reading.fields import read_scenario
from firearms_core.text.phrases import exactly
from tests.core.plain_icepool import expected
from tests.core.support import SCENARIOS, scenarios

BIG_GUN = {
    "rules": "d20", "modes": ["sf", "b50"], "mode": ["sf"], "attack": [5], "targets": 1,
    "increment": 30, "capacity": 200, "loaded": 200, "dr": [3], "threat": 18, "multiplier": 2,
    "recoil": 1, "penetration": 1, "accuracy": 2, "damage_bonus": 1, "burst_bonus": 3, "brake": 0,
    "ac": [15], "hp": [90], "range": [5], "modifier": 0,
}  # fmt: skip
weights = st.lists(st.integers(0, 3) | st.integers(0, 10**30), min_size=1, max_size=12).filter(any)
cut_offs = st.none() | st.integers(1, 30)


def check_every_route(fields):
    right = expected(**fields)
    found = odds(**fields).as_dict()
    assert {key: found[key] for key in right} == right
    plan = read_scenario(fields).plan
    for index, (target, hp) in enumerate(zip(right["targets"], plan.hit_points, strict=True)):
        assert str(exact.p_hit(plan.shots, index)) == target["p_hit"]
        assert str(finish(exact.mean_damage(plan.shots, index))) == target["mean_damage"]
        if hp:
            assert str(finish(exact.p_drop(plan.shots, index, hp))) == target["p_drop"]


def chances(total):
    return {n: Fraction(w, total.denominator) for n, w in enumerate(total.weights) if w}


def under(limit, die):
    return {n: die.probability(n) for n, w in die.items() if w and (limit is None or n < limit)}


@pytest.mark.parametrize("rules", SCENARIOS)
@settings(max_examples=100)
@given(data=st.data())
def test_every_route_to_a_figure_agrees_with_plain_icepool(rules, data):
    check_every_route(data.draw(SCENARIOS[rules]))


@pytest.mark.parametrize(
    "changes",
    [
        {"damage": "12d10+1d100"},
        {"damage": "3d50-100", "multiplier": 4},
        {"damage": "1d4-3", "damage_bonus": -1, "multiplier": 3, "hp": [1]},
        {"damage": "1d4", "mode": ["b50", "b50"], "attack": [9, 4]},
        {"damage": "1d6", "mode": ["b50"], "attack": [60], "range": [30], "hp": [40]},
    ],
    ids=str,
)
def test_large_pools_agree_with_plain_icepool_when_products_are_split(changes, monkeypatch):
    monkeypatch.setattr(tally, "_SLICE_BITS", 1 << 11)
    bullets.bullet_cache.clear()
    check_every_route(BIG_GUN | changes)


@given(weights, weights, cut_offs)
def test_adding_two_tallies_is_adding_two_dice(left, right, below):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tally, "_SLICE_BITS", 64)
        total = finish(tally.add(Tally(left, sum(left)), Tally(right, sum(right)), below))
    assert chances(total) == under(below, Die(dict(enumerate(left))) + Die(dict(enumerate(right))))


@given(st.integers(1, 8), st.integers(1, 12), cut_offs)
def test_repeating_a_tally_is_rolling_a_pool(sides, times, below):
    total = finish(tally.repeat(Tally.of(d(sides)).below(below), times, below))
    assert chances(total) == under(below, times @ d(sides))


@given(scenarios)
def test_chances_sum_to_one(fields):
    for target in odds(**fields).as_dict()["targets"]:
        each = list(map(Fraction, target["damage"].values()))
        assert sum(each) == 1
        assert min(each) > 0


@given(scenarios, st.integers(1, 10))
def test_a_better_bonus_never_hurts_the_chance_to_hit(fields, more):
    """The first target's: a hit on it can jam an SMG before it reaches the next."""
    better = read_scenario(fields | {"modifier": fields["modifier"] + more}).plan
    assert exact.p_hit(better.shots, 0) >= exact.p_hit(read_scenario(fields).plan.shots, 0)


def test_hundreds_of_dice_that_a_penalty_swallows_take_only_a_few_slices():
    plan = read_scenario({"damage": "2d100-100", "damage_bonus": -100, "multiplier": 100}).plan
    bullets.bullet_cache.clear()
    assert sum(1 for _ in exact.total_damage(plan.shots, 0)) < 50
    assert list(chances(finish(exact.total_damage(plan.shots, 0)))) == [0, 1]


def test_a_fraction_of_any_length_can_be_written():
    assert exactly(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
