"""A link gives a gun by its figures. Where the armoury has that gun, it is known again."""

from dataclasses import replace

from ..combat import Creature, Weapon, scenarios
from ..schema import CUSTOM
from .state import Fight


def with_own_guns(fight: Fight, creature: Creature) -> Creature:
    """No figure changes: where a gun differs from its namesake in the armoury, it still does."""
    return replace(creature, weapons=tuple(_own(fight, weapon) for weapon in creature.weapons))


def _own(fight: Fight, weapon: Weapon) -> Weapon:
    if weapon.gun_type != CUSTOM or weapon.is_plain or scenarios.missing_figures(fight, weapon):
        return weapon
    gun = scenarios.weapon_scenario(fight, weapon)
    key = next((key for key, own in fight.armoury.items() if own.name == gun.name), None)
    if key is None:
        return weapon
    as_made, figures = scenarios.weapon_scenario(fight, Weapon(key)), gun.gun_fields()
    fittings = {name: value for name, value in weapon.settings.items() if name not in figures}
    # A link leaves out a figure that only a house rule which is off would read.
    told = (n for n in figures if n in gun.live_fields or n in weapon.settings)
    changed = {n: getattr(gun, n) for n in told if getattr(gun, n) != getattr(as_made, n)}
    return replace(weapon, gun_type=key, settings=fittings | changed)
