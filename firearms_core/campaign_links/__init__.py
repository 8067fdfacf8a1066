"""One link hands a campaign's house rules, own guns and characters to the players."""

from .changes import ChangeLine, Changes, changes, character_key
from .codes import MOST_CODE_CHARACTERS, Code, qr_code
from .doubting import Doubt, doubts, settled
from .losses import losses
from .matching import character_homes, home_of, possible_homes
from .parcel import (
    LIMITS,
    LINK_KEY,
    MOST_LINK_CHARACTERS,
    Parcel,
    characters_of,
    parcel_of,
    read_parcel,
    secret_guns,
    unnamed_title,
    write_link,
)
from .receiving import new_campaign, received

__all__ = [
    "LIMITS",
    "LINK_KEY",
    "MOST_CODE_CHARACTERS",
    "MOST_LINK_CHARACTERS",
    "ChangeLine",
    "Changes",
    "Code",
    "Doubt",
    "Parcel",
    "changes",
    "character_homes",
    "character_key",
    "characters_of",
    "doubts",
    "home_of",
    "losses",
    "new_campaign",
    "parcel_of",
    "possible_homes",
    "qr_code",
    "read_parcel",
    "received",
    "secret_guns",
    "settled",
    "unnamed_title",
    "write_link",
]
