"""A roll in a fight may have to wait for real dice or for a choice.

A roll under way is only the list of its answers so far. Each step plays them again from the start,
so it survives a reload, and nothing is spent until the last one is in.
"""

from dataclasses import replace

from ..engine import DiceSource
from ..errors import InputError
from . import advised, shot
from .advised import AdvisedAttack, Adviser
from .answering import ForAllButTheParty as ForAllButTheParty
from .answering import Unanswered, no_such_choice
from .dice_entry import Question as Question
from .dice_entry import called_total as called_total
from .dice_entry import read_entry as read_entry
from .fired_by_hand import Fired
from .playback import TURN_TO as TURN_TO
from .playback import Playback
from .state import Answer, Fight, RollRecord


def check_can_fire(fight: Fight) -> None:
    shot.next_shot(fight).check()
    shot.check_working(fight)


def begin(fight: Fight, source: DiceSource | None) -> Fight:
    """With no source of dice, the player is asked for each die."""
    check_can_fire(fight)
    return carry_on(replace(fight, answers=()), source)


def begin_advised(
    fight: Fight, first: AdvisedAttack, source: DiceSource | None, adviser: Adviser | None = None
) -> Fight:
    """The adviser chooses this roll's attacks one by one, whatever the form says."""
    shot.check_working(fight)
    return carry_on(replace(fight, answers=(advised.as_answer(fight, first),)), source, adviser)


def can_count_as_fired(fight: Fight) -> bool:
    """A roll that has begun can still count as fired, until its first die."""
    is_unrolled = all(map(advised.is_advice, fight.answers or ())) and not fight.amendment
    return is_unrolled and not fight.playing and not fight.shooter.weapon.is_plain


def fired(fight: Fight, adviser: Adviser | None = None) -> Fight:
    """The declared action, or the advice being taken, spends its bullets with no dice."""
    if not can_count_as_fired(fight):
        raise InputError("roll", "only a gun's action that has not been rolled can be counted.")
    if fight.answers is None:
        check_can_fire(fight)
    counted = replace(fight, answers=fight.answers or (), amendment=RollRecord(is_fired=True))
    return carry_on(counted, None, adviser)


def playback(fight: Fight, source: DiceSource | None, adviser: Adviser | None = None) -> Playback:
    if fight.amendment and fight.amendment.is_fired:
        return Fired(fight, adviser)
    return Playback(fight, source, adviser)


def question(fight: Fight) -> Question | None:
    if fight.answers is None:
        return None
    try:
        playback(fight, None).play()
    except Unanswered as pause:
        return pause.question
    raise InputError("roll", "this roll is already over.")


def enter_dice(
    fight: Fight,
    text: str,
    adviser: Adviser | None = None,
    source: DiceSource | None = None,
    *,
    as_total: bool = False,
) -> Fight:
    asked = question(fight)
    if asked is None or asked.dice is None:
        raise InputError("roll", "no dice are asked for.")
    return _answered(fight, read_entry(asked, text, as_total=as_total), source, adviser)


def choose(
    fight: Fight, choice: str, source: DiceSource | None, adviser: Adviser | None = None
) -> Fight:
    asked = question(fight)
    if asked is None or choice not in dict(asked.choices):
        raise no_such_choice()
    return _answered(fight, choice, source, adviser)


def cancel(fight: Fight) -> Fight:
    return replace(fight, answers=None, amendment=None, playing=None)


def take_back(fight: Fight) -> Fight:
    """The last die or choice goes, with any advice that followed. With none, the roll goes."""
    answers = [] if fight.playing else list(fight.answers or ())
    while answers and advised.is_advice(answers[-1]):
        answers.pop()
    return replace(fight, answers=tuple(answers[:-1])) if answers else cancel(fight)


def carry_on(fight: Fight, source: DiceSource | None, adviser: Adviser | None = None) -> Fight:
    played = playback(fight, source, adviser)
    try:
        return played.play()
    except Unanswered:
        return replace(fight, answers=tuple(played.answers))


def _answered(
    fight: Fight, answer: Answer, source: DiceSource | None, adviser: Adviser | None
) -> Fight:
    return carry_on(replace(fight, answers=(*(fight.answers or ()), answer)), source, adviser)
