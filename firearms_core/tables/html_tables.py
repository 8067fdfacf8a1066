"""The tables in a web page's source."""

import re
from html.parser import HTMLParser

from .grid import Grid, GridRow, check_cells

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "[]")

_CELLS = {"td", "th"}
_TITLES = {"caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKS = {"br", "p", "div", "li"}
_MOST_SPANNED = 1000


def is_html(text: str) -> bool:
    """A tag inside a spreadsheet's cell does not make the list a web page."""
    return re.search(r"(?:^|>)[ \t]*<(?:table|tr)[\s>]", text, re.I | re.MULTILINE) is not None


def html_grids(text: str) -> list[Grid]:
    """Rows are numbered through the whole page."""
    parser = _Tables()
    parser.feed(text)
    parser.close()
    parser.end_table()
    return parser.grids


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.grids: list[Grid] = []
        self._rows: list[GridRow] = []
        self._title = ""
        self._row_number = self._cell_count = 0
        self._cells: list[str] | None = None
        self._text: list[str] | None = None
        """Of the cell or title that is open."""
        self._span = (1, 1)
        self._from_above: dict[int, tuple[str, int]] = {}
        """For each column that a tall cell reaches into, its text and its last row."""
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_part(tag)
        if tag in _CELLS:
            if self._cells is None:
                self._cells, self._row_number = [], self._row_number + 1
            self._text, self._span = [], (_span(attrs, "colspan"), _span(attrs, "rowspan"))
        elif tag in _TITLES and self._cells is None:
            self._text = []
        elif tag in ("sup", "script", "style"):
            self._inside = tag
        elif tag in _BREAKS:
            self.handle_data(" ")
        elif tag == "input" and ("type", "checkbox") in attrs:
            self.handle_data(str("checked" in dict(attrs)).upper())

    def handle_endtag(self, tag: str) -> None:
        self._end_part(tag)
        if tag in _TITLES and self._cells is None:
            self._title = self._take_text()
        elif tag == self._inside:
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._text is not None and self._inside in ("", "sup"):
            self._text.append(data.translate(SUPERSCRIPTS) if self._inside else data)

    def _end_part(self, tag: str) -> None:
        """End tags may be left out, so a table, a row or a cell also ends where the next starts."""
        if tag == "table":
            self.end_table()
        elif tag == "tr":
            self._end_row()
        elif tag in _CELLS:
            self._end_cell()

    def end_table(self) -> None:
        self._end_row()
        if self._rows:
            self.grids.append(Grid(self._rows, title=self._title))
            self._rows, self._title, self._from_above = [], "", {}

    def _end_row(self) -> None:
        self._end_cell()
        if self._cells is not None:
            self._fill_from_above(self._cells)
            if any(self._cells):
                self._rows.append(GridRow(self._row_number, self._cells))
        self._cells = None

    def _end_cell(self) -> None:
        if self._cells is None or self._text is None:
            return
        self._fill_from_above(self._cells)
        wide, tall = self._span
        for text in [self._take_text(), *[""] * (wide - 1)]:
            self._from_above[len(self._cells)] = (text, self._row_number + tall - 1)
            self._add(self._cells, text)

    def _fill_from_above(self, cells: list[str]) -> None:
        while (above := self._from_above.get(len(cells))) and above[1] >= self._row_number:
            self._add(cells, above[0])

    def _add(self, cells: list[str], text: str) -> None:
        self._cell_count += 1 + len(text) // 10
        check_cells(self._cell_count)
        cells.append(text)

    def _take_text(self) -> str:
        parts, self._text, self._inside = self._text or [], None, ""
        return " ".join("".join(parts).split())


def _span(attrs: list[tuple[str, str | None]], name: str) -> int:
    digits = re.match(r"[1-9][0-9]{0,3}", dict(attrs).get(name) or "")
    return min(int(digits[0]), _MOST_SPANNED) if digits else 1
