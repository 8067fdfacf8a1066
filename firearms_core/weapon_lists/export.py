"""Writing a list of guns that a spreadsheet, and our own import, read back unchanged."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from ..scenario import Scenario
from ..schema import Distance, Field, GunType, Text, Unit
from ..tables import BYTE_ORDER_MARK, guarded, read_header
from .columns import ESTIMATES, vocabulary


def write_list(
    rule_set: type[Scenario], models: Iterable[GunType], unit: Unit | None = None
) -> str:
    """CSV to be saved as UTF-8. It opens with the mark without which Excel garbles accents.

    Distances are in `unit`, which each names unless it is that of the rule set's book.
    """
    fields, guns = rule_set.gun_fields(), list(models)
    estimates = [ESTIMATES] * any(gun.house for gun in guns)
    headers = list({header: None for gun in guns for header, _ in gun.notes})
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
        # In the cell and not the header, or a spreadsheet in German takes 4.5 for a date.
        return kind.spelt(kind.read(figure), unit)
    return guarded(figure if is_text else figure.removeprefix("+"), is_text=is_text)


def _note(note: str) -> str:
    """A whole number, such as a price, stays one that a spreadsheet can add up."""
    return guarded(note, is_text=not (note.isdecimal() and note[0] != "0" and len(note) < 10))


def _note_header(rule_set: type[Scenario], header: str) -> str:
    """A note must not come back as a figure."""
    is_figure = read_header(vocabulary(rule_set), 1, [header]).columns
    return guarded(f"Note: {header}" if is_figure else header, is_text=False)
