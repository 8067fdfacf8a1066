"""The attacks of d20 Modern, 3.5 and their kin are read here."""

import re
from dataclasses import replace

from ...text import quoted
from ..attack_lines import BRACKETS, AttackText, split_attacks, stem
from ..columns import Draft
from .blocks import StatBlock
from .entries import BlockEntry
from .figures import pass_over

_FIRE_MODES = ("burst", "burst fire", "autofire", "double tap")


def read(draft: Draft, entries: list[BlockEntry], block: StatBlock) -> list[AttackText]:
    full: list[AttackText] = []
    single: list[AttackText] = []
    seen: set[str] = set()
    for key, label, value in _with_its_full_attack(_with_their_ends(entries)):
        if label.lower() in ("speed", "spd") and value.isdigit():
            draft.cells.setdefault("speed", value)
            continue
        if key not in ("full", "attack", "melee", "ranged") or key in seen:
            pass_over(draft, BlockEntry(key, label, value))
            continue
        seen |= {key} & {"full", "attack"}
        found, others = split_attacks(value, comma_joins=key != "attack")
        kind = key if key in ("melee", "ranged") else ""
        (full if key == "full" else single).extend(replace(a, kind=a.kind or kind) for a in found)
        draft.not_used += map(quoted, others)
    # A full attack outranks the single attack with the same weapon.
    attacks = full + [one for one in single if not any(_is_among(one, each) for each in full)]
    # A gun has its own ways of firing, and as a plain attack its burst would use no bullets.
    modes = {stem(f"{a.name} {mode}") for a in attacks if a.name for mode in _FIRE_MODES}
    draft.not_used += (quoted(str(a)) for a in attacks if stem(a.name) in modes)
    attacks = [attack for attack in attacks if stem(attack.name) not in modes]
    reaches = _own_reaches(block)
    unmatched = reaches.keys() - {stem(attack.name) for attack in attacks}
    draft.not_used += sorted({f"a reach of {reaches[name]}" for name in unmatched})
    return [replace(a, reach=a.reach or reaches.get(stem(a.name), "")) for a in attacks]


def _is_among(single: AttackText, full: AttackText) -> bool:
    """A full attack may put a word such as "primary" before the weapon's name."""
    short, long = (stem(re.sub(BRACKETS, "", one.name).strip()) for one in (single, full))
    is_longer = short and long.endswith(short)
    return stem(single.name) == stem(full.name) or bool(is_longer and single.damage == full.damage)


def _with_its_full_attack(entries: list[BlockEntry]) -> list[BlockEntry]:
    """Of two rows that are both labelled Attack, the second stands where Full Attack does."""
    keys = [entry.key for entry in entries]
    at = keys.index("attack") + 1 if "attack" in keys else 0
    if "full" in keys or not at or keys[at : at + 1] != ["attack"]:
        return entries
    return [*entries[:at], entries[at]._replace(key="full"), *entries[at + 1 :]]


def _with_their_ends(entries: list[BlockEntry]) -> list[BlockEntry]:
    """A semicolon also parts one attack from the next."""
    joined: list[BlockEntry] = []
    for entry in entries:
        is_more = not entry.key and re.match(r"(?:or|and) |.*\d (?:melee|ranged)\b", entry.value)
        is_open = joined and joined[-1].key in ("full", "attack", "melee", "ranged")
        if is_more and is_open and ":" not in entry.value:
            joined[-1] = joined[-1]._replace(value=f"{joined[-1].value}; {entry.value}")
        else:
            joined.append(entry)
    return joined


def _own_reaches(block: StatBlock) -> dict[str, str]:
    """A weapon may have its own reach, as in "5 ft. (15 ft. with tail)" or "15 ft. (tail)"."""
    said = "".join(entry.value for entry in block.first("reach"))
    # After a space and a reach, a word in brackets is a shape such as "tall".
    lead = "with " if "/" in said else r"with |\((?=[a-z])"
    pairs = re.findall(rf"(\d+ ft)\.? (?:{lead})([\w +]+)", said)
    return {stem(name): reach for reach, names in pairs for name in re.split(" or | and ", names)}
