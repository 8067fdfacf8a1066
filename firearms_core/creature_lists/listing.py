"""A whole list of creatures is read from the rows of a spreadsheet, or from stat blocks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from types import MappingProxyType

from ..errors import Unreadable
from ..scenario import Scenario
from ..schema import GunType, Unit
from ..tables import (
    ListContents,
    ListFault,
    ListRecord,
    Mends,
    OpenedFile,
    first_few,
    opened,
    read_contents,
    refused_as,
)
from ..text import folded, listed, quoted
from ..weapon_lists import Ids
from .arms import GunOffer
from .columns import COLUMNS, VOCABULARY, Draft
from .guns import Rack
from .records import CarriedGun, CreatureRecord
from .rows import CreatureRow, RowCheck
from .sheet_rows import draft_rows
from .stat_blocks import draft_blocks

MAX_CREATURES = 500

_BY_AGE = re.compile(r"(?s)Dragon(?:s| Abilities) by Age|\bAge\b.{0,100}Hit Dice \(hp\)")
_BY_AGE_IS_NOT_READ = (
    "Tables of dragons by age are not read. Give the one that you need as a row beneath a header "
    "row of Name, HP, AC, DR, Init and Attack."
)


@dataclass(frozen=True)
class CreatureList:
    """With any fault there are no creatures: the included rows come in whole or not at all."""

    rack: Rack
    file: OpenedFile
    contents: ListContents
    drafts: Sequence[Draft]
    rows: Sequence[CreatureRow]
    unit: Unit
    """A distance that names no unit is in this one."""

    def mended(
        self, mends: Mends, answers: Mapping[str, bool] = MappingProxyType({})
    ) -> "CreatureList":
        """`answers` says which of the `offers` are guns, by their keys."""
        rows = list(self.rows)
        for index, row in enumerate(self.rows):
            is_asked = any(folded(offer.gun_type.name) in answers for offer in row.offers)
            if is_asked or index in mends.cells:
                check = RowCheck(self.drafts[index], mends.cells.get(index, {}))
                rows[index] = check.row(self.rack, self.unit, answers)
        for index, included in mends.included.items():
            rows[index] = replace(rows[index], included=included)
        return replace(self, rows=rows)

    @property
    def faults(self) -> tuple[ListFault, ...]:
        return tuple(fault for row in self.rows if row.included for fault in row.faults)

    @cached_property
    def offers(self) -> dict[str, GunOffer]:
        """Each unknown weapon is offered once, by its folded name and as it was first given."""
        ids, offers = Ids(self.rack.rule_set, self.rack.taken), {}
        for gun, is_wanted in (offer for row in self.rows if row.included for offer in row.offers):
            if (key := folded(gun.name)) not in offers:
                offers[key] = GunOffer(replace(gun, id=ids.new(gun.name)), is_wanted)
        return offers

    @property
    def new_guns(self) -> tuple[GunType, ...]:
        """These must be in the armoury before the creatures that carry them are added."""
        return tuple(offer.gun_type for offer in self.offers.values() if offer.is_wanted)

    @cached_property
    def creatures(self) -> tuple[CreatureRecord, ...]:
        return () if self.faults else tuple(map(self._armed, self._sound))

    def as_dicts(self) -> list[dict[str, object]]:
        """Each copy of each creature has one object."""
        return [copy.as_dict() for creature in self.creatures for copy in creature.numbered()]

    @property
    def bare_distance(self) -> str:
        """This is the list's first distance whose meaning depends on `unit`, if there is one."""
        bare = VOCABULARY.bare_distances
        return next((text for draft in self.drafts for text in bare(draft.cells, draft.faults)), "")

    @property
    def names(self) -> list[str]:
        """This text is kept as it is written."""
        return [row.cells.get(name, "") for name in ("name", "gun") for row in self.rows]

    @property
    def remarks(self) -> list[str]:
        """They are about the whole list. Each creature has its own besides."""
        unsure = [quoted(gun.name) for gun, is_wanted in self.offers.values() if not is_wanted]
        doubts = (
            [f"Not known to be guns, and not taken as guns: {first_few(unsure)}."] if unsure else []
        )
        doubts += [_BY_AGE_IS_NOT_READ] * bool(_BY_AGE.search(self.file.text))
        return [*self.file.remarks(self.names), *self.contents.remarks, *self._clashes(), *doubts]

    @property
    def _sound(self) -> list[CreatureRecord]:
        return [row.creature for row in self.rows if row.included and row.creature]

    def _armed(self, creature: CreatureRecord) -> CreatureRecord:
        guns = (replace(gun, gun_type=self._offer(gun)) for gun in creature.guns)
        return replace(creature, guns=tuple(guns))

    def _offer(self, gun: CarriedGun) -> GunType:
        return self.offers[folded(gun.gun_type.name)].gun_type if gun.is_new else gun.gun_type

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

    def check(record: ListRecord) -> CreatureRow:
        return RowCheck(draft_rows([record], rule_set)[0], {}).row(rack, unit, {})

    with refused_as("creatures"):
        file = opened(source)
        contents = read_contents(file.text, VOCABULARY, check, MAX_CREATURES)
        drafts = draft_rows(contents.records, rule_set)
        # A page of stat blocks may also hold some small table with a column of names.
        if not any({"hp", "ac"} & set(header.fields) for header in contents.headers):
            blocks = list(islice(draft_blocks(file.text, rack), MAX_CREATURES + 1))
            if not contents.headers or len(blocks) > len(drafts):
                contents, drafts = ListContents(nearest=contents.nearest), blocks
        if not drafts:
            raise Unreadable(f"no creature was found. {_what_is_missing(contents, file.text)}")
        if len(drafts) > MAX_CREATURES:
            raise Unreadable(f"the list has over {MAX_CREATURES} creatures. Split it.")
    rows = [RowCheck(draft, {}).row(rack, unit, {}) for draft in drafts]
    return CreatureList(rack, file, contents, drafts, rows, unit)


def creature_remarks(creature: CreatureRecord) -> list[str]:
    """These sentences say what was not found, not used or guessed for one creature."""
    labels = [COLUMNS[name].label for name in creature.not_found]
    lists = {"Not found": labels, "Not used": creature.not_used}
    sentences = [f"{lead}: {listed(words, 'and')}." for lead, words in lists.items() if words]
    return [*creature.guesses, *sentences]


def _what_is_missing(contents: ListContents, text: str) -> str:
    if _BY_AGE.search(text):
        return _BY_AGE_IS_NOT_READ
    if contents.headers:
        return " ".join(["No row of figures stands beneath the header row.", *contents.remarks])
    if contents.nearest and len(contents.nearest.fields) > 1:
        return f"Row {contents.nearest.row} has no column for the name."
    return (
        "Give stat blocks with hit points or AC, or rows beneath a header row with Name and any of "
        "Side, HP, AC, DR, Init, Speed, Attack, Gun and Number."
    )
