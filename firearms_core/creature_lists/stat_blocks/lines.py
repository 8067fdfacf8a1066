"""A paste becomes lines. Creatures that stand side by side in a table are put one after another."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from ...tables import check_cells, shown_lines
from .entries import VITAL, label_key

LONGEST_LINE = 4000
_MOST_LINES_IN_A_ROW = 30

_MARKUP = re.compile(r"\\?\*+|(?<![^\W_])_+|_+(?![^\W_])|^[#> ]+|^[-•] (?=\D)|[\u00ad\u200b\ufeff]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("’′", "'") | {"\xa0": " ", "\0": ""}
)
_LINK = re.compile(r"\[([^\[\]]*)]\((?:https?:|[./#])[^()\s]*\)|\[edit]")
"""A block from a wiki has its Markdown links, or the [edit] beside its heading."""
_CELL_GAP = re.compile(r"[\t|]")
_EARLY_COUNT = re.compile(r"\) ([2-9]) *([\t|]) *(?=[a-z]+s [-+]\d)")
"""A cell may end in the count of its neighbour's attack, as the 2 of "2 slams"."""


class BlockLine(NamedTuple):
    number: int
    text: str
    opens_paragraph: bool


class _Cells(NamedTuple):
    number: int
    cells: list[str]
    opens_paragraph: bool
    width: int
    """It counts the empty cells at the end too."""

    @property
    def label(self) -> str:
        first = self.cells[0]
        return first if self.width > 1 and (label_key(first) or first.endswith(":")) else ""


def read_lines(text: str) -> Iterator[BlockLine]:
    for rows in _tables(_rows(text)):
        yield from _by_column(rows)


def _rows(text: str) -> Iterator[_Cells]:
    opens = True
    for number, line in shown_lines(text):
        shown = unicodedata.normalize("NFC", line[:LONGEST_LINE]).translate(_LOOKALIKES)
        bare = _MARKUP.sub("", _LINK.sub(r"\1", shown)).strip(" ").removeprefix("|")
        cells = _CELL_GAP.split(_EARLY_COUNT.sub(r")\2\1 ", bare).rstrip("|\t "))
        if len(cells) == 1 and len(spaced := re.split(r" {3,}", cells[0])) > 2:
            cells = spaced
        cells = [" ".join(cell.split()) for cell in cells]
        if "".join(cells).strip("-:= "):
            width = len(_CELL_GAP.split(bare.removesuffix("|")))
            yield _Cells(number, cells, opens, max(width, len(cells)))
            opens = False
        else:
            opens = opens or len(cells) == 1


def _tables(rows: Iterable[_Cells]) -> Iterator[list[_Cells]]:
    """Each table of labelled rows comes with its headings, and other lines one by one."""
    table: list[_Cells] = []
    loose: list[_Cells] = []
    labels: set[str] = set()
    width = 0
    for row in rows:
        if not row.label:
            loose.append(row)
            continue
        is_parted = any(one.opens_paragraph or (width < 3 and not one.cells[1:]) for one in loose)
        key = label_key(row.label)
        label = key if key in VITAL else row.label
        if not table or is_parted or label in labels:
            headings = _headings(loose)
            yield from (table, *([one] for one in loose[: len(loose) - len(headings)]))
            table, labels, width = headings, set(), row.width
        else:
            table[-1:] = _rejoined([table[-1], *loose], width)
        table.append(row)
        labels.add(label)
        loose = []
    yield from (table, *([one] for one in loose))


def _headings(loose: list[_Cells]) -> list[_Cells]:
    """The rows of cells straight above a table's first label are its own."""
    start = len(loose)
    while start and len(loose[start - 1].cells) > 1:
        start -= 1
        if loose[start].opens_paragraph:
            break
    return loose[start:]


def _rejoined(rows: list[_Cells], width: int) -> list[_Cells]:
    """A line break in a cell puts the rest of its row on the next line."""
    for end in range(min(len(rows), _MOST_LINES_IN_A_ROW), 1, -1):
        if width > 2 and sum(row.width - 1 for row in rows[:end]) == width - 1:
            return [reduce(_with_its_rest, rows[:end]), *rows[end:]]
    return rows


def _with_its_rest(row: _Cells, rest: _Cells) -> _Cells:
    cells = [*row.cells, *[""] * (row.width - len(row.cells))]
    joined = [*cells[:-1], f"{cells[-1]} {rest.cells[0]}".strip(), *rest.cells[1:]]
    return row._replace(cells=joined, width=row.width + rest.width - 1)


def _by_column(rows: Sequence[_Cells]) -> Iterator[BlockLine]:
    vital = [row.cells for row in rows if label_key(row.cells[0]) in VITAL]
    columns = sorted({at for cells in vital for at, cell in enumerate(cells) if at and cell})
    is_table = not any(label_key(cell) for cells in vital for cell in cells[1:])
    if len(columns) < 2 or not is_table or max(sum(map(bool, cells)) for cells in vital) < 3:
        for row in rows:
            yield BlockLine(row.number, " ".join(filter(None, row.cells)), row.opens_paragraph)
        return
    check_cells(len(columns) * len(rows))
    strays = {id(row) for above, row in pairwise(rows) if _is_out_of_line(row, above, columns)}
    for place, column in enumerate(columns):
        for row in rows:
            if said := _in_column(row, column, place, len(columns)):
                text = f"A row out of line: {said}" if id(row) in strays else said
                yield BlockLine(row.number, text, row is rows[0])


def _is_out_of_line(row: _Cells, above: _Cells, columns: list[int]) -> bool:
    """A row with no label carries on the one above, unless it holds the cells that one lacks."""
    is_short = above.width > 2 and sum(map(bool, above.cells[1:])) < len(columns)
    return bool(above.label and is_short and not row.label)


def _in_column(row: _Cells, column: int, place: int, width: int) -> str:
    cells = row.cells
    own = "".join(cells[column : column + 1])
    if row.label:
        # A row of one cell spans every column.
        value = "".join(cells[1:]) if row.width == 2 else own
        return value and f"{row.label} {value}"
    # A copied header row often loses the empty cell at its start.
    return cells[place] if len(cells) == width and cells[0] else own
