"""A spreadsheet's rows become drafts of creatures."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from ..errors import Unreadable
from ..scenario import Scenario
from ..tables import NONE, Column, ListFault, ListRecord
from ..text import folded, quoted
from .columns import ROW_NUMBER, SAVES, VOCABULARY, Draft, side_of_heading

_HAS_DEFENCES = "suppress"
"""Under these rules Fortitude, Reflex and Will with no sign are defences, and not saves."""
_TIMES = re.compile(r"^(\d+) ?[x×] | \(?[x×] ?(\d+)\)?$")
"""Unlike a stat block's title, a row needs the x: `Cultist (2)` may just be the second one."""


def draft_rows(records: Sequence[ListRecord], rule_set: type[Scenario]) -> list[Draft]:
    drafts = []
    for _, run in groupby(records, key=lambda record: id(record.header)):
        table = list(run)
        numbering = _row_numbering(table)
        for record in table:
            side = side_of_heading(record.heading)
            draft = _draft(record, numbering, rule_set)
            if numbering is None and (title := _may_number_rows(record, table)):
                draft.guesses.append(
                    f"{quoted(title)} is taken for the number of copies. If it numbers the "
                    "rows, head it Row."
                )
            if sum(map(bool, draft.cells.values())) == 1 and not record.misfit:
                draft.guesses.append("It has only a name. Leave it out if that is a heading.")
            if side and not draft.cells.get("side"):
                draft.cells["side"] = side
            drafts.append(draft)
    return drafts


def _row_numbering(table: Sequence[ListRecord]) -> int | None:
    """A column may be headed like a number of copies, but only number the rows."""
    columns = {column.fields[0]: column for column in table[0].header.columns}
    if (column := _counting_column(table[0])) is None:
        return None
    cells = [(record.heading, record.cells[column.index].rstrip(".)")) for record in table]
    numbered = [(heading, int(cell)) for heading, cell in cells if re.fullmatch(r"\d{1,6}", cell)]
    numbers = [number for _, number in numbered]
    steps = [b - a for (one, a), (other, b) in pairwise(numbered) if one == other or b != 1]
    is_first, is_short = column.index < columns["name"].index, _is_short(column)
    if is_first and is_short:
        is_shuffled = sorted(numbers) == list(range(1, len(numbers) + 1))
        is_numbering = len(numbers) > 1 and (is_shuffled or all(step > 0 for step in steps))
    else:
        is_counting = len(numbers) > 2 and numbers[0] == 1 and set(steps) <= {1}
        is_numbering = is_counting and (is_first or is_short)
    return column.index if is_numbering else None


def _may_number_rows(record: ListRecord, table: Sequence[ListRecord]) -> str:
    """It gives the title of the column that multiplies this row, if that may be a mistake."""
    column = _counting_column(record)
    if column is None or record.cells[column.index] in ("", "1"):
        return ""
    is_counting = [one.cells[column.index] for one in table[:3]] == ["1", "2"]
    return column.header if is_counting or (column.index == 0 and _is_short(column)) else ""


def _counting_column(record: ListRecord) -> Column | None:
    """Unlike Qty, these titles fit both a number of copies and a row's number."""
    copies = (column for column in record.header.columns if column.fields == ("copies",))
    return next((one for one in copies if folded(one.header) in ("", "no", "number")), None)


def _is_short(column: Column) -> bool:
    return folded(column.header) in ("", "no")


def _draft(record: ListRecord, numbering: int | None, rule_set: type[Scenario]) -> Draft:
    draft, header = Draft(record.place), record.header
    for column in header.columns:
        (name,), cell = column.fields, record.cells[column.index]
        if column.index == numbering or name == ROW_NUMBER:
            draft.not_used.append(f"{quoted(column.header)}, which numbers the rows")
            continue
        if name in SAVES and rule_set.rules == _HAS_DEFENCES and cell[:1].isdigit():
            draft.not_used.append(quoted(column.header))
            continue
        draft.titles[name] = column.header
        draft.cells[name] = "" if cell is NONE else cell
        try:
            if name in VOCABULARY.distances:
                draft.cells[name] = column.with_unit(draft.cells[name])
        except Unreadable as fault:
            draft.faults.append(ListFault(record.place, column.header, str(fault), name))
    if not draft.cells.get("copies") and (times := _TIMES.search(draft.cells["name"])):
        draft.cells |= {"name": _TIMES.sub("", times.string, 1), "copies": times[1] or times[2]}
    draft.not_used += [quoted(header.title(at)) for at in header.unused if record.cells[at]]
    if record.misfit:
        draft.faults = [ListFault(record.place, *record.misfit)]
    return draft
