"""A narrowed search does not look at a foe's wounds until that foe is the first one standing.

Split fire then leaves each foe behind in one of two states, down or wounded, instead of in one for
each total of the dice.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from .rows import ONE, POINT, Harm

HpChances = Sequence[tuple[int, int]]
"""It pairs each number of hit points with its chance."""


class UnseenWounds:
    """Each wounded state has a negative number, which takes the place of hit points."""

    def __init__(self) -> None:
        self._numbers: dict[HpChances, int] = {}
        self._chances: dict[int, HpChances] = {}

    def chances(self, hp: int) -> HpChances:
        return self._chances[hp] if hp < 0 else ((hp, ONE),)

    def leaves(self, harm: Harm, hp: int, safe_hp: int) -> HpChances:
        """It gives the chances that `harm` drops a foe, and that it leaves it standing."""
        weights: dict[int, int] = {}
        for before, chance in self.chances(hp):
            for left, share in harm.leaves(before, safe_hp).items():
                weights[left] = weights.get(left, 0) + chance * share
        down = weights.pop(0, 0)
        outcomes = [(0, down)] if down else []
        if weights:
            outcomes.append((self._number(weights), sum(weights.values())))
        return [(left, weight >> POINT) for left, weight in outcomes]

    def wounds(self, harm: Harm, hp: int) -> int:
        if hp >= 0:
            return harm.wounds_at(hp)
        return sum(chance * harm.wounds_at(left) for left, chance in self._chances[hp]) >> POINT

    def _number(self, weights: dict[int, int]) -> int:
        hit_points, whole = sorted(weights), sum(weights.values())
        if len(hit_points) == 1:
            return hit_points[0]
        parts = (weights[hp] for hp in hit_points)
        # The running sums are rounded, so that the chances add up to exactly 1.
        sums = (part * ONE // whole for part in accumulate(parts, initial=0))
        shares = (upper - lower for lower, upper in pairwise(sums))
        chances = tuple(zip(hit_points, shares, strict=True))
        number = self._numbers.setdefault(chances, -1 - len(self._numbers))
        self._chances[number] = chances
        return number
