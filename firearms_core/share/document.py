"""A card or a handout is plain data until it is given a wiki's markup."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading."""

    caption: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    links: tuple[str, ...] = ()
    """If the rows' headings are links, they lead to these addresses."""


@dataclass(frozen=True)
class Document:
    name: str
    rules: str
    figures: tuple[tuple[str, str], ...]
    tables: tuple[Table, ...]
    notes: tuple[str, ...]
    fragment: str
    link: str | None
    """It is the calculator's address with `fragment`, if the site is known."""

    link_text: ClassVar[str]
