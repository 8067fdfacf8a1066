"""The shooter can do these things with a turn besides firing."""

from dataclasses import replace

from ..combat import Busy, Creature, check_somebody, effects, movement, places, scenarios, turns
from ..errors import InputError
from ..schema import Length
from ..text import counted
from . import ammunition, assists, conditions, shot, turn_passing, weapons
from .state import Fight

DRAWING = "drawing a gun"


def prepare(fight: Fight, name: str) -> Fight:
    """The shooter spends its turn on a condition that helps its next shot."""
    check_somebody(fight.shooter_id)
    fight = turn_passing.before_action(fight)
    effect = effects.of_condition(scenarios.house_scenario(fight).conditions()[name])
    effect = replace(effect, left=effect.left + turn_passing.is_in_turn(fight))
    prepared = fight.with_shooter(effects.having(fight.shooter, effect))
    return _taking(prepared.logged(conditions.beginning([fight.shooter.name], effect)), name, 1)


def recover(fight: Fight, name: str) -> Fight:
    """Standing up or picking up a gun leaves one attack. Giving up an aim costs nothing."""
    check_somebody(fight.shooter_id)
    known = scenarios.house_scenario(fight).conditions().get(name)
    if not (known and known.stop) or (fight.has_board and not fight.round):
        return conditions.remove(fight, fight.shooter_id, name)
    if fight.shooter.in_fight.attacks_made:
        fight = turn_passing.before_action(fight)
    fight = conditions.remove(fight, fight.shooter_id, name)
    return turns.with_one_attack_left(fight, fight.shooter_id)


def reload(fight: Fight) -> Fight:
    length = scenarios.house_scenario(fight).reload_turns
    fight = turn_passing.before_action(fight) if length else fight
    return _taking(ammunition.reload(fight), "reloading", length)


def clear_gun(fight: Fight) -> Fight:
    shooter = fight.shooter
    if not shooter.weapon.conditions:
        raise InputError("weapon", "the gun needs no clearing.")
    cleared = shooter.with_weapon(replace(shooter.weapon, conditions=frozenset()))
    fight = fight.with_shooter(cleared).logged(f"{shooter.name} clears the gun.")
    return _taking(fight, "clearing the gun", scenarios.house_scenario(fight).clear_turns)


def hold_fire(fight: Fight) -> Fight:
    """Out of turn, this ends nobody's turn."""
    doing = "waits" if fight.shooter.weapon.is_plain else "holds fire"
    fight = fight.logged(f"{fight.shooter.name} {doing}.")
    return (
        turn_passing.after_action(fight) if fight.is_out_of_turn else turn_passing.next_turn(fight)
    )


def close_in(fight: Fight) -> Fight:
    """A creature that gets within reach of its target still has one attack."""
    reach = shot.form_scenario(fight).attack_reach()
    if reach is None or shot.next_shot(fight).reaches():
        raise InputError("range", "the target is within reach already.")
    return approach(turn_passing.before_action(fight), reach, may_attack=True)


def approach(fight: Fight, stop_at: Length, may_attack: bool) -> Fight:
    """Moving takes the turn, unless the shooter gets there and `may_attack`."""
    number, target = fight.shooter_id, fight.targets[0]
    beyond = places.range_between(fight, number, target)
    moved = movement.closing_in(fight, number, target, stop_at)
    left, spoken = (
        places.range_between(moved, number, target),
        scenarios.house_scenario(fight).spoken,
    )
    moved = moved.logged(
        f"{fight.shooter.name} closes in on {fight.creatures[target].name}, "
        f"from {spoken(beyond)} to {spoken(left)}."
    )
    if left > stop_at or not may_attack:
        return _taking(moved.changing(number, has_moved=True), "closing in", 1)
    return turns.with_one_attack_left(moved, number)


def take_up(fight: Fight, index: int) -> Fight:
    shooter = fight.shooter
    return fight if index == shooter.held else drawn(fight, weapons.holding(shooter, index))


def drawn(fight: Fight, shooter: Creature) -> Fight:
    """The shooter holds another weapon. Going back to one that is drawn freely frees its turn."""
    busy = shooter.in_fight.busy
    busy = None if busy and busy.doing == DRAWING else busy
    gun = scenarios.weapon_scenario(fight, shooter.weapon)
    # Outside a turn on the board, picking a gun is only looking at it.
    if fight.turn == fight.shooter_id and not gun.is_plain and gun.turns_to_draw():
        busy = Busy(DRAWING, gun.turns_to_draw())
    return fight.with_shooter(shooter.changed(busy=busy))


def assist(fight: Fight, text: str) -> Fight:
    """The shooter's rounds all miss, and wait on the target for an ally's next attack."""
    scenario = shot.next_shot(fight)
    if (action := scenario.assist()) is None:
        raise InputError("rules", "these rules have no such action.")
    if scenario.is_plain:
        raise InputError("weapon", f"{scenario.name} fires no bullets. Take up a gun first.")
    rounds = scenario.fields[action.field].read(text)
    if not rounds:
        raise InputError(action.field, "fire at least 1 bullet.")
    # The helper must be able to fire at it, though not in the way that it has chosen.
    at_one = scenario.at_targets([0])
    at_one.with_values({**next(at_one.ways()).changes, **action.sets}).check()
    shot.check_working(fight)
    target = fight.targets[0]
    fight = ammunition.spend(assists.added(fight, action, target, rounds), rounds).logged(
        f"{fight.shooter.name} fires {counted(rounds, 'bullet')} at {fight.creatures[target].name} "
        f"to {action.noun} the next ally who attacks it.",
        *ammunition.first_shot_note(fight),
    )
    return _taking(fight, action.doing, 1)


def _taking(fight: Fight, doing: str, length: int) -> Fight:
    fight = turns.spending_turns(fight, fight.shooter_id, doing, length)
    return turn_passing.after_action(fight) if length else fight
