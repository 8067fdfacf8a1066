"""When the turn passes, the form shows the creature that has it next."""

from dataclasses import replace

from ..combat import NOBODY, Side, check_somebody, sides, turns
from ..combat.happenings import Happening
from ..engine import DiceSource
from ..errors import InputError
from ..scenario import UNAWARE
from ..schema import Field, Owner, Place, Text
from . import calculator, initiative, narration, saves_due, targeting, weapons
from .state import Fight

TRIGGER: Field[str] = Field("Trigger", Text(), Owner.SHOOTER, Place.SHOOTER, "", name="trigger")


def start_fight(fight: Fight, dice: DiceSource, copies_share: bool = True) -> Fight:
    if fight.round:
        return fight
    check_somebody(next(iter(fight.creatures), NOBODY))
    for number, creature in fight.creatures.items():
        fight = fight.with_creature(
            number, weapons.keeping(creature).between_turns().changed(spent={})
        )
    seated = initiative.seat(replace(fight, has_board=True, has_fired=False), dice, copies_share)
    return _passed(*turns.first_round(seated.logged(initiative.told(seated))))


def can_surprise(fight: Fight) -> bool:
    """Surprise can be set until somebody has done something, as an encounter starts at once."""
    if not fight.round:
        return True
    is_first = fight.round == 1 and not fight.is_surprise_round and fight.offered == {fight.turn}
    is_untouched = not (fight.has_fired or turns.has_acted(fight.creatures[fight.turn]))
    return (
        is_first and is_untouched and not any(c.has(UNAWARE.name) for c in fight.creatures.values())
    )


def surprise(fight: Fight, side: Side, dice: DiceSource, copies_share: bool = True) -> Fight:
    """The fight starts, or starts again in the same order, with this side unaware."""
    if not can_surprise(fight):
        raise InputError("turn", "the fight is under way. Make them unaware under Effects.")
    caught = turns.surprised(fight, side)
    if not fight.round:
        return start_fight(caught, dice, copies_share)
    return _passed(*turns.first_round(replace(caught, offered=frozenset())))


def next_turn(fight: Fight) -> Fight:
    """The turn never skips a creature that was interrupted before it could do anything."""
    if not fight.has_board:
        return _after_a_round(fight)
    _check_started(fight)
    has_more = fight.shooter.in_fight.has_one_action or not turns.has_acted(
        fight.creatures[fight.turn]
    )
    was_interrupted = fight.is_out_of_turn and has_more
    fight = targeting.back_to_the_turn(fight)
    if was_interrupted:
        return fight
    saves_due.check_settled(fight)
    return _passed(*turns.next_turn(fight))


def can_delay(fight: Fight) -> bool:
    is_shown = fight.round > 0 and not fight.is_out_of_turn
    return is_shown and not turns.has_acted(fight.shooter) and not fight.shooter.is_down


def delay(fight: Fight) -> Fight:
    if not can_delay(fight):
        raise InputError("turn", "only a creature that has yet to act in its turn can delay it.")
    saves_due.check_settled(fight)
    return _passed(*turns.delay(fight.logged(f"{fight.shooter.name} delays.")))


def can_ready(fight: Fight) -> bool:
    """Readying takes the place of the turn's attacks, so the creature may have moved."""
    own = fight.shooter.in_fight
    is_shown = fight.round > 0 and not fight.is_out_of_turn
    return is_shown and not (own.attacks_made or own.busy or fight.shooter.is_down)


def ready(fight: Fight, trigger: str = "") -> Fight:
    if not can_ready(fight):
        raise InputError("turn", "only a creature that has yet to attack in its turn can ready.")
    saves_due.check_settled(fight)
    fight = fight.logged(f"{fight.shooter.name} readies an action.")
    return _passed(*turns.ready(fight, TRIGGER.read(trigger) or ""))


def note_trigger(fight: Fight, number: int, trigger: str) -> Fight:
    if fight.creatures[number].in_fight.readied is None:
        raise InputError("trigger", f"{fight.creatures[number].name} has readied nothing.")
    return fight.changing(number, readied=TRIGGER.read(trigger) or "")


def can_act_now(fight: Fight, number: int) -> bool:
    creature = fight.creatures[number]
    is_waiting = creature.in_fight.is_delaying or creature.in_fight.readied is not None
    return is_waiting and not creature.is_down and number != fight.turn


def waiting_players(fight: Fight) -> list[int]:
    """These members of the party may choose to act now."""
    party = (n for n in fight.order if fight.creatures[n].side is Side.PARTY)
    return [number for number in party if can_act_now(fight, number)]


def act_now(fight: Fight, number: int) -> Fight:
    creature = fight.creatures[number]
    if not can_act_now(fight, number):
        raise InputError("turn", f"{creature.name} is neither delaying nor ready.")
    if not creature.in_fight.is_delaying:
        return _breaking_in(targeting.back_to_the_turn(fight), number)
    acting = _passed(*turns.act_now(targeting.back_to_the_turn(fight), number))
    return acting.logged(f"{creature.name} acts now.")


def before_action(fight: Fight) -> Fight:
    """Without a board, a turn that was left with attacks to spare ends when another begins."""
    return _after_a_round(fight) if is_left_open(fight) else fight


def is_left_open(fight: Fight) -> bool:
    own = fight.shooter.in_fight
    return not fight.has_board and (own.attacks_made > 0 or own.has_moved)


def after_action(fight: Fight) -> Fight:
    """The shooter has done something that takes a turn.

    On the board the table says when that turn ends. Without one, it is the shooter's next at once.
    """
    if not fight.has_board:
        fight = _after_a_round(fight)
        while fight.shooter.in_fight.busy:
            fight = _after_a_round(fight)
        return fight
    if not fight.round:
        return fight.with_shooter(fight.shooter.between_turns())
    return targeting.back_to_the_turn(fight)


def is_in_turn(fight: Fight) -> bool:
    """What the shooter does now is done in a turn of its own."""
    return not fight.has_board or fight.is_turn_of(fight.shooter_id)


def _breaking_in(fight: Fight, number: int) -> Fight:
    """An opponent whose turn it is has most likely set off the trigger, and so is the target."""
    creature, other = fight.creatures[number], fight.turn
    fight = narration.told(*turns.break_in(fight, number))
    if other in sides.opponents(fight, number):
        fight = fight.changing(number, targets=(other,))
    trigger = f" ({creature.in_fight.readied})" * bool(creature.in_fight.readied)
    line = f"{creature.name} breaks into {fight.creatures[other].name}'s turn{trigger}."
    return targeting.pick_shooter(fight, number).logged(line)


def _check_started(fight: Fight) -> None:
    if not fight.round:
        raise InputError("turn", "start the fight first.")


def _after_a_round(fight: Fight) -> Fight:
    check_somebody(fight.shooter_id)
    later = narration.told(*turns.until_turn_of(fight, fight.shooter_id))
    return calculator.facing_the_next(later.changing(fight.shooter_id, targets=fight.targets))


def _passed(fight: Fight, happenings: list[Happening]) -> Fight:
    return targeting.pick_shooter(narration.told(fight, happenings), fight.turn)
