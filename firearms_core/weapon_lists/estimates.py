"""A figure that a list does not give is taken from the built-in gun that is most like it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from ..scenario import Scenario
from ..schema import Dice, GunType
from ..text import folded

ESTIMATED = ("recoil", "penetration")
"""These figures are peculiar to the rules, and no published table prints them."""

BELT = 50
"""A gun that is "linked", with no number, has this capacity."""


def nearest_gun(rule_set: type[Scenario], values: Mapping[str, Any]) -> GunType:
    """Mean damage decides. Of equals a namesake wins, then the nearest in `_COMPARED`."""
    name = folded(values.get("name", ""))

    def unlikeness(gun: tuple[GunType, str, Mapping[str, Any]]) -> tuple[int, ...]:
        _, own_name, own = gun
        gaps = (_gap(values.get(field), own.get(field)) for field in _COMPARED)
        return next(gaps), own_name != name, *gaps

    return min(_built_in(rule_set), key=unlikeness)[0]


_COMPARED = ("damage", "kind", "increment", "modes", "capacity")


def _gap(given: Any, own: Any) -> int:
    if given is None or own is None:
        return 0
    if isinstance(given, Dice):
        return abs(given.lowest + given.highest - int(own.lowest + own.highest))
    if isinstance(given, tuple):
        return len(set(given) ^ set(own))
    return int(given != own) if isinstance(given, str) else round(abs(given - own))


@cache
def _built_in(rule_set: type[Scenario]) -> list[tuple[GunType, str, Mapping[str, Any]]]:
    """The usual gun comes first, and so wins a tie."""
    gun_types = sorted(
        rule_set.gun_types.values(), key=lambda gun_type: gun_type.id != rule_set.default_weapon
    )
    return [
        (
            gun_type,
            folded(gun_type.name),
            {name: rule_set.fields[name].read(text) for name, text in gun_type.figures.items()},
        )
        for gun_type in gun_types
    ]
