"""Telling which form a list's text has, and reading every table in it."""

from itertools import chain, islice

from ..errors import Unreadable
from .contents import ListContents
from .delimited import delimited_rows, without_preamble
from .grid import BYTE_ORDER_MARK, Grid, check_size
from .headers import Vocabulary, read_header
from .html_tables import html_grids, is_html
from .markdown_tables import is_markdown, markdown_grids
from .records import MAX_TITLE_ROWS, GridReader
from .spaced import aligned_rows, spaced_rows
from .workbook import sheet_texts


def read_contents(text: str, vocabulary: Vocabulary, most: int) -> ListContents:
    """Stops once there are more than `most` records."""
    check_size(len(text))
    text = text.lstrip(BYTE_ORDER_MARK)
    if not text.strip():
        raise Unreadable("the list is empty.")
    contents = ListContents()
    for grid in _grids(text, vocabulary):
        GridReader(grid, vocabulary, contents).read(most)
    return contents


def _grids(text: str, vocabulary: Vocabulary) -> list[Grid]:
    if is_html(text):
        return html_grids(text)
    if is_markdown(text) and (grids := markdown_grids(text)):
        return grids
    return [_best_parted(body, sheet, vocabulary) for sheet, body in sheet_texts(text)]


def _best_parted(text: str, sheet: str, vocabulary: Vocabulary) -> Grid:
    """Parted in the way that gives the fullest header."""
    text, separators = without_preamble(text)
    ways = [(separator, delimited_rows(text, separator)) for separator in separators]
    ways += [("", aligned_rows(text)), ("", spaced_rows(text, vocabulary))]
    scored = []
    for separator, rows in ways:
        top = list(islice(rows, MAX_TITLE_ROWS + 1))
        score = max((len(read_header(vocabulary, *row).fields) for row in top), default=0)
        scored.append((score, Grid(chain(top, rows), sheet, sheet, separator)))
    return max(scored, key=lambda pair: pair[0])[1]
