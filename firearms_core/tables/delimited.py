"""Commas, semicolons, tabs or bars part the cells of these rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .grid import GridRow

SEPARATORS = "\t;,|"

_LINES_MEASURED = 100
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;,]*(?:\r\n?|\n)', re.IGNORECASE)


def without_preamble(text: str) -> tuple[str, str]:
    """It gives the text that a spreadsheet would show, and the separators that it may be using."""
    declared = _SEPARATOR_LINE.match(text)
    if declared and declared[1] in SEPARATORS:
        return text[declared.end() :], declared[1]
    return text, SEPARATORS


def delimited_rows(text: str, separator: str) -> Iterator[GridRow]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    width, number = _width(text, separator), 0
    while (start := source.tell()) < len(text):
        number += 1
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        if cells is None or _swallows_cells(cells, separator, width):
            source.seek(start)
            line = source.readline().rstrip("\r\n")
            cells = _loosely_quoted(line, separator)
            if _swallows_cells(cells, separator, width):
                cells = line.split(separator)
        if "".join(cells).strip():
            line = text[start : source.tell()].rstrip() if separator in ",;" else ""
            yield GridRow(number, [cell.strip() for cell in cells], line)


def _width(text: str, separator: str) -> int:
    """The width is the most cells in any of the first lines that is a whole row by itself."""
    widths = [0]
    for line in islice(io.StringIO(text, newline=""), _LINES_MEASURED):
        with suppress(csv.Error):
            widths += map(len, csv.reader([line], delimiter=separator, strict=True))
    return max(widths)


def _swallows_cells(cells: list[str], separator: str, width: int) -> bool:
    """Two ditto or inch marks were taken for the quotes around one long cell."""
    broken = [cell for cell in cells if "\n" in cell or "\r" in cell]
    if not broken and len(cells) >= width:
        return False
    holders = [cell.strip(" ") for cell in cells if separator in cell]
    if any(separator in (cell[0], cell[-1]) for cell in holders):
        return True
    if not broken:
        return len(cells) <= 2 and "".join(holders).count(separator) == width - len(cells)
    # In a note of several lines, a comma has a space after it and comes before a word.
    partings = re.findall(rf"{re.escape(separator)}(?! [^\W\d])", "".join(broken))
    return len(cells) > width or len(partings) >= max(2, width // 2)


def _loosely_quoted(line: str, separator: str) -> list[str]:
    """Quote marks that are not CSV's, as in a copied `"Betsy" rifle`, are kept."""
    end = re.escape(separator)
    cells = re.finditer(
        rf' *+"(?! *{end})((?:[^"]|"")*+)" *+{end}|([^{end}]*+){end}',
        line + separator,
    )
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]
