"""A creature carries several weapons, and has one of them in hand."""

from dataclasses import replace

from ..combat import Combat, Creature, Weapon
from ..errors import NoRoom
from ..scenario import Blow
from ..schema import CUSTOM, BlowDamage, Dice, d
from .state import Fight

MAX_WEAPONS = 20
UNARMED = "Unarmed"
UNARMED_DICE = BlowDamage(d(1, 3))
"""These dice are a house value."""


def plain_attack(
    fight: Combat, name: str, damage: BlowDamage, attack: object = None, also: tuple[Blow, ...] = ()
) -> Weapon:
    """`attack` and `also` are values of those fields."""
    bonus = fight.rule_set.fields["attack"].default if attack is None else attack
    settings = {"name": name, "plain": damage, "attack": bonus} | ({"also": also} if also else {})
    return Weapon(fight.rule_set.default_weapon, settings)


def bare_hands(combat: Combat, creature: Creature) -> Weapon:
    """Bare hands have the creature's attack bonuses, but not its gun's bonus to damage."""
    attack = creature.weapon.settings.get("attack", creature.stats.get("attack"))
    hands = plain_attack(combat, "Unarmed", UNARMED_DICE, attack)
    own: dict[str, object] = {"reach": combat.rule_set.one_square()}
    if "damage_bonus" in creature.stats:
        own["damage_bonus"] = Dice(())
    return replace(hands, settings={**hands.settings, **own})


def is_unlisted(fight: Fight) -> bool:
    """An unlisted gun has figures of its own, as one from a link may."""
    weapon = fight.shooter.weapon
    is_changed = not weapon.settings.keys().isdisjoint(fight.rule_set.gun_fields())
    return weapon.gun_type == CUSTOM or (is_changed and not weapon.is_plain)


def drawing(creature: Creature, weapon: Weapon) -> Creature:
    """The creature gains a weapon, and has it in hand."""
    drawn = holding(replace(creature, weapons=(*creature.weapons, weapon)), len(creature.weapons))
    return _within_limit(drawn)


def stowing(creature: Creature, weapon: Weapon) -> Creature:
    """The creature gains a weapon, which is in hand only if it was unarmed."""
    weapon = replace(weapon, kept=True)
    if [own.settings.get("name") for own in creature.weapons] == [UNARMED]:
        return creature.with_weapon(weapon)
    return _within_limit(replace(creature, weapons=(*keeping(creature).weapons, weapon)))


def holding(creature: Creature, index: int) -> Creature:
    """The creature takes up another weapon, and puts back one that was only being looked at."""
    old, weapon = creature.held, creature.weapon
    if index == old or weapon.kept or weapon.settings or weapon.conditions:
        return replace(creature, held=index)
    return _without(replace(creature, held=index), old)


def keeping(creature: Creature) -> Creature:
    """The weapon in its hand is its own from now on."""
    return creature.with_weapon(replace(creature.weapon, kept=True))


def carry(fight: Fight, number: int, weapon: Weapon) -> Fight:
    return fight.with_creature(number, drawing(fight.creatures[number], replace(weapon, kept=True)))


def drop(fight: Fight, number: int, index: int) -> Fight:
    creature = fight.creatures[number]
    if len(creature.weapons) > 1:
        return fight.with_creature(number, _without(creature, index))
    unarmed = plain_attack(fight, UNARMED, UNARMED_DICE, creature.stats.get("attack"))
    return fight.with_creature(number, creature.with_weapon(unarmed))


def _within_limit(creature: Creature) -> Creature:
    if len(creature.weapons) > MAX_WEAPONS:
        raise NoRoom("weapon", f"{creature.name} carries {MAX_WEAPONS} weapons. Drop one first.")
    return creature


def _without(creature: Creature, index: int) -> Creature:
    held = creature.held - 1 if creature.held > index else creature.held
    weapons = creature.weapons[:index] + creature.weapons[index + 1 :]
    return replace(creature, weapons=weapons, held=min(held, len(weapons) - 1))
