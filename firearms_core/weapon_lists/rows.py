"""One row of a weapon list is checked with whatever the player has mended in it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..errors import InputError
from ..scenario import Scenario
from ..schema import Distance, Unit
from ..tables import ListFault, ListRow
from .drafts import GunDraft, spread
from .estimates import ESTIMATED, nearest_gun
from .own_guns import checked_figures, read_figure, required


@dataclass(frozen=True, kw_only=True)
class GunRow(ListRow):
    figures: Mapping[str, str]
    """Every figure is here in its standard spelling, unless the row has a fault."""
    notes: tuple[tuple[str, str], ...]
    borrowed: tuple[str, ...]
    """The row lacks these figures, and has those of the built-in gun that `like` names."""
    like: str


def check_row(
    rule_set: type[Scenario], draft: GunDraft, mended: Mapping[str, str], unit: Unit
) -> GunRow:
    """A row that was out of line has no figures, so the player who mends it gives them all."""
    faults = [fault for fault in draft.faults if fault.field not in mended]
    faults = [fault for fault in faults if fault.field or not mended]
    cells, values = draft.typed | dict(mended), {}
    house, like, figures = draft.house - mended.keys(), "", {}

    def refuse(name: str, reason: str) -> None:
        column = draft.record.header.title_of(name)
        if all(fault.field and fault.column != column for fault in faults):
            faults.append(ListFault(draft.record.place, column, reason, name))

    for name, text in mended.items():
        cells |= spread(rule_set, name, text)
    for name, text in cells.items():
        field = rule_set.fields[name]
        typed = field.kind.with_unit(text, unit) if isinstance(field.kind, Distance) else text
        try:
            if (value := read_figure(field, typed)) is not None:
                values[name] = value
        except InputError as fault:
            refuse(name, fault.reason)
    for name in required(rule_set):
        if name not in values and name not in ESTIMATED:
            refuse(name, f"every gun needs this. {rule_set.fields[name].help}")
    unknown = [name for name in required(rule_set) if name not in values]
    if unknown and not faults:
        gun_type = nearest_gun(rule_set, values)
        cells |= {name: gun_type.figures[name] for name in unknown}
        values |= {name: rule_set.fields[name].read(cells[name]) for name in unknown}
        house, like = house.union(unknown), gun_type.name
    try:
        figures = {} if faults else checked_figures(rule_set, values)
    except InputError as fault:
        refuse(fault.field, fault.reason)
    return GunRow(
        place=draft.record.place,
        cells=cells,
        estimated=frozenset(house),
        faults=tuple(faults),
        included=not (draft.lacks and faults),
        figures=figures,
        notes=tuple(draft.notes.items()),
        borrowed=tuple(unknown),
        like=like,
    )
