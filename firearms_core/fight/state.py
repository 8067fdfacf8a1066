"""What a fight remembers: facts of the game, as typed values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, TypeVar

from ..engine import LogLine
from ..errors import InputError
from ..rules import RULE_SETS
from ..scenario import Scenario
from ..schema import CUSTOM, GunType, Length
from .log import Log

K = TypeVar("K")
V = TypeVar("V")

NOBODY = 0
"""In place of a creature's number: no shooter, no turn, or an assist that was typed."""

PLAIN_FIGURES = ("name", "attack", "plain")
"""What every plain attack has among its settings."""

Values = Mapping[str, Any]
"""Fields' values, by name. One that is absent has its default."""

Answer = tuple[int, ...] | str
"""Dice that were thrown, or a choice that was made, part of the way through a roll."""


class Side(Enum):
    PARTY = "party"
    FOES = "foes"
    NEUTRAL = "neutral"

    def opposes(self, other: "Side") -> bool:
        return {self, other} == {Side.PARTY, Side.FOES}


class Action(Enum):
    """How many of a shooter's attacks one roll makes."""

    FULL = "full"
    STANDARD = "standard"
    ONE_BY_ONE = "one-by-one"


@dataclass(frozen=True)
class Weapon:
    """One gun, or a plain attack, whose `settings` then have `PLAIN_FIGURES`."""

    gun_type: str
    settings: Values = field(default_factory=dict)
    """Where it differs from its type. With no `loaded`, it is full."""
    conditions: frozenset[str] = frozenset()
    kept: bool = False
    """False while it is only being looked at, so that browsing does not arm a creature."""

    @property
    def is_plain(self) -> bool:
        return "plain" in self.settings


@dataclass(frozen=True)
class Busy:
    """What a creature is spending its turns on, and how many are left, counting the next to end."""

    doing: str
    turns: int


@dataclass(frozen=True)
class Creature:
    name: str
    side: Side
    weapons: tuple[Weapon, ...]
    """Never empty: a creature with nothing else is unarmed, which is a plain attack."""
    held: int = 0
    hp: int | None = None
    max_hp: int | None = None
    stats: Values = field(default_factory=dict)
    """Its fields as a shooter and as a target, its way of firing among them."""
    conditions: Mapping[str, int | None] = field(default_factory=dict)
    """Each with how many of its own turns must end before it does; None until removed."""
    spares: Mapping[str, int] = field(default_factory=dict)
    """By ammunition. A kind that is absent is not counted."""
    assists: Mapping[int, int] = field(default_factory=dict)
    """Rounds that wait on this creature for an ally's attack, by who fired them."""
    place: Length = 0
    """Along the fight's one line, in the unit of `range`."""
    initiative_bonus: int = 0
    initiative: int | None = None
    targets: tuple[int, ...] = ()
    """As it last chose them. A way of firing that cannot split uses only the first."""
    narrowed_to: int | None = None
    """Advice has it fire at only so many of them. The plan may still split between all."""
    action: Action = Action.FULL
    attacks_made: int = 0
    busy: Busy | None = None

    @property
    def weapon(self) -> Weapon:
        return self.weapons[self.held]

    @property
    def is_down(self) -> bool:
        return self.hp is not None and self.hp <= 0

    def with_weapon(self, weapon: Weapon, index: int | None = None) -> "Creature":
        at = self.held if index is None else index
        return replace(self, weapons=(*self.weapons[:at], weapon, *self.weapons[at + 1 :]))

    def untied(self) -> "Creature":
        """With nothing that refers to another creature."""
        return replace(self, targets=(), narrowed_to=None, assists={})

    def without_conditions(self, names: Iterable[str]) -> "Creature":
        gone = set(names)
        return replace(self, conditions={n: t for n, t in self.conditions.items() if n not in gone})


@dataclass(frozen=True)
class Fight:
    """The plain calculator is a fight too: a hero, a foe, and no board."""

    rules: str
    house: Values = field(default_factory=dict)
    armoury: Mapping[str, GunType] = field(default_factory=dict)
    creatures: Mapping[int, Creature] = field(default_factory=dict)
    shooter_id: int = NOBODY
    scene: Values = field(default_factory=dict)
    ranges: Mapping[tuple[int, int], Length] = field(default_factory=dict)
    """Typed for a pair of creatures, lower number first, until either moves."""
    foe_count: int | None = None
    """Off the board: the targets, fallen or not, and any more like them that wait behind."""
    order: tuple[int, ...] = ()
    """Of initiative, once the fight has started."""
    turn: int = NOBODY
    round: int = 0
    overrules_assist: bool = False
    """The player has chosen for themselves what a waiting assist would set."""
    answers: tuple[Answer, ...] | None = None
    """The roll under way, if there is one."""
    last_roll: tuple[LogLine, ...] = ()
    log: Log = field(default_factory=Log)
    has_fired: bool = False
    begun: bool = False
    """More has happened than filling in the form."""
    has_board: bool = False

    @property
    def rule_set(self) -> type[Scenario]:
        return RULE_SETS[self.rules]

    @property
    def shooter(self) -> Creature:
        """On an empty board, a stand-in that lets the form be drawn."""
        return self.creatures.get(self.shooter_id) or new_creature(self, "Nobody", Side.NEUTRAL)

    @property
    def lineup(self) -> list[int]:
        """Everybody: in order of initiative, and before that by side."""
        waiting = sorted(
            self.creatures.keys() - set(self.order),
            key=lambda number: (list(Side).index(self.creatures[number].side), number),
        )
        return [*self.order, *waiting]

    @property
    def next_id(self) -> int:
        return max(self.creatures, default=NOBODY) + 1

    @property
    def is_under_way(self) -> bool:
        """Whether it is more than a form: its wounds and loads are then facts to keep."""
        return self.begun or self.has_board

    def gun_type(self, weapon: str) -> GunType:
        if weapon == CUSTOM:
            return GunType(CUSTOM, {})
        return self.armoury.get(weapon) or self.rule_set.gun_types[weapon]

    def with_creature(self, number: int, creature: Creature) -> "Fight":
        check_somebody(number)
        return replace(self, creatures={**self.creatures, number: creature})

    def with_shooter(self, creature: Creature) -> "Fight":
        return self.with_creature(self.shooter_id, creature)

    def changing(self, number: int, **changes: Any) -> "Fight":
        """With some of one creature's attributes changed."""
        creature = self.shooter if number == NOBODY else self.creatures[number]
        return self.with_creature(number, replace(creature, **changes))

    def with_fewer_foes(self, gone: int) -> "Fight":
        """Once the fallen are no longer among the targets, nothing else remembers them."""
        if self.has_board or self.foe_count is None:
            return self
        return replace(self, foe_count=max(1, self.foe_count - gone))

    def logged(self, *lines: str) -> "Fight":
        return replace(self, log=self.log.added(lines), begun=True)


def check_somebody(number: int) -> None:
    if number == NOBODY:
        raise InputError("shooter", "nobody is here yet. Add a creature first.")


def new_creature(fight: Fight, name: str, side: Side) -> Creature:
    """The party stands at 0, and anyone else at the usual range from it."""
    (usual_range,) = fight.rule_set.range.default_for(None) or (0,)
    weapons = (Weapon(fight.rule_set.default_weapon),)
    return Creature(name, side, weapons, place=0 if side is Side.PARTY else usual_range)


def new_fight(
    rules: str, armoury: Mapping[str, GunType] | None = None, house: Values | None = None
) -> Fight:
    empty = Fight(rules, house or {}, {} if armoury is None else armoury)
    hero = replace(new_creature(empty, "Hero", Side.PARTY), targets=(2,))
    return replace(
        empty, creatures={1: hero, 2: new_creature(empty, "Foe", Side.FOES)}, shooter_id=1
    )


def with_entry(entries: Mapping[K, V], key: K, value: V | None) -> dict[K, V]:
    """A copy with one entry set or, for None, taken out."""
    if value is None:
        return {other: kept for other, kept in entries.items() if other != key}
    return {**entries, key: value}
