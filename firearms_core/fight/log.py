"""A full page of a fight's log is sealed and compressed, and every Undo step shares it."""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable
from dataclasses import dataclass

PAGE_CHARACTERS = 16_000
MOST_UNPACKED_BYTES = 20_000_000


def packed(text: str) -> str:
    """The text is compressed into letters that a save can hold."""
    return b2a_base64(zlib.compress(text.encode(errors="replace")), newline=False).decode()


def unpacked(letters: str) -> str:
    """It raises `ValueError` for letters that `packed` did not make."""
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(a2b_base64(letters), MOST_UNPACKED_BYTES)
    except zlib.error as fault:
        raise ValueError(fault) from None
    if not stream.eof:
        raise ValueError("it is cut short, or too long")
    return data.decode()


@dataclass(frozen=True)
class Log:
    sealed: tuple[str, ...] = ()
    """Each is a packed page of whole lines, and the oldest is first."""
    open_page: str = ""

    def __bool__(self) -> bool:
        return bool(self.sealed or self.open_page)

    def added(self, lines: Iterable[str]) -> "Log":
        text = "".join(f"{line}\n" for line in lines)
        if len(self.open_page) < PAGE_CHARACTERS:
            return Log(self.sealed, self.open_page + text)
        return Log((*self.sealed, packed(self.open_page)), text)

    def page(self, number: int) -> str:
        """Pages count from 0. The open page comes after the sealed ones."""
        return self.open_page if number == len(self.sealed) else unpacked(self.sealed[number])

    def latest(self, count: int) -> list[str]:
        """At most `count` lines are given, oldest first."""
        lines: list[str] = []
        for number in range(len(self.sealed), -1, -1):
            lines[:0] = self.page(number).splitlines()
            if len(lines) >= count:
                break
        return lines[-count:]

    def since(self, earlier: "Log") -> list[str]:
        """These lines were added after the log was as `earlier`."""
        pages = map(self.page, range(len(earlier.sealed), len(self.sealed) + 1))
        return "".join(pages)[len(earlier.open_page) :].splitlines()

    def text(self) -> str:
        return "".join(map(self.page, range(len(self.sealed) + 1)))
