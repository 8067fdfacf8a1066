"""A roll is told die by die, for the page, the log and the terminal."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..schema import UnknownAC, bounds_of
from ..text import counted, listed, signed
from .breakdown import term_text
from .doubt import verdicts, verdicts_text
from .plan import Shot
from .rolling import BulletRoll, CheckRoll, Roll, ShotRoll

AT_THE_TABLE = AS_CALLED, AMENDED = "as called", "amended"
"""These label the modifiers that are added to one roll, which no form shows."""


@dataclass(frozen=True)
class LogLine:
    """A line has `lead`, the dice as (sides, face), the `sums`, and the `outcome`.

    A sum that a player entered for several real dice has 0 sides.
    """

    lead: str
    dice: tuple[tuple[int, int], ...] = ()
    sums: str = ""
    outcome: str = ""
    tone: str = ""
    """It is one of hit, miss, alarm and total, or detail for what belongs to the line above."""

    def __str__(self) -> str:
        faces = f"[{' '.join(str(face) for _, face in self.dice)}]" if self.dice else ""
        rolled = " ".join(part for part in (self.lead, faces, self.sums) if part)
        indent = "  " if self.tone == "detail" else ""
        return indent + (f"{rolled}: {self.outcome}" if self.outcome else rolled)


def tell_shot(rolled: ShotRoll, target: str) -> Iterator[LogLine]:
    if rolled.is_in_doubt:
        yield from _tell_doubt(rolled, target)
        return
    shot, landed = rolled.shot, len(rolled.bullets)
    outcome = "critical hit" if rolled.critical else "hit" if landed else "miss"
    if shot.hits(rolled.natural) and not landed:
        outcome = "miss, for concealment"
    elif _is_by_the_die(shot, rolled.natural):
        outcome += f" on a natural {rolled.natural}"
    if shot.burst and landed:
        outcome += f", {landed} of {counted(shot.burst.size, 'bullet')}"
    tone = "hit" if landed else "miss"
    yield LogLine(
        f"At {target}", ((20, rolled.natural),), _versus(shot, rolled.natural), outcome, tone
    )
    if rolled.miss_roll is not None:
        versus, fate = f"against {shot.miss_chance}%", "the hit stands" if landed else "lost"
        yield LogLine("Concealment", ((100, rolled.miss_roll),), versus, fate, "detail")
    if (second := rolled.confirmation) is not None:
        outcome = "confirmed" if rolled.critical else "not confirmed"
        sums = _versus(rolled.confirming or shot, second)
        yield LogLine("Confirmation", ((20, second),), sums, outcome, "detail")
    for bullet in rolled.bullets:
        yield _tell_bullet(bullet)
    if stoppage := rolled.stoppage:
        yield LogLine("Every damage die shows its top face", outcome=stoppage.outcome, tone="alarm")


def tell_check(rolled: CheckRoll, who: str) -> Iterator[LogLine]:
    check = rolled.check
    sums = f"against {check.needed} or under"
    if not check.roll_under:
        sums = f"{signed(check.bonus)} = {rolled.natural + check.bonus} against {check.needed}"
    outcome, tone = ("passed", "miss") if rolled.passed else ("failed", "alarm")
    yield LogLine(check.label, ((20, rolled.natural),), sums, outcome, tone)
    if rolled.conditions:
        dice = (rolled.outcome_die,) if rolled.outcome_die else ()
        left = f"{who} is {listed(rolled.conditions, 'and')}"
        yield LogLine("Result", dice, outcome=left, tone="detail")


def tell_roll(roll: Roll) -> Iterator[LogLine]:
    """The roll is outside a fight, so the targets have no names."""
    several = len(roll.plan.hit_points) > 1
    for rolled in roll.shots:
        yield from tell_shot(
            rolled, f"target {rolled.shot.target + 1}" if several else "the target"
        )
    for check in roll.checks:
        yield from tell_check(check, f"the {check.follow_up.role.name.lower()}")


def _tell_doubt(rolled: ShotRoll, target: str) -> Iterator[LogLine]:
    shot, natural = rolled.shot, rolled.natural
    outcome = verdicts_text(shot, natural)
    if any(verdict.threatens for verdict in verdicts(shot, natural)):
        outcome += f", with a natural {natural}"
    yield LogLine(f"At {target}", ((20, natural),), _versus(shot, natural), outcome)
    if rolled.confirming and (second := rolled.confirmation):
        sums, outcome = _versus(rolled.confirming, second), verdicts_text(rolled.confirming, second)
        yield LogLine("Confirmation", ((20, second),), sums, outcome, "detail")


def _is_by_the_die(shot: Shot, natural: int) -> bool:
    """The natural roll decided the outcome, where its total would or might have given another."""
    total, ac = natural + shot.to_hit, bounds_of(shot.ac)
    return (natural == 20 and total < ac.most) or (natural == 1 and total >= ac.least)


def _versus(shot: Shot, natural: int) -> str:
    added = "".join(f" ({term_text(term)})" for term in shot.terms if term.label in AT_THE_TABLE)
    ac = "" if isinstance(shot.ac, UnknownAC) else f" against AC {shot.ac}"
    return f"{signed(shot.to_hit)}{added} = {natural + shot.to_hit}{ac}"


def _tell_bullet(bullet: BulletRoll) -> LogLine:
    damage, sides = bullet.damage, bullet.damage.dice.sides
    dice = tuple(zip(sides if len(sides) == len(bullet.faces) else (0,), bullet.faces, strict=True))
    sums = [signed(damage.dice.flat)] if damage.dice.flat and dice else []
    if bullet.rolled < damage.minimum:
        sums.append(f"raised to {damage.minimum}")
    if damage.reduction:
        sums.append(f"less {damage.reduction} DR")
    lead = str(damage.dice) if dice else "No dice to roll"
    return LogLine(lead, dice, " ".join(sums), f"{bullet.dealt} damage", "detail")
