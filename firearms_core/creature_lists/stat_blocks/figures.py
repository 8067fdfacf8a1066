"""Every format labels these figures alike."""

import re
from collections.abc import Callable, Iterable

from ...text import quoted
from ..attack_lines import BRACKETS, outside_brackets
from ..columns import Draft
from .entries import BlockEntry

OTHER_TEXT = "the rest of its text"

# More numbers after the first are a range, a sum or several creatures' figures: none is cut off.
_FIGURE = re.compile(
    r"([-+]? ?\d{1,3}(?:,\d{3})+|[-+]? ?\d+)(?:\.?$|\.? ?[(\[]|\.? ?,(?! ?\d++(?! ?[ft(]))"
    r"|\.? ?hp\b|\.? (?!(?:or|to|and|plus|per|times)\b)(?=[^\W\d]))"
)
_CONDITION = re.compile(r"\b(?:with|without|vs|against|when|while|if|in)\b|^ or \d")
_DISTANCE = r"\d[\d.,]*(?: ?(?:ft|feet|m|meters|metres|squares?)\b\.?|')"
_REDUCTION = re.compile(r"(?:dr|damage reduction):? (\d+)(/[^,():]+?)?\.?", re.IGNORECASE)
_SAVE = re.compile(r"\b(fort|ref|will)[a-z]*:? ?([-+] ?\d+)", re.IGNORECASE)
_FLAT_FOOTED = (r"(?i)flat-? ?footed(?: ac)?:? (\d+)", r"(?i)(\d+) flat-? ?footed")


def draft_figures(draft: Draft, entries: Iterable[BlockEntry]) -> list[BlockEntry]:
    """The entries that it returns are left for the format's own reader."""
    left = []
    for entry in entries:
        take = _TAKERS.get(entry.key)
        is_second = entry.key in draft.cells and entry.key != "dr"
        if not take or is_second or not take(draft, entry):
            left.append(entry)
    return left


def pass_over(draft: Draft, entry: BlockEntry) -> None:
    if entry.label or not re.fullmatch("(?i)defense|offense|statistics", entry.value):
        draft.not_used.append(entry.label or quoted(entry.value.partition(":")[0]))


def _number(draft: Draft, entry: BlockEntry) -> bool:
    figure = _FIGURE.match(entry.value)
    if entry.value.strip("-. ").lower() not in ("", "n/a", "none"):
        draft.cells[entry.key] = figure[1] if figure else entry.value
    conditional = filter(_CONDITION.search, re.split("[(),]", entry.value))
    draft.not_used += (f"{quoted(part.strip())} of its {entry.label}" for part in conditional)
    return True


def _armour_class(draft: Draft, entry: BlockEntry) -> bool:
    if found := next(filter(None, (re.search(way, entry.value) for way in _FLAT_FOOTED)), None):
        draft.cells["flat_footed"] = found[1]
    return _number(draft, entry)


def _hit_dice(draft: Draft, entry: BlockEntry) -> bool:
    points = re.search(r"(?i)\((\d[\d,]*) ?hp\)|\(hp:? (\d+)\)", entry.value)
    if points:
        draft.cells.setdefault("hp", points[1] or points[2])
    return bool(points)


def _speed(draft: Draft, entry: BlockEntry) -> bool:
    """The first speed counts if it has a unit: a bare number differs from game to game."""
    first, *others = outside_brackets(re.sub(BRACKETS, "", entry.value), "[,;] ?(?![0-9])") or [""]
    speed = re.match(rf"(?i)((?:swim|fly|burrow|climb|walk):? )?({_DISTANCE})(.*)", first)
    if not speed:
        return False
    # An old-school block gives ten minutes' travel, and in brackets a round's, which is a third.
    paced = re.match(r"(\d{1,4})' ?\((\d{1,4})'\)", entry.value)
    if int(paced[1]) != 3 * int(paced[2]) if paced else re.fullmatch(r"(?:9|\d\d)0'", speed[2]):
        return False
    draft.cells["speed"] = f"{paced[2]}'" if paced else speed[2]
    if speed[1]:
        draft.guesses.append(f"Its speed is that of {quoted(first)}.")
    draft.not_used += (quoted(text.strip()) for text in (speed[3], *others) if text.strip(". "))
    return True


def _reach(draft: Draft, entry: BlockEntry) -> bool:
    """The first space and reach count, as a long body and a tall one may each have theirs."""
    first, *others = re.split(r"(?<=\)) (?=\d[^()]*/)", entry.value)
    draft.not_used += (f"{quoted(other)} of its {entry.label}" for other in others)
    bare = re.sub(BRACKETS, "", first).rpartition("/")[2].strip()
    if reach := re.match(_DISTANCE, bare):
        draft.cells["reach"] = reach[0]
    return bool(reach)


def _saves(draft: Draft, entry: BlockEntry) -> bool:
    """A save has a sign. The defences of 4e have none."""
    saves = _SAVE.findall(re.sub(BRACKETS, "", f"{entry.label} {entry.value}"))
    for name, bonus in saves:
        draft.cells.setdefault(name.lower(), bonus)
    draft.not_used += (f"{quoted(said)} of its saves" for said in re.findall(BRACKETS, entry.value))
    return bool(saves) or not entry.value


def _reduction(draft: Draft, entry: BlockEntry) -> bool:
    """Only an item that is DR and nothing else counts. Of several, the best stops the bullet."""
    text = f"DR {entry.value}" if entry.key == "dr" else entry.value
    text = re.sub(r"(?:,| and|, and) (?=\d+/)", ", DR ", text)
    items = outside_brackets(text, ", ")
    found = [match for item in items if (match := _REDUCTION.fullmatch(item))]
    found = [match for match in found if not _CONDITION.search(match[0])]
    for match in found:
        amounts = [match[1], *filter(None, [draft.cells.get("dr")])]
        *lower, draft.cells["dr"] = sorted(amounts, key=lambda amount: (len(amount), amount))
        draft.not_used += (f"the lower DR {amount}" for amount in lower)
        if re.search(r"\w", match[2] or ""):
            draft.not_used.append(f"{quoted(match[2])} of its DR")
    if found and len(found) < len(items):
        draft.not_used.append(f"the rest of {entry.label}")
    return bool(found)


_TAKERS: dict[str, Callable[[Draft, BlockEntry], bool]] = {
    "hp": _number,
    "initiative": _number,
    "mas": _number,
    "flat_footed": _number,
    "ac": _armour_class,
    "hd": _hit_dice,
    "speed": _speed,
    "reach": _reach,
    "saves": _saves,
    "dr": _reduction,
    "qualities": _reduction,
    "talents": _reduction,
}
