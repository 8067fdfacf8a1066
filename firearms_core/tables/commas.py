"""A comma meant as part of a cell, as in 1,200, adds no cell to a row that leaves off its last.

So such a row is checked both ways, parted and joined at that comma.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from ..errors import Unreadable
from ..text import quoted
from .contents import ListRecord
from .fit import SEPARATOR_NAMES, Misfit
from .grid import GridRow
from .headers import Header, Vocabulary
from .places import ListRow

RecordCheck = Callable[[ListRecord], ListRow]

_MOST_TRIED = 3
_THOUSANDS = re.compile(r"(?:.*[ ($£€]|[-+])?([1-9]\d{0,2}),(\d{3})\b.*")
_DECIMAL = re.compile(r"(\d+),([1-9]\d?)(?: ?[a-z]+\.?)?")
_NUMBER = re.compile(r" *[-+]?\d* *")
# No rule reads the columns with these titles, but it is known what they hold.
_MEASURE = frozenset({"weight", "wt", "mass", "height", "length"})
_RANK = frozenset({"level", "lvl", "cr"})
_AMOUNT = _MEASURE | _RANK | {"xp", "cost", "price"}


class _Weight(IntEnum):
    """A comma's looks and the troubles that joining clears are summed on this scale."""

    NOTHING = 0
    DOUBT = 1
    PROOF = 2


class _Comma(NamedTuple):
    after: int
    """It follows the cell at this index."""
    looks: _Weight


class Commas:
    """It settles the commas of one table, or its semicolons."""

    def __init__(
        self, header: Header, separator: str, vocabulary: Vocabulary, check: RecordCheck
    ) -> None:
        self._header, self._separator, self._check = header, separator, check
        self._vocabulary = vocabulary
        self._fields = {column.index: column.fields[0] for column in header.columns}
        self._metric = {column.index for column in header.columns if column.unit == "m"}

    def settled(self, record: ListRecord, row: GridRow) -> ListRecord:
        """A row that reads better joined is out of line. One that reads as well has a doubt."""
        commas = sorted(self._suspects(row), key=lambda comma: -comma.looks)[:_MOST_TRIED]
        if not commas or not (parted := self._check(record)).included:
            return record
        weights = {
            at: looks + _trouble(parted) - _trouble(self._check(self._joined(record, row, at)))
            for at, looks in commas
            if looks or _trouble(parted)
        }
        at = max(weights, key=weights.__getitem__, default=0)
        if weights.get(at, 0) < _Weight.DOUBT:
            return record
        text = self._cell(row, at)
        if weights[at] < _Weight.PROOF:
            return replace(record, doubt=text)
        reason = (
            f"{quoted(text)} looks like one cell, but its {SEPARATOR_NAMES[self._separator]} parts "
            "it. Put double quotes around it. Until then none of the row's figures is taken."
        )
        return record.out_of_line(Misfit(self._header.title(at), reason))

    def split_title(self, rows: Sequence[GridRow]) -> str:
        """Rows that all stop short of the last title may stand under one that is split.

        A title that is plainly split is refused. Otherwise it gives the one that no row reaches.
        """
        top = GridRow(self._header.row, list(self._header.cells), self._header.line)
        titles, parts = top.cells, _as_written(top, self._separator)
        last = max(at for at, title in enumerate(titles) if title)
        if not rows or any(any(row.cells[last:]) for row in rows):
            return ""
        is_short = all(len(row.cells) <= last for row in rows)
        for at, (left, right) in enumerate(pairwise(parts[: max(self._fields) + 1])):
            is_open = left.count("(") > left.count(")") and ")" in right
            is_spaced = right.startswith(" ") and _is_tight(parts)
            is_lower = left.strip()[:1].isupper() and re.match(r" *[a-z$£€]", right)
            is_loose = is_short and (is_spaced or is_lower) and at + 1 not in self._fields
            if is_open or is_loose:
                raise Unreadable(
                    f"the header in row {top.number} has {len(titles)} cells, since a "
                    f"{SEPARATOR_NAMES[self._separator]} parts {quoted(self._cell(top, at))}. "
                    "Put double quotes around that title."
                )
        has_spare = any(at < max(self._fields) for at in self._header.unused)
        return titles[last] if parts and is_short and has_spare else ""

    def _suspects(self, row: GridRow) -> Iterator[_Comma]:
        """A comma after the last column that is read shifts no figure."""
        parts = _as_written(row, self._separator)
        is_tight = _is_tight(parts)
        for at, (left, right) in enumerate(pairwise(parts[: max(self._fields) + 2])):
            text = f"{left.strip()}{self._separator}{right.rstrip()}"
            if right.startswith(" "):
                if left.strip(' "') and not _NUMBER.fullmatch(right.strip(' "')):
                    yield _Comma(at, _Weight.DOUBT if is_tight else self._as_words(at, right))
            elif number := _THOUSANDS.fullmatch(text):
                yield _Comma(at, self._as_thousands(at, *number.groups()))
            elif number := _DECIMAL.fullmatch(text):
                yield from self._as_decimal(at, *number.groups())

    def _as_words(self, at: int, rest: str) -> _Weight:
        """Where every separator has a space after it, only the columns give a sign."""
        is_misplaced = self._subject(at + 1) in _AMOUNT and rest.strip()[0].isalpha()
        is_likely = is_misplaced or self._fields.get(at) in self._vocabulary.several
        return _Weight.DOUBT if is_likely else _Weight.NOTHING

    def _as_thousands(self, at: int, thousands: str, rest: str) -> _Weight:
        own, following = self._fields.get(at), self._fields.get(at + 1)
        if rest.startswith("0") or (following and following not in self._vocabulary.large):
            return _Weight.PROOF
        if own:
            is_likely = own in self._vocabulary.large and len(thousands) == 1
        else:
            is_likely = self._subject(at) not in _RANK and len(thousands) < 3
        return _Weight.DOUBT if is_likely else _Weight.NOTHING

    def _as_decimal(self, at: int, whole: str, part: str) -> Iterator[_Comma]:
        """Metres go in steps of a half, and feet in steps of five."""
        is_distance = self._fields.get(at) in self._vocabulary.distances
        if is_distance and (at in self._metric or whole[-1] not in "05"):
            yield _Comma(at, _Weight.DOUBT if part in ("5", "50") else _Weight.NOTHING)
        elif at not in self._fields and self._subject(at) in _MEASURE:
            yield _Comma(at, _Weight.DOUBT if len(part) == 1 else _Weight.NOTHING)

    def _subject(self, at: int) -> str:
        return re.split(r"\W", self._header.title(at).lower())[0]

    def _joined(self, record: ListRecord, row: GridRow, at: int) -> ListRecord:
        cells = [*record.cells[:at], self._cell(row, at), *record.cells[at + 2 :], ""]
        return replace(record, cells=cells)

    def _cell(self, row: GridRow, at: int) -> str:
        return self._separator.join(_as_written(row, self._separator)[at : at + 2]).strip()


def _trouble(row: ListRow) -> int:
    return _Weight.PROOF * len(row.faults) + _Weight.DOUBT * len(row.unread)


def _as_written(row: GridRow, separator: str) -> list[str]:
    """The cells keep their spaces. One in quotes, which is surely whole, is only a quote mark."""
    if not row.line:
        return []
    parts = row.line.split(separator)
    if len(parts) != len(row.cells):
        parts = re.sub(r'"[^"]*"', '"', row.line).split(separator)
    return ['"' if part.lstrip().startswith('"') else part for part in parts]


def _is_tight(parts: Sequence[str]) -> bool:
    """Most separators have no space after them."""
    return 2 * sum(part.startswith(" ") for part in parts[1:]) < len(parts)
