"""A separator too many or too few puts a row's cells under the wrong headers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import Unreadable
from .delimited import SEPARATORS
from .grid import GridRow
from .headers import Header

SEPARATOR_NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}


class Misfit(NamedTuple):
    """It says why a row is out of line, and the column where that shows."""

    column: str
    reason: str


class TableFit:
    """Blank cells count, since a stray separator may push only a blank one past the header."""

    def __init__(
        self, header: Header, rows: Sequence[GridRow], separator: str, needed: Sequence[str]
    ) -> None:
        self._header, self._separator = header, separator
        self._called = SEPARATOR_NAMES.get(separator)
        # No sound row is blank in such a column, so a shift would push a filled cell past it.
        self._ends_in_needed = any(
            column.index == len(header.cells) - 1 and column.fields[0] in needed
            for column in header.columns
        )
        self._widths = Counter(len(row.cells) for row in rows if _filled(row) > 1)
        # Some programs end every row but the header with a separator.
        narrowest = min(self._widths) if self._widths.total() > 1 else 0
        self._width = max(len(header.cells), narrowest)

    def misfit(self, row: GridRow) -> Misfit | None:
        filled = [index for index, cell in enumerate(row.cells) if cell]
        if len(filled) == 1 and holds_a_row(row.cells[filled[0]]):
            reason = "the whole row is in one cell. Part it as the header row is parted."
            return Misfit(self._header.title(filled[0]), reason)
        if filled[-1] >= len(self._header.cells):
            return self._too_long(filled[-1], "Give this column a header")
        if row.has_lost_cell:
            return self._too_short(row, "Put a dash in each blank cell")
        if not self._separator or len(filled) == 1:
            return None
        if len(row.cells) > self._width and not self._ends_in_needed:
            return self._too_many_separators(row)
        if self._is_cut(row):
            return self._too_short(row, f"Add the missing {self._called}")
        return None

    def surplus(self, row: GridRow) -> Misfit | None:
        """A row may pass with more cells than the header, unless one of them is faulty."""
        is_long = self._separator and len(row.cells) > len(self._header.cells)
        return self._too_many_separators(row) if is_long else None

    def _is_cut(self, row: GridRow) -> bool:
        """A row may leave off its last cells, but one padded with blanks meant to have them all."""
        # Where the header ends in a separator too, that one pads nothing.
        is_padded = not any(row.cells[-1:] if self._header.cells[-1] else row.cells[-2:])
        is_only_one = self._widths[self._width] == self._widths.total() - 1 > 0
        return is_padded and is_only_one and len(row.cells) < self._width

    def _too_many_separators(self, row: GridRow) -> Misfit:
        return self._too_long(len(row.cells) - 1, f"Remove the extra {self._called}")

    def _too_long(self, index: int, advice: str) -> Misfit:
        if self._separator in (",", ";"):
            advice += f", or put double quotes around any cell that holds {self._separator!r}"
        return self._miscounted(index, "more", advice)

    def _too_short(self, row: GridRow, advice: str) -> Misfit:
        return self._miscounted(len(row.cells), "fewer", advice)

    def _miscounted(self, index: int, how_many: str, advice: str) -> Misfit:
        return Misfit(
            self._header.title(index),
            f"the row has {how_many} cells than the header row. {advice}. "
            "Until then none of its figures is taken.",
        )


def check_header_fit(header: Header, rows: Sequence[GridRow]) -> None:
    """Rows may all leave off the last columns, but not if they are padded or fill a gap in it."""
    rows = [row for row in rows if _filled(row) > 1]
    widths = {len(row.cells) for row in rows}
    if len(widths) != 1 or (width := widths.pop()) >= len(header.cells):
        return
    titled = max(index for index, cell in enumerate(header.cells) if cell) + 1
    gaps = (at for at in header.unused if at < min(titled, width) and not header.cells[at])
    fills_gap = any(row.cells[at] for at in gaps for row in rows)
    is_padded = len(rows) > 1 and width != titled and not all(row.cells[-1] for row in rows)
    if fills_gap or is_padded:
        raise Unreadable(
            f"the header in row {header.row} has {len(header.cells)} cells, but each row beneath "
            f"it has {width}. Look for a separator too many in it, or pad the rows to its length."
        )


def holds_a_row(cell: str) -> bool:
    """Prose has commas too, but not before figure after figure."""
    return any(len(re.findall(rf"[{mark}] ?[-+]?\d", cell)) >= 3 for mark in SEPARATORS)


def _filled(row: GridRow) -> int:
    return len(row.cells) - row.cells.count("")
