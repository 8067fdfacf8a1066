"""Each column of a weapon list goes by several names, and holds one of a gun's figures."""

from collections import defaultdict
from functools import cache

from ..scenario import Scenario
from ..schema import Distance
from ..tables import MAX_BYTES, Meaning, Vocabulary
from ..text import folded
from .estimates import ESTIMATED
from .own_guns import required

CRITICAL = ("threat", "multiplier")
RANGES = ("short", "long")
ESTIMATES = "estimated"
"""An export names each gun's house figures in this column."""

CALIBRE = (
    r"(?:\d+[- ]?(?:gauge|gague|ga\b\.?|bore)"
    r"|(?:\.\d[\d.-]*|\d[\d.]*(?: ?[x×] ?[\d.]+)? ?mm|\d[\d.]*[x×][\d.]+)[a-z]*)"
)

_PAIRS = {
    "critical": CRITICAL,
    "crit": CRITICAL,
    "range": RANGES,
    "ranges": RANGES,
    "shortlong": RANGES,
}
_DISTANCE = r"\d[\d.,/]*(?: ?(?:ft|feet|m|yds?|sq|squares)\.?|')?"
_MODE = r"(?:s|a|1|single|semi|auto|[sdt]f|b\d+)"
_DICE = r"\d*d\d+(?:[-+]\d+(?:d\d+)?)*"
_SHAPES = {
    "ammunition": rf"{CALIBRE}(?: [a-z&]+){{0,2}}?",
    "capacity": r"\d+(?:[- ][a-z][a-z ,.-]*?(?: or \d+[- ][a-z]+)*)??|linked",
    "damage": rf"{_DICE}(?:/[\d–/×x-]+)?|\d+|varies|special",
    "kind": "pistol|rifle|shotgun|smg",
    "modes": rf"{_MODE}(?:(?:, ?|/| or | ){_MODE})*",
    "threat": r"[\d–-]+(?:/[×x]?\d+)?|[×x]\d",
    **dict.fromkeys(["increment", "short", "long"], _DISTANCE),
    **dict.fromkeys(["accuracy", "recoil", "penetration", "multiplier", "rate"], r"[-+×x]?\d+"),
    # No rule reads these columns, but rulebooks print them between those that one does.
    **dict.fromkeys(["damagetype", "size"], "[a-z]+"),
    **dict.fromkeys(["cost", "price"], r"[$£€]?[\d.,]+(?: ?[gsc]p)?"),
    "weight": r"[\d./]+(?: ?(?:lbs?|kg)\.?)?",
    "purchasedc": r"\d+",
    "restriction": r"[a-z]+(?: \(\+\d\))?",
}


@cache
def vocabulary(rule_set: type[Scenario]) -> Vocabulary:
    fields = rule_set.gun_fields()
    meanings: dict[str, list[Meaning]] = defaultdict(list)
    # Spellings come before names, so that "Magazine" is the capacity unless another column is.
    spellings = [(text, name) for name, field in fields.items() for text in field.headers]
    spellings += [(text, name) for name, field in fields.items() for text in (name, field.label)]
    for text, name in spellings:
        if (name,) not in meanings[folded(text)]:
            meanings[folded(text)].append((name,))
    for header, pair in _PAIRS.items():
        if fields.keys() >= set(pair):
            meanings[header].append(pair)
    # The kind may come from a section's heading.
    needed = [name for name in required(rule_set) if name not in (*ESTIMATED, "kind")]
    distances = frozenset(name for name in fields if isinstance(fields[name].kind, Distance))
    large = distances | {"capacity", "ammunition"}
    return Vocabulary(
        dict(meanings), needed, distances, large, frozenset({"modes"}), _SHAPES, MAX_BYTES
    )
