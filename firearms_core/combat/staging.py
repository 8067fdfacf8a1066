"""A scenario is staged as a fight, so that its later turns follow the same rules as any other's."""

from typing import Any

from ..scenario import EFFECTS, HP, TARGET_EFFECTS, Scenario, one_of
from ..schema import Field, Owner
from . import effects
from .state import Combat, Creature, InFight, Side, Weapon, with_entry

SHOOTER = 1


def staged(scenario: Scenario, foes: int) -> Combat:
    """The shooter stands at 0, and its foes are numbered on from it, each at its range."""

    def with_fields(creature: Creature, owner: Owner, slot: int) -> Creature:
        for name, value in scenario.given_to(owner).items():
            field = scenario.fields[name]
            own = (one_of(value, slot),) if field.per_target else value
            creature = with_value(scenario, creature, field, own)
        return creature

    gun, numbers = scenario.gun_type, tuple(range(SHOOTER + 1, SHOOTER + 1 + foes))
    weapons = (Weapon(gun.id, scenario.given_to(Owner.GUN_TYPE, Owner.GUN)),)
    shooter = Creature("", Side.PARTY, weapons, in_fight=InFight(targets=numbers))
    creatures = {SHOOTER: with_fields(shooter, Owner.SHOOTER, 0)}
    for slot, number in enumerate(numbers):
        foe = Creature("", Side.FOES, weapons, in_fight=InFight(one_of(scenario.range, slot)))
        creatures[number] = with_fields(foe, Owner.TARGET, slot)
    scene = {
        name: v
        for name, v in scenario.given_to(Owner.SCENE).items()
        if name not in ("range", "targets")
    }
    return Combat(scenario.rules, scenario.given_to(Owner.HOUSE), {gun.id: gun}, creatures, scene)


def with_value(rules: Scenario, creature: Creature, field: Field[Any], value: Any) -> Creature:
    """It reverses `scenarios.value_of`. A condition that it sets began before now."""
    own = value[0] if field.per_target and value else value
    if field is HP:
        return creature.changed(hp=own, max_hp=own, mark=None)
    if field.condition:
        if not own:
            return effects.without(creature, field.condition)
        if creature.has(field.condition) or field.condition not in (known := rules.conditions()):
            return creature
        return effects.having(creature, effects.of_condition(known[field.condition]))
    if field in (EFFECTS, TARGET_EFFECTS):
        unwritten = tuple(e for e in creature.in_fight.effects if not any(e.modifiers))
        creature = creature.changed(effects=unwritten)
        for effect in own or ():
            creature = effects.having(creature, effect)
        return creature
    if field.transient and field.owner is Owner.SHOOTER:
        return creature.changed(
            settled=with_entry(creature.in_fight.settled, field.name, own or None)
        )
    return creature.with_stat(field, value)
