"""A store that lasts as long as the program, for drawing the page outside a browser."""

from dataclasses import dataclass, field


@dataclass
class MemoryStore:
    text: str = ""
    blocked: bool = False
    holds_lock: bool = True
    aside: list[str] = field(default_factory=list)

    def read(self) -> str:
        return self.text

    def write(self, text: str) -> bool:
        self.text = text
        return True

    def set_aside(self) -> bool:
        self.aside.append(self.text)
        self.text = ""
        return True

    def kept_aside(self) -> list[str]:
        return self.aside

    def changed_elsewhere(self) -> bool:
        return False

    def take_lock(self) -> None:
        self.holds_lock = True

    def release_lock(self) -> None:
        self.holds_lock = False
