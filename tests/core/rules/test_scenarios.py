"""Scenarios as values: equal, hashable, open to subclasses, and whole after a link."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from firearms_core import InputError, roll
from firearms_core.reading import link, read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.rules.d20 import D20
from firearms_core.scenario import house_rule
from firearms_core.schema import Whole
from firearms_core.share import make_card
from tests.core.support import fields, house_ruled_scenarios

SEEDED = json.loads((Path(__file__).parents[2] / "fixtures" / "rolls-v1.json").read_text())
FIELDS = [(rules, name) for rules, rule_set in RULE_SETS.items() for name in rule_set.fields]
OTHER_VALUES = [
    "3",
    "7",
    "yes",
    "no",
    "rifle",
    "df",
    "none",
    "metres",
    "Bless +1 to hit",
    "bite +1 (1d4)",
]


def scenario(text):
    return read_scenario(fields(text))


def test_scenarios_that_mean_the_same_are_equal_and_hash_alike():
    spellings = ["weapon=uzi", "weapon=UZI&ac=15", "weapon=uzi&range=9 m&recoil=1&critical=confirm"]
    assert len(set(map(scenario, spellings))) == 1


def test_scenarios_of_different_rules_or_guns_are_unequal():
    assert len({scenario(text) for text in ("", "weapon=uzi", "rules=eldritch", "plain=2d6")}) == 4


def test_a_scenario_cannot_be_changed_but_gives_another():
    first = scenario("ac=12")
    with pytest.raises(AttributeError):
        first.ac = (13,)
    assert (first.changed({"ac": "13"}), first.ac) == (scenario("ac=13"), (12,))
    assert first.with_values({"ac": None}) == scenario("")


def test_a_subclass_of_a_rule_set_keeps_its_fields_and_can_change_or_add_one():
    class Gritty(D20):
        split_penalty = house_rule("Split fire penalty", Whole(0), 6, "Harsher.")
        grit = house_rule("Grit", Whole(0), 1, "New.")

    assert set(Gritty.fields) == {*D20.fields, "grit"}
    typed = {"mode": "df", "targets": "2"}
    ours, books = (rules(D20.gun_types["uzi"], {}).changed(typed) for rules in (Gritty, D20))
    assert ours.plan.shots[0].to_hit == books.plan.shots[0].to_hit - 2
    assert (ours != books, ours.grit, "grit" in D20.fields) == (True, 1, False)


@pytest.mark.parametrize(("rules", "name"), FIELDS)
def test_every_field_makes_a_scenario_different_and_survives_a_link(rules, name):
    start = scenario(f"rules={rules}")
    start = start.changed(dict.fromkeys(filter(None, [start.dormant().get(name)]), "yes"))
    changed = []
    for typed in OTHER_VALUES:
        try:
            changed.append(start.changed({name: typed}))
        except InputError:
            continue
    other = next(other for other in changed if getattr(other, name) != getattr(start, name))
    assert other != start
    assert getattr(scenario(link.fragment(other)), name) == getattr(other, name)


@given(house_ruled_scenarios())
def test_a_scenario_with_house_rules_is_the_same_after_a_link(typed):
    sent = read_scenario(typed).check()
    received = scenario(link.fragment(sent))
    assert (received, hash(received), received.plan) == (sent, hash(sent), sent.plan)


@settings(max_examples=30)
@given(house_ruled_scenarios())
def test_a_card_carries_every_house_rule_in_its_table_and_in_its_link(typed):
    sent = read_scenario(typed)
    card, rules = make_card(sent, None), sent.house_rules()
    received = scenario(card.fragment)
    assert {n: getattr(received, n) for n in received.house_rules()} == {
        name: getattr(sent, name) for name in rules
    }
    listed = [
        row[0] for table in card.tables if table.caption == "House rules" for row in table.rows
    ]
    assert listed == [field.label for field in rules.values()]


@pytest.mark.parametrize("case", SEEDED, ids=lambda case: str(case["seed"]))
def test_a_seed_gives_the_roll_that_it_gave_in_version_1(case):
    assert roll(seed=case["seed"], **case["scenario"]).as_dict() == case["roll"]
