"""These records have changed since version 2, and are here as that version wrote them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...combat import NOBODY, AttackAction, Busy, Side, Values, Weapon
from ...engine import LogLine
from ...fight import Answer, Log
from ...form import FormState
from ...schema import GunType, Length


@dataclass(frozen=True)
class CreatureV2:
    name: str
    side: Side
    weapons: tuple[Weapon, ...]
    held: int = 0
    hp: int | None = None
    max_hp: int | None = None
    stats: Values = field(default_factory=dict)
    conditions: Mapping[str, int | None] = field(default_factory=dict)
    """Each has how many of the creature's turns must end before it does, or None."""
    spares: Mapping[str, int] = field(default_factory=dict)
    assists: Mapping[int, int] = field(default_factory=dict)
    """The rounds go by who fired them. Typed ones served anyone."""
    place: Length = 0
    initiative_bonus: int = 0
    initiative: int | None = None
    targets: tuple[int, ...] = ()
    narrowed_to: int | None = None
    """Advice had it fire at only so many of its targets."""
    action: AttackAction = AttackAction.FULL
    attacks_made: int = 0
    busy: Busy | None = None


@dataclass(frozen=True)
class FightV2:
    rules: str
    house: Values = field(default_factory=dict)
    armoury: Mapping[str, GunType] = field(default_factory=dict)
    creatures: Mapping[int, CreatureV2] = field(default_factory=dict)
    shooter_id: int = NOBODY
    scene: Values = field(default_factory=dict)
    ranges: Mapping[tuple[int, int], Length] = field(default_factory=dict)
    foe_count: int | None = None
    """Without a board, this counted the targets and any more that waited behind them."""
    order: tuple[int, ...] = ()
    turn: int = NOBODY
    round: int = 0
    overrules_assist: bool = False
    answers: tuple[Answer, ...] | None = None
    last_roll: tuple[LogLine, ...] = ()
    log: Log = field(default_factory=Log)
    has_fired: bool = False
    begun: bool = False
    has_board: bool = False


@dataclass(frozen=True)
class EncounterV2:
    name: str
    creatures: Mapping[int, CreatureV2] = field(default_factory=dict)


@dataclass(frozen=True)
class CampaignV2:
    fight: FightV2
    name: str = ""
    encounters: Mapping[int, EncounterV2] = field(default_factory=dict)
    origin: str = ""


@dataclass(frozen=True)
class StepV2:
    label: str
    shown: str
    forms: Mapping[str, FormState] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedStateV2:
    recent: tuple[str, ...] = ("d20",)
    forms: Mapping[str, FormState] = field(default_factory=dict)
    real_dice: bool = False
    copies_share_initiative: bool = True
    gun_drafts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
