"""An armour class is a number, which a player often does not know."""

import re
from dataclasses import dataclass
from typing import ClassVar

from ..errors import Unreadable
from ..text import plain, quoted
from .kinds import Whole

LEAST_UNKNOWN_AC, MOST_UNKNOWN_AC = 0, 100

_UNKNOWN = re.compile(r"\?+|unknown")
_BETWEEN = re.compile(r"(\?|[0-9]{1,3}) ?(?:-|to|\.\.) ?(\?|[0-9]{1,3})")
_ONE_SIDED = re.compile(r"([0-9]{1,3}) or (more|less)")


@dataclass(frozen=True)
class UnknownAC:
    """It is one of `least` to `most`, and nothing says which is likelier."""

    least: int = LEAST_UNKNOWN_AC
    most: int = MOST_UNKNOWN_AC

    def __add__(self, bonus: int) -> "UnknownAC":
        return UnknownAC(self.least + bonus, self.most + bonus)

    def __str__(self) -> str:
        """
        >>> [str(ac) for ac in (UnknownAC(), UnknownAC(15), UnknownAC(most=17), UnknownAC(15, 17))]
        ['unknown', '15 or more', '17 or less', '15 to 17']
        """
        if self.least == self.most:
            return str(self.least)
        if self.is_blank:
            return "unknown"
        if self.most >= MOST_UNKNOWN_AC:
            return f"{self.least} or more"
        is_open = self.least <= LEAST_UNKNOWN_AC
        return f"{self.most} or less" if is_open else f"{self.least} to {self.most}"

    @property
    def is_blank(self) -> bool:
        """Nothing has been learnt of it."""
        return self.most - self.least >= MOST_UNKNOWN_AC - LEAST_UNKNOWN_AC

    def within(self, other: "UnknownAC") -> "UnknownAC | None":
        """The result is what both allow, if there is any."""
        least, most = max(self.least, other.least), min(self.most, other.most)
        return UnknownAC(least, most) if least <= most else None


AC = int | UnknownAC


def bounds_of(ac: AC) -> UnknownAC:
    return ac if isinstance(ac, UnknownAC) else UnknownAC(ac, ac)


def settled_ac(ac: AC) -> AC:
    """An AC that has been narrowed to a single number counts as known."""
    return ac.least if isinstance(ac, UnknownAC) and ac.least == ac.most else ac


@dataclass(frozen=True)
class ArmourClass:
    """An AC is typed as a number, `?`, or what is known of it: `15-17`, `15-?` or `?-17`."""

    known: ClassVar[Whole] = Whole()

    def read(self, text: str) -> AC:
        bare = plain(text)
        if _UNKNOWN.fullmatch(bare):
            return UnknownAC()
        if side := _ONE_SIDED.fullmatch(bare):
            bare = f"{side[1]}-?" if side[2] == "more" else f"?-{side[1]}"
        if not (ends := _BETWEEN.fullmatch(bare)):
            return self.known.read(text)
        least = LEAST_UNKNOWN_AC if ends[1] == "?" else self.known.read(ends[1])
        most = MOST_UNKNOWN_AC if ends[2] == "?" else self.known.read(ends[2])
        if least > most:
            raise Unreadable(f"{quoted(text)} will not do. Give one number, or the lower first.")
        return UnknownAC(least, most)

    def write(self, value: AC) -> str:
        if not isinstance(value, UnknownAC):
            return self.known.write(value)
        least = "?" if value.least == LEAST_UNKNOWN_AC else value.least
        most = "?" if value.most == MOST_UNKNOWN_AC else value.most
        return "?" if value.is_blank else f"{least}-{most}"
