"""Every option side by side: rows, verdicts, several turns, and curves."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings

from firearms_core import InputError, compare, odds
from firearms_core.advice import METRICS, Plotter, ways_to_fire
from firearms_core.engine.slices import finish
from firearms_core.reading.fields import read_scenario
from tests.core.support import fields, refusal, scenarios


def compared(text):
    return compare(**fields(text))


def verdict(text):
    return compared(text).verdict.as_dict()


def labels(text, folded=False):
    return [row.option.label for row in compared(text).options if row.folded == folded]


def row(text, label):
    return next(each for each in compared(text).options if each.option.label == label)


def present_way(typed):
    return next(way for way in ways_to_fire(read_scenario(typed)) if way.present)


def enumerated(turns, hp):
    """Follows every (damage, jammed) through `turns`, each a list of shots' outcomes."""
    states, down = {(0, False): Fraction(1)}, []
    for shots in turns:
        for outcomes in shots:
            after = Counter()
            for ((total, jammed), chance), (damage, jams) in product(states.items(), outcomes):
                state = (total, True) if jammed else (total + damage, jams)
                after[state] += chance / len(outcomes)
            states = after
        down.append(sum(chance for (total, _), chance in states.items() if total >= hp))
    return tuple(down)


def pistol(shots, penalty, wounds=True):
    """Each d20 and d6 of an Eldritch Americana attack on AC 12."""
    hits = [n == 20 or (n > 1 and n + shots - penalty >= 12) for n in range(1, 21)]
    faces = range(1, 7)
    return [((f + shots) * hit * wounds, hit and f == 6) for hit, f in product(hits, faces)]


def test_a_jam_ends_the_turns():
    found = row("rules=eldritch&hp=11", "1 shot").down_by_turn
    assert found == enumerated([[pistol(1, 2)]] * 4, 11)


def test_a_gun_that_runs_dry_is_not_reloaded():
    found = row("rules=eldritch&hp=11", "3 shots").down_by_turn
    assert found == enumerated([[pistol(3, 2)]] * 2 + [[], []], 11)


def test_a_fleeing_target_gains_range_each_turn_and_aiming_fires_on_turns_2_and_4():
    text = "rules=eldritch&hp=6&flee=30"
    chasing = [[pistol(1, penalty)] for penalty in (2, 5, 8, 11)]
    assert row(text, "1 shot").down_by_turn == enumerated(chasing, 6)
    aiming = [[], [pistol(1, 50 // 20)], [], [pistol(1, 110 // 20)]]
    assert row(text, "Aim, then 1 shot").down_by_turn == enumerated(aiming, 6)


def test_a_jam_on_another_target_of_a_sweep_ends_the_turns_too():
    sweep = [pistol(2, 2), pistol(2, 2, wounds=False)]
    found = row("rules=eldritch&weapon=thompson&targets=2&loaded=11&hp=9", "2 shots")
    assert found.down_by_turn == enumerated([sweep, sweep, sweep[:1], []], 9)


def test_the_last_turn_fires_only_the_attacks_that_the_gun_can_feed():
    def shot(needs):
        rolls = product(range(1, 21), repeat=2)
        return [
            (3 * (n >= needs) + 3 * (n == 20 and second >= needs), False) for n, second in rolls
        ]

    first, second = [shot(9)] * 2, [shot(14)] * 2
    found = row("damage=3&attack=8/3&hp=10", "Double fire").down_by_turn
    assert found == enumerated([first + second, first, [], []], 10)


def test_suppression_wears_off_after_the_first_turn():
    def shot(needs):
        return [(4 * (natural >= needs), False) for natural in range(1, 21)]

    found = row("rules=suppress&damage=4&hp=8&target_suppressed=yes", "Plain attack")
    assert found.down_by_turn == enumerated([[shot(13)]] + [[shot(15)]] * 3, 8)


@settings(max_examples=25)
@given(scenarios)
def test_each_row_has_the_odds_of_its_own_scenario(typed):
    found = compare(**typed).as_dict()
    assert sum(each["present"] for each in found["options"]) == 1
    for each in found["options"]:
        alone = odds(**each["scenario"]).as_dict()
        alone |= alone["targets"][0]
        shared = each.keys() & alone.keys()
        assert {key: each[key] for key in shared} == {key: alone[key] for key in shared}
        assert not (each["folded"] and each["label"] in found["verdict"].values())


def test_every_legal_way_to_fire_is_listed():
    assert labels("weapon=m-60&range=5") == ["5-round burst", "10-round burst"]
    assert labels("rules=suppress&loaded=3") == [
        "Plain attack",
        "1 extra bullet",
        "2 extra bullets",
    ]
    assert labels("rules=suppress&weapon=revolver") == ["Plain attack"]
    assert labels("rules=eldritch&loaded=1") == ["1 shot", "Aim, then 1 shot"]


def test_the_options_that_can_be_fed_are_listed_when_the_chosen_one_cannot():
    assert labels("mode=tf&loaded=2") == ["Standard fire", "Double fire"]
    assert refusal(compare, loaded=0).field == "loaded"


def test_rows_fold_away_where_more_rounds_or_aiming_change_nothing():
    assert labels("rules=suppress&weapon=drum-gun")[-1] == "11 extra bullets"
    assert labels("rules=eldritch&weapon=winchester-1887", folded=True) == ["Aim, then 1 shot"]


def test_the_present_row_is_never_folded():
    assert labels("rules=suppress&weapon=drum-gun&extra=20")[-1] == "20 extra bullets"


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("ac=10&range=10", "Triple fire"),
        ("ac=18&range=10", "Double fire"),
        ("weapon=beretta-93r&attack=12&range=10", "Triple fire"),
        ("weapon=beretta-93r&attack=12&range=5", "3-round burst"),
        ("weapon=beretta-93r&attack=12&range=150", "3-round burst"),
        ("attack=8/3&loaded=6", "Triple fire"),
        ("attack=8/3&loaded=5", "Double fire"),
    ],
)
def test_the_best_option_changes_with_ac_range_and_the_rounds_left(text, best):
    assert verdict(text)["damage"] == best


def test_ties_go_to_fewer_rounds_and_then_to_not_aiming():
    assert verdict("weapon=uzi&modes=b10 b5&ac=20")["damage"] == "5-round burst"
    assert verdict("rules=eldritch&range=0&hp=1&attack=50")["drop"] == "1 shot"
    assert verdict("rules=suppress&dirt=yes")["suppress"] == "1 extra bullet"


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (
            "attack=8/3&hp=12",
            "Triple fire drops it 75.5% of the time for 6 bullets; standard fire 28.0% for 2, the "
            "thriftiest.",
        ),
        (
            "weapon=m-60",
            "A 5-round burst averages 9.7 damage for 5 bullets, and is the thriftiest too.",
        ),
        (
            "weapon=m-60&attack=12/7&range=5&hp=90",
            "Firing 10-round bursts drops it 93.0% of the time for 20 bullets; firing 5-round "
            "bursts 46.9% for 10, the thriftiest.",
        ),
        (
            "attack=15/0&mode=tf/sf&loaded=4&hp=20",
            "Firing as set (tf/sf) drops it 63.0% of the time for 4 bullets; "
            "triple fire 52.5% for 3, the thriftiest.",
        ),
        (
            "hp=500",
            "Nothing drops it in one action: triple fire averages 3.3 damage for 3 bullets; "
            "standard fire averages 2.2 for 1, the thriftiest.",
        ),
        ("dr=100&hp=5", "No option can damage it."),
        ("weapon=derringer", "Standard fire averages 0.4 damage for 1 bullet."),
        (
            "rules=eldritch&range=60&hp=7",
            "Spending a turn to aim and then firing 6 shots drops it 60% of the time for 6 "
            "bullets; firing 6 shots without aiming 45% for 6; spending a turn to aim and then "
            "firing 1 shot 5.8% for 1, the thriftiest.",
        ),
        (
            "rules=eldritch&weapon=thompson&targets=2&range=0",
            "Firing 6 shots at each target averages 13.4 damage over all targets for 12 bullets; "
            "firing 1 shot at each target averages 4.3 for 2, the thriftiest.",
        ),
        (
            "rules=suppress&hp=6",
            "A plain attack drops it 14.4% of the time for 1 bullet, and is the thriftiest too; "
            "firing 7 extra bullets suppresses it 80% of the time for 8 bullets, or 20% if it hits "
            "the dirt.",
        ),
        (
            "rules=suppress&damage_bonus=-9",
            "No option can damage it; firing 7 extra bullets suppresses it 80% of the time for 8 "
            "bullets, or 20% if it hits the dirt.",
        ),
    ],
)
def test_the_verdict_is_one_plain_sentence(text, sentence):
    assert verdict(text)["sentence"] == sentence


def test_a_pin_is_a_scenario_of_its_own_in_the_same_rules():
    (pin,) = compare(ac=20, pins=[{"weapon": "uzi"}]).pins
    assert pin.option.label == "Uzi: standard fire, AC 15"
    assert pin.mean_damage == odds(weapon="uzi").targets[0].mean_damage


@pytest.mark.parametrize("pins", [[{}] * 5, [{"rules": "suppress"}], {"weapon": "uzi"}, ["uzi"]])
def test_pins_are_at_most_four_sets_of_fields_of_the_same_rules(pins):
    assert refusal(compare, pins=pins).field == "pin"


def test_a_fault_in_a_pin_says_which():
    assert str(refusal(compare, pins=[{}, {"mode": "b3"}])).startswith("mode: in pin 2, ")


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(
    "text",
    [
        "weapon=beretta-93r&mode=b3&increment=7",
        "rules=eldritch&weapon=winchester-1887",
        "rules=eldritch&aim=yes",
        "rules=suppress&target_prone=yes&shooter_suppressed=yes",
    ],
)
def test_a_curves_steps_give_the_figure_at_every_range_in_reach(text, metric):
    typed = fields(text + "&hp=5")
    curve = finish(Plotter(metric).against_range(present_way(typed), (0, 75)))
    for distance in range(76):
        try:
            right = getattr(odds(**typed, range=distance).targets[0], metric)
        except InputError:
            assert curve.at(distance) is None
        else:
            assert curve.at(distance).value == right


def test_the_curve_against_ac_stays_within_the_limits():
    curve = finish(Plotter("p_hit").against_ac(present_way({"attack": 85}), 95))
    points = [(ac, figure.value) for ac, figure in curve.points]
    assert points == [(ac, odds(attack=85, ac=ac).targets[0].p_hit) for ac in range(85, 101)]
