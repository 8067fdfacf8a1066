"""The best plan on the page, without a browser."""

import pytest

from firearms_core import best_plan
from firearms_core.reading import link
from firearms_page.advice import plan_progress
from tests.page.player import Player


def planning(fragment):
    player = Player(fragment)
    player.look_at("plan", "options")
    return player


def in_a_fight(fragment):
    player = planning(fragment)
    player.press("Fight", "Edit Hero")
    player.fill("Initiative", 30)
    player.press("Close", "Start fight")
    return player


def score(player):
    (plan,) = player.elements(".//*[@data-score]")
    return float(plan.get("data-score"))


def best(**fields):
    return pytest.approx(best_plan(**fields).score)


def test_the_link_carries_what_is_asked_of_the_plan_and_the_chart():
    player = planning("hp=12&attack=6")
    player.fill("Turns to plan", 2)
    player.press("Precious", "Against AC", "Chance to hit")
    player.fill("Foes", 2)
    player.enter(spares="2 magazines")
    asked = {"turns": "2", "price": "10", "foes": "2", "spares": "12"}
    assert (asked | {"axis": "ac", "figure": "p_hit"}).items() < player.address.items()
    assert score(player) == best(hp=12, attack=6, **asked)
    player.press("Share")
    shared = player.text("copy-text").partition("#")[2]
    assert dict(link.decode(shared)) == player.address
    elsewhere = planning(shared)
    assert (elsewhere.address, score(elsewhere)) == (player.address, score(player))
    for label in "Precious", "Against AC", "Chance to hit":
        assert "checked" in elsewhere.control(label).element.attrib


def test_a_link_that_asks_too_much_names_the_field_and_still_gives_the_odds():
    player = planning("hp=12&turns=99")
    assert "Turns to plan" in player.text("plan")
    assert player.exact("p_drop")


def test_in_a_fight_it_knows_the_foes_the_load_and_the_spares():
    player = in_a_fight("attack=6&hp=7&loaded=3&spares=2")
    player.press("Add")
    player.add("Priest", Hit_points=12, AC=17, Place=70)
    player.add("Mara", "Party", Hit_points=9)
    player.add("Bystander", "Neutral", Hit_points=3)
    player.press("Close")
    assert not player.has("Foes")
    known = {"attack": 6, "loaded": 3, "spares": 2}
    assert score(player) == best(**known, foes=2, hp="7/12", ac="15/17", range="30/70")
    player.enter(hp=0)
    assert score(player) == best(**known, hp=12, ac=17, range=70)


def test_taking_the_advice_plays_the_turn_and_leaves_the_form_and_the_link_as_they_were():
    player = planning("weapon=glock-17&attack=8/3&hp=300&turns=1")
    assert player.text("plan-sentence").startswith("Triple fire now.")
    before = player.address
    player.press("Best now")
    assert player.exact("loaded") == "11" and player.fight.creatures[2].hp < 300
    assert player.address | {"hp": "300"} == before | {"loaded": "11"}


def test_with_real_dice_the_advice_asks_for_each_die_even_after_a_reload_of_the_page():
    player = in_a_fight("attack=8/3&hp=30&turns=1")
    player.fill("I use real dice", True)
    player.press("Best now")
    for _ in range(6):
        player = player.reloaded()
        player.fill("Your ", 1)
        player.press("Enter")
    assert (player.fight.answers, player.exact("loaded")) == (None, "0")


def test_looking_at_an_option_changes_nothing_in_the_fight():
    player = planning("rules=eldritch&shots=6&range=60&flee=30")
    player.look_at("options")
    player.press("Aim, then 6 shots", "6 shots", "Aim, then 6 shots")
    assert (player.address["range"], player.fight.begun) == ("60", False)
    player.press("Aim")
    assert (player.address["range"], player.address["aim"]) == ("90", "yes")


def test_an_ally_that_is_tapped_is_not_aimed_at_and_gets_no_advice():
    player = in_a_fight("attack=6&hp=7")
    player.press("Add")
    player.add("Bob", "Party", Hit_points=12)
    player.press("Close")
    player.do("aim-at", "3")
    assert player.text("who").startswith("Hero at Foe")
    player.fill("Target", "Bob")
    assert "attack an ally: Bob" in player.text("messages")
    assert player.text("best-now").endswith("at Foe")


def test_advice_to_reload_is_one_tap():
    player = in_a_fight("attack=6&hp=7&loaded=0&spares=4")
    assert player.text("plan-sentence").startswith("Reload now.")
    player.press("Take this advice")
    assert (player.exact("loaded"), player.exact("spares")) == ("4", "0")
    assert "reloading" in player.text("busy")
    assert not player.has("Take this advice")


def test_advice_to_aim_is_one_tap_and_the_aim_is_known_next_turn():
    fields = {"rules": "eldritch", "weapon": "springfield", "scope": "yes", "range": 200, "hp": 5}
    player = in_a_fight(link.encode([(name, str(value)) for name, value in fields.items()]))
    assert player.text("plan-sentence").startswith("Aim now.")
    player.press("Take this advice", "Next turn", "Next turn")
    assert player.control("aim").value
    assert score(player) == best(**fields, aim=True)


def test_advice_to_clear_a_jam_is_one_tap():
    player = in_a_fight("rules=eldritch&range=5&hp=5")
    player.press("Effects", "All party", "Jammed")
    assert player.text("plan-sentence").startswith("Clear")
    player.press("Take this advice")
    assert not player.fight.shooter.weapon.conditions


def test_any_other_choice_is_one_tap_too():
    player = in_a_fight("attack=6&hp=7")
    player.work(next(c for c in player.controls() if c.label.startswith("Wait")))
    assert player.fight.shooter.name == "Foe"


def test_it_is_worked_out_only_while_in_view_and_once_for_each_problem(monkeypatch):
    asked, solve = [], plan_progress.plan_best
    monkeypatch.setattr(
        plan_progress,
        "plan_best",
        lambda problem, keep: asked.append(problem) or solve(problem, keep),
    )
    player = Player("hp=13&attack=2")
    assert (asked, "plan" in player.stale) == ([], True)
    player.look_at("plan")
    player.press("At least")
    assert (len(asked), "plan" in player.stale) == (1, False)
    player.do("shown", "plan", "no")
    player.enter(hp=14)
    assert (len(asked), "plan" in player.stale) == (1, True)
    before = player.fight
    player.do("take-advice", "0")
    assert player.fight is before


def test_off_the_board_the_plan_and_roll_go_on_with_the_foes_that_are_left():
    player = planning("attack=6&hp=7&foes=3")
    player.roll(15, 12)
    assert (player.address["hp"], player.address["foes"]) == ("7", "2")
    assert score(player) == best(attack=6, hp=7, loaded=5, foes=2)
    assert player.reloaded().control("Foes").value == "2"


def test_turning_from_a_fallen_target_in_mid_roll_leaves_one_foe_fewer():
    player = planning("weapon=glock-17&attack=6/1&mode=df&targets=2&hp=7/20&foes=3")
    player.roll(19, 12, 1)
    player.press("Turn to")
    for _ in range(2):
        player.fill("Your ", 1)
        player.press("Enter")
    assert score(player) == best(weapon="glock-17", attack="6/1", hp=20, loaded=13, foes=2)


def test_when_one_of_two_targets_drops_the_plan_is_for_the_other():
    player = planning("attack=6&mode=df&targets=2&hp=7/20&range=10/40")
    player.roll(19, 12, 1)
    assert score(player) == best(attack=6, hp=20, range=40, loaded=4)
    assert (player.address["hp"], player.address["range"]) == ("20", "40")


def test_after_an_attack_to_suppress_the_rest_of_the_turn_is_planned_with_its_penalty():
    player = in_a_fight("weapon=glock-17&attack=8/3&hp=9&turns=1")
    player.press("House rules")
    player.fill("Borrow suppressive fire", True)
    player.press("Close", "One by one")
    player.enter(extra=3)
    player.roll(1)
    player.press("Stay standing")
    player.fill("Your ", 20)
    player.press("Enter")
    assert score(player) == best(weapon="glock-17", attack=1, hp=9, loaded=13, turns=1)
    player.press("Take this advice")
    assert "attack at +0" in player.text("question")


def test_off_the_board_a_turn_spent_on_advice_moves_a_target_that_flees():
    player = planning("rules=eldritch&weapon=springfield&scope=yes&range=200&hp=5&flee=30")
    player.press("Take this advice")
    assert (player.address["aim"], player.address["range"]) == ("yes", "230")


def test_a_target_without_hit_points_gets_no_advice_that_is_meant_for_another():
    player = in_a_fight("attack=6&hp=7")
    player.press("Add")
    player.add("Ghost")
    player.press("Close")
    assert "your own movement and 1 more foe" in player.text("options")
    player.fill("Target", "Ghost")
    assert "needs a standing target with hit points" in player.text("plan")
    assert not player.has("Take this advice")


def test_off_the_board_a_target_flees_once_every_attack_is_made():
    player = planning("weapon=glock-17&attack=2/0&range=25&ac=18&hp=30&flee=30")
    player.press("One by one")
    player.roll(1)
    assert player.address["range"] == "25"
    player.roll(1)
    assert player.address["range"] == "55"


def test_after_a_kill_the_short_advice_names_the_foe_that_it_means():
    player = in_a_fight("attack=6/1&hp=2")
    player.press("Add")
    player.add("Priest", Hit_points=12)
    player.press("Close", "One by one")
    assert "Foe" not in player.text("best-now")
    player.roll(15, 12)
    assert player.text("best-now").endswith("at Priest")


def test_off_the_board_foes_that_wait_behind_a_fallen_target_flee_too():
    player = planning("attack=6&range=25&hp=2&flee=30&foes=2")
    player.roll(15, 12)
    assert (player.address["range"], player.address["hp"]) == ("55", "2")
