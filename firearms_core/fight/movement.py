"""Fleeing and charging: how a creature moves by itself at the end of its turn."""

from dataclasses import replace

from ..scenario import common_fields
from ..schema import Length
from . import places, shot
from .state import NOBODY, Creature, Fight, Side, with_entry

HOLDS, FLEES, CHARGES = 0, 1, -1


def is_moving(creature: Creature) -> bool:
    return any(creature.stats.get("flee", ())) and not creature.is_down


def pace(fight: Fight, number: int) -> Length:
    """How far it goes in a turn; negative if it is closing in."""
    creature, square = fight.creatures[number], places.one_square(fight)
    if not is_moving(creature):
        return 0
    flee: Length = creature.stats["flee"][0]
    known = shot.rules_of(fight).conditions()
    if any(known[name].halves_speed for name in creature.conditions if name in known):
        return int(flee / 2 / square) * square
    return flee


def at_full_speed(fight: Fight, creature: Creature, direction: int) -> tuple[Length]:
    """The value of `flee` for a creature that holds, flees or charges."""
    squares: int = creature.stats.get("speed", common_fields.SPEED.default)
    return (direction * min(100, squares * places.one_square(fight)),)


def keeping_pace(fight: Fight, before: Creature, after: Creature) -> Creature:
    """One that fled or charged at its full speed goes on doing so when that changes."""
    for direction in (FLEES, CHARGES):
        if before.stats.get("flee") == at_full_speed(fight, before, direction):
            flee = at_full_speed(fight, after, direction)
            return replace(
                after, stats=with_entry(after.stats, "flee", flee if any(flee) else None)
            )
    return after


def next_place(fight: Fight, number: int) -> Length:
    creature, length = fight.creatures[number], pace(fight, number)
    if not length or not (quarry := _quarry(fight, number, is_charging=length < 0)):
        return creature.place
    gap = creature.place - fight.creatures[quarry].place
    away = 1 if gap >= 0 else -1
    nearest = min(places.size(gap), places.one_square(fight))
    return fight.creatures[quarry].place + away * max(nearest, places.size(gap) + length)


def _quarry(fight: Fight, number: int, is_charging: bool) -> int:
    """It charges its target and flees its nearest opponent. A neutral one flees either side."""
    creature = fight.creatures[number]
    threats = places.nearest(fight, number, {Side.PARTY, Side.FOES} - {creature.side})
    targets = [n for n in creature.targets if is_charging and not fight.creatures[n].is_down]
    return next(iter(targets + threats), NOBODY)
