"""A header says which column holds what."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from ..errors import Unreadable
from ..schema import in_unit, is_bare, unit_named
from ..text import MAX_CHARACTERS, folded, listed, plain, quoted
from .cells import FOOTNOTE_MARKS
from .grid import MAX_PROSE_BYTES
from .places import ListFault

Meaning = tuple[str, ...]
"""One column fills these fields."""

LoneCell = Literal["name", "heading", "note"]
"""A note leaves the heading above it in force."""

_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")


@dataclass(frozen=True)
class Vocabulary:
    """A vocabulary says what one kind of list calls its columns."""

    meanings: Mapping[str, Sequence[Meaning]]
    """A folded header has the first of its meanings that no plainer header has taken."""
    needed: Sequence[str]
    distances: frozenset[str] = frozenset()
    large: frozenset[str] = frozenset()
    """Only these fields run into the hundreds."""
    several: frozenset[str] = frozenset()
    """A cell of these fields often lists several things."""
    shapes: Mapping[str, str] = field(default_factory=dict)
    """A row that has only spaces is parted by these patterns, by field or folded header."""
    most_bytes: int = MAX_PROSE_BYTES
    lone_cell: Callable[[str], LoneCell] = lambda text: "heading"
    """It says what the text is in a row that has nothing else."""

    def bare_distances(self, cells: Mapping[str, str], faults: Sequence[ListFault]) -> list[str]:
        """Neither these cells of a row nor their headers name a unit."""
        refused = {fault.field for fault in faults}
        distances = (text for name, text in cells.items() if name in self.distances - refused)
        return list(filter(is_bare, distances))


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    fields: Meaning
    remark: str = ""
    """Its header says this besides the column's name."""

    @cached_property
    def unit(self) -> str:
        return unit_symbol(self.remark)

    @property
    def has_unread_remark(self) -> bool:
        return bool(self.remark) and not self.unit

    def with_unit(self, distance: str) -> str:
        """A cell's own unit outranks the header's."""
        if not self.remark or not is_bare(distance):
            return distance
        if not self.unit:
            raise Unreadable(
                f"the header's {quoted(self.remark)} is no unit that is known here. "
                "Give feet, squares, metres or yards."
            )
        return in_unit(distance, self.unit)


@dataclass(frozen=True)
class Header:
    row: int
    cells: Sequence[str]
    columns: Sequence[Column]
    line: str = ""
    """A header of one row keeps that row's `line`."""

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(name for column in self.columns for name in column.fields)

    @cached_property
    def unused(self) -> list[int]:
        return sorted(set(range(len(self.cells))) - {column.index for column in self.columns})

    def title(self, index: int) -> str:
        """A column's title is its header or, where it has none, its letter."""
        return (self.cells[index] if index < len(self.cells) else "") or letters(index)

    def title_of(self, name: str) -> str:
        return next((column.header for column in self.columns if name in column.fields), name)

    def check_distinct(self) -> None:
        seen: dict[Meaning, Column] = {}
        for column in self.columns:
            first = seen.setdefault(column.fields, column)
            if first is not column:
                both = (f"{letters(one.index)} ({quoted(one.header)})" for one in (first, column))
                raise Unreadable(
                    f"columns {listed(both, 'and')} both give {listed(column.fields, 'and')}. "
                    "Remove or rename one."
                )


def read_header(vocabulary: Vocabulary, row: int, cells: Sequence[str]) -> Header:
    named = [
        (index, *found)
        for index, cell in enumerate(cells)
        if 0 < len(cell) <= MAX_CHARACTERS and (found := _named(vocabulary, cell))
    ]
    taken = {meanings[0] for _, meanings, _ in named if len(meanings) == 1}
    columns = [
        Column(
            index, cells[index], next((m for m in meanings if m not in taken), meanings[0]), said
        )
        for index, meanings, said in named
    ]
    return Header(row, cells, columns)


def stacked_titles(vocabulary: Vocabulary, upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A header's two rows become one. An upper title spans the blank cells to its right."""
    titles, group = [], ""
    for top, low in zip_longest(upper, lower, fillvalue=""):
        if low in ("", top) or (_bracketed(top) and _bracketed(top) == low.strip("()[]")):
            titles.append(top)
            group = ""
        elif unit_symbol(low) or low.startswith("("):
            titles.append(f"{top} ({low.strip('()[]')})")
        else:
            group = top or group
            titles.append(_title_in_group(vocabulary, group, low) or f"{top} {low}".strip())
    return titles


def _title_in_group(vocabulary: Vocabulary, group: str, title: str) -> str:
    """A distance keeps the unit of its group, as Short does beneath "Range (m)"."""
    if len(group + title) > MAX_CHARACTERS:
        return ""
    _, remark = _named(vocabulary, group) or ((), _bracketed(group))
    bare = _BRACKETS.sub("", group).removesuffix(remark).strip()
    for text in (f"{bare} {title}".strip(), f"{title} {bare}".strip(), title):
        if found := _named(vocabulary, text):
            inherits = remark and not found[1] and found[0][0][0] in vocabulary.distances
            return f"{text} ({remark})" if inherits else text
    return ""


def _bracketed(text: str) -> str:
    return " ".join(inner or square for inner, square in _BRACKETS.findall(text)).strip()


def unit_symbol(remark: str) -> str:
    """
    >>> unit_symbol("mètres"), unit_symbol("in ft."), unit_symbol("hexes")
    ('m', 'ft', '')
    """
    words = re.sub(r"^(in|en) ", "", plain(remark).strip("()[]"))
    unit = unit_named(_key(words))
    return unit.symbol if unit else ""


def letters(index: int) -> str:
    rest, last = divmod(index, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _named(vocabulary: Vocabulary, header: str) -> tuple[Sequence[Meaning], str] | None:
    """It gives what a header may mean, and its remark."""
    text = plain(header).rstrip(FOOTNOTE_MARKS)
    remark = _bracketed(text)
    bare = _BRACKETS.sub("", text).strip()
    # Folding would lose a remark made of signs, such as the ' for feet.
    if (folded(remark) or not remark) and (meanings := vocabulary.meanings.get(_key(text))):
        return meanings, ""
    if meanings := vocabulary.meanings.get(_key(bare)):
        return meanings, "" if vocabulary.meanings.get(_key(remark)) == meanings else remark
    for end in re.finditer(r"[ _,/]+", bare):
        meanings, rest = vocabulary.meanings.get(_key(bare[: end.start()])), bare[end.end() :]
        rest = rest.replace("_", " ")
        is_unit = unit_symbol(rest) or rest.startswith("in ")
        if meanings and meanings[0][0] in vocabulary.distances and is_unit:
            return meanings, rest
    return None


def _key(header: str) -> str:
    return folded(header) or header
