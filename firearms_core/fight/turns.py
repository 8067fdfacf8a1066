"""Rounds and turns, the conditions that end with them, and what takes a turn besides firing."""

from dataclasses import replace

from ..engine import DiceSource
from ..errors import InputError, NoRoom
from ..scenario import Ends, one_of
from ..schema import Field, Owner, Place, Text, Whole
from ..text import counted, listed
from . import ammunition, assists, initiative, movement, places, shot, targeting, weapons
from .state import NOBODY, Busy, Creature, Fight, Side, check_somebody

MAX_CONDITIONS = 20
DRAWING = "drawing a gun"

CONDITION: Field[str] = Field("Condition", Text(), Owner.TARGET, Place.TARGET, "", name="condition")
DURATION: Field[int] = Field("Rounds", Whole(1), Owner.TARGET, Place.TARGET, "", name="rounds")


def start_fight(fight: Fight, dice: DiceSource, copies_share: bool = True) -> Fight:
    if fight.round:
        return fight
    check_somebody(next(iter(fight.creatures), NOBODY))
    armed = {number: weapons.keeping(creature) for number, creature in fight.creatures.items()}
    fight = replace(fight, creatures=armed, has_board=True, has_fired=False)
    seated = initiative.seat(fight, dice, copies_share)
    return pass_turn(seated.logged(initiative.told(seated)))


def next_turn(fight: Fight) -> Fight:
    if not fight.round:
        raise InputError("turn", "start the fight first.")
    return pass_turn(end_turn(fight, fight.turn))


def end_turn(fight: Fight, number: int) -> Fight:
    return _ended(_moved(fight, number), number)


def can_pass_alone(fight: Fight) -> bool:
    """Whether, off the board, the shooter has fired all its attacks at a target on the move."""
    if fight.has_board or not fight.last_roll:
        return False
    is_moving = any(fight.creatures[n].stats.get("flee") for n in _still_coming(fight))
    return is_moving and not shot.attacks_made(fight, shot.form_scenario(fight))


def _still_coming(fight: Fight) -> list[int]:
    """The targets that stand. The last one also stands for any foes that wait behind it."""
    targets = targeting.in_the_form(fight)
    has_more = (fight.foe_count or 0) > len(targets)
    return [n for n in targets if not fight.creatures[n].is_down or (has_more and n == targets[-1])]


def passed_alone(fight: Fight) -> Fight:
    """The shooter's next turn off the board, where there is no order and a range just grows."""
    targets = targeting.in_the_form(fight)
    form = shot.against(fight, targets)
    moved = form.with_values(form.next_turn()).range
    coming = _still_coming(fight)
    for slot, number in enumerate(targets):
        if number in coming:
            fight = places.set_range(fight, number, one_of(moved, slot))
    for number in (fight.shooter_id, *targets):
        fight = _ended(fight, number)
    return replace(fight, last_roll=())


def pass_turn(fight: Fight) -> Fight:
    """To the next creature. The fallen are skipped, unless they are of the party."""
    waiting = fight.order[fight.order.index(fight.turn) + 1 :] if fight.turn else ()
    following = (*waiting, *fight.order)
    turn = next((number for number in following if _acts(fight.creatures[number])), following[0])
    if turn not in waiting:
        fight = replace(fight, round=fight.round + 1).logged(f"Round {fight.round + 1}")
    return targeting.pick_shooter(replace(fight, turn=turn).changing(turn, attacks_made=0), turn)


def with_condition(fight: Fight, number: int, name: str, rounds: int | None = None) -> Fight:
    """Gives a condition for `rounds`, or as the rules say, not counting the turn under way."""
    creature, known = fight.creatures[number], shot.rules_of(fight).conditions().get(name)
    if rounds is None and known and known.ends is not Ends.BY_HAND:
        rounds = 1
    turns = None if rounds is None else rounds + (number == fight.turn)
    if len({*creature.conditions, name}) > MAX_CONDITIONS:
        raise NoRoom("condition", f"{creature.name} has {MAX_CONDITIONS}. Remove one first.")
    return fight.changing(number, conditions={**creature.conditions, name: turns})


def without_condition(fight: Fight, number: int, name: str) -> Fight:
    """A turn that was being spent on it is free again."""
    creature = fight.creatures[number].without_conditions([name])
    if creature.busy and creature.busy.doing == name:
        creature = replace(creature, busy=None)
    return fight.with_creature(number, creature)


def add_condition(fight: Fight, number: int, typed: str, rounds: int | None = None) -> Fight:
    """Any text will do. The name of one of the rules' conditions, in any case, is that one."""
    name = CONDITION.read(typed)
    if not name:
        raise InputError("condition", "name the condition, such as blinded.")
    creature, known = fight.creatures[number], shot.rules_of(fight).conditions().get(name.lower())
    if known and known.of_gun and not creature.weapon.is_plain:
        stopped = replace(creature.weapon, conditions=creature.weapon.conditions | {known.name})
        changed = fight.with_creature(number, creature.with_weapon(stopped))
        return changed.logged(f"{creature.name}'s gun is {known.name}.")
    name = next((n for n in creature.conditions if n.casefold() == name.casefold()), name)
    name = known.name if known else name
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    changed = with_condition(fight, number, name, rounds)
    return changed.logged(f"{creature.name} is {name}{lasting}.")


def remove_condition(fight: Fight, number: int, name: str) -> Fight:
    creature = fight.creatures[number]
    if name in creature.weapon.conditions:
        working = replace(creature.weapon, conditions=creature.weapon.conditions - {name})
        changed = fight.with_creature(number, creature.with_weapon(working))
        return changed.logged(f"{creature.name}'s gun is no longer {name}.")
    if name not in creature.conditions:
        return fight
    return without_condition(fight, number, name).logged(f"{creature.name} is no longer {name}.")


def prepare(fight: Fight, condition: str) -> Fight:
    """The shooter spends its turn on a condition that helps its next shot."""
    check_somebody(fight.shooter_id)
    return _taking(add_condition(fight, fight.shooter_id, condition), condition, 1)


def reload(fight: Fight) -> Fight:
    return _taking(ammunition.reload(fight), "reloading", shot.rules_of(fight).reload_turns)


def clear_gun(fight: Fight) -> Fight:
    shooter = fight.shooter
    if not shooter.weapon.conditions:
        raise InputError("weapon", "the gun needs no clearing.")
    cleared = shooter.with_weapon(replace(shooter.weapon, conditions=frozenset()))
    fight = fight.with_shooter(cleared).logged(f"{shooter.name} clears the gun.")
    return _taking(fight, "clearing the gun", shot.rules_of(fight).clear_turns)


def take_up(fight: Fight, index: int) -> Fight:
    shooter = fight.shooter
    return fight if index == shooter.held else drawn(fight, weapons.holding(shooter, index))


def drawn(fight: Fight, shooter: Creature) -> Fight:
    """With the shooter holding another weapon, which may have taken its turn."""
    if shooter.busy and shooter.busy.doing == DRAWING:
        shooter = replace(shooter, busy=None)
    gun = shot.weapon_scenario(fight, shooter.weapon)
    return _taking(fight.with_shooter(shooter), DRAWING, 0 if gun.is_plain else gun.turns_to_draw())


def assist(fight: Fight, text: str) -> Fight:
    """The shooter's rounds all miss, and wait on the target for an ally's next attack."""
    scenario = shot.next_shot(fight)
    if (action := scenario.assist()) is None:
        raise InputError("rules", "these rules have no such action.")
    rounds = scenario.fields[action.field].read(text)
    if not rounds:
        raise InputError(action.field, "fire at least 1 bullet.")
    # The helper must be able to fire at it, though not in the way that it has chosen.
    at_one = scenario.at_targets([0])
    at_one.with_values({**next(at_one.ways()).changes, **action.sets}).check()
    _check_working(fight)
    target = fight.shooter.targets[0]
    fight = ammunition.spend(assists.added(fight, action, target, rounds), rounds).logged(
        f"{fight.shooter.name} fires {counted(rounds, 'bullet')} at {fight.creatures[target].name} "
        f"to {action.noun} the next ally who attacks it.",
        *ammunition.first_shot_note(fight),
    )
    return _taking(fight, action.doing, 1)


def check_can_fire(fight: Fight) -> None:
    shot.next_shot(fight).check()
    _check_working(fight)


def _check_working(fight: Fight) -> None:
    if stopped := sorted(fight.shooter.weapon.conditions):
        raise InputError("weapon", f"the gun is {listed(stopped, 'and')}. Clear it first.")


def _acts(creature: Creature) -> bool:
    return not creature.is_down or creature.side is Side.PARTY


def _taking(fight: Fight, doing: str, turns: int) -> Fight:
    if not (turns and fight.round):
        return fight
    return fight.changing(fight.shooter_id, busy=Busy(doing, turns))


def _ended(fight: Fight, number: int) -> Fight:
    creature = fight.creatures[number]
    left = {name: turns and turns - 1 for name, turns in creature.conditions.items()}
    over = [name for name, turns in left.items() if turns == 0]
    busy = creature.busy
    busy = Busy(busy.doing, busy.turns - 1) if busy and busy.turns > 1 else None
    creature = replace(creature, conditions=left, busy=busy, attacks_made=0)
    fight = fight.with_creature(number, creature.without_conditions(over))
    return fight.logged(f"{creature.name} is no longer {listed(over)}.") if over else fight


def _moved(fight: Fight, number: int) -> Fight:
    creature = fight.creatures[number]
    moved = places.move_to(fight, number, movement.next_place(fight, number))
    if not (length := places.size(moved.creatures[number].place - creature.place)):
        return fight
    verb = "flees" if movement.pace(fight, number) > 0 else "charges"
    return moved.logged(f"{creature.name} {verb} {shot.rules_of(fight).spoken(length)}.")
