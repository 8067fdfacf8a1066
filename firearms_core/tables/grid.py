"""Rows of cells, before anything is known of what they mean."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import Unreadable

MAX_BYTES = 1_000_000
MAX_CELLS = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


class GridRow(NamedTuple):
    number: int
    """As a spreadsheet would number it."""
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    rows: Iterable[GridRow]
    sheet: str = ""
    """Its name, in a workbook of several."""
    title: str = ""
    """The heading or caption that it stands under."""
    separator: str = ""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable("the list is over 1 MB. Split it, or leave out the columns of notes.")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise Unreadable(f"the list spans over {MAX_CELLS:,} cells. Copy just its rows.")
