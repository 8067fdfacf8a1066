"""Pasted stat blocks: run in with semicolons as d20 Modern's are, or labelled as 3.5's are."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..tables import ListPlace, check_cells
from ..text import folded, quoted
from .arms import Rack
from .attack_lines import AttackText, outside_brackets, split_attacks
from .columns import Draft

_LABELS = {
    "name": "name(?=:)",
    "hp": "hp|hit points",
    "hd": "hd|hit dice",
    "ac": "ac|armou?r class|defen[sc]e",
    "dr": "dr|damage reduction",
    "initiative": "init|initiative",
    "speed": "spd|speed",
    "full": "full atk|full attack",
    "other": (
        "cr|challenge rating|xp|mas|massive damage threshold|bab(?:/grap)?|grap|grp|grapple|cm[bd]"
        "|base (?:atk|attack)(?:/grapple)?|fs|(?:space|face|fs)/reach|space|reach|s[aqrv]|al|ap|rep"
        "|special (?:attacks|qualities)|saves|fort|abilities|str|skills|feats|talents|occupation"
        "|possessions|gear|languages|senses|allegiances?|alignment|action points|reputation"
        "|environment|organization|treasure|advancement|level adjustment|size/type|atk options"
    ),
    "attack": "atk|attacks?",
    "melee": "melee",
    "ranged": "ranged",
}
# A label has a colon or a figure after it, or else a capital: "reach the door" is prose.
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_LABEL = re.compile(
    rf"(?i:{_ANY_LABEL})"
    r"(?: ?: ?| (?=[-+–−\d(A-Z])|(?:(?<=[A-Z]{2})|(?<=Melee)|(?<=Ranged)|(?<=Atk)) )"
)
_CORE = ("hp", "hd", "ac", "initiative", "speed")
_RATING = re.compile(r"[:,;]? \(?CR:? ?[\d½¼⅓].*")
_NO_TITLE = re.compile(
    r"(?:[LNC][GNE]? )?(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)"
    r"(?i:(?:-size)? (?:human|animal|undead|aberr|constr|dragon|elemental|fey|giant|magical"
    r"|monstrous|ooze|outsider|plant|vermin))|(?i:defense|offense|statistics|tactics)$"
)
# More bare numbers after a comma are thousands, or several creatures' figures: neither is cut off.
_FIGURE = re.compile(r"([-+–−]? ?\d+)(?:$|\.$|\.? ?\(|\.? ?,(?! ?\d++(?! ?[ft]))| hp\b| each\b)")
_CONDITION = re.compile(r"\b(?:with|without|vs|against|when|while|if)\b")
_COPIES = re.compile(r"[^(:;]*\([x×]?(\d+)\)")


class Line(NamedTuple):
    number: int
    text: str
    opens_paragraph: bool


class Entry(NamedTuple):
    key: str
    label: str
    value: str


def draft_blocks(text: str, rack: Rack) -> Iterator[Draft]:
    for lines in _side_by_side(text):
        for title, block in _blocks(list(_with_values(lines))):
            yield _draft(title, block, rack)


def _side_by_side(text: str) -> Iterator[list[Line]]:
    """The lines of each creature in a table that has one column for each. Most have only one."""
    bare = (re.sub(r"\*+|__|^[#> ]+", "", line).strip(" |") for line in text.splitlines())
    rows = [[cell.strip() for cell in re.split(r"[\t|]", line)] for line in bare]
    labelled = [
        [cell for cell in row if cell] for row in rows if _entry(f"{row[0]} 0").key in _CORE
    ]
    is_table = labelled and all(not re.search(r"\d", row[0]) for row in labelled)
    columns = range(1, max(2, min(map(len, labelled)) if is_table else 0))
    check_cells(len(columns) * len(rows))
    for column in columns:
        said = [
            " ".join(" ".join([row[0], *row[column : column + 1]] if is_table else row).split())
            for row in rows
        ]
        yield [
            Line(number, line, not above)
            for number, (above, line) in enumerate(zip(["", *said], said, strict=False), 1)
            if line.strip("-: ")
        ]


def _with_values(lines: Iterable[Line]) -> Iterator[Line]:
    """Some web pages copy a label and its value onto two lines."""
    label = None
    for line in lines:
        if label and not _LABEL.match(line.text):
            line = label._replace(text=f"{label.text} {line.text}")
        label = line if _LABEL.fullmatch(line.text) else None
        if not label:
            yield line


def _blocks(lines: Sequence[Line]) -> Iterator[tuple[Line | None, Sequence[Line]]]:
    """A block begins at a title with figures below it, or where a figure comes a second time."""
    starts: list[tuple[int, Line | None]] = []
    seen: set[str] = set()
    after_figures = 0
    for index, line in enumerate(lines):
        keys = {key for key, _, value in _entries([line]) if key in _CORE and value}
        if not keys:
            continue
        titles = [at for at in range(after_figures, index + 1) if _title(lines[at].text)]
        rated = [at for at in titles if _RATING.search(lines[at].text)]
        clear = rated or [at for at in titles if lines[at].opens_paragraph]
        if clear or keys & seen or not starts:
            start = (clear or titles or [index])[-1]
            starts.append((start, lines[start] if titles else None))
            seen = set()
        seen |= keys
        after_figures = index + 1
    for (start, title), (end, _) in zip(starts, [*starts[1:], (len(lines), None)], strict=False):
        yield title, lines[start:end]


def _title(line: str) -> str:
    """The creature's name, if this line could be the first of its block."""
    first = outside_brackets(line, ";")[0] if line.strip("; ") else ""
    if (entry := _entry(first)).key == "name":
        return entry.value
    name, colon, rest = _RATING.sub("", first).partition(":")
    is_labelled = entry.key and (colon or re.match(r"[-+–−\d(]", entry.value) or "," in name)
    is_plain = not colon and ";" not in line and not re.search(r"[.,]$|[-+–]\d+ ", line)
    is_run_in = _RATING.search(first) or (colon and (";" in line or rest.strip() in ("", "CR")))
    if is_labelled or _NO_TITLE.match(name) or not name[:1].isalnum() or name[0].islower():
        return ""
    bare = re.sub(r" ?\(.*", "", name).strip()
    return bare if (is_plain or is_run_in) and len(bare) <= 60 else ""


def _entry(text: str) -> Entry:
    label = _LABEL.match(text)
    if not label or not label.lastgroup:
        return Entry("", "", text)
    return Entry(label.lastgroup, label[label.lastgroup], text[label.end() :].strip())


def _entries(lines: Sequence[Line]) -> Iterator[Entry]:
    """A line that starts with no label carries on the one above."""
    parts, above = [], ""
    for line in lines:
        is_labelled = _LABEL.match(line.text) or re.match(r"[A-Z][\w /()]{1,30}:", line.text)
        is_whole = re.search(r"[).\d]$", above) and above.count("(") <= above.count(")")
        is_sentence = _NO_TITLE.match(line.text) or (is_whole and line.text[0].isupper())
        is_new = line.opens_paragraph or is_labelled or is_sentence
        is_wrapped = re.match(r"(melee|ranged)\b", line.text)
        parts += ["; " if is_new and not is_wrapped else " ", line.text]
        above = line.text
    separator = r";|[:,.] (?=(?:hp|hd|ac|dr|cr|init|spd|speed):? [-+–−]?\d)"
    return map(_entry, outside_brackets("".join(parts), separator))


def _draft(title: Line | None, lines: Sequence[Line], rack: Rack) -> Draft:
    draft = Draft(
        ListPlace(lines[0].number, is_line=True), {"name": _title(title.text) if title else ""}
    )
    if title and (copies := _COPIES.match(title.text)):
        draft.cells["copies"] = copies[1]
    attacks: dict[str, list[AttackText]] = {"full": [], "single": []}
    key = ""
    for entry in list(_entries(lines))[bool(title) :]:
        # In 3.5 a semicolon also parts one attack from the next.
        key = key if not entry.key and entry.value.startswith(("or ", "and ")) else entry.key
        if key in ("full", "attack", "melee", "ranged"):
            found, others = split_attacks(re.sub("^(or|and) ", "", entry.value))
            reach = key if key in ("melee", "ranged") else ""
            found = [replace(attack, reach=attack.reach or reach) for attack in found]
            attacks["full" if key == "full" else "single"] += found
            draft.not_used += map(quoted, others)
        else:
            _take(draft, entry)
    in_full = {folded(attack.name).rstrip("s") for attack in attacks["full"]}
    single = [one for one in attacks["single"] if folded(one.name).rstrip("s") not in in_full]
    _take_attacks(draft, attacks["full"] + single, rack)
    return draft


def _take(draft: Draft, entry: Entry) -> None:
    key, label, value = entry
    cells = draft.cells
    if key == "hd" and (points := re.search(r"\((\d[\d,]*) hp\)|\bhp (\d+)", value)):
        cells.setdefault("hp", points[1] or points[2])
    elif key == "speed":
        cells[key], *others = outside_brackets(re.sub(r" ?\([^()]*\)", "", value), ", ") or [""]
        draft.not_used += map(quoted, others)
    elif key in ("hp", "ac", "initiative"):
        figure = _FIGURE.match(value)
        cells[key] = figure[1] if figure else value
        conditional = filter(_CONDITION.search, re.split("[(),]", value))
        draft.not_used += (f"{quoted(part.strip())} of its {label}" for part in conditional)
    elif "dr" not in cells and (
        reduction := re.search(
            r"(?:\bDR|(?i:damage reduction)):? (\d+)(/[^,.]+)?", f"{label} {value}"
        )
    ):
        cells["dr"] = reduction[1]
        if re.search(r"\w", reduction[2] or ""):
            draft.not_used.append(f"{quoted(reduction[2])} of its DR")
        if key != "dr" and "," in value:
            draft.not_used.append(f"the rest of {label or quoted(value)}")
    elif label or not re.fullmatch("(?i)defense|offense|statistics", value):
        draft.not_used.append(label or quoted(value.partition(":")[0]))


def _take_attacks(draft: Draft, attacks: list[AttackText], rack: Rack) -> None:
    """The first gun has cells of its own. Failing one, so has a bare bonus such as "+2 ranged"."""
    bare = (one for one in attacks if not one.name and not one.damage and one.reach != "melee")
    first = next(filter(rack.is_gun, attacks), None) or next(bare, AttackText())
    draft.cells |= {"gun": first.name, "attack": first.bonuses, "damage": first.damage}
    draft.cells["others"] = " or ".join(str(attack) for attack in attacks if attack is not first)
