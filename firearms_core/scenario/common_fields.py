"""These fields mean the same in every rule set."""

from typing import Any

from ..schema import (
    AC,
    FEET_PER_SQUARE,
    SQUARES,
    UNITS,
    ArmourClass,
    BlowDamage,
    BlowDice,
    Choice,
    Dice,
    DiceBonus,
    DiceSum,
    Distance,
    Distances,
    Field,
    Flag,
    Length,
    OrNone,
    Owner,
    Place,
    Several,
    Text,
    Unit,
    ValueKind,
    Whole,
)
from .blows import Blow, Blows
from .effect_notation import Effects, EffectsOnEach
from .effects import Effect
from .parts import UNAWARE

MAX_ROUNDS = 1000
MAX_FOES = 12
BONUS = Whole(signed=True)
ATTACK_BONUS = Whole(signed=True, trimmings=r" ?(ranged|melee|to hit)$")
ROUNDS_TRIMMINGS = (
    r"[- ]?(?<![a-z])(rounds?|rds?|shots?|bullets?|shells?"
    r"|box|cyl|cylinder|int|internal|clip|mag|magazine|drum|belt|tube|linked|chambered)"
    r"\b\.?(?! ?[0-9])(, [^0-9]+$)?"
)
# A stat block's workings are passed over. Brackets that hold anything else may be a condition.
_HIT_DICE = r"[0-9]+d[0-9]+(?: ?(?:[-+]|plus) ?[0-9]+(?:d[0-9]+)?)*"
_AC_TERM = r"[-+][0-9]+ (?:(?!(?:vs|versus|against|if|when|while)\b)[a-z][a-z'.-]*+ ?)++"
HIT_POINTS = Whole(
    1,
    10_000,
    trimmings=rf"^(hp|hit points):? ?|(hp|hit points)?( ?\({_HIT_DICE}\))?$"
    rf"|^{_HIT_DICE} ?\((?=[0-9,]+ hp\)$)| hp\)$",
)
AC_TRIMMINGS = (
    r"\b(ac|armou?r class|defen[sc]e):? ?|ac\b|,? (touch|flat-footed) [0-9]+"
    rf"| ?\((?:{_AC_TERM}[,;]? ?)+\)| ?\([a-z ,]*(armou?r|shield|vest|mail|leather|plate)\)"
)
DR_TRIMMINGS = r"^(dr|damage reduction):? ?|/ ?-$|/ ?[a-z][a-z ]*"
NO_DICE = Dice(())

# fmt: off
NAME: Field[str] = Field(
    "Gun name", Text(), Owner.GUN_TYPE, Place.GUN, "What the gun is called.",
    default="Own gun", headers=("weapon", "gun", "firearm", "model", "weapon name"),
    any_attack=True)
AMMUNITION: Field[str] = Field(
    "Ammunition", Text(), Owner.GUN_TYPE, Place.GUN,
    "What it fires. A creature's guns that fire the same share their spares.",
    default="", headers=("ammo", "calibre", "caliber", "cartridge"))
DAMAGE: Field[Dice] = Field(
    "Damage", DiceSum(), Owner.GUN_TYPE, Place.GUN, "One bullet's dice, such as 2d6+1.",
    headers=("dmg", "damage dice"))
LOADED: Field[int] = Field(
    "Bullets loaded", Whole(0, MAX_ROUNDS, trimmings=ROUNDS_TRIMMINGS), Owner.GUN, Place.MORE,
    "What is in the gun now; full unless you say otherwise.",
    default=lambda gun: gun.capacity, most=lambda gun: gun.capacity, transient=True,
    short="load")
PLAIN: Field[BlowDamage] = Field(
    "Damage", BlowDice(), Owner.GUN, Place.SHOT,
    "The dice of a plain attack, such as a bite or a knife, made in place of firing the gun.",
    default=BlowDamage(NO_DICE), applies=lambda attack: attack.is_plain, any_attack=True)
ALSO: Field[tuple[Blow, ...]] = Field(
    "Also attacks with", Blows(), Owner.GUN, Place.SHOT,
    "The rest of a full attack, such as 2 claws +4 (1d4+2), bite -1 (1d6).",
    default=(), applies=lambda attack: attack.is_plain, any_attack=True)
ATTACK: Field[int] = Field(
    "Attack bonus", ATTACK_BONUS, Owner.SHOOTER, Place.SHOOTER,
    "The shooter's own bonus, without anything that the calculator adds.",
    default=0, any_attack=True)
MODIFIER: Field[int] = Field(
    "Other modifier", BONUS, Owner.SHOOTER, Place.MORE,
    "Any other bonus or penalty to hit, such as a feat.",
    default=0, any_attack=True, short="modifiers")
DAMAGE_BONUS: Field[Dice] = Field(
    "Damage bonus", DiceBonus(), Owner.SHOOTER, Place.MORE,
    "The shooter's own bonus to damage: a number, or dice such as 1d6+1.",
    default=NO_DICE, any_attack=True, short="damage bonus")
HP: Field[tuple[int | None, ...]] = Field(
    "Hit points", Several(OrNone(HIT_POINTS), "targets"), Owner.TARGET, Place.TARGET,
    "Give them to see the chance to drop the target.", default=(None,), per_target=True)
CONCEALMENT: Field[tuple[int, ...]] = Field(
    "Concealment", Several(Whole(0, trimmings=" ?%$"), "targets"), Owner.TARGET, Place.TARGET,
    "The percent chance that a roll which hit misses after all.",
    default=(0,), per_target=True, presets=(20, 50), symbol="%", for_one_fight=True)
EFFECTS: Field[tuple[Effect, ...]] = Field(
    "Shooter's effects", Effects(), Owner.SHOOTER, Place.MORE,
    'Named modifiers, such as "Bless: +1 to hit for 3 rounds", with semicolons between them.',
    default=(), applies=lambda shot: False, any_attack=True)
TARGET_EFFECTS: Field[tuple[tuple[Effect, ...], ...]] = Field(
    "Target's effects", EffectsOnEach(), Owner.TARGET, Place.MORE,
    'Named modifiers, such as "Shield: +4 AC for 2 rounds", with semicolons between them.',
    default=((),), applies=lambda shot: False, per_target=True)
TARGET_UNAWARE: Field[tuple[bool, ...]] = Field(
    "Caught unaware", Several(Flag(), "targets"), Owner.TARGET, Place.TARGET,
    "The target is surprised, and has yet to act.", default=(False,), per_target=True,
    applies=lambda shot: any(shot.unaware), condition=UNAWARE.name)
SPEED: Field[Length] = Field(
    "Speed", Distance(most=100, unit=SQUARES), Owner.TARGET, Place.MORE,
    "How far it can move in a turn.", default=6, name="speed")
FOES: Field[int] = Field(
    "Foes", Whole(1, MAX_FOES), Owner.SCENE, Place.SHOT,
    "How many foes there are; as many as the targets unless you say otherwise.", name="foes")
# fmt: on


def house_rule(
    label: str, kind: ValueKind[Any], book: object, help: str, **more: Any
) -> Field[Any]:
    return Field(label, kind, Owner.HOUSE, Place.HOUSE, help, default=book, **more)


RELOAD_TURNS: Field[int] = house_rule(
    "Turns to reload", Whole(0, 3), 1, "Whole turns; at 0 it is free.", house=True
)
CLEAR_TURNS: Field[int] = house_rule(
    "Turns to clear a jam",
    Whole(0, 3),
    1,
    "Whole turns; at 0 it is free.",
    house=True,
    applies=lambda rules: any(condition.of_gun for condition in rules.conditions().values()),
)


def units(book: str) -> Field[str]:
    spellings = {
        "feet": ("ft", "foot"),
        "metres": ("m", "metre", "meter", "meters", "metern", "metric"),
        "squares": ("sq", "sqs", "square"),
    }
    choice = Choice({unit: unit.title() for unit in UNITS}, spellings)
    return house_rule("Distances", choice, book, "A square is 5 ft, or 1.5 m.")


def capacity(*headers: str) -> Field[int]:
    return Field(
        "Capacity", Whole(1, MAX_ROUNDS, trimmings=ROUNDS_TRIMMINGS), Owner.GUN_TYPE, Place.GUN,
        "How many it holds.", headers=("rounds", "cap", "clip", "magazine size", *headers),
    )  # fmt: skip


def armour_class(default: int) -> Field[tuple[AC, ...]]:
    return Field(
        "AC", Several(ArmourClass(), "targets", trimmings=AC_TRIMMINGS), Owner.TARGET,
        Place.TARGET, "The target's ascending armour class, or ? if you do not know it.",
        default=(default,), per_target=True,
    )  # fmt: skip


def cover(*presets: int) -> Field[tuple[int, ...]]:
    return Field(
        "Cover", Several(Whole(0), "targets"), Owner.TARGET, Place.TARGET,
        "Taken off the roll to hit this target.", default=(0,), per_target=True, presets=presets,
        for_one_fight=True,
    )  # fmt: skip


def distance(default: int, unit: Unit) -> Field[tuple[Length, ...]]:
    return Field(
        "Range", Distances(Distance(unit=unit), "targets"), Owner.SCENE, Place.SHOT,
        "Distance to the target.", default=(default,), per_target=True, any_attack=True,
    )  # fmt: skip


def reach(unit: Unit) -> Field[Length]:
    return Field(
        "Reach", Distance(unit=unit), Owner.GUN, Place.SHOT,
        "How far a plain attack reaches. It changes no odds, only the advice.",
        default=FEET_PER_SQUARE // int(unit.feet), applies=lambda attack: attack.is_plain,
        any_attack=True,
    )  # fmt: skip


def flee(unit: Unit) -> Field[tuple[Length, ...]]:
    return Field(
        "Flees each turn", Distances(Distance(-100, 100, unit), "targets"), Owner.TARGET,
        Place.MORE, "What the range grows by after each turn; negative if the target closes in.",
        default=(0,), per_target=True, for_one_fight=True,
    )  # fmt: skip
