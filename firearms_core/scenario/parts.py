"""What a rule set or a mechanic declares, besides its fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from .effects import Ends


@dataclass(frozen=True)
class Condition:
    """An effect that the rules name. `start` and `stop` name its buttons."""

    name: str
    ends: Ends = Ends.WITH_THE_FIGHT
    start: str | None = None
    """Starting it this way takes the turn."""
    stop: str | None = None
    of_gun: bool = False
    """A condition of the gun, which cannot fire until `clear_turns` are spent on it."""
    halves_speed: bool = False
    hindrance: str = ""
    """Why the creature cannot fire until it has used `stop`, such as that its gun is elsewhere."""


PRONE = Condition("prone", stop="Stand up")
"""Every host game has it."""
UNAWARE = Condition("unaware", Ends.BEFORE_ITS_TURN)
"""Surprise brings it, and each rule set says what it is worth."""


@dataclass(frozen=True)
class Assist:
    """An action whose rounds all miss, and wait on the target for an ally's next attack."""

    label: str
    noun: str
    """What the rounds are called while they wait. It serves as the verb too."""
    doing: str
    field: str
    """Where that attack gets the number of rounds."""
    sets: Mapping[str, object]
    """How the ally fires then, unless the player says otherwise."""


@dataclass(frozen=True)
class Chance:
    """A figure that a mechanic reports. `label` follows it, as in "5% to jam"."""

    name: str
    label: str
    value: Fraction
    column: str = ""
    """Its heading in a table of options, if it belongs there."""
    goal: str = ""
    """The verb, if it is something that a shooter may fire for, such as "suppress"."""
    variant_of: str = ""
    """The chance that this one becomes if the target chooses as `proviso` says."""
    proviso: str = ""
    can_arise: bool = True


@dataclass(frozen=True)
class Option:
    """One way to fire, and the values of the fields that choose it."""

    label: str
    changes: Mapping[str, object]
    preparation: Condition | None = None
    """What it needs a turn spent on before each shot."""
    phrase: str = ""
    """What to call it inside a sentence, such as "a 5-round burst"."""
    for_effect: bool = False
    """It spends rounds on something other than damage."""
