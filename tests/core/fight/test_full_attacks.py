"""A full attack of unlike weapons, from the stat block to the log."""

from dataclasses import replace
from fractions import Fraction

import pytest

from firearms_core import best_plan, odds
from firearms_core.combat import AttackAction, scenarios
from firearms_core.creature_lists import CreatureRecord, PlainAttack
from firearms_core.fight import new_fight, recruiting, shot
from firearms_core.reading import link
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.scenario import Blows
from firearms_core.schema import BlowDamage, d
from firearms_core.share.card import make_card

from ..support import fields, figure, fired, opened, refusal, started

BEAR = "name=Claw&plain=1d4&attack=4&also=Claw +4 (1d4), Bite -1 (2d6+1)&ac=15"


def recruited(rules, *attacks, **more):
    fight = new_fight(rules)
    creature = recruiting.recruit(fight, CreatureRecord("Beast", attacks=attacks, **more))
    return creature, scenarios.shooter_scenario(fight, creature)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_odds_are_those_of_its_blows_together(rules):
    def mean(text):
        return figure(f"rules={rules}&{text}", "mean_damage")

    claw, bite = mean("plain=1d4&attack=4&ac=15"), mean("plain=2d6+1&attack=-1&ac=15")
    assert mean(BEAR) == 2 * claw + bite
    assert figure(f"rules={rules}&{BEAR}", "p_hit") == 1 - Fraction(1, 2) ** 2 * Fraction(3, 4)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_plan_for_one_turn_drops_a_foe_as_often_as_the_odds_say(rules):
    typed = fields(f"rules={rules}&{BEAR}&hp=17")
    dropped = Fraction(odds(**typed).as_dict()["targets"][0]["p_drop"])
    assert best_plan(**typed, turns=1).as_dict()["mean_down"] == pytest.approx(float(dropped))
    assert dropped > 0


def test_each_blow_has_its_own_critical_and_travels_in_a_link():
    scenario = read_scenario(fields("plain=1d8/19-20&also=+1 axe +2 (1d6/x3)"))
    assert [(s.critical.threat, s.critical.times) for s in scenario.plan.shots] == [
        (19, 2),
        (20, 3),
    ]
    assert read_scenario(dict(link.decode(link.fragment(scenario)))).plan == scenario.plan


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_roll_makes_every_blow_and_the_log_names_them(rules):
    fight = fired(opened(f"rules={rules}&{BEAR}&hp=30"), 12, 3, 2, 17, 4, 5)
    assert fight.creatures[2].hp == 30 - 3 - 10
    leads = [line.lead for line in fight.last_roll if not line.dice]
    assert leads[:2] == ["Hero attacks: Claw and Bite", "Then Bite"]


def test_one_by_one_goes_through_the_blows_and_a_standard_attack_is_the_first():
    fight = started(replace(opened(f"rules=eldritch&{BEAR}"), has_board=True))
    standard = fight.changing(1, action=AttackAction.STANDARD)
    assert [attack.label for attack in shot.next_shot(standard).plan.attacks] == ["Claw"]
    fight = fired(fired(fight.changing(1, action=AttackAction.ONE_BY_ONE), 2), 2)
    assert [str(each.damage.dice) for each in shot.next_shot(fight).plan.shots] == ["2d6+1"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_stat_block_brings_its_full_attack_reach_and_place(rules):
    tentacles = PlainAttack("Tentacle", (5,) * 8, BlowDamage(d(1, 4)), reach=20)
    bite = PlainAttack("Bite", (0,), BlowDamage(d(1, 8)), reach=10, follows=True)
    creature, scenario = recruited(rules, tentacles, bite, place=60)
    assert len(creature.weapons) == 1
    assert [each.to_hit for each in scenario.plan.shots] == [5] * 8 + [0]
    square = scenario.one_square()
    assert (scenario.reach, creature.in_fight.place) == (2 * square, 12 * square)


@pytest.mark.parametrize("name", ["3 heads, and a tail", "+1 sword (off hand)", "x" * 190])
def test_what_is_written_reads_back_whatever_the_name(name):
    first = PlainAttack("Claw", (1,), BlowDamage(d(1, 4)))
    _, scenario = recruited(
        "d20", first, PlainAttack(name, (6, 1), BlowDamage(d(1, 6)), 19, 3, follows=True)
    )
    back = Blows().read(scenario.text("also"))
    assert [replace(b, name="") for b in back] == [replace(b, name="") for b in scenario.also]


@pytest.mark.parametrize("text", ["bite", "bite 1d6", "12 arms +1 (1d4)", "bite +1 (1d6 or 2d6)"])
def test_a_blow_that_cannot_be_read_is_refused_by_its_field(text):
    assert refusal(odds, plain="1d4", also=text).field == "also"


def test_a_card_gives_the_chance_of_the_blow_whose_bonus_it_shows():
    (table,) = make_card(read_scenario(fields(BEAR)), None).tables
    assert dict(table.rows) == {"To hit": "+0", "Chance of a hit": "30%"}
