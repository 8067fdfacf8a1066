"""Messages say where in a list something was wrong or left out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from ..errors import InputError, Unreadable
from ..text import listed, quoted

MAX_NAMED = 10
STRUCK_OR_HIDDEN = "Text that is struck out or not shown, and so is not used"


@dataclass(frozen=True)
class ListPlace:
    row: int
    sheet: str = ""
    is_line: bool = False
    """It is where a stat block begins, which has no rows or columns."""

    def __str__(self) -> str:
        sheet = f" of {quoted(self.sheet)}" if self.sheet else ""
        return f"{'line' if self.is_line else 'row'} {self.row}{sheet}"


@dataclass(frozen=True)
class ListFault:
    """`column` is as the list's header spells it."""

    place: ListPlace
    column: str
    reason: str
    field: str = ""
    """It is blank for a fault of the whole row."""

    @property
    def row(self) -> int:
        return self.place.row

    def __str__(self) -> str:
        if self.place.is_line:
            return f"the block at {self.place}, {self.field}: {self.reason}"
        name = f" ({self.field})" if self.field not in ("", self.column) else ""
        return f"{self.place}, column {quoted(self.column)}{name}: {self.reason}"


@dataclass(frozen=True, kw_only=True)
class ListRow:
    """A preview shows one of these for each gun or creature."""

    place: ListPlace
    cells: Mapping[str, str]
    """Each field has what the list or the player gave, or else its estimate."""
    estimated: frozenset[str] = frozenset()
    faults: tuple[ListFault, ...] = ()
    unread: frozenset[str] = frozenset()
    """The row comes in without these fields, whose cells could not be read."""
    included: bool = True


@dataclass(frozen=True)
class Mends:
    """The player's changes to a preview are kept by each row's position among its rows."""

    cells: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    included: Mapping[int, bool] = field(default_factory=dict)


@contextmanager
def refused_as(name: str) -> Iterator[None]:
    """A whole list that cannot be read is refused on the setting that named it."""
    try:
        yield
    except Unreadable as fault:
        raise InputError(name, str(fault)) from None


def first_few(names: Sequence[str]) -> str:
    more = [f"{len(names) - MAX_NAMED:,} more"] if len(names) > MAX_NAMED else []
    return listed([*names[:MAX_NAMED], *more], "and")


def every_row(rows: Sequence[tuple[ListPlace, str]]) -> str:
    """The first few rows are named with their text, and the rest by number."""
    names = [f"{_number(place)} ({quoted(text)})" for place, text in rows[:MAX_NAMED]]
    rest = enumerate(place for place, _ in rows[MAX_NAMED:])
    for _, run in groupby(rest, key=lambda pair: (pair[1].sheet, pair[1].row - pair[0])):
        first, *others = (place for _, place in run)
        names.append(f"{first.row} to {_number(others[-1])}" if others else _number(first))
    return listed(names, "and")


def _number(place: ListPlace) -> str:
    return str(place).removeprefix("row ")
