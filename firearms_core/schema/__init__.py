"""The schema defines fields, the kinds of value that they hold, and types of gun."""

from .armour import AC, ArmourClass, UnknownAC, bounds_of, settled_ac
from .critical_notation import parse_critical, split_critical
from .dice import BlowDamage, Dice, d
from .dice_notation import parse_blow_damage, parse_dice
from .distance import (
    FEET,
    FEET_PER_SQUARE,
    METRES,
    SQUARES,
    TYPED_UNITS,
    UNITS,
    Distance,
    Distances,
    Length,
    Unit,
    in_unit,
    is_bare,
    unit_named,
)
from .field import Field, Owner, Place
from .gun_types import CUSTOM, GunType, find_gun_type, read_table
from .kinds import (
    BlowDice,
    Choice,
    DiceBonus,
    DiceSum,
    Flag,
    OrNone,
    Several,
    Text,
    ValueKind,
    Whole,
    single_kind,
)
from .record import Record

__all__ = [
    "AC",
    "CUSTOM",
    "FEET",
    "FEET_PER_SQUARE",
    "METRES",
    "SQUARES",
    "TYPED_UNITS",
    "UNITS",
    "ArmourClass",
    "BlowDamage",
    "BlowDice",
    "Choice",
    "Dice",
    "DiceBonus",
    "DiceSum",
    "Distance",
    "Distances",
    "Field",
    "Flag",
    "GunType",
    "Length",
    "OrNone",
    "Owner",
    "Place",
    "Record",
    "Several",
    "Text",
    "Unit",
    "UnknownAC",
    "ValueKind",
    "Whole",
    "bounds_of",
    "d",
    "find_gun_type",
    "in_unit",
    "is_bare",
    "parse_blow_damage",
    "parse_critical",
    "parse_dice",
    "read_table",
    "settled_ac",
    "single_kind",
    "split_critical",
    "unit_named",
]
