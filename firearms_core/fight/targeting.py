"""The form has a shooter and its targets. Only a standing opponent is ever suggested."""

from dataclasses import replace

from ..combat import sides, turns
from ..errors import InputError
from . import narration, shot
from .state import Fight


def pick_shooter(fight: Fight, number: int) -> Fight:
    """The shooter brings its own weapon and way of firing, and its targets that still stand."""
    own = fight.shooter.in_fight
    if (
        fight.is_out_of_turn
        and number != fight.shooter_id
        and (own.has_acted or own.has_one_action)
    ):
        fight = narration.told(*turns.after_interrupting(fight, fight.shooter_id))
    return sides.retargeted(replace(fight, shooter_id=number, overrules_assist=False), number)


def back_to_the_turn(fight: Fight) -> Fight:
    return pick_shooter(fight, fight.turn) if fight.is_out_of_turn else fight


def with_a_target(fight: Fight) -> Fight:
    needs_one = fight.shooter_id in fight.creatures and not fight.targets
    return sides.retargeted(fight, fight.shooter_id) if needs_one else fight


def pick_target(fight: Fight, slot: int, number: int) -> Fight:
    """A creature that is a target already changes places with the one that it replaces."""
    if number == fight.shooter_id:
        raise InputError("target", f"{fight.shooter.name} is the shooter. Pick another creature.")
    targets = fight.targets
    if slot >= max(1, len(targets)):
        raise InputError("target", "there is no such target. Split the fire first.")
    swapped = {number: targets[slot], targets[slot]: number} if targets else {}
    chosen = tuple(swapped.get(target, target) for target in targets) or (number,)
    picked = fight.changing(fight.shooter_id, targets=chosen, keeps_target=fight.round > 0)
    return replace(picked, overrules_assist=False)


def turn_to(fight: Fight, fallen: int, number: int) -> Fight:
    """Fire moves on from a fallen target. If the new one is a target already, it is less split."""
    turned = dict.fromkeys(number if each == fallen else each for each in shot.target_ids(fight))
    return fight.changing(fight.shooter_id, targets=tuple(turned))


def next_target(fight: Fight) -> tuple[int, int] | None:
    """It gives a target that is down, and who could take its place."""
    targets = shot.target_ids(fight)
    fallen = [number for number in targets if fight.creatures[number].is_down]
    if not fallen:
        return None
    others = sorted(sides.opponents(fight, fight.shooter_id), key=targets.__contains__)
    return (fallen[0], others[0]) if others else None


def allies_aimed_at(fight: Fight) -> list[int]:
    return [n for n in shot.target_ids(fight) if sides.are_allies(fight, fight.shooter_id, n)]
