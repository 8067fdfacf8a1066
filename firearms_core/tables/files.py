"""A file's bytes become text here."""

from dataclasses import dataclass

from ..errors import Unreadable
from ..text import quoted
from .grid import MAX_BYTES, check_size
from .workbook import is_workbook, workbook_text

CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western European (Mac)",
    "mac-latin2": "Central European (Mac)",
    "mac-cyrillic": "Cyrillic (Mac)",
    "cp850": "Western European (DOS)",
    "cp852": "Central European (DOS)",
    "cp866": "Cyrillic (DOS)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "koi8-r": "Cyrillic (KOI8-R)",
}
"""Spreadsheets save in these. The keys are the names of Python's codecs."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@dataclass(frozen=True)
class OpenedFile:
    text: str
    code_page: str = ""
    """It is a key of `CODE_PAGES` if the file does not say how its letters are stored."""
    hidden: str = ""
    """This names a workbook's hidden sheets, rows and columns."""
    cell_remarks: tuple[str, ...] = ()
    """These sentences name a workbook's dates and the text that is struck out in it."""

    def doubt(self, names: list[str]) -> str:
        """A sentence tells of the guess, if any of the names taken from the file depends on it."""
        doubtful = next((name for name in names if not name.isascii()), None)
        if not self.code_page or doubtful is None:
            return ""
        return (
            "The file does not say how its letters are stored. "
            f"Read as {CODE_PAGES[self.code_page]}, it gives {quoted(doubtful)}."
        )

    def remarks(self, names: list[str]) -> list[str]:
        """These are for a reader who has no way to pick another code page."""
        doubt = self.doubt(names)
        return [
            *[f"{doubt} If that is wrong, save it as CSV UTF-8."] * bool(doubt),
            *[self.left_out] * bool(self.hidden),
            *self.cell_remarks,
        ]

    @property
    def left_out(self) -> str:
        return self.hidden and f"Hidden in the workbook, and left out: {self.hidden}."


def opened(source: str | bytes) -> OpenedFile:
    return OpenedFile(source) if isinstance(source, str) else open_file(source)


def open_file(data: bytes, code_page: str = "", *, with_hidden: bool = False) -> OpenedFile:
    """A workbook's text is its cells, parted by tabs."""
    check_size(len(data))
    if is_workbook(data):
        text, hidden, remarks = workbook_text(data, with_hidden)
        return OpenedFile(text, hidden=hidden, cell_remarks=remarks)
    encoding = code_page or _detected(data)
    try:
        return OpenedFile(data.decode(encoding), encoding if encoding in CODE_PAGES else "")
    except UnicodeError:
        cause = (
            f"cannot be {CODE_PAGES.get(code_page, code_page)}"
            if code_page
            else "is cut short or damaged"
        )
        raise Unreadable(f"the file {cause}. Save it again as CSV UTF-8.") from None


def _detected(data: bytes) -> str:
    # It is imported here so that the page need not fetch it until a file is opened.
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=MAX_BYTES,
        compat_names=False,
        include_encodings=[*_UNICODE, *CODE_PAGES],
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise Unreadable(
            "this is neither text nor an .xlsx workbook. If it is an .xls, .ods or .numbers file, "
            "save the sheet as CSV or .xlsx, or copy its rows and paste them."
        )
    return encoding
