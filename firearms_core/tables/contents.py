"""A list holds headers, the rows beneath them, and what was passed over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..text import quoted
from .fit import Misfit
from .headers import Header, letters
from .places import STRUCK_OR_HIDDEN, ListPlace, every_row, first_few


@dataclass(frozen=True)
class ListRecord:
    """A record is one row of a list, with its ditto marks filled in."""

    place: ListPlace
    header: Header
    cells: Sequence[str]
    heading: str
    """It is the last row of a single cell above the record, or else its table's title."""
    references: Sequence[str]
    """Its cells had these footnote marks."""
    misfit: Misfit | None = None
    """A row that is out of line with the header has no figures."""
    doubt: str = ""
    """This text is read as two cells, though it would do as one."""

    def out_of_line(self, misfit: Misfit) -> "ListRecord":
        """Any cell may stand under another's header. The name is kept, to tell the row by."""
        names = {column.index for column in self.header.columns if column.fields == ("name",)}
        cells = [cell if index in names else "" for index, cell in enumerate(self.cells)]
        return replace(self, cells=cells, references=(), misfit=misfit)


@dataclass
class ListContents:
    """Every row beneath a header is a record, or is named in `skipped`."""

    headers: list[Header] = field(default_factory=list)
    records: list[ListRecord] = field(default_factory=list)
    skipped: list[tuple[ListPlace, str]] = field(default_factory=list)
    unshown: list[tuple[ListPlace, str]] = field(default_factory=list)
    footnotes: dict[str, str] = field(default_factory=dict)
    other_tables: list[str] = field(default_factory=list)
    """These sheets and tables lack a needed column."""
    nearest: Header | None = None
    """Of their rows, this one is most like a header."""
    unreached: list[str] = field(default_factory=list)
    """Each of these titles ends a header that is longer than all its rows."""

    @property
    def remarks(self) -> list[str]:
        """They say what was passed over."""
        remarked = (column for header in self.headers for column in header.columns)
        unread = {quoted(column.header): 0 for column in remarked if column.has_unread_remark}
        unheaded = {
            letters(column.index): 0
            for header in self.headers
            for column in header.columns
            if not header.cells[column.index]
        }
        sentences = {
            "Names are taken from the column with no header": ", ".join(unheaded),
            "Rows skipped as headings or notes": self.skipped and every_row(self.skipped),
            STRUCK_OR_HIDDEN: self.unshown and every_row(self.unshown),
            "Sheets or tables that lack a needed column": self.other_tables
            and first_few([quoted(title) for title in self.other_tables]),
            "Headers read without their brackets": unread and first_few(list(unread)),
        }
        found = [f"{lead}: {names}." for lead, names in sentences.items() if names]
        return [*self._doubts(), *found]

    def _doubts(self) -> Iterator[str]:
        if rows := [(record.place, record.doubt) for record in self.records if record.doubt]:
            yield (
                f"Read as two cells in row{'s' * (len(rows) > 1)} {every_row(rows)}. "
                "If that is one cell, put double quotes around it."
            )
        if self.unreached:
            yield (
                f"No row reaches the column {first_few([quoted(one) for one in self.unreached])}. "
                "If a title before it is split in two, put double quotes around that title."
            )
