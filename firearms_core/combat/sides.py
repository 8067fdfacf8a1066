"""Sides decide who opposes whom, whom a creature turns on by itself, and who has won."""

from collections.abc import Collection

from .places import range_between
from .state import C, Combat, Side


def opponents(combat: Combat, number: int) -> list[int]:
    """These are the standing creatures of the other side, nearest first."""
    if number not in combat.creatures:
        return []
    side = combat.creatures[number].side
    return nearest(combat, number, [other for other in Side if other.opposes(side)])


def nearest(combat: Combat, number: int, sides: Collection[Side]) -> list[int]:
    """These are the standing creatures of the sides, nearest first."""
    standing = (n for n, c in combat.creatures.items() if c.side in sides and not c.is_down)
    return sorted(standing, key=lambda other: (range_between(combat, number, other), other))


def are_allies(combat: Combat, first: int, second: int) -> bool:
    return combat.creatures[first].side is combat.creatures[second].side is not Side.NEUTRAL


def retargeted(combat: C, number: int) -> C:
    """A creature stops aiming at allies and the fallen, and falls back on the nearest opponent."""
    targets = combat.creatures[number].in_fight.targets
    kept = tuple(
        target
        for target in targets
        if not (combat.creatures[target].is_down or are_allies(combat, number, target))
    )
    if kept[:1] != targets[:1] or not kept:
        suggested = kept or tuple(opponents(combat, number)[:1])
        is_same = suggested == targets and not combat.creatures[number].in_fight.keeps_target
        return combat if is_same else combat.changing(number, targets=suggested, keeps_target=False)
    return combat if kept == targets else combat.changing(number, targets=kept)


def has_both_standing(combat: Combat) -> bool:
    return {Side.PARTY, Side.FOES} <= {c.side for c in combat.creatures.values() if not c.is_down}


def winner(combat: Combat) -> Side | None:
    """A side has won when it has somebody standing, and all of its opponents are down."""
    present = {creature.side for creature in combat.creatures.values()} - {Side.NEUTRAL}
    standing = present & {c.side for c in combat.creatures.values() if not c.is_down}
    return standing.pop() if len(present) == 2 and len(standing) == 1 else None
