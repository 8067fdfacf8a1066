"""A whole list of guns is read here."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from ..errors import Unreadable
from ..reading.gun_ids import Ids
from ..rules import RULE_SETS
from ..scenario import Scenario
from ..schema import GunType, Unit
from ..tables import (
    Header,
    ListContents,
    ListFault,
    ListRecord,
    Mends,
    OpenedFile,
    every_row,
    first_few,
    open_file,
    opened,
    read_contents,
    refused_as,
)
from ..text import counted, listed, quoted
from .columns import vocabulary
from .drafts import GunDraft, draft_guns
from .estimates import BELT
from .rows import GunRow, check_row

MAX_GUNS = 5000


@dataclass(frozen=True)
class Listing:
    """With any fault there are no models: the included rows come in whole or not at all."""

    rule_set: type[Scenario]
    taken: Collection[str]
    file: OpenedFile
    contents: ListContents
    drafts: Sequence[GunDraft]
    checked: Sequence[GunRow]
    """Each row is checked by itself here, and against the others in `rows`."""
    unit: Unit
    """A distance that names no unit is in this one."""

    def mended(self, mends: Mends) -> "Listing":
        """Only the rows that changed are read again."""
        rows = list(self.checked)
        for index, cells in mends.cells.items():
            rows[index] = check_row(self.rule_set, self.drafts[index], cells, self.unit)
        for index, included in mends.included.items():
            rows[index] = replace(rows[index], included=included)
        return replace(self, checked=rows)

    @cached_property
    def rows(self) -> tuple[GunRow, ...]:
        return tuple(_with_clashes(self.checked, self.drafts))

    @cached_property
    def faults(self) -> tuple[ListFault, ...]:
        return tuple(fault for row in self.rows if row.included for fault in row.faults)

    @cached_property
    def guns(self) -> dict[str, GunRow]:
        """The sound, included rows go by name. A row that is repeated counts once."""
        guns: dict[str, GunRow] = {}
        for row in self.rows:
            if row.included and not row.faults:
                guns.setdefault(row.figures["name"], row)
        return guns

    @cached_property
    def models(self) -> tuple[GunType, ...]:
        ids = Ids(self.rule_set, self.taken)
        return tuple(
            GunType(ids.new(name), row.figures, row.estimated, row.notes)
            for name, row in ({} if self.faults else self.guns).items()
        )

    @property
    def remarks(self) -> list[str]:
        """They say what was estimated, guessed or left out."""
        sound = [row for row in self.rows if row.included and not row.faults]
        repeats = [row for row in sound if self.guns[row.figures["name"]] is not row]
        unfit = [
            row
            for row, draft in zip(self.rows, self.drafts, strict=True)
            if draft.lacks and row.faults and not row.included
        ]
        headers = list({quoted(header): None for row in sound for header, _ in row.notes})
        belts = [
            row
            for row, draft in zip(self.rows, self.drafts, strict=True)
            if draft.has_belt and "capacity" in row.estimated and row.included
        ]
        sentences = {
            f"Belts taken to hold {BELT}, and marked as house values": _named(belts),
            "Rows left out, as they have no figure where a gun needs one": _named(unfit),
            "Rows that repeat an earlier one": _named(repeats),
            "Kept as notes": headers and first_few(headers),
        }
        return [
            *["The list has a header row, but no guns beneath it."] * (not self.rows),
            *self.file.remarks(self.names),
            *_estimates(self.rule_set, list(self.guns.values())),
            *(f"{lead}: {names}." for lead, names in sentences.items() if names),
            *self.contents.remarks,
        ]

    @cached_property
    def bare_distance(self) -> str:
        """This is the list's first distance whose meaning depends on `unit`, if there is one."""
        bare = vocabulary(self.rule_set).bare_distances
        return next((text for draft in self.drafts for text in bare(draft.typed, draft.faults)), "")

    @property
    def names(self) -> list[str]:
        """This text is kept as it is written. The guns' names come first."""
        return [
            *(row.cells.get(name, "") for name in ("name", "ammunition") for row in self.rows),
            *(text for row in self.rows for note in row.notes for text in note),
        ]


def decode(data: bytes, *, with_hidden: bool = False) -> str:
    with refused_as("armoury"):
        return open_file(data, with_hidden=with_hidden).text


def read_list(
    rule_set: type[Scenario],
    source: str | bytes,
    taken: Collection[str] = (),
    unit: Unit | None = None,
) -> Listing:
    """`source` is pasted text, or a file's bytes. The guns' ids avoid those in `taken`.

    A distance that names no unit is in `unit`, or else in that of the rule set's book.
    """
    unit = unit or rule_set.range_kind().unit
    with refused_as("armoury"):
        file = opened(source)
        contents = _contents(rule_set, file, unit, MAX_GUNS)
        if not contents.headers:
            reason = _for_other_rules(rule_set, file, contents) or _lack(rule_set, contents)
            raise Unreadable(f"{reason} {file.left_out}".strip())
        drafts = draft_guns(rule_set, contents)
        if len(drafts) > MAX_GUNS:
            raise Unreadable(f"the list has over {MAX_GUNS:,} guns. Split it.")
        rows = [check_row(rule_set, draft, {}, unit) for draft in drafts]
        is_all_wrong = rows and all(row.faults for row in rows)
        if is_all_wrong and (reason := _for_other_rules(rule_set, file, contents)):
            raise Unreadable(reason)
    return Listing(rule_set, taken, file, contents, drafts, rows, unit)


def _contents(rule_set: type[Scenario], file: OpenedFile, unit: Unit, most: int) -> ListContents:
    def check(record: ListRecord) -> GunRow:
        return check_row(
            rule_set, draft_guns(rule_set, ListContents(records=[record]))[0], {}, unit
        )

    return read_contents(file.text, vocabulary(rule_set), check, most)


def _lack(rule_set: type[Scenario], contents: ListContents) -> str:
    needed, header = vocabulary(rule_set).needed, contents.nearest
    if header is None or len(header.fields) < 2:
        return (
            f"no row names the columns. Put one above the guns, with {listed(needed, 'and')}, "
            "parted by commas, semicolons or tabs."
        )
    missing = (name for name in needed if name not in header.fields)
    return (
        f"row {header.row} has no column for {listed(missing)}. "
        f"A list for the {rule_set.rules} rules needs {listed(needed, 'and')}."
    )


def _for_other_rules(rule_set: type[Scenario], file: OpenedFile, contents: ListContents) -> str:
    """Another rule set is named if it understands more of the list's columns."""
    ours = max((len(header.columns) for header in contents.headers), default=0)
    headers: dict[type[Scenario], Header] = {}
    for other in RULE_SETS.values():
        with suppress(Unreadable):
            theirs = _contents(other, file, other.range_kind().unit, 0).headers
            if other is not rule_set and theirs and len(theirs[0].columns) > ours:
                headers[other] = theirs[0]
    if not headers:
        return ""
    best = max(headers, key=lambda other: len(headers[other].columns))
    return (
        f"this list has the columns of the {best.rules} rules ({best.title}), not of the "
        f"{rule_set.rules} rules. Change the rules, and import it there."
    )


def _with_clashes(rows: Sequence[GunRow], drafts: Sequence[GunDraft]) -> Iterator[GunRow]:
    first: dict[str, GunRow] = {}
    for row, draft in zip(rows, drafts, strict=True):
        is_sound = row.included and not row.faults
        earlier = first.setdefault(row.figures["name"], row) if is_sound else row
        if earlier is row or (earlier.figures, earlier.notes) == (row.figures, row.notes):
            yield row
            continue
        reason = (
            f"{earlier.place} has another gun called {quoted(row.figures['name'])}. Rename one."
        )
        fault = ListFault(row.place, draft.record.header.title_of("name"), reason, "name")
        yield replace(row, faults=(fault,))


def _estimates(rule_set: type[Scenario], rows: Sequence[GunRow]) -> Iterator[str]:
    """Each sentence counts only the guns that lacked the figures which it names."""
    for names in dict.fromkeys(row.borrowed for row in rows if row.borrowed):
        lacking = [row for row in rows if row.borrowed == names]
        likes = [f"{quoted(row.figures['name'])} from the {row.like}" for row in lacking]
        yield (
            f"{listed((rule_set.fields[name].label for name in names), 'and')}: estimated, and "
            f"marked as house values, for {counted(len(lacking), 'gun')}, each from the built-in "
            f"gun nearest in damage: {first_few(likes)}."
        )


def _named(rows: Sequence[GunRow]) -> str:
    return every_row([(row.place, row.cells.get("name", "")) for row in rows]) if rows else ""
