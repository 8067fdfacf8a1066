"""A plan is what a rule set makes of a scenario: the rolls to make and what each outcome does.

The odds and the roller both read a plan and know no game, so they cannot disagree.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from ..errors import UnknownArmour
from ..schema import AC, Dice, UnknownAC


@dataclass(frozen=True, slots=True)
class Term:
    """A term is a named modifier. `mark` says if it is a house value or a house rule."""

    label: str
    value: int
    mark: str = ""


@dataclass(frozen=True, slots=True)
class Damage:
    """One bullet deals `dice`, raised to `minimum`, less `reduction`, and never below 0."""

    dice: Dice
    minimum: int = 0
    reduction: int = 0

    def dealt(self, rolled: int) -> int:
        return max(0, max(self.minimum, rolled) - self.reduction)

    @property
    def highest(self) -> int:
        return self.dealt(self.dice.highest)


@dataclass(frozen=True, slots=True)
class Critical:
    """The first bullet deals this instead, on a hit whose natural roll is `threat` or more."""

    threat: int | None
    """It is None where a rule says that no roll is critical, so that the rule can be marked."""
    damage: Damage
    needs_confirming: bool = False
    """A second roll with the same modifiers must hit as well."""
    needs_to_reach_ac: bool = False
    """Hitting by a natural 20 alone is not enough."""
    mark: str = field(default="", compare=False)
    times: int = field(default=1, compare=False)
    """`damage` counts a flat bonus this many times."""


@dataclass(frozen=True, slots=True)
class Burst:
    """One more bullet lands for every `step` points over AC; all of them if `step` is None."""

    size: int
    step: int | None
    further: Damage
    mark: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Stoppage:
    """A hit whose damage dice all show their top face ends the firing.

    The gun is left with `condition`, and the log says `outcome`.
    """

    condition: str
    outcome: str


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot is one attack roll. Two shots are equal when their odds are."""

    target: int
    terms: tuple[Term, ...] = field(compare=False)
    ac: AC
    damage: Damage
    critical: Critical | None = None
    burst: Burst | None = None
    stoppage: Stoppage | None = None
    miss_chance: int = 0
    """This percentage of the rolls that hit miss after all."""
    to_hit: int = field(init=False)

    def __post_init__(self) -> None:
        if self.stoppage and (self.burst or self.critical):
            raise NotImplementedError("The odds of a stoppage are known only for one plain bullet.")
        object.__setattr__(self, "to_hit", sum(term.value for term in self.terms))

    def outcome_at(self, natural: int, ac: int) -> tuple[int, bool]:
        """It says how many bullets land against this AC, and whether the roll threatens."""
        margin = natural + self.to_hit - ac
        if natural == 1 or (margin < 0 and natural != 20):
            return 0, False
        burst, critical, bullets = self.burst, self.critical, 1
        if burst:
            further = burst.size if burst.step is None else max(0, margin) // burst.step
            bullets = min(burst.size, 1 + further)
        if critical is None or critical.threat is None or natural < critical.threat:
            return bullets, False
        return bullets, margin >= 0 or not critical.needs_to_reach_ac

    def outcome(self, natural: int) -> tuple[int, bool]:
        """It refuses a roll whose outcome an unknown AC leaves in doubt."""
        if not isinstance(self.ac, UnknownAC):
            return self.outcome_at(natural, self.ac)
        at_least = self.outcome_at(natural, self.ac.least)
        if at_least != self.outcome_at(natural, self.ac.most):
            raise UnknownArmour
        return at_least

    def hits(self, natural: int) -> bool:
        return self.outcome(natural)[0] > 0

    def bullets(self, natural: int) -> int:
        return self.outcome(natural)[0]

    def threatens(self, natural: int) -> bool:
        return self.outcome(natural)[1]

    def with_damage_bonus(self, bonus: int) -> "Shot":
        """It goes where a flat bonus goes: to the first bullet, and multiplied on a critical."""
        if not bonus:
            return self
        if critical := self.critical:
            more = critical.damage.dice.plus(bonus * critical.times)
            critical = replace(critical, damage=replace(critical.damage, dice=more))
        damage = replace(self.damage, dice=self.damage.dice.plus(bonus))
        return replace(self, damage=damage, critical=critical)

    def stops_gun(self, rolled: int) -> bool:
        return self.stoppage is not None and rolled == self.damage.dice.highest

    @property
    def worst_case(self) -> list[Damage]:
        """At worst every bullet hits, and the first is critical."""
        first = [self.critical.damage if self.critical else self.damage]
        return first + [self.burst.further] * (self.burst.size - 1) if self.burst else first


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack's shots are fed and fired as one."""

    label: str
    rounds: int
    shots: tuple[Shot, ...]


@dataclass(frozen=True, slots=True)
class Check:
    """A check is a d20 roll on which a natural 1 or 20 is nothing special."""

    label: str
    needed: int
    terms: tuple[Term, ...] = ()
    roll_under: bool = False
    mark: str = field(default="", compare=False)

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.terms)

    def passes(self, natural: int) -> bool:
        total = natural + self.bonus
        return total <= self.needed if self.roll_under else total >= self.needed


class Role(Enum):
    SHOOTER = auto()
    TARGET = auto()


@dataclass(frozen=True, slots=True)
class Stance:
    """A stance is one way to make a check. Choosing it brings `conditions`, pass or fail."""

    check: Check
    answer: str = ""
    label: str = ""
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FollowUp:
    """The shooter or the first target makes this check after the attacks.

    Failing it brings one of `failures`, each as likely as the next.
    """

    key: str
    role: Role
    failures: tuple[str, ...]
    stance: Stance
    """This one was declared."""
    choices: tuple[Stance, ...] = ()
    """Where there are several, a fight asks `question` about them."""
    question: str = ""

    @property
    def stances(self) -> tuple[Stance, ...]:
        return self.choices or (self.stance,)


@dataclass(frozen=True, slots=True)
class Plan:
    attacks: tuple[Attack, ...]
    unfired: tuple[Attack, ...]
    hit_points: tuple[int | None, ...]
    """Each declared target has one entry."""
    follow_ups: tuple[FollowUp, ...] = ()

    @property
    def shots(self) -> tuple[Shot, ...]:
        return tuple(shot for attack in self.attacks for shot in attack.shots)

    @property
    def rounds(self) -> int:
        return sum(attack.rounds for attack in self.attacks)
