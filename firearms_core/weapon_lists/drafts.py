"""A row, as rulebooks and blogs write it, gives the text of each of a gun's figures."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from string import digits

from ..errors import InputError, Unreadable
from ..scenario import Scenario
from ..schema import Flag, parse_critical
from ..tables import NONE, Column, ListContents, ListFault, ListRecord, is_ditto, is_unticked
from ..text import MAX_CHARACTERS, folded, plain, quoted
from .columns import CALIBRE, CRITICAL, ESTIMATES, RANGES, vocabulary
from .estimates import BELT
from .footnoted_dice import check_no_footnote

# Each of the d20 Modern SRD's rates of fire allows these modes.
_RATES_OF_FIRE = {
    **dict.fromkeys(["s", "semi", "semiauto", "semiautomatic"], "sf df tf"),
    **dict.fromkeys(["a", "auto", "automatic", "fullauto"], "b5 b10"),
    "1": "sf",
}
_NO_FIGURE = (NONE, "varies", "special", "see text")
_GUN_WORD = "autoloader|revolver|pistol|rifle|carbine|shotgun|gun|launcher"
_DESCRIBED = re.compile(
    rf"(?P<name>.+?) ?\((?P<about>(?P<calibre>{CALIBRE})[^()]*|[^()]*\b(?:{_GUN_WORD}))\)", re.I
)


@dataclass
class GunDraft:
    record: ListRecord
    typed: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    house: set[str] = field(default_factory=set)
    faults: list[ListFault] = field(default_factory=list)
    has_belt: bool = False
    """The row gives a belt with no number, so its capacity is an estimate."""
    lacks: str = ""
    """The row says that it has no figure in this needed column, as a bow has no magazine."""

    def note(self, header: str, text: str) -> None:
        header, text = " ".join(header.split()), " ".join(text.split())
        self.notes[header] = f"{self.notes[header]}; {text}" if header in self.notes else text


def draft_guns(rule_set: type[Scenario], contents: ListContents) -> list[GunDraft]:
    drafts = [_draft(rule_set, record, contents.footnotes) for record in contents.records]
    _shorten_names(drafts)
    return [variant for draft in drafts for variant in _by_magazine(draft)]


def spread(rule_set: type[Scenario], name: str, text: str) -> dict[str, str]:
    """One cell may give several figures, since damage may have its critical after it."""
    return {part: str(figure) for part, figure in rule_set.fields[name].spread(text).items()}


def _draft(rule_set: type[Scenario], record: ListRecord, footnotes: Mapping[str, str]) -> GunDraft:
    draft = GunDraft(record)
    for column in record.header.columns:
        _take_figures(rule_set, draft, column, record.cells[column.index])
    for index in record.header.unused:
        if cell := record.cells[index]:
            _take_remark(rule_set, draft, record.header.cells[index], cell)
    for mark in dict.fromkeys(record.references):
        if mark in footnotes:
            draft.note("Footnote", footnotes[mark])
    if "kind" in rule_set.fields and not draft.typed.get("kind"):
        draft.typed["kind"] = _kind_of_section(rule_set, record.heading)
    if record.misfit:
        draft.faults = [ListFault(record.place, *record.misfit)]
    return draft


def _take_figures(rule_set: type[Scenario], draft: GunDraft, column: Column, cell: str) -> None:
    first = column.fields[0]
    # A web page copies a raised footnote number as a plain digit: "Varies2".
    has_none = cell.lower().rstrip(digits) in _NO_FIGURE
    # A gun may be called Special.
    is_figure = first != "name"
    if is_figure and has_none and first in vocabulary(rule_set).needed:
        draft.lacks = draft.lacks or column.header
    if not cell or (cell is NONE and is_figure):
        return
    if first == "capacity" and folded(cell) in ("linked", "belt"):
        cell = f"{BELT} {cell}"
        draft.house.add(first)
        draft.has_belt = True
    try:
        for name, text in _figures(rule_set, column, cell).items():
            if (earlier := draft.typed.setdefault(name, text)) != text:
                rule_set.fields[name].agreed(rule_set.fields[name].read(earlier), text)
    except InputError as fault:
        draft.typed.setdefault(fault.field, cell[: MAX_CHARACTERS + 1])
        draft.faults.append(ListFault(draft.record.place, column.header, fault.reason, fault.field))


# A long list has few different cells in any column but the name.
@lru_cache(maxsize=512)
def _figures(rule_set: type[Scenario], column: Column, cell: str) -> dict[str, str]:
    try:
        parts = _parts(column, cell)
        if column.fields[0] in vocabulary(rule_set).distances:
            parts = tuple(column.with_unit(part.strip()) for part in parts)
        given = (pair for pair in zip(column.fields, parts, strict=True) if pair[1])
        return dict(figure for pair in given for figure in spread(rule_set, *pair).items())
    except Unreadable as fault:
        raise InputError(column.fields[0], str(fault)) from None


def _parts(column: Column, cell: str) -> tuple[str, ...]:
    if len(cell) > MAX_CHARACTERS:
        raise Unreadable(f"it has {len(cell):,} characters; keep it to {MAX_CHARACTERS}.")
    if column.fields == ("damage",):
        check_no_footnote(cell)
    if column.fields == CRITICAL:
        return parse_critical(cell)
    if column.fields == RANGES:
        return _ranges(cell)
    if column.fields == ("modes",):
        return (_modes(cell),)
    return (cell,)


def _ranges(cell: str) -> tuple[str, str]:
    match = re.fullmatch(r"([\d,.]+)([^\d/-]*)(?:/ ?([\d,.]+)([^\d/-]*))?", plain(cell))
    if not match:
        raise Unreadable(
            f"{quoted(cell)} will not do. Write short and long range as 10/20, in a column "
            "formatted as text so that it is not taken for a date."
        )
    short, short_unit, long, long_unit = (part.strip() for part in match.groups(""))
    return f"{short} {short_unit or long_unit}", long and f"{long} {long_unit or short_unit}"


def _modes(cell: str) -> str:
    rates = re.split(r" ?[,/] ?| or | and ", plain(cell))
    modes = [_RATES_OF_FIRE.get(folded(rate), rate) for rate in rates]
    return cell if modes == rates else ", ".join(modes)


def _take_remark(rule_set: type[Scenario], draft: GunDraft, header: str, cell: str) -> None:
    """A cell under no figure's header may still name a figure, as "Concealable" does."""
    if (key := folded(header)) == "id":
        return
    if key == ESTIMATES and rule_set.gun_fields().keys() >= set(cell.split()):
        draft.house.update(cell.split())
        return
    flags = [_flags(rule_set).get(folded(part), "") for part in cell.split(",")]
    if all(flags) and draft.typed.keys().isdisjoint(flags):
        draft.typed |= dict.fromkeys(flags, "yes")
    elif header or not (is_unticked(cell) or is_ditto(cell)):
        draft.note(header or "Notes", cell)


@cache
def _flags(rule_set: type[Scenario]) -> dict[str, str]:
    fields = rule_set.gun_fields().items()
    return {folded(field.label): name for name, field in fields if isinstance(field.kind, Flag)}


@lru_cache(maxsize=16)
def _kind_of_section(rule_set: type[Scenario], heading: str) -> str:
    title = re.sub(r"\(.*|^\w+: ", "", heading[:MAX_CHARACTERS]).strip(" :")
    try:
        return rule_set.fields["kind"].clean(re.sub("s$", "", title, flags=re.IGNORECASE))
    except InputError:
        return ""


def _shorten_names(drafts: list[GunDraft]) -> None:
    """With no column for it, ammunition is in the name, as in "Wasp (.32 machine pistol)"."""
    described = [
        (draft, match)
        for draft in drafts
        if "ammunition" not in draft.record.header.fields
        and (match := _DESCRIBED.fullmatch(draft.typed.get("name", "")))
    ]
    names = Counter(draft.typed.get("name") for draft in drafts)
    names.update({match[0]: match["name"] for _, match in described}.values())
    for draft, match in described:
        draft.note("Description", match["about"])
        if calibre := match["calibre"]:
            draft.typed["ammunition"] = re.sub(r"(?i)[- ]?(gauge|gague|ga\.?)$", " gauge", calibre)
        if names[match["name"]] == 1:
            draft.typed["name"] = match["name"]


def _by_magazine(draft: GunDraft) -> Iterator[GunDraft]:
    """A gun with a "20-clip or 100-drum" is two guns. Words after the capacity are kept."""
    capacity = draft.typed.get("capacity", "")
    if about := re.fullmatch(r"(\d+\D[^,]*), (\D+)", capacity):
        capacity = draft.typed["capacity"] = about[1]
        draft.note("Description", about[2])
    sizes = re.split(r" or (?=\d)", capacity)
    if len(sizes) == 1 or "name" not in draft.typed:
        yield draft
        return
    for size in sizes:
        name = f"{draft.typed['name']} ({size})"
        yield replace(draft, typed=draft.typed | {"name": name, "capacity": size})
