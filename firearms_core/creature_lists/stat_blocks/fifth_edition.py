"""The attacks of 5e are read here. Multiattack is prose, and is not read."""

import re

from ...text import quoted
from ..attack_lines import AttackText
from ..columns import Draft
from .blocks import StatBlock
from .entries import BlockEntry
from .figures import OTHER_TEXT, pass_over

_KIND = r"(?P<kind>Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?:"
_NAME = re.compile(rf"(?P<name>[A-Z][^.:(]{{0,50}}?)(?P<limit> \([^()]*\))?[.:] {_KIND}")
_WORD = r"[A-Z][\w'-]*"
_TRAIT = re.compile(rf"((?:{_WORD} (?:[a-z]{{1,4}} ){{0,2}}){{0,3}}{_WORD})(?: \([^()]*\))?\. ")
# Text that is copied from a PDF has spaces within words, as in "slashing da mage".
_DAMAGE = rf"(?:[A-Za-z]+ ){{1,3}}?{' ?'.join('damage')}"
_HIT = re.compile(
    r" (?P<bonus>[-+]\d+)(?: to hit)?(?: \([^()]*\))? ?[,;] "
    r"(?:reach|ranged?) (?:\d+/)?(?P<reach>\d+ (?:ft|feet))"
    rf".{{0,150}}?Hit: (?:\d+ \((?P<dice>[^()]+)\)|(?P<flat>\d+)) {_DAMAGE}"
    rf"(?:,? plus \d+ \((?P<more>[^()]+)\) {_DAMAGE}(?=[.,]| and))?(?P<rider>[^.]*)"
)


def fits(block: StatBlock) -> bool:
    return bool(re.search(_KIND, " ".join(line.text for line in block.lines)))


def read(draft: Draft, entries: list[BlockEntry], block: StatBlock) -> list[AttackText]:
    for entry in entries:
        if entry.key:
            pass_over(draft, entry)
        elif (trait := _TRAIT.match(entry.value)) and not _NAME.match(entry.value):
            draft.not_used.append(quoted(trait[1]))
    attacks = []
    texts = [line.text for line in block.lines]
    for index, text in enumerate(texts):
        # A printed page breaks lines anywhere, and words with a hyphen.
        said = re.sub(r" ?-\n(?=[a-z])", "", "\n".join(texts[index : index + 5])).replace("\n", " ")
        named = _NAME.match(said)
        if not named or named.end("name") >= len(text):
            continue
        hit = _HIT.match(re.split(_KIND, said[named.end() :])[0])
        if not hit or re.search("Recharge|/Day", named["limit"] or ""):
            draft.not_used.append(quoted(named["name"]))
            continue
        if rider := hit["rider"].strip(", "):
            draft.not_used.append(f"{quoted(rider)} of {quoted(named['name'])}")
        damage = "+".join(filter(None, hit.group("dice", "flat", "more"))).replace(" ", "")
        kind = named["kind"].lower()
        attacks.append(AttackText(named["name"], hit["bonus"], kind, damage, hit["reach"]))
    draft.not_used.append(OTHER_TEXT)
    return attacks
