"""One creature, or the house rules, as plain data for a link. Reading it checks it."""

from dataclasses import replace
from typing import Any

from ..fight import Creature, Fight, Values, restocked
from .checks import Checker
from .parts import Parts
from .read import refusing_damage
from .shapes import Context, shape_of


def creature_to_data(fight: Fight, creature: Creature) -> dict[str, Any]:
    """It stands alone: with no ties to others, and with any own gun given by its figures."""
    alone = restocked(replace(fight, creatures={1: creature.untied()}), {}).creatures[1]
    return _written(Creature, alone, fight)


def creature_from_data(rules: str, data: object) -> Creature:
    """Raises `UnreadableSave`, as does `house_from_data`."""
    with refusing_damage():
        fight = Fight(rules)
        creature: Creature = _read(Creature, data, fight).untied()
        Checker().creature(fight, creature)
        return creature


def house_to_data(fight: Fight) -> dict[str, str]:
    return _written(Values, fight.house, fight)


def house_from_data(rules: str, data: object) -> Values:
    with refusing_damage():
        fight = Fight(rules, _read(Values, data, Fight(rules)))
        Checker().house(fight)
        return fight.house


def _written(kind: Any, value: object, fight: Fight) -> dict[str, Any]:
    return dict(shape_of(kind).write(value, None, Context(Parts(), fight.rule_set)))


def _read(kind: Any, data: object, fight: Fight) -> Any:
    return shape_of(kind).read(data, None, Context(Parts(), fight.rule_set))
