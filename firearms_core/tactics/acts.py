"""The tactics tell a creature to do one of these next."""

from dataclasses import dataclass
from enum import Enum

from ..combat import Values
from ..engine import FollowUp
from ..scenario import Condition
from ..schema import Length
from .damage_tables import DamageTable


class Chore(Enum):
    CLEAR = "clears the gun"
    RELOAD = "reloads"
    GO_UNARMED = "has no weapon left, and fights unarmed"
    END_TURN = "ends its turn"


@dataclass(frozen=True, slots=True)
class Mend:
    """A creature ends a condition of its own, as by standing up, which leaves it one attack."""

    condition: Condition


@dataclass(frozen=True, slots=True)
class Pick:
    """A creature picks a target within reach or, if it `may_chase`, the nearest beyond that."""

    reach: Length | None
    may_chase: bool


@dataclass(frozen=True, slots=True)
class Draw:
    weapon: int
    is_dry: bool
    """The gun that it puts away is dry."""


@dataclass(frozen=True, slots=True)
class CloseIn:
    stop_at: Length
    may_attack: bool
    """If it gets there, it makes its first attack."""


@dataclass(frozen=True, slots=True)
class Prepare:
    condition: Condition


@dataclass(frozen=True, slots=True, eq=False)
class Fire:
    """A creature makes one attack in one way, on one kind of target at one range."""

    tactics: Values
    label: str
    rounds: int
    damage: DamageTable
    follow_ups: tuple[FollowUp, ...]
    preparation: Condition | None
    settles: Values


Act = Chore | Mend | Pick | Draw | CloseIn | Prepare | Fire
