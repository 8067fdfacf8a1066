"""Creatures stand along one line, and their places give the ranges between them."""

from dataclasses import replace
from functools import cache

from ..scenario import Scenario
from ..schema import Distance, Field, Length, Owner, Place
from .state import C, Combat, with_entry

FARTHEST_PLACE = 100_000


def size(length: Length) -> Length:
    """Unlike `abs`, it tells the type checker that the result is a `Length`."""
    return max(length, -length)


@cache
def place_field(rule_set: type[Scenario]) -> Field[Length]:
    kind = Distance(-FARTHEST_PLACE, FARTHEST_PLACE, rule_set.range_kind().unit)
    return Field("Place", kind, Owner.SHOOTER, Place.SHOT, "Along the line.", name="place")


def range_between(combat: Combat, first: int, second: int) -> Length:
    typed = combat.ranges.get(_pair(first, second))
    return _within_bounds(combat, _gap(combat, first, second)) if typed is None else typed


def with_range(combat: C, first: int, second: int, length: Length | None) -> C:
    """A typed range holds for that one pair. With None, their places give it again."""
    own = None if length is None else _within_bounds(combat, length)
    is_the_gap = own == _within_bounds(combat, _gap(combat, first, second))
    ranges = with_entry(combat.ranges, _pair(first, second), None if is_the_gap else own)
    return combat if ranges == combat.ranges else replace(combat, ranges=ranges)


def move_to(combat: C, number: int, place: Length) -> C:
    """Ruling: a typed range changes by as much as the pair's gap does."""
    place = max(-FARTHEST_PLACE, min(FARTHEST_PLACE, place))
    if place == combat.creature(number).in_fight.place:
        return combat
    moved = combat.changing(number, place=place)
    for pair, typed in combat.ranges.items():
        if number in pair:
            moved = with_range(moved, *pair, typed + _gap(moved, *pair) - _gap(combat, *pair))
    return moved


def _gap(combat: Combat, first: int, second: int) -> Length:
    return size(combat.creatures[first].in_fight.place - combat.creatures[second].in_fight.place)


def _within_bounds(combat: Combat, length: Length) -> Length:
    return max(0, min(length, _farthest_range(combat.rule_set)))


@cache
def _farthest_range(rule_set: type[Scenario]) -> int:
    return rule_set.range_kind().most


def _pair(first: int, second: int) -> tuple[int, int]:
    return min(first, second), max(first, second)
