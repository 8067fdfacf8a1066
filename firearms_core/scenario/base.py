"""The base of every rule set and mechanic, and how their statements become a plan."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Self

from ..engine import Attack, Burst, Critical, Damage, FollowUp, Plan, Shot, Term
from ..errors import InputError, OutOfRounds
from ..schema import FEET_PER_SQUARE, Length
from ..text import counted
from .parts import Assist, Chance, Condition, Ends, Option
from .values import ScenarioValues, one_of

MAX_ACTION_DICE = 650
MAX_ACTION_DAMAGE = 6000

Attacks = tuple[Attack, ...]


class Scenario(ScenarioValues, ABC):
    """A subclass is a rule set, whose bases are the mechanics that it uses.

    An instance is one scenario. Each value is within its own limits, and `check` tests them
    against one another.
    """

    rules: ClassVar[str]
    title: ClassVar[str]
    game: ClassVar[str] = ""
    """The game that it is for, where the title does not say."""
    default_weapon: ClassVar[str]
    after_first_shot: ClassVar[str] = ""
    """What a fight reminds the table of when its first shot has been fired."""

    # What a rule set states.

    @abstractmethod
    def attacks(self) -> Iterator[Attack]:
        """Every declared attack, in firing order."""

    @abstractmethod
    def ways(self) -> Iterator[Option]:
        """Every way that this gun can be fired, fewest rounds first."""

    @abstractmethod
    def summary(self) -> list[tuple[str, str]]:
        """The gun's main figures, as (field, phrase)."""

    @abstractmethod
    def ranges_of_interest(self) -> tuple[Length, Length]:
        """The nearest and farthest range worth charting."""

    def plain_shot(self, bonus: int) -> Shot:
        return self.shot(0, bonus, damage=Damage(self.plain))

    def check_gun(self) -> None:
        """Refuse gun figures that contradict each other."""

    def check_can_fire(self) -> None:
        """Refuse, for an armoury, a gun that no shooter could ever fire."""

    def most_targets(self) -> int:
        return 1

    def turns_to_draw(self) -> int:
        return 0

    @classmethod
    def house_figures(cls, weapon: str) -> frozenset[str]:
        """The figures of a built-in gun that are ours rather than a source's."""
        return frozenset()

    # What a rule set and its mechanics each add to. They pass the call on with `super()`.

    def check_action(self) -> None:
        """Refuse a way of firing that the gun or the rules forbid."""

    def situation(self, target: int) -> Iterator[Term]:
        """The modifiers of any attack on this target."""
        yield Term("cover", -one_of(self.cover, target))
        yield Term("other", self.modifier)

    def adjusted(self, attacks: Attacks) -> Attacks:
        """The gun's attacks, as the mechanics change them."""
        return attacks

    def later_in_action(self) -> Mapping[str, object]:
        """The values that change for the attacks after the first, when those are rolled apart."""
        return {}

    def options(self) -> Iterator[Option]:
        """The rule set's ways to fire, and those that the mechanics add."""
        return self.ways()

    def follow_ups(self) -> Iterator[FollowUp]:
        return iter(())

    def chances(self) -> Iterator[Chance]:
        return iter(())

    def notes(self) -> Iterator[str]:
        """Reminders that apply to firing this shot."""
        return iter(())

    def unplanned(self) -> Iterator[str]:
        """What the best plan leaves out, as it weighs only foes down and rounds fired."""
        if self.is_plain:
            yield "whether the attack reaches"

    def conditions(self) -> dict[str, Condition]:
        return {}

    def assist(self) -> Assist | None:
        return None

    # What follows from those.

    def shot(
        self,
        target: int,
        bonus: int,
        *terms: Term,
        damage: Damage,
        critical: Critical | None = None,
        burst: Burst | None = None,
    ) -> Shot:
        """One roll with the shooter's bonus, the gun's `terms` and those of the situation."""
        # A house rule that comes to 0 is still shown, or nobody could see it act.
        others = (term for term in (*terms, *self.situation(target)) if term.value or term.mark)
        modifiers = (Term("attack", bonus), *others)
        ac, miss_chance = one_of(self.ac, target), one_of(self.concealment, target)
        return Shot(target, modifiers, ac, damage, critical, burst, miss_chance=miss_chance)

    @cached_property
    def plan(self) -> Plan:
        if self.is_plain:
            attacks = tuple(Attack(self.name, 0, (self.plain_shot(b),)) for b in self.bonuses)
            plan = Plan(attacks, (), self._hit_points(1))
        else:
            self.check_gun()
            self.check_action()
            hit_points = self._hit_points(self.target_count)
            fired, unfired = self._feed(self.adjusted(tuple(self.attacks())))
            plan = Plan(fired, unfired, hit_points, tuple(self.follow_ups()))
        _check_size(plan)
        return plan

    def check(self) -> Self:
        """Refuse a scenario that cannot be fired."""
        _ = self.plan
        return self

    def can_fire(self) -> bool:
        try:
            self.check()
        except InputError:
            return False
        return True

    def check_load(self) -> None:
        if self.loaded > self.capacity:
            raise InputError(
                "loaded", f"{self.loaded:,} will not fit: the gun holds {self.capacity:,}."
            )

    def next_turn(self) -> Mapping[str, object]:
        """The values that change by themselves from one of the shooter's turns to the next."""
        passing = {name for name, c in self.conditions().items() if c.ends is not Ends.BY_HAND}
        ended = {name: None for name, field in self.fields.items() if field.condition in passing}
        kind, ranges = self.range_kind(), []
        for target in range(max(len(self.range), len(self.flee))):
            now = one_of(self.range, target)
            # A foe that closes in stops one square away.
            nearest = min(now, FEET_PER_SQUARE // kind.unit.feet)
            ranges.append(max(nearest, min(kind.most, now + one_of(self.flee, target))))
        return {**ended, "range": tuple(ranges)}

    def _hit_points(self, count: int) -> tuple[int | None, ...]:
        for name, field in self.live_fields.items():
            if field.per_target and len(getattr(self, name)) not in (1, count):
                each = ", or one for each" if count > 1 else ""
                raise InputError(
                    name,
                    f"that is {len(getattr(self, name))} values for "
                    f"{counted(count, 'target')}. Give one{each}.",
                )
        return tuple(one_of(self.hp, target) for target in range(count))

    def _feed(self, attacks: Attacks) -> tuple[Attacks, Attacks]:
        """Ruling: attacks are fired in order while the gun holds the whole of the next one."""
        self.check_load()
        if attacks[0].rounds > self.loaded:
            advice = "Reload, or fire fewer."
            if attacks[0].rounds > self.capacity:
                advice = f"It holds only {self.capacity:,}: fire fewer."
            elif not self.loaded:
                advice = "Reload."
            raise OutOfRounds(
                "loaded",
                f"the first attack needs {counted(attacks[0].rounds, 'bullet')} and the gun has "
                f"{self.loaded:,} loaded. {advice}",
            )
        left, fed = self.loaded, 0
        while fed < len(attacks) and attacks[fed].rounds <= left:
            left -= attacks[fed].rounds
            fed += 1
        return attacks[:fed], attacks[fed:]


def _check_size(plan: Plan) -> None:
    bullets = [bullet for shot in plan.shots for bullet in shot.worst_case]
    dice = sum(bullet.dice.count for bullet in bullets)
    total = sum(bullet.highest for bullet in bullets)
    if dice > MAX_ACTION_DICE or total > MAX_ACTION_DAMAGE:
        raise InputError(
            "damage",
            f"this action could roll {dice:,} dice for {total:,} damage; the limits are "
            f"{MAX_ACTION_DICE} dice and {MAX_ACTION_DAMAGE:,}. Use fewer dice or attacks.",
        )
