"""Creatures act in order of initiative. `turns.py` says what a change does to the present turn."""

from dataclasses import replace

from . import effects
from .state import C


def seated(combat: C, number: int, result: int) -> C:
    """Host: the highest result goes first, and ties go to the higher bonus."""
    if number in combat.order and combat.creatures[number].in_fight.initiative == result:
        return combat
    rank = result, combat.creatures[number].initiative_bonus
    others = [combat.creatures[other] for other in combat.order if other != number]
    lower = (
        at
        for at, other in enumerate(others)
        if (other.in_fight.initiative or 0, other.initiative_bonus) < rank
    )
    return _at(combat, number, result, next(lower, len(others)))


def beside(combat: C, number: int, other: int, *, is_after: bool) -> C:
    """The creature goes just before or just after another, and takes that one's result."""
    at = [each for each in combat.order if each != number].index(other) + is_after
    return _at(combat, number, combat.creatures[other].in_fight.initiative, at)


def unseated(combat: C, number: int) -> C:
    order = tuple(other for other in combat.order if other != number)
    return replace(effects.before_leaving_place(combat, number), order=order)


def _at(combat: C, number: int, result: int | None, index: int) -> C:
    combat = unseated(combat, number).changing(number, initiative=result)
    return replace(combat, order=(*combat.order[:index], number, *combat.order[index:]))
