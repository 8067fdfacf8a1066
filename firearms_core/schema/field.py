"""A rule set declares each field once, and forms, links, flags and import columns read that."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar, overload

from ..errors import InputError, Unreadable
from ..text import MAX_CHARACTERS, as_text
from .armour import ArmourClass
from .distance import Distance, UnfitDistance, Unit
from .kinds import Choice, ValueKind, single_kind

T = TypeVar("T")


class Owner(Enum):
    """The owner keeps a field's value from one shot of a fight to the next."""

    GUN_TYPE = auto()
    """The value is a figure of the gun as made, and a column of its weapon table."""
    GUN = auto()
    """The value says what is fitted to this one gun, or what is in it."""
    SHOOTER = auto()
    TARGET = auto()
    SCENE = auto()
    """The value holds for the whole fight."""
    HOUSE = auto()
    """The value is a house rule, which a campaign keeps."""


class Place(Enum):
    """A form shows a field in one of these places."""

    SHOT = auto()
    SHOOTER = auto()
    TARGET = auto()
    MORE = auto()
    GUN = auto()
    HOUSE = auto()


@dataclass(eq=False)
class Field(Generic[T]):
    """On a record, a field reads as its value. With no `default`, the gun must supply one."""

    label: str
    kind: ValueKind[T]
    owner: Owner
    place: Place
    help: str
    _: KW_ONLY
    default: T | Callable[[Any], T] | None = None
    live_help: Callable[[Any], str] | None = None
    """It puts a scenario's own figures in the help, where house rules can change them."""
    applies: Callable[[Any], bool] = lambda scenario: True
    offers: Callable[[Any], Collection[str]] | None = None
    """It gives the choices that the present gun allows."""
    most: Callable[[Any], int] | None = None
    """It gives the highest number that the present gun allows."""
    presets: tuple[int, ...] = ()
    """A form offers these usual values with one tap."""
    symbol: str = ""
    """A symbol, such as %, follows the number."""
    short: str = ""
    """The title of the fold that holds the field uses this word for it."""
    spreads: Callable[[str], Mapping[str, str]] | None = None
    """It parts one typed value among this field and others."""
    headers: tuple[str, ...] = ()
    """A weapon list may call the field's column by these names too."""
    per_target: bool = False
    per_attack: bool = False
    tactic: bool = False
    """The field is a way of firing, chosen afresh for each shot."""
    transient: bool = False
    """Firing uses it up, so it is no lasting fact about its owner."""
    for_one_fight: bool = False
    """A creature forgets it when the fight ends, as it does its cover."""
    any_attack: bool = False
    """The field counts for a bite or a knife too."""
    condition: str | None = None
    """The flag stands for this tracked condition of the shooter or target."""
    house: bool = False
    """Its default is a figure of ours, not the source's."""
    topic: str = ""
    """A house rule is listed under this heading."""
    name: str = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, scenario: None, owner: type) -> Self: ...
    @overload
    def __get__(self, scenario: object, owner: type) -> T: ...
    def __get__(self, scenario: object, owner: type) -> object:
        # A given value sits in the scenario's own __dict__, so only defaults come this far.
        return self if scenario is None else self.default_for(scenario)

    def default_for(self, scenario: object) -> T | None:
        return self.default(scenario) if callable(self.default) else self.default

    def help_for(self, scenario: object) -> str:
        return self.live_help(scenario) if self.live_help else self.help

    def spread(self, typed: object) -> Mapping[str, object]:
        """Each part of what was typed is given under the field that it belongs to."""
        if self.spreads and isinstance(typed, str) and len(typed) <= MAX_CHARACTERS:
            return self.spreads(typed)
        return {self.name: typed}

    def agreed(self, earlier: T | None, typed: object, unit: Unit | None = None) -> T | None:
        """Another field's text may have filled this one already, and the two must then agree."""
        value = self.read(typed, unit)
        if None not in (earlier, value) and earlier != value:
            raise InputError(self.name, "it is given twice, with different values. Keep one.")
        return earlier if value is None else value

    def read(self, value: object, unit: Unit | None = None) -> T | None:
        """A blank is read as None. `unit` is only for a refusal."""
        kind = single_kind(self.kind)
        try:
            text = as_text(kind.exactly(value) if isinstance(kind, Distance) else value)
            read: T | None = _read(self, text) if text else None
        except UnfitDistance as fault:
            raise InputError(self.name, fault.worded(unit) if unit else str(fault)) from None
        except Unreadable as fault:
            raise InputError(self.name, str(fault)) from None
        return None if read == "" else read

    def shown(self, value: T, unit: Unit) -> str:
        """A reader sees a distance in `unit`, and a choice by its label."""
        kind = single_kind(self.kind)
        values: tuple[Any, ...] = value if isinstance(value, tuple) else (value,)
        if isinstance(kind, Distance):
            return " / ".join(kind.spoken(length, unit) for length in values)
        if isinstance(kind, ArmourClass):
            return "/".join(map(str, values))
        if isinstance(kind, Choice):
            return ", ".join(kind.labels[key] for key in values)
        return self.kind.write(value)

    def clean(self, value: object) -> str:
        """What was typed is given back in its standard spelling."""
        read = self.read(value)
        return "" if read is None else self.kind.write(read)


@lru_cache(maxsize=512)
def _read(field: Field[Any], text: str) -> Any:
    # Each change of a form reads all of its other fields again.
    return field.kind.read(text)
