"""A creature of version 1 is converted with its guns and every one of its rounds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...combat import (
    Creature,
    Side,
    Values,
    WaitingRounds,
    Weapon,
    effects,
    reloading,
    scenarios,
    with_entry,
)
from ...fight import Fight
from ...scenario import MAX_SPARES, Scenario
from ...text import folded
from ..checks import require
from ..link_data import read_as
from ..shapes import exactly


class Creatures:
    def __init__(self) -> None:
        self._made: dict[tuple[int, int], tuple[object, Creature]] = {}

    def converted(self, fight: Fight, record: Any) -> Creature:
        """The creature has no side or place yet."""
        key = id(record), id(fight.armoury)
        if key not in self._made:
            creature = _within_capacity(fight, _by_calibre(fight, _creature(fight, record)))
            self._made[key] = (record, fight.armoury), creature
        return self._made[key][1]


def _creature(fight: Fight, record: Any) -> Creature:
    hp, unhurt = (read_as(int | None, record[key], fight) for key in ("hp", "unhurt_hp"))
    weapons = tuple(
        Weapon(
            exactly(str, gun["weapon"]),
            read_as(Values, gun["settings"], fight),
            frozenset({"jammed"} if exactly(bool, gun["jammed"]) else ()),
            exactly(bool, gun["kept"]),
        )
        for gun in exactly(list, record["guns"])
    )
    rules, name = scenarios.house_scenario(fight), exactly(str, record["name"])
    aid = read_as(Mapping[int, int], record["aid"], fight)
    creature = Creature(
        name,
        Side.NEUTRAL,
        weapons,
        exactly(int, record["held"]),
        hp,
        None if hp is None else max(1, hp, unhurt or 0),
        spares=read_as(Mapping[str, int], record["spares"], fight),
    ).changed(assists=tuple(WaitingRounds(n, Side.NEUTRAL, rounds) for n, rounds in aid.items()))
    require(0 <= creature.held < len(weapons), f"{name} holds no weapon.")
    for field, value in read_as(Values, record["stats"], fight).items():
        creature = creature.with_stat(rules.fields[field], value)
    for condition in read_as(tuple[str, ...], record["conditions"], fight):
        creature = effects.having(creature, effects.of_condition(rules.conditions()[condition]))
    return creature


def _by_calibre(fight: Fight, creature: Creature) -> Creature:
    """The built-in d20 guns named no ammunition, so each had spares under its own name."""
    if fight.rules != "d20" or not creature.spares:
        return creature
    guns = [scenarios.weapon_scenario(fight, weapon) for weapon in creature.weapons]
    calibres = {
        _own_pool(gun.name): gun.figures["ammunition"]
        for gun in fight.rule_set.gun_types.values()
        if all(own.name != gun.name for own in fight.armoury.values())
    }
    calibres |= {_own_pool(gun.name): gun.ammunition for gun in guns if _is_newly_named(gun)}
    # Where namesakes shared spares, but would not fire the same now, they go on as they were.
    for index, gun in enumerate(guns):
        pool = _own_pool(gun.name)
        sharing = (g for g in guns if _old_pool(g) == pool)
        if any(not _is_newly_named(g) or g.ammunition != gun.ammunition for g in sharing):
            calibres.pop(pool, None)
            if _is_newly_named(gun):
                settings = {**creature.weapons[index].settings, "ammunition": ""}
                weapon = replace(creature.weapons[index], settings=settings)
                creature = creature.with_weapon(weapon, index)
    for gun in guns:
        if not _is_newly_named(gun):
            calibres.pop(_old_pool(gun), None)
    for pool in list(creature.spares):
        if calibre := calibres.get(folded(pool)):
            rounds, others = creature.spares[pool], with_entry(creature.spares, pool, None)
            creature = _gaining(replace(creature, spares=others), calibre, rounds, or_else=pool)
    return creature


def _own_pool(name: str) -> str:
    return folded(f"{name} rounds")


def _is_newly_named(gun: Scenario) -> bool:
    return gun.is_built_in and "ammunition" not in gun.given


def _old_pool(gun: Scenario) -> str:
    has_own = _is_newly_named(gun) or not gun.ammunition
    return _own_pool(gun.name) if has_own else folded(gun.ammunition)


def _within_capacity(fight: Fight, creature: Creature) -> Creature:
    """A gun could be made smaller than its load. What does not fit joins any counted spares."""
    for index, weapon in enumerate(creature.weapons):
        gun = scenarios.weapon_scenario(fight, weapon)
        if gun.loaded > gun.capacity:
            full = replace(weapon, settings=with_entry(weapon.settings, "loaded", None), kept=True)
            creature = creature.with_weapon(full, index)
            if (pool := reloading.pool_of(creature, gun)) in creature.spares:
                creature = _gaining(creature, pool, gun.loaded - gun.capacity, f"{gun.name} rounds")
    return creature


def _gaining(creature: Creature, pool: str, rounds: int, or_else: str) -> Creature:
    """Rounds past the limit for one kind are kept under the name `or_else`."""
    same = (name for name in creature.spares if (folded(name) or name) == (folded(pool) or pool))
    pool = next(same, pool)
    total = creature.spares.get(pool, 0) + rounds
    spares = {**creature.spares, pool: min(total, MAX_SPARES)}
    if total > MAX_SPARES:
        spares.setdefault(or_else, total - MAX_SPARES)
    return replace(creature, spares=spares)
