"""A fight becomes a scenario when each value is gathered from whoever owns it.

Each of `house_scenario`, `weapon_scenario`, `shooter_scenario` and `attack_scenario` adds one
owner's values to the one before it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..scenario import (
    EFFECTS,
    HIT_POINTS,
    HP,
    MOST_MODIFIER,
    TARGET_EFFECTS,
    UNAWARE,
    Effect,
    Modifiers,
    Scenario,
    total,
)
from ..schema import AC, CUSTOM, Field, GunType, Owner, UnknownAC
from . import places
from .refit import Refit, refits
from .state import Combat, Creature, Values, Weapon


def house_scenario(combat: Combat) -> Scenario:
    """It has the house rules, and nothing else of the fight."""
    return weapon_scenario(combat, Weapon(combat.rule_set.default_weapon))


def weapon_scenario(combat: Combat, weapon: Weapon, others: Values | None = None) -> Scenario:
    """It adds one weapon's figures. Stand-ins for any that are missing let its form be drawn."""
    stand_ins = {
        name: getattr(house_scenario(combat), name) for name in missing_figures(combat, weapon)
    }
    values = {**combat.house, **(others or {}), **weapon.settings, **stand_ins}
    return _scenario(combat.rule_set, combat.gun_type(weapon.gun_type), tuple(values.items()))


def shooter_scenario(combat: Combat, shooter: Creature) -> Scenario:
    """It adds the shooter, who fires the nearest way that its gun has to the one it wishes."""
    wished = _as_wished(combat, shooter)
    fitted = {refit.field: refit.value for refit in refits(wished)}
    return with_values(wished, {**fitted, **shooter.in_fight.settled})


def attack_scenario(combat: Combat, shooter: int, targets: Sequence[int]) -> Scenario:
    """It adds the targets, each with its own figures and range."""
    own = shooter_scenario(combat, combat.creatures[shooter])
    return with_values(own, target_values(combat, shooter, targets))


def target_values(combat: Combat, shooter: int, targets: Sequence[int]) -> dict[str, Any]:
    if not targets:
        return {}
    values: dict[str, Any] = {}
    for name, field in combat.rule_set.fields_of(Owner.TARGET).items():
        each = [value_of(combat.creatures[number], field) for number in targets]
        if field is TARGET_EFFECTS:
            exposed = (_flat_footed(combat, combat.creatures[number]) for number in targets)
            each = [(own + more,) for (own,), more in zip(each, exposed, strict=True)]
        values[name] = _for_all([own[0] for own in each]) if field.per_target else each[0]
    values["range"] = _for_all([places.range_between(combat, shooter, n) for n in targets])
    if "targets" in combat.rule_set.fields:
        values["targets"] = len(targets)
    return values


def armour_class(combat: Combat, creature: Creature) -> AC:
    """The AC includes the creature's effects."""
    own: AC = creature.stat(combat.rule_set.ac)[0]
    return own + total(creature.in_fight.effects + _flat_footed(combat, creature)).ac


def _flat_footed(combat: Combat, creature: Creature) -> tuple[Effect, ...]:
    """Host: the unaware use a flat-footed AC. As an effect, it shows beside their own."""
    lower = creature.defences.flat_footed
    if isinstance(creature.stat(combat.rule_set.ac)[0], UnknownAC):
        return ()
    if lower is None or not (combat.rule_set.has_flat_footed_ac and creature.has(UNAWARE.name)):
        return ()
    change = max(-MOST_MODIFIER, lower - creature.stat(combat.rule_set.ac)[0])
    return (Effect("flat-footed", Modifiers(ac=change)),) if change < 0 else ()


def some_attacks(scenario: Scenario, chosen: slice) -> Scenario:
    return with_values(scenario, scenario.attack_values(range(scenario.attack_count)[chosen]))


def attacks_each_turn(combat: Combat, shooter: Creature) -> int:
    return 1 if shooter.has_one_attack else _as_wished(combat, shooter).attack_count


def value_of(creature: Creature, field: Field[Any]) -> Any:
    """This is a creature's own value of a shooter's or a target's field."""
    if field is HP:
        left = creature.damage_to_drop
        return (left and min(left, HIT_POINTS.most),)
    own: object
    if field.condition:
        own = creature.has(field.condition)
    elif field in (EFFECTS, TARGET_EFFECTS):
        # A place in the order means nothing to a scenario, which may travel in a link.
        acting = (effect for effect in creature.in_fight.effects if any(effect.modifiers))
        own = tuple(replace(effect, began=None, is_save_due=False) for effect in acting)
    else:
        return creature.stat(field)
    return (own,) if field.per_target else own


def unmet_wishes(combat: Combat, shooter: Creature) -> list[Refit]:
    return list(refits(_as_wished(combat, shooter)))


def missing_figures(combat: Combat, weapon: Weapon) -> list[str]:
    """A link left these out of a gun that it gives by its figures alone."""
    if weapon.gun_type != CUSTOM:
        return []
    needed = (name for name, field in combat.rule_set.fields.items() if field.default is None)
    return [name for name in needed if name not in weapon.settings]


def check_figures(combat: Combat, weapon: Weapon) -> None:
    if missing_figures(combat, weapon):
        # Without stand-ins, the rule set refuses the first by name.
        combat.rule_set(combat.gun_type(weapon.gun_type), weapon.settings)


def with_values(scenario: Scenario, values: Values) -> Scenario:
    """Unlike the scenario's own `with_values`, it shares a plan that is made already."""
    if not values:
        return scenario
    return _scenario(type(scenario), scenario.gun_type, tuple({**scenario.given, **values}.items()))


@lru_cache(maxsize=128)
def _scenario(
    rule_set: type[Scenario], gun_type: GunType, values: tuple[tuple[str, Any], ...]
) -> Scenario:
    # Every redraw asks again for each creature's gun, and several times for the shot and its plan.
    return rule_set(gun_type, dict(values))


def _as_wished(combat: Combat, shooter: Creature) -> Scenario:
    own = {
        # A default that depends on the gun is left for the scenario to work out.
        name: None if (value := value_of(shooter, field)) is field.default else value
        for name, field in combat.rule_set.fields_of(Owner.SHOOTER).items()
    }
    return weapon_scenario(combat, shooter.weapon, {**combat.scene, **own})


def _for_all(values: list[Any]) -> tuple[Any, ...]:
    return tuple(values[:1] if len(set(values)) == 1 else values)
