"""A list holds headers, the rows beneath them, and what was passed over."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..text import quoted
from .fit import Misfit
from .headers import Header, letters
from .places import STRUCK_OR_HIDDEN, ListPlace, ListRow, every_row, first_few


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
    doubt: Misfit | None = None
    """If any of its cells is faulty, the row is out of line for this reason."""

    def out_of_line(self, misfit: Misfit) -> "ListRecord":
        """Any cell may stand under another's header. The name is kept, to tell the row by."""
        names = {column.index for column in self.header.columns if column.fields == ("name",)}
        cells = [cell if index in names else "" for index, cell in enumerate(self.cells)]
        return replace(self, cells=cells, references=(), misfit=misfit, doubt=None)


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

    def with_doubts_borne_out(self, rows: Sequence[ListRow]) -> "ListContents | None":
        """Each doubtful record whose row has a fault is put out of line, if there is any such."""
        faulty = {row.place for row in rows if row.faults and row.included}
        records = [
            one.out_of_line(one.doubt) if one.doubt and one.place in faulty else one
            for one in self.records
        ]
        return None if records == self.records else replace(self, records=records)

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
        return [f"{lead}: {names}." for lead, names in sentences.items() if names]
