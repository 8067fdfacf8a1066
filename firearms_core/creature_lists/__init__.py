"""Creatures are read from the spreadsheets and stat blocks in which a game master has them."""

from .arms import GunOffer
from .columns import COLUMNS, VOCABULARY
from .listing import MAX_CREATURES, CreatureList, creature_remarks, read_creatures
from .records import CarriedGun, CreatureRecord, PlainAttack

__all__ = [
    "COLUMNS",
    "MAX_CREATURES",
    "VOCABULARY",
    "CarriedGun",
    "CreatureList",
    "CreatureRecord",
    "GunOffer",
    "PlainAttack",
    "creature_remarks",
    "read_creatures",
]
