"""Rounds that wait on a creature for an ally's attack, where the rules declare an `Assist`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..errors import InputError, NoRoom
from ..scenario import Assist
from ..text import counted
from .state import NOBODY, Creature, Fight, Values, with_entry


@dataclass(frozen=True)
class Waiting:
    """What the shooter's next attack would use of the rounds that wait on its target."""

    assist: Assist
    target: int
    by_helper: Mapping[int, int]
    sets: Values
    """The way of firing that they bring, unless they were typed or the player overrules it."""

    @property
    def rounds(self) -> int:
        return sum(self.by_helper.values())

    @property
    def values(self) -> Values:
        return {self.assist.field: self.rounds, **self.sets}


def waiting(fight: Fight, assist: Assist, targets: tuple[int, ...]) -> Waiting | None:
    """They serve their helper's side alone, and no helper serves itself. Split fire uses none."""
    if len(targets) != 1 or fight.shooter.weapon.is_plain:
        return None
    allies = {n for n, c in fight.creatures.items() if c.side is fight.shooter.side}
    helpers = {NOBODY} | allies - {fight.shooter_id}
    usable = {n: r for n, r in fight.creatures[targets[0]].assists.items() if n in helpers}
    is_set = not fight.overrules_assist and usable.keys() - {NOBODY}
    return Waiting(assist, targets[0], usable, assist.sets if is_set else {}) if usable else None


def described(assist: Assist, rounds: int) -> str:
    return f"{assist.noun} of {counted(rounds, 'bullet')}"


def added(fight: Fight, assist: Assist, target: int, rounds: int) -> Fight:
    """With more of the shooter's rounds waiting."""
    before = fight.creatures[target].assists
    after = {**before, fight.shooter_id: before.get(fight.shooter_id, 0) + rounds}
    return replace(_within_limit(fight, assist, target, after), overrules_assist=False)


def typed(fight: Fight, assist: Assist, target: int, rounds: int) -> Fight:
    """A typed number replaces those that this shooter would have used."""
    usable = waiting(fight, assist, (target,))
    if rounds == (usable.rounds if usable else 0):
        return fight
    others = used_up(fight, usable).creatures[target].assists
    return _within_limit(fight, assist, target, with_entry(others, NOBODY, rounds or None))


def used_up(fight: Fight, used: Waiting | None) -> Fight:
    if used is None:
        return fight
    return fight.with_creature(used.target, without(fight.creatures[used.target], used.by_helper))


def without(creature: Creature, helpers: Collection[int]) -> Creature:
    left = {helper: rounds for helper, rounds in creature.assists.items() if helper not in helpers}
    return creature if left == creature.assists else replace(creature, assists=left)


def check(fight: Fight, assist: Assist, by_helper: Mapping[int, int]) -> None:
    for rounds in (*by_helper.values(), sum(by_helper.values())):
        fight.rule_set.fields[assist.field].read(rounds)


def _within_limit(fight: Fight, assist: Assist, target: int, by_helper: dict[int, int]) -> Fight:
    try:
        check(fight, assist, by_helper)
    except InputError as fault:
        already = f"with the {assist.noun} that waits on {fight.creatures[target].name}"
        raise NoRoom(assist.field, f"{already}, {fault.reason}") from None
    return fight.changing(target, assists=by_helper)
