"""Data that is too long for a link goes as compressed JSON, in base64's letters for URLs."""

import json
import re
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..errors import FirearmsError, InputError, Unreadable

_FOR_LINKS, _FROM_LINKS = str.maketrans("+/", "-_", "="), str.maketrans("-_", "+/")
_DAMAGED = "it is damaged or cut short. Ask for it again, and copy all of it."


class Limits(NamedTuple):
    letters: int
    unpacked_bytes: int


def pack(data: dict[str, Any], limits: Limits, version: int) -> str:
    """It raises `Unreadable` for what `unpack` would refuse as too large."""
    text = _as_json({"v": version, **data})
    packed = zlib.compress(text, 9)
    # Chat programs drop a - or _ from the end of a link. A short last group ends in neither.
    packed += b"\0" * (len(packed) % 3 == 0)
    letters = b2a_base64(packed, newline=False).decode().translate(_FOR_LINKS)
    if len(text) > limits.unpacked_bytes or len(letters) > limits.letters:
        raise _too_large(limits)
    return letters


def unpack(text: str, limits: Limits, newest: int) -> dict[str, Any]:
    """Its version is under `v`. Line breaks, and what follows the letters, are passed over."""
    if len(text) > limits.letters:
        raise _too_large(limits)
    letters = re.split(r"[^A-Za-z0-9_-]", "".join(text.split()), maxsplit=1)[0]
    whole_groups = letters.translate(_FROM_LINKS) + "A" * (-len(letters) % 4)
    stream = zlib.decompressobj()
    try:
        unpacked = stream.decompress(a2b_base64(whole_groups), limits.unpacked_bytes + 1)
    except zlib.error:
        raise Unreadable(_DAMAGED) from None
    if len(unpacked) > limits.unpacked_bytes:
        raise _too_large(limits)
    with refusing_damage():
        require(stream.eof)
        data: dict[str, Any] = exactly(dict, json.loads(unpacked))
        # JSON can spell half of a character, which no page or save could then hold.
        _as_json(data)
        if exactly(int, data["v"]) > newest:
            raise Unreadable(
                "it is from a newer version of the calculator. Update this page first."
            )
        return data


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Whatever is wrong with unpacked data becomes `Unreadable`."""
    try:
        yield
    except Unreadable:
        raise
    except InputError as fault:
        raise Unreadable(f"it is damaged at {fault}") from None
    except (FirearmsError, ValueError, TypeError, LookupError, RecursionError):
        raise Unreadable(_DAMAGED) from None


def require(holds: object) -> None:
    if not holds:
        raise ValueError


def exactly(kind: type, data: object) -> Any:
    require(type(data) is kind)
    return data


def _as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def _too_large(limits: Limits) -> Unreadable:
    return Unreadable(
        f"it is too large: the limits are {limits.letters:,} characters, "
        f"and {limits.unpacked_bytes // 1000:,} kB once unpacked."
    )
