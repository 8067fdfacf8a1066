"""What damage and healing do to hit points."""

from dataclasses import replace

from .state import Combat, Creature

LOWEST_HIT_POINTS = -1_000_000


def hurt(creature: Creature, damage: int) -> Creature:
    if creature.hp is None:
        return creature
    return replace(creature, hp=max(LOWEST_HIT_POINTS, creature.hp - damage))


def healed(combat: Combat, creature: Creature, amount: int) -> Creature:
    """Healing stops at the maximum."""
    if creature.hp is None or creature.max_hp is None or not amount:
        return creature
    start = max(0, creature.hp) if combat.rule_set.heals_from_zero else creature.hp
    return replace(creature, hp=min(creature.max_hp, start + amount))
