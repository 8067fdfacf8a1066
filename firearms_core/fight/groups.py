"""Copies of one creature are edited and moved together."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..combat import Creature, places
from ..schema import Length
from ..text import listed
from .state import Fight


def stem(name: str) -> str:
    """Numbered copies have their stem in common."""
    return re.sub(r" [0-9]+$", "", name)


def of(fight: Fight, number: int) -> list[int]:
    """A group is those of one side whose names differ only in their number."""
    own = _kind(fight.creatures[number])
    return [other for other in sorted(fight.creatures) if _kind(fight.creatures[other]) == own]


def standing(fight: Fight) -> list[list[int]]:
    """Each of these groups has several creatures on their feet."""
    kinds: dict[object, list[int]] = {}
    for number, creature in sorted(fight.creatures.items()):
        if not creature.is_down:
            kinds.setdefault(_kind(creature), []).append(number)
    return [numbers for numbers in kinds.values() if len(numbers) > 1]


def named(creatures: Iterable[Creature]) -> str:
    """Five copies and one other are named "Ganger × 5 and Boss"."""
    names = [creature.name for creature in creatures]
    counts = Counter(map(stem, names))
    phrases = (n if counts[stem(n)] == 1 else f"{stem(n)} × {counts[stem(n)]}" for n in names)
    return listed(dict.fromkeys(phrases), "and") if names else ""


def moved(fight: Fight, numbers: Sequence[int], place: Length) -> Fight:
    """The first goes to `place`, and the others keep their distance from it."""
    by = place - fight.creatures[numbers[0]].in_fight.place
    for number in numbers:
        fight = places.move_to(fight, number, fight.creatures[number].in_fight.place + by)
    return fight


def _kind(creature: Creature) -> object:
    return stem(creature.name), creature.side
