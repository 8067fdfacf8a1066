"""Reading a whole list of creatures: rows of a spreadsheet, or stat blocks."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from types import MappingProxyType

from ..errors import Unreadable
from ..scenario import Scenario
from ..schema import GunType, Unit
from ..tables import (
    NONE,
    ListContents,
    ListFault,
    ListRecord,
    Mends,
    OpenedFile,
    opened,
    read_contents,
    refused_as,
)
from ..text import folded, listed, quoted
from ..weapon_lists import Ids
from .arms import Rack
from .columns import COLUMNS, SIDE, VOCABULARY, Draft
from .records import CarriedGun, CreatureRecord
from .rows import CreatureRow, check_row
from .stat_blocks import draft_blocks

MAX_CREATURES = 500


@dataclass(frozen=True)
class CreatureList:
    """With any fault there are no creatures: the included rows come in whole or not at all."""

    rack: Rack
    file: OpenedFile
    contents: ListContents
    drafts: Sequence[Draft]
    rows: Sequence[CreatureRow]
    unit: Unit
    """That of a speed which names none."""
    declined: Collection[str] = ()
    """The ids of the offered guns that the player does not want."""

    def mended(self, mends: Mends, declined: Collection[str] = ()) -> "CreatureList":
        rows = list(self.rows)
        for index, cells in mends.cells.items():
            rows[index] = check_row(self.rack, self.drafts[index], cells, self.unit)
        for index, included in mends.included.items():
            rows[index] = replace(rows[index], included=included)
        return replace(self, rows=rows, declined=declined)

    @property
    def faults(self) -> tuple[ListFault, ...]:
        return tuple(fault for row in self.rows if row.included for fault in row.faults)

    @cached_property
    def offered_guns(self) -> dict[str, GunType]:
        """The guns that are not known, by folded name. A name is offered once, as first given."""
        ids, offers = Ids(self.rack.rule_set, self.rack.taken), {}
        for gun in (gun for creature in self._sound for gun in creature.guns if gun.is_new):
            if (key := folded(gun.gun_type.name)) not in offers:
                offers[key] = replace(gun.gun_type, id=ids.new(gun.gun_type.name))
        return offers

    @property
    def new_guns(self) -> tuple[GunType, ...]:
        """To be put in the armoury before the creatures that carry them are added."""
        return tuple(gun for gun in self.offered_guns.values() if gun.id not in self.declined)

    @cached_property
    def creatures(self) -> tuple[CreatureRecord, ...]:
        return () if self.faults else tuple(map(self._armed, self._sound))

    def as_dicts(self) -> list[dict[str, object]]:
        """One for each copy of each creature."""
        return [copy.as_dict() for creature in self.creatures for copy in creature.numbered()]

    @property
    def bare_distance(self) -> str:
        """The first in the list whose meaning depends on `unit`, if there is one."""
        bare = VOCABULARY.bare_distances
        return next((text for draft in self.drafts for text in bare(draft.cells, draft.faults)), "")

    @property
    def names(self) -> list[str]:
        """The text that is kept as it is written."""
        return [row.cells.get(name, "") for name in ("name", "gun") for row in self.rows]

    @property
    def remarks(self) -> list[str]:
        """On the list as a whole. Each creature has its own besides."""
        return [*self.file.remarks(self.names), *self.contents.remarks, *self._clashes()]

    @property
    def _sound(self) -> list[CreatureRecord]:
        return [row.creature for row in self.rows if row.included and row.creature]

    def _armed(self, creature: CreatureRecord) -> CreatureRecord:
        guns = (replace(gun, gun_type=self._offer(gun)) for gun in creature.guns)
        wanted = (gun for gun in guns if not (gun.is_new and gun.gun_type.id in self.declined))
        return replace(creature, guns=tuple(wanted))

    def _offer(self, gun: CarriedGun) -> GunType:
        return self.offered_guns[folded(gun.gun_type.name)] if gun.is_new else gun.gun_type

    def _clashes(self) -> Iterator[str]:
        for creature in self._sound:
            for gun in creature.guns:
                given = gun.gun_type.figures.keys() - gun.gun_type.house - {"name"}
                if any(
                    self._offer(gun).figures[name] != gun.gun_type.figures[name] for name in given
                ):
                    yield (
                        f"{quoted(creature.name)} gives other figures for "
                        f"{quoted(gun.gun_type.name)}. The first that were given are kept."
                    )


def read_creatures(
    rule_set: type[Scenario],
    source: str | bytes,
    armoury: Mapping[str, GunType] = MappingProxyType({}),
    unit: Unit | None = None,
) -> CreatureList:
    """`source` is pasted text, or a file's bytes. Guns are looked for in `armoury` too.

    A speed that names no unit is in `unit`, or else in that of the rule set's book.
    """
    rack, unit = Rack(rule_set, armoury), unit or rule_set.range_kind().unit
    with refused_as("creatures"):
        file = opened(source)
        contents = read_contents(file.text, VOCABULARY, MAX_CREATURES)
        if contents.headers:
            drafts = list(map(_draft_row, contents.records))
        else:
            contents = ListContents(nearest=contents.nearest)
            drafts = list(islice(draft_blocks(file.text, rack), MAX_CREATURES + 1))
        if not drafts:
            raise Unreadable(f"no creature was found. {_what_is_missing(contents)}")
        if len(drafts) > MAX_CREATURES:
            raise Unreadable(f"the list has over {MAX_CREATURES} creatures. Split it.")
    rows = [check_row(rack, draft, {}, unit) for draft in drafts]
    return CreatureList(rack, file, contents, drafts, rows, unit)


def creature_remarks(creature: CreatureRecord) -> list[str]:
    """What was not found, not used or guessed for one creature, in sentences."""
    labels = [COLUMNS[name].label for name in creature.not_found]
    lists = {"Not found": labels, "Not used": creature.not_used}
    sentences = [f"{lead}: {listed(words, 'and')}." for lead, words in lists.items() if words]
    return [*creature.guesses, *sentences]


def _what_is_missing(contents: ListContents) -> str:
    if contents.headers:
        return " ".join(["No row of figures stands beneath the header row.", *contents.remarks])
    if contents.nearest and len(contents.nearest.fields) > 1:
        return f"Row {contents.nearest.row} has no column for the name."
    return (
        "Give stat blocks, or rows beneath a header row with Name and any of Side, HP, AC, DR, "
        "Init, Speed, Attack, Gun and Number."
    )


def _draft_row(record: ListRecord) -> Draft:
    draft, header = Draft(record.place), record.header
    for column in header.columns:
        (name,), cell = column.fields, record.cells[column.index]
        draft.titles[name] = column.header
        draft.cells[name] = "" if cell is NONE else cell
        try:
            if name in VOCABULARY.distances:
                draft.cells[name] = column.with_unit(draft.cells[name])
        except Unreadable as fault:
            draft.faults.append(ListFault(record.place, column.header, str(fault), name))
    if "side" not in header.fields:
        with suppress(Unreadable):
            draft.cells["side"] = SIDE.read(record.heading)
    draft.not_used = [quoted(header.title(index)) for index in header.unused if record.cells[index]]
    if record.misfit:
        draft.faults = [ListFault(record.place, *record.misfit)]
    return draft
