"""A posture is a creature without its running counts, so those that fight alike share tables."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..combat import (
    Combat,
    Creature,
    InFight,
    Side,
    Values,
    fixed_way,
    movement,
    scenarios,
    turns,
    with_entry,
)
from ..errors import InputError
from ..scenario import Condition, Effect, Ends, Scenario
from ..schema import Length

ALONE = 1
"""A creature has this number in the fight that has nobody else."""


def takes_part(combat: Combat, creature: Creature) -> bool:
    return creature.side is not Side.NEUTRAL and not movement.is_fleeing(combat, creature)


def stripped(combat: Combat, creature: Creature) -> Creature:
    """A creature loses its name, hit points, bullets, place, targets and last way of firing."""
    fields, own = combat.rule_set.fields, creature.in_fight
    stats = {n: v for n, v in creature.stats.items() if n not in fields or not fields[n].tactic}
    stats |= {n: value for n, value in creature.fixed_way.items() if not fields[n].condition}
    weapons = tuple(
        replace(weapon, settings=with_entry(weapon.settings, "loaded", None), kept=True)
        for weapon in creature.weapons
    )
    in_fight = InFight(
        stats=with_entry(own.stats, "flee", None),
        effects=tuple(map(_untimed, own.effects)),
        busy=own.busy,
        has_one_action=own.has_one_action,
        has_moved=own.has_moved,
        attacks_made=own.attacks_made,
        settled=own.settled,
    )
    return Creature(
        "", creature.side, weapons, creature.held, stats=stats, action=creature.action,
        defences=creature.defences, fixed_way=creature.fixed_way, in_fight=in_fight,
    )  # fmt: skip


def _untimed(effect: Effect) -> Effect:
    return replace(effect, left=1, began=None) if effect.ends is Ends.AFTER_ROUNDS else effect


@dataclass(frozen=True, slots=True)
class ArmOption:
    tactics: Values
    rounds: int
    preparation: Condition | None


class Arm:
    """An arm is one weapon, as its bearer would make the next attack with it."""

    def __init__(self, combat: Combat, bearer: Creature, index: int) -> None:
        made = bearer.in_fight.attacks_made
        whole = scenarios.shooter_scenario(combat, replace(bearer, held=index))
        self.scenario = gun = scenarios.some_attacks(whole, slice(made, made + 1))
        self.is_plain, self.reach = gun.is_plain, gun.attack_reach()
        self.capacity = 0 if gun.is_plain else gun.capacity
        self.is_stopped = bool(bearer.weapons[index].conditions)
        self._options = _options(gun, bearer)
        self.needs = sorted({option.rounds for option in self._options})
        """Its ways of firing take these numbers of bullets. A gun that cannot fire has none."""
        is_asked = any(v for name, v in bearer.fixed_way.items() if gun.fields[name].condition)
        self._prepares_beyond = None if gun.is_plain else -1 if is_asked else gun.prepares_beyond()

    def feeds(self, loaded: int) -> bool:
        return bool(self.needs) and self.needs[0] <= loaded

    def reaches(self, distance: Length) -> bool:
        return self.reach is None or distance <= self.reach

    def prepares(self, distance: Length) -> bool:
        return self._prepares_beyond is not None and distance > self._prepares_beyond

    def options(self, distance: Length) -> list[ArmOption]:
        is_prepared = self.prepares(distance)
        return [option for option in self._options if bool(option.preparation) == is_prepared]


def _options(gun: Scenario, bearer: Creature) -> list[ArmOption]:
    if gun.is_plain:
        return [ArmOption({}, 0, None)]
    held = [*bearer.fixed_way, *bearer.in_fight.settled]
    fixed = {n: getattr(gun, n) for n in held if n in gun.tactics() and not gun.fields[n].condition}
    options: list[ArmOption] = []
    for option in gun.options():
        tactics = {**fixed_way.of_option(gun, option), **fixed}
        if option.for_effect or any(tactics == other.tactics for other in options):
            continue
        try:
            plan = gun.with_values({**tactics, "range": (0,)}).plan
        except InputError:
            continue
        options.append(ArmOption(tactics, plan.rounds, option.preparation))
    return options


class Posture:
    """A playbook makes one for each `stripped` creature, so identity tells them apart."""

    def __init__(self, rules: Combat, creature: Creature) -> None:
        self.creature, self.alone = creature, rules.with_creature(ALONE, creature)
        self.held, self.is_first_attack = creature.held, not creature.in_fight.attacks_made

    @cached_property
    def has_attack_left(self) -> bool:
        return turns.attacks_left(self.alone, ALONE) > 0

    @cached_property
    def hand(self) -> Arm:
        return Arm(self.alone, self.creature, self.held)

    @cached_property
    def arms(self) -> list[Arm]:
        return [
            self.hand if index == self.held else Arm(self.alone, self.creature, index)
            for index in range(len(self.creature.weapons))
        ]

    @cached_property
    def to_mend(self) -> Condition | None:
        known = scenarios.house_scenario(self.alone).conditions().values()
        return next((each for each in known if each.stop and self.creature.has(each.name)), None)

    @cached_property
    def longest_move(self) -> Length:
        return movement.longest_move(self.alone, self.creature)

    @cached_property
    def as_target(self) -> tuple[tuple[str, Any], ...]:
        """Any attack on it reads these figures. Its speed changes no odds."""
        values = scenarios.target_values(self.alone, ALONE, [ALONE])
        return tuple((name, value) for name, value in values.items() if name != "speed")
