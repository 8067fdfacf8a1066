"""A list's text is recognised as one of several forms, and every table in it is read."""

from collections.abc import Iterator
from itertools import islice

from ..errors import Unreadable
from .commas import RecordCheck
from .contents import ListContents
from .delimited import delimited_rows, without_preamble
from .grid import BYTE_ORDER_MARK, MAX_PROSE_BYTES, Grid, GridRow, check_extent, check_size
from .headers import Vocabulary, read_header
from .html_tables import html_grids, is_html
from .markdown_tables import is_markdown, markdown_grids
from .records import MAX_TITLE_ROWS, GridReader
from .spaced import aligned_rows, spaced_rows
from .workbook import sheet_texts


def read_contents(text: str, vocabulary: Vocabulary, check: RecordCheck, most: int) -> ListContents:
    """Reading stops once there are more than `most` records.

    `check` says what is wrong with a record, which tells whether its cells are shifted.
    """
    check_size(len(text), vocabulary.most_bytes)
    check_extent(text)
    text = text.lstrip(BYTE_ORDER_MARK)
    if not text.strip():
        raise Unreadable("the list is empty.")
    contents = ListContents()
    for grid in _grids(text, vocabulary):
        GridReader(grid, vocabulary, check, contents).read(most)
    return contents


def _grids(text: str, vocabulary: Vocabulary) -> list[Grid]:
    # A table's tags in a spreadsheet's cell, beneath its header, do not make the list a web page.
    if is_html(text) and not _has_header(text.partition("<")[0], vocabulary):
        check_size(len(text), MAX_PROSE_BYTES)
        return html_grids(text)
    if is_markdown(text):
        check_size(len(text), MAX_PROSE_BYTES)
        if grids := markdown_grids(text):
            return grids
    return [_best_parted(body, sheet, vocabulary) for sheet, body in sheet_texts(text)]


def _has_header(text: str, vocabulary: Vocabulary) -> bool:
    grid = _best_parted(text[:MAX_PROSE_BYTES], "", vocabulary)
    return _fullest_header(iter(grid.rows), vocabulary) >= max(2, len(vocabulary.needed))


def _best_parted(text: str, sheet: str, vocabulary: Vocabulary) -> Grid:
    """The text is parted in the way that gives the fullest header."""
    text, separators = without_preamble(text)

    def ways(text: str) -> list[tuple[str, Iterator[GridRow]]]:
        delimited = [(separator, delimited_rows(text, separator)) for separator in separators]
        return [
            *delimited,
            ("", aligned_rows(text, vocabulary)),
            ("", spaced_rows(text, vocabulary)),
        ]

    scores = [_fullest_header(rows, vocabulary) for _, rows in ways(text[:MAX_PROSE_BYTES])]
    separator, rows = ways(text)[scores.index(max(scores))]
    return Grid(rows, sheet, sheet, separator)


def _fullest_header(rows: Iterator[GridRow], vocabulary: Vocabulary) -> int:
    top = islice(rows, MAX_TITLE_ROWS + 1)
    headers = (read_header(vocabulary, row.number, row.cells) for row in top)
    return max((len(header.fields) for header in headers), default=0)
