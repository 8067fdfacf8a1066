"""Commands open lists of guns or creatures here, and report what was wrong or guessed."""

import codecs
import sys
from collections.abc import Sequence
from pathlib import Path

from ..creature_lists import CreatureList
from ..errors import InputError
from ..schema import UNITS
from ..tables import CODE_PAGES, MAX_BYTES, ListFault, OpenedFile, open_file, refused_as
from ..text import counted, listed, quoted
from ..weapon_lists import Listing
from .layout import remark
from .request import Request, Setting, flag

MAX_FAULTS_SHOWN = 20

ENCODING = Setting(
    "encoding", "NAME", "The code page of a list that is not Unicode, such as windows-1250."
)
WITH_HIDDEN = Setting("with_hidden", None, "Read a workbook's hidden sheets, rows and columns too.")
SETTINGS = (ENCODING, WITH_HIDDEN)


def open_list(request: Request, field: str, path: str) -> OpenedFile:
    _code_page(request.setting("encoding"))
    return opened_list(request, field, read_file(field, path))


def opened_list(request: Request, field: str, data: bytes) -> OpenedFile:
    """--encoding takes the place of a guess. A file that needs none is read as it is."""
    code_page = _code_page(request.setting("encoding"))
    with_hidden = WITH_HIDDEN.name in request.settings
    with refused_as(field):
        file = open_file(data, with_hidden=with_hidden)
        if code_page and file.code_page:
            return OpenedFile(open_file(data, code_page).text)
    # These come first, as they may be why the list is refused.
    if file.hidden and not with_hidden:
        remark(f"{file.left_out} To read that too, add {flag(WITH_HIDDEN.name)}.")
    for text in file.cell_remarks:
        remark(text)
    return file


def check_faults(field: str, faults: Sequence[ListFault]) -> None:
    if faults:
        lines = [f"the list has {counted(len(faults), 'fault')}, so none of it was read."]
        lines += map(str, faults[:MAX_FAULTS_SHOWN])
        if len(faults) > MAX_FAULTS_SHOWN:
            lines.append(f"and {len(faults) - MAX_FAULTS_SHOWN:,} more.")
        raise InputError(field, "\n  ".join(lines))


def report(request: Request, file: OpenedFile, listing: Listing | CreatureList) -> None:
    if doubt := file.doubt(listing.names):
        remark(f"{doubt} If that is wrong, name its code page with --encoding=NAME.")
    units = request.rule_set.fields["units"].read(request.fields.get("units"))
    if units and UNITS[units] is not listing.unit and listing.bare_distance:
        remark(
            f"Distances with no unit, such as {quoted(listing.bare_distance)}, are read in "
            f"{listing.unit.symbol}. If they are in {units}, add ({UNITS[units].symbol}) to their "
            "column's header."
        )
    for text in listing.remarks:
        remark(text)


def _code_page(typed: str | None) -> str:
    """Any of Python's names for a code page will do."""
    if not typed:
        return ""
    known = {codecs.lookup(name).name: name for name in (*CODE_PAGES, "latin-1", "utf-8", "utf-16")}
    try:
        return known[codecs.lookup(typed).name]
    except (LookupError, ValueError):
        raise InputError(
            "encoding", f"{quoted(typed)} will not do. Give {listed(known.values())}."
        ) from None


def read_file(field: str, path: str, most: int = MAX_BYTES) -> bytes:
    """No more is read than it takes to see that a file is too large."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        # A shell leaves the ~ of --armoury=~/guns.csv alone.
        with (Path(path).expanduser() if path.startswith("~/") else Path(path)).open("rb") as file:
            return file.read(most + 1)
    except OSError as fault:
        raise InputError(
            field, f"cannot read {path!r}: {fault.strerror}. Give the path of a CSV or .xlsx file."
        ) from None
