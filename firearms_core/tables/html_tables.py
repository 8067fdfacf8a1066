"""The tables in a web page's source are read as grids."""

import re

from .grid import Grid, GridRow, check_cells
from .shown_text import Attributes, ShownText, look_of

_CELLS = {"td", "th"}
_ROW_GROUPS = {"table": 0, "thead": 1, "tbody": 1, "tfoot": 1, "tr": 2}
"""Each has its depth in a table."""
_TITLES = {"caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_MOST_SPANNED = 1000


def is_html(text: str) -> bool:
    return re.search(r"(?:^|>)[ \t]*<(?:table|tr)[\s>]", text, re.I | re.MULTILINE) is not None


def html_grids(text: str) -> list[Grid]:
    """Rows are numbered through the whole page."""
    parser = _TableParser()
    parser.read(text)
    parser.end_table()
    return parser.grids


class _TableParser(ShownText):
    def __init__(self) -> None:
        super().__init__()
        self.grids: list[Grid] = []
        self._rows: list[GridRow] = []
        self._unshown: list[tuple[int, str]] = []
        self._title = ""
        self._row_number = self._cell_count = 0
        self._cells: list[str] | None = None
        self._span: tuple[int, int] | None = None
        """The cell that is open spans this many columns and rows."""
        self._from_above: dict[int, tuple[str, int]] = {}
        """Each column that a tall cell reaches into has that cell's text and last row."""
        self._unshown_depths: set[int] = set()
        """The groups of rows that are open at these depths are hidden or struck out."""

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._end_part(tag)
        if tag in _ROW_GROUPS and look_of(tag, attrs) == "left out":
            self._unshown_depths.add(_ROW_GROUPS[tag])
        if tag in _CELLS:
            if self._cells is None:
                self._cells, self._row_number = [], self._row_number + 1
            self.take()
            self._span = _span(attrs, "colspan"), _span(attrs, "rowspan")
            attrs = [("hidden", None)] if self._unshown_depths else attrs
        elif tag in _TITLES and self._cells is None:
            self.take()
        super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._end_part(tag)
        if tag in _TITLES and self._cells is None:
            self._title, _ = self.take()
        super().handle_endtag(tag)

    def _end_part(self, tag: str) -> None:
        """End tags may be left out, so a table, a row or a cell also ends where the next starts."""
        if tag in _CELLS:
            self._end_cell()
        elif tag in _ROW_GROUPS:
            self._end_row()
            depth = _ROW_GROUPS[tag]
            self._unshown_depths = {outer for outer in self._unshown_depths if outer < depth}
        if tag == "table":
            self.end_table()

    def end_table(self) -> None:
        self._end_row()
        if self._rows or self._unshown:
            self.grids.append(Grid(self._rows, title=self._title, unshown=self._unshown))
            self._rows, self._unshown, self._title, self._from_above = [], [], "", {}

    def _end_row(self) -> None:
        self._end_cell()
        if self._cells is not None:
            self._fill_from_above(self._cells)
            if any(self._cells):
                self._rows.append(GridRow(self._row_number, self._cells))
        self._cells = None

    def _end_cell(self) -> None:
        if self._cells is None or self._span is None:
            return
        self._fill_from_above(self._cells)
        (wide, tall), self._span = self._span, None
        shown, unshown = self.take()
        if unshown:
            self._unshown.append((self._row_number, unshown))
        for text in [shown, *[""] * (wide - 1)]:
            self._from_above[len(self._cells)] = (text, self._row_number + tall - 1)
            self._add(self._cells, text)

    def _fill_from_above(self, cells: list[str]) -> None:
        while (above := self._from_above.get(len(cells))) and above[1] >= self._row_number:
            self._add(cells, above[0])

    def _add(self, cells: list[str], text: str) -> None:
        self._cell_count += 1 + len(text) // 10
        check_cells(self._cell_count)
        cells.append(text)


def _span(attrs: Attributes, name: str) -> int:
    digits = re.match(r"[1-9][0-9]{0,3}", dict(attrs).get(name) or "")
    return min(int(digits[0]), _MOST_SPANNED) if digits else 1
