"""A link can carry a group's own guns, with their notes and their marks on house values."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..errors import Unreadable
from ..rules import RULE_SETS
from ..scenario import Scenario
from ..schema import CUSTOM, GunType
from .packing import Limits, exactly, pack, refusing_damage, require, unpack

FRAME_VERSION = 1
FRAME_LIMITS = Limits(letters=20_000, unpacked_bytes=500_000)
MOST_FRAME_GUNS = 500


def guns_to_data(rule_set: type[Scenario], guns: Iterable[GunType]) -> dict[str, Any]:
    """The guns go in a table, so that the names of the figures stand once."""
    figures = list(rule_set.gun_fields())
    rows = [
        [gun.id, [gun.figures.get(name, "") for name in figures], sorted(gun.house), gun.notes]
        for gun in guns
    ]
    return {"rules": rule_set.rules, "figures": figures, "guns": rows}


def guns_from_data(data: dict[str, Any], most: int) -> tuple[type[Scenario], dict[str, GunType]]:
    """Each gun is checked as if it had been typed in. A bad one raises `Unreadable`."""
    with refusing_damage():
        rule_set, figures = RULE_SETS[data["rules"]], exactly(list, data["figures"])
        require(set(figures) <= rule_set.gun_fields().keys())
        _check_count(len(rows := exactly(list, data["guns"])), most)
        guns = {gun.id: gun for gun in (_gun(rule_set, figures, *row) for row in rows)}
        require(len({gun.name for gun in guns.values()}) == len(rows))
        return rule_set, guns


def pack_frame_guns(rule_set: type[Scenario], guns: Iterable[GunType]) -> str:
    """This is the value of a frame's `guns`. Past the limits it raises `Unreadable`."""
    data = guns_to_data(rule_set, guns)
    _check_count(len(data["guns"]), MOST_FRAME_GUNS)
    return pack(data, FRAME_LIMITS, FRAME_VERSION)


def unpack_frame_guns(letters: str) -> tuple[type[Scenario], dict[str, GunType]]:
    return guns_from_data(unpack(letters, FRAME_LIMITS, FRAME_VERSION), MOST_FRAME_GUNS)


def _check_count(count: int, most: int) -> None:
    if count > most:
        raise Unreadable(f"it has {count:,} guns, and the limit is {most:,}.")


def _gun(
    rule_set: type[Scenario], names: list[str], key: str, texts: Any, house: Any, notes: Any
) -> GunType:
    require(re.fullmatch(r"[\w-]{1,80}", key) and key.lower() not in (CUSTOM, *rule_set.gun_types))
    require(set(exactly(list, house)) <= set(names))
    figures = {n: exactly(str, text) for n, text in zip(names, exactly(list, texts), strict=True)}
    cells = tuple((exactly(str, header), exactly(str, cell)) for header, cell in notes)
    as_sent = GunType(key, figures, frozenset(house), cells)
    gun = rule_set(as_sent, {})
    gun.check_gun()
    require(figures["name"].strip() and gun.name)
    return replace(as_sent, figures={name: gun.text(name) for name in rule_set.gun_fields()})
