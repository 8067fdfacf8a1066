"""The save is kept in the browser's storage under a lock. Nothing here knows what it holds."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

from firearms_core.errors import InputError
from firearms_core.saves import Stored, UnreadableSave

T = TypeVar("T")


class Store(Protocol):
    """A store is the browser's storage, with the lock that makes one tab its writer."""

    @property
    def blocked(self) -> bool: ...
    @property
    def holds_lock(self) -> bool: ...

    def read(self) -> str:
        """It gives the root of the save, or nothing."""

    def write(self, text: str) -> bool: ...
    def delete(self) -> None: ...
    def changed_elsewhere(self) -> bool: ...
    def part_names(self) -> set[str]: ...
    def read_parts(self) -> dict[str, str]: ...
    def write_part(self, name: str, text: str) -> bool: ...
    def delete_part(self, name: str) -> None: ...
    def read_older(self) -> str:
        """It gives what version 1 has saved, or nothing."""

    def retire_older(self) -> None:
        """That save is replaced with a note which stops version 1 from saving."""

    def set_aside(self, text: str) -> bool:
        """The root and its parts, or else the older save, give way to a text that is kept."""

    def kept_aside(self) -> list[int]:
        """The saves that were set aside have these numbers."""

    def read_aside(self, number: int) -> str: ...
    def delete_aside(self, number: int) -> None: ...
    def take_lock(self) -> None: ...
    def wait_for_lock(self) -> None:
        """This tab takes the lock as soon as no other holds it."""

    def release_lock(self) -> None: ...


class Contents(Protocol[T]):
    """Storage needs to know only this of the thing saved."""

    def read(self, stored: Stored) -> T:
        """An empty root gives a fresh start, and a bad one raises `UnreadableSave`."""

    def sizes(self, value: T) -> Iterator[Stored]:
        """The whole save comes first, and then a smaller one for when that does not fit."""

    def has_user_data(self, value: T) -> bool:
        """A value with user data is worth a lock, and a warning before it is lost."""


class Trouble(Enum):
    UNREADABLE = auto()
    BLOCKED = auto()
    FULL = auto()
    NEARLY_FULL = auto()
    """Only the smaller save fitted."""


class SaveFile(Generic[T]):
    def __init__(self, store: Store, contents: Contents[T]) -> None:
        self.store, self._contents = store, contents
        self.unreadable = ""
        """It says why the save cannot be opened. Meanwhile the save is left untouched."""
        self._held: T | None = None
        """Storage lacks some or all of this. It stands in for the save while the page lives."""
        self._is_written = True
        self._is_from_older = False
        """The value was read from version 1's save, which has not been retired yet."""

    @property
    def trouble(self) -> Trouble | None:
        if self.unreadable:
            return Trouble.UNREADABLE
        if self.store.blocked:
            return Trouble.BLOCKED
        if self._held is None:
            return None
        return Trouble.NEARLY_FULL if self._is_written else Trouble.FULL

    @property
    def is_saving(self) -> bool:
        return self.trouble in (None, Trouble.NEARLY_FULL)

    @property
    def would_lose_work(self) -> bool:
        held = self._held
        return held is not None and not self._is_written and self._contents.has_user_data(held)

    def load(self) -> T:
        if self._held is not None and not self.store.changed_elsewhere():
            return self._held
        self._held, self._is_written, self.unreadable = None, True, ""
        older, stored = self.store.read_older(), self._stored()
        self._is_from_older = False
        try:
            value = self._contents.read(stored if stored.root else Stored(older, {}))
        except UnreadableSave as fault:
            self.unreadable = str(fault)
            return self._contents.read(Stored("", {}))
        self._is_from_older = bool(older and not stored.root)
        return value

    def save(self, value: T) -> None:
        self._held, self._is_written = value, False
        if self.unreadable or self.store.blocked:
            return
        if self.needs_lock(value) and not self.store.holds_lock:
            self.store.take_lock()
        for attempt, stored in enumerate(self._contents.sizes(value)):
            if self._write(stored):
                self._held, self._is_written = value if attempt else None, True
                if self._is_from_older and self._reads_back(stored):
                    self.store.retire_older()
                    self._is_from_older = False
                    self.retry()
                return

    def retry(self) -> None:
        """What is waiting is saved, now that there may be room."""
        if self._held is not None and not self.store.changed_elsewhere():
            self.save(self._held)

    def has_user_data(self, value: T) -> bool:
        return self._contents.has_user_data(value)

    def needs_lock(self, value: T) -> bool:
        return self._contents.has_user_data(value) and not (self.unreadable or self.store.blocked)

    def claim(self, value: T, *, insist: bool) -> bool:
        """It says whether this tab may change `value`. If not, the tab queues for the lock."""
        if self.needs_lock(value):
            (self.store.take_lock if insist else self.store.wait_for_lock)()
            if not self.store.holds_lock:
                return False
        else:
            self.store.release_lock()
        if self._is_from_older and self._held is None:
            self.save(value)
        return True

    def unreadable_text(self) -> str:
        return self._stored().joined() or self.store.read_older()

    def set_unreadable_aside(self) -> None:
        if not self.store.set_aside(self.unreadable_text()):
            raise InputError(
                "save", "storage is too full even to rename it. Download it, and then delete it."
            )
        self.unreadable = ""

    def delete_unreadable(self) -> None:
        if self.store.read():
            self.store.delete()
            self._delete_parts(self.store.part_names())
        else:
            self.store.retire_older()
        self.unreadable = ""

    def _stored(self) -> Stored:
        root = self.store.read()
        return Stored(root, self.store.read_parts() if root else {})

    def _write(self, stored: Stored) -> bool:
        """In this order, whichever root is in storage at any moment has all of its parts."""
        store, present = self.store, self.store.part_names()
        new = stored.parts.keys() - present
        fits = all(store.write_part(name, stored.parts[name]) for name in new)
        fits = fits and store.write(stored.root)
        self._delete_parts(present - stored.parts.keys() if fits else new)
        return fits

    def _delete_parts(self, names: set[str]) -> None:
        for name in names:
            self.store.delete_part(name)

    def _reads_back(self, written: Stored) -> bool:
        if self.store.changed_elsewhere() or (stored := self._stored()) != written:
            return False
        try:
            self._contents.read(stored)
        except UnreadableSave:
            return False
        return True
