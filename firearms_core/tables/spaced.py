"""A table loses its separators when it is copied from a PDF or as plain text."""

import re
from collections.abc import Iterator

from ..text import MAX_CHARACTERS, folded
from .cells import FOOTNOTE_MARKS, footnote
from .grid import GridRow
from .headers import Vocabulary, read_header

_LONGEST_HEADER = 3
"""A title has at most this many words, as "Rate of Fire" has."""
_ALIGNED_CELL = re.compile(r"\S+(?:\s\S+)*")


def aligned_rows(text: str, vocabulary: Vocabulary) -> Iterator[GridRow]:
    """Two spaces or more part the cells. In a short row, each must stand under one title."""
    titles: list[re.Match[str]] = []
    for number, line in _lines(text):
        found = list(_ALIGNED_CELL.finditer(line))
        cells = [cell[0] for cell in found]
        if len(cells) > 1 and len(read_header(vocabulary, number, cells).columns) > 1:
            titles = found
        if not 1 < len(cells) < len(titles):
            yield GridRow(number, cells)
        elif placed := _under_titles(found, titles):
            yield GridRow(number, placed)
        else:
            yield GridRow(number, cells, has_lost_cell=True)


def _under_titles(cells: list[re.Match[str]], titles: list[re.Match[str]]) -> list[str]:
    """There is no result unless each cell starts or ends just where a title of its own does."""
    starts = {title.start(): index for index, title in enumerate(titles)}
    ends = {title.end(): index for index, title in enumerate(titles)}
    placed = {starts.get(cell.start(), ends.get(cell.end())): cell[0] for cell in cells}
    if None in placed or len(placed) < len(cells):
        return []
    return [placed.get(index, "") for index in range(len(titles))]


def spaced_rows(text: str, vocabulary: Vocabulary) -> Iterator[GridRow]:
    """Single spaces part both words and cells, so each cell is known by its shape.

    The name comes first, and whatever follows the last column is one more cell.
    """
    pattern, has_ended = None, False
    for number, spaced_line in _lines(text):
        line = " ".join(spaced_line.split())
        is_short = len(line) <= MAX_CHARACTERS
        if is_short and (header := _header(line, vocabulary)):
            titles, pattern = header
            has_ended = False
            yield GridRow(number, titles)
        elif pattern and is_short and (cells := pattern.fullmatch(line)):
            yield GridRow(number, list(cells.groups("")))
        elif pattern:
            has_ended = has_ended or bool(footnote(line))
            # Two cells make it a row with a fault, where one would pass for a heading.
            is_row = not has_ended and len(re.findall(r"(?<!\S)[-+.]?\d", line)) > 1
            yield GridRow(number, [line, "?"] if is_row else [line])


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            yield number, line


def _header(line: str, vocabulary: Vocabulary) -> tuple[list[str], re.Pattern[str]] | None:
    """A line that holds nothing but titles gives them, and the pattern for their rows."""
    words, titles, shapes = line.split(), [""], []
    while words:
        for length in range(min(_LONGEST_HEADER, len(words)), 0, -1):
            title = " ".join(words[:length])
            # "Magazine Size" is one title, but not in "Magazine Size Weight".
            if length > 1 and _are_notes(words[length - 1 : length + 1], vocabulary):
                continue
            key = folded(title)
            name = vocabulary.meanings[key][0][0] if key in vocabulary.meanings else key
            if name == "name" and titles == [""]:
                titles = [title]
                break
            if name in vocabulary.shapes:
                titles.append(title)
                shapes.append(f' ({vocabulary.shapes[name]}|[-–—"])[{FOOTNOTE_MARKS}]*')
                break
        else:
            return None
        del words[:length]
    if len(shapes) < 2 or len(set(titles)) < len(titles):
        return None
    return [*titles, ""], re.compile(rf"(.+?){''.join(shapes)}(?: (\D.*))?", re.IGNORECASE)


def _are_notes(pair: list[str], vocabulary: Vocabulary) -> bool:
    notes = vocabulary.shapes.keys() - vocabulary.meanings.keys()
    return len(pair) == 2 and notes.issuperset(map(folded, pair))
