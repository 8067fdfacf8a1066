"""The rows of the positions that are solved are kept here, one measure apart from another."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from .budget import ENTRY_BYTES, MAX_BYTES, Budget
from .rows import HpRow, bytes_of

_NEARLY_FULL = MAX_BYTES * 9 // 10


@dataclass
class _Shelf:
    rows: dict[Hashable, HpRow] = field(default_factory=dict)
    distinct: dict[HpRow, HpRow] = field(default_factory=dict)
    """Many positions come to the same figures, which are then held once."""
    size: int = 0


class Solved:
    """When memory runs short, it forgets all but the `lasting` measure and the one in hand."""

    def __init__(self, budget: Budget, lasting: int) -> None:
        self._budget, self._lasting = budget, lasting
        self._shelves: dict[int, _Shelf] = defaultdict(_Shelf)

    @property
    def forgettable_bytes(self) -> int:
        return sum(s.size for measure, s in self._shelves.items() if measure != self._lasting)

    def get(self, measure: int, position: Hashable) -> HpRow | None:
        return self._shelves[measure].rows.get(position)

    def keep(self, measure: int, position: Hashable, row: HpRow) -> HpRow:
        if self._budget.all_bytes > _NEARLY_FULL:
            for other in self._shelves.keys() - {measure, self._lasting}:
                self._budget.kept_bytes -= self._shelves.pop(other).size
        shelf = self._shelves[measure]
        size = ENTRY_BYTES + (0 if row in shelf.distinct else bytes_of(row))
        shelf.size += size
        self._budget.kept_bytes += size
        row = shelf.rows[position] = shelf.distinct.setdefault(row, row)
        return row
