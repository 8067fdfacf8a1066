"""A move reports the things that followed from it by rule."""

from typing import NamedTuple

from ..schema import Length


class RoundBegan(NamedTuple):
    round: int
    is_surprise: bool = False


class Moved(NamedTuple):
    number: int
    length: Length
    is_fleeing: bool


class EffectsEnded(NamedTuple):
    number: int
    names: tuple[str, ...]


class DelayLapsed(NamedTuple):
    number: int


class ReadyLapsed(NamedTuple):
    number: int


class Bled(NamedTuple):
    number: int


Happening = RoundBegan | Moved | EffectsEnded | DelayLapsed | ReadyLapsed | Bled
