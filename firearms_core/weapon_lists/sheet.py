"""From a file's bytes to rows of cells, and the guard that keeps a cell from being a formula."""

import csv
import io
import re
from collections.abc import Iterator

from ..errors import InputError

MAX_BYTES = 1_000_000
SEPARATORS = "\t;,|"
BYTE_ORDER_MARK = "\ufeff"

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;,]*(?:\r\n?|\n)', re.IGNORECASE)
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_FORMULA_OR_GUARD = tuple("=+-@＝＋－＠'")
# What a spreadsheet would turn into a number, a date or a truth value, as .577 into 0.577.
_CONVERTED = re.compile(
    rf"true|false|(?=.*\d)([\d.,/:%$€£() +-]|e(?=[-+\d])|[ap]m|{_MONTH})+", re.IGNORECASE
)


def refusal(reason: str) -> InputError:
    return InputError("armoury", reason)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise refusal("the list is over 1 MB. Split it, or leave out the columns of notes.")


def decode(data: bytes) -> str:
    check_size(len(data))
    # Imported here so that the page need not fetch it until a file is opened.
    import chardet

    encoding = chardet.detect(
        data, max_bytes=MAX_BYTES, prefer_superset=True, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise refusal(
            "this is not a text file. If it is a workbook (.xlsx, .xls, .ods or .numbers), "
            "save the sheet as CSV, or copy its rows and paste them."
        )
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise refusal("the file is cut short or damaged. Save it again as CSV UTF-8.") from None


def without_preamble(text: str) -> tuple[str, str]:
    """The text that a spreadsheet would show, and the separators that it may be using."""
    text = text.lstrip(BYTE_ORDER_MARK)
    declared = _SEPARATOR_LINE.match(text)
    if declared and declared[1] in SEPARATORS:
        return text[declared.end() :], declared[1]
    return text, SEPARATORS


def rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with its number in a spreadsheet."""
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number, start = number + 1, source.tell()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            source.seek(start)
            cells = _loosely_quoted(source.readline(), separator)
        if "".join(cells).strip():
            yield number, [cell.strip() for cell in cells]


def _loosely_quoted(line: str, separator: str) -> list[str]:
    """A line whose quote marks are not CSV's, as in a copied `"Betsy" rifle`. They are kept."""
    end = re.escape(separator)
    cells = re.finditer(
        rf' *+"((?:[^"]|"")*+)" *+{end}|([^{end}]*+){end}', line.rstrip("\r\n") + separator
    )
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]


def guarded(cell: str, *, is_text: bool) -> str:
    """
    >>> [guarded(name, is_text=True) for name in ("=1+1", ".577", "Uzi")]
    ["'=1+1", "'.577", 'Uzi']
    """
    at_risk = cell.startswith(_FORMULA_OR_GUARD) or (is_text and _CONVERTED.fullmatch(cell))
    return f"'{cell}" if at_risk else cell


def unguarded(cell: str) -> str:
    """Only an apostrophe that could be a guard comes off: the '51 Navy keeps its own."""
    return cell[1:] if cell[:1] == "'" and guarded(cell[1:], is_text=True) == cell else cell
