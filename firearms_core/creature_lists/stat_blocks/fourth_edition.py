"""In both layouts of 4e, the attacks are powers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...text import quoted
from ..attack_lines import AttackText
from ..columns import Draft
from .blocks import StatBlock
from .entries import BlockEntry
from .figures import OTHER_TEXT, pass_over
from .titles import POWER, ROLE

_OF_POWERS = ("", "attack", "melee", "ranged", "reach")
_AGAINST_DAMAGE = ("Resist", "Immune", "Vulnerable", "Regeneration")
_GROUP = re.compile(r"(?i)traits|(?:standard|move|minor|free|triggered|other) (?:actions|powers)")
_TO_HIT = re.compile(
    r"([-+]\d+) vs\.? AC\b(?: \([^()]*\))?[;.]? (?:Hit: )?"
    r"(\d+(?:d\d+(?: ?[-+] ?\d+)?)?) (?:[a-z]+ (?:and [a-z]+ )?)?damage(.*)"
)
_RANGE = re.compile(r"\b(Melee|Reach|Ranged) (?:\d+/)?(\d+)")


class Power(NamedTuple):
    name: str
    is_basic: bool
    """It is a standard action that can be taken at will."""
    text: str


def fits(block: StatBlock) -> bool:
    is_defence = (e.label == "Fortitude" and e.value[:1].isdigit() for e in block.entries)
    return bool(ROLE.search(block.title)) or any(is_defence)


def read(draft: Draft, entries: list[BlockEntry], block: StatBlock) -> list[AttackText]:
    for entry in entries:
        speed = entry.key == "speed" and re.match(r"(?:[a-z]+ )?(\d+)\b", entry.value)
        if speed and "speed" not in draft.cells:
            draft.cells["speed"] = f"{speed[1]} squares"
            others = re.findall(r", ([a-z]+ \d+)", entry.value[:60])
            draft.not_used += map(quoted, others)
        elif entry.key not in _OF_POWERS or entry.value.startswith(_AGAINST_DAMAGE):
            pass_over(draft, entry)
    attacks = [attack for power in _powers(block) if (attack := _attack(draft, power))]
    draft.not_used.append(OTHER_TEXT)
    return attacks


def _powers(block: StatBlock) -> Iterator[Power]:
    powers: list[tuple[str, bool, list[str]]] = []
    group = "standard"
    for line in block.lines:
        if _GROUP.fullmatch(line.text):
            group = line.text.lower()
        elif heading := POWER.fullmatch(line.text):
            usage = line.text[heading.end("name") :].lower()
            is_other = re.search(r"\((?:move|minor|free|immediate|opportunity|no action)", usage)
            is_basic = group.startswith("standard") and "at-will" in usage and not is_other
            powers.append((heading["name"], is_basic, []))
        elif powers:
            powers[-1][2].append(line.text)
    return (Power(name, is_basic, " ".join(said)) for name, is_basic, said in powers)


def _attack(draft: Draft, power: Power) -> AttackText | None:
    hit = _TO_HIT.search(power.text)
    if not hit or not power.is_basic or re.search(r"\b(?:burst|blast) \d", power.text):
        draft.not_used.append(quoted(power.name))
        return None
    if rider := hit[3].partition(". ")[0].strip(",. "):
        draft.not_used.append(f"{quoted(rider)} of {quoted(power.name)}")
    span = _RANGE.search(power.text, 0, hit.start())
    kind = "ranged" if span and span[1] == "Ranged" else "melee"
    reach = f"{span[2]} squares" if span else ""
    return AttackText(power.name, hit[1], kind, hit[2].replace(" ", ""), reach)
