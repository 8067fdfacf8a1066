"""A list's preview is a table in which a cell can be mended, or its row left out."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

import htpy as h

from firearms_core.errors import Unreadable
from firearms_core.schema import Distance, Unit, in_unit
from firearms_core.tables import ListRow, Mends
from firearms_core.text import counted

from ..shell.actions import Kind, action
from ..shell.events import Event, View
from ..shell.session import Session
from ..widgets import controls
from ..widgets.controls import Binding, button, sentence

ROWS_ON_A_PAGE = 15
WIDEST_BOX = 24


class Heading(NamedTuple):
    label: str
    usual: str = ""
    """A blank cell stands for this."""
    distance: Distance | None = None
    """A column of distances has their kind."""


class Units(NamedTuple):
    read: Unit
    """The list's bare distances are in this unit."""
    shown: Unit
    """The labels name the campaign's unit, so a bare mend is in it too."""


class ListTable:
    """It holds a list's rows as they were read. The player's changes are in the view's inputs."""

    def __init__(
        self, name: str, rows: Sequence[ListRow], columns: Mapping[str, Heading], units: Units
    ) -> None:
        self._name, self._as_read, self._units = name, rows, units
        self._distances = {key: head.distance for key, head in columns.items() if head.distance}
        self._columns = dict(columns) | {
            key: columns[key]._replace(label=f"{columns[key].label} ({units.shown.symbol})")
            for key in self._distances
        }
        self._keys = list(_row_keys(rows))
        self._index = {key: index for index, key in enumerate(self._keys)}
        # Rows are sorted by the faults that they came with, so that one stays put as it is mended.
        self._order = sorted(range(len(rows)), key=lambda index: not rows[index].faults)

    def mends(self, view: View) -> Mends:
        cells: dict[int, dict[str, str]] = {}
        included = {}
        for input_key, text in view.inputs.items():
            name, key, column = [*input_key.split("."), "", ""][:3]
            if name != self._name or key not in self._index:
                continue
            if column == "included":
                included[self._index[key]] = text == "yes"
            elif column in self._columns:
                typed = (
                    in_unit(text, self._units.shown.symbol) if column in self._distances else text
                )
                cells.setdefault(self._index[key], {})[column] = typed
        return Mends(cells, included)

    def draw(
        self, view: View, rows: Sequence[ListRow], beneath: Callable[[int], h.Node]
    ) -> Iterator[h.Node]:
        """`rows` are the mended ones, and `beneath` gives what to say under one, by its index."""
        first = int(view.inputs.get(f"{self._name}.from", "0"))
        first = first if first < len(rows) else 0
        shown = self._order[first : first + ROWS_ON_A_PAGE]
        # A box grows as it is typed in, but does not shrink under the player's fingers.
        measured = [
            self._converted(version[index]).cells
            for version in (self._as_read, rows)
            for index in shown
        ]
        sizes = {
            name: min(WIDEST_BOX, max(2, *(len(cells.get(name, "")) for cells in measured)))
            for name in self._columns
        }
        body = (
            self._row(view, index, self._converted(rows[index]), sizes, beneath(index))
            for index in shown
        )
        headers = ["Row", *(heading.label for heading in self._columns.values())]
        yield controls.table("Preview", headers, body, "list-table")
        if len(rows) > ROWS_ON_A_PAGE:
            yield self._pager(first, len(rows))
        yield self._faults(rows, shown)

    def _converted(self, row: ListRow) -> ListRow:
        """Distances are put in the labels' unit. A faulty cell stays as the list has it."""
        cells, faulty = dict(row.cells), {fault.field for fault in row.faults}
        for name, kind in self._distances.items():
            if name in cells and name not in faulty:
                # A row that is out of line has that one fault, whatever its cells hold.
                with suppress(Unreadable):
                    length = kind.read(kind.with_unit(cells[name], self._units.read))
                    cells[name] = kind.bare(length, self._units.shown)
        return replace(row, cells=cells)

    def _row(
        self, view: View, index: int, row: ListRow, sizes: Mapping[str, int], beneath: h.Node
    ) -> h.Node:
        tick = Binding("input", f"{self._name}.{self._keys[index]}.included")
        box = h.input(
            tick.attributes(aria_label=f"Import {row.place}"),
            id=tick.id,
            type="checkbox",
            checked=row.included,
        )
        labels = {name: heading.label for name, heading in self._columns.items()}
        faults = (replace(f, field=labels.get(f.field, f.field)) for f in row.faults)
        errors = [h.p(".error")[sentence(str(fault))] for fault in faults]
        style = None if row.included else "left-out"
        return [
            h.tr(id=f"{tick.id}-row", class_=style)[
                h.th(scope="row")[h.label(".check")[box, str(row.place.row)]],
                (self._cell(view, index, row, name, size) for name, size in sizes.items()),
            ],
            (errors or beneath)
            and h.tr(id=f"{tick.id}-remarks", class_=["remarks", style])[
                h.td(colspan=str(len(sizes) + 1))[h.div(id=f"{tick.id}-said")[errors, beneath]]
            ],
        ]

    def _cell(self, view: View, index: int, row: ListRow, name: str, size: int) -> h.Element:
        binding, heading = (
            Binding("input", f"{self._name}.{self._keys[index]}.{name}"),
            self._columns[name],
        )
        in_use, is_estimate = row.cells.get(name, ""), name in row.estimated
        is_faulty = row.included and any(fault.field == name for fault in row.faults)
        named = binding.attributes(
            aria_label=f"{heading.label}, {row.place}" + ", estimated" * is_estimate,
            aria_invalid="true" if is_faulty else None,
            aria_describedby=is_faulty and f"input-{self._name}-{self._keys[index]}-included-said",
        )
        return h.td(class_=is_estimate and "estimated")[
            h.input(
                named,
                id=binding.id,
                type="text",
                value=view.inputs.get(binding.arg, in_use),
                placeholder=(in_use if is_estimate else heading.usual) or None,
                style=f"--letters: {size}",
                autocomplete="off",
                autocapitalize="off",
                spellcheck="false",
            ),
            is_estimate and h.span(".house", aria_hidden="true")["estimated"],
        ]

    def _pager(self, first: int, count: int) -> h.Element:
        def turn(label: str, to: int) -> h.Element:
            is_past_end = not 0 <= to < count
            more = {"value": str(to), "id": f"{self._name}-{label}", "disabled": is_past_end}
            return button(label, "list-page", self._name, "quiet", **more)

        return h.div(".row")[
            turn("Previous", first - ROWS_ON_A_PAGE),
            turn("Next", first + ROWS_ON_A_PAGE),
            h.span[f"{first + 1:,} to {min(count, first + ROWS_ON_A_PAGE):,} of {count:,}"],
        ]

    def _faults(self, rows: Sequence[ListRow], shown: Sequence[int]) -> h.Element:
        faulty = [index for index, row in enumerate(rows) if row.included and row.faults]
        if not faulty:
            return h.div(role="status")
        rows_named, them = counted(len(faulty), "row"), "them" if len(faulty) > 1 else "it"
        page = self._order.index(faulty[0]) // ROWS_ON_A_PAGE * ROWS_ON_A_PAGE
        keys = " ".join(self._keys[index] for index in faulty)
        return h.div(role="status")[
            h.div(".offer")[
                h.span[f"{rows_named} to mend or leave out before importing."],
                set(faulty).isdisjoint(shown)
                and button(f"Show {them}", "list-page", self._name, value=str(page)),
                button(f"Leave {them} out", "leave-out", self._name, value=keys),
            ]
        ]


def _row_keys(rows: Sequence[ListRow]) -> Iterator[str]:
    """A key comes from what its row holds, so that mends outlast a change to other rows."""
    seen: Counter[int] = Counter()
    for row in rows:
        digest = crc32(ascii(list(row.cells.values())).encode())
        seen[digest] += 1
        yield f"{digest:x}-{seen[digest]}"


@action("list-page", Kind.REPEATS, changes_state=False)
def turn_page(session: Session, event: Event) -> None:
    session.view.inputs[f"{event.arg}.from"] = event.value


@action("leave-out", changes_state=False)
def leave_out(session: Session, event: Event) -> None:
    session.view.inputs |= {f"{event.arg}.{key}.included": "no" for key in event.value.split()}
