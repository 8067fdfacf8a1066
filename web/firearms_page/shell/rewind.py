"""Each keystroke starts again from before the first, so that half a word leaves no trace."""

from typing import Generic, TypeVar

from .events import Event

T = TypeVar("T")


class TypingRewind(Generic[T]):
    def __init__(self) -> None:
        self._before: dict[tuple[str, int], T] = {}

    def start_of(self, event: Event, present: T) -> T:
        """An event applies to the present state, unless it carries on some typing."""
        visit = (event.key, event.visit)
        start = self._before.get(visit, present)
        self._before = {visit: start} if event.visit else {}
        return start
