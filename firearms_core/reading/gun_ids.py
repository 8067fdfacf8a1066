"""A gun's id is made from its name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from ..scenario import Scenario
from ..schema import CUSTOM

MAX_SLUG = 60


class Ids:
    """It hands out ids that no other gun has."""

    def __init__(self, rule_set: type[Scenario], taken: Collection[str]) -> None:
        self._taken = {CUSTOM, *rule_set.gun_types, *taken}
        self._tried: Counter[str] = Counter()

    def new(self, name: str) -> str:
        candidate = stem = slug(name)
        while candidate in self._taken:
            self._tried[stem] += 1
            candidate = f"{stem}-{self._tried[stem] + 1}"
        self._taken.add(candidate)
        return candidate


def slug(name: str) -> str:
    """
    >>> slug("Cañón de mano"), slug("Jack's .45"), slug("Наган"), slug("???")
    ('canon-de-mano', 'jacks-45', 'наган', 'gun')
    """
    parted = unicodedata.normalize("NFKD", name).casefold()
    bare = unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+|['’]", "", parted))
    return re.sub(r"[\W_]+", "-", bare).strip("-")[:MAX_SLUG].rstrip("-") or "gun"
