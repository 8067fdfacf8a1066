"""Exact figures are rounded for people to read here, and nowhere else."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def signed(number: int) -> str:
    return f"{number:+d}"


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "round"), counted(1000, "round")
    ('1 round', '1,000 rounds')
    """
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(words: Iterable[str], last: str = "or") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def quoted(text: str) -> str:
    """What a player typed is cut short enough to sit inside a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f'"{shown}..."' if len(text) > 40 else f'"{shown}"'


def tenths(value: Fraction) -> str:
    """Halves are rounded up, and what is merely small is never 0.

    >>> tenths(Fraction(279, 20)), tenths(Fraction(1, 100))
    ('14.0', '<0.1')
    """
    return _decimal(value.numerator, value.denominator, 1)


def hundredths(value: Fraction) -> str:
    """
    >>> hundredths(Fraction(4, 3)), hundredths(Fraction(1, 1000))
    ('1.33', '<0.01')
    """
    return _decimal(value.numerator, value.denominator, 2)


def percent(chance: Fraction) -> str:
    """0% and 100% are kept for the impossible and the certain.

    >>> [percent(Fraction(*pair)) for pair in [(9, 20), (1, 3), (1, 1500), (9999, 10000), (1, 1)]]
    ['45%', '33.3%', '<0.1%', '>99.9%', '100%']
    """
    return _percent(chance.numerator, chance.denominator)


def percent_between(low: int, high: int, whole: int) -> str | None:
    """The chances from `low` to `high` out of `whole` have a text if they all print alike.

    >>> percent_between(4501, 4503, 10_000), percent_between(4499, 4501, 10_000)
    ('45.0%', None)
    """
    text = _percent(low, whole)
    if low == high:
        return text
    has_whole_percent = (low * 100 - 1) // whole != high * 100 // whole
    return None if has_whole_percent or text != _percent(high, whole) else text


def as_printed(text: str) -> tuple[Decimal, int]:
    """This key puts printed figures in order, so that those which print alike are a tie.

    >>> sorted([">99.9%", "0.1%", "99.9%", "<0.1%", "0%"], key=as_printed)
    ['0%', '<0.1%', '0.1%', '99.9%', '>99.9%']
    """
    number = Decimal(text.strip("<>%")) / (100 if text.endswith("%") else 1)
    return number, {"<": -1, ">": 1}.get(text[0], 0)


def _percent(weight: int, whole: int) -> str:
    if weight * 100 % whole == 0:
        return f"{weight * 100 // whole}%"
    if weight * 1000 < whole:
        return "<0.1%"
    if weight * 1000 > 999 * whole:
        return ">99.9%"
    return f"{_decimal(weight * 100, whole, 1)}%"


def _decimal(numerator: int, denominator: int, places: int) -> str:
    scale = 10**places
    rounded = (numerator * 2 * scale // denominator + 1) // 2
    if rounded == 0 and numerator:
        return f"<0.{1:0{places}}"
    return f"{rounded // scale}.{rounded % scale:0{places}}"


def exactly(value: Fraction) -> str:
    """Unlike `str`, it has no ceiling of 4,300 digits on an integer."""
    above, below = Decimal(value.numerator), Decimal(value.denominator)
    return f"{above}" if below == 1 else f"{above}/{below}"
