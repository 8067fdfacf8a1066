"""Types of gun come from the built-in tables, and are found by what a player calls them."""

import csv
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ..errors import InputError
from ..text import folded, listed, quoted, suggestion

CUSTOM = "custom"
"""A gun that is given by its figures alone has this as its `weapon`."""


@dataclass(frozen=True)
class GunType:
    """A type is a gun as it is made. `figures` maps gun fields, `name` among them, to text."""

    id: str
    figures: Mapping[str, str] = field(hash=False)
    house: frozenset[str] = frozenset()
    """We made up or estimated these figures, because no source gave them."""
    notes: tuple[tuple[str, str], ...] = ()
    """Its list had these columns that no rule reads, such as a price, as (header, cell)."""
    identity: str = ""
    """Campaign links know an own gun by this, whatever it is called since."""

    @property
    def name(self) -> str:
        return self.figures["name"]

    def is_like(self, other: "GunType") -> bool:
        """The two have the same figures, whatever they are called."""
        return {**self.figures, "name": other.name} == other.figures

    def in_place_of(self, old: "GunType") -> "GunType":
        return replace(self, id=old.id, identity=old.identity)


def read_table(table: str, house: Callable[[str], frozenset[str]]) -> dict[str, GunType]:
    """A rule set's guns are read from its CSV. `house` gives the made-up figures of each id."""
    rows = {row.pop("id"): row for row in csv.DictReader(table.splitlines())}
    return {weapon: GunType(weapon, row, house(weapon)) for weapon, row in rows.items()}


def find_gun_type(typed: str, *armouries: Mapping[str, GunType]) -> GunType:
    """A gun is found by its id, or its name in any spelling. Of namesakes, the last one wins."""
    if typed.lower() == CUSTOM:
        return GunType(CUSTOM, {})
    for armoury in armouries:
        if typed in armoury:
            return armoury[typed]
    guns = [gun for armoury in armouries for gun in armoury.values()]
    key = folded(typed)
    found = [gun for gun in guns if gun.name == typed] or [
        gun for gun in guns if key and key in (folded(gun.id), folded(gun.name))
    ]
    found = [gun for gun in found if armouries[-1].get(gun.id) is gun] or found
    if len(found) == 1:
        return found[0]
    if found:
        ids = listed(gun.id for gun in found[:5])
        raise InputError("weapon", f"{quoted(typed)} fits several guns. Give {ids}.")
    names = {folded(text): gun.name for gun in guns for text in (gun.id, gun.name)}
    hint = suggestion(typed, names) or f" Give one from the list, such as {guns[0].name}."
    raise InputError("weapon", f"these rules have no gun called {quoted(typed)}.{hint}")
