"""This store lasts as long as the program, and serves to draw the page outside a browser."""

from dataclasses import dataclass, field
from math import inf


@dataclass
class MemoryStore:
    text: str = ""
    blocked: bool = False
    holds_lock: bool = True
    aside: dict[int, str] = field(default_factory=dict)
    room: float = inf
    """So many characters fit in all."""
    parts: dict[str, str] = field(default_factory=dict)
    older: str = ""

    @property
    def size(self) -> int:
        return sum(map(len, (self.text, self.older, *self.parts.values(), *self.aside.values())))

    def read(self) -> str:
        return self.text

    def write(self, text: str) -> bool:
        fits = self.size - len(self.text) + len(text) <= self.room
        if fits:
            self.text = text
        return fits

    def delete(self) -> None:
        self.text = ""

    def changed_elsewhere(self) -> bool:
        return False

    def part_names(self) -> set[str]:
        return set(self.parts)

    def read_parts(self) -> dict[str, str]:
        return dict(self.parts)

    def write_part(self, name: str, text: str) -> bool:
        fits = self.size + len(text) <= self.room
        if fits:
            self.parts[name] = text
        return fits

    def delete_part(self, name: str) -> None:
        self.parts.pop(name, None)

    def read_older(self) -> str:
        return self.older

    def retire_older(self) -> None:
        self.older = ""

    def set_aside(self, text: str) -> bool:
        self.aside[max(self.aside, default=-1) + 1] = text
        self.text, self.parts, self.older = "", {}, self.older if self.text else ""
        return True

    def kept_aside(self) -> list[int]:
        return list(self.aside)

    def read_aside(self, number: int) -> str:
        return self.aside[number]

    def delete_aside(self, number: int) -> None:
        del self.aside[number]

    def take_lock(self) -> None:
        self.holds_lock = True

    def wait_for_lock(self) -> None:
        self.holds_lock = True

    def release_lock(self) -> None:
        self.holds_lock = False
