"""A supposition is some changes to a fight, made by moves so that they can also be kept."""

from dataclasses import dataclass, replace
from typing import Any

from firearms_core.combat import Side, effects, places, turns
from firearms_core.engine import DiceSource
from firearms_core.fight import Fight, groups, initiative, roster, turn_passing
from firearms_core.scenario import UNAWARE
from firearms_core.schema import Field, Length

NOBODY_SURPRISED = "nobody"


@dataclass(frozen=True)
class Supposition:
    """Whatever is None or absent stays as it is."""

    counts: tuple[tuple[str, int], ...] = ()
    """So many of each kind of foe are standing."""
    range: Length | None = None
    """The party and the nearest foe are this far apart."""
    foes_cover: int | None = None
    party_cover: int | None = None
    surprised: str | None = None

    def with_count(self, kind: str, count: int) -> "Supposition":
        return replace(self, counts=tuple(sorted({**dict(self.counts), kind: count}.items())))


AS_IT_IS = Supposition()


def standing(fight: Fight, side: Side) -> list[int]:
    return sorted(n for n, c in fight.creatures.items() if c.side is side and not c.is_down)


def kinds_of_foe(fight: Fight) -> dict[str, list[int]]:
    kinds: dict[str, list[int]] = {}
    for number in standing(fight, Side.FOES):
        kinds.setdefault(groups.stem(fight.creatures[number].name), []).append(number)
    return kinds


def with_counts(fight: Fight, counts: dict[str, int]) -> Fight:
    """Those who leave go first, to make room for those who come."""
    was_surprised, kinds = surprised(fight), kinds_of_foe(fight)
    if leaving := [n for kind, own in kinds.items() for n in own[counts.get(kind, len(own)) :]]:
        fight = roster.remove(fight, *leaving)
    for kind, own in kinds.items():
        if (more := counts.get(kind, 0) - len(own)) > 0:
            fight = _with_copies(fight, own[-1], more)
    return turns.surprised(fight, Side.FOES) if was_surprised == Side.FOES.value else fight


def _with_copies(fight: Fight, original: int, count: int) -> Fight:
    """They stand where it does, so any range that was typed for it holds for them too."""
    typed = {
        sum(pair) - original: length for pair, length in fight.ranges.items() if original in pair
    }
    copied = roster.add_copies(fight, original, count)
    for copy in range(fight.next_id, copied.next_id):
        for other, length in typed.items():
            copied = places.with_range(copied, copy, other, length)
    return copied


def nearest_range(fight: Fight) -> Length | None:
    party, foes = standing(fight, Side.PARTY), standing(fight, Side.FOES)
    return min((places.range_between(fight, a, b) for a in party for b in foes), default=None)


def with_foes_farther(fight: Fight, by: Length, middle: Length) -> Fight:
    """They keep their distance from each other, on either side of the party's `middle`."""
    for number in standing(fight, Side.FOES):
        place = fight.creatures[number].in_fight.place
        fight = places.move_to(fight, number, place + by if place >= middle else place - by)
    return fight


def cover_field(fight: Fight) -> Field[Any]:
    return fight.rule_set.fields["cover"]


def cover(fight: Fight, side: Side) -> int | None:
    """It is None unless the whole side has the same."""
    each = {fight.creatures[n].stat(cover_field(fight))[0] for n in standing(fight, side)}
    return each.pop() if len(each) == 1 else None


def with_cover(fight: Fight, side: Side, bonus: int | None) -> Fight:
    for number in standing(fight, side) if bonus is not None else ():
        covered = fight.creatures[number].with_stat(cover_field(fight), (bonus,))
        fight = fight.with_creature(number, covered)
    return fight


def surprised(fight: Fight) -> str | None:
    """It names the side that is unaware, and is None if only some of one are."""
    unaware = [n for n, c in sorted(fight.creatures.items()) if c.has(UNAWARE.name)]
    whole = (side.value for side in (Side.PARTY, Side.FOES) if standing(fight, side) == unaware)
    return next(whole, None) if unaware else NOBODY_SURPRISED


def with_surprise(fight: Fight, who: str | None, dice: DiceSource) -> Fight:
    if who is None or who == surprised(fight) or not turn_passing.can_surprise(fight):
        return fight
    if fight.round:
        return turn_passing.surprise(fight, Side(who), dice)
    aware = {number: effects.without(c, UNAWARE.name) for number, c in fight.creatures.items()}
    fight = replace(fight, creatures=aware)
    return fight if who == NOBODY_SURPRISED else turns.surprised(fight, Side(who))


def seated(fight: Fight, dice: DiceSource, copies_share: bool) -> Fight:
    return initiative.seat(fight, dice, copies_share) if fight.round else fight
