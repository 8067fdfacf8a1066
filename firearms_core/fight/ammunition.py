"""A creature has bullets in its guns and its pockets. No edit makes or loses one."""

from collections.abc import Iterable
from dataclasses import replace

from ..combat import PLAIN_FIGURES, Creature, reloading, scenarios, with_entry
from ..combat.reloading import pool_key, pool_named, pool_of, spares_for
from ..errors import InputError, NoRoom
from ..scenario import MAX_SPARES, Scenario, read_spares
from ..schema import Owner
from ..text import counted
from .state import Fight


def is_counted(fight: Fight, creature: Creature) -> bool:
    """A counted load is a fact to keep, and not just a figure in the form."""
    return fight.is_under_way or spares_for(fight, creature) is not None


def pools(fight: Fight, creature: Creature) -> list[str]:
    """A creature fires or carries ammunition of these names."""
    fired = [pool_of(creature, gun) for gun in _guns(fight, creature)]
    return list({pool_key(pool): pool for pool in [*fired, *creature.spares]}.values())


def with_setting(
    fight: Fight, creature: Creature, name: str, value: object, index: int | None = None
) -> Creature:
    """A figure, a fitting or the load is set on one weapon, by default the one in hand."""
    at = creature.held if index is None else index
    weapon = creature.weapons[at]
    before = scenarios.weapon_scenario(fight, weapon)
    bare = replace(weapon, settings=with_entry(weapon.settings, name, None))
    is_needed = (
        name in PLAIN_FIGURES if weapon.is_plain else name in scenarios.missing_figures(fight, bare)
    )
    if is_needed and value is None:
        raise InputError(name, "there is no usual value to go back to. Give one.")
    # A weapon's own +0 stays, or the creature's bonus would take its place.
    is_shooters = before.fields[name].owner is Owner.SHOOTER
    kept = value if is_needed or is_shooters or value != before.usual(name) else None
    changed = replace(weapon, settings=with_entry(weapon.settings, name, kept))
    if name == "loaded":
        scenarios.weapon_scenario(fight, changed).check_load()
        return creature.with_weapon(changed, at)
    if name == "capacity" and name in scenarios.missing_figures(fight, weapon):
        # Until now its load was only a stand-in.
        before = before.with_values({name: value})
    return after_refit(fight, creature.with_weapon(changed, at), at, before)


def after_refit(fight: Fight, creature: Creature, index: int, before: Scenario) -> Creature:
    """A gun whose figures have changed from those of `before` keeps its rounds.

    Until a fight begins a full gun stays full. What no longer fits joins the spares, and spares
    that nothing else fires follow a change in the ammunition's name.
    """
    weapon = creature.weapons[index]
    if weapon.is_plain:
        return creature
    gun, old = scenarios.weapon_scenario(fight, weapon), pool_of(creature, before)
    if old in creature.spares and all(pool_of(creature, g) != old for g in _guns(fight, creature)):
        emptied = replace(creature, spares=with_entry(creature.spares, old, None))
        creature = gaining(emptied, pool_of(emptied, gun), creature.spares[old])
    has_spares = pool_of(creature, gun) in creature.spares
    if not (fight.begun or has_spares or "loaded" in weapon.settings):
        return creature
    loaded = min(before.loaded, gun.capacity)
    if has_spares:
        creature = gaining(creature, pool_of(creature, gun), before.loaded - loaded)
    return creature.with_weapon(reloading.with_load(weapon, gun, loaded), index)


def spend(fight: Fight, rounds: int) -> Fight:
    spent = fight.with_shooter(reloading.after_firing(fight, fight.shooter, rounds))
    return replace(spent, has_fired=fight.has_fired or rounds > 0)


def first_shot_note(fight: Fight) -> list[str]:
    """The rules may have a reminder for the players, if nobody has fired yet."""
    note = fight.rule_set.after_first_shot
    return [note] if note and not fight.has_fired else []


def reload(fight: Fight) -> Fight:
    shooter, gun = fight.shooter, _gun_in_hand(fight)
    if gun.loaded == gun.capacity:
        raise InputError("loaded", f"the {gun.name} is full.")
    reloaded, rounds = reloading.reloaded(fight, shooter, shooter.held)
    if not rounds:
        raise InputError("spares", f"{shooter.name} has no spares for the {gun.name}.")
    short = ", the last of the spares" if gun.loaded + rounds < gun.capacity else ""
    return fight.with_shooter(reloaded).logged(
        f"{shooter.name} loads {counted(rounds, 'bullet')} into the {gun.name}{short}."
    )


def set_spares(fight: Fight, number: int, pool: str | None, text: str) -> Fight:
    """With no `pool`, the spares are those for the gun in hand."""
    creature = fight.creatures.get(number, fight.shooter)
    pool = pool_named(creature, pool) if pool else pool_of(creature, _gun_in_hand(fight))
    rounds = _read(fight, creature, pool, text)
    return fight.changing(number, spares=with_entry(creature.spares, pool, rounds))


def find(fight: Fight, number: int, pool: str, text: str) -> Fight:
    creature = fight.creatures[number]
    rounds = some_rounds(fight, creature, pool, text)
    found = fight.with_creature(number, receiving(fight, creature, pool, rounds))
    return found.logged(
        f"{creature.name} finds {counted(rounds, 'bullet')} ({pool}).",
        *uncounted_note(fight, creature, [pool]),
    )


def is_endless(fight: Fight, creature: Creature, pool: str) -> bool:
    """The creature fires this ammunition, and does not count its spares of it."""
    key = pool_key(pool)
    return key in map(pool_key, pools(fight, creature)) and key not in map(
        pool_key, creature.spares
    )


def receiving(fight: Fight, creature: Creature, pool: str, rounds: int) -> Creature:
    """Spares that are not counted stay so, since a gift must not leave anyone with fewer."""
    return creature if is_endless(fight, creature, pool) else gaining(creature, pool, rounds)


def uncounted_note(fight: Fight, creature: Creature, received: Iterable[str]) -> list[str]:
    endless = (pool for pool in received if is_endless(fight, creature, pool))
    return [
        f"{creature.name}'s spares of {pool} are not counted. To count them, type a number."
        for pool in endless
    ]


def _guns(fight: Fight, creature: Creature) -> list[Scenario]:
    return [scenarios.weapon_scenario(fight, w) for w in creature.weapons if not w.is_plain]


def _gun_in_hand(fight: Fight) -> Scenario:
    gun = scenarios.weapon_scenario(fight, fight.shooter.weapon)
    if gun.is_plain:
        raise InputError("weapon", f"{gun.name} uses no ammunition. Take up a gun first.")
    return gun


def _read(fight: Fight, creature: Creature, pool: str, text: str) -> int | None:
    """A magazine is that of the gun in hand, or else of the first that fires this ammunition."""
    in_hand = scenarios.weapon_scenario(fight, creature.weapon)
    firing = (g for g in (in_hand, *_guns(fight, creature)) if pool_of(creature, g) == pool)
    return read_spares(text, next(firing, in_hand).capacity)


def some_rounds(fight: Fight, creature: Creature, pool: str, text: str) -> int:
    rounds = _read(fight, creature, pool, text)
    if not rounds:
        raise InputError("spares", "give how many, 1 or more.")
    return rounds


def gaining(creature: Creature, pool: str, rounds: int) -> Creature:
    pool = pool_named(creature, pool)
    total = creature.spares.get(pool, 0) + rounds
    if total > MAX_SPARES:
        raise NoRoom("spares", f"a creature carries at most {MAX_SPARES:,} of a kind.")
    return replace(creature, spares={**creature.spares, pool: total})
