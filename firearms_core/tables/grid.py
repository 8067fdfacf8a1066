"""A grid is rows of cells, before anything is known of what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import Unreadable

MAX_BYTES = 10_000_000
MAX_PROSE_BYTES = 1_000_000
"""A web page, Markdown and stat blocks take far longer to read than a spreadsheet's rows."""
MAX_CELLS = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


class GridRow(NamedTuple):
    number: int
    """It is the number that a spreadsheet would give the row."""
    cells: list[str]
    line: str = ""
    """The row is kept as it was written if prose or a number may hold its separator."""
    has_lost_cell: bool = False
    """Spaces part its cells, and nothing tells which column is blank."""


@dataclass(frozen=True)
class Grid:
    rows: Iterable[GridRow]
    sheet: str = ""
    """Only a workbook of several sheets names them."""
    title: str = ""
    """The grid stands under this heading or caption."""
    separator: str = ""
    unshown: Sequence[tuple[int, str]] = ()
    """Text that is struck out or hidden is here, by its row's number, and not in `rows`."""


def check_size(size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise Unreadable(f"the list is over {most // 1_000_000} MB. Split it.")


def check_extent(text: str) -> None:
    """A text that would take too long to read is refused before any of it is parsed."""
    check_size(len(text))
    check_cells(max(map(text.count, "\n\r\t;,|")))


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise Unreadable(f"the list spans over {MAX_CELLS:,} cells. Copy just its rows.")
