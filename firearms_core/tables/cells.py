"""A cell can hold marks besides its value, and a guard keeps the value from being misread."""

import re
from decimal import Decimal


class _Dash(str):
    """Its identity tells it from a dash that is guarded, and so is text."""


NONE = _Dash("—")
"""This cell says that there is no such figure, which a blank one does not."""

FOOTNOTE_MARKS = "*†‡¹²³⁴⁵⁶⁷⁸⁹⁰"

_NONES = frozenset({"-", "--", "---", "–", "—", "―", "−", "n/a", "n.a."})
_DITTOS = frozenset({'"', "''", "“", "”", "„", "″", "〃", '-"-', "ditto", "do.", "idem"})
# An unticked checkbox is saved as the word for "false" in the spreadsheet's language.
_UNTICKED = frozenset({"false", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь", "☐", "[ ]"})

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_FORMULA_OR_GUARD = tuple("=+-@＝＋－＠'")
# A spreadsheet would turn these into a number, a date or a truth value, as .577 into 0.577.
_CONVERTED = re.compile(
    rf"true|false|(?=.*\d)([\d.,/:%$€£() +-]|e(?=[-+\d])|[ap]m|{_MONTH})+", re.IGNORECASE
)
_MARKS = rf"[{FOOTNOTE_MARKS}]++(?:, ?[{FOOTNOTE_MARKS}]++)*+"
_REFERENCE = re.compile(rf"(?<=[^\s,{FOOTNOTE_MARKS}]) ?({_MARKS})(?=$| \()")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "[]()")
_FOOTNOTE = re.compile(rf"([{FOOTNOTE_MARKS}]+) ?(\w.*)", re.DOTALL)


def is_ditto(cell: str) -> bool:
    return cell.lower() in _DITTOS


def is_none(cell: str) -> bool:
    return cell.lower() in _NONES


def is_unticked(cell: str) -> bool:
    return cell.lower() in _UNTICKED


def without_exponent(cell: str) -> str:
    """A spreadsheet saves a number in its scientific format as it shows it.

    >>> without_exponent("4.8E+01"), without_exponent("M60E3")
    ('48', 'M60E3')
    """
    is_scientific = "E" in cell and re.fullmatch(r"-?[0-9]([.,][0-9]{1,15})?E[-+]0[0-9]", cell)
    return f"{Decimal(cell.replace(',', '.')).normalize():f}" if is_scientific else cell


def raised(text: str) -> str:
    """A superscript is written so that it cannot run into a figure. A bracketed word is a citation.

    >>> raised("[2]"), raised("1, 2"), raised("[note a]"), raised("nd")
    ('²', '¹, ²', '', 'nd')
    """
    return "" if re.fullmatch(r"\[[^\W\d].*\]", text) else text.translate(_SUPERSCRIPTS)


def without_references(cell: str) -> tuple[str, list[str]]:
    """
    >>> without_references("Palm gun¹ (.22)")
    ('Palm gun (.22)', ['¹'])
    """
    if cell[0] in FOOTNOTE_MARKS:
        return cell, []
    marks = ",".join(_REFERENCE.findall(cell))
    return _REFERENCE.sub("", cell), re.findall("[^, ]+", marks)


def footnote(line: str) -> tuple[str, str] | None:
    """A line such as "* Made to order" gives its mark and its text."""
    match = _FOOTNOTE.fullmatch(line)
    return (match[1], match[2]) if match else None


def guarded(cell: str, *, is_text: bool) -> str:
    """An apostrophe makes a spreadsheet, and our own import, take the cell as it stands.

    >>> [guarded(name, is_text=True) for name in ("=1+1", ".577", "Ditto", "Uzi")]
    ["'=1+1", "'.577", "'Ditto", 'Uzi']
    """
    at_risk = cell.startswith(_FORMULA_OR_GUARD) or (is_text and _would_change(cell))
    return f"'{cell}" if at_risk else cell


def is_guarded(cell: str) -> bool:
    """Only an apostrophe that could be a guard is one: the '51 Navy keeps its own."""
    return cell[:1] == "'" and guarded(cell[1:], is_text=True) == cell


def _would_change(text: str) -> bool:
    is_mark = is_ditto(text) or is_none(text) or _REFERENCE.search(text)
    return bool(is_mark or _CONVERTED.fullmatch(text))
