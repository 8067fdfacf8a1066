"""Eldritch Americana follows "Guns for the Children" on the Goblin Punch blog."""

from collections.abc import Iterator
from math import ceil

from ..engine import Attack, Damage, Term
from ..errors import InputError
from ..mechanics import Aiming, BorrowedSuppression, Jams, Kick
from ..scenario import Option, one_of
from ..scenario import common_fields as common
from ..schema import (
    FEET,
    Choice,
    Dice,
    Distance,
    Field,
    Flag,
    Length,
    Owner,
    Place,
    Several,
    Whole,
    d,
)
from ..text import counted, signed

SHOTGUN_STEP_FEET = 10
DEMON_FEET = 100
SCOPE_FEET = 100
SMG_TARGETS = 3

KIND = Choice(
    {"pistol": "Pistol", "rifle": "Rifle", "shotgun": "Shotgun", "smg": "SMG"},
    {"pistol": ("pistols", "handgun", "revolver"), "smg": ("smgs", "submachine gun")},
)


class Eldritch(Aiming, Jams, Kick, BorrowedSuppression):
    rules = "eldritch"
    title = "Eldritch Americana"
    default_weapon = "colt-m1911a1"
    after_first_shot = "That was loud: roll for encounters."

    # fmt: off
    name = common.NAME
    kind: Field[str] = Field(
        "Kind", KIND, Owner.GUN_TYPE, Place.GUN, "Pistol, rifle, shotgun or SMG.",
        headers=("type", "class", "category"))
    ammunition = common.AMMUNITION
    capacity = common.capacity("magazine", "mag")
    rate: Field[int] = Field(
        "Rate", Whole(1), Owner.GUN_TYPE, Place.GUN, "The most shots in one attack.",
        headers=("rate of fire", "rof", "shots", "shots per round", "shots/round"))
    elephant: Field[bool] = Field(
        "Elephant gun", Flag(), Owner.GUN_TYPE, Place.GUN,
        "A rifle with a second d10, and a kick that can floor its shooter.",
        default=False, applies=lambda gun: gun.kind == "rifle")
    concealable: Field[bool] = Field(
        "Concealable", Flag(), Owner.GUN_TYPE, Place.GUN, "Small enough to hide.", default=False)

    shots: Field[int] = Field(
        "Shots", Whole(1), Owner.SHOOTER, Place.SHOT,
        "Fired in the attack; each adds to the roll and to the damage.", default=1,
        applies=lambda gun: gun.rate > 1, most=lambda gun: min(gun.rate, gun.capacity), tactic=True)
    targets: Field[int] = Field(
        "Targets", Whole(1), Owner.SCENE, Place.SHOT,
        "An SMG sweeps adjacent targets, one attack for each.",
        default=1, applies=lambda gun: gun.kind == "smg", most=lambda gun: gun.most_targets())
    range = common.distance(20, FEET)
    scope: Field[bool] = Field(
        "Scope", Flag(), Owner.GUN, Place.SHOT, "Helps an aimed rifle.",
        default=False, applies=lambda gun: gun.kind == "rifle")
    tripod: Field[bool] = Field(
        "Tripod", Flag(), Owner.SHOOTER, Place.SHOT, "A tripod or a sandbag under a rifle.",
        default=False, applies=lambda gun: gun.kind == "rifle")
    attack = common.ATTACK
    ac = common.armour_class(12)
    hp = common.HP
    cover = common.cover(2, 4)
    still: Field[tuple[bool, ...]] = Field(
        "Still or unaware", Several(Flag(), "targets"), Owner.TARGET, Place.TARGET,
        "A target that is motionless or unaware is easier to hit.",
        live_help=lambda shot: f"{signed(shot.still_bonus)} to hit a motionless or unaware target.",
        default=(False,), per_target=True, for_one_fight=True)
    unaware = common.TARGET_UNAWARE
    demon: Field[bool] = Field(
        "True demon near", Flag(), Owner.SCENE, Place.MORE,
        f"No gun fires within {DEMON_FEET} ft of one.",
        live_help=lambda shot: f"No gun fires within {shot.spoken(DEMON_FEET)} of one.",
        default=False)

    hip_step: Field[Length] = common.house_rule(
        "Range step, unaimed", Distance(least=1), 10, "The distance for each -1 to hit.",
        topic="To hit")
    aimed_step: Field[Length] = common.house_rule(
        "Range step, aimed", Distance(least=1), 20, "The same, after a turn of aiming.",
        topic="To hit")
    scoped_step: Field[Length] = common.house_rule(
        "Range step, scoped", Distance(least=1), 50, "The same, for a rifle aimed through a scope.",
        topic="To hit")
    still_bonus: Field[int] = common.house_rule(
        "Still target bonus", common.BONUS, 4, "To hit a target that is motionless or unaware.",
        topic="To hit")
    # fmt: on

    def range_term(self, feet: Length) -> Term:
        is_rifle, rule = self.kind == "rifle", "hip_step"
        if self.aim:
            rule = "scoped_step" if is_rifle and self.scope else "aimed_step"
        step = getattr(self, rule) * (2 if is_rifle and self.tripod else 1)
        return Term(f"range (-1 per {self.spoken(step)})", -(feet // step), self.mark(rule))

    def damage_at(self, feet: Length) -> Dice:
        if self.kind == "shotgun":
            return d(self.shots + 1, 6).plus(-(feet // SHOTGUN_STEP_FEET))
        return self._bullet_dice.plus(self.shots)

    @property
    def _bullet_dice(self) -> Dice:
        return d(2 if self.elephant else 1, 10) if self.kind == "rifle" else d(1, 6)

    def attacks(self) -> Iterator[Attack]:
        for target in range(self.targets):
            feet, terms = self.feet(target), [Term("shots fired", self.shots)]
            # Ruling: range costs a shotgun damage and nothing else.
            if self.kind != "shotgun":
                terms.append(self.range_term(feet))
            shot = self.shot(target, self.attack, *terms, damage=Damage(self.damage_at(feet)))
            yield Attack(counted(self.shots, "shot"), self.shots, (shot,))

    def situation(self, target: int) -> Iterator[Term]:
        if one_of(self.still, target) or one_of(self.unaware, target):
            yield Term("still target", self.still_bonus, self.mark("still_bonus"))
        yield from super().situation(target)

    @property
    def round_name(self) -> str:
        return "shell" if self.kind == "shotgun" else "bullet"

    def aim_helps(self) -> bool:
        return self.kind != "shotgun"

    def kicks(self) -> bool:
        return self.elephant

    def is_braced(self) -> bool:
        # Ruling: a tripod braces.
        return self.braced or self.tripod

    def most_targets(self) -> int:
        return SMG_TARGETS if self.kind == "smg" else 1

    def turns_to_draw(self) -> int:
        return 0 if self.kind == "pistol" else 1

    def prepares_beyond(self) -> Length | None:
        return SCOPE_FEET if self.scope and self.kind == "rifle" else None

    def check_gun(self) -> None:
        if self.elephant and self.kind != "rifle":
            raise InputError("elephant", "only a rifle can be one. Give no, or make it a rifle.")

    def check_action(self) -> None:
        if self.demon:
            raise InputError(
                "demon",
                f"no gun fires within {self.spoken(DEMON_FEET)} of a true demon. Get clear of it.",
            )
        if self.shots > self.rate:
            raise InputError(
                "shots", f"this gun fires at most {counted(self.rate, 'shot')} in one attack."
            )
        super().check_action()
        if self.targets > self.most_targets():
            raise InputError(
                "targets",
                f"an SMG sweeps up to {SMG_TARGETS} adjacent targets; any other gun fires at 1.",
            )

    def notes(self) -> Iterator[str]:
        yield from super().notes()
        if self.is_plain:
            return
        if self.aim and not self.aim_helps():
            yield "Aiming a shotgun changes nothing."
        if self.scope and self.kind != "rifle":
            yield "A scope changes nothing on anything but a rifle."
        elif self.scope and not self.aim:
            yield "The scope changes nothing without aiming."
        if self.tripod and self.kind != "rifle":
            yield "A tripod changes nothing on anything but a rifle."
        if self.targets > 1:
            yield "The targets must be different, and adjacent to one another."
        yield "Drawing it takes a turn." if self.turns_to_draw() else "A pistol is drawn freely."
        if self.concealable:
            yield "This gun can be concealed."
        if self.kind == "shotgun":
            yield "A shell costs $10 (100 gp)."
        if self.kind == "smg":
            yield "Anything heavier, a true machine gun, is outside these rules."
        yield "A shot is loud: roll for encounters."
        yield (
            f"Reloading takes {counted(self.reload_turns, 'turn')} and clearing a jam "
            f"{self.clear_turns} ({self.mark('reload_turns', 'clear_turns')}s)."
        )

    def ways(self) -> Iterator[Option]:
        for shots in range(1, self.rate + 1):
            label = counted(shots, "shot")
            phrase = f"firing {label}" + (" at each target" if self.targets > 1 else "")
            yield Option(label, {"shots": shots}, phrase=phrase)

    def ranges_of_interest(self) -> tuple[Length, Length]:
        # There is no maximum range, so keep to a window around the present one.
        span = 200 if self.kind == "rifle" else 100
        farthest = max(1, ceil(self.range[0] / span)) * span
        return max(0, farthest - 2 * span), farthest

    def summary(self) -> list[tuple[str, str]]:
        dice = "1d6 + 1d6 a shot" if self.kind == "shotgun" else f"{self._bullet_dice} + 1 a shot"
        return [
            ("kind", "Elephant gun" if self.elephant else KIND.labels[self.kind]),
            ("kind", dice),
            ("rate", f"rate {self.rate}"),
            ("capacity", counted(self.capacity, self.round_name)),
            *([("ammunition", self.ammunition)] if self.ammunition else []),
        ]

    @classmethod
    def house_figures(cls, weapon: str) -> frozenset[str]:
        return frozenset({"magazine"})
