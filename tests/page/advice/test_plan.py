"""The plan's views and their slices, without a browser."""

import re

from firearms_core.advice.planner import problem_of, read_problem
from firearms_page.advice import plan, plan_controls
from firearms_page.advice.plan_progress import PlanProgress
from firearms_page.shell import address
from firearms_page.shell.events import View
from firearms_page.widgets.controls import markup
from tests.page.player import Player, text_of

BOSS = read_problem({"weapon": "hk-mp5", "attack": "8/3", "ac": 20, "hp": 70, "turns": 4})


def drawn(problem, **more):
    horizons = filter(None, PlanProgress().horizons(problem))
    return [str(markup(plan.advice(horizon, **more))) for horizon in horizons]


def looking(fragment):
    player = Player(fragment)
    player.look_at("plan", "options")
    return player


def table(player):
    (found,) = player.elements(".//table[@class='options']")
    return [[text_of(cell) for cell in row] for row in found.iter("tr")]


def test_with_a_plan_there_is_one_sentence_and_one_table_with_this_turn_first():
    player = looking("rules=eldritch&shots=6&range=60&hp=10&flee=30")
    assert player.text("plan-sentence").startswith("Fire 6 shots now.")
    assert not player.elements(".//*[@id='verdict']")
    periods, headings, best, aim, *_ = table(player)
    assert periods == ["Choice", "This turn", "By turn 2", "By turn 3"]
    assert headings == ["Drop", "Damage", "Bullets", "Jam", "Drop", "Drop", "Damage", "Bullets"]
    # 45% to hit, and half of 1d6+6 is 10 or more.
    assert best[:5] == ["6 shots best", "22.5%", "4.1", "6.0", "7.5%"]
    assert aim[:4] == ["Aim Do it", "0%", "0.0", "0.0"]


def test_the_verdict_serves_where_there_is_no_plan_and_for_suppression():
    assert "averages" in looking("attack=5").text("verdict")
    player = looking("rules=suppress&attack=5&hp=6")
    assert "suppresses it" in player.text("verdict") and "drops" not in player.text("verdict")
    assert "Suppress" in table(player)[1]


def test_a_tap_on_a_row_of_the_plan_only_sets_the_form():
    player = looking("attack=8/3&hp=11")
    player.do("option", "Double fire")
    assert (player.address["mode"], player.exact("loaded")) == ("df", "6")
    (present,) = player.elements(".//tr[@class='present']")
    assert (present.get("data-action"), present.get("data-arg")) == ("option", "Double fire")


def test_a_pin_has_the_figures_that_the_plan_gives_the_same_shot():
    player = looking("weapon=mossberg&attack=6&hp=7")
    player.press("Pin this scenario")
    _, headings, best, *_, pin = table(player)
    assert headings[:3] == ["Drop", "Damage", "Shells"] and "Unpin" in pin[0]
    assert pin[1:4] == best[1:4]
    player.enter(weapon="derringer", hp=90)
    assert table(player)[-1][1:4] == best[1:4]


def test_each_horizon_is_drawn_once_and_only_the_last_is_final():
    pages = drawn(BOSS)
    assert [re.search('data-turns="(.)"', page)[1] for page in pages] == list("1234")
    assert ["data-final" in page for page in pages] == [False, False, False, True]
    assert "Looking further" in pages[0] and "Looking further" not in pages[-1]


def test_a_slow_first_turn_does_not_hold_up_the_table_of_options():
    heavy = read_problem({"rules": "eldritch", "rate": 100, "capacity": 900, "hp": 90})
    first = next(filter(None, PlanProgress().horizons(heavy)))
    assert (first.turns, first.is_final) == (0, False)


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
    page = "".join(looking("hp=500&dr=90").screen[region] for region in ("plan", "options"))
    assert (
        "Nothing that you can do" in page and "<table" not in page and plan.TAKE_ADVICE not in page
    )


def test_advice_cannot_be_taken_while_nothing_may_change_or_once_the_turn_is_spent():
    assert plan.TAKE_ADVICE in drawn(BOSS)[-1]
    assert plan.TAKE_ADVICE not in drawn(BOSS, can_act=False)[-1]
    spent = drawn(problem_of(BOSS.scenario, {}, starts_in=1, names=("<b>Ogre",)))[-1]
    assert plan.TAKE_ADVICE not in spent and "next turn." in spent
    assert "&lt;b&gt;Ogre drops" in spent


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


def test_advice_can_be_taken_while_wider_split_fire_is_still_being_weighed():
    problem = read_problem({"attack": "8/3", "hp": 4, "targets": 2})
    *_, narrowed, final = filter(None, PlanProgress().horizons(problem))
    assert narrowed.has_all_turns and not narrowed.is_final and not final.is_narrowed
    page = str(markup(plan.advice(narrowed)))
    assert plan.TAKE_ADVICE in page and "Weighing more ways to split fire" in page


def test_the_plans_question_cannot_change_in_the_middle_of_its_roll():
    player = looking("attack=8/3&hp=30")
    player.fill("I use real dice", True)
    player.press("Take this advice")
    assert player.control("Turns to plan").disabled and player.control("Scarce").disabled
    player.press("Cancel")
    assert not (player.control("Turns to plan").disabled or player.control("Scarce").disabled)
