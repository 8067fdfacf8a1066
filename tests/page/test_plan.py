"""The plan's views and their slices, without a browser."""

import re

from firearms_core.advice.planner import problem_of, read_problem
from firearms_page import address
from firearms_page.events import View
from firearms_page.views import plan, plan_controls
from firearms_page.views.controls import markup
from firearms_page.views.plan_progress import PlanProgress
from tests.page.player import Player

BOSS = read_problem({"weapon": "hk-mp5", "attack": "8/3", "ac": 20, "hp": 70, "turns": 4})


def drawn(problem, **more):
    horizons = filter(None, PlanProgress().horizons(problem))
    return [str(markup(plan.advice(horizon, View(), **more))) for horizon in horizons]


def test_each_horizon_is_drawn_once_and_only_the_last_is_final():
    pages = drawn(BOSS)
    assert [re.search('data-turns="(.)"', page)[1] for page in pages] == list("1234")
    assert ["data-final" in page for page in pages] == [False, False, False, True]
    assert "turn 2 of 4" in pages[0] and "Looking further" not in pages[-1]


def test_the_same_problem_is_resumed_and_another_drops_it():
    progress, whole = PlanProgress(), len(list(PlanProgress().horizons(BOSS)))
    first = progress.horizons(BOSS)
    for _ in range(whole - 10):
        next(first)
    assert len(list(progress.horizons(BOSS))) < 15
    assert progress.choice(BOSS, "0") == progress.latest(BOSS).choices[0]
    assert progress.choice(BOSS, "99") is None
    next(progress.horizons(read_problem({"hp": 3})))
    assert progress.latest(BOSS) is None and progress.choice(BOSS, "0") is None
    assert list(first) == []


def test_a_hopeless_plan_is_one_sentence_and_no_table_of_zeros():
    page = drawn(read_problem({"hp": 500, "dr": 90}))[-1]
    assert (
        "Nothing that you can do" in page and "<table" not in page and plan.TAKE_ADVICE not in page
    )


def test_advice_cannot_be_taken_while_nothing_may_change_or_once_the_turn_is_spent():
    assert plan.TAKE_ADVICE in drawn(BOSS)[-1]
    assert plan.TAKE_ADVICE not in drawn(BOSS, can_act=False)[-1]
    spent = drawn(problem_of(BOSS.scenario, {}, busy_turns=1, names=("<b>Ogre",)))[-1]
    assert plan.TAKE_ADVICE not in spent and "next turn." in spent
    assert "&lt;b&gt;Ogre is down" in spent


def test_a_link_may_carry_any_price_and_a_wrong_value_is_marked():
    view = View(inputs=address.split("price=1.5&turns=9&ac=3")[1])
    assert plan_controls.asked(view) == {"turns": "9", "price": "1.5"}
    player = Player("hp=5&price=1.5&turns=9&foes=13")
    assert "checked" in player.control("Price 1.5").element.attrib
    assert all(f"{n} is out of bounds" in player.text("plan-controls") for n in (9, 13))


def test_a_newcomer_is_asked_nothing_about_the_plan_until_the_target_has_hit_points():
    player = Player()
    assert not player.has("Turns to plan")
    player.enter(hp=9)
    assert player.has("Turns to plan") and player.has("Foes")
