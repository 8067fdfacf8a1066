"""The best plan beside answers that were reached in other ways."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firearms_core import best_plan, compare
from firearms_core.advice.planner import PlanAct, plan_best, read_problem
from firearms_core.combat import outlook
from firearms_core.engine import dice_source, finish, roll_plan
from tests.core.plain_search import plain_search
from tests.core.plan_problems import small_problems

CASES = json.loads((Path(__file__).parents[2] / "cases/plans.json").read_text(encoding="utf-8"))
CLOSE = 1e-9
whole, one_of = st.integers, st.sampled_from


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_case_gives_its_score(case):
    asked = case["scenario"]
    plan = best_plan(**asked).as_dict()
    assert plan["score"] == pytest.approx(case["score"], abs=CLOSE)
    assert plan["turns"] == len(plan["all_down_by_turn"]) == asked.get("turns", 3)
    scores = [choice["score"] for choice in plan["choices"]]
    assert scores == sorted(scores, reverse=True) and scores[0] == plan["score"]
    parts = sum(plan["mean_down_by_turn"]) + 0.05 * plan["mean_damage"]
    cost = asked.get("price", 0.1) / 100 * plan["mean_rounds"]
    assert parts - cost == pytest.approx(case["score"], abs=CLOSE)
    if asked.get("foes", asked.get("targets", 1)) == 1:
        assert plan["all_down_by_turn"][-1] == pytest.approx(plan["mean_down"], abs=CLOSE)


@settings(max_examples=150)
@given(small_problems())
def test_an_exhaustive_search_in_fractions_agrees(fields):
    plan, expected = best_plan(**fields).as_dict(), plain_search(fields)
    # Where a reload is free, it may come before or after an equal choice.
    is_free = not (fields["reload_turns"] and fields.get("clear_turns", 1))
    for key in ["score"] if is_free else expected:
        assert plan[key] == pytest.approx(expected[key], abs=CLOSE), key


@given(small_problems())
def test_more_turns_spares_or_bonus_never_lower_the_score(fields):
    score = best_plan(**fields).score
    spares = None if fields["spares"] is None else fields["spares"] + 2
    for more in {"turns": fields["turns"] + 1}, {"spares": spares}, {"modifier": 1}:
        assert best_plan(**fields | more).score >= score - CLOSE


@given(
    one_of(
        [
            {"weapon": "hk-mp5", "attack": "+8/+3"},
            {"weapon": "ruger-service-six", "attack": "+6/+1"},
            {"rules": "eldritch", "flee": 20},
            {"rules": "eldritch", "weapon": "remington-double"},
            {"rules": "suppress", "attack": 5},
        ]
    ),
    whole(1, 30),
    whole(8, 20),
    whole(1, 4),
)
@settings(max_examples=25)
def test_no_fixed_option_beats_the_plan(gun, hp, ac, turns):
    plan = best_plan(**gun, hp=hp, ac=ac, turns=turns, price=0, spares=0)
    for row in compare(**gun, hp=hp, ac=ac).options:
        assert plan.score >= sum(row.down_by_turn[:turns]) - CLOSE


@pytest.mark.slow
@settings(max_examples=40)
@given(small_problems(), whole(0, 99), one_of([1, 9]))
def test_the_rest_of_a_turn_is_what_planning_afresh_gives(fields, seed, toughness):
    kept = {name: fields[name] for name in ("foes", "turns", "price", "spares", "ac")}
    asked = {"weapon": "glock-17", "damage": "1d3", "attack": "14/9/4", "loaded": 7, **kept}
    hit_points = [(2 + foe) * toughness for foe in range(asked["foes"])]
    asked |= {"hp": hit_points, "targets": asked["foes"], "turns": 1 + seed % 2}
    problem, dice = read_problem(asked), dice_source(seed)
    shots = [each for each in finish(plan_best(problem)).choices if each.act is PlanAct.FIRE]
    attack, loaded = shots[seed % len(shots)], 7
    policy, now = attack.rest_of_turn, problem.scenario
    for made in 1, 2:
        standing = [foe for foe, hp in enumerate(hit_points) if hp > 0]
        one = {**attack.values, "attack": (now.attack[made - 1],)}
        rolled = roll_plan(now.at_targets(range(attack.targets)).with_values(one).plan, dice)
        for place, foe in enumerate(standing[: attack.targets]):
            hit_points[foe] -= rolled.damage(place)
        loaded -= rolled.rounds
        attack = policy.next_attack(made, loaded, hit_points)
        if not (standing := [foe for foe, hp in enumerate(hit_points) if hp > 0]):
            assert attack is None
            return
        now = problem.scenario.with_values({"hp": tuple(hit_points), "loaded": loaded})
        now = now.at_targets(standing)
        afresh = advised(replace(problem, scenario=now, foes=len(standing), attacks_made=made))
        assert (attack.label if attack else "Stop") == afresh.label
        if attack is None:
            return


@cache
def advised(problem):
    return finish(plan_best(problem)).choices[0]


def follow_advice(problem, dice):
    """Plays one fight with the roller, planning afresh at each step. Gives foes down and rounds."""
    foes, rounds = problem.foes, 0
    while True:
        scenario, choice = problem.scenario, advised(problem)
        changes, values, turns = {}, {}, 1
        if choice.act is PlanAct.FIRE:
            one = (
                {"attack": (scenario.attack[problem.attacks_made],)}
                if scenario.rules == "d20"
                else {}
            )
            shot = scenario.at_targets(range(choice.targets)).with_values({**choice.values, **one})
            rolled = roll_plan(shot.plan, dice)
            rounds += rolled.rounds
            hps = scenario.hp * (problem.foes // len(scenario.hp))
            hps = [hp - rolled.damage(foe) for foe, hp in enumerate(hps)]
            if not (standing := [foe for foe, hp in enumerate(hps) if hp > 0]):
                return foes, rounds
            left = {"hp": tuple(hps), "loaded": scenario.loaded - rolled.rounds}
            scenario = scenario.with_values(left).at_targets(standing)
            stoppage, made = rolled.stoppage and rolled.stoppage.condition, problem.attacks_made + 1
            changes = {"foes": len(standing), "stoppage": stoppage, "attacks_made": made}
            turns = int(bool(stoppage) or made == scenario.attack_count)
            values = {"targets": problem.scenario.targets}
        elif choice.act is PlanAct.RELOAD:
            taken = min(problem.spares, scenario.capacity - scenario.loaded)
            changes, values = (
                {"spares": problem.spares - taken},
                {"loaded": scenario.loaded + taken},
            )
        elif choice.act is PlanAct.CLEAR:
            changes = {"stoppage": None}
        elif choice.act is PlanAct.PREPARE:
            values = {"aim": True}
        if turns == problem.turns:
            return foes - changes.get("foes", problem.foes), rounds
        if turns:
            later = next(outlook.later_turns_of(scenario, changes.get("foes", problem.foes)))
            scenario = scenario.with_values({"range": later.range})
            values = {"aim": False} | values if scenario.rules == "eldritch" else values
            changes |= {"turns": problem.turns - 1, "attacks_made": 0}
        problem = replace(problem, scenario=scenario.with_values(values), **changes)


@pytest.mark.slow
@pytest.mark.parametrize(
    "fields",
    [
        {
            "attack": "+8/+3",
            "ac": "16/12",
            "hp": "9/6",
            "foes": 2,
            "loaded": 3,
            "spares": 4,
            "price": 2,
        },
        {
            "rules": "eldritch",
            "weapon": "thompson",
            "hp": 4,
            "range": 60,
            "flee": 10,
            "loaded": 4,
            "spares": 6,
            "targets": 2,
        },
    ],
    ids=["two attacks and a reload", "sweeps, aim and jams"],
)
def test_fights_that_follow_the_advice_come_out_as_it_says(fields):
    problem, dice = read_problem(fields), dice_source(12)
    plan = finish(plan_best(problem))
    fights = [follow_advice(problem, dice) for _ in range(1500)]
    for promised, seen in zip(
        (plan.mean_down, plan.mean_rounds), zip(*fights, strict=True), strict=True
    ):
        assert mean(seen) == pytest.approx(promised, abs=3.5 * stdev(seen) / len(seen) ** 0.5)
