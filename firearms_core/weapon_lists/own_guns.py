"""Each of a group's own guns is checked, and given an id."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from ..errors import InputError
from ..reading.gun_ids import Ids
from ..scenario import Scenario
from ..schema import CUSTOM, Field, GunType
from ..text import listed
from .estimates import nearest_gun


def make_model(
    rule_set: type[Scenario], figures: Mapping[str, object], taken: Collection[str]
) -> GunType:
    """The result has every gun field, in its standard spelling, so that equal guns are equal."""
    fields = rule_set.gun_fields()
    for name in figures:
        if name not in fields:
            raise InputError(name, f"a gun has no such figure. It has {listed(fields, 'and')}.")
    values = rule_set.read_values({name: _composed(typed) for name, typed in figures.items()})
    checked = checked_figures(rule_set, values)
    return GunType(Ids(rule_set, taken).new(checked["name"]), checked)


def estimated_gun(
    rule_set: type[Scenario], figures: Mapping[str, str], taken: Collection[str]
) -> GunType:
    """The figures that are not given are the nearest built-in gun's, as house values."""
    values = {name: read_figure(rule_set.fields[name], text) for name, text in figures.items()}
    like = nearest_gun(rule_set, values)
    estimates = {name: like.figures[name] for name in required(rule_set) if name not in figures}
    gun_type = make_model(rule_set, {**figures, **estimates}, taken)
    return replace(gun_type, house=frozenset(estimates))


def read_figure(field: Field[Any], typed: object) -> object:
    return field.read(_composed(typed))


def _composed(typed: object) -> object:
    """A name copied from a web page, or saved on a Mac, is the same name as when it is typed."""
    if isinstance(typed, str) and not typed.isascii():
        return unicodedata.normalize("NFC", re.sub("[\u00a0\u202f]", " ", typed))
    return typed


@cache
def required(rule_set: type[Scenario]) -> tuple[str, ...]:
    fields = rule_set.gun_fields().items()
    return tuple(name for name, field in fields if name == "name" or field.default is None)


def checked_figures(rule_set: type[Scenario], values: Mapping[str, object]) -> dict[str, str]:
    """The values have been read already, and None among them is a blank."""
    given = {name: value for name, value in values.items() if value is not None}
    if "name" not in given:
        raise InputError("name", "give the gun a name.")
    gun = rule_set(GunType(CUSTOM, {}), given)
    gun.check_gun()
    gun.check_can_fire()
    return {name: gun.text(name) for name in rule_set.gun_fields()}
