"""The sheets of an .xlsx workbook are read with the parser inside openpyxl.

Its public readers will not do. The quick one knows nothing of hidden or merged cells, and both make
an object for each empty cell of a range.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import Unreadable
from .cells import raised
from .grid import check_cells
from .number_formats import shown_number, shown_string

MAX_UNPACKED_BYTES = 20_000_000

_STRICT_NAMESPACE = re.compile(
    rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/"
)
_LAST_COLUMN = 16_384


class SheetCell(NamedTuple):
    text: str
    struck: str = ""
    """This part of the cell is struck out, and is not in `text`."""
    is_date: bool = False
    is_hidden: bool = False


@dataclass
class Sheet:
    """Rows and columns count from 1, and only cells that hold something are kept."""

    name: str
    is_hidden: bool
    rows: dict[int, dict[int, SheetCell]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """Each merged cell is given by its first column, its first row and its last row."""


def read_sheets(data: bytes) -> Iterator[Sheet]:
    # It is imported here so that the page need not fetch it until a workbook is opened.
    import openpyxl

    book = openpyxl.load_workbook(
        _in_usual_namespaces(data), read_only=True, keep_links=False, rich_text=True
    )
    return (_read_sheet(sheet) for sheet in book.worksheets)


def _in_usual_namespaces(data: bytes) -> io.BytesIO:
    """Excel's "Strict Open XML" has the same parts under namespaces that openpyxl does not know."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out, "w") as copy:
        # zipfile never unpacks more of a part than the size that is declared here.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Unreadable(
                f"the workbook unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB. "
                "Save just the list's sheet, as CSV or as a workbook of its own."
            )
        usual = rb"http://schemas.openxmlformats.org/\1/2006/"
        for part in archive.infolist():
            copy.writestr(part.filename, _STRICT_NAMESPACE.sub(usual, archive.read(part)))
    return out


def _read_sheet(source: Any) -> Sheet:
    from openpyxl.cell.read_only import ReadOnlyCell

    sheet, count = Sheet(source.title, source.sheet_state != "visible"), 0
    parser = _parser(source)
    for number, cells in parser.parse():
        for cell in cells:
            if cell["value"] is not None:
                check_cells(count := count + 1)
                shown = _shown(ReadOnlyCell(source, **cell))
                if shown.text or shown.struck:
                    sheet.rows.setdefault(number, {})[cell["column"]] = shown
    for number, row in parser.row_dimensions.items():
        if _is_hidden(row, "ht"):
            sheet.hidden_rows.add(int(number))
    for group in parser.column_dimensions.values():
        if _is_hidden(group, "width"):
            last = min(int(group.get("max", group["min"])), _LAST_COLUMN)
            sheet.hidden_columns.update(range(int(group["min"]), last + 1))
    merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
    sheet.merged = [(area.min_col, area.min_row, area.max_row) for area in merged]
    return sheet


def _parser(source: Any) -> Any:
    from openpyxl.worksheet import _reader

    class ResultParser(_reader.WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            cell = super().parse_cell(element)
            # A formula that was never worked out must not pass for a blank.
            is_blank = cell["value"] is None and cell["data_type"] == "n"
            if is_blank and element.find(_reader.FORMULA_TAG) is not None:
                cell["value"] = "=?"
            return cell

    book = source.parent
    return ResultParser(
        source._get_source(),
        source._shared_strings,
        data_only=True,
        epoch=book.epoch,
        date_formats=book._date_formats,
        timedelta_formats=book._timedelta_formats,
        rich_text=True,
    )


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


def _shown(cell: Any) -> SheetCell:
    value, number_format, is_date = cell.value, cell.number_format, cell.data_type == "d"
    if isinstance(value, bool):
        value = str(value).upper()
    elif isinstance(value, int | float):
        value = shown_number(value, number_format)
    elif isinstance(value, str):
        value = shown_string(value, number_format)
    elif is_date:
        # In its own format, as 10-20-26, a date could pass for a sum.
        value = str(value).removesuffix(" 00:00:00")
    kept, struck = "", ""
    for run in [value] if isinstance(value, str) else value:
        font = getattr(run, "font", None)
        if (font or cell.font).strike:
            struck, kept = struck + str(run), kept + " "
        else:
            kept += raised(str(run)) if font and font.vertAlign == "superscript" else str(run)
    return SheetCell(_one_line(kept), _one_line(struck), is_date, number_format == ";;;")


def _one_line(text: str) -> str:
    """A workbook writes a carriage return as _x000D_, and may write an emoji as two such codes."""
    from openpyxl.utils.escape import unescape

    joined = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(re.sub(r"[\x00-\x1f]", " ", joined).split())
