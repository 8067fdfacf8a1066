"""A creature moves by its speed, and one that flees or charges does so as its turn ends."""

from ..scenario import PRONE, common_fields, total
from ..schema import Length
from . import places, scenarios, sides
from .happenings import Happening, Moved
from .state import NOBODY, C, Combat, Creature, Side

HOLDS, FLEES, CHARGES = 0, 1, -1
LONGEST_STRIDE = 100


def speed(combat: Combat, creature: Creature) -> Length:
    """The speed is before any effect, and in the unit of `range`."""
    squares: int = creature.stat(common_fields.SPEED)
    return squares * combat.rule_set.one_square()


def stride(combat: Combat, creature: Creature, unhindered: Length) -> Length:
    """A creature's effects let it go this far, in a move that would otherwise be this long."""
    if not (effects := creature.in_fight.effects):
        return unhindered
    rules = scenarios.house_scenario(combat)
    known, square = rules.conditions(), rules.one_square()
    length = max(0, unhindered + total(effects).speed * square)
    if any(known[effect.name].halves_speed for effect in effects if effect.name in known):
        # Host: half a speed is rounded down to whole squares.
        length = length // (2 * square) * square
    return rules.crawl(length) if creature.has(PRONE.name) else length


def pace(combat: Combat, number: int) -> Length:
    """A creature moves this far by itself in a turn. The pace is negative if it closes in."""
    creature = combat.creatures[number]
    flee: Length = creature.stat(combat.rule_set.flee)[0]
    if not flee or creature.is_down:
        return 0
    return stride(combat, creature, places.size(flee)) * (FLEES if flee > 0 else CHARGES)


def is_fleeing(combat: Combat, creature: Creature) -> bool:
    flee: Length = creature.stat(combat.rule_set.flee)[0]
    return flee > 0


def at_full_speed(combat: Combat, creature: Creature, direction: int) -> tuple[Length]:
    """This is the value of `flee` for a creature that holds, flees or charges."""
    return (direction * min(LONGEST_STRIDE, speed(combat, creature)),)


def keeping_pace(combat: Combat, before: Creature, after: Creature) -> Creature:
    """A creature that fled or charged at full speed goes on doing so when its speed changes."""
    flee = combat.rule_set.flee
    for direction in (FLEES, CHARGES):
        if speed(combat, before) and before.stat(flee) == at_full_speed(combat, before, direction):
            return after.with_stat(flee, at_full_speed(combat, after, direction))
    return after


def moved_by_itself(combat: C, number: int) -> tuple[C, list[Happening]]:
    """A charger stops a square from its target. One that flees runs from its nearest opponent."""
    length = pace(combat, number)
    if not length or not (other := _quarry(combat, number, is_charging=length < 0)):
        return combat, []
    if length < 0:
        moved = approaching(combat, number, other, -length, combat.rule_set.one_square())
    else:
        place = combat.creatures[number].in_fight.place
        moved = places.move_to(combat, number, place + _away(combat, number, other) * length)
    gone = places.range_between(moved, number, other) - places.range_between(combat, number, other)
    return moved, [Moved(number, places.size(gone), length > 0)] if gone else []


def closing_in(combat: C, number: int, other: int, stop_at: Length) -> C:
    most = longest_move(combat, combat.creatures[number])
    return approaching(combat, number, other, most, stop_at)


def longest_move(combat: Combat, creature: Creature) -> Length:
    """Host: a creature goes twice its speed in a whole turn, and once in what is left of one."""
    moves = 1 if creature.in_fight.is_short_turn or creature.in_fight.attacks_made else 2
    return moves * stride(combat, creature, speed(combat, creature))


def approaching(combat: C, number: int, other: int, most: Length, stop_at: Length) -> C:
    """A typed range that is longer than the gap goes on shrinking when the gap cannot."""
    distance, there = places.range_between(combat, number, other), combat.creatures[other]
    if (length := min(most, distance - stop_at)) <= 0:
        return combat
    gap = places.size(combat.creatures[number].in_fight.place - there.in_fight.place)
    gap = max(min(gap, stop_at), gap - length)
    moved = places.move_to(
        combat, number, there.in_fight.place + _away(combat, number, other) * gap
    )
    return places.with_range(moved, number, other, distance - length)


def _away(combat: Combat, number: int, other: int) -> int:
    own, others = (combat.creatures[each].in_fight.place for each in (number, other))
    return 1 if own >= others else -1


def _quarry(combat: Combat, number: int, is_charging: bool) -> int:
    """A neutral creature has no opponents, and so takes whoever of either side is nearest."""
    creature = combat.creatures[number]
    for target in creature.in_fight.targets if is_charging else ():
        if not combat.creatures[target].is_down:
            return target
    threats = sides.nearest(combat, number, {Side.PARTY, Side.FOES} - {creature.side})
    return next(iter(threats), NOBODY)
