"""Bullets pass from a creature's spares into its guns, and back out of them."""

from dataclasses import replace

from ..errors import InputError
from ..scenario import Scenario
from ..text import counted, folded
from . import scenarios
from .state import Combat, Creature, Weapon, with_entry


def top_up(capacity: int, loaded: int, spares: int | None) -> tuple[int, int | None]:
    """It gives the load and the spares after a reload. Uncounted spares never run out."""
    if spares is None:
        return capacity, None
    taken = min(spares, capacity - loaded)
    return loaded + taken, spares - taken


def reloaded(combat: Combat, creature: Creature, index: int) -> tuple[Creature, int]:
    """The number says how many bullets went into that gun."""
    weapon = creature.weapons[index]
    if weapon.is_plain:
        return creature, 0
    gun = scenarios.weapon_scenario(combat, weapon)
    pool = pool_of(creature, gun)
    loaded, spares = top_up(gun.capacity, gun.loaded, creature.spares.get(pool))
    if loaded == gun.loaded:
        return creature, 0
    creature = replace(creature, spares=with_entry(creature.spares, pool, spares))
    full = replace(with_load(weapon, gun, loaded), kept=True)
    return creature.with_weapon(full, index), loaded - gun.loaded


def after_firing(combat: Combat, creature: Creature, rounds: int) -> Creature:
    if not rounds:
        return creature
    gun = scenarios.weapon_scenario(combat, creature.weapon)
    if rounds > gun.loaded:
        raise InputError("loaded", f"the gun has only {counted(gun.loaded, 'bullet')}. Reload.")
    lighter = replace(with_load(creature.weapon, gun, gun.loaded - rounds), kept=True)
    pool, spent = pool_of(creature, gun), creature.in_fight.spent
    return creature.with_weapon(lighter).changed(spent={**spent, pool: spent.get(pool, 0) + rounds})


def with_load(weapon: Weapon, gun: Scenario, rounds: int) -> Weapon:
    load = None if rounds == gun.capacity else rounds
    return replace(weapon, settings=with_entry(weapon.settings, "loaded", load))


def spares_for(combat: Combat, creature: Creature) -> int | None:
    """The spares are for the gun in its hand, and None if they are not counted."""
    if creature.weapon.is_plain:
        return None
    gun = scenarios.weapon_scenario(combat, creature.weapon)
    return creature.spares.get(pool_of(creature, gun))


def supplies(combat: Combat, creature: Creature) -> list[tuple[int, int | None]]:
    """Each of the creature's weapons has its load and its spares."""
    guns = (scenarios.weapon_scenario(combat, weapon) for weapon in creature.weapons)
    return [
        (0, None) if gun.is_plain else (gun.loaded, creature.spares.get(pool_of(creature, gun)))
        for gun in guns
    ]


def pool_of(creature: Creature, gun: Scenario) -> str:
    """A gun draws on the spares of this name. With no ammunition named, it has its own."""
    return pool_named(creature, gun.ammunition or f"{gun.name} rounds")


def pool_named(creature: Creature, name: str) -> str:
    """Spelling does not matter: 9mm and 9 MM are the same ammunition."""
    return next((pool for pool in creature.spares if pool_key(pool) == pool_key(name)), name)


def pool_key(pool: str) -> str:
    return folded(pool) or pool
