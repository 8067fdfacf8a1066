"""Cards, handouts and lists describe a gun and a group's house rules in the same words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..engine import HOUSE, SIGNS
from ..errors import Unreadable
from ..reading import link, pack_frame_guns
from ..scenario import Scenario
from ..schema import CUSTOM, GunType, Owner
from .document import Table

HOUSE_MARK = SIGNS[HOUSE]

_KEPT_WITH_THE_GUN = (Owner.GUN_TYPE, Owner.GUN, Owner.HOUSE)


def gun_alone(scenario: Scenario) -> Scenario:
    """The gun keeps its fittings and the house rules, and gets a usual shooter and target."""
    lasting = {
        name: scenario.given.get(name)
        for name, field in scenario.live_fields.items()
        if field.owner in _KEPT_WITH_THE_GUN and not field.transient
    }
    gun = type(scenario)(scenario.gun_type, lasting)
    if gun.is_plain:
        return gun
    gun.check_gun()
    return gun.with_values({"range": (min(gun.range[0], gun.ranges_of_interest()[1]),)})


def fragment_to_fire(gun: Scenario) -> str:
    """The link opens on an answer, even if the gun cannot feed its first way of firing."""
    ways = (gun.with_values(option.changes) for option in gun.options())
    firing = gun if gun.can_fire() else next((way for way in ways if way.can_fire()), gun)
    return link.encode([*link.written(firing).items(), *marks_and_notes(gun)])


def marks_and_notes(gun: Scenario) -> link.Pairs:
    """A link gives an own gun by its figures, so any house marks and notes need a key besides."""
    try:
        return listed_guns(gun, ()) if gun.gun_type.house or gun.gun_type.notes else []
    except Unreadable:
        return []


def listed_guns(gun: Scenario, armoury: Iterable[GunType]) -> link.Pairs:
    """The gun in hand is listed under the name that it has now, by which the reader knows it."""
    guns, made = list(armoury), gun.gun_type
    if not (gun.is_plain or gun.is_built_in or made.id == CUSTOM):
        guns = [other for other in guns if other.id != made.id and other.name != gun.name]
        guns.append(replace(made, figures={**made.figures, "name": gun.name}))
    return [("guns", pack_frame_guns(type(gun), guns))] if guns else []


def is_figure(gun: Scenario, name: str) -> bool:
    """The field tells a reader something of the gun as made, fitted or changed."""
    field, value = gun.fields[name], getattr(gun, name)
    if name == "name" or name not in gun.live_fields or not field.applies(gun):
        return False
    if field.owner is Owner.GUN_TYPE:
        return gun.is_house(name) or not (value == "" or value is False)
    return field.owner is Owner.GUN and value != gun.usual(name)


def gun_notes(gun: Scenario) -> Iterator[tuple[str, str]]:
    """Each column of its list that no rule reads is put on one line."""
    for header, cell in gun.gun_type.notes:
        if cell.strip():
            yield " ".join(header.split()), " ".join(cell.split())


def house_rule_tables(rules: Scenario) -> tuple[Table, ...]:
    """A group that plays by the book has no table, and any other has one."""
    rows = tuple(
        (field.label, rules.shown(name), rules.book_value(name))
        for name, field in rules.house_rules().items()
    )
    return (Table("House rules", ("Rule", "We play", "By the book"), rows),) if rows else ()
