"""Where split fire is too much to work out, a plan splits only its next attack."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings

from firearms_core import best_plan, odds
from firearms_core.advice.planner import PlanAct, plan_best, planning, read_problem, wording
from firearms_core.engine import finish
from tests.core.plan_problems import small_problems
from tests.core.support import fields

GANG = "weapon=hk-mp5&attack=11/6/1&foes=6&hp=30&spares=3 mags"
# These scores of the full search were worked out apart from it, with dense arrays of floats.
GANG_SCORES = {
    "5-round burst": 13.5764841625,
    "Triple fire": 12.7587010482,
    "3-round burst": 12.6940238646,
    "10-round burst": 12.3889246381,
    "Double fire": 12.3850166671,
    "Triple fire split between 2 foes": 12.2939191716,
    "Triple fire split between 3 foes": 12.1442103381,
    "Double fire split between 2 foes": 11.9964844919,
    "Standard fire": 11.8264659790,
    "Wait": 8.6935630718,
}


def narrowed(asked):
    horizons = []
    work = plan_best(read_problem(asked), horizons.append)
    while not (horizons and horizons[-1].has_all_turns):
        next(work)
    return horizons[-1]


def test_six_foes_three_at_once_get_all_three_turns_and_the_order_of_the_full_search(monkeypatch):
    budget = planning.Budget()
    monkeypatch.setattr(planning, "Budget", lambda most_work: budget)
    plan = best_plan(**fields(f"{GANG}&targets=3"))
    assert (plan.turns, plan.as_dict()["narrowed_to"]) == (3, 1)
    assert [choice.label for choice in plan.choices] == list(GANG_SCORES)
    assert all(0 < GANG_SCORES[choice.label] - choice.score < 0.025 for choice in plan.choices)
    assert plan.score == pytest.approx(13.5694916161, abs=1e-9)
    assert budget.work < planning.MAX_WORK // 10
    assert wording.limits(plan).startswith("Only the next attack may be split")


def test_a_weapon_that_lives_by_splitting_gets_the_shorter_plan_of_the_full_search(monkeypatch):
    asked = fields("rules=eldritch&weapon=thompson&capacity=50&attack=4&hp=20&foes=6&targets=3")
    monkeypatch.setattr(planning, "MAX_WORK", 600_000)
    plan = best_plan(**asked)
    assert (plan.turns, plan.is_narrowed) == (2, False)
    assert plan.score == best_plan(**asked, turns=2).score > narrowed(asked | {"turns": 2}).score


@settings(max_examples=60)
@given(small_problems().filter(lambda asked: asked.get("targets", 1) > 1))
def test_it_scores_between_never_splitting_and_the_full_search(asked):
    plan = narrowed(asked)
    never, full = (
        {choice.label: choice.score for choice in best_plan(**asked | {"targets": most}).choices}
        for most in (1, asked["targets"])
    )
    assert {choice.label for choice in plan.choices} == set(full)
    for choice in plan.choices:
        assert choice.score <= full[choice.label] + 1e-9
        parts = sum(choice.mean_down_by_turn) + choice.mean_damage / 20
        cost = asked["price"] / 100 * choice.mean_rounds
        assert choice.score == pytest.approx(parts - cost, abs=1e-9)
        if plan.is_narrowed and choice.targets < 2:
            assert choice.score == pytest.approx(never[choice.label], abs=1e-9)


def test_a_split_scores_what_plain_recursion_gets_without_looking_at_the_foes_behind():
    gun, bonuses, hp = {"weapon": "glock-17", "damage": "1d4"}, (12, 7, 2), 6
    modes = {"sf": 1, "df": 2, "tf": 3}

    def damages(attack, mode, targets=1):
        found = odds(**gun, attack=bonuses[attack], mode=mode, targets=targets).targets
        return [[w / each.tally.denominator for w in each.tally.weights] for each in found]

    def hit(chances, hp):
        """Gives what the hit scores, and the chance of each number of hit points left."""
        left = [sum(chances[hp:]), *(sum(chances[hp - n : hp - n + 1]) for n in range(1, hp + 1))]
        return left[0] + sum(p * (hp - n) for n, p in enumerate(left)) / 20, tuple(left)

    @cache
    def score(attack, loaded, foes):
        if attack == len(bonuses) or not foes:
            return 0
        first, *behind = foes
        mean = first[0] * score(attack, loaded, tuple(behind))
        for now, chance in list(enumerate(first))[1:]:
            best = 0
            for mode in (mode for mode, rounds in modes.items() if rounds <= loaded):
                gain, left = hit(damages(attack, mode)[0], now)
                later = score(attack + 1, loaded - modes[mode], (left, *behind))
                best = max(best, gain + later - modes[mode] / 50)
            mean += chance * best
        return mean

    gains, lefts = zip(*(hit(chances, hp) for chances in damages(0, "tf", 3)), strict=True)
    # The shooter sees whether each foe behind the first is down, and no more.
    states = [((left[0], ()), (1 - left[0], (_standing(left),))) for left in lefts[1:]]
    expected = sum(gains) - 3 / 50
    for (chance, second), (other, third) in product(*states):
        expected += chance * other * score(1, 4, (lefts[0], *second, *third))
    plan = narrowed(
        gun | {"attack": bonuses, "hp": hp, "targets": 3, "loaded": 7, "turns": 1, "price": 2}
    )
    split = next(choice for choice in plan.choices if choice.targets == 3)
    assert plan.is_narrowed and split.score == pytest.approx(expected, abs=1e-9)


def _standing(left):
    return (0, *(chance / (1 - left[0]) for chance in left[1:]))


def test_the_rest_of_the_turn_has_an_attack_for_whatever_a_split_leaves():
    plan = narrowed(fields("weapon=glock-17&damage=1d2&attack=12/7&hp=2/3/4/9&foes=4&targets=3"))
    split = next(choice for choice in plan.choices if choice.targets == 3)
    assert split.act is PlanAct.FIRE
    for left in product(range(3), range(4), range(5)):
        assert split.rest_of_turn.next_attack(1, 14, (*left, 9)).targets == 1


def test_a_plan_that_is_not_narrowed_says_nothing_of_it():
    plan = finish(plan_best(read_problem(fields("attack=8/3&hp=4&targets=2"))))
    assert (plan.as_dict()["narrowed_to"], wording.limits(plan)) == (None, "")
