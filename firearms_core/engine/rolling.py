"""The roller plays a plan. The dice, and the choices made between rolls, are passed in."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..schema import Dice, UnknownAC, d
from .doubt import for_confirming, verdicts
from .plan import Check, Damage, FollowUp, Plan, Shot, Stance, Stoppage

D20 = d(1, 20)
D100 = d(1, 100)

# A roll's `as_dict()` has these keys under every rule set.
_ALWAYS_REPORTED = {"jammed": False, "mishap": None, "save": None}


class DiceSource(Protocol):
    def throw(self, dice: Dice, purpose: str) -> tuple[int, ...]:
        """It gives the face of each die or, from a player with real dice, just their sum."""


@dataclass(frozen=True)
class RandomDice:
    source: random.Random

    def throw(self, dice: Dice, purpose: str) -> tuple[int, ...]:
        return tuple(self.source.randint(1, sides) for sides in dice.sides)


def dice_source(seed: int | None) -> RandomDice:
    """With no seed the dice are the operating system's, which no memory snapshot can freeze."""
    return RandomDice(random.SystemRandom() if seed is None else random.Random(seed))


@dataclass(frozen=True)
class BulletRoll:
    damage: Damage
    faces: tuple[int, ...]

    @property
    def rolled(self) -> int:
        return sum(self.faces) + self.damage.dice.flat

    @property
    def dealt(self) -> int:
        return self.damage.dealt(self.rolled)


@dataclass(frozen=True)
class ShotRoll:
    shot: Shot
    natural: int
    confirmation: int | None
    critical: bool
    bullets: tuple[BulletRoll, ...]
    miss_roll: int | None = None
    """If this d100 is at or under the shot's miss chance, the hit is lost."""
    confirming: Shot | None = field(default=None, compare=False)
    """The roll to confirm was made with this, which a player may have changed."""

    @property
    def is_in_doubt(self) -> bool:
        """Nobody was there to say what it did to an unknown AC, so no damage was rolled."""
        if not isinstance(self.shot.ac, UnknownAC) or self.bullets or self.miss_roll is not None:
            return False
        return any(verdict.bullets for verdict in verdicts(self.shot, self.natural))

    @property
    def damage(self) -> int:
        return sum(bullet.dealt for bullet in self.bullets)

    @property
    def stoppage(self) -> Stoppage | None:
        is_stopped = self.bullets and self.shot.stops_gun(self.bullets[0].rolled)
        return self.shot.stoppage if is_stopped else None

    def as_dict(self) -> dict[str, Any]:
        ac, doubt = self.shot.ac, {}
        if self.is_in_doubt:
            hits = (each for each in verdicts(self.shot, self.natural) if each.bullets)
            doubt = {"up_to_ac": [{"ac": hit.ac.most, "bullets": hit.bullets} for hit in hits]}
        return {
            "target": self.shot.target,
            "natural": self.natural,
            "to_hit": self.shot.to_hit,
            "ac": None if isinstance(ac, UnknownAC) else ac,
            "hit": None if doubt else bool(self.bullets),
            **doubt,
            **({} if self.miss_roll is None else {"miss_roll": self.miss_roll}),
            "confirmation": self.confirmation,
            "critical": self.critical,
            "bullets": [{"dice": list(hit.faces), "damage": hit.dealt} for hit in self.bullets],
        }


@dataclass(frozen=True)
class CheckRoll:
    """`conditions` are what the one who rolled is left with."""

    follow_up: FollowUp
    check: Check
    natural: int
    conditions: tuple[str, ...]
    outcome_die: tuple[int, int] | None = None
    """A die of these sides showed this face, and so chose among a failure's outcomes."""

    @property
    def passed(self) -> bool:
        return self.check.passes(self.natural)

    def as_dict(self) -> dict[str, Any]:
        return {"natural": self.natural, "passed": self.passed, "conditions": list(self.conditions)}


@dataclass(frozen=True)
class Roll:
    plan: Plan
    shots: tuple[ShotRoll, ...]
    rounds: int
    checks: tuple[CheckRoll, ...]

    @property
    def stoppage(self) -> Stoppage | None:
        return self.shots[-1].stoppage if self.shots else None

    def damage(self, target: int) -> int:
        return sum(rolled.damage for rolled in self.shots if rolled.shot.target == target)

    def is_in_doubt(self, target: int) -> bool:
        return any(rolled.is_in_doubt for rolled in self.shots if rolled.shot.target == target)

    def as_dict(self) -> dict[str, Any]:
        targets: list[dict[str, Any]] = []
        for target, hp in enumerate(self.plan.hit_points):
            hit = any(rolled.bullets for rolled in self.shots if rolled.shot.target == target)
            dropped = {} if hp is None else {"dropped": self.damage(target) >= hp}
            targets.append({"hit": hit, "damage": self.damage(target), **dropped})
            if self.is_in_doubt(target):
                targets[-1] = dict.fromkeys(targets[-1]) | {"hit": hit or None}
        return {
            "rounds": self.rounds,
            "targets": targets,
            "shots": [shot.as_dict() for shot in self.shots],
            **_ALWAYS_REPORTED,
            **({self.stoppage.condition: True} if self.stoppage else {}),
            **{check.follow_up.key: check.as_dict() for check in self.checks},
        }


class Referee:
    """A referee makes the choices that fall between rolls. This one keeps to what was declared."""

    def attack_roll(
        self, shot: Shot, source: DiceSource, purpose: str, is_confirming: bool
    ) -> tuple[Shot, int]:
        """It gives the shot, with whatever the table has added or learnt, and then the d20."""
        return shot, _d20(source, f"{purpose} {against(shot)}")

    def damage_roll(self, damage: Damage, source: DiceSource, purpose: str) -> tuple[int, ...]:
        return source.throw(Dice(damage.dice.pool), purpose)

    def check_roll(self, follow_up: FollowUp, check: Check, source: DiceSource) -> int:
        return _d20(source, check.label)

    def after_shot(self, rolled: ShotRoll) -> None:
        pass

    def before_attack(self, plan: Plan, number: int) -> Plan | None:
        """Attack `number` is taken from this plan. None stops the firing."""
        return plan

    def stance(self, follow_up: FollowUp) -> Stance | None:
        """The check is made in this way. There is none if whoever would make it is down."""
        return follow_up.stance


def roll_plan(plan: Plan, source: DiceSource, referee: Referee | None = None) -> Roll:
    referee = referee or Referee()
    shots: list[ShotRoll] = []
    rounds = 0
    for number in range(len(plan.attacks)):
        present = referee.before_attack(plan, number)
        if present is None:
            break
        plan = present
        rounds += plan.attacks[number].rounds
        if not _fire(plan.attacks[number].shots, source, referee, shots):
            break
    checks = (
        _roll_check(follow_up, stance, source, referee)
        for follow_up in plan.follow_ups
        if (stance := referee.stance(follow_up))
    )
    return Roll(plan, tuple(shots), rounds, tuple(checks))


def _fire(
    shots: Sequence[Shot], source: DiceSource, referee: Referee, rolled: list[ShotRoll]
) -> bool:
    """It adds to `rolled`, and says whether the gun still works."""
    for shot in shots:
        rolled.append(_roll_shot(shot, source, referee, f"Shot {len(rolled) + 1}"))
        referee.after_shot(rolled[-1])
        if rolled[-1].stoppage:
            return False
    return True


def against(shot: Shot) -> str:
    ac = "" if isinstance(shot.ac, UnknownAC) else f" against AC {shot.ac}"
    return f"at {shot.to_hit:+d}{ac}"


def _is_open(shot: Shot, natural: int) -> bool:
    return isinstance(shot.ac, UnknownAC) and len(verdicts(shot, natural)) > 1


def _roll_shot(declared: Shot, source: DiceSource, referee: Referee, name: str) -> ShotRoll:
    shot, natural = referee.attack_roll(declared, source, f"{name}: attack", False)
    if _is_open(shot, natural):
        return ShotRoll(shot, natural, None, False, ())
    miss_roll = None
    if shot.miss_chance and shot.hits(natural):
        (miss_roll,) = source.throw(D100, f"{name}: misses after all on {shot.miss_chance} or less")
        if miss_roll <= shot.miss_chance:
            return ShotRoll(shot, natural, None, False, (), miss_roll)
    first, confirming, confirmation, critical = shot.damage, None, None, False
    if shot.critical and shot.threatens(natural):
        if shot.critical.needs_confirming:
            confirming, confirmation = referee.attack_roll(
                for_confirming(declared), source, f"{name} threatens: confirm", True
            )
            if _is_open(confirming, confirmation):
                return ShotRoll(shot, natural, confirmation, False, (), None, confirming)
            critical = confirming.hits(confirmation)
        else:
            critical = True
        first = shot.critical.damage if critical else first
    bullets = []
    landed = shot.bullets(natural)
    for number in range(landed):
        damage = shot.burst.further if shot.burst and number else first
        purpose = f"{name} hits: " + ("critical damage" if critical and not number else "damage")
        if shot.burst:
            purpose += f" of bullet {number + 1} of {landed}"
        faces = referee.damage_roll(damage, source, purpose) if damage.dice.pool else ()
        bullets.append(BulletRoll(damage, faces))
    return ShotRoll(shot, natural, confirmation, critical, tuple(bullets), miss_roll, confirming)


def _roll_check(
    follow_up: FollowUp, stance: Stance, source: DiceSource, referee: Referee
) -> CheckRoll:
    check, failures = stance.check, follow_up.failures
    natural = referee.check_roll(follow_up, check, source)
    if check.passes(natural):
        return CheckRoll(follow_up, check, natural, stance.conditions)
    if len(failures) == 1:
        return CheckRoll(follow_up, check, natural, failures + stance.conditions)
    key = ", ".join(f"{face} {failure}" for face, failure in enumerate(failures, 1))
    (face,) = source.throw(d(1, len(failures)), f"{check.label} failed: {key}")
    conditions = (failures[face - 1], *stance.conditions)
    return CheckRoll(follow_up, check, natural, conditions, (len(failures), face))


def _d20(source: DiceSource, purpose: str) -> int:
    (face,) = source.throw(D20, purpose)
    return face
