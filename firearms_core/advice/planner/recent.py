"""The search keeps here what it can work out again, and forgets it all when room runs short."""

from collections.abc import Hashable, Sequence

from .budget import ENTRY_BYTES, Budget
from .rows import Harm, HpRow, bytes_of

RowsByKey = dict[Hashable, HpRow]

_MOST_BYTES = 4_000_000


class Recent:
    def __init__(self, budget: Budget) -> None:
        self._budget, self._bytes = budget, 0
        self._tables: dict[Hashable, RowsByKey] = {}
        self._leaves: dict[tuple[Harm, int, int], Sequence[tuple[int, int]]] = {}

    def table(self, name: Hashable) -> RowsByKey:
        """Rows that are read together share a table, so that its long name is hashed only once."""
        if (table := self._tables.get(name)) is None:
            self._make_room(2 * ENTRY_BYTES)
            table = self._tables[name] = {}
        return table

    def keep(self, table: RowsByKey, key: Hashable, row: HpRow) -> HpRow:
        self._make_room(bytes_of(row))
        table[key] = row
        return row

    def leaves(self, harm: Harm, hp: int, safe_hp: int) -> Sequence[tuple[int, int]]:
        """It lists what `harm` may leave of `hp`, with the chances, up to `safe_hp`."""
        if (left := self._leaves.get((harm, hp, safe_hp))) is None:
            self._budget.work += len(harm.chances)
            left = list(harm.leaves(hp, safe_hp).items())
            self._make_room(ENTRY_BYTES * len(left))
            self._leaves[harm, hp, safe_hp] = left
        return left

    def _make_room(self, size: int) -> None:
        if self._bytes > _MOST_BYTES:
            for table in self._tables.values():
                table.clear()
            self._tables.clear()
            self._leaves.clear()
            self._bytes = 0
        self._bytes += size
