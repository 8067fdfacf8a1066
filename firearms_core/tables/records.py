"""The rows that stand under a grid's header become records."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice, tee
from typing import NamedTuple

from . import cells as marks
from .commas import Commas, RecordCheck
from .contents import ListContents, ListRecord
from .fit import Misfit, TableFit, check_header_fit, holds_a_row
from .grid import Grid, GridRow, check_cells
from .headers import Column, Header, Vocabulary, read_header, stacked_titles, unit_symbol
from .places import ListPlace

MAX_TITLE_ROWS = 50

_TOTAL = re.compile(r"((grand |sub)?totals?|sum|average):?", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_+:| ]+")
_DIGIT = re.compile(r"\d")


class _BodyRow(NamedTuple):
    row: GridRow
    heading: str
    section: int
    """A ditto mark does not reach over a row that was skipped as a heading."""


class GridReader:
    def __init__(
        self, grid: Grid, vocabulary: Vocabulary, check: RecordCheck, contents: ListContents
    ) -> None:
        self._grid, self._vocabulary, self._contents = grid, vocabulary, contents
        self._check = check
        self._header: Header | None = None
        self._heading = grid.title
        self._body: list[_BodyRow] = []
        """A table's rows wait here, as each is measured against the others."""
        self._header_end = self._section = 0

    def read(self, most: int) -> None:
        for number, unshown in groupby(self._grid.unshown, key=lambda pair: pair[0]):
            self._contents.unshown.append((ListPlace(number), ", ".join(t for _, t in unshown)))
        rows = (row for row in self._grid.rows if not _is_empty(row))
        top = list(islice(rows, MAX_TITLE_ROWS + 2))
        first = self._first_header(top)
        if first is None:
            if top:
                self._contents.other_tables.append(self._grid.title or top[0].cells[0])
            return
        self._begin(first)
        for row, below in _with_next(chain(top, rows)):
            if len(self._contents.records) + len(self._body) > most:
                break
            if row.number > self._header_end:
                self._read_row(row, below)
            elif row.number < first.row and (title := _only_cell(row)):
                self._heading = title
        self._end()

    def _first_header(self, top: list[GridRow]) -> Header | None:
        headers = [
            _with_unheaded_names(self._as_header(row, below), top[index + 1 :])
            for index, (row, below) in enumerate(_with_next(top))
        ]
        if first := next(filter(self._is_whole, headers), None):
            return first
        known = filter(None, [self._contents.nearest, *headers])
        self._contents.nearest = max(known, key=lambda header: len(header.fields), default=None)
        return None

    def _as_header(self, row: GridRow, below: GridRow | None) -> Header:
        titles = [cell[1:] if marks.is_guarded(cell) else cell for cell in row.cells]
        header = replace(read_header(self._vocabulary, row.number, titles), line=row.line)
        # A cell by itself is the list's title, unless it stands over the distances.
        fields = header.fields & self._vocabulary.distances if _only_cell(row) else header.fields
        if fields and below and not _DIGIT.search("".join(below.cells)):
            return self._with_second_row(header, below)
        return header

    def _with_second_row(self, header: Header, below: GridRow) -> Header:
        """A header may run on into the next row, or have its units there."""
        titles = stacked_titles(self._vocabulary, header.cells, below.cells)
        joined = read_header(self._vocabulary, below.number, titles)
        # A title that is merged down over both rows stands in both.
        lower = dict(enumerate(below.cells))
        if any(c.fields == ("name",) and lower.get(c.index) == c.header for c in header.columns):
            return joined
        has_units = any(unit_symbol(low) or low.startswith("(") for low in below.cells)
        keeps_all = has_units and joined.fields >= header.fields
        return joined if keeps_all or len(joined.columns) > len(header.columns) else header

    def _is_whole(self, header: Header) -> bool:
        named = [column for column in header.columns if header.cells[column.index]]
        return len(named) > 1 and header.fields.issuperset(self._vocabulary.needed)

    def _begin(self, header: Header) -> None:
        header.check_distinct()
        self._header, self._header_end = header, header.row
        self._contents.headers.append(header)

    def _end(self) -> None:
        if self._header:
            self._contents.records += self._records(self._header)
        self._header, self._body = None, []

    def _records(self, header: Header) -> Iterator[ListRecord]:
        rows, separator = [one.row for one in self._body], self._grid.separator
        commas = Commas(header, separator, self._vocabulary, self._check)
        self._contents.unreached += filter(None, [commas.split_title(rows)])
        if separator:
            check_header_fit(header, rows)
        fit = TableFit(header, rows, separator, self._vocabulary.needed)
        for _, section in groupby(self._body, key=lambda one: one.section):
            above: Sequence[str] = ()
            for row, heading, _ in section:
                cells, references = _without_marks(row.cells, above)
                cells += [""] * (len(header.cells) - len(cells))
                place = ListPlace(row.number, self._grid.sheet)
                record = ListRecord(place, header, cells, heading, references)
                misfit = fit.misfit(row) or self._if_faulty(record, fit.surplus(row))
                record = record.out_of_line(misfit) if misfit else commas.settled(record, row)
                above = () if record.misfit else cells
                yield record

    def _if_faulty(self, record: ListRecord, misfit: Misfit | None) -> Misfit | None:
        return misfit if misfit and (row := self._check(record)).included and row.faults else None

    def _read_row(self, row: GridRow, below: GridRow | None) -> None:
        place, filled = ListPlace(row.number, self._grid.sheet), list(filter(None, row.cells))
        if not _DIGIT.search("".join(filled)) and self._is_new_header(row, below):
            return
        is_total = _TOTAL.fullmatch(filled[0]) and not self._has_all_needed(row)
        if note := len(filled) == 1 and marks.footnote(filled[0]):
            self._contents.footnotes.setdefault(*note)
        if heading := self._as_heading(row, filled):
            is_note = note or self._vocabulary.lone_cell(heading) == "note"
            self._heading, self._section = self._heading if is_note else heading, row.number
            self._contents.skipped.append((place, heading))
        elif is_total or self._header is None:
            self._contents.skipped.append((place, filled[0]))
        else:
            check_cells((len(self._contents.records) + len(self._body)) * len(self._header.cells))
            self._body.append(_BodyRow(row, self._heading, self._section))

    def _as_heading(self, row: GridRow, filled: list[str]) -> str:
        """A heading is a row with one cell, or with a name but none of the figures needed."""
        given = self._given(row)
        if len(filled) == 1:
            is_name = "name" in given and self._vocabulary.lone_cell(filled[0]) == "name"
            return "" if is_name or holds_a_row(filled[0]) else filled[0]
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

    def _is_new_header(self, row: GridRow, below: GridRow | None) -> bool:
        """A header may be repeated, or start another table, which may be of something else."""
        # A row that names a creature or a gun is not joined to a header beneath it.
        name = self._given(row).get("name")
        is_named = name and not read_header(self._vocabulary, row.number, [name]).columns
        header = self._as_header(row, None if is_named else below)
        if len(header.columns) < 3:
            return False
        header = _with_unheaded_names(header, ())
        self._end()
        if self._is_whole(header):
            self._begin(header)
        return self._header is not None


def _without_marks(written: Sequence[str], above: Sequence[str]) -> tuple[list[str], list[str]]:
    """A row gives its values, and its footnote marks."""
    cells, references = list(written), []
    for index, cell in enumerate(written):
        if marks.is_guarded(cell):
            cells[index] = cell[1:]
        elif marks.is_ditto(cell):
            cells[index] = above[index] if index < len(above) else cell
        elif marks.is_none(cell):
            cells[index] = marks.NONE
        elif cell:
            cells[index], found = marks.without_references(marks.without_exponent(cell))
            references += found
    return cells, references


def _with_unheaded_names(header: Header, below: Sequence[GridRow]) -> Header:
    """Tables often leave the names without a header: theirs is the fullest column with none."""
    if "name" in header.fields:
        return header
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


def _with_next(rows: Iterable[GridRow]) -> Iterator[tuple[GridRow, GridRow | None]]:
    these, following = tee(rows)
    return zip(these, chain(islice(following, 1, None), [None]), strict=False)


def _is_empty(row: GridRow) -> bool:
    return all(
        not cell or marks.is_unticked(cell) or _RULED_LINE.fullmatch(cell) for cell in row.cells
    )


def _only_cell(row: GridRow) -> str:
    filled = list(filter(None, row.cells))
    return filled[0] if len(filled) == 1 else ""
