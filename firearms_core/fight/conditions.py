"""A player can give and remove conditions and other effects by hand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..combat import effects, scenarios
from ..errors import InputError, Unreadable
from ..scenario import Effect, Ends, effect_text, read_effect
from ..schema import Field, Owner, Place, Text, Whole
from ..text import counted, listed
from . import narration
from .state import Fight

MOST_RECENT = 6

EFFECT: Field[str] = Field("Effect", Text(), Owner.TARGET, Place.TARGET, "", name="condition")
DURATION: Field[int] = Field("Rounds", Whole(1), Owner.TARGET, Place.TARGET, "", name="rounds")


def by_rule(fight: Fight, number: int, name: str) -> Fight:
    """The creature gets one of the rules' conditions now, for as long as they say."""
    known = scenarios.house_scenario(fight).conditions()[name]
    return effects.begun(fight, number, effects.of_condition(known))


def read(fight: Fight, typed: str) -> Effect:
    """Any text will do. The name of one of the rules' conditions, in any case, is that one."""
    try:
        effect = read_effect(EFFECT.read(typed) or "")
    except Unreadable as fault:
        raise InputError("condition", str(fault)) from None
    if (known := scenarios.house_scenario(fight).conditions().get(effect.name.lower())) is None:
        return effect
    if effect.ends is Ends.WITH_THE_FIGHT:
        return replace(effects.of_condition(known), modifiers=effect.modifiers)
    return replace(effect, name=known.name)


def lasting(effect: Effect, ends: Ends, rounds: int = 1) -> Effect:
    changed = replace(effect, ends=ends)
    return replace(changed, left=rounds if ends is Ends.AFTER_ROUNDS else int(changed.counts_turns))


def give_all(fight: Fight, numbers: Iterable[int], effect: Effect) -> Fight:
    """One that the rules do not name is kept among the recent ones."""
    known, given = scenarios.house_scenario(fight).conditions().get(effect.name), []
    for number in numbers:
        creature = fight.creatures[number]
        if known and known.of_gun and not creature.weapon.is_plain:
            stopped = replace(creature.weapon, conditions=creature.weapon.conditions | {known.name})
            fight = fight.with_creature(number, creature.with_weapon(stopped))
            fight = fight.logged(f"{creature.name}'s gun is {known.name}.")
        else:
            fight = effects.begun(fight, number, effect)
            given.append(creature.name)
    if not known:
        others = (e for e in fight.recent_effects if e.name.casefold() != effect.name.casefold())
        fight = replace(fight, recent_effects=(effect, *others)[:MOST_RECENT])
    return fight.logged(beginning(given, effect)) if given else fight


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


def beginning(names: Sequence[str], effect: Effect) -> str:
    verbs = ("is", "are") if narration.is_a_state(effect.name) else ("has", "have")
    return f"{listed(names, 'and')} {verbs[len(names) > 1]} {described(effect)}."


def described(effect: Effect) -> str:
    """An end that goes without saying is left out."""
    ends = {
        Ends.AFTER_ROUNDS: f" for {counted(effect.left, 'round')}",
        Ends.WITH_THE_TURN: " until the end of the next turn",
        Ends.WHEN_SAVED: " (save ends)",
        Ends.BY_HAND: " until removed",
    }
    return effect_text(effect) + ends.get(effect.ends, "")
