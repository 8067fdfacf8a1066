"""Text that players type and paste is made plain enough to parse."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache

from ..errors import Unreadable

MAX_CHARACTERS = 200
_TOO_LARGE = 10**MAX_CHARACTERS

_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒―﹘", "-") | dict.fromkeys("’‘′ʼ´`", "'") | dict.fromkeys("×✕", "x")
)


def as_text(value: object) -> str:
    """A Python value is written as a player would type it. A blank means "not given"."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        raise Unreadable("that number is far too large.")
    if isinstance(value, list | tuple):
        text = "/".join(as_text(part) or "-" for part in value[: MAX_CHARACTERS + 1])
    elif isinstance(value, Fraction):
        # Its slash would part it into two values.
        text = str(Decimal(value.numerator) / value.denominator)
    else:
        text = str(value).strip()
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"that is too long. Keep it to {MAX_CHARACTERS} characters.")
    return text if text.isascii() or plain(text) else ""


def plain(text: str) -> str:
    """The result has lower case, ASCII signs and digits, single spaces and nothing invisible."""
    if not text.isascii():
        text = "".join(map(_plain_letter, text.translate(_LOOKALIKES)))
    return " ".join(text.lower().split())


def _plain_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Cf":
        return ""
    # Folding a superscript would turn 2² into 22.
    return letter if category == "No" else unicodedata.normalize("NFKC", letter)


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """Names are matched without their case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def suggestion(typed: str, names: Mapping[str, str]) -> str:
    """It is "Did you mean...", or nothing. `names` maps folded spellings to what to show."""
    key = folded(typed)
    containing = [name for name in names if len(key) > 2 and key in name]
    near = containing or get_close_matches(key, names, n=1)
    shown = list(dict.fromkeys(names[name] for name in near))[:3]
    return f" Did you mean {' or '.join(shown)}?" if shown else ""
