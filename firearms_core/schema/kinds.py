"""A field holds one of these kinds of value. Whatever a kind writes, it reads back."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from ..errors import Unreadable
from ..text import folded, listed, plain, quoted, signed
from .dice import BlowDamage, Dice
from .dice_notation import check_unconditional, parse_blow_damage, parse_dice

T = TypeVar("T")

WHOLE_DIGITS = r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+|[0-9]+"

# Spreadsheets save 15 as "15.0" or "15,0". "1.000" could be 1 or 1,000, so it does not match.
_NUMBER = re.compile(rf"([-+]?) ?({WHOLE_DIGITS})(?:[.,]0{{1,2}})?")
_ROLL = re.compile(r"[0-9]*d[0-9]")
_THOUSANDS_COMMA = r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))"


class ValueKind(Protocol[T]):
    def read(self, text: str) -> T: ...
    def write(self, value: T) -> str: ...


@dataclass(frozen=True)
class Whole:
    least: int = -100
    most: int = 100
    signed: bool = False
    trimmings: str = ""
    """This pattern matches what players write around the number, such as the x of x3."""

    def read(self, text: str) -> int:
        bare = plain(text)
        if self.trimmings:
            bare = re.sub(self.trimmings, "", bare).strip()
        return self.checked(self._number(bare, text))

    def write(self, value: int) -> str:
        return signed(value) if self.signed else str(value)

    def checked(self, number: int) -> int:
        if not self.least <= number <= self.most:
            shown = f"{number:,}" if abs(number) < 10**12 else "that"
            raise Unreadable(f"{shown} is out of bounds. Give {self._wanted}.")
        return number

    def _number(self, bare: str, typed: str) -> int:
        match = _NUMBER.fullmatch(bare)
        if not match:
            check_unconditional(bare)
            fault = "is a roll, not its result" if _ROLL.match(bare) else "will not do"
            raise Unreadable(f"{quoted(typed)} {fault}. Give {self._wanted}, in digits.")
        return int(match[1] + re.sub("[, ]", "", match[2]))

    @property
    def _wanted(self) -> str:
        return f"a whole number from {self.least:,} to {self.most:,}"


class DiceSum:
    def read(self, text: str) -> Dice:
        return parse_dice(text)

    def write(self, value: Dice) -> str:
        return str(value)


class DiceBonus(DiceSum):
    """It is mostly a plain number, which is then written with its sign."""

    def write(self, value: Dice) -> str:
        return str(value) if value.pool else signed(value.flat)


class BlowDice:
    def read(self, text: str) -> BlowDamage:
        return parse_blow_damage(text)

    def write(self, value: BlowDamage) -> str:
        return str(value)


class Flag:
    def read(self, text: str) -> bool:
        word = plain(text)
        if word in {"yes", "y", "true", "on", "1", "x", "✓", "✔"}:
            return True
        if word in {"no", "n", "false", "off", "0", "-"}:
            return False
        raise Unreadable(f"{quoted(text)} will not do. Give yes or no.")

    def write(self, value: bool) -> str:
        return "yes" if value else "no"


class Text:
    """The text is one line, so a pasted line break or tab becomes a space."""

    def read(self, text: str) -> str:
        if any(unicodedata.category(letter) == "Cs" for letter in text):
            raise Unreadable("it holds a broken character. Type it again.")
        return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text).strip()

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Choice:
    """A choice is a key of `labels`, typed as the key, its label or one of its `spellings`."""

    labels: Mapping[str, str]
    spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def read(self, text: str) -> str:
        wanted = folded(text)
        for key, label in self.labels.items():
            if wanted in map(folded, (key, label, *self.spellings.get(key, ()))):
                return key
        raise Unreadable(f"{quoted(text)} will not do. Give {listed(self.labels)}.")

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class OrNone(Generic[T]):
    """One entry of a list may be left out, as in the hit points `8/-`."""

    kind: ValueKind[T]

    def read(self, text: str) -> T | None:
        return None if plain(text) in {"-", "none", "?"} else self.kind.read(text)

    def write(self, value: T | None) -> str:
        return "-" if value is None else self.kind.write(value)


@dataclass(frozen=True)
class Several(Generic[T]):
    """The values come in order, such as `+8/+3`."""

    kind: ValueKind[T]
    noun: str
    most: int = 100
    trimmings: str = ""
    joiner: str = "/"

    def parts(self, text: str) -> list[str]:
        bare = re.sub(self.trimmings, "", plain(text)) if self.trimmings else plain(text)
        parts = [part.strip() for part in re.split("[/,;|]", re.sub(_THOUSANDS_COMMA, "", bare))]
        if not all(parts):
            raise Unreadable(f"{quoted(text)} has an empty place. Put one slash between values.")
        return parts

    def read(self, text: str) -> tuple[T, ...]:
        parts = self.parts(text)
        if isinstance(self.kind, Choice):
            parts = [word for part in parts for word in self._words(self.kind, part)]
        if len(parts) > self.most:
            raise Unreadable(f"that is {len(parts)} {self.noun}; the most is {self.most}.")
        return tuple(self.kind.read(part) for part in parts)

    def write(self, value: tuple[T, ...]) -> str:
        return self.joiner.join(map(self.kind.write, value))

    @staticmethod
    def _words(choice: Choice, part: str) -> list[str]:
        """Spaces part `sf df`, but not `triple fire`."""
        try:
            return [choice.read(part)]
        except Unreadable:
            return part.split()


def single_kind(kind: object) -> object:
    """A kind that may hold several values gives the kind of one."""
    while isinstance(kind, Several | OrNone):
        kind = kind.kind
    return kind
