"""An effect has a name, modifiers to a creature's figures, and a way of ending."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum


class Ends(Enum):
    AFTER_ROUNDS = "rounds"
    """It ends just before the place in the order at which it began comes round again."""
    WITH_THE_TURN = "turns"
    """It ends with a turn of the creature that has it."""
    WITH_THE_SHOT = "shot"
    """It ends when the creature attacks, or else with its next turn."""
    BEFORE_ITS_TURN = "start"
    WHEN_SAVED = "save"
    """The creature is asked for a save at the end of each of its turns."""
    WITH_THE_FIGHT = "fight"
    BY_HAND = "removed"


@dataclass(frozen=True)
class Modifiers:
    to_hit: int = 0
    damage: int = 0
    ac: int = 0
    saves: int = 0
    dr: int = 0
    speed: int = 0
    """It is in squares."""

    def __iter__(self) -> Iterator[int]:
        return iter(vars(self).values())


_NO_MODIFIERS = Modifiers()


@dataclass(frozen=True)
class OrderPlace:
    """A place in the order of turns stays where it is when its creature moves or leaves."""

    initiative: int
    before: int | None
    """Among those with this result, it is just before this creature, or else after them all."""


@dataclass(frozen=True)
class Effect:
    """One of the rules' conditions is an effect of its name, whose mechanic says what it does."""

    name: str
    modifiers: Modifiers = _NO_MODIFIERS
    ends: Ends = Ends.WITH_THE_FIGHT
    left: int = 0
    """It ends when so many more rounds have begun, or turns of its creature have ended."""
    began: OrderPlace | None = None
    """Without this place, an effect of so many rounds ends at the top of a round."""
    is_save_due: bool = False

    @property
    def counts_turns(self) -> bool:
        return self.ends in (Ends.WITH_THE_TURN, Ends.WITH_THE_SHOT)

    def without_end(self) -> "Effect":
        return replace(self, ends=Ends.WITH_THE_FIGHT, left=0, began=None, is_save_due=False)


def total(effects: tuple[Effect, ...]) -> Modifiers:
    """Ruling: effects add up."""
    if not effects:
        return _NO_MODIFIERS
    return Modifiers(*map(sum, zip(*(effect.modifiers for effect in effects), strict=True)))
