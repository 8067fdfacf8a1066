"""The tactics are plain on purpose, so that a game master can check them."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..combat import Combat, Side, reloading
from ..schema import FEET_PER_SQUARE, Length
from .acts import Act, Chore, CloseIn, Draw, Fire, Mend, Pick, Prepare
from .playbook import Playbook
from .postures import Arm, Posture

T = TypeVar("T")

NEAR_FEET = 30
"""A gun closes in to this range, and a target may be this much farther off than the nearest."""
GOOD_ENOUGH = 0.9
WORTH_DRAWING = 1.5
WORTH_CLOSING = 4
EQUAL_WITHIN = 1e-9


class Supply(NamedTuple):
    """A supply is the bullets for one weapon. Spares that are not counted are None."""

    loaded: int
    spares: int | None


class Target(NamedTuple):
    posture: Posture
    distance: Length
    hp: int


def next_act(
    book: Playbook,
    own: Posture,
    supplies: Sequence[Supply],
    target: Target | None,
    has_just_picked: bool,
) -> Act:
    """It depends on nothing else, so a turn can be carried on from any point."""
    if not own.has_attack_left:
        return Chore.END_TURN
    hand, supply = own.hand, supplies[own.held]
    reach, is_dry = hand.reach, False
    if own.is_first_attack:
        if own.to_mend:
            return Mend(own.to_mend)
        if hand.is_stopped:
            return Chore.CLEAR
        if is_dry := not hand.feeds(supply.loaded):
            if hand.feeds(_topped_up(hand, supply)):
                return Chore.RELOAD
            if not (usable := _usable(own, supplies)):
                return Chore.GO_UNARMED
            reaches = [own.arms[index].reach for index in usable]
            reach = None if None in reaches else max(each or 0 for each in reaches)
    if target is None or not (has_just_picked or reach is None or target.distance <= reach):
        return Pick(reach, may_chase=own.is_first_attack)
    if is_dry:
        best = max(usable, key=lambda at: worth_of(book, own.arms[at], supplies[at], target))
        return Draw(best, is_dry=True)
    if own.is_first_attack:
        if len(supplies) > 1 and (better := _better_weapon(book, own, supplies, target)):
            return better
        if move := _closing_in(book, own, supply.loaded, target):
            return move
    way = _best_way(book.ways(hand, target.posture, target.distance), supply.loaded, target.hp)
    if way and way.preparation and not own.creature.has(way.preparation.name):
        return Prepare(way.preparation) if own.is_first_attack else Chore.END_TURN
    return way or Chore.END_TURN


def to_pick_from(rules: Combat, distances: Mapping[T, Length], pick: Pick) -> tuple[list[T], bool]:
    """A creature picks among these at random. The flag says whether they are within reach."""
    nearest = min(distances.values())
    if pick.reach is not None and nearest > pick.reach:
        return [one for one, far in distances.items() if far == nearest and pick.may_chase], False
    farthest = nearest + _near(rules)
    farthest = farthest if pick.reach is None else min(farthest, pick.reach)
    return [one for one, far in distances.items() if far <= farthest], True


def fewest_hit_points(within_reach: Sequence[T], hp_of: Callable[[T], int]) -> list[T]:
    """A side that gangs up picks among these."""
    fewest = min(map(hp_of, within_reach))
    return [one for one in within_reach if hp_of(one) == fewest]


def worth_of(book: Playbook, arm: Arm, supply: Supply, target: Target) -> tuple[float, float]:
    """A weapon is rated once it is reloaded: from here, and to settle a tie, from close by."""
    loaded, close = _topped_up(arm, supply), min(target.distance, _close(book, arm))
    here, there = target, target._replace(distance=close)
    return _rating(book, arm, loaded, here), _rating(book, arm, loaded, there)


def _near(rules: Combat) -> int:
    return NEAR_FEET // FEET_PER_SQUARE * rules.rule_set.one_square()


def _close(book: Playbook, arm: Arm) -> Length:
    return _near(book.rules) if arm.reach is None else min(_near(book.rules), arm.reach)


def _topped_up(arm: Arm, supply: Supply) -> int:
    return reloading.top_up(arm.capacity, *supply)[0]


def _usable(own: Posture, supplies: Sequence[Supply]) -> list[int]:
    return [at for at, arm in enumerate(own.arms) if arm.feeds(_topped_up(arm, supplies[at]))]


def _rating(book: Playbook, arm: Arm, loaded: int, target: Target) -> float:
    ways = book.ways(arm, target.posture, target.distance)
    return max([way.damage.rating(target.hp) for way in ways if way.rounds <= loaded], default=0)


def _better_weapon(
    book: Playbook, own: Posture, supplies: Sequence[Supply], target: Target
) -> Draw | None:
    ratings = [
        0 if arm.is_stopped else _rating(book, arm, supply.loaded, target)
        for arm, supply in zip(own.arms, supplies, strict=True)
    ]
    best = max(ratings)
    is_better = best > EQUAL_WITHIN and best >= WORTH_DRAWING * ratings[own.held] - EQUAL_WITHIN
    return Draw(ratings.index(best), is_dry=False) if is_better else None


def _closing_in(book: Playbook, own: Posture, loaded: int, target: Target) -> CloseIn | None:
    hand = own.hand
    if not own.longest_move:
        return None
    if hand.is_plain:
        return None if hand.reaches(target.distance) else CloseIn(hand.reach or 0, may_attack=True)
    if target.distance <= (close := _close(book, hand)) or hand.prepares(target.distance):
        return None
    here = _rating(book, hand, loaded, target)
    # A foe holds the ground that it was given.
    if own.creature.side is Side.FOES and here > EQUAL_WITHIN:
        return None
    there = _rating(book, hand, loaded, Target(target.posture, close, target.hp))
    return CloseIn(close, may_attack=False) if here < there / WORTH_CLOSING - EQUAL_WITHIN else None


def _best_way(ways: Sequence[Fire], loaded: int, hp: int) -> Fire | None:
    """Of the ways that are nearly the best, it is the one with the fewest bullets."""
    rated = [(way.damage.rating(hp), way) for way in ways if way.rounds <= loaded]
    best = max([rating for rating, _ in rated], default=0)
    if best <= EQUAL_WITHIN:
        return None
    chosen, its_rating = None, 0.0
    for rating, way in rated:
        if rating >= GOOD_ENOUGH * best - EQUAL_WITHIN and (
            chosen is None
            or way.rounds < chosen.rounds
            or (way.rounds == chosen.rounds and rating > its_rating + EQUAL_WITHIN)
        ):
            chosen, its_rating = way, rating
    return chosen
