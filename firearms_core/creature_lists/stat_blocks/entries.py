"""The labels that stat blocks use part a passage into entries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..attack_lines import BRACKETS

_LABELS = {
    "name": "name(?=:)",
    "hp": "hp|hit points",
    "hd": "hd|hit dice",
    "ac": "ac|armou?r class|defen[sc]e",
    "flat_footed": "flat-? ?footed",
    "dr": "dr|damage reduction",
    "initiative": "init|initiative",
    "speed": "spd|speed|mv|move|movement",
    "mas": "mas|massive damage(?: threshold)?",
    "reach": "(?:(?:space|face|fs) ?/ ?)?reach",
    "saves": "sv|saves|saving throws|fort|fortitude|ref|reflex|will",
    "qualities": "sq|sa|special (?:qualit[a-z]+|attacks?)|defensive abilities",
    "talents": r"talents?(?: \([a-z ]{1,30}\))?",
    "rating": "cr|challenge(?: rating)?",
    "full": "full atk|full attack",
    "gear": "possessions|gear|combat gear|other gear|equipment|items|treasure",
    "list": "special actions|skills|feats|languages|senses|atk options",
    "attack_count": r"# ?att?|no\.? of attacks",
    "attack": "atk|att|attacks?",
    "melee": "melee",
    "ranged": "ranged",
    "damage": "damage(?:/attacks?)?|dam|dmg|d(?= [0-9])",
    "to_hit": "thac[0o]|ab|bhb",
    "level": "lv",
    "other": (
        "xp|bab(?:/grap)?|grap|grp|grapple|cm[bd]|base (?:atk|attack)(?:/grapple)?|fs|space|sr|al"
        "|ap(?:/rep)?|rep|abilities|ability scores|str|occupation|allegiances?|alignment|ml|morale"
        "|action points|reputation|environment|organization|advancement|level adjustment|size/type"
        "|bloodied|perception|save"
    ),
}
VITAL = frozenset({"hp", "hd", "ac", "initiative"})
"""A creature has each of these figures just once, so a second one starts another block."""

_ANY = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_ALONE = re.compile(rf"(?:{_ANY}) ?:?", re.IGNORECASE)
# "Attack Dog" is a name and "reach the door" is prose, so a figure or a colon must follow a label.
_LABEL = re.compile(
    rf"(?i:{_ANY})(?: ?: ?| (?=[-+\d(½¼⅓])|(?=\+\d)"
    r"|(?:(?<=[A-Z]{2})|(?<=Atk)|(?<=Spd)|(?<=Skills)|(?<=Feats)|(?<=Talents)|(?<=Senses)"
    r"|(?<=Languages)|(?<=Possessions)|(?<=Gear)(?= [a-z]|.*,)) "
    r"|(?<=[a-z]) (?=[^.:;]{0,60}(?:[-+]\d|\dd\d| \d+ ?ft)))"
)
_SCAN = re.compile(rf"{BRACKETS}|; ?|(?<![\w/'-])(?<!vs\. )(?=[A-Za-z#])")
_OPENING_ONLY = ("melee", "ranged", "name")


class BlockEntry(NamedTuple):
    key: str
    """It is blank for text with no label."""
    label: str
    value: str

    @property
    def is_vital(self) -> bool:
        if self.key == "hd" and re.match(r"\d+ (?:to|or) ", self.value):
            # A template sorts creatures by such ranges.
            return False
        return self.key in VITAL and bool(
            re.match(r"[-+]? ?\d" if self.key == "initiative" else r"-?[\d½¼]", self.value)
        )


def label_key(text: str) -> str:
    """Only a text that is a label and nothing more has a key."""
    alone = _ALONE.fullmatch(text)
    return alone.lastgroup or "" if alone else ""


def is_labelled(text: str) -> bool:
    label = None if text.startswith(("melee", "ranged")) else _LABEL.match(text)
    return bool(label and (text[0] != text[0].lower() or not text[label.end() :][:1].isalpha()))


def split_entries(text: str) -> Iterator[BlockEntry]:
    """
    >>> [entry.value for entry in split_entries("HD 2 (9 hp) AC 13, Init +1; Gear vest, DR 2")]
    ['2 (9 hp)', '13', '+1', 'vest, DR 2']
    """
    key, label, start = "", "", 0
    for mark in _SCAN.finditer(text):
        if mark.start() < start or mark[0].startswith("("):
            continue
        found = _LABEL.match(text, mark.end())
        before = text[start : mark.start()]
        if found and key in VITAL and found.lastgroup == key and not before:
            # A cell may repeat its row's label.
            start = found.end()
            continue
        if found and not _is_an_entry(found, key, before, after_semicolon=bool(mark[0])):
            found = None
        if not found and not mark[0]:
            continue
        if label or before.strip(" ,."):
            yield BlockEntry(key, label, before.strip(" ,"))
        key = found.lastgroup or "" if found else ""
        label, start = (found[key], found.end()) if found else ("", mark.end())
        if key == "gear" or (label == "Advancement" and not mark.start()):
            # What a charm, a potion or growth would grant is no figure of the creature's.
            break
    if label or text[start:].strip(" ."):
        yield BlockEntry(key, label, text[start:].strip())


def _is_an_entry(found: re.Match[str], key: str, before: str, after_semicolon: bool) -> bool:
    if after_semicolon or not found.start():
        return is_labelled(found.string[found.start() : found.start() + 100])
    if found.lastgroup in _OPENING_ONLY or not (found[0][0].isupper() or found.lastgroup == "hp"):
        return found[0][0] == "#"
    if found[0].rstrip().endswith(":"):
        return True
    has_figure = re.match(r"[-+]?\d", found.string[found.end() : found.end() + 2])
    ends_a_figure = re.search(r"[^A-Za-z ] $", before[-2:])
    is_list = key in ("qualities", "talents", "list")
    return bool(ends_a_figure and not is_list and (has_figure or len(found[0]) <= 4))
