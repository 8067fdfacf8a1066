"""Spare ammunition is typed as a number or as magazines."""

import re
from dataclasses import dataclass, replace

from ..errors import Unreadable
from ..schema import Field, Owner, Place, Whole
from ..text import plain, quoted
from .common_fields import ROUNDS_TRIMMINGS

MAX_SPARES = 100_000

_LOOSE = Whole(0, MAX_SPARES, trimmings=rf"{ROUNDS_TRIMMINGS}| ?(loose|spares?)\b")
_MAGAZINES = re.compile(
    r"([0-9]+|an?|one) ?x? ?(?:(?:full|spare|extra) )?"
    r"(?:mag|magazine|clip|drum|belt|(?:speed[- ]?)?loader|reload)s?\.?"
    r"(?: ?(?:\+|,|&|and|plus) ?(.+))?"
)
_ENDLESS = {"endless", "unlimited", "infinite", "not counted", "uncounted", "∞", "-"}


@dataclass(frozen=True)
class Spares:
    """Spares are a number of rounds, or None if uncounted. A magazine holds `capacity`.

    >>> [Spares(17).read(text) for text in ("34", "2 mags", "1 clip + 5", "none", "endless")]
    [34, 34, 22, 0, None]
    """

    capacity: int = 1

    def read(self, text: str) -> int | None:
        bare = plain(text)
        if bare in _ENDLESS:
            return None
        if bare == "none":
            return 0
        if not (match := _MAGAZINES.fullmatch(bare)):
            return _LOOSE.checked(self._loose(bare, text))
        magazines = int(match[1]) if match[1].isdigit() else 1
        return _LOOSE.checked(magazines * self.capacity + self._loose(match[2] or "0", text))

    def write(self, value: int | None) -> str:
        return "endless" if value is None else str(value)

    @staticmethod
    def _loose(part: str, typed: str) -> int:
        try:
            # Trimming "2 boxes" or "2.0 mags" to 2 would quietly lose most of the ammunition.
            if not re.search("mag|clip|drum|belt|box|tube|cyl", part):
                return _LOOSE.read(part)
        except Unreadable:
            pass
        raise Unreadable(
            f"{quoted(typed)} will not do. Give a whole number from 0 to {MAX_SPARES:,}, "
            'or magazines, such as "2 mags".'
        )


SPARES: Field[int | None] = Field(
    "Spares", Spares(), Owner.SHOOTER, Place.MORE,
    'Spare bullets, or magazines, such as "2 mags". Left blank, they are not counted.',
    name="spares",
)  # fmt: skip


def read_spares(typed: object, capacity: int) -> int | None:
    """Magazines hold `capacity` each. None means that the rounds are not counted."""
    return replace(SPARES, kind=Spares(capacity)).read(typed)
