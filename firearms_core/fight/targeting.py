"""Who fires at whom. Only a standing opponent is ever suggested; anyone can be picked."""

from dataclasses import replace

from ..errors import InputError
from . import places, shot
from .state import Fight


def pick_shooter(fight: Fight, number: int) -> Fight:
    """It has its own weapon and way of firing, and those of its targets that still stand."""
    fight = replace(fight, shooter_id=number, overrules_assist=False)
    standing = tuple(n for n in fight.shooter.targets if not fight.creatures[n].is_down)
    picked = with_a_target(fight.changing(number, targets=standing))
    # The calculator has no board from which to pick another.
    return picked if picked.shooter.targets or fight.has_board else fight


def with_a_target(fight: Fight) -> Fight:
    if fight.shooter.targets or not (nearest := places.opponents(fight, fight.shooter_id)):
        return fight
    return fight.changing(fight.shooter_id, targets=(nearest[0],))


def pick_target(fight: Fight, slot: int, number: int) -> Fight:
    """A creature that is a target already changes places with the one that it replaces."""
    if number == fight.shooter_id:
        raise InputError("target", f"{fight.shooter.name} is the shooter. Pick another creature.")
    targets = fight.shooter.targets
    if slot >= max(1, len(targets)):
        raise InputError("target", "there is no such target. Split the fire first.")
    swapped = {number: targets[slot], targets[slot]: number} if targets else {}
    chosen = tuple(swapped.get(target, target) for target in targets) or (number,)
    return replace(fight.changing(fight.shooter_id, targets=chosen), overrules_assist=False)


def turn_to(fight: Fight, fallen: int, number: int) -> Fight:
    """From a target that is down to another. If that is a target already, fire is less split."""
    fired_at = shot.target_ids(fight)
    turned = dict.fromkeys(number if target == fallen else target for target in fired_at)
    if fight.shooter.narrowed_to:
        targets = dict.fromkeys((*turned, *fight.shooter.targets[len(fired_at) :]))
        fight = fight.changing(fight.shooter_id, targets=tuple(targets), narrowed_to=len(turned))
    else:
        fight = fight.changing(fight.shooter_id, targets=tuple(turned))
    return fight.with_fewer_foes(1)


def in_the_form(fight: Fight) -> tuple[int, ...]:
    """The targets, with those that advice has put off until later."""
    return fight.shooter.targets if fight.shooter.narrowed_to else shot.target_ids(fight)


def others_to_turn_to(fight: Fight) -> list[int]:
    """Off the board there is nobody but those in the form."""
    opponents = places.opponents(fight, fight.shooter_id)
    if fight.has_board:
        return opponents
    return [number for number in opponents if number in in_the_form(fight)]


def next_target(fight: Fight) -> tuple[int, int] | None:
    """A target that is down, and who could take its place."""
    targets = shot.target_ids(fight)
    fallen = [number for number in targets if fight.creatures[number].is_down]
    others = sorted(others_to_turn_to(fight), key=targets.__contains__) if fallen else []
    return (fallen[0], others[0]) if others else None
