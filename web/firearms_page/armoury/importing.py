"""A list of guns is pasted or opened, and previewed before anything changes."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import htpy as h

from firearms_core.combat import scenarios
from firearms_core.errors import InputError
from firearms_core.fight import armoury
from firearms_core.scenario import Scenario
from firearms_core.schema import Distance, Unit
from firearms_core.text import counted, listed
from firearms_core.weapon_lists import Listing, read_list, vocabulary

from ..list_import.list_source import ListSource
from ..list_import.list_table import Heading, ListTable, Units
from ..shell.actions import action, step
from ..shell.events import Event, View
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import button, sentence
from ..widgets.dialog_parts import check_saved, editable, outcome
from .gun_boxes import usual_figure

SOURCE = ListSource("import")


def on_opening(session: Session) -> None:
    rules = scenarios.house_scenario(session.fight)
    SOURCE.follow_unit(session.view, vocabulary(type(rules)).distances, rules.unit)


def _read(view: View, rules: Scenario) -> tuple[Listing, ListTable] | str:
    """The result is the guns as they were read, or why the whole list is refused."""
    return _read_text(type(rules), SOURCE.text(view), SOURCE.units(view, rules))


@lru_cache(maxsize=1)
def _read_text(
    rule_set: type[Scenario], text: str, units: Units
) -> tuple[Listing, ListTable] | str:
    try:
        listing = read_list(rule_set, text, unit=units.read)
    except InputError as fault:
        return fault.reason
    if not listing.rows:
        return " ".join(listing.remarks)
    return listing, ListTable(
        SOURCE.name, listing.rows, dict(_headings(rule_set, units.shown)), units
    )


def _headings(rule_set: type[Scenario], unit: Unit) -> Iterator[tuple[str, Heading]]:
    for name, field in rule_set.gun_fields().items():
        distance = field.kind if isinstance(field.kind, Distance) else None
        yield name, Heading(field.label, usual_figure(rule_set, field, unit), distance)


@action("import-guns")
def import_guns(session: Session, event: Event) -> None:
    check_saved(session)
    view = session.view
    read = _read(view, scenarios.house_scenario(session.fight))
    gun_types = () if isinstance(read, str) else read[0].mended(read[1].mends(view)).models
    if not gun_types:
        raise InputError("armoury", "there is nothing to import yet.")
    guns = counted(len(gun_types), "gun")
    step(session, f"Import {guns}", armoury.import_guns(session.fight, gun_types))
    SOURCE.forget(view)
    view.dialog, view.report = "armoury", f"Imported {guns}."
    view.focus("#dialog-close")


def draw(now: Situation) -> h.Node:
    rule_set, view = now.fight.rule_set, now.view
    own = {gun_type.name for gun_type in now.fight.armoury.values()}
    body = [
        SOURCE.controls(
            view,
            "Paste rows from a spreadsheet, a web page or a wiki, with their header row",
            f"Columns needed: {listed(vocabulary(rule_set).needed, 'and')}.",
        ),
        outcome(view, "open-list", "import-guns"),
        h.div("#import-preview.list-preview")[
            _preview(view, scenarios.house_scenario(now.fight), own)
        ],
    ]
    return [editable(now, body, saved=True), button("Back to the armoury", "dialog", "armoury")]


def _preview(view: View, rules: Scenario, own: Collection[str]) -> Iterator[h.Node]:
    if not SOURCE.text(view).strip():
        return
    read = _read(view, rules)
    if isinstance(read, str):
        yield h.p(".caution", role="status")[sentence(read)]
        return
    as_read, table = read
    listing = as_read.mended(table.mends(view))

    def beneath(index: int) -> h.Node:
        row = listing.rows[index]
        notes = " · ".join(f"{header}: {text}" for header, text in row.notes)
        replaces = row.figures.get("name") in own and h.span(".mark.cost")["replaces yours"]
        return (notes or replaces) and h.p(".hint")[replaces, " ", notes]

    yield SOURCE.code_page_picker(view, as_read.names)
    yield SOURCE.unit_picker(view, rules, as_read.bare_distance)
    yield table.draw(view, listing.rows, beneath)
    yield [h.p(".hint")[remark] for remark in listing.remarks]
    if listing.guns and not listing.faults:
        replaced = sum(name in own for name in listing.guns)
        yield h.div(".row")[
            button(f"Import {counted(len(listing.guns), 'gun')}", "import-guns", style="loud"),
            replaced > 0 and h.span[f"{replaced:,} will replace a gun of the same name."],
        ]
