"""A handout has a group's house rules, and its armoury in tables that fit a sheet of paper."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..engine import HOUSE
from ..reading import link, read_weapon
from ..scenario import Scenario
from ..schema import Choice, Field, GunType, Several
from ..text import listed
from .document import Document, Table
from .figures import (
    HOUSE_MARK,
    fragment_to_fire,
    gun_alone,
    gun_notes,
    house_rule_tables,
    is_figure,
)

DEFAULT_TITLE = "Armoury"
SHEET_WIDTH = 96
"""An upright sheet of A4 or Letter holds this many characters across at 9 pt."""
NOTE_WIDTH = 22
"""A longer note wraps. The print styles break a longer word."""

_ColumnCells = tuple[str, ...]
"""The heading comes first, and then a cell for each gun."""


class Handout(Document):
    link_text = "Open the calculator"


def make_handout(
    rules: Scenario, gun_types: Iterable[GunType], site: str | None, title: str = DEFAULT_TITLE
) -> Handout:
    """Of `rules`, only the rule set and the house rules count. Without `site` nothing is linked."""
    rule_set = type(rules)
    house_rules = {name: getattr(rules, name) for name in rules.house_rules()}
    guns = [rule_set(gun_type, house_rules) for gun_type in gun_types]
    start = rule_set(read_weapon(rule_set, None), house_rules)
    fragment = link.fragment(start)

    notes = list(_key(guns))
    if not house_rules:
        notes.append("There are no house rules.")
    elif site:
        notes.append("Every link opens the calculator with these house rules.")
    return Handout(
        " ".join(title.split()) or DEFAULT_TITLE,
        rules.title,
        (),
        (*(_gun_tables(guns, site) if guns else ()), *house_rule_tables(start)),
        tuple(notes),
        fragment,
        f"{site}#{fragment}" if site else None,
    )


def _gun_tables(guns: Sequence[Scenario], site: str | None) -> Iterator[Table]:
    """Each gun has a row. Notes that do not fit beside its figures get tables of their own."""
    names = ("Gun", *(gun.name for gun in guns))
    figures = [(f.label, *(_cell(gun, n) for gun in guns)) for n, f in _columns(guns).items()]
    cells = list(map(_notes_by_header, guns))
    headers = dict.fromkeys(header for own in cells for header in own)
    notes = [(header, *(own.get(header, "") for own in cells)) for header in headers]
    if sum(map(_least_width, figures)) + sum(map(_width, [names, *notes])) <= SHEET_WIDTH:
        figures, notes = [*figures, *notes], []
    head, *rows = zip(names, *figures, strict=True)
    links = tuple(f"{site}#{fragment_to_fire(gun_alone(gun))}" for gun in guns) if site else ()
    yield Table("Guns", head, tuple(rows), links)
    for number, columns in enumerate(_sheets(notes, SHEET_WIDTH - _width(names))):
        head, *rows = zip(names, *columns, strict=True)
        caption = "More notes" if number else "Notes"
        yield Table(caption, head, tuple(row for row in rows if any(row[1:])))


def _sheets(columns: Iterable[_ColumnCells], room: int) -> list[list[_ColumnCells]]:
    sheets: list[list[_ColumnCells]] = []
    for column in columns:
        if not sheets or sum(map(_width, [*sheets[-1], column])) > room:
            sheets.append([])
        sheets[-1].append(column)
    return sheets


def _least_width(column: _ColumnCells) -> int:
    """The width allows every word a line of its own, and a gap to the next column."""
    return 1 + min(NOTE_WIDTH, max(map(len, " ".join(column).split()), default=0))


def _width(column: _ColumnCells) -> int:
    """The column is comfortable to read at this width."""
    return max(_least_width(column), 1 + min(NOTE_WIDTH, max(map(len, column[1:]))))


def _figures(guns: Sequence[Scenario]) -> dict[str, Field[Any]]:
    fields = guns[0].gun_fields() if guns else {}
    return {name: f for name, f in fields.items() if any(is_figure(gun, name) for gun in guns)}


def _columns(guns: Sequence[Scenario]) -> dict[str, Field[Any]]:
    """So that the table fits a sheet of paper, a default that every gun has is said below it."""
    return {
        name: field
        for name, field in _figures(guns).items()
        if any(getattr(gun, name) != field.default or gun.is_house(name) for gun in guns)
    }


def _cell(gun: Scenario, name: str) -> str:
    text = gun.text(name) if _abbreviations(gun.fields[name]) else gun.shown(name)
    return text + HOUSE_MARK * gun.is_house(name)


def _abbreviations(field: Field[Any]) -> Mapping[str, str]:
    """A list of choices is too wide to spell out in every row."""
    kind = field.kind
    return kind.kind.labels if isinstance(kind, Several) and isinstance(kind.kind, Choice) else {}


def _key(guns: Sequence[Scenario]) -> Iterator[str]:
    """The key says what a reader needs besides the table."""
    columns = _columns(guns)
    shared = (name for name in _figures(guns) if name not in columns)
    if figures := [f"{guns[0].fields[name].label} {guns[0].shown(name)}" for name in shared]:
        yield f"Every gun has {listed(figures, 'and')}."
    for name, field in columns.items():
        if labels := _abbreviations(field):
            used = {key for gun in guns for key in getattr(gun, name)}
            meanings = (f"{key} is {label.lower()}" for key, label in labels.items() if key in used)
            yield f"{field.label}: {', '.join(meanings)}."
    if any(gun.is_house(name) for name in columns for gun in guns):
        yield f"A figure marked {HOUSE_MARK} is a {HOUSE}: no source gives it."


def _notes_by_header(gun: Scenario) -> dict[str, str]:
    """A list may have two columns under one header."""
    cells: dict[str, str] = {}
    for header, cell in gun_notes(gun):
        cells[header] = f"{cells[header]}; {cell}" if header in cells else cell
    return cells
