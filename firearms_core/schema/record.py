"""A record is an immutable, hashable value whose attributes are declared as fields."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from .distance import Unit
from .field import Field


class Record:
    """A subclass has its own fields first, and then those that it inherits."""

    fields: ClassVar[dict[str, Field[Any]]] = {}

    def __init_subclass__(cls) -> None:
        cls.fields = {}
        for base in cls.__mro__:
            for name in vars(base):
                if isinstance(field := getattr(cls, name, None), Field):
                    cls.fields.setdefault(name, field)

    def __init__(self, values: Mapping[str, Any]) -> None:
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed; make another.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        values = (f"{name}={self.text(name)!r}" for name in self.fields if name in vars(self))
        return f"{type(self).__name__}({', '.join(values)})"

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return type(self), *(getattr(self, name) for name in self.fields)

    def text(self, name: str) -> str:
        """A field's value is given in its standard spelling."""
        return self.fields[name].kind.write(getattr(self, name))

    @classmethod
    def read_values(cls, typed: Mapping[str, object], unit: Unit | None = None) -> dict[str, Any]:
        """The typed fields are checked in declared order. A blank one is None."""
        values: dict[str, Any] = {}
        for name, field in cls.fields.items():
            if name in typed:
                for other, part in field.spread(typed[name]).items():
                    values[other] = cls.fields[other].agreed(values.get(other), part, unit)
        return values
