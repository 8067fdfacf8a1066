"""Guns beside one another, and a shot by the book and by the house."""

from fractions import Fraction

import pytest

from firearms_core import odds
from firearms_core.fight import armoury
from firearms_core.rules import RULE_SETS
from firearms_page.shell.actions import step
from firearms_page.shell.events import Event
from tests.core.saved_states import own_guns
from tests.core.support import fields
from tests.page.player import Player


def figure(element, name):
    cell = element.find(f".//*[@data-figure='{name}']")
    return None if cell is None else Fraction(cell.get("data-exact"))


def exact(text, name):
    return Fraction(odds(**fields(text)).as_dict()["targets"][0][name])


def listed(player, name):
    return [figure(row, name) for row in player.elements(".//table[@class='guns']/tbody")]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_built_in_gun_is_listed_and_can_be_sorted_and_taken_up(rules):
    player = Player(f"rules={rules}&hp=9")
    player.press("Armoury", "Sort by damage")
    while player.has("Show more"):
        player.press("Show more")
    means = [round(mean, 1) for mean in listed(player, "mean_damage")]
    assert len(means) == len(RULE_SETS[rules].gun_types)
    assert means == sorted(means, reverse=True) and means[0] > means[-1]
    best = player.control("Use ")
    player.work(best)
    assert player.fight.shooter.weapon.gun_type == best["data-arg"]


def test_a_gun_has_the_odds_of_its_best_way_whatever_is_in_hand():
    target = "attack=+8/+3&ac=17&hp=14&range=40&cover=2"
    player = Player(f"weapon=uzi&mode=df&loaded=3&brake=2&{target}")
    player.press("Armoury")
    player.do("input", "armoury.search", "glock")
    best = max(exact(f"weapon=glock-17&mode={m}&{target}", "p_drop") for m in ("sf", "df", "tf"))
    assert figure(player.element("gun-glock-17"), "p_drop") == best


def test_a_gun_that_cannot_reach_says_so():
    player = Player("weapon=barrett&range=500")
    player.press("Armoury")
    assert "Out of range" in player.text("gun-derringer")
    assert not player.has("Sort by drop")


def test_a_large_armoury_is_sorted_in_slices_that_an_event_can_break_into():
    player = Player("hp=11&ac=13")
    step(player.session, "Import", armoury.import_guns(player.fight, own_guns(600, "9d6")))
    player.do("dialog", "armoury")
    frame = player.app.handle(Event("input", "armoury.sort", "p_drop"))
    while "So far" not in player.screen["dialog"]:
        assert frame["more"]
        frame = player.app.carry_on()
    player.do("refresh")
    assert "So far" not in player.screen["dialog"]
    assert "30 of 6" in player.text("dialog")


def test_the_editor_places_a_gun_as_it_is_typed():
    player, count = Player("hp=20"), len(RULE_SETS["d20"].gun_types) + 1
    player.press("Armoury", "Make a copy")
    player.retype("Damage", "1")
    assert player.text("gun-standing").startswith(f"No. {count} of {count} guns")
    player.fill("Damage", "20d6")
    player.fill("Accuracy", "30")
    assert player.text("gun-standing").startswith(f"No. 1 of {count} guns")
    player.fill("Damage", "2d")
    assert player.text("gun-standing").startswith("Fill in")


def test_the_house_rules_dialog_has_the_shot_by_the_book_and_by_the_house():
    shot = "weapon=hk-mp5&mode=b5&hp=12"
    player = Player(shot)
    player.press("House rules")
    player.fill("b5_bonus", 9)
    for row, text in ("by-the-book", shot), ("by-the-house", f"{shot}&b5_bonus=9"):
        assert figure(player.element(row), "mean_damage") == exact(text, "mean_damage")
    assert player.text("by-the-book").split()[1:] != player.text("by-the-house").split()[1:]


def test_a_shot_that_needs_a_house_rule_is_fired_by_the_book_without_it():
    player = Player("weapon=hk-mp5&suppression=yes&extra=2")
    player.press("House rules")
    assert figure(player.element("by-the-book"), "p_hit") == exact("weapon=hk-mp5", "p_hit")
    assert "–" in player.text("by-the-book") and "–" not in player.text("by-the-house")


def test_an_unknown_ac_gives_no_odds_and_says_why():
    player = Player("ac=?")
    player.press("Armoury")
    assert set(listed(player, "p_hit")) == {None}
    assert "No odds at an unknown AC" in player.text("gun-uzi")
    player.press("Close", "House rules")
    assert "the target's AC" in player.text("book-and-house")
