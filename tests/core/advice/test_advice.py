"""Advice goes by the shot as it is really fired, by all its targets, and by the printed figures."""

from fractions import Fraction

import pytest

from firearms_core import compare, odds
from firearms_core.advice import Plotter, range_bands, range_steps
from firearms_core.advice.pin_names import MAX_NAME
from firearms_core.engine import finish
from firearms_core.reading import read_scenario
from tests.core.advice.test_comparison import (
    compared,
    enumerated,
    pistol,
    present_way,
    row,
    verdict,
)
from tests.core.support import fields, figure

FLEEING = "rules=eldritch&range=20&flee=60&hp=8&shots=6"
CULTISTS = "attack=6&mode=tf&targets=3&hp=4&ac=12&range=10"


def pin_labels(text, *pins):
    return [pin.option.label for pin in compare(**fields(text), pins=map(fields, pins)).pins]


def test_an_aimed_shot_is_fired_from_where_the_target_will_be():
    aimed = row(FLEEING, "Aim, then 6 shots")
    assert aimed.figures["p_drop"].text == "45.8%"
    assert aimed.p_drop == figure("rules=eldritch&range=80&hp=8&shots=6&aim=yes", "p_drop")
    assert aimed.down_by_turn[:2] == (0, aimed.p_drop)
    assert verdict(FLEEING)["drop"] == "6 shots"


def test_waiting_pays_when_the_target_closes_in():
    text = "rules=eldritch&weapon=winchester-1887&range=40&flee=-100&hp=8"
    assert verdict(text)["drop"] == "Aim, then 1 shot"
    assert row(text, "Aim, then 1 shot").scenario.range == (5,)


@pytest.mark.parametrize("flee", [60, -30])
def test_an_aimed_curve_is_fired_from_there_too(flee):
    way = row(f"rules=eldritch&flee={flee}", "Aim, then 1 shot").way
    curve = finish(Plotter("p_hit").against_range(way, (0, 100)))
    for now in range(101):
        then = f"rules=eldritch&aim=yes&range={max(0, now + flee)}"
        assert curve.at(now).value == figure(then, "p_hit")
    assert finish(Plotter("p_hit").against_ac(way, 12)).at(12).value == curve.at(20).value


def test_an_aim_already_taken_costs_no_turn_and_fires_on_turns_1_and_3():
    text = "rules=eldritch&hp=6&flee=30&aim=yes"
    aimed = row(text, "Aim, then 1 shot")
    assert aimed.present
    assert not aimed.way.costs_turn
    assert aimed.down_by_turn == enumerated([[pistol(1, 1)], [], [pistol(1, 80 // 20)], []], 6)
    assert "spending a turn" not in verdict(text)["sentence"]


def test_a_target_that_flees_out_of_reach_is_not_fired_at():
    first, *later = row("range=290&flee=30&hp=5&attack=20", "Standard fire").down_by_turn
    assert first > 0
    assert later == [first] * 3


def test_several_targets_are_judged_by_the_mean_number_dropped():
    found = compared(CULTISTS).as_dict()
    dropped = sum(target.p_drop for target in odds(**fields(CULTISTS)).targets)
    assert Fraction(found["options"][2]["mean_dropped"]) == dropped
    assert found["options"][0]["mean_dropped"] == found["options"][0]["p_drop"]
    assert found["verdict"]["drop"] == "Triple fire"
    assert f"drops {float(dropped):.2f} of the 3 targets on average" in found["verdict"]["sentence"]


def test_a_curve_counts_every_target_and_passes_through_the_tables_figure():
    triple = row(CULTISTS + "&range=10/40/70&ac=12/14/9", "Triple fire")
    plotter, right = Plotter("p_drop", counts=True), triple.figures["p_drop"].value
    assert finish(plotter.against_range(triple.way, (0, 300))).at(10).value == right
    assert finish(plotter.against_ac(triple.way, 12)).at(12).value == right


def test_targets_without_hit_points_are_judged_by_total_damage():
    found = compare(mode="tf", targets=3, attack=12, hp=[5, None, 5]).verdict
    assert list(found.winners) == ["damage", "thrift"]
    assert "damage over all targets" in found.sentence


def test_figures_that_print_alike_are_a_tie():
    found = compared("weapon=hk-mp5&attack=8/3&range=90&ac=17&dr=5&hp=20")
    ten, twenty = (next(r for r in found.options if r.rounds == n) for n in (10, 20))
    assert ten.p_drop < twenty.p_drop
    assert ten.figures["p_drop"].text == twenty.figures["p_drop"].text == "64.1%"
    assert found.verdict.winners["drop"] is ten


def test_chances_too_small_to_print_give_way_to_damage():
    assert verdict("hp=45")["sentence"].startswith("Nothing is likely to drop it in one action: ")


def test_a_badge_never_stands_above_a_better_pin():
    found = compare(hp=12, ac=20, pins=[{"hp": 12, "attack": "8/3", "mode": "df"}, {"hp": 99}])
    assert "likeliest to drop" in found.verdict.marks(found.pins[0])
    assert not any("likeliest to drop" in found.verdict.marks(each) for each in found.options)
    assert found.verdict.winners["drop"] in found.options


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("rules=suppress", "80% of the time for 8 bullets, or 20% if it hits the dirt."),
        ("rules=suppress&dirt=yes", "20% of the time for 2 bullets, or 50% if it stands."),
        ("rules=suppress&target_prone=yes", "20% of the time for 2 bullets."),
        ("weapon=glock-17&suppression=yes", "for 12 bullets, or 20% if it hits the dirt."),
        ("rules=eldritch&suppression=yes", ", or 20% if it hits the dirt."),
    ],
)
def test_the_verdict_gives_the_chance_for_each_choice_of_the_target(text, ending):
    assert verdict(text)["sentence"].endswith(ending)


@pytest.mark.parametrize("rules", ["d20", "eldritch", "suppress"])
def test_a_plain_attack_has_one_row_and_spends_nothing(rules):
    found = compare(rules=rules, plain="1d6", hp=3).as_dict()
    (only,) = found["options"]
    assert only["rounds"] == 0
    assert "damage_per_round" not in only
    assert len(set(only["down_by_turn"])) == 4
    assert found["verdict"]["sentence"].endswith("of the time.")


@pytest.mark.parametrize(
    ("text", "starts", "labels"),
    [
        ("increment=10 m&units=metres", ["0", "10 m", "20 m"], ["0-9.9 m", "10-19.9 m", "20-21 m"]),
        ("increment=10 m", ["0", "10 m", "20 m"], ["0-33 ft", "34-66 ft", "67-70 ft"]),
        ("increment=40&units=squares", ["0", "40"], ["0-7 squares", "8-14 squares"]),
        ("weapon=m-60&units=metres", ["0", "1.51 m"], ["0-1.5 m", "1.6-21 m"]),
    ],
)
def test_steps_lie_at_their_true_places_and_are_named_in_the_groups_units(text, starts, labels):
    scenario = read_scenario(fields(text))
    found, farthest = finish(range_steps(scenario, (0, 70)))
    assert found == [scenario.range_kind().read(start) for start in starts]
    assert [band.label for band in range_bands(scenario, found, farthest)] == labels


def test_a_curve_ends_at_the_guns_true_reach():
    way = present_way({"increment": "1 m", "range": 0})
    assert finish(Plotter("p_hit").against_range(way, (0, 70))).end == Fraction(100, 3)


def test_a_pin_is_named_by_what_sets_it_apart():
    assert pin_labels("hp=9", "hp=9&dr=5", "hp=9&dr=9", "hp=9&mode=df", "hp=9&weapon=uzi") == [
        "Standard fire, damage reduction 5",
        "Standard fire, damage reduction 9",
        "Double fire, pinned",
        "Uzi: standard fire",
    ]
    assert pin_labels("units=metres", "units=metres&range=12 m") == ["Standard fire, 12 m"]


def test_pins_names_are_short_and_never_alike():
    long = f"weapon=uzi&name={'Very long name ' * 3}&range=120&ac=21&hp=300&modifier="
    names = pin_labels("", long + "1", long + "2", long + "2", long + "2&mode=b10")
    assert len(set(names)) == 4
    assert max(map(len, names)) <= MAX_NAME
