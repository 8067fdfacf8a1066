"""Some damage, such as a grenade's, is rolled once for several creatures, with a save for half."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..combat import Side, places, saving_throws, wounds
from ..engine import D20, DiceSource, LogLine
from ..schema import Dice, Field, Length, Owner, Place, Whole
from ..text import listed, signed
from . import hit_points, narration, saves_due
from .state import Fight

DC: Field[int] = Field(
    "Save for half, DC", Whole(1, trimmings=r"^dc ?"), Owner.TARGET, Place.TARGET, "", name="dc"
)


@dataclass(frozen=True)
class SaveForHalf:
    needed: int
    kind: str = "ref"
    passed: Collection[int] = ()
    """These characters passed their saves, as their players called them."""


class Dealt(NamedTuple):
    fight: Fight
    rolled: int
    taken: dict[int, int]


def within(fight: Fight, distance: Length, place: Length) -> list[int]:
    """These creatures along the line can still be harmed, allies and the dying included."""
    gaps = {n: places.size(c.in_fight.place - place) for n, c in fight.creatures.items()}
    return [n for n in _at_risk(fight) if gaps[n] <= distance]


def around(fight: Fight, distance: Length, centre: int) -> list[int]:
    """Unlike in `within`, a range that was typed for a pair holds."""
    near = (n for n in _at_risk(fight) if n != centre)
    return [centre, *(n for n in near if places.range_between(fight, centre, n) <= distance)]


def deal(
    fight: Fight,
    numbers: Iterable[int],
    dice: Dice,
    source: DiceSource,
    save: SaveForHalf | None = None,
    *,
    meets_dr: bool = False,
) -> Dealt:
    """Host: half is rounded down, and DR comes off what the save has left."""
    fight, whole = thrown(fight, dice, source)
    taken = {}
    for number in numbers:
        creature, amount = fight.creatures[number], whole
        if save:
            fight, has_passed = _saving(fight, number, save, source)
            amount //= 2 if has_passed else 1
        if stopped := meets_dr and min(amount, wounds.reduction(fight, creature)):
            fight = fight.logged(f"{creature.name}'s DR stops {stopped}.")
        taken[number] = amount - stopped
        fight = hit_points.damage(fight, [number], taken[number])
    return Dealt(fight, whole, taken)


def summary(dealt: Dealt) -> str:
    """The log has every die, and the summary only what the players need to hear."""
    alike: dict[tuple[int, str], list[str]] = {}
    results, reminders = [], []
    for number, amount in dealt.taken.items():
        creature = dealt.fight.creatures[number]
        state = wounds.health(dealt.fight, creature).value * creature.is_down
        alike.setdefault((amount, state), []).append(creature.name)
        reminders += narration.massive_damage(creature, [amount])
    for (amount, state), names in alike.items():
        take, be = ("take", "are") if names[1:] else ("takes", "is")
        results.append(f"{listed(names, 'and')} {take} {amount}{state and f' and {be} {state}'}")
    return " ".join([f"{dealt.rolled} damage: {'; '.join(results)}.", *reminders])


def thrown(fight: Fight, dice: Dice, source: DiceSource) -> tuple[Fight, int]:
    """It gives the total, and the fight with any dice in its log."""
    if not dice.count:
        return fight, max(0, dice.flat)
    faces = source.throw(dice, str(dice))
    amount = max(0, sum(faces) + dice.flat)
    flat = signed(dice.flat) if dice.flat else ""
    line = LogLine(str(dice), tuple((0, face) for face in faces), flat, f"{amount}.")
    return fight.logged(str(line)), amount


def _saving(fight: Fight, number: int, save: SaveForHalf, source: DiceSource) -> tuple[Fight, bool]:
    creature = fight.creatures[number]
    if creature.is_down:
        return fight, False
    if creature.side is Side.PARTY:
        has_passed = number in save.passed
        return fight.logged(f"{creature.name} {'saves' if has_passed else 'fails'}."), has_passed
    check = saving_throws.check(fight, creature, save.needed, save.kind)
    (natural,) = source.throw(D20, f"{creature.name}'s {check.label}")
    has_passed = saving_throws.passes(fight, check, natural)
    line = saves_due.rolled(creature.name, check, natural, "half." if has_passed else "failed.")
    return fight.logged(str(line)), has_passed


def _at_risk(fight: Fight) -> list[int]:
    everyone = ((number, fight.creatures[number]) for number in fight.lineup)
    return [
        number
        for number, creature in everyone
        if not (creature.is_down if creature.side is Side.FOES else wounds.is_dead(fight, creature))
    ]
