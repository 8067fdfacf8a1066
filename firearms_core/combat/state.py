"""The facts of a fight are typed, immutable values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from typing import Any, Self, TypeVar

from ..errors import InputError
from ..rules import RULE_SETS
from ..scenario import Effect, Ends, Scenario
from ..schema import CUSTOM, Field, GunType, Length

K = TypeVar("K")
V = TypeVar("V")

NOBODY = 0
"""No creature has this number."""

PLAIN_FIGURES = ("name", "attack", "plain")
"""Every plain attack has these among its settings."""

Values = Mapping[str, Any]
"""Fields' values are kept by name. One that is absent has its default."""


class Side(Enum):
    PARTY = "party"
    FOES = "foes"
    NEUTRAL = "neutral"

    def opposes(self, other: "Side") -> bool:
        return self is not other and self is not Side.NEUTRAL and other is not Side.NEUTRAL


class AttackAction(Enum):
    """The action says how many of a shooter's attacks one roll makes."""

    FULL = "full"
    STANDARD = "standard"
    ONE_BY_ONE = "one-by-one"


@dataclass(frozen=True)
class Weapon:
    """A weapon is one gun, or a plain attack, whose `settings` then have `PLAIN_FIGURES`."""

    gun_type: str
    settings: Values = field(default_factory=dict)
    """The weapon differs from its type in these. With no `loaded`, it is full."""
    conditions: frozenset[str] = frozenset()
    kept: bool = False
    """A weapon that is only being looked at is not kept, so that browsing arms nobody."""

    @property
    def is_plain(self) -> bool:
        return "plain" in self.settings


@dataclass(frozen=True)
class Busy:
    """A creature is spending `turns` of its turns on this, counting the next one to end."""

    doing: str
    turns: int


@dataclass(frozen=True)
class WaitingRounds:
    """These rounds wait on a creature for an attack by `side`. Typed ones have no helper."""

    helper: int
    side: Side
    rounds: int


class Mark(Enum):
    """A mark says what has been settled about a creature that its hit points do not."""

    STABLE = "stable"
    DEAD = "dead"


@dataclass(frozen=True)
class Defences:
    """These figures of a stat block count only now and then. None is one that it does not give."""

    flat_footed: int | None = None
    """The creature has this AC while it is unaware."""
    mas: int | None = None
    """Mas is the massive damage threshold."""
    fort: int | None = None
    ref: int | None = None
    will: int | None = None


@dataclass(frozen=True)
class InFight:
    """A creature forgets all of this when the fight ends."""

    place: Length = 0
    """It is along the fight's one line, in the unit of `range`."""
    stats: Values = field(default_factory=dict)
    """It holds the fields that are `for_one_fight`, such as cover."""
    targets: tuple[int, ...] = ()
    """A way of firing that cannot split uses only the first."""
    effects: tuple[Effect, ...] = ()
    assists: tuple[WaitingRounds, ...] = ()
    initiative: int | None = None
    is_delaying: bool = False
    readied: str | None = None
    """The creature waits for this trigger, which is blank if nobody has noted it."""
    temporary_hp: int = 0
    owes_death_save: bool = False
    busy: Busy | None = None
    has_one_action: bool = False
    """It may only attack once, move or reload, as in a surprise round or a readied action."""
    is_readied_turn: bool = False
    """The readied action under way is its turn of this round, and ends as a turn does."""
    has_acted: bool = False
    """It has done something in the turn under way."""
    has_moved: bool = False
    """It has moved in the turn under way, which leaves it one attack or one more move."""
    spent: Mapping[str, int] = field(default_factory=dict)
    """The bullets that it has fired are counted by ammunition."""
    damage_taken: int = 0
    """Damage is counted in place of hit points, for a foe whose figures are unknown."""
    attacks_made: int = 0
    settled: Values = field(default_factory=dict)
    """The attacks made have fixed these values for those that are left."""
    keeps_target: bool = False
    """Its first target was picked or attacked, and is not merely the nearest that was suggested."""

    @property
    def is_short_turn(self) -> bool:
        return self.has_moved or self.has_one_action


@dataclass(frozen=True)
class Creature:
    name: str
    side: Side
    weapons: tuple[Weapon, ...]
    """A creature with no other weapon is unarmed, which is a plain attack, so it always has one."""
    held: int = 0
    hp: int | None = None
    max_hp: int | None = None
    stats: Values = field(default_factory=dict)
    """It holds the lasting fields of a shooter and a target, and the way of firing."""
    spares: Mapping[str, int] = field(default_factory=dict)
    """They go by ammunition. A kind that is absent is not counted."""
    initiative_bonus: int = 0
    action: AttackAction = AttackAction.FULL
    fixed_way: Values = field(default_factory=dict)
    """The tactics hold it to these values of the fields that choose a way of firing."""
    defences: Defences = Defences()
    mark: Mark | None = None
    failed_death_saves: int = 0
    """They are counted from its last rest."""
    in_fight: InFight = field(default_factory=InFight)
    identity: str = ""
    """Campaign links know a character by this, whatever it is called since."""

    @property
    def weapon(self) -> Weapon:
        return self.weapons[self.held]

    @property
    def is_down(self) -> bool:
        return (self.hp is not None and self.hp <= 0) or self.mark is Mark.DEAD

    @property
    def damage_to_drop(self) -> int | None:
        """It counts temporary hit points. It is None for one that is down, or has no hit points."""
        return None if self.hp is None or self.is_down else self.hp + self.in_fight.temporary_hp

    def has(self, effect: str) -> bool:
        return any(own.name == effect for own in self.in_fight.effects)

    def stat(self, field: Field[Any]) -> Any:
        stats = self.in_fight.stats if field.for_one_fight else self.stats
        return stats.get(field.name, field.default)

    def with_stat(self, field: Field[Any], value: object) -> "Creature":
        kept = None if value == field.default else value
        if field.for_one_fight:
            stats = with_entry(self.in_fight.stats, field.name, kept)
            return replace(self, in_fight=replace(self.in_fight, stats=stats))
        return replace(self, stats=with_entry(self.stats, field.name, kept))

    def changed(self, **changes: Any) -> "Creature":
        """The changes may name the creature's own attributes and those of `in_fight` alike."""
        if passing := {name: changes.pop(name) for name in _ONLY_IN_FIGHT & changes.keys()}:
            changes["in_fight"] = replace(self.in_fight, **passing)
        return replace(self, **changes)

    def with_weapon(self, weapon: Weapon, index: int | None = None) -> "Creature":
        at = self.held if index is None else index
        return replace(self, weapons=(*self.weapons[:at], weapon, *self.weapons[at + 1 :]))

    def between_turns(self, busy: Busy | None = None) -> "Creature":
        return self.changed(
            busy=busy, has_one_action=False, has_acted=False, has_moved=False, attacks_made=0,
            settled={}, is_readied_turn=False,
        )  # fmt: skip

    @property
    def has_one_attack(self) -> bool:
        return self.action is AttackAction.STANDARD or self.in_fight.is_short_turn

    def out_of_the_fight(self) -> "Creature":
        """It keeps only the effects that last until they are removed."""
        lasting = tuple(e for e in self.in_fight.effects if e.ends is Ends.BY_HAND)
        return replace(self, in_fight=InFight(effects=lasting))

    def as_set_up(self) -> "Creature":
        """It stands where it does now, with its cover and its way of moving, and nothing else."""
        return replace(self, in_fight=InFight(self.in_fight.place, self.in_fight.stats))


_ONLY_IN_FIGHT = {each.name for each in fields(InFight)} - {each.name for each in fields(Creature)}


@dataclass(frozen=True)
class Combat:
    rules: str
    house: Values = field(default_factory=dict)
    armoury: Mapping[str, GunType] = field(default_factory=dict)
    creatures: Mapping[int, Creature] = field(default_factory=dict)
    scene: Values = field(default_factory=dict)
    ranges: Mapping[tuple[int, int], Length] = field(default_factory=dict)
    """These differ from the gap between a pair's places. The lower number comes first."""
    order: tuple[int, ...] = ()
    """It is empty until initiative has been rolled."""
    turn: int = NOBODY
    offered: frozenset[int] = frozenset()
    """These have been offered their turn in this round."""
    round: int = 0
    is_surprise_round: bool = False
    """It comes before round 1, and has that round's number."""

    @property
    def rule_set(self) -> type[Scenario]:
        return RULE_SETS[self.rules]

    @property
    def lineup(self) -> list[int]:
        """Everybody is listed in order of initiative, and before that by side."""
        waiting = sorted(self.creatures.keys() - set(self.order))
        return [
            *self.order,
            *(n for side in Side for n in waiting if self.creatures[n].side is side),
        ]

    @property
    def next_id(self) -> int:
        return max(self.creatures, default=NOBODY) + 1

    def gun_type(self, weapon: str) -> GunType:
        if weapon == CUSTOM:
            return GunType(CUSTOM, {})
        return self.armoury.get(weapon) or self.rule_set.gun_types[weapon]

    def creature(self, number: int) -> Creature:
        check_somebody(number)
        return self.creatures[number]

    def is_turn_of(self, number: int) -> bool:
        return number == self.turn or self.creature(number).in_fight.is_readied_turn

    def with_creature(self, number: int, creature: Creature) -> Self:
        check_somebody(number)
        return replace(self, creatures={**self.creatures, number: creature})

    def changing(self, number: int, **changes: Any) -> Self:
        return self.with_creature(number, self.creature(number).changed(**changes))


C = TypeVar("C", bound=Combat)


def check_somebody(number: int) -> None:
    if number == NOBODY:
        raise InputError("shooter", "nobody is here yet. Add a creature first.")


def new_creature(combat: Combat, name: str, side: Side) -> Creature:
    """The party stands at 0, and anyone else at the usual range from it."""
    (usual_range,) = combat.rule_set.range.default_for(None) or (0,)
    weapons = (Weapon(combat.rule_set.default_weapon),)
    return Creature(name, side, weapons, in_fight=InFight(0 if side is Side.PARTY else usual_range))


def with_entry(entries: Mapping[K, V], key: K, value: V | None) -> dict[K, V]:
    """The copy has one entry set or, for None, taken out."""
    if value is None:
        return {other: kept for other, kept in entries.items() if other != key}
    return {**entries, key: value}
