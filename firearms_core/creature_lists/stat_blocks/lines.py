"""A paste becomes lines. Creatures that stand side by side in a table are put one after another."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...tables import check_cells
from .entries import VITAL, label_key

LONGEST_LINE = 4000

_MARKUP = re.compile(r"\\?\*+|(?<![^\W_])_+|_+(?![^\W_])|^[#> ]+|^[-•] (?=\D)|[\u00ad\u200b\ufeff]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("’′", "'") | {"\xa0": " ", "\0": ""}
)
_LINK = re.compile(r"\[([^\[\]]*)]\((?:https?:|[./#])[^()\s]*\)|\[edit]")
"""A block from a wiki has its Markdown links, or the [edit] beside its heading."""
_CELL_GAP = re.compile(r"[\t|]")


class BlockLine(NamedTuple):
    number: int
    text: str
    opens_paragraph: bool


class _Cells(NamedTuple):
    number: int
    cells: list[str]
    opens_paragraph: bool


def read_lines(text: str) -> Iterator[BlockLine]:
    for rows in _tables(text):
        yield from _by_column(rows)


def _tables(text: str) -> Iterator[list[_Cells]]:
    """Gives runs of lines that have cells, and other lines one by one."""
    rows: list[_Cells] = []
    seen: set[str] = set()
    opens = True
    for number, line in enumerate(text.splitlines(), 1):
        cells = _cells(line[:LONGEST_LINE])
        if not "".join(cells).strip("-:= "):
            opens = opens or len(cells) == 1
            continue
        key = label_key(cells[0])
        is_heading = seen and not cells[0]
        if rows and (len(cells) == 1 or len(rows[-1].cells) == 1 or is_heading or key in seen):
            yield rows
            rows, seen = [], set()
        rows.append(_Cells(number, cells, opens))
        seen |= {key} & VITAL
        opens = False
    yield rows


def _cells(line: str) -> list[str]:
    shown = _LINK.sub(r"\1", unicodedata.normalize("NFC", line).translate(_LOOKALIKES))
    bare = _MARKUP.sub("", shown).strip(" ").removeprefix("|").rstrip("|\t ")
    cells = _CELL_GAP.split(bare)
    if len(cells) == 1 and len(spaced := re.split(r" {3,}", bare)) > 2:
        cells = spaced
    return [" ".join(cell.split()) for cell in cells]


def _by_column(rows: Sequence[_Cells]) -> Iterator[BlockLine]:
    vital = [row.cells for row in rows if label_key(row.cells[0]) in VITAL]
    columns = sorted({at for cells in vital for at, cell in enumerate(cells) if at and cell})
    is_table = not any(label_key(cell) for cells in vital for cell in cells[1:])
    if len(columns) < 2 or not is_table or max(sum(map(bool, cells)) for cells in vital) < 3:
        for row in rows:
            yield BlockLine(row.number, " ".join(filter(None, row.cells)), row.opens_paragraph)
        return
    check_cells(len(columns) * len(rows))
    for place, column in enumerate(columns):
        for row in rows:
            if said := _in_column(row.cells, column, place, len(columns)):
                yield BlockLine(row.number, said, row is rows[0])


def _in_column(cells: list[str], column: int, place: int, width: int) -> str:
    own = "".join(cells[column : column + 1])
    if label_key(cells[0]) or cells[0].endswith(":"):
        # A row of one cell spans every column.
        value = cells[1] if len(cells) == 2 else own
        return value and f"{cells[0]} {value}"
    # A copied header row often loses the empty cell at its start.
    return cells[place] if len(cells) == width and cells[0] else own
