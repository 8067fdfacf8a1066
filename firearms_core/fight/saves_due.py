"""The end of a turn can call for saves, which wait until the players settle them."""

from typing import NamedTuple

from ..combat import effects, saving_throws, wounds
from ..engine import D20, Check, DiceSource, LogLine
from ..errors import InputError
from ..text import signed
from . import narration
from .state import Fight


class DueSave(NamedTuple):
    number: int
    effect: str | None
    """It is None for a death save."""


def waiting(fight: Fight) -> list[DueSave]:
    due: list[DueSave] = []
    for number, creature in fight.creatures.items():
        if wounds.owes_death_save(fight, creature):
            due.append(DueSave(number, None))
        names = (effect.name for effect in creature.in_fight.effects if effect.is_save_due)
        due += (DueSave(number, name) for name in names if not wounds.is_out(fight, creature))
    return due


def check_settled(fight: Fight) -> None:
    """No turn passes while a save is due, or the next one would take its place."""
    for due in waiting(fight):
        what = f"save against {due.effect}" if due.effect else "death save"
        raise InputError("save", f"settle {fight.creatures[due.number].name}'s {what} first.")


def check_of(fight: Fight, due: DueSave) -> Check | None:
    """There is none where only the table knows what the save must reach."""
    needed = fight.rule_set.usual_save if due.effect else saving_throws.DEATH_SAVE_NEEDED
    return saving_throws.check(fight, fight.creatures[due.number], needed) if needed else None


def roll(fight: Fight, due: DueSave, dice: DiceSource) -> Fight:
    if (save := check_of(fight, due)) is None:
        raise InputError("save", "only the table knows its DC. Say whether it was passed.")
    name = fight.creatures[due.number].name
    (natural,) = dice.throw(D20, f"{name}'s save")
    fight = fight.logged(str(rolled(name, save, natural)))
    has_passed = saving_throws.passes(fight, save, natural)
    return settle(fight, due, has_passed, is_twenty=natural + save.bonus >= 20)


def rolled(name: str, save: Check, natural: int, outcome: str = "") -> LogLine:
    helps = "".join(f" ({signed(term.value)} {term.label})" for term in save.terms[1:])
    sums = f"{signed(save.bonus)}{helps} = {natural + save.bonus} against {save.needed}"
    return LogLine(f"{name}'s {save.label}", ((20, natural),), sums, outcome)


def settle(fight: Fight, due: DueSave, has_passed: bool, *, is_twenty: bool = False) -> Fight:
    if due not in waiting(fight):
        raise InputError("save", "no such save is due.")
    creature = fight.creatures[due.number]
    if due.effect:
        after = effects.after_save(creature, due.effect, has_passed)
        line = f"{creature.name} fails to save against {due.effect}."
        line = narration.ending(creature.name, [due.effect]) if has_passed else line
        return fight.with_creature(due.number, after).logged(line)
    after = wounds.after_death_save(creature, has_passed)
    if has_passed:
        result = "passes a death save" + ", and may spend a healing surge" * is_twenty
    elif wounds.is_dead(fight, after):
        result = "fails a third death save, and is dead"
    else:
        result = f"fails a death save: {after.failed_death_saves} of {wounds.FATAL_FAILURES}"
    return fight.with_creature(due.number, after).logged(f"{creature.name} {result}.")
