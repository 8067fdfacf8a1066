"""A player enters real dice as faces, as their sum or as a total."""

import re
from dataclasses import dataclass

from ..engine import LogLine
from ..errors import InputError
from ..schema import Dice
from ..text import plain, quoted, signed
from .state import Answer

UNKNOWN_BONUS = 10
"""A called attack may be so far beyond what the form's own bonus allows."""
_CALLED = "="
_NUMBER = re.compile(r"-?[0-9]{1,5}")


@dataclass(frozen=True)
class Question:
    """It asks for `dice`, or for one of `choices` (answer, label). `told` is the roll so far."""

    prompt: str
    dice: Dice | None = None
    choices: tuple[tuple[str, str], ...] = ()
    told: tuple[LogLine, ...] = ()
    subject: str = ""
    """It names who rolls, and at whom."""
    bonus: int | None = None
    """A called total counts this. Without it, only the dice will do."""
    is_attack: bool = False
    total: int | None = None
    """The choices are what the game master may say of this."""

    @property
    def totals(self) -> range:
        """A player may call any of these totals."""
        if self.dice is None or self.bonus is None:
            return range(0)
        slack = UNKNOWN_BONUS * self.is_attack
        return range(
            self.dice.lowest + self.bonus - slack, self.dice.highest + self.bonus + slack + 1
        )


def read_entry(asked: Question, text: str, *, as_total: bool = False) -> Answer:
    """A number that the dice cannot show is taken for a total, even without `as_total`."""
    assert asked.dice
    dice, typed, totals = asked.dice, plain(text), asked.totals
    if asked.bonus is None or not _NUMBER.fullmatch(typed):
        return read_faces(dice, text)
    number = int(typed)
    if not as_total and (dice.lowest <= number <= dice.highest or number not in totals):
        return read_faces(dice, text)
    if number not in totals:
        rolled = f"{dice}{signed(asked.bonus) if asked.bonus else ''}"
        raise InputError(
            "roll", f"{rolled} cannot total {number}. Give {totals[0]} to {totals[-1]}."
        )
    return f"{_CALLED}{number}" if asked.is_attack else (number - asked.bonus,)


def called_total(answer: Answer) -> int | None:
    """A player may give the total of an attack in place of its die."""
    is_called = isinstance(answer, str) and answer[:1] == _CALLED and _NUMBER.fullmatch(answer[1:])
    return int(str(answer)[1:]) if is_called else None


def read_faces(dice: Dice, text: str) -> tuple[int, ...]:
    """The text gives each die's face, such as "3 5", or just their sum."""
    typed = plain(text)
    wanted = f"a number from 1 to {dice.highest}"
    if dice.count > 1:
        wanted = f"their sum, {dice.lowest} to {dice.highest}, or all {dice.count} faces"
    if not re.fullmatch(r"[0-9]{1,5}(?:[ ,+]+[0-9]{1,5})*", typed):
        raise InputError("roll", f"{quoted(text)} is no roll of {dice}. Give {wanted}.")
    faces = tuple(map(int, re.findall(r"[0-9]+", typed)))
    if len(faces) == dice.count:
        for face, sides in zip(faces, dice.sides, strict=True):
            if not 1 <= face <= sides:
                raise InputError("roll", f"a d{sides} has no {face}. Give {wanted}.")
    elif len(faces) > 1 or not dice.lowest <= faces[0] <= dice.highest:
        raise InputError("roll", f"{dice} cannot roll {quoted(text)}. Give {wanted}.")
    return faces
