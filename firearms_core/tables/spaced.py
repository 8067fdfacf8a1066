"""A table loses its separators when it is copied from a PDF or as plain text."""

import re
from collections.abc import Iterator

from ..text import MAX_CHARACTERS, folded
from .cells import FOOTNOTE_MARKS, footnote
from .grid import GridRow
from .headers import Vocabulary

_LONGEST_HEADER = 3
"""A title has at most this many words, as "Rate of Fire" has."""


def aligned_rows(text: str) -> Iterator[GridRow]:
    """Two spaces or more part the cells."""
    for number, line in _lines(text):
        yield GridRow(number, re.split(r" {2,}", line))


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
            yield number, line.strip()


def _header(line: str, vocabulary: Vocabulary) -> tuple[list[str], re.Pattern[str]] | None:
    """Gives the titles in a line that holds nothing else, and the pattern for their rows."""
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
