"""A playbook keeps what has been worked out for a group's rules, for later turns and forecasts."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..combat import Combat, Creature, InFight, Weapon
from ..engine import Adder, Rough, Shot, Work, finish
from ..errors import InputError
from ..schema import Length
from .acts import Fire
from .damage_tables import DamageTable, by_margin, damage_table
from .postures import Arm, Posture, stripped

T = TypeVar("T")

MOST_BYTES = 40_000_000
"""A playbook that has grown to about this size in CPython gives way to a fresh one."""
_POSTURE_BYTES, _FIRE_BYTES, _WAYS_BYTES, _TOTAL_BYTES = 8000, 350, 200, 80
_WITH_DICTS = (Creature, InFight, Weapon)


class Unready(Exception):
    """A table is missing. Whoever asked runs `work`, at once or in slices, and asks again."""

    def __init__(self, work: Work[None]) -> None:
        self.work = work


def at_once(ask: Callable[[], T]) -> T:
    """The tactics are asked, and each table that they miss is worked out without a pause."""
    while True:
        try:
            return ask()
        except Unready as missing:
            finish(missing.work)


class Playbook:
    def __init__(self, rules: Combat) -> None:
        self.rules = rules
        self.size = 0
        self._postures: dict[Hashable, Posture] = {}
        self._guards: dict[Posture, int] = {}
        self._guard_numbers: dict[Hashable, int] = {}
        self._ways: dict[tuple[Arm, int, Length], list[Fire]] = {}
        self._fires: dict[Hashable, Fire] = {}
        self._tables: dict[tuple[Shot, ...], DamageTable] = {}
        self._adder = Adder(Rough, None)

    @property
    def is_full(self) -> bool:
        return self.size > MOST_BYTES

    def posture(self, creature: Creature) -> Posture:
        bare = stripped(self.rules, creature)
        if (key := _frozen(bare)) not in self._postures:
            self._postures[key] = Posture(self.rules, bare)
            self.size += _POSTURE_BYTES
        return self._postures[key]

    def guard(self, target: Posture) -> int:
        """Targets on which any attack has the same odds have the same number."""
        if target not in self._guards:
            numbers = self._guard_numbers
            self._guards[target] = numbers.setdefault(target.as_target, len(numbers))
        return self._guards[target]

    def ways(self, arm: Arm, target: Posture, distance: Length) -> list[Fire]:
        """There are none beyond reach. It raises `Unready` until they have been worked out."""
        if not arm.reaches(distance):
            return []
        key = arm, self.guard(target), 0 if arm.is_plain else distance
        if (ways := self._ways.get(key)) is None:
            raise Unready(self._work_out(key, target))
        return ways

    def _work_out(self, key: tuple[Arm, int, Length], target: Posture) -> Work[None]:
        arm, _, distance = key
        values, ways = {**dict(target.as_target), "range": (distance,)}, []
        for option in arm.options(distance):
            scenario = arm.scenario.with_values({**values, **option.tactics})
            try:
                plan = scenario.plan
            except InputError:
                continue
            shots = tuple(map(by_margin, plan.shots))
            if (table := self._tables.get(shots)) is None:
                table = self._tables[shots] = yield from damage_table(shots, self._adder)
                self.size += _TOTAL_BYTES * len(table.bounds)
            # Most ranges differ in nothing, and then share one `Fire`.
            if (same := (arm, id(option), table, plan.follow_ups)) not in self._fires:
                self._fires[same] = Fire(
                    option.tactics, plan.attacks[0].label, plan.rounds, table, plan.follow_ups,
                    option.preparation, scenario.later_in_action(),
                )  # fmt: skip
                self.size += _FIRE_BYTES
            ways.append(self._fires[same])
            yield
        self._ways[key] = ways
        self.size += _WAYS_BYTES


latest: list[Playbook] = []


def playbook_for(combat: Combat) -> Playbook:
    """It is the same one for as long as the rules, the armoury and the scene are."""
    rules = Combat(combat.rules, combat.house, combat.armoury, scene=combat.scene)
    if not latest or latest[0].rules != rules or latest[0].is_full:
        latest[:] = [Playbook(rules)]
    return latest[0]


def _frozen(value: Any) -> Any:
    """A creature holds dicts, so it cannot be a key as it is."""
    if isinstance(value, dict):
        return frozenset(value.items())
    if isinstance(value, _WITH_DICTS):
        return tuple(map(_frozen, vars(value).values()))
    return tuple(map(_frozen, value)) if isinstance(value, tuple) else value
