"""Every rule set and mechanic builds on `Scenario`, which turns their statements into a plan."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Self

from ..engine import Attack, Burst, Critical, Damage, FollowUp, Plan, Shot, Term
from ..errors import InputError, OutOfRounds
from ..schema import Length, UnknownAC, settled_ac
from ..text import counted, signed
from .blows import Blow
from .dying import Dying
from .effects import total
from .parts import PRONE, UNAWARE, Assist, Chance, Condition, Option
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
    """It names the game that the rules are for, where the title does not."""
    default_weapon: ClassVar[str]
    after_first_shot: ClassVar[str] = ""
    """A fight reminds the players of this when its first shot has been fired."""
    heals_from_zero: ClassVar[bool] = False
    """Healing first brings a creature that is below 0 hit points up to 0."""
    while_dying: ClassVar[Dying | None] = None
    """With none, the table decides what becomes of a character who is down."""
    has_flat_footed_ac: ClassVar[bool] = False
    saves_have_naturals: ClassVar[bool] = False
    """A natural 1 fails a save against a DC, and a natural 20 passes it."""
    usual_save: ClassVar[int | None] = None
    """A save must reach this, where the host game has one figure for them all."""

    # A rule set states the following.

    @abstractmethod
    def attacks(self) -> Iterator[Attack]:
        """Every declared attack is yielded, in firing order."""

    @abstractmethod
    def ways(self) -> Iterator[Option]:
        """This gun can be fired in these ways, fewest rounds first."""

    @abstractmethod
    def summary(self) -> list[tuple[str, str]]:
        """The gun's main figures are listed as (field, phrase)."""

    @abstractmethod
    def ranges_of_interest(self) -> tuple[Length, Length]:
        """These are the nearest and the farthest range worth charting."""

    def plain_shot(self, bonus: int) -> Shot:
        return self.shot(0, bonus, damage=Damage(self.plain.whole))

    def check_gun(self) -> None:
        """It refuses gun figures that contradict each other."""

    def check_can_fire(self) -> None:
        """An armoury refuses a gun that no shooter could ever fire."""

    def gun_reach(self) -> Length | None:
        """The gun may be fired no farther than this, if the rules set a limit."""
        return None

    def crawl(self, stride: Length) -> Length:
        """Host: a creature that would go `stride` on its feet goes this far when prone."""
        return min(stride, self.one_square())

    def reduction(self, target: int) -> int:
        """The target's DR takes this much off each hit."""
        return max(0, total(one_of(self.target_effects, target)).dr)

    def most_targets(self) -> int:
        return 1

    def turns_to_draw(self) -> int:
        return 0

    def prepares_beyond(self) -> Length | None:
        """Past this range the tactics spend a turn on preparing each shot, unasked."""
        return None

    @classmethod
    def house_figures(cls, weapon: str) -> frozenset[str]:
        """These figures of a built-in gun are ours rather than a source's."""
        return frozenset()

    # A rule set and its mechanics each add to the following, and pass the call on with `super()`.

    def check_action(self) -> None:
        """It refuses a way of firing that the gun or the rules forbid."""

    def situation(self, target: int) -> Iterator[Term]:
        """These modifiers apply to any attack on the target."""
        yield Term("cover", -one_of(self.cover, target))
        yield Term("other", self.modifier)
        yield from (Term(effect.name, effect.modifiers.to_hit) for effect in self.effects)

    def adjusted(self, attacks: Attacks) -> Attacks:
        """A mechanic may change the gun's attacks here."""
        return attacks

    def later_in_action(self) -> Mapping[str, object]:
        """This attack settles these values for the turn's later ones, if they are rolled apart."""
        return {}

    def options(self) -> Iterator[Option]:
        """The mechanics add their options to the rule set's ways to fire."""
        return self.ways()

    def follow_ups(self) -> Iterator[FollowUp]:
        return iter(())

    def chances(self) -> Iterator[Chance]:
        return iter(())

    def notes(self) -> Iterator[str]:
        """The player is reminded of these when firing this shot."""
        return self._effect_notes()

    def unplanned(self) -> Iterator[str]:
        """The best plan leaves these out, as it weighs only foes down and rounds fired."""
        return iter(())

    def conditions(self) -> dict[str, Condition]:
        return {PRONE.name: PRONE, UNAWARE.name: UNAWARE}

    def assist(self) -> Assist | None:
        return None

    # The rest follows from those statements.

    def shot(
        self,
        target: int,
        bonus: int,
        *terms: Term,
        damage: Damage,
        critical: Critical | None = None,
        burst: Burst | None = None,
    ) -> Shot:
        """A roll adds the shooter's bonus, the gun's `terms` and those of the situation."""
        # A house rule that comes to 0 is still shown, or nobody could see it act.
        others = (term for term in (*terms, *self.situation(target)) if term.value or term.mark)
        modifiers = (Term("attack", bonus), *others)
        guards, reduction = one_of(self.target_effects, target), self.reduction(target)
        bonus = total(self.effects).damage

        def against_target(bullet: Damage, bonuses: int) -> Damage:
            dice = bullet.dice.plus(bonus * bonuses)
            return replace(bullet, dice=dice, reduction=bullet.reduction + reduction)

        if bonus or reduction:
            # An effect's damage goes where a flat bonus goes.
            damage = against_target(damage, 1)
            if critical:
                critical = replace(critical, damage=against_target(critical.damage, critical.times))
            if burst:
                burst = replace(burst, further=against_target(burst.further, 0))
        return Shot(
            target, modifiers, settled_ac(one_of(self.ac, target) + total(guards).ac), damage,
            critical, burst, miss_chance=one_of(self.concealment, target),
        )  # fmt: skip

    def _effect_notes(self) -> Iterator[str]:
        """An effect on damage, AC or DR is noted beside the figure that it adds to."""
        for effect in self.effects:
            if amount := effect.modifiers.damage:
                yield f"The damage includes {signed(amount)} for {effect.name}."
        for target in range(self.target_count):
            whose = f"Target {target + 1}'s" if self.target_count > 1 else "The target's"
            guards, own = one_of(self.target_effects, target), one_of(self.ac, target)
            if terms := [f"{signed(e.modifiers.ac)} {e.name}" for e in guards if e.modifiers.ac]:
                if isinstance(own, UnknownAC):
                    yield f"{whose} own AC is {own}, before {', '.join(terms)}."
                else:
                    whole = own + total(guards).ac
                    yield f"{whose} AC is {whole}: its own {own}, {', '.join(terms)}."
            if terms := [f"{signed(e.modifiers.dr)} {e.name}" for e in guards if e.modifiers.dr]:
                yield f"{whose} DR includes {', '.join(terms)}."

    def attack_reach(self) -> Length | None:
        return self.reach if self.is_plain else self.gun_reach()

    def reaches(self) -> bool:
        reach = self.attack_reach()
        return reach is None or max(self.range) <= reach

    @cached_property
    def plan(self) -> Plan:
        if self.is_plain:
            plan = Plan(tuple(map(self._plain_attack, self.blows)), (), self._hit_points(1))
        else:
            self.check_gun()
            self.check_action()
            hit_points = self._hit_points(self.target_count)
            fired, unfired = self._feed(self.adjusted(tuple(self.attacks())))
            plan = Plan(fired, unfired, hit_points, tuple(self.follow_ups()))
        _check_size(plan)
        return plan

    def check(self) -> Self:
        """It refuses a scenario that cannot be fired."""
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

    def _plain_attack(self, blow: Blow) -> Attack:
        alone = self.with_values(self.blow_values(blow)) if self.also else self
        return Attack(blow.name, 0, (alone.plain_shot(blow.bonus),))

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
    most = sum(bullet.highest for bullet in bullets)
    if dice > MAX_ACTION_DICE or most > MAX_ACTION_DAMAGE:
        raise InputError(
            "damage",
            f"this action could roll {dice:,} dice for {most:,} damage; the limits are "
            f"{MAX_ACTION_DICE} dice and {MAX_ACTION_DAMAGE:,}. Use fewer dice or attacks.",
        )
