"""Stat blocks and rows of creatures, into a fight or an encounter, without a browser."""

from pathlib import Path

from firearms_core.combat import Side
from tests.page.player import Player

BLOCKS = Path(__file__).parents[2] / "cases" / "stat-blocks"


def paste(player, text):
    player.press("Add", "Paste a list")
    player.fill("Paste stat blocks", text)


def sample(name):
    return (BLOCKS / name).read_text(encoding="utf-8")


def test_rows_join_a_fight_under_way_as_one_step():
    player = Player("hp=4")
    player.press("Fight", "Start fight")
    before = player.fight
    paste(player, sample("creatures.csv"))
    player.press("Add 7 creatures", "Close")
    assert (len(player.fight.order), player.fight.turn) == (9, before.turn)
    assert player.creature("Cultist 6").side is Side.FOES
    player.fill("Shooter", "Priest")
    assert (player.control("name").value, player.control("attack").value) == (
        "Desert Eagle",
        "+8/+3",
    )
    player.press("Undo", "Undo")
    assert player.fight == before


def test_a_stat_block_brings_its_figures_its_knife_and_a_gun_that_was_not_known():
    player = Player()
    player.press("Fight")
    paste(player, sample("labelled.txt").replace("Remington 700", "Elephant gun"))
    player.press("Add 1 creature", "Close")
    assert (player.control("ac").value, player.control("hp").value) == ("18", "38")
    assert [gun.name for gun in player.fight.armoury.values()] == ["Elephant gun"]
    player.fill("Shooter", "Rooftop Marksman")
    assert (player.control("attack").value, player.exact("damage_dice")) == ("+9/+4", "2d10")
    player.press("knife")
    assert (player.exact("to_hit"), player.exact("damage_dice")) == ("+6/+1", "1d4")


def test_a_list_goes_into_an_encounter_and_leaves_tonights_fight_alone():
    player = Player("hp=4")
    player.press("Fight", "Start fight")
    before = player.fight
    player.press("Campaigns", "New encounter")
    paste(player, sample("labelled.txt").replace("Remington 700", "Elephant gun"))
    player.press("Add 1 creature", "Paste a list")
    player.fill("Paste stat blocks", sample("creatures.csv"))
    player.press("Add 7 creatures", "Back to Encounter 1")
    assert "38 hp · AC 18 · Elephant gun" in player.text("dialog")
    assert (player.fight.creatures, player.fight.log) == (before.creatures, before.log)
    player = player.reloaded()
    player.press("Campaigns", "Start Encounter 1")
    assert len(player.fight.order) == 9
    assert "Elephant gun" in player.text("lineup")
