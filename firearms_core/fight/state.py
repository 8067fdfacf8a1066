"""A fight adds to the facts of a `Combat` whom the player has picked, the roll and the log."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..combat import NOBODY, Combat, Creature, Side, Values, new_creature
from ..engine import LogLine
from ..scenario import Effect
from ..schema import GunType
from .log import Log

HERO, FOE = "Hero", "Foe"

Answer = tuple[int, ...] | str
"""An answer is dice that were thrown, or a choice that was made, during a roll."""


@dataclass(frozen=True)
class RollRecord:
    """A record holds all that is needed to play a roll again, with what was amended afterwards."""

    answers: Mapping[str, Answer] = field(default_factory=dict)
    """The answers go by what was asked, as an amendment changes which are needed."""
    to_hit: Mapping[int, int] = field(default_factory=dict)
    damage: Mapping[int, int] = field(default_factory=dict)
    """This and `to_hit` hold bonuses for each attack roll, counted from 1."""
    is_fired: bool = False
    """The bullets were counted with no dice, and the last three say what else happened."""
    attacks: int = 0
    """The shooter stopped after so many, or at 0 made them all."""
    mishaps: frozenset[str] = frozenset()
    dealt: int = 0
    """The players worked out this damage to the first target."""


@dataclass(frozen=True)
class Playing:
    """The tactics are playing turns, and have stopped for a player's choice."""

    is_all_foes: bool
    gangs_up: bool = False
    passes_the_waiting: bool = False
    """They do not stop for a character that is ready or delaying."""
    attacked: Mapping[int, int | None] = field(default_factory=dict)
    """Each target so far has what it would have taken to drop it at the start."""
    told: tuple[LogLine, ...] = ()


@dataclass(frozen=True)
class Fight(Combat):
    """The plain calculator is a fight too: a hero, a foe, and no board."""

    shooter_id: int = NOBODY
    """This creature is in the form, and need not have the turn."""
    overrules_assist: bool = False
    """The player has chosen for themselves what a waiting assist would set."""
    answers: tuple[Answer, ...] | None = None
    """The roll under way has had these answers. It is None when there is no such roll."""
    amendment: RollRecord | None = None
    """The roll under way is this one, played again."""
    playing: Playing | None = None
    last_roll: tuple[LogLine, ...] = ()
    record: RollRecord = field(default_factory=RollRecord)
    """It records the last roll."""
    log: Log = field(default_factory=Log)
    has_fired: bool = False
    begun: bool = False
    """More has happened than filling in the form."""
    has_board: bool = False
    recent_effects: tuple[Effect, ...] = ()
    """The effects are kept as they were given, the latest first."""

    @property
    def shooter(self) -> Creature:
        """On an empty board it is a stand-in, which lets the form be drawn."""
        return self.creatures.get(self.shooter_id) or new_creature(self, "Nobody", Side.NEUTRAL)

    @property
    def targets(self) -> tuple[int, ...]:
        """The shooter last chose these."""
        return self.shooter.in_fight.targets

    @property
    def is_under_way(self) -> bool:
        """It is more than a form, so its wounds and loads are facts to keep."""
        return self.begun or self.has_board

    @property
    def is_out_of_turn(self) -> bool:
        return self.round > 0 and self.turn != self.shooter_id

    def with_shooter(self, creature: Creature) -> "Fight":
        return self.with_creature(self.shooter_id, creature)

    def logged(self, *lines: str) -> "Fight":
        return replace(self, log=self.log.added(lines), begun=True) if lines else self


def new_fight(
    rules: str, armoury: Mapping[str, GunType] | None = None, house: Values | None = None
) -> Fight:
    empty = Fight(rules, house or {}, {} if armoury is None else armoury)
    hero = new_creature(empty, HERO, Side.PARTY).changed(targets=(2,))
    return replace(empty, creatures={1: hero, 2: new_creature(empty, FOE, Side.FOES)}, shooter_id=1)
