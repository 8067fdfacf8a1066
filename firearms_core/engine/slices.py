"""Long sums are generators that pause, so that a page can paint between slices or drop them."""

from collections.abc import Callable, Generator
from typing import Any, Generic, TypeVar

T = TypeVar("T")

Work = Generator[None, None, T]


def finish(work: Work[T], on_pause: Callable[[], object] = lambda: None) -> T:
    """`on_pause` is called every few milliseconds, to show progress."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        on_pause()


class Task(Generic[T]):
    """A task is done once, when it is first asked for. If it is dropped, it resumes there."""

    def __init__(self, start: Callable[[], Work[T]]) -> None:
        self._start = start
        self._work: Work[T] | None = None
        self._result: list[T] = []

    def __getstate__(self) -> dict[str, Any]:
        # A generator cannot be copied, so a copy starts afresh.
        return {**vars(self), "_work": None}

    def result(self) -> Work[T]:
        while not self._result:
            self._work = self._work or self._start()
            try:
                next(self._work)
            except StopIteration as done:
                self._result = [done.value]
            except BaseException:
                self._work = None
                raise
            else:
                yield
        return self._result[0]
