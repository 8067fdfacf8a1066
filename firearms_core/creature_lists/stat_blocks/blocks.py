"""A paste is parted where one creature's block ends and the next begins."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ...tables import ListPlace
from .entries import BlockEntry, is_labelled, label_key, split_entries
from .lines import LONGEST_LINE, BlockLine
from .titles import POWER, RunIn, best_title, is_heading, is_title, name_and_copies, run_in


@dataclass(frozen=True)
class Passage:
    """A passage is a line, with those that it was wrapped onto."""

    lines: tuple[BlockLine, ...]
    text: str

    @cached_property
    def head(self) -> RunIn | None:
        return run_in(self.text)

    @cached_property
    def entries(self) -> list[BlockEntry]:
        """Prose is one entry with no key, whatever figures it mentions."""
        if is_labelled(self.text) or (is_heading(self.text) and re.search("[:;]", self.text)):
            return list(split_entries(self.text))
        return [BlockEntry("", "", self.text)]


@dataclass
class StatBlock:
    place: ListPlace
    title: str
    is_rated: bool = False
    entries: list[BlockEntry] = field(default_factory=list)
    lines: list[BlockLine] = field(default_factory=list)
    vitals: set[str] = field(default_factory=set)
    is_over: bool = False
    """Its description has begun, in which a label introduces no figure of its own."""

    @property
    def name(self) -> str:
        return name_and_copies(self.title)[0]

    @property
    def copies(self) -> str:
        return name_and_copies(self.title)[1]

    @property
    def has_life(self) -> bool:
        return not self.vitals.isdisjoint({"hp", "hd"})

    def first(self, *keys: str) -> list[BlockEntry]:
        return [entry for entry in self.entries if entry.key in keys][:1]

    def add(self, passage: Passage, entries: list[BlockEntry] | None = None) -> None:
        entries = passage.entries if entries is None else entries
        self.lines += passage.lines
        is_prose = not entries[0].key and passage.text.endswith(".") and len(entries) == 1
        # A footnote to its skills may stand above its talents.
        if self.is_over and entries[0].key != "talents":
            return
        if is_prose and passage.lines[0].opens_paragraph and self.has_life and "ac" in self.vitals:
            self.is_over = True
            entries = [BlockEntry("", f"the text from line {passage.lines[0].number} on", "")]
        self.entries += entries
        self.vitals |= _vitals(entries)
        self.is_rated |= any(entry.key in ("rating", "hd") for entry in entries)


def find_blocks(lines: Iterable[BlockLine]) -> Iterator[StatBlock]:
    block: StatBlock | None = None
    waiting: list[Passage] = []
    for passage in _passages(lines):
        begun = _begun_by(passage, waiting, block)
        if begun is None and not _vitals(passage.entries):
            waiting.append(passage)
            continue
        if block:
            for earlier in waiting if begun else [*waiting, passage]:
                block.add(earlier)
        waiting = []
        if begun:
            yield from _if_a_creature(block)
            block = begun
    for passage in waiting:
        if block:
            block.add(passage)
    yield from _if_a_creature(block)


def _if_a_creature(block: StatBlock | None) -> list[StatBlock]:
    return [block] if block and (block.is_rated or block.vitals - {"initiative"}) else []


def _begun_by(
    passage: Passage, waiting: list[Passage], block: StatBlock | None
) -> StatBlock | None:
    """These figures are the first of this block, whose title is taken out of `waiting`."""
    line = passage.lines[0]
    if head := passage.head:
        entries = list(split_entries(head.figures))
        is_whole = line.opens_paragraph and _vitals(entries) >= {"hp", "ac"}
        if block and block.is_rated and not head.is_rated and not is_whole:
            return None
        begun = StatBlock(ListPlace(line.number, is_line=True), head.title)
        begun.add(passage, entries)
        return begun
    if not (vitals := _vitals(passage.entries)):
        return None
    at = best_title([(one.text, one.lines[0].opens_paragraph) for one in waiting])
    # Hit points come before attacks, so a block that has attacks and none will never get them.
    earlier = [*(block.entries if block else ()), *(e for one in waiting[:at] for e in one.entries)]
    has_attacks = any(entry.key in ("attack", "full") for entry in earlier)
    if block and not vitals & block.vitals:
        is_parted = at is not None and "ac" in block.vitals and waiting[at].lines[0].opens_paragraph
        if at is None or not (block.has_life or has_attacks or is_parted):
            return None
    if at is None and block and waiting and waiting[-1].text.endswith(":"):
        # They follow a lead such as "Rage:".
        return None
    title, *own = [None, passage] if at is None else [*waiting[at:], passage]
    del waiting[len(waiting) if at is None else at :]
    number = title.lines[0].number if title else line.number
    begun = StatBlock(ListPlace(number, is_line=True), title.text if title else "")
    begun.is_rated = " CR " in begun.title
    for one in filter(None, own):
        begun.add(one)
    return begun


def _vitals(entries: Iterable[BlockEntry]) -> set[str]:
    return {entry.key for entry in entries if entry.is_vital}


def _passages(lines: Iterable[BlockLine]) -> Iterator[Passage]:
    above: Passage | None = None
    for line in lines:
        if above and len(above.text) < LONGEST_LINE and _carries_on(above, line):
            above = Passage((*above.lines, line), f"{above.text} {line.text}")
            continue
        if above:
            yield above
        above = Passage((line,), line.text)
    if above:
        yield above


def _carries_on(above: Passage, line: BlockLine) -> bool:
    last, text = above.lines[-1].text, line.text
    if last.rfind("(") > last.rfind(")") and re.match(r"[^(]*\)", text):
        return True
    # Some web pages copy a label and its value onto two lines.
    if label_key(last) and not (last.isupper() and is_heading(last)):
        is_value = not is_labelled(text) or text.startswith(("Fort", "Str", "Damage red", "DR"))
        return is_value and not label_key(text)
    # A name with two classes may be too long for a narrow column.
    is_cut = re.search(r"\d/[A-Z][^:]*:(?: CR \d|$)", f"{last} {text}"[:200]) and ":" not in last
    if is_cut and not line.opens_paragraph and ("/" in last or text[0].isdigit()):
        return is_title(above.text)
    if line.opens_paragraph or run_in(text) or POWER.fullmatch(text):
        return False
    if re.search(r"(?:[,;]| or| and| plus|; (?:Full|S[AQV]|AL))$", last):
        return True
    has_figures = is_labelled(above.text) or above.head
    if is_labelled(text):
        # A wrapped sentence may happen to put "hp 56" at the start of a line.
        is_sentence = not has_figures and above.text.count(" ") > 5 and last[-1] not in ".)"
        is_row = label_key("".join(text.partition(":")[:2])) and ":" in text
        is_lead = ":" in above.text and not is_title(above.text) and not is_heading(above.text)
        return bool(above.head and last[-1].isalpha()) or (is_sentence and is_lead and not is_row)
    if is_title(above.text) and not has_figures:
        return text.startswith("(")
    is_run_on = has_figures and ";" in text and not last.endswith(".") and ":" not in text
    return not text[0].isupper() or bool(is_run_on)
