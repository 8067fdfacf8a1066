"""A workbook's number formats hold a cell's unit, and the zeros of a calibre such as .30.

openpyxl names a cell's format, but does not apply it.
"""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*\]'
    r"|\[(?P<test>[<>=]|[<>]=|<>)(?P<bound>-?\d+(?:\.\d+)?)\]|\[[^]]*\]|[_*]."
    r"|(?P<digits>general|@|(?:[#0?]+ +)?[#0?]+/[#?\d]+|\.?[#0?][#0?,.]*(?:e[-+]0+)?)|(?P<sign>.)",
    re.IGNORECASE,
)
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_HALF_UP = Context(prec=600, rounding=ROUND_HALF_UP)


class _FormatSection(NamedTuple):
    """Semicolons part a format into those for positive numbers, negative ones, zero and text."""

    before: str = ""
    digits: str = ""
    after: str = ""
    scale: int = 1
    condition: tuple[str, float] | None = None


def shown_number(value: float, number_format: str) -> str:
    """A number is written as its cell shows it, but a zero or a minus is never disguised.

    >>> [shown_number(0.3, code) for code in (".00", "0%", 'General" m"', "# ?/??")]
    ['.30', '30%', '0.3 m', '3/10']
    """
    sections = _sections(number_format)
    section = sections[0]
    if section.condition:
        section = next((one for one in sections if _applies(one, value)), _FormatSection())
    elif value < 0 and len(sections) > 1 and sections[1].before.endswith(("-", "−")):
        section, value = sections[1], -value
    elif value == 0 and len(sections) > 2 and sections[2].digits:
        section = sections[2]
    if not section.digits:
        return f"{value:.15g}"
    digits = _digits(Decimal(f"{abs(value) * section.scale:.15g}"), section.digits)
    sign = "-" if value < 0 and not section.before.startswith(("-", "−")) else ""
    return f"{sign}{section.before.lstrip()}{digits}{section.after}".strip()


def shown_string(text: str, number_format: str) -> str:
    section = _sections(number_format)[-1]
    return f"{section.before}{text}{section.after}" if section.digits == "@" else text


def _applies(section: _FormatSection, value: float) -> bool:
    return not section.condition or _TESTS[section.condition[0]](value, section.condition[1])


@lru_cache(maxsize=64)
def _sections(number_format: str) -> list[_FormatSection]:
    sections = [_FormatSection()]
    for token in _TOKEN.finditer(number_format[:255]):
        last = sections.pop()
        literal = token["quoted"] or token["escaped"] or token["currency"] or token["sign"] or ""
        if token["sign"] == ";":
            sections.append(last)
            last = _FormatSection()
        elif token["test"]:
            last = last._replace(condition=(token["test"], float(token["bound"])))
        elif token["digits"]:
            # Digits in several groups, as a telephone number has them, are shown as one number.
            last = last._replace(digits="General" if last.digits else token["digits"], after="")
        elif last.digits:
            last = last._replace(after=last.after + literal)
        else:
            last = last._replace(before=last.before + literal)
        sections.append(last._replace(scale=100) if token["sign"] == "%" else last)
    return sections


def _digits(number: Decimal, pattern: str) -> str:
    if "/" in pattern:
        return _fraction(Fraction(number), pattern)
    if not re.fullmatch("[#0?,]*[.]?[#0?]*,*", pattern):
        return f"{number:f}"
    number = number.scaleb(-3 * (len(pattern) - len(pattern.rstrip(","))))
    whole, _, decimals = pattern.rstrip(",").partition(".")
    rounded = _HALF_UP.quantize(number, Decimal(1).scaleb(-len(decimals)))
    left, _, right = f"{rounded:{',' * (',' in whole)}f}".partition(".")
    left = left.lstrip("0").zfill(whole.count("0"))
    right = right.rstrip("0").ljust(decimals.count("0"), "0")
    # Whoever reads 30.000 cannot tell it from thirty thousand.
    if len(right) > 2 and not int(right):
        right = ""
    return f"{left}.{right}" if right else left or "0"


def _fraction(number: Fraction, pattern: str) -> str:
    above, below = pattern.split("/")
    whole, part = divmod(number, 1) if " " in above else (0, number)
    if below.isdecimal() and int(below):
        top, bottom = round(part * int(below)), int(below)
    else:
        top, bottom = part.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    if " " in above and top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()
