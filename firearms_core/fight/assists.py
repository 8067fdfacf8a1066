"""Where the rules declare an `Assist`, rounds wait on a creature for an ally's attack."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ..combat import NOBODY, Creature, Values, WaitingRounds, scenarios
from ..errors import InputError, NoRoom
from ..scenario import Assist
from ..text import counted
from .state import Fight


@dataclass(frozen=True)
class UsableAssist:
    """The shooter's next attack would use these of the rounds that wait on its target."""

    assist: Assist
    target: int
    lots: tuple[WaitingRounds, ...]
    sets: Values
    """The rounds bring this way of firing, unless they were typed or the player overrules it."""

    @property
    def rounds(self) -> int:
        return sum(lot.rounds for lot in self.lots)

    @property
    def values(self) -> Values:
        return {self.assist.field: self.rounds, **self.sets}


def waiting(fight: Fight, targets: tuple[int, ...]) -> UsableAssist | None:
    """Waiting rounds serve one side alone, and never their own helper. Split fire uses none."""
    if len(targets) != 1 or not (lots := fight.creatures[targets[0]].in_fight.assists):
        return None
    assist, shooter = scenarios.house_scenario(fight).assist(), fight.shooter
    usable = tuple(
        lot for lot in lots if lot.side is shooter.side and lot.helper != fight.shooter_id
    )
    if not (assist and usable) or shooter.weapon.is_plain:
        return None
    is_set = not fight.overrules_assist and any(lot.helper for lot in usable)
    return UsableAssist(assist, targets[0], usable, assist.sets if is_set else {})


def described(assist: Assist, rounds: int) -> str:
    return f"{assist.noun} of {counted(rounds, 'bullet')}"


def added(fight: Fight, assist: Assist, target: int, rounds: int) -> Fight:
    lot = WaitingRounds(fight.shooter_id, fight.shooter.side, rounds)
    return replace(_with_lot(fight, assist, target, lot), overrules_assist=False)


def typed(fight: Fight, assist: Assist, target: int, rounds: int) -> Fight:
    """A typed number replaces those that this shooter would have used."""
    usable = waiting(fight, (target,))
    if rounds == (usable.rounds if usable else 0):
        return fight
    fight, lot = used_up(fight, usable), WaitingRounds(NOBODY, fight.shooter.side, rounds)
    return _with_lot(fight, assist, target, lot) if rounds else fight


def used_up(fight: Fight, used: UsableAssist | None) -> Fight:
    if used is None:
        return fight
    lots = fight.creatures[used.target].in_fight.assists
    return fight.changing(used.target, assists=tuple(lot for lot in lots if lot not in used.lots))


def without(creature: Creature, helpers: Collection[int]) -> Creature:
    left = tuple(lot for lot in creature.in_fight.assists if lot.helper not in helpers)
    return creature if left == creature.in_fight.assists else creature.changed(assists=left)


def check(fight: Fight, assist: Assist, lots: tuple[WaitingRounds, ...]) -> None:
    counts = [lot.rounds for lot in lots]
    for rounds in (*counts, sum(counts)):
        fight.rule_set.fields[assist.field].read(rounds)


def _with_lot(fight: Fight, assist: Assist, target: int, lot: WaitingRounds) -> Fight:
    lots = (*fight.creatures[target].in_fight.assists, lot)
    try:
        check(fight, assist, lots)
    except InputError as fault:
        already = f"with the {assist.noun} that waits on {fight.creatures[target].name}"
        raise NoRoom(assist.field, f"{already}, {fault.reason}") from None
    return fight.changing(target, assists=lots)
