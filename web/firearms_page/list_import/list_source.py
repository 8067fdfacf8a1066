"""A list comes from a box or a file, with a choice of its code page and its unit."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import htpy as h

from firearms_core.errors import InputError
from firearms_core.scenario import Scenario
from firearms_core.schema import UNITS, Unit
from firearms_core.tables import (
    ALIGNMENT_ROW,
    CODE_PAGES,
    MAX_BYTES,
    OpenedFile,
    open_file,
    refused_as,
)
from firearms_core.text import quoted

from ..shell.actions import action
from ..shell.events import Event, View
from ..shell.session import Session
from ..widgets import controls
from ..widgets.controls import Binding, ControlState
from ..widgets.dialog_parts import follow_unit
from .list_table import Units

_FILE_TYPES = ".csv,.tsv,.txt,.md,.html,.xlsx,text/*"


@dataclass(frozen=True)
class ListSource:
    """All that one import holds is in the view's inputs, under keys that start with `name`."""

    name: str

    def text(self, view: View) -> str:
        return view.inputs.get(f"{self.name}.rows", "")

    def units(self, view: View, rules: Scenario) -> Units:
        """Until the player says otherwise, a list means the same in every campaign."""
        read = UNITS.get(view.entered(f"{self.name}.unit"), rules.range_kind().unit)
        return Units(read, rules.unit)

    def follow_unit(self, view: View, distances: Collection[str], unit: Unit) -> None:
        """A cell that was mended keeps its meaning if the campaign's units have changed since."""
        own = (key for key in view.inputs if key.startswith(f"{self.name}."))
        mended = [key for key in own if key.rpartition(".")[2] in distances]
        follow_unit(view, f"unit-of.{self.name}", mended, unit)

    def forget(self, view: View) -> None:
        view.forget(f"{self.name}.")

    def show(self, view: View, data: bytes, code_page: str = "", with_hidden: str = "") -> None:
        """The file's text goes into the box. Its bytes are kept if it can be read another way."""
        with refused_as(self.name):
            file = open_file(data, code_page, with_hidden=with_hidden == "yes")
        if not (file.text.strip() or file.hidden):
            raise InputError(self.name, "the file is empty.")
        if not (code_page or with_hidden):
            self.forget(view)
        kept = {
            "rows": file.text,
            "opened": file.text,
            "bytes": data.decode("latin-1") if file.code_page or file.hidden else "",
            "code-page": file.code_page,
            "hidden": file.hidden,
            "with-hidden": with_hidden,
            "cell-remarks": "\n".join(file.cell_remarks),
        }
        view.inputs |= {f"{self.name}.{key}": text for key, text in kept.items()}

    def _of_file(self, view: View, key: str) -> str:
        """What is known of the opened file holds only while the box has its text."""
        is_unchanged = self.text(view) == view.inputs.get(f"{self.name}.opened")
        return view.inputs.get(f"{self.name}.{key}", "") if is_unchanged else ""

    def controls(self, view: View, label: str, hint: str) -> h.Node:
        box, file = Binding("input", f"{self.name}.rows"), Binding("open-list", self.name)
        box_hooks = box.attributes(data_needs_if=json.dumps({"lists": ALIGNMENT_ROW}))
        file_hooks = file.attributes(
            data_limit=str(MAX_BYTES),
            data_needs="lists",
            data_needs_if=json.dumps({"workbooks": "^PK\x03\x04"}),
        )
        return [
            h.label(for_=box.id)[label],
            # A parser drops a line break at the start of a textarea, which would shift row numbers.
            h.textarea(box_hooks, id=box.id, rows="5", wrap="off", spellcheck="false")[
                "\n" + self.text(view)
            ],
            h.p(".hint")[hint],
            h.div(".field")[
                h.label(for_=file.id)["Or open a CSV, Excel or text file"],
                h.input(file_hooks, id=file.id, type="file", accept=_FILE_TYPES),
            ],
            h.div(".workbook-remarks")[self._workbook_remarks(view)],
        ]

    def _workbook_remarks(self, view: View) -> Iterator[h.Element]:
        if hidden := self._of_file(view, "hidden"):
            binding = Binding("with-hidden", self.name)
            state = controls.applied(view, binding, self._of_file(view, "with-hidden"))
            fate = "" if state.text == "yes" else ", and left out"
            yield h.div(".notice")[
                h.p[f"Hidden in the workbook{fate}: {hidden}."],
                controls.checkbox("Import what is hidden too", binding, state),
            ]
        for remark in self._of_file(view, "cell-remarks").splitlines():
            yield h.p(".hint")[remark]

    def code_page_picker(self, view: View, names: list[str]) -> h.Node:
        """It is shown if `names` depend on a guess, and the box still holds the file's text."""
        code_page = self._of_file(view, "code-page")
        if not (doubt := OpenedFile(self.text(view), code_page).doubt(names)):
            return None
        binding = Binding("code-page", self.name)
        choices = controls.options(CODE_PAGES.items(), code_page)
        state = controls.applied(view, binding, code_page)
        return h.div(".notice.code-page")[
            h.p[doubt, " If that is wrong, pick another."],
            controls.select("Code page", choices, binding, state),
        ]

    def unit_picker(self, view: View, rules: Scenario, bare_distance: str) -> h.Node:
        """It says how bare distances were read. A group with other units may have meant its own."""
        if not bare_distance:
            return None
        unit = self.units(view, rules).read
        (units,) = (name for name, known in UNITS.items() if known is unit)
        said = f"Distances with no unit, such as {quoted(bare_distance)}, are read in {units}."
        if unit is rules.unit is rules.range_kind().unit:
            return h.p(".hint")[said]
        choices = ((name, name.title()) for name in UNITS)
        binding = Binding("input", f"{self.name}.unit")
        return h.div(".notice.list-unit")[
            h.p[said, unit is not rules.unit and f" The preview shows them in {rules.units}."],
            controls.chips("The list is in", choices, binding, ControlState(units)),
        ]


@action("open-list", changes_state=False)
def open_list(session: Session, event: Event) -> None:
    if event.value:
        raise InputError(event.arg, event.value)
    ListSource(event.arg).show(session.view, event.data)


@action("code-page", changes_state=False)
def choose_code_page(session: Session, event: Event) -> None:
    if data := session.view.inputs.get(f"{event.arg}.bytes"):
        ListSource(event.arg).show(session.view, data.encode("latin-1"), event.value)


@action("with-hidden", changes_state=False)
def choose_hidden(session: Session, event: Event) -> None:
    if data := session.view.inputs.get(f"{event.arg}.bytes"):
        source = ListSource(event.arg)
        source.show(session.view, data.encode("latin-1"), with_hidden=event.value or "no")
