"""Giving and removing conditions and other effects by hand."""

from dataclasses import replace

from ..combat import Creature, effects, scenarios
from ..errors import InputError, Unreadable
from ..scenario import Effect, Ends, effect_text, read_effect
from ..schema import Field, Owner, Place, Text, Whole
from ..text import counted
from . import narration
from .state import Fight

CONDITION: Field[str] = Field("Condition", Text(), Owner.TARGET, Place.TARGET, "", name="condition")
DURATION: Field[int] = Field("Rounds", Whole(1), Owner.TARGET, Place.TARGET, "", name="rounds")


def by_rule(fight: Fight, number: int, name: str) -> Fight:
    """The creature gets one of the rules' conditions now, for as long as they say."""
    known = scenarios.rules_of(fight).conditions()[name]
    return effects.begun(fight, number, effects.of_condition(known))


def give(fight: Fight, number: int, typed: str, rounds: int | None = None) -> Fight:
    """Any text will do. The name of one of the rules' conditions, in any case, is that one."""
    try:
        effect = read_effect(CONDITION.read(typed) or "")
    except Unreadable as fault:
        raise InputError("condition", str(fault)) from None
    creature, rounds = fight.creatures[number], rounds or effect.left
    if known := scenarios.rules_of(fight).conditions().get(effect.name.lower()):
        if known.of_gun and not creature.weapon.is_plain:
            stopped = replace(creature.weapon, conditions=creature.weapon.conditions | {known.name})
            changed = fight.with_creature(number, creature.with_weapon(stopped))
            return changed.logged(f"{creature.name}'s gun is {known.name}.")
        effect = replace(effects.of_condition(known), modifiers=effect.modifiers)
    elif not any(effect.modifiers):
        effect = replace(effect, ends=Ends.WHEN_REMOVED)
    if rounds:
        effect = replace(effect, ends=Ends.AFTER_ROUNDS, left=rounds)
    return effects.begun(fight, number, effect).logged(beginning(creature, effect))


def remove(fight: Fight, number: int, name: str) -> Fight:
    creature = fight.creatures[number]
    if name in creature.weapon.conditions:
        working = replace(creature.weapon, conditions=creature.weapon.conditions - {name})
        changed = fight.with_creature(number, creature.with_weapon(working))
        return changed.logged(f"{creature.name}'s gun is no longer {name}.")
    if not creature.has(name):
        return fight
    changed = fight.with_creature(number, effects.without(creature, name))
    return changed.logged(narration.ending(creature.name, [name]))


def beginning(creature: Creature, effect: Effect) -> str:
    verb = "is" if narration.is_a_state(effect.name) else "has"
    lasting = f" for {counted(effect.left, 'round')}" * (effect.ends is Ends.AFTER_ROUNDS)
    return f"{creature.name} {verb} {effect_text(effect)}{lasting}."
