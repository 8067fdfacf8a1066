"""Saves and backups are written, read and checked here."""

from ..errors import UnreadableSave
from .backups import Arrival, arrivals, backup, restored
from .link_data import creature_from_data, creature_to_data, house_from_data, house_to_data
from .read import MAX_SAVE_BYTES, loads
from .stored import Keeper, Stored
from .write import Saver

__all__ = [
    "MAX_SAVE_BYTES",
    "Arrival",
    "Keeper",
    "Saver",
    "Stored",
    "UnreadableSave",
    "arrivals",
    "backup",
    "creature_from_data",
    "creature_to_data",
    "house_from_data",
    "house_to_data",
    "loads",
    "restored",
]
