"""Storage keeps a save as a small root, with a checksum, and the parts that the root names."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..campaigns import SavedState
from .checks import require
from .parts import Parts, name_of
from .read import read
from .shapes import as_json
from .write import Saver

_STAMP = re.compile(r'\{"check":"(\w+)",')


class Stored(NamedTuple):
    root: str
    parts: Mapping[str, str]

    def joined(self) -> str:
        """`loads` opens this one text, unless it is damaged."""
        if not self.parts:
            return self.root
        return f'{self.root.removesuffix("}")},"parts":{as_json(self.parts)}}}'


class Keeper:
    """A keeper reads and writes storage, and encodes only what has changed in between."""

    def __init__(self) -> None:
        self._saver = Saver(Parts({}))

    def read(self, stored: Stored) -> SavedState:
        parts, stamp = Parts(stored.parts), _STAMP.match(stored.root)
        is_whole = bool(stamp and name_of(stored.root[stamp.end(1) + 2 :]) == stamp[1])
        # Reading comes first, as it can tell a newer version from damage.
        state = read(stored.root, parts, is_vouched_for=is_whole)
        require(is_whole or not stamp, "it has been changed since it was saved.")
        self._saver = Saver(parts)
        return state

    def write(self, state: SavedState) -> Stored:
        rest = self._saver.dumps(state)[1:]
        return Stored(f'{{"check":"{name_of(rest)}",{rest}', self._saver.parts)
