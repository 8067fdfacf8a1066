"""Parts of a save need not be encoded or stored again at every change."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from ..errors import UnreadableSave

T = TypeVar("T")


def name_of(text: str) -> str:
    """The same text always has the same name, and damaged text has another."""
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


class _Made(NamedTuple):
    sources: tuple[object, ...]
    """They are kept so that their ids cannot be reused."""
    result: Any
    within: dict[tuple[int, ...], "_Made"]
    texts: dict[str, str]


class Parts:
    """In storage, log pages and armouries are apart from the root, which names them.

    In a backup, where `stored` is None, they are written in place.
    """

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self.are_apart, self._stored = stored is not None, stored or {}
        self._known: dict[tuple[int, ...], _Made] = {}
        self._used: dict[tuple[int, ...], _Made] = {}
        self._texts: dict[str, str] = {}

    def put(self, text: str) -> str:
        """The root holds the result in place of this packed text."""
        if not self.are_apart:
            return text
        self._texts[name := name_of(text)] = text
        return f"#{name}"

    def get(self, held: object) -> str:
        if not isinstance(held, str):
            raise TypeError(held)
        if not held.startswith("#"):
            return held
        if name_of(text := self._stored.get(held[1:], "")) != held[1:]:
            raise UnreadableSave("It is damaged: a part of it is missing or has been changed.")
        return text

    def once(self, make: Callable[[], T], *sources: object) -> T:
        """What was made last time from these very objects is used again, as they are immutable."""
        key = tuple(map(id, sources))
        if (made := self._known.get(key)) is None:
            outer, self._used, self._texts = (self._used, self._texts), {}, {}
            try:
                made = _Made(sources, make(), self._used, self._texts)
            finally:
                self._used, self._texts = outer
        self._used[key] = made
        self._used.update(made.within)
        self._texts.update(made.texts)
        result: T = made.result
        return result

    def finish(self) -> dict[str, str]:
        """It gives the parts of the save just made, by name. Unused ones are forgotten."""
        texts = self._texts
        self._known, self._used, self._texts, self._stored = self._used, {}, {}, {}
        return texts
