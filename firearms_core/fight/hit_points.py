"""Damage, healing and rest, as the table gives them."""

from collections.abc import Iterable
from dataclasses import replace

from ..combat import Creature, reloading, wounds
from ..scenario import HIT_POINTS
from ..schema import Field, Owner, Place
from .state import Fight

AMOUNT: Field[int] = Field("Hit points", HIT_POINTS, Owner.TARGET, Place.TARGET, "", name="hp")


def health(creature: Creature) -> str:
    if creature.hp is None:
        return "hit points not counted"
    return f"down at {creature.hp} hp" if creature.is_down else f"{creature.hp} hp left"


def damage(fight: Fight, numbers: Iterable[int], amount: int) -> Fight:
    for number in numbers:
        creature = wounds.hurt(fight.creatures[number], amount)
        fight = fight.with_creature(number, creature).logged(
            f"{creature.name} takes {amount} damage, {health(creature)}."
        )
    return fight


def heal(fight: Fight, numbers: Iterable[int], amount: int) -> Fight:
    for number in numbers:
        fight = _healed_to(fight, number, wounds.healed(fight, fight.creatures[number], amount).hp)
    return fight


def rest(fight: Fight, numbers: Iterable[int]) -> Fight:
    """It gives full hit points and no effects, and clears and loads every gun."""
    for number in numbers:
        creature, rounds = fight.creatures[number], 0
        weapons = tuple(replace(weapon, conditions=frozenset()) for weapon in creature.weapons)
        creature = creature.changed(hp=creature.max_hp, weapons=weapons, effects=(), busy=None)
        for index in range(len(weapons)):
            creature, loaded = reloading.reloaded(fight, creature, index)
            rounds += loaded
        line = f"{creature.name} rests{' and reloads' * bool(rounds)}."
        fight = fight.with_creature(number, creature).logged(line)
    return fight


def set_hp(fight: Fight, number: int, hp: int) -> Fight:
    """Hit points typed in mid-fight are a wound or healing. Only more raise the maximum."""
    creature = fight.creatures[number]
    if creature.hp is None or creature.max_hp is None or hp > creature.max_hp:
        raised = fight.changing(number, hp=hp, max_hp=max(1, hp))
        return raised.logged(f"{creature.name} now has {hp} hp.")
    if hp < creature.hp:
        return damage(fight, [number], creature.hp - hp)
    return _healed_to(fight, number, hp) if hp > creature.hp else fight


def set_maximum(fight: Fight, number: int, maximum: int | None) -> Fight:
    """Changes the maximum hit points, and keeps the damage taken."""
    creature = fight.creatures[number]
    lost = (creature.max_hp or 0) - (creature.hp or 0)
    return fight.changing(number, hp=maximum and maximum - lost, max_hp=maximum)


def _healed_to(fight: Fight, number: int, hp: int | None) -> Fight:
    before, healed = fight.creatures[number], fight.changing(number, hp=hp)
    gained = (hp or 0) - (before.hp or 0)
    return healed.logged(f"{before.name} heals {gained}, {health(healed.creatures[number])}.")
