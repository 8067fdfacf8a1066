"""A fight with no board has only the form to edit its foes with.

Those beyond the targets are real creatures, which wait their turn to be fired at.
"""

from typing import Any

from ..combat import places, scenarios, sides
from ..errors import InputError
from ..scenario import HP, MAX_FOES
from ..schema import Field, Length
from . import groups, roster
from .state import FOE, Fight


def waiting(fight: Fight) -> list[int]:
    """These foes are in the order in which they will be fired at. On the board nobody waits."""
    opponents = [] if fight.has_board else sides.opponents(fight, fight.shooter_id)
    return sorted(set(opponents) - set(fight.targets))


def foes(fight: Fight) -> list[int]:
    """The targets come first, fallen or not, and then those that wait."""
    return [*fight.targets, *waiting(fight)][:MAX_FOES]


def with_foe_count(fight: Fight, count: int) -> Fight:
    """New ones are like the last, before it was hurt."""
    if fight.has_board:
        raise InputError("foes", "the board has the foes. Add or remove them there.")
    if not (present := [*fight.targets, *waiting(fight)]):
        raise InputError("foes", "there is no foe to copy. Choose Fight, and add one.")
    if named := [n for n in present[count:] if not _is_unnamed(fight, n)]:
        name = fight.creatures[named[0]].name
        raise InputError("foes", f"{name} is on the board. Choose Fight, and remove it there.")
    fallen = (n for n, c in fight.creatures.items() if c.is_down and _is_unnamed(fight, n))
    fight = roster.without(fight, {*present[count:], *(set(fallen) - {*present, fight.shooter_id})})
    if count <= len(present):
        return fight
    return facing_the_next(roster.copies_of(fight, present[-1], count - len(present)))


def with_target_count(fight: Fight, count: int) -> Fight:
    """There are as many foes as targets, unless more were waiting."""
    more = waiting(fight)
    everyone = [*fight.targets, *more]
    if count > len(everyone) or (not more and all(_is_unnamed(fight, n) for n in everyone[count:])):
        fight = with_foe_count(fight, count)
    return fight.changing(fight.shooter_id, targets=tuple(foes(fight)[:count]))


def facing_the_next(fight: Fight) -> Fight:
    """Foes that wait take the places of fallen targets. The last to fall stay in the form."""
    standing = [number for number in fight.targets if not fight.creatures[number].is_down]
    targets = (*standing, *waiting(fight))[: len(fight.targets)] or fight.targets
    return fight if targets == fight.targets else fight.changing(fight.shooter_id, targets=targets)


def followers(fight: Fight, target: int, field: Field[Any]) -> list[int]:
    """What is typed for the last target goes for the copies that wait, if they were like it."""

    def figure(number: int) -> object:
        creature = fight.creatures[number]
        if field.name == "range":
            return places.range_between(fight, fight.shooter_id, number)
        return creature.max_hp if field is HP else scenarios.value_of(creature, field)

    stem = groups.stem(fight.creatures[target].name)
    copies = (n for n in waiting(fight) if groups.stem(fight.creatures[n].name) == stem)
    return [n for n in copies if figure(n) == figure(target)] if target == fight.targets[-1] else []


def at_range(fight: Fight, number: int, length: Length) -> Fight:
    here = fight.shooter.in_fight.place
    way = -1 if fight.creatures[number].in_fight.place < here else 1
    moved = places.move_to(fight, number, here + way * length)
    return places.with_range(moved, fight.shooter_id, number, length)


def _is_unnamed(fight: Fight, number: int) -> bool:
    return groups.stem(fight.creatures[number].name) == FOE
