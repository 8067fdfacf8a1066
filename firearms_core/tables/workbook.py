"""An .xlsx workbook becomes text, so that it is previewed and mended like any other list."""

import csv
import io
import re
import warnings
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import Unreadable
from ..text import quoted
from .grid import check_cells, check_size
from .headers import letters
from .places import STRUCK_OR_HIDDEN, first_few
from .sheets import Sheet, SheetCell, read_sheets

_SHEET_LINE = re.compile(r"^sheet=(.*)\n?", re.MULTILINE)


class WorkbookText(NamedTuple):
    text: str
    hidden: str
    remarks: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_text(data: bytes, with_hidden: bool) -> WorkbookText:
    """Where several sheets show anything, each follows a line that names it."""
    sheets = _filled_sheets(data)
    is_one_of_several = len(sheets) > 1
    hidden: list[str] = []
    struck, dates, texts = [], [], {}
    for sheet in sheets:
        of = f" of {quoted(sheet.name)}" * is_one_of_several
        hidden += _hidden_parts(sheet, of)
        rows = _rows(sheet, with_hidden)
        for number, row in rows.items():
            for column, cell in row.items():
                if cell.struck:
                    struck.append(f"{_address(column, number)}{of} ({quoted(cell.struck)})")
                elif cell.is_date:
                    dates.append(f"{_address(column, number)}{of} ({cell.text})")
        if rows:
            texts[sheet.name] = _tabbed(rows)
            check_size(sum(map(len, texts.values())))
    sentences = {
        STRUCK_OR_HIDDEN: struck,
        "Cells that the workbook holds as dates, which may have been typed as figures": dates,
    }
    return WorkbookText(
        "".join(f"sheet={name}\n" * (len(texts) > 1) + text for name, text in texts.items()),
        first_few(hidden) if hidden else "",
        tuple(f"{lead}: {first_few(names)}." for lead, names in sentences.items() if names),
    )


def sheet_texts(text: str) -> list[tuple[str, str]]:
    """Each sheet that `workbook_text` wrote gives its name and text. Other text is one sheet."""
    if not _SHEET_LINE.match(text):
        return [("", text)]
    parts = _SHEET_LINE.split(text)
    return list(zip(map(str.strip, parts[1::2]), parts[2::2], strict=True))


def _filled_sheets(data: bytes) -> list[Sheet]:
    try:
        # openpyxl warns of each feature that it would lose on saving, and nothing is saved.
        with warnings.catch_warnings(action="ignore"):
            return [sheet for sheet in read_sheets(data) if sheet.rows]
    except (Unreadable, ImportError):
        raise
    # openpyxl has no error of its own for a damaged file: whatever its parsers raise comes out.
    except Exception:
        raise Unreadable(
            "this is not an .xlsx workbook, or it is damaged. If it is an .ods or .numbers file, "
            "save the sheet as CSV or .xlsx, or copy its rows and paste them."
        ) from None


def _hidden_parts(sheet: Sheet, of: str) -> Iterator[str]:
    """A row or a column is named with its first cell. Rows come last, as a filter hides many."""
    if sheet.is_hidden:
        yield f"the sheet {quoted(sheet.name)}"
        return
    columns: dict[int, str] = {}
    for number, row in sheet.rows.items():
        for column, cell in row.items():
            if column in sheet.hidden_columns:
                columns.setdefault(column, cell.text)
            elif cell.is_hidden:
                yield f"cell {_address(column, number)}{of}"
    for column, text in sorted(columns.items()):
        yield f"column {letters(column - 1)}{of} ({quoted(text)})"
    for number in sorted(sheet.hidden_rows & sheet.rows.keys()):
        row = sheet.rows[number]
        yield f"row {number}{of} ({quoted(row[min(row)].text)})"


def _rows(sheet: Sheet, with_hidden: bool) -> dict[int, dict[int, SheetCell]]:
    """A merged cell is repeated in each row that it covers, unless that row holds nothing else."""
    if sheet.is_hidden and not with_hidden:
        return {}
    numbers, copies = sorted(sheet.rows), 0
    rows = {number: dict(sheet.rows[number]) for number in numbers}
    for column, first, last in sheet.merged:
        if cell := rows.get(first, {}).get(column):
            for number in numbers[bisect(numbers, first) : bisect(numbers, last)]:
                check_cells(copies := copies + 1)
                rows[number][column] = cell
    if with_hidden:
        return rows
    shown = {
        number: {
            column: cell
            for column, cell in row.items()
            if column not in sheet.hidden_columns and not cell.is_hidden
        }
        for number, row in rows.items()
        if number not in sheet.hidden_rows
    }
    return {number: row for number, row in shown.items() if row}


def _tabbed(rows: dict[int, dict[int, SheetCell]]) -> str:
    """Whatever is left out leaves a gap, so that the rest keeps its row numbers and letters."""
    columns = range(1, max(map(max, rows.values())) + 1)
    check_cells(len(columns) * len(rows) + max(rows))
    check_size(sum(len(cell.text) for row in rows.values() for cell in row.values()))
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(
        [row[column].text if column in row else "" for column in columns] if row else []
        for row in map(rows.get, range(1, max(rows) + 1))
    )
    return out.getvalue()


def _address(column: int, row: int) -> str:
    return f"{letters(column - 1)}{row}"
