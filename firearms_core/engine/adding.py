"""An adder adds up the damage of an action, in exact or in rough arithmetic."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Generic

from .bullets import bullet
from .one_roll import outcomes, p_shot_hits, p_shot_stops
from .plan import Damage, Shot
from .slices import Work
from .tally import NOTHING, T, Tally, halves, mix, repeat

CERTAIN = Fraction(1)


class Adder(Generic[T]):
    """It keeps the parts that shots share. Totals from `limit` up are not told apart."""

    def __init__(self, kind: type[T], limit: int | None) -> None:
        self._kind, self._limit = kind, limit
        self._nothing = kind.from_tally(NOTHING, limit)
        self._bullets: dict[Damage, T] = {}
        self._salvos: dict[tuple[Damage, int], T] = {}
        self._shots: dict[Shot, T] = {}

    def total(self, shots: Sequence[Shot], target: int) -> Work[T]:
        first, second = yield from self.in_two_parts(shots, target)
        return (yield from first.plus(second, self._limit))

    def in_two_parts(self, shots: Sequence[Shot], target: int) -> Work[tuple[T, T]]:
        """It leaves out the last addition, which is the slowest."""
        if any(shot.stoppage for shot in shots):
            return (yield from self._until_stopped(shots, target)), self._nothing
        totals = []
        for shot in shots:
            if shot.target == target:
                totals.append((yield from self._shot(shot)))
        totals += [self._nothing] * (2 - len(totals))
        return (yield from halves(totals, self._limit))

    def without_stopping(self, shots: Sequence[Shot], target: int) -> Work[T]:
        """In this branch of the total, no shot stops the gun."""
        total = self._nothing
        for shot in shots:
            _, going_on = yield from self._fates(shot, shot.target == target)
            total = yield from going_on.plus(total, self._limit)
        return total

    def _until_stopped(self, shots: Sequence[Shot], target: int) -> Work[T]:
        """It works back from the last shot: each stops the gun, or adds to those that follow it."""
        fates: dict[Shot, tuple[T, T]] = {}
        total = self._nothing
        for shot in reversed(shots):
            if shot not in fates:
                fates[shot] = yield from self._fates(shot, shot.target == target)
            stopping, going_on = fates[shot]
            total = yield from going_on.plus(total, self._limit)
            total = self._kind.mixed([(p_shot_stops(shot), stopping), (CERTAIN, total)])
        return total

    def _fates(self, shot: Shot, counts: bool) -> Work[tuple[T, T]]:
        """It gives a shot's damage if it stops the gun, and the branch in which it does not."""
        # Only exact tallies can be subtracted.
        whole = (yield from Adder(Tally, None)._shot(shot)) if counts else NOTHING
        top = Tally([0] * shot.damage.highest * counts + [1])
        rest = mix([(CERTAIN, whole), (-p_shot_stops(shot), top)])
        return self._kind.from_tally(top, self._limit), self._kind.from_tally(rest, self._limit)

    def _shot(self, shot: Shot) -> Work[T]:
        if shot not in self._shots:
            branches = [(1 - p_shot_hits(shot), self._nothing)]
            for bullets, firsts in outcomes(shot).items():
                opening = []
                for chance, damage in firsts:
                    opening.append((chance, (yield from self._bullet(damage))))
                if shot.burst is None or bullets == 1:
                    branches += opening
                    continue
                salvo = yield from self._salvo(shot.burst.further, bullets - 1)
                landed = yield from self._kind.mixed(opening).plus(salvo, self._limit)
                branches.append((CERTAIN, landed))
            self._shots[shot] = self._kind.mixed(branches)
        return self._shots[shot]

    def _salvo(self, damage: Damage, count: int) -> Work[T]:
        """A salvo is the further bullets of a burst."""
        if (damage, count) not in self._salvos:
            one = yield from self._bullet(damage)
            if fewer := self._salvos.get((damage, count - 1)):
                self._salvos[damage, count] = yield from fewer.plus(one, self._limit)
            else:
                self._salvos[damage, count] = yield from repeat(one, count, self._limit)
        return self._salvos[damage, count]

    def _bullet(self, damage: Damage) -> Work[T]:
        if damage not in self._bullets:
            self._bullets[damage] = self._kind.from_tally((yield from bullet(damage)), self._limit)
        return self._bullets[damage]
