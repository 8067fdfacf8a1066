"""Values become JSON data and back. The annotations of the dataclasses are the schema.

A value is written as its difference from a `base`, or else from its defaults. Data of the wrong
shape raises `TypeError`, `ValueError` or `LookupError`.

cattrs would add 188 kB of wheels before the first answer, and it cannot write a value as its
difference from another, which the steps of Undo need.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

from ..combat import Creature, Values
from ..fight import Log, packed, unpacked
from ..scenario import Scenario, common_fields
from ..schema import Field, GunType, Text
from .parts import Parts

T = TypeVar("T")

LARGEST_NUMBER = 10**12
MOST_IN_THE_ROOT = 500


@dataclass(frozen=True)
class Context:
    parts: Parts
    rule_set: type[Scenario] = Scenario  # type: ignore[type-abstract]

    def field(self, name: str) -> Field[Any]:
        """Every creature has a speed, though only some rule sets ask for it in a shot."""
        if name == "speed" and name not in self.rule_set.fields:
            return common_fields.SPEED
        return self.rule_set.fields[name]


class Shape(Protocol):
    def write(self, value: Any, base: Any, context: Context) -> Any: ...
    def read(self, data: Any, base: Any, context: Context) -> Any: ...


def exactly(kind: type[T], data: object) -> T:
    if type(data) is not kind:
        raise TypeError(kind)
    return data


def as_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


@cache
def shape_of(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in _SPECIAL:
        return _SPECIAL[annotation]()
    if origin is UnionType:
        return _OneOfShape(arguments)
    if origin is Mapping:
        return _MappingShape(*arguments)
    if origin is tuple and arguments[-1] is not ...:
        return _TupleShape(arguments)
    if origin in (tuple, frozenset):
        return _ListShape(origin, arguments[0])
    if issubclass(annotation, Enum):
        return _NamedShape(annotation)
    return (
        _PlainShape(annotation)
        if annotation in (str, int, bool, NoneType)
        else record_of(annotation)
    )


class DataclassShape:
    """A dataclass is written as an object of the attributes that differ."""

    def __init__(self, kind: Any, leaving_out: Collection[str] = ()) -> None:
        kept = [f for f in fields(kind) if f.compare and f.name not in leaving_out]
        self._kind, hints = kind, get_type_hints(kind)
        self._shapes = {field.name: shape_of(hints[field.name]) for field in kept}
        self._defaults = {
            field.name: field.default
            if field.default_factory is MISSING
            else field.default_factory()
            for field in kept
        }

    def write(self, value: Any, base: Any, context: Context) -> dict[str, Any]:
        before, data = self._defaults if base is None else vars(base), {}
        for name, shape in self._shapes.items():
            new, old = getattr(value, name), before[name]
            if new is not old and new != old:
                data[name] = shape.write(new, None if base is None else old, context)
        return data

    def read(self, data: Any, base: Any, context: Context, **left_out: Any) -> Any:
        values = {} if base is None else {name: getattr(base, name) for name in self._shapes}
        for name, member in exactly(dict, data).items():
            values[name] = self._shapes[name].read(member, values.get(name), context)
        return self._kind(**values, **left_out)


@cache
def record_of(kind: Any, *leaving_out: str) -> DataclassShape:
    return DataclassShape(kind, leaving_out)


class _PlainShape:
    def __init__(self, kind: type) -> None:
        self._kind = kind

    def write(self, value: Any, base: Any, context: Context) -> Any:
        return value

    def read(self, data: Any, base: Any, context: Context) -> Any:
        if type(data) is not self._kind or (type(data) is int and abs(data) > LARGEST_NUMBER):
            raise TypeError(self._kind)
        return data


class _NamedShape:
    def __init__(self, kind: type[Enum]) -> None:
        self._kind = kind

    def write(self, value: Enum, base: Any, context: Context) -> Any:
        return value.value

    def read(self, data: Any, base: Any, context: Context) -> Enum:
        return self._kind(data)


class _FractionShape:
    def write(self, value: Fraction, base: Any, context: Context) -> list[int]:
        return [value.numerator, value.denominator]

    def read(self, data: Any, base: Any, context: Context) -> Fraction:
        numerator, denominator = shape_of(tuple[int, int]).read(data, None, context)
        if denominator < 1:
            raise ValueError(denominator)
        return Fraction(numerator, denominator)


class _OneOfShape:
    def __init__(self, kinds: tuple[Any, ...]) -> None:
        self._shapes = {get_origin(kind) or kind: shape_of(kind) for kind in kinds}

    def write(self, value: Any, base: Any, context: Context) -> Any:
        return self._shapes[type(value)].write(value, None, context)

    def read(self, data: Any, base: Any, context: Context) -> Any:
        # JSON's own kinds stand for themselves. Any other is a list or an object.
        other = (shape for shape in self._shapes.values() if not isinstance(shape, _PlainShape))
        shape = self._shapes.get(type(data)) or next(other, None)
        if shape is None:
            raise TypeError(data)
        return shape.read(data, None, context)


class _TupleShape:
    def __init__(self, kinds: tuple[Any, ...]) -> None:
        self._shapes = [shape_of(kind) for kind in kinds]

    def write(self, value: Any, base: Any, context: Context) -> list[Any]:
        return [shape.write(v, None, context) for shape, v in zip(self._shapes, value, strict=True)]

    def read(self, data: Any, base: Any, context: Context) -> tuple[Any, ...]:
        pairs = zip(self._shapes, exactly(list, data), strict=True)
        return tuple([shape.read(member, None, context) for shape, member in pairs])


class _ListShape:
    def __init__(self, container: Any, kind: Any) -> None:
        self._container, self._shape = container, shape_of(kind)

    def write(self, value: Any, base: Any, context: Context) -> list[Any]:
        members = sorted(value) if self._container is frozenset else value
        return [self._shape.write(member, None, context) for member in members]

    def read(self, data: Any, base: Any, context: Context) -> Any:
        return self._container([self._shape.read(m, None, context) for m in exactly(list, data)])


class _MappingShape:
    """A mapping of records is written as the entries that differ, and null removes one."""

    def __init__(self, key: Any, kind: Any) -> None:
        self._key, self._shape, self._is_patched = key, shape_of(kind), is_dataclass(kind)

    def write(self, value: Any, base: Any, context: Context) -> dict[str, Any]:
        before = base if base and self._is_patched else {}
        data: dict[str, Any] = {_key_text(key): None for key in before if key not in value}
        for key, new in value.items():
            old = before.get(key, MISSING)
            if new is not old and new != old:
                data[_key_text(key)] = self._shape.write(new, before.get(key), context)
        return data

    def read(self, data: Any, base: Any, context: Context) -> dict[Any, Any]:
        entries = dict(base) if base and self._is_patched else {}
        for text, member in exactly(dict, data).items():
            key = text if self._key is str else self._numbers(text, context)
            if member is None and self._is_patched:
                del entries[key]
            else:
                entries[key] = self._shape.read(member, entries.get(key), context)
        # A creature that Undo brings back returns to its place in the list.
        return dict(sorted(entries.items())) if self._is_patched and self._key is int else entries

    def _numbers(self, text: str, context: Context) -> Any:
        numbers = [int(number) for number in text.split(",")]
        return shape_of(self._key).read(int(text) if self._key is int else numbers, None, context)


def _key_text(key: object) -> str:
    return ",".join(map(str, key)) if isinstance(key, tuple) else str(key)


class _ValuesShape:
    """Each field's value is written in its standard spelling."""

    def write(self, value: Values, base: Any, context: Context) -> dict[str, str]:
        return {name: context.field(name).kind.write(own) for name, own in value.items()}

    def read(self, data: Any, base: Any, context: Context) -> Values:
        values = {}
        for name, text in exactly(dict, data).items():
            field = context.field(name)
            value = field.read(exactly(str, text))
            if value is None and not isinstance(field.kind, Text):
                raise ValueError(name)
            values[name] = "" if value is None else value
        return values


class _CreatureShape(DataclassShape):
    def __init__(self) -> None:
        super().__init__(Creature)

    def write(self, value: Any, base: Any, context: Context) -> dict[str, Any]:
        write = super().write
        return context.parts.once(lambda: write(value, base, context), Creature, value, base)


class _ArmouryShape(_MappingShape):
    """A large armoury is stored apart, so that each move need not write it again."""

    def __init__(self) -> None:
        super().__init__(str, GunType)

    def write(self, value: Any, base: Any, context: Context) -> Any:
        parts, write = context.parts, super().write

        def written() -> Any:
            data = write(value, base, context)
            if not parts.are_apart:
                return data
            text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
            return parts.put(packed(text)) if len(text) > MOST_IN_THE_ROOT else data

        return parts.once(written, GunType, value, base)

    def read(self, data: Any, base: Any, context: Context) -> dict[str, GunType]:
        if not isinstance(data, str):
            return super().read(data, base, context)
        parts, letters = context.parts, context.parts.get(data)
        armoury = super().read(json.loads(unpacked(letters)), base, context)
        # The first save after opening then need not encode it again.
        parts.once(lambda: parts.put(letters), GunType, armoury, base)
        return armoury


class _LogShape:
    """A log is the base's first `pages`, then its own `sealed` ones, and then the open page.

    The open page starts with so many `characters` of the base's next page, and goes on with `text`.
    """

    def write(self, value: Log, base: Log | None, context: Context) -> dict[str, Any]:
        base, parts = base or Log(), context.parts
        kept = _in_common(value.sealed, base.sealed)
        following = base.page(kept) if kept == len(value.sealed) else ""
        shorter, longer = sorted((following, value.open_page), key=len)
        characters = len(shorter) if longer.startswith(shorter) else 0
        sealed = parts.once(
            lambda: [parts.put(page) for page in value.sealed[kept:]],
            Log,
            value.sealed,
            base.sealed,
        )
        text = value.open_page[characters:]
        data = {"pages": kept, "sealed": sealed, "characters": characters, "text": text}
        return {name: member for name, member in data.items() if member}

    def read(self, data: Any, base: Log | None, context: Context) -> Log:
        base = base or Log()
        usual: dict[str, Any] = {"pages": 0, "sealed": [], "characters": 0, "text": ""}
        kept, pages, characters, text = (usual | exactly(dict, data)).values()
        own = tuple(map(context.parts.get, exactly(list, pages)))
        start = base.page(kept)[: exactly(int, characters)] if characters else ""
        if not 0 <= exactly(int, kept) <= len(base.sealed) or len(start) != characters:
            raise ValueError("log")
        sealed = base.sealed if kept == len(base.sealed) else base.sealed[:kept]
        return Log(sealed + own, start + exactly(str, text))


def _in_common(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    count = min(len(first), len(second))
    if first[:count] == second[:count]:
        return count
    return next(at for at in range(count) if first[at] != second[at])


_SPECIAL: dict[Any, type[Shape]] = {
    Fraction: _FractionShape,
    Values: _ValuesShape,
    Creature: _CreatureShape,
    Mapping[str, GunType]: _ArmouryShape,
    Log: _LogShape,
}
