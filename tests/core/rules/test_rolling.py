"""Every possible sequence of dice through the roller gives the exact odds."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firearms_core import odds, roll
from firearms_core.engine.narration import tell_roll
from firearms_core.engine.rolling import dice_source, roll_plan
from firearms_core.reading.fields import read_scenario
from tests.core.support import Loaded, fields, refusal, scenarios

CRITICALS = ("confirm", "automatic", "maximum", "none")
FAILURES = {"mishap": "p_mishap", "save": "p_suppressed"}


class Odometer:
    """A source of dice that runs through every sequence of throws, one for each roll."""

    def __init__(self):
        self.wheels, self.at = [], 0

    def throw(self, dice, purpose):
        if self.at == len(self.wheels):
            throws = list(product(*(range(1, sides + 1) for sides in dice.sides)))
            self.wheels.append((throws, len(throws)))
        self.at += 1
        return self.wheels[self.at - 1][0][-1]

    def rolls(self, plan):
        """Each roll, with how many equally likely sequences it is one of."""
        while True:
            self.at, among = 0, 1
            rolled = roll_plan(plan, self)
            for _, size in self.wheels:
                among *= size
            yield rolled, among
            while self.wheels and len(self.wheels[-1][0]) == 1:
                self.wheels.pop()
            if not self.wheels:
                return
            self.wheels[-1][0].pop()


@pytest.mark.parametrize(
    "text",
    [
        "damage=1d4-1&threat=17&multiplier=3&damage_bonus=-1&dr=5&ac=19",
        "damage=1d2&mode=df&ac=14&hp=3",
        "damage=1d2&attack=0/-3&ac=17&threat=19",
        "damage=1d2&mode=df&targets=2&ac=10/12&dr=0/5&range=0/30",
        "weapon=uzi&damage=1d2+1&mode=b5&damage_bonus=2&ac=12&dr=6",
        "weapon=m16a2&damage=1d3&mode=b3&range=5",
        "rules=eldritch&shots=3",
        "rules=eldritch&weapon=thompson&targets=3&ac=17/19/16&range=10/0/20",
        "rules=eldritch&weapon=thompson&targets=2&jams=no&loaded=1",
        "rules=eldritch&weapon=remington-double&shots=2&range=70",
        "rules=eldritch&weapon=nitro-express&strength=13&ac=17",
        "rules=suppress&extra=3&save=1&damage_bonus=-2",
        "rules=suppress&extra=0&aid=2&dirt=yes&ac=21",
        "rules=suppress&target_prone=yes",
        "rules=suppress&weapon=musket",
        *(f"damage=1d2&damage_bonus=1d2+1&threat=18&dr=6&ac=19&critical={r}" for r in CRITICALS),
        *(f"rules=suppress&damage=1d3&damage_bonus=1d2&extra=0&critical={r}" for r in CRITICALS),
        "damage=1d2&concealment=20&ac=17",
        "weapon=m16a2&damage=1d2&mode=b3&damage_bonus=1d2&concealment=50&burst_step=1&ac=19",
        "rules=eldritch&concealment=35&cover=4",
        "suppression=yes&weapon=uzi&damage=1d1&attack=0/-5&extra=2&critical=none&save_needed=8",
        "suppression=yes&rules=eldritch&extra=1&aid=2&dirt=yes&dirt_bonus=2",
        "plain=1d3-1&attack=4&dr=1",
    ],
)
def test_rolls_agree_with_the_odds(text):
    exact = odds(**fields(text))
    counts = Counter()
    for rolled, among in Odometer().rolls(exact.scenario.plan):
        assert rolled.rounds == exact.scenario.plan.rounds or rolled.stoppage
        events = ["p_jam"] * bool(rolled.stoppage)
        events += [FAILURES[check.follow_up.key] for check in rolled.checks if not check.passed]
        events += {("hit", each.shot.target) for each in rolled.shots if each.bullets}
        events += [(index, rolled.damage(index)) for index in range(len(exact.targets))]
        counts.update((event, among) for event in events)
    found = Counter()
    for (event, among), count in counts.items():
        found[event] += Fraction(count, among)
    expected = Counter({c.name: c.value for c in exact.scenario.chances() if not c.variant_of})
    for index, target in enumerate(exact.targets):
        expected["hit", index] = target.p_hit
        expected.update({(index, n): target.damage.probability(n) for n in target.damage})
    assert found == expected


@given(scenarios, st.integers())
def test_a_seed_repeats_exactly_and_rolls_only_possible_totals(typed, seed):
    rolled = roll(seed=seed, **typed).as_dict()
    assert json.loads(json.dumps(rolled)) == roll(seed=seed, **typed).as_dict()
    for target, possible in zip(rolled["targets"], odds(**typed).targets, strict=True):
        assert possible.damage.probability(target["damage"]) > 0


def test_seed_7_is_the_same_in_every_version():
    rolled = roll(seed=7, attack="+8/+3", mode="df").as_dict()
    assert [shot["natural"] for shot in rolled["shots"]] == [11, 2, 3, 18]
    assert (rolled["rounds"], rolled["targets"]) == (4, [{"hit": True, "damage": 10}])


def test_unseeded_dice_come_from_the_operating_system():
    assert isinstance(dice_source(None).source, random.SystemRandom)


@pytest.mark.parametrize("seed", ["7", 1.5, True])
def test_a_seed_is_a_whole_number(seed):
    assert refusal(roll, seed=seed).field == "seed"


def test_every_die_is_shown():
    plan = read_scenario(fields("weapon=m16a2&mode=b3&dr=9&ac=20")).plan
    assert list(map(str, tell_roll(roll_plan(plan, Loaded(20, 3, 4, 5, 1, 1))))) == [
        "At the target [20] +5 = 25 against AC 20: hit, 2 of 3 bullets",
        "  Confirmation [3] +5 = 8 against AC 20: not confirmed",
        "  2d8 [4 5] less 2 DR: 7 damage",
        "  2d8 [1 1] less 2 DR: 0 damage",
    ]
