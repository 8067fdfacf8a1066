"""A rule set or a mechanic declares these besides its fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from .effects import Ends


@dataclass(frozen=True)
class Condition:
    """A condition is an effect that the rules name. `start` and `stop` name its buttons."""

    name: str
    ends: Ends = Ends.WITH_THE_FIGHT
    start: str | None = None
    """Starting it this way takes the turn."""
    stop: str | None = None
    of_gun: bool = False
    """The gun has the condition, and cannot fire until `clear_turns` are spent on it."""
    halves_speed: bool = False
    hindrance: str = ""
    """It says why the creature cannot fire until it has used `stop`, as when it has no gun."""


PRONE = Condition("prone", stop="Stand up")
"""Every host game has this condition."""
UNAWARE = Condition("unaware", Ends.BEFORE_ITS_TURN)
"""Surprise brings it, and each rule set says what it is worth."""


@dataclass(frozen=True)
class Assist:
    """An assist's rounds all miss, and wait on the target for an ally's next attack."""

    label: str
    noun: str
    """The rounds are called this while they wait. It serves as the verb too."""
    doing: str
    field: str
    """The ally's attack gets the number of rounds in this field."""
    sets: Mapping[str, object]
    """The ally fires with these values, unless the player says otherwise."""


@dataclass(frozen=True)
class Chance:
    """A mechanic reports a chance with its `label` after it, as in "5% to jam"."""

    name: str
    label: str
    value: Fraction
    column: str = ""
    """A chance that belongs in the table of options has this heading there."""
    goal: str = ""
    """A chance that a shooter may fire for has a verb, such as "suppress"."""
    variant_of: str = ""
    """It takes the place of the chance named here, if the target chooses as `proviso` says."""
    proviso: str = ""
    can_arise: bool = True


@dataclass(frozen=True)
class Option:
    """An option is one way to fire, with the values of the fields that choose it."""

    label: str
    changes: Mapping[str, object]
    preparation: Condition | None = None
    """A turn must be spent on this condition before each shot."""
    phrase: str = ""
    """A sentence calls it this, such as "a 5-round burst"."""
    for_effect: bool = False
    """It spends rounds on something other than damage."""
