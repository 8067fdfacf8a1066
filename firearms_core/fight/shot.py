"""The scenario of a fight's next shot, gathered from whoever owns each value."""

from functools import lru_cache
from typing import Any

from ..errors import InputError
from ..scenario import HP, Scenario
from ..schema import CUSTOM, Field, GunType, Owner
from . import assists, places
from .refit import Refit, refits
from .state import Action, Creature, Fight, Side, Values, Weapon, check_somebody


def rules_of(fight: Fight) -> Scenario:
    """A scenario with the house rules and nothing else of the fight."""
    return weapon_scenario(fight, Weapon(fight.rule_set.default_weapon))


def weapon_scenario(fight: Fight, weapon: Weapon, others: Values | None = None) -> Scenario:
    """Stand-ins for a gun's missing figures let its form be drawn."""
    missing = missing_figures(fight, weapon)
    stand_ins = {name: getattr(rules_of(fight), name) for name in missing}
    values = {**fight.house, **(others or {}), **weapon.settings, **stand_ins}
    return _scenario(fight.rule_set, fight.gun_type(weapon.gun_type), tuple(values.items()))


def missing_figures(fight: Fight, weapon: Weapon) -> list[str]:
    """What a link left out of a gun that it gives by its figures alone."""
    if weapon.gun_type != CUSTOM:
        return []
    needed = (name for name, field in fight.rule_set.fields.items() if field.default is None)
    return [name for name in needed if name not in weapon.settings]


def check_figures(fight: Fight, weapon: Weapon) -> None:
    if missing_figures(fight, weapon):
        # Without stand-ins, the rule set refuses the first by name.
        fight.rule_set(fight.gun_type(weapon.gun_type), weapon.settings)


def target_ids(fight: Fight) -> tuple[int, ...]:
    """As many of the shooter's targets as its way of firing can take."""
    chosen = fight.shooter.targets[: fight.shooter.narrowed_to]
    return chosen[: most_targets(fight)] if len(chosen) > 1 else chosen


def most_targets(fight: Fight) -> int:
    if fight.shooter.weapon.is_plain:
        return 1
    return declared(fight, _fitted(fight)).most_targets()


def unmet_wishes(fight: Fight) -> list[Refit]:
    """The shooter keeps a way of firing that its gun lacks, and fires the nearest that it has."""
    return list(refits(_as_wished(fight)))


def form_scenario(fight: Fight) -> Scenario:
    """With all of the shooter's attacks. It never raises, though its plan may."""
    values, waiting = _of_targets(fight, target_ids(fight)), waiting_assist(fight)
    return _with(_fitted(fight), {**values, **waiting.values} if waiting else values)


def against(fight: Fight, targets: tuple[int, ...]) -> Scenario:
    """The shooter's scenario, with one value for each of these creatures."""
    return _with(_fitted(fight), _of_targets(fight, targets))


def next_shot(fight: Fight, form: Scenario | None = None) -> Scenario:
    """What Roll would fire."""
    check_somebody(fight.shooter_id)
    check_figures(fight, fight.shooter.weapon)
    if not fight.shooter.targets:
        raise InputError("target", _why_no_target(fight))
    return declared(fight, form or form_scenario(fight))


def _why_no_target(fight: Fight) -> str:
    foes = [creature for creature in fight.creatures.values() if creature.side is Side.FOES]
    if fight.round and foes and all(foe.is_down for foe in foes):
        return "every foe is down. End the fight, or add more."
    return f"{fight.shooter.name} has no target. Tap a creature, or add one."


def attacks_made(fight: Fight, scenario: Scenario) -> int:
    """Of the action under way. Once all are made, another roll begins a new one."""
    made = fight.shooter.attacks_made
    is_under_way = made < scenario.attack_count and fight.shooter.action is not Action.STANDARD
    return made if is_under_way else 0


def declared(fight: Fight, scenario: Scenario) -> Scenario:
    """Only the attacks that the next roll makes."""
    made, is_full = attacks_made(fight, scenario), fight.shooter.action is Action.FULL
    if is_full and not made:
        return scenario
    lists = {name: getattr(scenario, name) for name, f in scenario.fields.items() if f.per_attack}
    chosen = slice(made, None if is_full else made + 1)
    values = {name: each[chosen] for name, each in lists.items() if len(each) > 1}
    return _with(scenario, {**values, **(scenario.later_in_action() if made else {})})


def value_of(creature: Creature, field: Field[Any]) -> Any:
    """A creature's own value of a shooter's or a target's field."""
    if field.condition:
        has = field.condition in creature.conditions
        return (has,) if field.per_target else has
    if field is HP:
        return (None if creature.is_down else creature.hp,)
    return creature.stats.get(field.name, field.default)


def waiting_assist(fight: Fight) -> assists.Waiting | None:
    if not any(fight.creatures[number].assists for number in fight.shooter.targets):
        return None
    assist = rules_of(fight).assist()
    return assists.waiting(fight, assist, target_ids(fight)) if assist else None


@lru_cache(maxsize=128)
def _scenario(
    rule_set: type[Scenario], gun_type: GunType, values: tuple[tuple[str, Any], ...]
) -> Scenario:
    # Every redraw asks again for each creature's gun, and several times for the shot and its plan.
    return rule_set(gun_type, dict(values))


def _with(scenario: Scenario, values: Values) -> Scenario:
    if not values:
        return scenario
    return _scenario(type(scenario), scenario.gun_type, tuple({**scenario.given, **values}.items()))


def _of_targets(fight: Fight, targets: tuple[int, ...]) -> dict[str, Any]:
    if not targets:
        return {}
    values: dict[str, Any] = {}
    for name, field in fight.rule_set.fields_of(Owner.TARGET).items():
        each = [value_of(fight.creatures[number], field) for number in targets]
        values[name] = _for_all([own[0] for own in each]) if field.per_target else each[0]
    values["range"] = _for_all([places.range_between(fight, fight.shooter_id, n) for n in targets])
    if "targets" in fight.rule_set.fields:
        values["targets"] = len(targets)
    return values


def _as_wished(fight: Fight) -> Scenario:
    shooter = fight.shooter
    own = {
        name: value_of(shooter, field) if field.condition else shooter.stats.get(name)
        for name, field in fight.rule_set.fields_of(Owner.SHOOTER).items()
    }
    return weapon_scenario(fight, shooter.weapon, {**fight.scene, **own})


def _fitted(fight: Fight) -> Scenario:
    wished = _as_wished(fight)
    return _with(wished, {refit.field: refit.value for refit in refits(wished)})


def _for_all(values: list[Any]) -> tuple[Any, ...]:
    return tuple(values[:1] if len(set(values)) == 1 else values)
