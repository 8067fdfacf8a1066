"""Several lines may stand above a creature's figures, and one of them names it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .entries import is_labelled, split_entries

LONGEST_NAME = 80

ROLE = re.compile(
    r"\bLevel \d+ (?:Elite|Solo|Minion|Artillery|Brute|Controller|Lurker|Skirmisher|Soldier)\b.*"
)
# The glyph before a 4e power's name is copied as a letter, and the diamond after it as anything.
POWER = re.compile(
    r"(?:[mMrRcCaA] (?=[A-Z])|[^\w\s(+-]+ ?)?(?P<name>[A-Z][^():;]{0,60}?)"
    r"(?: \((?i:standard|move|minor|free|immediate|opportunity|no action)\b.*"
    r"|(?: \([^()]*\))?(?: ?[^\w\s]| F)? (?:At-Will|Encounter|Recharge|Daily|Aura)\b.*)"
)
_RATING = re.compile(rf"[:,;]? (?:\(?CR:? ?[\d½¼⅓].*|{ROLE.pattern}|(?i:creature) -?\d+$)")
_SIZE = "(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)(?:-sized?)?"
_TYPE = (
    r"(?:(?:natural|fey|elemental|shadow|immortal|aberrant|magical|monstrous) )?"
    r"(?:human|humanoid|animal|animate|beast|undead|aberration|construct|dragon|elemental|fey|giant"
    r"|ooze|outsider|plant|vermin|monstrosit(?:y|ie)|celestial|fiend)s?"
)
_SIZE_AND_TYPE = re.compile(
    rf"(?:(?:always |usually |often )?[lnc][gne]? |size/type )?{_SIZE}(?: or {_SIZE})?"
    rf"(?: swarm of {_SIZE})? {_TYPE}(?:$|[,;]| ?\(| XP| CR)|size {_SIZE}$|type {_TYPE}\b",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"defen[sc]es?|offense|statistics|tactics|ecology|combat|(?:\w+ )?(?:re)?actions"
    r"|(?:\w+ )?traits|special abilities|(?:male|female) .*|stat(?:istic)? value",
    re.IGNORECASE,
)
# These head a creature's figures in some other state, and not another creature.
_STATE = re.compile(
    r".*\((?:ex|su|sp)\b.*|(?:when|while|if|with|without|in|during|before|after|using) .*"
    r"|(?:\w+ )?(?:rage|frenzy|statistics|stats)|raging|enraged|frenzied|bloodied|notes?|tactics"
    r"|base statistics .*|.* except",
    re.IGNORECASE,
)
_FIRST_FIGURE = re.compile(r"(?<![\w/])(?:CR|HD|AC|[Hh][Pp]|Init|Defen[sc]e):? [-+]?[\d½¼⅓]")
_LEAD = re.compile(r"\b(?:follow(?:s|ing)|changes?|except|statistics|stats|are|becomes?)\b")
_CUT_SHORT = (" has", " is", " and", " an", " of", " to")
_NO_NAME = re.compile(r"[:;]|(?<![JS]r)[.,]$|(?<!\w)[-+]\d|\dd\d|^[\d ]+$")
_COPIES = re.compile(r"^(\d+) ?[x×]? (?=[A-Z])| ?\([x×]?(\d+)\)$| [x×](\d+)$")


class RunIn(NamedTuple):
    """A run-in name has its figures on the same line."""

    title: str
    figures: str
    is_rated: bool
    """It has a CR or Hit Dice, which the changed figures of a rage or a spell do not."""


def run_in(text: str) -> RunIn | None:
    """
    >>> run_in("Attack Dog: CR 1; hp 9"), run_in("Frenzy (Ex): hp 56; AC 14")
    (RunIn(title='Attack Dog', figures='CR 1; hp 9', is_rated=True), None)
    """
    figure = _FIRST_FIGURE.search(text, 0, 300)
    if not figure:
        return None
    title, colon, between = text[: figure.start()].partition(":")
    figures = between.lstrip() + text[figure.start() :]
    if not colon and title.endswith("("):
        figures = figures.rstrip(". ").removesuffix(")")
    if ";" in title and not figures.startswith("CR"):
        return None
    title = title.rstrip(" ,;.(-")
    if is_labelled(text[: figure.start() + 1]) or (is_heading(title) and not colon):
        return None
    entries = list(split_entries(figures))
    keys = {entry.key for entry in entries}
    vitals = {entry.key for entry in entries if entry.is_vital}
    if not vitals and not (colon and "rating" in keys):
        return None
    # A whole block is one whatever its name looks like. A sentence's end may look like a part.
    is_whole = colon and not between.strip() and "ac" in vitals and vitals & {"hp", "hd"}
    if is_whole and "rating" in keys and not _LEAD.search(title):
        return RunIn(title, figures, True)
    is_odd = not text[0].isalnum() or text[0].islower()
    if is_odd and not (is_whole and title.count(" ") < 4 and not _LEAD.search(title)):
        return None
    is_sentence = not colon and (title.endswith(_CUT_SHORT) or not _is_capitalised(title))
    is_prose = between.strip() or _STATE.fullmatch(title) or is_sentence
    if (is_prose and "rating" not in keys) or not (is_odd or _is_name(name_and_copies(title)[0])):
        return None
    return RunIn(title, figures, not keys.isdisjoint({"rating", "hd", "level"}))


def best_title(lines: Sequence[tuple[str, bool]]) -> int | None:
    """The name is in the lines above some figures. Each line says if it opens a paragraph."""
    texts = [text for text, _ in lines]
    if rated := [at for at, text in enumerate(texts) if _is_marked(text)]:
        return rated[-1]
    titles: list[int] = []
    for at in reversed(range(len(lines))):
        if is_title(texts[at]):
            titles.append(at)
        elif titles and texts[at].endswith("."):
            break
        if titles and lines[at][1]:
            break
    capitalised = (at for at in titles if _is_capitalised(name_and_copies(texts[at])[0]))
    return next(capitalised, titles[-1] if titles else None)


def is_title(text: str) -> bool:
    name = text.removesuffix(":")
    is_other = (
        is_labelled(text) or is_heading(name) or _STATE.fullmatch(name) or POWER.fullmatch(name)
    )
    return _is_marked(text) or (not is_other and _is_name(name_and_copies(name)[0]))


def is_heading(text: str) -> bool:
    """A heading is a line that every block of some format has."""
    return bool(_SIZE_AND_TYPE.match(text) or _SECTION.fullmatch(text) or ROLE.match(text))


def name_and_copies(title: str) -> tuple[str, str]:
    """Class levels in brackets are no part of a name.

    >>> name_and_copies("Guard (Tough Ordinary 2) (3)"), name_and_copies("Wolf (dire) CR 3")
    (('Guard', '3'), ('Wolf (dire)', ''))
    """
    name = _RATING.sub("", re.sub(r"(?i)^name: ?", "", title)).rstrip(": ")
    copies = _COPIES.search(name)
    name = re.sub(r" ?\((?=[^()]*\d)[^()]*\)", "", _COPIES.sub("", name))
    return name.strip(), copies[copies.lastindex or 0] if copies else ""


def _is_marked(text: str) -> bool:
    is_rated = len(text) < 200 and _RATING.search(text) and not is_labelled(text)
    name = name_and_copies(text)[0] if is_rated or text.lower().startswith("name:") else ""
    return _is_name(name) and not is_heading(name)


def _is_name(name: str) -> bool:
    is_short = 0 < len(name) <= LONGEST_NAME and name.count(" ") < 10
    return is_short and bool(re.match(r"[\"“']?\w", name)) and not _NO_NAME.search(name)


def _is_capitalised(name: str) -> bool:
    words = re.sub(r"\(.*\)", "", name).split()
    return not any(word[0].islower() for word in words if len(word) > 3)
