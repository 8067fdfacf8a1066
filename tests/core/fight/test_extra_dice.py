"""A critical multiplies a weapon's own dice, and not the "plus 1d6 fire" that comes with them."""

from fractions import Fraction

import pytest

from firearms_core.combat import scenarios
from firearms_core.creature_lists import read_creatures
from firearms_core.fight import new_fight, recruiting
from firearms_core.reading import link
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS

from ..support import fields, figure, fired, opened

HOUND = """Ember Hound
Hit Dice: 4d8+4 (22 hp)
Armor Class: 16
Full Attack: Bite +5 melee (1d8+3/x3 plus 1d6 fire) and 2 claws +0 melee (1d4) and \
tail +0 melee (1d6/19-20 plus 2d4 acid) or Glock 17 +4 ranged (2d6+1 plus 1d4 fire)
"""


def dice_of(scenario):
    return [(str(s.damage.dice), str(s.critical.damage.dice)) for s in scenario.plan.shots]


@pytest.mark.parametrize(
    "typed",
    [
        "1d8+3/x3 plus 1d6 fire",
        "1d8+3 plus 1d6/x3",
        "1d8 + 3 + 1d6 fire /x3",
        "7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage, crit x3",
        "1d8+3 + 3 (1d6) fire, crit x3",
        "1W8+3+1W6[Feuer]/x3",
    ],
)
def test_the_mean_counts_them_once_however_they_are_typed(typed):
    # Half the rolls hit for 11, and 1 in 40 adds the weapon's 7.5 twice more.
    assert figure(f"plain={typed}&ac=11", "mean_damage") == Fraction(47, 8)


@pytest.mark.parametrize(
    ("typed", "critical"),
    [
        ("1d6+1d4", "2d6+2d4"),
        ("1d6+1d4 piercing", "2d6+2d4"),
        ("2d6 fire", "4d6"),
        ("+2d6 fire", "4d6"),
        ("1d6 plus 2", "2d6+4"),
        ("1 plus 1d6 fire plus 1d6 cold", "2d6+2"),
    ],
)
def test_only_extra_dice_escape_the_multiplier(typed, critical):
    assert dice_of(read_scenario({"plain": typed}))[0][1] == critical


@pytest.mark.parametrize("rules", RULE_SETS)
def test_where_no_critical_multiplies_they_are_just_more_dice(rules):
    house = "&critical=maximum" * (rules == "d20")
    apart, joined = (f"rules={rules}{house}&plain={dice}" for dice in ("1d6 plus 1d6", "2d6"))
    assert figure(apart, "mean_damage") == figure(joined, "mean_damage")


def test_the_4e_rules_spare_them_too_when_a_house_rule_multiplies():
    scenario = read_scenario(fields("rules=suppress&critical=confirm&plain=1d8 plus 1d6"))
    assert dice_of(scenario) == [("1d8+1d6", "2d8+1d6")]


def test_a_rolled_critical_asks_for_them_once():
    fight = fired(opened("plain=1d8 plus 1d6&ac=11&hp=30"), 20, 15, 8, 7, 6)
    assert fight.creatures[2].hp == 30 - 21


def test_each_blow_of_a_stat_block_keeps_its_own_through_a_link():
    (record,) = read_creatures(RULE_SETS["d20"], HOUND).creatures
    fight = new_fight("d20")
    glock, jaws = (
        scenarios.weapon_scenario(fight, w) for w in recruiting.recruit(fight, record).weapons
    )
    claw = ("1d4", "2d4")
    blows = [("1d8+1d6+3", "3d8+1d6+9"), claw, claw, ("1d6+2d4", "2d6+2d4")]
    assert dice_of(jaws) == dice_of(read_scenario(dict(link.decode(link.fragment(jaws))))) == blows
    assert dice_of(glock) == [("2d6+1d4+1", "4d6+1d4+2")]
