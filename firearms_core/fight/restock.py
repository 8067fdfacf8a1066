"""A change to the armoury reaches those who carry its guns."""

from collections.abc import Mapping
from dataclasses import replace

from ..combat import Creature, scenarios
from ..schema import CUSTOM, GunType
from . import ammunition
from .state import Fight


def restocked(fight: Fight, armoury: Mapping[str, GunType]) -> Fight:
    after = replace(fight, armoury=armoury)
    creatures = {number: _refitted(fight, after, c) for number, c in fight.creatures.items()}
    return replace(after, creatures=creatures)


def _refitted(before: Fight, after: Fight, creature: Creature) -> Creature:
    changed = [
        index
        for index, weapon in enumerate(creature.weapons)
        if before.armoury.get(weapon.gun_type) is not after.armoury.get(weapon.gun_type)
    ]
    guns = {index: scenarios.weapon_scenario(before, creature.weapons[index]) for index in changed}
    for index in changed:
        weapon = creature.weapons[index]
        old, new = before.armoury[weapon.gun_type], after.armoury.get(weapon.gun_type)
        if new is None:
            # Whoever carries a deleted gun keeps it, with its figures and its load.
            figures = {name: getattr(guns[index], name) for name in before.rule_set.gun_fields()}
            weapon = replace(weapon, gun_type=CUSTOM, settings={**weapon.settings, **figures})
        else:
            # The newer edit wins over one that was made to the one gun.
            edited = {name for name, text in new.figures.items() if old.figures.get(name) != text}
            settings = {name: v for name, v in weapon.settings.items() if name not in edited}
            weapon = replace(weapon, settings=settings)
        creature = creature.with_weapon(weapon, index)
    for index in changed:
        creature = ammunition.after_refit(after, creature, index, guns[index])
    return creature
