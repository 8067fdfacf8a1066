"""Many whole numbers lie side by side in one integer, so that one operation works on them all.

The product of two such integers holds the weights of the sum of two totals. That is several times
as fast as a loop in Python, and needs no library that a browser would have to fetch.
"""

from collections.abc import Iterable
from functools import cache

_SHORT_RUN = 64


class Lanes:
    """Each number has a lane of `size` bytes, the first lowest. None may be negative or spill."""

    def __init__(self, size: int) -> None:
        self.size, self.bits = size, 8 * size

    def pack(self, numbers: Iterable[int]) -> int:
        size = self.size
        return int.from_bytes(b"".join([n.to_bytes(size, "little") for n in numbers]), "little")

    def unpack(self, packed: int, count: int) -> list[int]:
        size = self.size
        data = packed.to_bytes(self.used(packed) * size, "little")
        starts = range(0, count * size, size)
        return [int.from_bytes(data[at : at + size], "little") for at in starts]

    def used(self, packed: int) -> int:
        """All the lanes after this many hold 0."""
        return -(-packed.bit_length() // self.bits)

    def repeated(self, constant: int, count: int) -> int:
        """A long run is cut from a longer one, so that few need be kept."""
        if count <= _SHORT_RUN:
            return _run(constant, count, self.size)
        longer = 1 << count.bit_length()
        return _run(constant, longer, self.size) >> ((longer - count) * self.bits)

    def lowest_bytes(self, packed: int, count: int) -> bytes:
        return packed.to_bytes(count * self.size, "little")[:: self.size]

    def pack_bytes(self, numbers: bytes) -> int:
        spread = bytearray(len(numbers) * self.size)
        spread[:: self.size] = numbers
        return int.from_bytes(spread, "little")


@cache
def _run(constant: int, count: int, size: int) -> int:
    return int.from_bytes(constant.to_bytes(size, "little") * count, "little")
