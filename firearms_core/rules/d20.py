"""The rules of recoil and bursts follow Ken Hood's d20 Firearms."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..engine import Attack, Damage, Shot, Term
from ..errors import InputError
from ..mechanics import BorrowedSuppression, Bursts, Criticals, with_critical
from ..scenario import Dying, Option, dying, one_of, total
from ..scenario import common_fields as common
from ..schema import Choice, Distance, Field, Length, Owner, Place, Several, Whole
from ..text import counted, listed, signed

MAX_ATTACKS = 6
MAX_INCREMENTS = 10
MINIMUM_DAMAGE = 1
MADE_IN_SEVERAL_CALIBRES = (
    "derringer", "walther-ppk", "ruger-service-six", "desert-eagle", "mac-10", "winchester-94",
    "remington-700", "mossberg",
)  # fmt: skip


@dataclass(frozen=True)
class FireMode:
    label: str
    rolls: int
    rounds: int
    spellings: tuple[str, ...]

    @property
    def is_burst(self) -> bool:
        return self.rounds > self.rolls


def _burst(size: int, word: str) -> FireMode:
    spellings = (f"burst {size}", f"{size} burst", f"{size}-round", f"{word}-round burst")
    return FireMode(f"{size}-round burst", 1, size, spellings)


MODES = {
    "sf": FireMode("Standard fire", 1, 1, ("standard", "single", "single fire", "single shot")),
    "df": FireMode("Double fire", 2, 2, ("double",)),
    "tf": FireMode("Triple fire", 3, 3, ("triple",)),
    "b3": _burst(3, "three"),
    "b5": _burst(5, "five"),
    "b10": _burst(10, "ten"),
    "b50": _burst(50, "fifty"),
}
MODE = Choice(
    {key: mode.label for key, mode in MODES.items()},
    {key: mode.spellings for key, mode in MODES.items()},
)


def heavy_recoil(recoil: int) -> int:
    """A hard kick takes this off every shot: 1 at Recoil 4, rising every two points to 4."""
    return min(4, max(0, recoil // 2 - 1))


class D20(Bursts, Criticals, BorrowedSuppression):
    rules = "d20"
    title = "Recoil and bursts"
    game = "d20"
    default_weapon = "ruger-service-six"
    while_dying = Dying.BLEEDS
    has_flat_footed_ac = True
    saves_have_naturals = True

    # fmt: off
    name = common.NAME
    damage = replace(common.DAMAGE, spreads=with_critical)
    increment: Field[Length] = Field(
        "Range increment", Distance(least=1), Owner.GUN_TYPE, Place.GUN,
        "Each full increment makes a shot harder.",
        live_help=lambda gun: f"Each full increment is {-gun.increment_penalty} to hit.",
        headers=("range", "range inc", "inc"))
    capacity = common.capacity("magazine", "mag")
    accuracy: Field[int] = Field(
        "Accuracy", common.BONUS, Owner.GUN_TYPE, Place.GUN,
        "The gun's bonus to hit, before recoil.", default=2, headers=("acc",))
    recoil: Field[int] = Field(
        "Recoil", Whole(0), Owner.GUN_TYPE, Place.GUN,
        "How hard it kicks: spoils rapid fire and spreads a burst.", headers=("rec", "kick"))
    penetration: Field[int] = Field(
        "Penetration", Whole(0), Owner.GUN_TYPE, Place.GUN,
        "Points of DR that each bullet ignores.", headers=("pen",))
    threat: Field[int] = Field(
        "Threat from", Whole(2, 20, trimmings=r"(?<=[0-9]) ?(- ?20|to 20|\+)$"),
        Owner.GUN_TYPE, Place.GUN, "The lowest natural roll that threatens a critical.",
        default=20, headers=("threat range", "crit range", "critical range"), any_attack=True,
        applies=lambda gun: gun.has_criticals())
    multiplier: Field[int] = Field(
        "Critical multiplier", Whole(1, trimmings=r"^[x*]|x$"), Owner.GUN_TYPE, Place.GUN,
        "How many times a critical rolls its damage.", default=2,
        headers=("mult", "crit multiplier", "crit mult"), any_attack=True,
        applies=lambda gun: gun.multiplies_criticals())
    modes: Field[tuple[str, ...]] = Field(
        "Modes it has", Several(MODE, "modes", joiner=" "), Owner.GUN_TYPE, Place.GUN,
        f"Any of {' '.join(MODES)}.",
        headers=("mode", "rate of fire", "rates of fire", "rof", "fire modes", "firing modes"))
    ammunition = common.AMMUNITION

    plain = replace(common.PLAIN, spreads=partial(with_critical, dice_field="plain"))
    mode: Field[tuple[str, ...]] = Field(
        "Mode", Several(MODE, "modes"), Owner.SHOOTER, Place.SHOT,
        "One mode for all attacks, or one for each, such as tf/sf.",
        default=lambda gun: gun.modes[:1], offers=lambda gun: gun.modes,
        per_attack=True, tactic=True)
    attack: Field[tuple[int, ...]] = Field(
        "Attack bonus", Several(common.ATTACK_BONUS, "attacks", MAX_ATTACKS), Owner.SHOOTER,
        Place.SHOOTER, "The shooter's own bonus for each attack, such as +8/+3.",
        default=(0,), per_attack=True, any_attack=True)
    targets: Field[int] = Field(
        "Targets", Whole(1), Owner.SCENE, Place.SHOOTER, "Split double or triple fire.",
        live_help=lambda shot: f"Split double or triple fire, at {-shot.split_penalty} a shot.",
        default=1, applies=lambda shot: shot.most_targets() > 1,
        most=lambda shot: shot.most_targets())
    dr: Field[tuple[int, ...]] = Field(
        "Damage reduction", Several(Whole(0), "targets", trimmings=common.DR_TRIMMINGS),
        Owner.TARGET, Place.MORE, "Taken off each bullet, less the gun's Penetration.",
        default=(0,), per_target=True, short="DR")
    damage_bonus = common.DAMAGE_BONUS
    brake: Field[int] = Field(
        "Muzzle brake", Whole(0), Owner.GUN, Place.MORE,
        "Points that a brake or the like takes off Recoil.", default=0)

    split_penalty: Field[int] = common.house_rule(
        "Split fire penalty", Whole(0), 4, "Taken off each shot of split double or triple fire.",
        topic="To hit")
    increment_penalty: Field[int] = common.house_rule(
        "Range penalty", Whole(0), 2, "Taken off for each full range increment.", topic="To hit")
    dead_at = dying.dead_at(-10)
    # fmt: on

    @property
    def felt_recoil(self) -> int:
        return max(0, self.recoil - self.brake)

    def gun_reach(self) -> Length:
        return MAX_INCREMENTS * self.increment

    def reduction(self, target: int) -> int:
        armour = one_of(self.dr, target) + total(one_of(self.target_effects, target)).dr
        return max(0, armour - (0 if self.is_plain else self.penetration))

    def mode_term(self, key: str) -> Term:
        label = MODES[key].label.lower()
        match key:
            case "sf":
                return Term(label, 0)
            case "df":
                return Term(label, -max(1, (self.felt_recoil + 1) // 2))
            case "tf":
                return Term(label, -max(2, self.felt_recoil))
            case _:
                return self.burst_term(MODES[key].rounds)

    def attacks(self) -> Iterator[Attack]:
        if not self.reaches():
            raise InputError(
                "range",
                f"{self.spoken(max(self.range))} is past {MAX_INCREMENTS} increments. "
                f"This gun reaches {self.spoken(self.gun_reach())}.",
            )
        for number, bonus in enumerate(self.attack):
            key = one_of(self.mode, number)
            # Ruling: each attack deals its shots out in turn, from the first target.
            targets = (roll % self.targets for roll in range(MODES[key].rolls))
            shots = tuple(self._shot(bonus, key, target) for target in targets)
            yield Attack(MODES[key].label, MODES[key].rounds, shots)

    def _shot(self, bonus: int, key: str, target: int) -> Shot:
        mode = MODES[key]
        terms = [
            Term("Accuracy", self.accuracy),
            Term("heavy recoil", -heavy_recoil(self.felt_recoil)),
            self.mode_term(key),
        ]
        if increments := self.feet(target) // self.increment:
            penalty = self.increment_penalty * increments
            terms.append(Term("range", -penalty, self.mark("increment_penalty")))
        if self.targets > 1 and mode.rolls > 1:
            terms.append(Term("split fire", -self.split_penalty, self.mark("split_penalty")))
        bullet = Damage(self.damage, MINIMUM_DAMAGE)
        # Only the first bullet of a burst has the damage bonus and (ruling) can be critical.
        return self.shot(
            target,
            bonus,
            *terms,
            damage=replace(bullet, dice=self.damage + self.damage_bonus),
            critical=self.critical_of(bullet, self.damage_bonus, self.threat, self.multiplier),
            burst=self.burst(mode.rounds, target, self.felt_recoil, bullet)
            if mode.is_burst
            else None,
        )

    def plain_shot(self, bonus: int) -> Shot:
        hit, more = Damage(self.plain.own, MINIMUM_DAMAGE), self.plain.extra + self.damage_bonus
        critical = self.critical_of(hit, more, self.threat, self.multiplier)
        return self.shot(0, bonus, damage=replace(hit, dice=hit.dice + more), critical=critical)

    def most_targets(self) -> int:
        return max(MODES[key].rolls for key in self.mode)

    def check_can_fire(self) -> None:
        fewest = min(MODES[key].rounds for key in self.modes)
        if fewest > self.capacity:
            raise InputError(
                "capacity",
                f"each of this gun's modes needs {fewest} bullets or more, so it could never fire. "
                f"Give at least {fewest}, or add a mode.",
            )

    def check_action(self) -> None:
        if lacking := [key for key in self.mode if key not in self.modes]:
            raise InputError(
                "mode",
                f"this gun has no {MODES[lacking[0]].label.lower()}. Give {listed(self.modes)}.",
            )
        if len(self.mode) not in (1, len(self.attack)):
            raise InputError(
                "mode",
                f"that is {len(self.mode)} modes for {counted(len(self.attack), 'attack')}. "
                "Give one for all, or one for each.",
            )
        super().check_action()
        if self.targets > self.most_targets():
            raise InputError(
                "targets",
                f"this mode can fire at {counted(self.most_targets(), 'target')}. "
                "Double fire splits between two, triple fire between three.",
            )

    def ways(self) -> Iterator[Option]:
        for key, mode in MODES.items():
            if key in self.modes:
                phrase = mode.label.lower()
                if mode.is_burst:
                    is_repeated = len(self.attack) > 1 and self.loaded >= 2 * mode.rounds
                    phrase = f"firing {phrase}s" if is_repeated else f"a {phrase}"
                changes = {"mode": (key,), "targets": min(self.targets, mode.rolls)}
                yield Option(mode.label, changes, phrase=phrase)

    def ranges_of_interest(self) -> tuple[Length, Length]:
        return 0, min(self.gun_reach(), self.range_kind().most)

    def summary(self) -> list[tuple[str, str]]:
        return [
            ("damage", str(self.damage)),
            ("accuracy", f"Accuracy {signed(self.accuracy)}"),
            ("recoil", f"Recoil {self.recoil}"),
            ("penetration", f"Pen {self.penetration}"),
            ("increment", self.shown("increment")),
            ("capacity", counted(self.capacity, self.round_name)),
        ]

    @classmethod
    def house_figures(cls, weapon: str) -> frozenset[str]:
        ours = {"recoil", "penetration", "modes", "magazine"}
        if weapon in MADE_IN_SEVERAL_CALIBRES:
            ours |= {"ammunition"}
        if weapon == "m-60":
            ours |= {"capacity"}
        if weapon == "minigun":
            ours |= {"damage", "increment", "capacity", "accuracy"}
        return frozenset(ours)
