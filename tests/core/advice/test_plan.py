"""What a plan is asked, what it offers, what it says, and where it stops."""

import json
from dataclasses import replace

import pytest

from firearms_core import best_plan, odds
from firearms_core.advice.planner import (
    PlanAct,
    Problem,
    plan_best,
    planning,
    read_problem,
    recent,
    solved,
    wording,
)
from firearms_core.cli import main
from firearms_core.combat import outlook
from firearms_core.engine import Attack, Damage, Stoppage, finish
from firearms_core.rules import RULE_SETS
from firearms_core.scenario import Condition, Option, Scenario, common_fields, read_spares
from firearms_core.schema import GunType, d
from tests.core.plain_search import plain_search
from tests.core.support import fields, refusal

CULTISTS = "weapon=glock-17&attack=+8/+3&range=25&loaded=9&spares=2 mags&ac=13&hp=11&foes=3"


def planned(text, **known):
    return finish(plan_best(replace(read_problem(fields(text)), **known)))


def labels(text, **known):
    return [choice.label for choice in planned(text, **known).choices]


@pytest.mark.parametrize(
    ("typed", "rounds"),
    [
        ("2 mags", 34),
        ("2 Magazines", 34),
        ("3 clips", 51),
        ("2x mags", 34),
        ("a spare mag", 17),
        ("1 speedloader + 4 loose", 21),
        ("2 mags and 5 rounds", 39),
        ("1,200 rounds", 1200),
        (0, 0),
        ("none", 0),
        ("", None),
        ("endless", None),
    ],
)
def test_spares_are_typed_as_rounds_or_magazines(typed, rounds):
    assert read_spares(typed, 17) == rounds


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("hp=", "hp"),
        ("hp=5/-&foes=2", "hp"),
        ("hp=5/6&foes=3", "hp"),
        ("hp=5&foes=2&range=10,100", "range"),
        ("hp=5&turns=0", "turns"),
        ("hp=5&turns=7", "turns"),
        ("hp=5&foes=13", "foes"),
        ("hp=5&price=100.1", "price"),
        ("hp=5&price=-1", "price"),
        ("hp=5&price=nan", "price"),
        ("hp=5&spares=-1", "spares"),
        ("hp=5&spares=1.5 mags", "spares"),
        ("hp=5&spares=2 boxes", "spares"),
        ("hp=5&spares=99999 mags", "spares"),
        ("hp=5&loaded=7", "loaded"),
        ("hp=5&rules=eldritch&demon=yes", "demon"),
    ],
)
def test_bad_input_is_refused_by_name(text, field):
    assert refusal(read_problem, fields(text)).field == field


def test_a_price_is_a_number_or_a_word():
    typed = ["scarce", "Precious", "1,5", "2.5%", 0, 1e-7]
    assert [read_problem({"hp": 5, "price": p}).price for p in typed] == [2, 10, 1.5, 2.5, 0, 1e-7]


def test_the_way_of_firing_that_is_given_is_passed_over():
    assert read_problem(fields("hp=9&mode=b50")) == read_problem(fields("hp=9"))
    assert planned("rules=suppress&hp=5&extra=3").choices[0].values == {"extra": 0}


def test_a_choice_says_how_to_take_it():
    sweep = planned("rules=eldritch&weapon=thompson&hp=7&targets=3&spares=0&aim=yes&turns=1")
    best = sweep.choices[0]
    assert (best.act, best.label, best.targets) == (PlanAct.FIRE, "6 shots at each of 3 foes", 3)
    assert best.values == {"shots": 6, "aim": True, "targets": 3}
    aim = planned("rules=eldritch&weapon=springfield&range=100&flee=30&hp=4&turns=4").choices[0]
    assert (aim.act, aim.condition) == (PlanAct.PREPARE, "aiming")


def test_what_cannot_be_done_is_no_choice():
    assert labels("hp=5&loaded=0") == ["Reload", "Wait"]
    assert labels("hp=5&loaded=0&spares=0") == ["Wait"]
    assert labels("hp=5&range=310&flee=-100") == ["Wait"]
    assert labels("rules=eldritch&hp=5&loaded=3", stoppage="jammed") == ["Clear the jam", "Wait"]
    assert labels("hp=5&attack=8/3&loaded=1", attacks_made=1) == ["Standard fire", "Stop"]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("hp=500&loaded=1&spares=0", ["Standard fire", "Wait"]),
        ("hp=5&dr=90&price=0&loaded=2", ["Standard fire", "Double fire", "Wait", "Reload"]),
        ("hp=5&loaded=0&turns=1", ["Reload", "Wait"]),
        ("hp=5&modes=b3&loaded=2&turns=1", ["Reload", "Wait"]),
        ("rules=eldritch&hp=5&loaded=0&turns=1", ["Reload", "Wait", "Aim"]),
        ("rules=eldritch&hp=5&loaded=1&turns=1", ["1 shot", "Wait", "Aim", "Reload"]),
    ],
)
def test_between_equal_choices_it_fires_the_fewest_then_mends_the_gun_then_waits(text, order):
    assert labels(text) == order


def test_a_foe_that_closes_in_stops_at_5_ft_unless_it_is_nearer():
    closing = read_problem(fields("hp=9&foes=3&range=20/2/0&flee=-30")).scenario
    assert next(outlook.later_turns_of(closing, 3)).range == (5, 2, 0)
    squares = read_problem(fields("rules=suppress&hp=9&range=4&flee=-6")).scenario
    assert outlook.next_turn(squares).range == (1,)


def test_a_turn_that_is_half_over_has_only_its_last_attacks():
    half = planned("hp=9&attack=8/3&turns=1", attacks_made=1)
    assert half.score == planned("hp=9&attack=3&turns=1").score


def test_foes_that_are_alike_now_but_will_be_at_different_ranges_are_told_apart():
    text = "attack=6&hp=4&foes=2&range=30&turns=2"
    later = read_problem(fields(text) | {"range": "30/130"}).scenario
    assert planned(text, later=(later,)).score == planned(f"{text}&flee=0/100").score


def test_an_effect_counts_for_as_many_turns_as_it_lasts():
    def score(effects):
        return planned(f"hp=40&ac=18&effects={effects}").score

    assert score("") < score("+2 to hit for 1 round") < score("+2 to hit for 2 rounds")
    assert score("+2 to hit for 50 rounds") == planned("hp=40&ac=18&modifier=2").score


def test_a_swordsman_who_is_out_of_reach_is_told_to_close_in():
    advice = wording.what_to_do(planned("plain=1d8&hp=9&range=60"))
    assert advice == "Close in: the target is 60 ft away, and out of reach."
    assert planned("plain=1d8&hp=9&range=60&reach=60").score == planned("plain=1d8&hp=9").score


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("range=30&flee=-30", ""),
        ("range=30/40&foes=2", ""),
        ("range=30/5&foes=2", " Another foe is within reach."),
    ],
)
def test_closing_in_is_the_whole_advice_unless_another_foe_is_within_reach(text, hint):
    plan = planned(f"plain=1d8&hp=9&{text}")
    assert wording.sentence(plan).endswith(f"is 30 ft away, and out of reach.{hint}")
    assert not wording.best_now(plan) and not wording.next_step_lines(plan)


def test_a_figure_that_later_turns_do_not_change_is_said_once():
    said = wording.what_it_brings(planned("hp=4&foes=2&loaded=1&spares=0"))
    assert "this turn" in said and "turn 3" not in said


def test_hit_points_past_all_the_damage_left_change_nothing():
    text = "attack=8/3&damage=1d2&targets=3&turns=1&hp=2/9000/40"
    expected = plain_search(fields(text) | {"targets": 3, "turns": 1})
    assert planned(text).score == pytest.approx(expected["score"], abs=1e-9)


def test_a_foe_that_comes_close_is_not_taken_for_one_past_all_damage():
    text = "rules=eldritch&weapon=remington-double&foes=2&hp=1/9&range=300&flee=-100&turns=5"
    assert planned(text).score == pytest.approx(
        plain_search(fields(text) | {"foes": 2, "turns": 5})["score"], abs=1e-9
    )


def test_a_rule_set_that_the_planner_has_never_heard_of_is_planned(monkeypatch):
    class Crank(Scenario):
        """Two barrels, either of which can foul."""

        rules = title = default_weapon = "crank"
        attack = common_fields.ATTACK
        summary = ranges_of_interest = lambda self: (0, 100)

        def attacks(self):
            shot = self.shot(0, self.attack, damage=Damage(d(1, 4)))
            yield Attack("Crank", 2, (replace(shot, stoppage=Stoppage("fouled", "it fouls")),) * 2)

        def ways(self):
            yield Option("Crank", {})

        def conditions(self):
            return {"fouled": Condition("fouled", stop="Swab", of_gun=True)}

    monkeypatch.setitem(RULE_SETS, "crank", Crank)
    scenario = Crank(GunType("crank", {"capacity": "4"}), {"hp": (5,), "ac": (11,)})
    plan = finish(plan_best(Problem(scenario, turns=1, price=0)))
    # Both hit. A first 4 fouls it; a first 1, 2 or 3 leaves 1, 2 or 3 faces that are enough.
    assert plan.mean_down == pytest.approx(1 / 4 * 6 / 16)
    fouled = finish(plan_best(Problem(scenario, turns=2, price=0, stoppage="fouled")))
    assert (fouled.choices[0].label, fouled.score) == ("Swab", plan.score)


def test_six_turns_of_four_attacks_against_200_hit_points_fit():
    assert planned("weapon=hk-mp5&attack=16/11/6/1&ac=20&hp=200&turns=6").turns == 6


def test_when_the_budget_ends_the_longest_finished_plan_is_given(monkeypatch):
    monkeypatch.setattr(planning, "MAX_WORK", 30_000)
    horizons = []
    plan = finish(plan_best(read_problem(fields(f"{CULTISTS}&turns=6")), horizons.append))
    assert 1 < plan.turns < 6 and [each.turns for each in horizons] == [*range(1, plan.turns + 1)]
    assert plan.choices == planned(f"{CULTISTS}&turns={plan.turns}").choices
    assert f"this plan is for {plan.turns} turns" in wording.limits(plan)


def test_what_the_search_forgets_is_worked_out_again(monkeypatch):
    text = "weapon=glock-17&attack=8/3&targets=3&hp=5&turns=2"
    remembered = planned(text)
    monkeypatch.setattr(recent, "_MOST_BYTES", 100_000)
    monkeypatch.setattr(solved, "_NEARLY_FULL", 0)
    assert planned(text) == remembered


def test_the_advice_in_words():
    plan = planned(CULTISTS, names=("Cultist 1", "Cultist 2", "Priest"))
    assert wording.sentence(plan) == (
        "Triple fire now. Played well, on average 1.52 of the three drop this turn, "
        "and all three are down by turn 3 in 65.4% of fights, for about 9 bullets."
    )
    assert wording.next_step_lines(plan) == [
        "If Cultist 1 drops, triple fire.",
        "If Cultist 1 has 4 hp or less left, standard fire.",
        "Otherwise double fire.",
    ]


@pytest.mark.parametrize(("hp", "label"), [(4, "Standard fire"), (5, "Double fire")])
def test_a_next_step_is_what_planning_afresh_gives(hp, label):
    after = CULTISTS.replace("loaded=9", "loaded=6").replace("hp=11", f"hp={hp}/11/11")
    assert labels(after, attacks_made=1)[0] == label


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hp=500", "Double fire now. Played well, you deal about 9 damage in 3 turns"),
        ("hp=500", "Dropping the target takes about 228 turns at this range."),
        ("hp=5&loaded=0&spares=0", "You have no bullets left."),
        ("hp=5&loaded=0&turns=1", "Reload now."),
        ("hp=500&spares=6", "takes about 228 bullets, and you have 12."),
        ("hp=1&loaded=0&reload_turns=0", "Reload now, as it is free."),
        ("hp=99&price=35", "Hold fire: no shot from here is worth its bullets."),
        (
            "weapon=mossberg&hp=99&range=120&flee=-60&loaded=1&spares=0",
            "to save shells for a better",
        ),
        ("hp=5&dr=90", "Nothing that you can do in 3 turns hurts the target."),
        ("hp=1&attack=30/30/30/30&turns=6&price=0", "in >99.9% of fights"),
        ("hp=1&loaded=1&cover=1&turns=1", "drops this turn in 25% of fights, for about 1 bullet."),
        ("hp=9&range=400", "Close in: the target is 400 ft away, and out of reach."),
        ("hp=9&range=330&flee=-60", "Hold fire until the target is within reach."),
        ("hp=500&spares=6&flee=-5", "bullets at this range, and you have 12."),
        ("hp=99&range=280&flee=60", "turns, if it stays where it is."),
        ("hp=99&range=330&flee=-60", "turns, if you wait for it to come closer."),
        ("hp=9&foes=2&dr=90/0", "hurts the first foe. Another target may do better."),
        (
            "weapon=glock-17&attack=6&hp=15&loaded=0&reload_turns=3",
            "Reload now, which takes 3 turns. Dropping the target takes about 5 turns",
        ),
    ],
)
def test_the_sentence_at_the_extremes(text, said):
    assert said in wording.sentence(planned(text))


def test_an_empty_gun_is_reloaded_in_the_next_step_though_the_plan_ends_first():
    assert wording.next_step_lines(planned("hp=30&loaded=1&turns=1&attack=5/0")) == [
        "Then reload next turn."
    ]
    assert not wording.next_step_lines(planned("hp=30&loaded=1&spares=0"))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("weapon=glock-17&attack=8/3&hp=1&ac=10", "If the target still stands, triple fire."),
        ("weapon=glock-17&attack=9/4&hp=4&targets=3", "If any foe still stands, triple fire."),
        ("plain=1d8&hp=50&range=5&flee=30", "Then close in next turn."),
        ("plain=1d8&attack=6/1&hp=5&foes=2&range=5/40", "If the first foe drops, close in."),
    ],
)
def test_a_next_step_is_never_aimed_at_a_foe_that_is_down_or_out_of_reach(text, line):
    assert wording.next_step_lines(planned(text))[0] == line


def test_the_long_haul_is_close_to_the_true_mean():
    text, hp = "plain=2d6&attack=5", 90
    chances = odds(**fields(text)).targets[0].tally
    stay, *hurt = (weight / chances.denominator for weight in chances.weights)
    turns = [0.0]
    for _ in range(hp):
        turns.append(
            (1 + sum(p * t for p, t in zip(hurt, reversed(turns), strict=False))) / (1 - stay)
        )
    assert planned(f"{text}&hp={hp}").long_haul.turns == pytest.approx(turns[hp], rel=1e-4)


def test_the_command_prints_the_same_plan_as_json(capsys):
    assert main(["plan", "--json", *(f"--{k}={v}" for k, v in fields(CULTISTS).items())]) == 0
    assert json.loads(capsys.readouterr().out) == best_plan(**fields(CULTISTS)).as_dict()
    assert main(["plan", "--hp=5", "--turns=9"]) == 2
    assert "turns: 9 is out of bounds" in capsys.readouterr().err


def test_where_all_cannot_go_down_the_sentence_counts_those_that_do():
    plan = planned("weapon=glock-17&attack=6&hp=1&foes=9&turns=3&price=0")
    a_turn = best_plan(weapon="glock-17", attack=6, hp=1, turns=1, price=0).mean_down
    assert plan.mean_down_by_turn == pytest.approx([a_turn, 2 * a_turn, 3 * a_turn])
    assert "0.91 of the nine drop this turn, and 2.73 by turn 3" in wording.sentence(plan)


def test_a_foe_that_is_still_out_of_reach_takes_the_turns_to_close_in_as_well():
    closing = planned("weapon=derringer&hp=8&range=310&flee=-30").long_haul
    at_reach = planned("weapon=derringer&hp=8&range=100&turns=1&price=100").long_haul
    assert closing.turns == pytest.approx(7 + at_reach.turns)
