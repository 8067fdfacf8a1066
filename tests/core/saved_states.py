"""Tables with much in them, for the tests and benchmarks of saves."""

import random
from dataclasses import replace

from firearms_core.campaigns import Campaign, SavedState
from firearms_core.engine import RandomDice
from firearms_core.fight import firing, new_fight
from firearms_core.weapon_lists import read_list
from tests.core.support import opened


def played(fight, name=""):
    return SavedState({fight.rules: Campaign(fight, name)}, (fight.rules,))


def own_guns(count, damage="2d6"):
    pick = random.Random(count)
    rows = "".join(
        f"Gun {number},{damage},{pick.randrange(10, 120, 5)},{pick.randint(2, 50)},"
        f"{pick.randint(1, 9)},{pick.randint(2, 9)},sf df\n"
        for number in range(count)
    )
    header = "name,damage,range,capacity,recoil,pen,modes\n"
    return read_list(new_fight("d20").rule_set, header + rows).models


def with_rolls(fight, count, seed=0):
    """With the log of so many full attacks of double fire, each with its own dice."""
    shooting = opened("weapon=hk-mp5&mode=df&attack=+8/+3&hp=500")
    dice, log = RandomDice(random.Random(seed)), fight.log
    for _ in range(count):
        log = log.added(map(str, firing.begin(shooting, dice).last_roll))
    return replace(fight, log=log, begun=True)
