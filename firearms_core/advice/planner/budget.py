"""A plan's work is counted and not timed, so that every device stops alike."""

from dataclasses import dataclass

# A unit of work takes CPython about half a microsecond on a desktop.
MAX_WORK = 12_000_000
MAX_BYTES = 23_000_000
SLICE_WORK = 2_000
# One more entry in a dictionary takes about this much, with its key.
ENTRY_BYTES = 150


class OverBudget(Exception):
    """The plan under way cannot be finished."""


@dataclass
class Budget:
    work: int = 0
    kept_bytes: int = 0
    """The search under way keeps this much."""
    volley_bytes: int = 0
    most_work: int = MAX_WORK
    _slice_end: int = 0

    @property
    def all_bytes(self) -> int:
        return self.kept_bytes + self.volley_bytes

    def is_pause_due(self) -> bool:
        """It raises `OverBudget` once the work or the memory is used up."""
        if self.work < self._slice_end:
            return False
        if self.work > self.most_work or self.all_bytes > MAX_BYTES:
            raise OverBudget
        self._slice_end = self.work + SLICE_WORK
        return True
