"""A link carries a creature or the house rules as plain data, which is checked when read."""

from dataclasses import replace
from typing import Any

from ..combat import Creature, Values, scenarios
from ..fight import Fight, restocked
from .checks import Checker
from .parts import Parts
from .read import refusing_damage
from .shapes import Context, shape_of


def creature_to_data(fight: Fight, creature: Creature) -> dict[str, Any]:
    """The creature has nothing of a fight, and any own gun is given by its figures."""
    alone = restocked(replace(fight, creatures={1: creature.out_of_the_fight()}), {}).creatures[1]
    return _written(Creature, alone, fight)


def creature_from_data(rules: str, data: object, *, is_of_version_2: bool = False) -> Creature:
    """It raises `UnreadableSave`, as does `house_from_data`."""
    with refusing_damage():
        fight = Fight(rules)
        if is_of_version_2:
            from .version_2 import CreatureV2, converted_creature

            creature = converted_creature(
                scenarios.house_scenario(fight), read_as(CreatureV2, data, fight)
            )
        else:
            creature = read_as(Creature, data, fight)
        # Its place and its turn would mean nothing in another device's fight.
        creature = creature.out_of_the_fight()
        Checker().creature(fight, creature)
        return creature


def house_to_data(fight: Fight) -> dict[str, str]:
    return _written(Values, fight.house, fight)


def house_from_data(rules: str, data: object) -> Values:
    with refusing_damage():
        fight = Fight(rules, read_as(Values, data, Fight(rules)))
        Checker().house(fight)
        return fight.house


def _written(kind: Any, value: object, fight: Fight) -> dict[str, Any]:
    return dict(shape_of(kind).write(value, None, Context(Parts(), fight.rule_set)))


def read_as(kind: Any, data: object, fight: Fight) -> Any:
    return shape_of(kind).read(data, None, Context(Parts(), fight.rule_set))
