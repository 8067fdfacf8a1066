"""A list of guns is written so that a spreadsheet, and our own import, read it back unchanged."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from ..errors import InputError, Unreadable
from ..scenario import Scenario
from ..schema import Distance, Field, GunType, Text, Unit
from ..tables import BYTE_ORDER_MARK, check_cells, check_extent, check_size, guarded, read_header
from .columns import ESTIMATES, vocabulary
from .footnoted_dice import FOOTNOTED_DIE


def write_list(
    rule_set: type[Scenario], models: Iterable[GunType], unit: Unit | None = None
) -> str:
    """The CSV is to be saved as UTF-8. It opens with the mark that Excel needs for accents.

    Distances are in `unit`, which each names unless it is that of the rule set's book.
    """
    try:
        text = _written(rule_set, list(models), unit)
        check_size(len(text.encode()))
        check_extent(text)
    # Nothing is written that import would refuse.
    except Unreadable:
        raise InputError(
            "armoury", "these guns have too many notes for one list. A backup holds them all."
        ) from None
    return text


def _written(rule_set: type[Scenario], guns: list[GunType], unit: Unit | None) -> str:
    fields = rule_set.gun_fields()
    estimates = [ESTIMATES] * any(gun.house for gun in guns)
    headers = list({header: None for gun in guns for header, _ in gun.notes})
    check_cells(len(guns) * len([*fields, *estimates, *headers]))
    out = io.StringIO(newline="")
    # Every cell is quoted, or a spreadsheet that parts at semicolons finds a formula in "a;=1".
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    out.write(BYTE_ORDER_MARK + ",".join([*fields, *estimates]) + "," * bool(headers))
    writer.writerow(_note_header(rule_set, header) for header in headers)
    for gun in guns:
        notes = dict(gun.notes)
        figures = (
            _figure(field, gun.figures.get(name, ""), unit) for name, field in fields.items()
        )
        house = (" ".join(name for name in fields if name in gun.house) for _ in estimates)
        writer.writerow([*figures, *house, *(_note(notes.get(header, "")) for header in headers)])
    return out.getvalue()


def _figure(field: Field[Any], figure: str, unit: Unit | None) -> str:
    kind, is_text = field.kind, isinstance(field.kind, Text)
    if isinstance(kind, Distance) and figure and unit and unit is not kind.unit:
        # The unit goes in the cell, or a spreadsheet in German takes 4.5 for a date.
        return kind.spelt(kind.read(figure), unit)
    if not is_text and FOOTNOTED_DIE.search(figure):
        return f"{figure}+0"
    return guarded(figure if is_text else figure.removeprefix("+"), is_text=is_text)


def _note(note: str) -> str:
    """A whole number, such as a price, stays one that a spreadsheet can add up."""
    return guarded(note, is_text=not (note.isdecimal() and note[0] != "0" and len(note) < 10))


def _note_header(rule_set: type[Scenario], header: str) -> str:
    """A note must not come back as a figure."""
    is_figure = read_header(vocabulary(rule_set), 1, [header]).columns
    return guarded(f"Note: {header}" if is_figure else header, is_text=False)
