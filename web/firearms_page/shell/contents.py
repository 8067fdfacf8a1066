"""Storage meets the game only here, where it learns to read and write a `SavedState`."""

from collections.abc import Iterator
from dataclasses import replace

from firearms_core.campaigns import SavedState
from firearms_core.saves import Keeper, Stored


class StateContents:
    def __init__(self) -> None:
        # A keeper remembers only its last save, so each size has its own.
        self._whole, self._without_history = Keeper(), Keeper()

    def read(self, stored: Stored) -> SavedState:
        return self._whole.read(stored) if stored.root else SavedState()

    def sizes(self, state: SavedState) -> Iterator[Stored]:
        """Undo holds on to all that was deleted, so without it a deletion frees room at once."""
        yield self._whole.write(state)
        yield self._without_history.write(replace(state, undo_steps=(), redo_steps=()))

    def has_user_data(self, state: SavedState) -> bool:
        """A form alone is not worth a lock: two tabs may each work out odds."""
        return any(campaign.is_in_use for campaign in state.campaigns.values())
