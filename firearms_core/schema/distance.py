"""Distances are kept exactly, and typed or shown in any unit."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, floor

from ..errors import Unreadable
from ..text import plain, quoted
from .kinds import WHOLE_DIGITS, Several

Length = int | Fraction

FEET_PER_SQUARE = 5


@dataclass(frozen=True)
class Unit:
    symbol: str
    feet: Length
    spellings: str
    step: Length = 1
    """A stepper moves one square, which is this far in this unit."""


# A square is 1.5 m, as translated rulebooks have it.
FEET = Unit("ft", 1, "ft|feet|foot|'", FEET_PER_SQUARE)
METRES = Unit("m", Fraction(10, 3), "m|met(?:re|er)s?|mètres?|metern", Fraction(3, 2))
SQUARES = Unit("squares", FEET_PER_SQUARE, "sq|sqs|squares?")
YARDS = Unit("yd", 3, "yds?|yards?")
UNITS = {"feet": FEET, "metres": METRES, "squares": SQUARES}
"""Distances can be shown in these units."""

CENTIMETRE = METRES.feet * Fraction(1, 100)
"""It is in feet. Every distance is a whole number of these, so that it can be written exactly."""

TYPED_UNITS = (*UNITS.values(), YARDS)
_IN_ANY_UNIT = "in feet, metres, yards or squares"
_UNIT = "|".join(unit.spellings for unit in TYPED_UNITS)
_DISTANCE = re.compile(rf"([-+]?) ?({WHOLE_DIGITS})(?:[.,]([0-9]{{1,2}}))? ?({_UNIT})?\.?")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))")


class UnfitDistance(Unreadable):
    """Its message names distances that would do, and `worded` gives it in any unit."""

    def __init__(self, worded: Callable[[Unit], str], unit: Unit) -> None:
        super().__init__(worded(unit))
        self.worded = worded


@dataclass(frozen=True)
class Distance:
    """A distance is kept in `unit`, which a bare number also means. Squares are always whole."""

    least: int = 0
    most: int = 100_000
    unit: Unit = FEET

    def read(self, text: str) -> Length:
        match = _DISTANCE.fullmatch(plain(text))
        if not match:
            raise Unreadable(f"{quoted(text)} will not do. Give a distance {_IN_ANY_UNIT}.")
        sign, digits, decimals, spelling = match.groups("")
        number = Fraction(f"{sign}{re.sub('[, ]', '', digits)}.{decimals or 0}")
        unit = unit_named(spelling) or self.unit
        length = number * unit.feet / self.unit.feet
        if not self.least <= length <= self.most or length % self.grain:
            raise UnfitDistance(partial(self._why_unfit, text, length), unit)
        return int(length) if length.denominator == 1 else length

    def write(self, value: Length) -> str:
        return self.bare(value, self.unit)

    @property
    def grain(self) -> Length:
        """Two distances of this kind differ by at least this much."""
        return 1 if self.unit is SQUARES else CENTIMETRE

    def amount(self, value: Length, unit: Unit) -> Fraction:
        return Fraction(value * self.unit.feet, unit.feet)

    def bare(self, value: Length, unit: Unit) -> str:
        """The box's label names `unit`. A value that is not exact in it names its own unit."""
        return self.spelt(value, unit).removesuffix(f" {unit.symbol}")

    def spelt(self, value: Length, unit: Unit, grouping: str = "") -> str:
        """
        >>> [Distance().spelt(Distance().read("10 m"), unit) for unit in (METRES, FEET)]
        ['10 m', '10 m']
        >>> [Distance().spelt(15, unit) for unit in UNITS.values()]
        ['15 ft', '4.5 m', '3 squares']
        """
        amount = self.amount(value, unit)
        if 10 % amount.denominator:
            amount, unit = self.amount(value, METRES), METRES
        return f"{Decimal(amount.numerator) / amount.denominator:{grouping}f} {unit.symbol}"

    def spoken(self, value: Length, unit: Unit | None = None) -> str:
        text = self.spelt(value, unit or self.unit, grouping=",")
        return "1 square" if text == "1 squares" else text

    def with_unit(self, typed: str, unit: Unit) -> str:
        """Text from a box whose label names `unit` is made to mean the same anywhere."""
        return typed if unit is self.unit else in_unit(typed, unit.symbol)

    def exactly(self, value: object) -> object:
        """A scenario holds 10 m as a `Fraction`, which is spelt so that nothing is rounded away."""
        parts = value if isinstance(value, list | tuple) else [value]
        if not any(isinstance(part, Fraction) for part in parts):
            return value
        return [self.spelt(p, self.unit) if isinstance(p, int | Fraction) else p for p in parts]

    def _why_unfit(self, text: str, length: Fraction, unit: Unit) -> str:
        if not self.least <= length <= self.most:
            span = f"from {self.spoken(self.least, unit)} to {self.spoken(self.most, unit)}"
            return f"{quoted(text)} is out of bounds. Give a distance {span}."
        if self.unit is not SQUARES:
            return f"{quoted(text)} is finer than a centimetre. Round it."
        lower, upper = (self.spoken(end(length), unit) for end in (floor, ceil))
        return f"{quoted(text)} is no whole number of squares. Give {lower} or {upper}."


@dataclass(frozen=True)
class Distances(Several[Length]):
    """Each target has one. A unit at the end serves for all of them, as in `10/20 m`."""

    def parts(self, text: str) -> list[str]:
        last = re.search(rf"(?<![a-z])({_UNIT})\.?$", plain(text))
        if not last:
            return super().parts(text)
        if unit_named(last[1]) is METRES:
            text = _DECIMAL_COMMA.sub(".", text)
        return [f"{part} {last[1]}" if part[-1].isdigit() else part for part in super().parts(text)]

    def write(self, value: tuple[Length, ...]) -> str:
        written = [self.kind.write(length) for length in value]
        if any(text.endswith(METRES.symbol) for text in written):
            written = [f"{text} ft" if text[-1].isdigit() else text for text in written]
        return self.joiner.join(written)


def is_bare(typed: str) -> bool:
    """A bare distance names no unit."""
    return plain(typed).removesuffix(".").rstrip()[-1:].isdigit()


def in_unit(typed: str, symbol: str) -> str:
    """
    >>> [in_unit(typed, "m") for typed in ("9", "9.", "30 ft.", "")]
    ['9 m', '9 m', '30 ft.', '']
    """
    return f"{plain(typed).rstrip('. ')} {symbol}" if is_bare(typed) else typed


@lru_cache(maxsize=32)
def unit_named(spelling: str) -> Unit | None:
    return next((unit for unit in TYPED_UNITS if re.fullmatch(unit.spellings, spelling)), None)
