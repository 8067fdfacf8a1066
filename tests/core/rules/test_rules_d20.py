"""Recoil and bursts, rule by rule."""

from fractions import Fraction

import pytest

from firearms_core import odds
from firearms_core.engine import breakdown
from firearms_core.engine.rolling import roll_plan
from firearms_core.reading.fields import read_scenario
from tests.core.support import Loaded, answer, fields, figure, refusal

BARE = "accuracy=0&recoil=0&penetration=0&range=10&capacity=100&modes=sf df tf b3 b5 b10 b50&"


def line(text):
    return answer(BARE + text)["to_hit"]


def bullets(text, *faces):
    source = Loaded(*faces)
    rolled = roll_plan(read_scenario(fields(BARE + text)).plan, source)
    assert not source.faces
    return [bullet.dealt for shot in rolled.shots for bullet in shot.bullets]


def test_jacks_examples_come_out_without_accuracy():
    assert line("attack=+8/+3&recoil=3&mode=df") == [6, 6, 1, 1]
    assert line("attack=+8/+3&recoil=3&mode=tf") == [5, 5, 5, 0, 0, 0]


def test_heavy_recoil_rises_from_4_and_stops_at_10():
    penalties = [-line(f"recoil={recoil}")[0] for recoil in range(14)]
    assert penalties == [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4]


def test_double_fire_costs_half_the_recoil_rounded_up_and_at_least_1():
    assert [line(f"mode=df&recoil={r}") for r in range(4)] == [[-1] * 2] * 3 + [[-2] * 2]


def test_triple_fire_costs_the_recoil_and_at_least_2():
    assert [line(f"mode=tf&recoil={r}") for r in range(4)] == [[-2] * 3] * 3 + [[-3] * 3]


def test_a_brake_takes_off_recoil_down_to_0():
    assert line("mode=tf&recoil=6&brake=3") == [-3] * 3
    assert answer(BARE + "mode=b10&recoil=1&brake=9") == answer(BARE + "mode=b10")


def test_only_long_bursts_use_the_house_bonus():
    assert line("attack=0/0/0/0&mode=b3/b5/b10/b50&burst_bonus=1") == [3, 1, 1, 1]


def test_each_full_increment_is_minus_2_up_to_ten():
    assert [line(f"range={feet}")[0] for feet in (0, 29, 30, 59, 300)] == [0, 0, -2, -2, -20]
    assert refusal(odds, range=301).field == "range"


def test_split_fire_starts_each_attack_at_the_first_target_and_spares_single_rolls():
    plan = read_scenario(fields(BARE + "attack=0/0/0/0&mode=tf/df/sf/b3&targets=2")).plan
    assert [shot.target for shot in plan.shots] == [0, 1, 0, 0, 1, 0, 0]
    assert [shot.to_hit for shot in plan.shots] == [-6, -6, -6, -5, -5, 0, 3]


@pytest.mark.parametrize(("mode", "most"), [("sf", 1), ("b5", 1), ("df", 2), ("tf", 3)])
def test_targets_may_not_exceed_the_shots_of_the_widest_attack(mode, most):
    assert len(odds(weapon="uzi", mode=mode, targets=most).targets) == most
    assert refusal(odds, weapon="uzi", mode=mode, targets=most + 1).field == "targets"


def test_a_burst_lands_one_more_bullet_for_every_2_plus_recoil_over_ac():
    burst = "mode=b3&damage=1&recoil=1&ac=8"
    landed = [len(bullets(burst, natural)) for natural in (4, 5, 7, 8, 11, 19)]
    assert landed == [0, 1, 1, 2, 3, 3]


def test_a_burst_lands_whole_at_5_ft_or_less():
    assert len(bullets("mode=b10&damage=1&range=5", 12)) == 10
    assert len(bullets("mode=b10&damage=1&range=6", 12)) == 1


def test_only_the_first_bullet_has_the_bonus_and_the_critical_but_each_has_the_flat_part():
    assert bullets("mode=b3&damage=1d6+1&damage_bonus=2", 20, 12, 3, 4, 1, 2) == [13, 2, 3]


def test_the_minimum_of_1_and_then_dr_apply_once_to_a_critical():
    assert bullets("damage=1d6-5", 20, 20, 1, 1) == [1]
    assert bullets("damage=1d6&dr=5&penetration=2", 20, 20, 4, 4) == [5]
    assert bullets("damage=1d6-5&dr=1", 15, 1) == [0]


def test_spare_penetration_adds_nothing():
    assert answer("penetration=50&dr=3") == answer("")


def test_a_natural_1_misses_and_a_natural_20_hits():
    assert figure("ac=-50", "p_hit") == Fraction(19, 20)
    assert figure("ac=100", "p_hit") == Fraction(1, 20)


def test_a_miss_is_never_a_threat():
    assert bullets("threat=2&ac=19", 18) == []


def test_the_confirmation_has_all_the_first_rolls_modifiers():
    shot = "damage=3&attack=4&modifier=2&range=30"
    assert bullets(shot, 20, 11) == [6]
    assert bullets(shot, 20, 10) == [3]


def test_attacks_stop_at_the_first_that_the_gun_cannot_feed_whole():
    plan = read_scenario(fields("attack=8/3/0&mode=tf/tf/sf&loaded=5")).plan
    assert (plan.rounds, len(plan.unfired)) == (3, 2)


def test_a_first_attack_that_cannot_be_fed_is_refused_with_both_numbers():
    fault = refusal(odds, mode="tf", loaded=2)
    assert fault.field == "loaded"
    assert "needs 3 bullets and the gun has 2" in fault.reason


def test_reloading_is_not_advised_where_it_cannot_help():
    assert "Reload" not in refusal(odds, weapon="minigun", capacity=6).reason


@pytest.mark.parametrize("text", ["mode=b3", "weapon=m-60&mode=sf", "attack=1/2/3&mode=sf/df"])
def test_a_mode_that_the_gun_lacks_or_a_list_of_the_wrong_length_is_refused(text):
    assert refusal(answer, text).field == "mode"


def test_the_default_mode_is_the_guns_first():
    assert answer("weapon=m-60")["rounds"] == 5


def test_the_breakdown_names_every_modifier_and_marks_house_values():
    (shot,) = read_scenario(fields("weapon=hk-g3&mode=b5&range=90&attack=5&modifier=-1")).plan.shots
    assert breakdown.terms_text(shot.terms) == (
        "+5 attack, +2 Accuracy, -1 heavy recoil, +3 5-round burst (house value), "
        "-2 range, -1 other"
    )


def test_a_figure_is_a_house_value_only_while_it_is_ours():
    assert read_scenario({}).is_house("recoil")
    assert not read_scenario({}).is_house("damage")
    assert not read_scenario({"recoil": 9}).is_house("recoil")
    assert read_scenario({"weapon": "m-60"}).is_house("capacity")
