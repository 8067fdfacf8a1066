"""There may be no room for all of a creature's name."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

import htpy as h

from firearms_core.combat import Creature

_LONGEST_END = 8
_FITS_ANY_LINE = 18
_NUMBER = re.compile(r" (?:\S{1,2}|[(#]?[0-9]{1,4}\)?)$")
_BESIDE_A_NUMBER = re.compile(r"(?<!,) (?=[0-9×])|(?<=[0-9×]) ")


def unbroken(text: str) -> str:
    """No line break parts a number from the name before it, or from its unit."""
    return text if len(text) <= _FITS_ANY_LINE else _BESIDE_A_NUMBER.sub("\xa0", text)


def openings(creatures: Iterable[Creature]) -> Mapping[str, str]:
    """Each creature's name leads to its first words that do least to tell it from the others."""
    return _openings(tuple(creature.name for creature in creatures))


def clipped(name: str, opening: str = "", **attributes: str) -> h.Element:
    """A name loses its `opening` first, and then the end of its last words, but not its number."""
    stem = _NUMBER.sub("", name)
    kept = [h.span[stem.removeprefix(opening)], stem != name and h.span[name.removeprefix(stem)]]
    parts = [h.span(".opening")[opening], h.span(".clipped")[kept]] if opening else kept
    return h.b(".clipped", **attributes)[parts]


@lru_cache(maxsize=4)
def _openings(names: tuple[str, ...]) -> dict[str, str]:
    words = {name: tuple(_NUMBER.sub("", name).split(" ")) for name in names}
    kinds = set(words.values())
    starts = Counter(each[:count] for each in kinds for count in range(1, len(each) + 1))
    ends = Counter(each[-1] for each in words.values())

    def length(name: str) -> int:
        *first, last = own = words[name]
        if shared := sum(starts[own[: at + 1]] > 1 for at in range(len(first))):
            # Words such as "of the" tell nothing either.
            return next((at for at in range(shared, len(own)) if not own[at].islower()), shared)
        is_surname = ends[last] == 1 and not (any(map(str.islower, own)) or _NUMBER.search(name))
        return len(first) * (is_surname and len(last) <= min(len(" ".join(first)), _LONGEST_END))

    return {name: "".join(f"{word} " for word in words[name][: length(name)]) for name in names}
