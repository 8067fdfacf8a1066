"""A roll's answers come from those recorded, then from fresh dice, or else from a question."""

from collections import Counter
from dataclasses import dataclass, replace

from ..combat import Side
from ..engine import (
    AMENDED,
    AS_CALLED,
    D20,
    Check,
    Damage,
    DiceSource,
    FollowUp,
    LogLine,
    Referee,
    Role,
    Shot,
    Term,
    against,
    doubt,
)
from ..errors import InputError
from ..schema import Dice, UnknownAC, bounds_of, settled_ac
from . import learning
from .dice_entry import Question, called_total, read_faces
from .state import Answer, Fight, RollRecord

SAYS = "says"
"""The key of each answer that the game master gave about an unknown AC has this in it."""


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def no_such_choice() -> InputError:
    return InputError("roll", "that is not one of the choices.")


@dataclass(frozen=True)
class ForAllButTheParty:
    """These dice are thrown for everyone else, while the party is asked for its real ones."""

    source: DiceSource

    def throw(self, dice: Dice, purpose: str) -> tuple[int, ...]:
        return self.source.throw(dice, purpose)


class Answering(Referee):
    """Each answer is also noted under a key, by which an amended roll finds it again."""

    def __init__(self, fight: Fight, source: DiceSource | None) -> None:
        self.start = self.fight = fight
        self.source, self.answers, self.used = source, list(fight.answers or ()), 0
        self.kept = fight.amendment or RollRecord()
        self.given: dict[str, Answer] = {}
        self.targets: tuple[int, ...] = ()
        self.first_target = 0
        self.told: list[LogLine] = []
        self.totals: list[int] = []
        """Each attack roll so far has its total here."""
        self._asked = Counter[str]()
        self._taught: dict[int, UnknownAC] = {}
        self._roller, self._subject = fight.shooter_id, ""

    @property
    def record(self) -> RollRecord:
        """Answers that went unused stay, so that amending twice throws no die afresh."""
        return replace(self.kept, answers={**self.kept.answers, **self.given})

    def throw(self, dice: Dice, purpose: str) -> tuple[int, ...]:
        return self._faces(Question(purpose, dice), f"{len(self.totals)} {dice}")

    def damage_roll(self, damage: Damage, source: DiceSource, purpose: str) -> tuple[int, ...]:
        dice = Dice(damage.dice.pool)
        asked = Question(purpose, dice, bonus=damage.dice.flat)
        return self._faces(asked, f"{len(self.totals)} damage {dice}")

    def check_roll(self, follow_up: FollowUp, check: Check, source: DiceSource) -> int:
        self._roller = self._number(follow_up)
        self._subject = self.fight.creatures[self._roller].name
        asked = Question(check.label, D20, bonus=None if check.roll_under else check.bonus)
        return self._faces(asked, follow_up.key)[0]

    def attack_roll(
        self, shot: Shot, source: DiceSource, purpose: str, is_confirming: bool
    ) -> tuple[Shot, int]:
        target, number = self.targets[shot.target], len(self.totals) + (not is_confirming)
        self._roller = self.start.shooter_id
        self._subject = f"{self.fight.shooter.name} at {self.fight.creatures[target].name}"
        if is_off_guard := learning.is_caught_off_guard(self.fight, self.fight.creatures[target]):
            shot = replace(shot, ac=UnknownAC(most=max(0, bounds_of(shot.ac).most)))
        if target in self._taught:
            shot = _narrowed(shot, self._taught[target])
        key = f"{number} {'confirm' if is_confirming else 'attack'}"
        shot, natural = self._d20(shot, purpose, key)
        shot = _amended(shot, self.kept.to_hit.get(number, 0), self.kept.damage.get(number, 0))
        if not is_confirming:
            self.totals.append(natural + shot.to_hit)
        while isinstance(shot.ac, UnknownAC) and len(doubt.verdicts(shot, natural)) > 1:
            said = self._next(_in_doubt(shot, natural, is_confirming), f"{key} {SAYS}")
            before, shot = shot.ac, _narrowed(shot, _read_verdict(said))
            # The game master's miss may be the concealment's doing, and not the armour's.
            if is_confirming or not shot.miss_chance or _may_hit(shot, natural):
                self._taught[target] = bounds_of(shot.ac)
                if not is_off_guard:
                    self.fight = learning.narrowed(self.fight, target, before, bounds_of(shot.ac))
        return shot, natural

    def _d20(self, shot: Shot, purpose: str, key: str) -> tuple[Shot, int]:
        """A called total gives the die, unless it might be one that the rules treat apart."""
        asked = Question(f"{purpose} {against(shot)}", D20, bonus=shot.to_hit, is_attack=True)
        answer = self._thrown(asked, key)
        if (total := called_total(answer)) is None:
            return shot, _as_faces(D20, answer)[0]
        natural = total - shot.to_hit
        if not 1 < natural < ((shot.critical and shot.critical.threat) or 20):
            special = "a 1" if natural <= 1 else "a 20" if natural >= 20 else "a threat"
            prompt = f"{total} could be {special}. What does the die show?"
            (natural,) = self._faces(Question(prompt, D20), f"{key} die")
        return _with_term(shot, AS_CALLED, total - natural - shot.to_hit), natural

    def _number(self, follow_up: FollowUp) -> int:
        is_shooters = follow_up.role is Role.SHOOTER
        return self.start.shooter_id if is_shooters else self.first_target

    def _faces(self, asked: Question, key: str) -> tuple[int, ...]:
        assert asked.dice
        return _as_faces(asked.dice, self._thrown(asked, key))

    def _thrown(self, asked: Question, key: str) -> Answer:
        assert asked.dice
        is_by_hand = (
            isinstance(self.source, ForAllButTheParty)
            and self.fight.creatures[self._roller].side is Side.PARTY
        )
        if self.source and not is_by_hand and self._lacks(key):
            self.answers.append(self.source.throw(asked.dice, asked.prompt))
        return self._next(asked, key)

    def _lacks(self, key: str) -> bool:
        is_kept = f"{key} {self._asked[key]}" in self.kept.answers
        return not is_kept and self.used == len(self.answers)

    def _next(self, asked: Question, key: str = "") -> Answer:
        subject, key = self._subject if key else "", key or asked.prompt
        if self._lacks(key):
            raise Unanswered(replace(asked, told=tuple(self.told), subject=subject))
        numbered = f"{key} {self._asked[key]}"
        self._asked[key] += 1
        if numbered in self.kept.answers:
            return self.kept.answers[numbered]
        self.given[numbered] = self.answers[self.used]
        self.used += 1
        return self.given[numbered]


def _as_faces(dice: Dice, answer: Answer) -> tuple[int, ...]:
    return read_faces(dice, answer if isinstance(answer, str) else " ".join(map(str, answer)))


def _with_term(shot: Shot, label: str, value: int) -> Shot:
    return replace(shot, terms=(*shot.terms, Term(label, value))) if value else shot


def _amended(shot: Shot, to_hit: int, damage: int) -> Shot:
    return _with_term(shot, AMENDED, to_hit).with_damage_bonus(damage)


def _narrowed(shot: Shot, bounds: UnknownAC) -> Shot:
    """What was said before an amendment may no longer fit, and is then asked again."""
    both = bounds_of(shot.ac).within(bounds)
    return replace(shot, ac=settled_ac(both)) if both else shot


def _may_hit(shot: Shot, natural: int) -> bool:
    return any(verdict.bullets for verdict in doubt.verdicts(shot, natural))


def _in_doubt(shot: Shot, natural: int, is_confirming: bool) -> Question:
    every, total = doubt.verdicts(shot, natural), natural + shot.to_hit
    asides = {
        " to confirm": is_confirming,
        ", a natural 20": natural == 20,
        ", with cover taken off": any(term.label == "cover" and term.value for term in shot.terms),
    }
    lead = f"{total}{''.join(aside for aside, applies in asides.items() if applies)}"
    choices = tuple(
        (f"{SAYS}:{each.ac.least}:{each.ac.most}", doubt.verdict_name(each, every).capitalize())
        for each in every
    )
    return Question(f"{lead}: {doubt.verdicts_text(shot, natural)}", choices=choices, total=total)


def _read_verdict(answer: Answer) -> UnknownAC:
    try:
        _, least, most = str(answer).split(":")
        return UnknownAC(int(least), int(most))
    except ValueError:
        raise no_such_choice() from None
