"""From one grid to the rows that stand under its header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from . import cells as marks
from .contents import ListContents, ListRecord
from .delimited import SEPARATORS
from .grid import Grid, GridRow, check_cells
from .headers import Column, Header, Vocabulary, read_header, unit_symbol
from .places import ListPlace

MAX_TITLE_ROWS = 50

_TOTAL = re.compile(r"((grand |sub)?totals?|sum|average):?", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_+:| ]+")
_DIGIT = re.compile(r"\d")


class GridReader:
    def __init__(self, grid: Grid, vocabulary: Vocabulary, contents: ListContents) -> None:
        self._grid, self._vocabulary, self._contents = grid, vocabulary, contents
        self._header: Header | None = None
        self._heading = grid.title
        self._above: Sequence[str] = ()

    def read(self, most: int) -> None:
        rows = (row for row in self._grid.rows if not _is_empty(row))
        top = list(islice(rows, MAX_TITLE_ROWS + 2))
        first = self._first_header(top)
        if first is None:
            if top:
                self._contents.other_tables.append(self._grid.title or top[0].cells[0])
            return
        self._begin(first)
        for row in chain(top, rows):
            if len(self._contents.records) > most:
                return
            if row.number > first.row:
                self._read_row(row)
            elif title := _only_cell(row):
                self._heading = title

    def _first_header(self, top: list[GridRow]) -> Header | None:
        headers = [self._as_header(row, top[index + 1 :]) for index, row in enumerate(top)]
        if first := next(filter(self._is_whole, headers), None):
            return first
        known = filter(None, [self._contents.nearest, *headers])
        self._contents.nearest = max(known, key=lambda header: len(header.fields), default=None)
        return None

    def _as_header(self, row: GridRow, below: Sequence[GridRow] = ()) -> Header:
        titles = [cell[1:] if marks.is_guarded(cell) else cell for cell in row.cells]
        header = read_header(self._vocabulary, row.number, titles)
        if below and not _only_cell(row) and not _DIGIT.search("".join(below[0].cells)):
            header = self._with_second_row(header, below[0])
        return header if "name" in header.fields else _with_unheaded_names(header, below)

    def _with_second_row(self, header: Header, below: GridRow) -> Header:
        """A header may run on into the next row, or have its units there."""
        pairs = list(zip_longest(header.cells, below.cells, fillvalue=""))
        has_units = any(unit_symbol(low) or low.startswith("(") for _, low in pairs)
        cells = [
            f"{top} ({low.strip('()[]')})" if has_units and low else f"{top} {low}".strip()
            for top, low in pairs
        ]
        joined = read_header(self._vocabulary, below.number, cells)
        is_fuller = joined.fields >= header.fields if has_units else joined.fields > header.fields
        return joined if is_fuller else header

    def _is_whole(self, header: Header) -> bool:
        named = [column for column in header.columns if header.cells[column.index]]
        return len(named) > 1 and header.fields.issuperset(self._vocabulary.needed)

    def _begin(self, header: Header) -> None:
        header.check_distinct()
        self._header, self._above = header, ()
        self._contents.headers.append(header)

    def _read_row(self, row: GridRow) -> None:
        place, filled = ListPlace(row.number, self._grid.sheet), list(filter(None, row.cells))
        if len(filled) > 2 and not _DIGIT.search("".join(filled)) and self._is_new_header(row):
            return
        is_total = _TOTAL.fullmatch(filled[0]) and not self._has_all_needed(row)
        if note := len(filled) == 1 and marks.footnote(filled[0]):
            self._contents.footnotes.setdefault(*note)
        if heading := self._as_heading(row, filled):
            self._heading, self._above = self._heading if note else heading, ()
            self._contents.skipped.append((place, heading))
        elif is_total or self._header is None:
            self._contents.skipped.append((place, filled[0]))
        else:
            check_cells(len(self._contents.records) * len(self._header.cells))
            self._contents.records.append(self._record(place, self._header, row.cells))

    def _as_heading(self, row: GridRow, filled: list[str]) -> str:
        """The text of a row with one cell, or with a name but none of the figures needed."""
        if len(filled) == 1:
            return "" if _holds_a_row(filled[0]) else filled[0]
        given = self._given(row)
        is_bare = given.keys() == {"name"} and len(self._vocabulary.needed) > 1
        return given["name"] if is_bare else ""

    def _given(self, row: GridRow) -> dict[str, str]:
        columns = self._header.columns if self._header else ()
        within = (column for column in columns if column.index < len(row.cells))
        return {
            name: row.cells[column.index]
            for column in within
            for name in column.fields
            if row.cells[column.index]
        }

    def _has_all_needed(self, row: GridRow) -> bool:
        """A gun may be called Total. Where only a name is needed, that cannot be told."""
        needed = self._vocabulary.needed
        return len(needed) > 1 and self._given(row).keys() >= set(needed)

    def _is_new_header(self, row: GridRow) -> bool:
        """A header may be repeated, or start another table, which may be of something else."""
        header = self._as_header(row)
        if sum(bool(row.cells[column.index]) for column in header.columns) < 3:
            return False
        if self._is_whole(header):
            self._begin(header)
        else:
            self._header = None
        return self._header is not None

    def _record(self, place: ListPlace, header: Header, written: list[str]) -> ListRecord:
        cells, references = [""] * max(len(written), len(header.cells)), []
        for index, cell in enumerate(written):
            if not cell:
                continue
            if marks.is_guarded(cell):
                cells[index] = cell[1:]
            elif marks.is_ditto(cell):
                cells[index] = self._above[index] if index < len(self._above) else cell
            elif marks.is_none(cell):
                cells[index] = marks.NONE
            else:
                cells[index], found = marks.without_references(marks.without_exponent(cell))
                references += found
        self._above = cells
        return ListRecord(
            place, header, cells, self._heading, references, self._misfit(header, cells)
        )

    def _misfit(self, header: Header, cells: list[str]) -> tuple[str, str] | None:
        filled = [index for index, cell in enumerate(cells) if cell]
        if len(filled) == 1:
            reason = "the whole row is in one cell. Part it as the header row is parted."
        elif filled and filled[-1] >= len(header.cells):
            reason = "the row has more cells than the header row. Give this column a header"
            if (separator := self._grid.separator) in (",", ";"):
                reason += f", or put double quotes around any cell that holds {separator!r}"
            reason += "."
        else:
            return None
        return header.title(filled[-1]), reason


def _with_unheaded_names(header: Header, below: Sequence[GridRow]) -> Header:
    """Tables often leave the names without a header: theirs is the fullest column with none."""
    unheaded = {index for index, cell in enumerate(header.cells) if not cell}
    filled = Counter(
        index
        for row in (below if header.columns else ())
        for index, cell in enumerate(row.cells)
        if cell and index in unheaded
    )
    index = max(sorted(unheaded), key=filled.__getitem__, default=None)
    if index is None or filled[index] < len(below) / 2:
        return header
    return replace(header, columns=[Column(index, "name", ("name",)), *header.columns])


def _is_empty(row: GridRow) -> bool:
    return all(
        not cell or marks.is_unticked(cell) or _RULED_LINE.fullmatch(cell) for cell in row.cells
    )


def _only_cell(row: GridRow) -> str:
    filled = list(filter(None, row.cells))
    return filled[0] if len(filled) == 1 else ""


def _holds_a_row(cell: str) -> bool:
    """Prose has commas too, but not before figure after figure."""
    return any(len(re.findall(rf"[{mark}] ?[-+]?\d", cell)) >= 3 for mark in SEPARATORS)
