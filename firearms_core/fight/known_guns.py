"""A link gives a gun by its figures. Where the armoury has that gun, it is known again."""

from collections.abc import Collection
from dataclasses import replace

from ..combat import Creature, Weapon, scenarios
from ..scenario import Scenario
from ..schema import CUSTOM
from .state import Fight


def with_own_guns(fight: Fight, creature: Creature, senders: Collection[str] = ()) -> Creature:
    """No figure changes: where a gun differs from its namesake in the armoury, it still does.

    `senders` has the ids of the guns that came with the creature. One of them is known by its
    figures too, since its owner may have given it a name.
    """
    return replace(creature, weapons=tuple(_own(fight, w, senders) for w in creature.weapons))


def _own(fight: Fight, weapon: Weapon, senders: Collection[str]) -> Weapon:
    if weapon.gun_type != CUSTOM or weapon.is_plain or scenarios.missing_figures(fight, weapon):
        return weapon
    gun = scenarios.weapon_scenario(fight, weapon)
    key = next((key for key, own in fight.armoury.items() if own.name == gun.name), None)
    if key is None and senders:
        texts = {name: gun.text(name) for name in _told(gun, weapon) if name != "name"}.items()
        key = next((key for key in senders if texts <= fight.armoury[key].figures.items()), None)
    return weapon if key is None else as_own_gun(fight, weapon, key)


def as_own_gun(fight: Fight, weapon: Weapon, key: str) -> Weapon:
    """A gun given by its figures becomes that gun of the armoury, changed where they differ."""
    gun = scenarios.weapon_scenario(fight, weapon)
    as_made, figures = scenarios.weapon_scenario(fight, Weapon(key)), gun.gun_fields()
    fittings = {name: value for name, value in weapon.settings.items() if name not in figures}
    told = _told(gun, weapon)
    changed = {n: getattr(gun, n) for n in told if getattr(gun, n) != getattr(as_made, n)}
    return replace(weapon, gun_type=key, settings=fittings | changed)


def _told(gun: Scenario, weapon: Weapon) -> list[str]:
    """A link leaves out a figure that only a house rule which is off would read."""
    return [name for name in gun.gun_fields() if name in gun.live_fields or name in weapon.settings]
