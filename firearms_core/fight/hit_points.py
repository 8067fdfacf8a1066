"""The players give damage, healing and rest by hand."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..combat import Creature, Mark, reloading, wounds
from ..errors import InputError
from ..scenario import HIT_POINTS
from ..schema import Dice, DiceSum, Field, Owner, Place
from ..text import counted, plain
from . import narration
from .state import Fight

AMOUNT: Field[int] = Field("Hit points", HIT_POINTS, Owner.TARGET, Place.TARGET, "", name="hp")
_DICE: Field[Dice] = Field("Hit points", DiceSum(), Owner.TARGET, Place.TARGET, "", name="hp")


def read_amount(text: str) -> Dice:
    """An amount is a number or dice. A wound is often typed with a minus, which is ignored."""
    typed = plain(text).lstrip("-+ ")
    if not typed:
        raise InputError("hp", "give how many hit points, such as 7 or 4d6.")
    dice = _DICE.read(typed) if re.search("d[0-9%]", typed, re.IGNORECASE) else None
    return dice or Dice((), AMOUNT.read(typed) or 0)


def damage(fight: Fight, numbers: Iterable[int], amount: int) -> Fight:
    for number in numbers:
        creature = wounds.hurt(fight.creatures[number], amount)
        fight = fight.with_creature(number, creature).logged(
            f"{creature.name} takes {amount} damage, {narration.health(fight, creature)}.",
            *narration.massive_damage(creature, [amount]),
        )
    return fight


def heal(fight: Fight, numbers: Iterable[int], amount: int) -> Fight:
    for number in numbers:
        creature = fight.creatures[number]
        if wounds.is_dead(fight, creature):
            fight = fight.logged(f"{creature.name} is dead, and is not healed.")
        else:
            fight = _healed(fight, number, wounds.healed(fight, creature, amount))
    return fight


def give_temporary(fight: Fight, numbers: Iterable[int], amount: int) -> Fight:
    for number in numbers:
        before = fight.creatures[number]
        if before.hp is None:
            raise InputError("hp", f"{before.name} has none to add to. Give them on its sheet.")
        after = wounds.with_temporary(before, amount)
        verb = "keeps" if after == before else "has"
        lot = counted(after.in_fight.temporary_hp, "temporary hit point")
        fight = fight.with_creature(number, after).logged(f"{before.name} {verb} {lot}.")
    return fight


def stabilise(fight: Fight, numbers: Iterable[int]) -> Fight:
    for number in numbers:
        creature = fight.creatures[number]
        if wounds.health(fight, creature) in (wounds.Health.DYING, wounds.Health.DOWN):
            stable = fight.changing(number, mark=Mark.STABLE, owes_death_save=False)
            fight = stable.logged(f"{creature.name} is stable.")
    return fight


def mark_dead(fight: Fight, numbers: Iterable[int]) -> Fight:
    for number in numbers:
        if not wounds.is_dead(fight, creature := fight.creatures[number]):
            fight = fight.changing(number, mark=Mark.DEAD).logged(f"{creature.name} is dead.")
    return fight


def revive(fight: Fight, numbers: Iterable[int]) -> Fight:
    for number in numbers:
        if wounds.is_dead(fight, fight.creatures[number]):
            alive = wounds.revived(fight, fight.creatures[number])
            line = f"{alive.name} is alive, {narration.health(fight, alive)}."
            fight = fight.with_creature(number, alive).logged(line)
    return fight


def rest(fight: Fight, numbers: Iterable[int]) -> Fight:
    """The living get full hit points, no effects, and guns that are cleared and loaded."""
    for number in numbers:
        creature, rounds = fight.creatures[number], 0
        if wounds.is_dead(fight, creature):
            fight = fight.logged(f"{creature.name} is dead, and stays so.")
            continue
        creature = creature.changed(
            mark=None, failed_death_saves=0, owes_death_save=False, temporary_hp=0
        )
        weapons = tuple(replace(weapon, conditions=frozenset()) for weapon in creature.weapons)
        creature = creature.changed(hp=creature.max_hp, weapons=weapons, effects=(), busy=None)
        for index in range(len(weapons)):
            creature, loaded = reloading.reloaded(fight, creature, index)
            rounds += loaded
        line = f"{creature.name} rests{' and reloads' * bool(rounds)}."
        fight = fight.with_creature(number, creature).logged(line)
    return fight


def set_hp(fight: Fight, number: int, hp: int) -> Fight:
    """Hit points typed in mid-fight are a wound or healing. A figure past the maximum raises it."""
    creature = fight.creatures[number]
    if creature.hp is None or creature.max_hp is None or hp > creature.max_hp:
        raised = fight.changing(number, hp=hp, max_hp=max(1, hp), mark=None)
        return raised.logged(f"{creature.name} now has {hp} hp.")
    if hp < creature.hp:
        # The figure that is typed is the one that results, so temporary hit points stay out of it.
        hurt = damage(fight.changing(number, temporary_hp=0), [number], creature.hp - hp)
        return hurt.changing(number, temporary_hp=creature.in_fight.temporary_hp)
    if hp == creature.hp:
        return fight
    return _healed(fight, number, wounds.raised_to(fight, creature, hp))


def set_maximum(fight: Fight, number: int, maximum: int | None) -> Fight:
    """The damage taken stays as it is."""
    creature = fight.creatures[number]
    lost = (creature.max_hp or 0) - (creature.hp or 0)
    return fight.changing(number, hp=maximum and maximum - lost, max_hp=maximum)


def _healed(fight: Fight, number: int, after: Creature) -> Fight:
    gained = (after.hp or 0) - (fight.creatures[number].hp or 0)
    line = f"{after.name} heals {gained}, {narration.health(fight, after)}."
    return fight.with_creature(number, after).logged(line)
