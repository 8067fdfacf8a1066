"""A line on the terminal shows that long sums are running, so the command does not look hung."""

import sys
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Self, TypeVar

from ..engine import Figure, Work, finish

T = TypeVar("T")

QUIET_SECONDS = 1.0


class Progress:
    """It is silent for the first second, and where standard error is not a terminal."""

    def __enter__(self) -> Self:
        self._start, self._line, self._second = monotonic(), "", 0
        self._is_seen = bool(sys.stderr and sys.stderr.isatty())
        return self

    def __exit__(self, *_: object) -> None:
        self._show("")

    def run(self, work: Work[T], doing: str | Callable[[], str]) -> T:
        def on_pause() -> None:
            seconds = monotonic() - self._start
            if self._is_seen and seconds >= QUIET_SECONDS:
                if int(seconds) == self._second and not isinstance(doing, str):
                    return
                self._second, what = int(seconds), doing if isinstance(doing, str) else doing()
                self._show(f"{what}... {seconds:.0f} s (Ctrl-C stops)")

        return finish(work, on_pause)

    def work_out(self, figures: Iterable[Figure]) -> None:
        """The figures get their exact fractions."""
        lacking = [figure for figure in dict.fromkeys(figures) if figure.known is None]
        for number, figure in enumerate(lacking, 1):
            self.run(figure.work_out(), f"Working out exact fraction {number} of {len(lacking)}")

    def _show(self, line: str) -> None:
        if line != self._line:
            print(f"\r{' ' * len(self._line)}\r{line}", end="", file=sys.stderr, flush=True)
            self._line = line
