"""The host game and a house rule for death say what becomes of a character who is down."""

import re
from enum import Enum, auto

from ..errors import Unreadable
from ..schema import Field, Whole
from ..text import plain, quoted
from .common_fields import house_rule

HALF, NEVER = "half", "never"

_BELOW_ZERO = Whole(-10_000, 10_000)


class Dying(Enum):
    BLEEDS = auto()
    """Below 0, it loses a hit point at the end of each of its turns."""
    SAVES = auto()
    """It makes a death save at the end of each of its turns."""


class DeathThreshold:
    """It is a number of hit points, minus half the maximum, or none at all."""

    def read(self, text: str) -> int | str:
        typed = plain(text).lower()
        if re.fullmatch(r"(minus |- ?)?(half|1/2|bloodied)( (its |the )?max(imum)?)?", typed):
            return HALF
        if typed in (NEVER, "none", "no", "off"):
            return NEVER
        if not re.search("[0-9]", typed):
            raise Unreadable(f"{quoted(text)} will not do. Give -10, {HALF} or {NEVER}.")
        # Nobody dies above 0, so 10 can only mean -10.
        return -abs(_BELOW_ZERO.read(text))

    def write(self, value: int | str) -> str:
        return str(value)


def dead_at(book: int | str) -> Field[int | str]:
    return house_rule(
        "Dead at",
        DeathThreshold(),
        book,
        f"The hit points at which a character dies: a number, {HALF} for minus half the maximum, "
        f"or {NEVER}.",
        topic="Wounds",
    )
