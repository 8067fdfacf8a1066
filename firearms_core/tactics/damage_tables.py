"""One attack's damage is drawn from a table, which is summed from the same plan as its odds."""

from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest

from ..engine import ONE, Adder, Rough, Shot, Stoppage, Work


@dataclass(frozen=True, slots=True, eq=False)
class DamageTable:
    bounds: list[float]
    """`bisect` turns a random fraction into a total. One that stops the gun has `stops` added."""
    stops: int
    ratings: list[float]
    stoppage: Stoppage | None

    def rating(self, hp: int) -> float:
        """The rating is the mean damage without overkill."""
        return self.ratings[hp if hp < self.stops else -1]


def damage_table(shots: tuple[Shot, ...], adder: Adder[Rough]) -> Work[DamageTable]:
    stoppage = next((shot.stoppage for shot in shots if shot.stoppage), None)
    whole = _weights((yield from adder.total(shots, 0)))
    working, stopped = whole, []
    if stoppage:
        working = _weights((yield from adder.without_stopping(shots, 0)))
        stopped = [max(0, total - part) for total, part in zip_longest(whole, working, fillvalue=0)]
        working += [0] * (len(whole) - len(working))
    outcomes = working + stopped
    # What rounding has lost goes to a miss, so that nothing impossible can be drawn.
    outcomes[0] += ONE - sum(outcomes)
    at_least = list(accumulate(reversed(whole[1:])))[::-1]
    return DamageTable(
        [weight / ONE for weight in accumulate(outcomes)],
        len(working),
        [weight / ONE for weight in accumulate(at_least, initial=0)],
        stoppage,
    )


def by_margin(shot: Shot) -> Shot:
    """Only the gap between the modifier and the AC counts, so many shots can share a table."""
    return replace(shot, terms=(), ac=shot.ac + -shot.to_hit)


def _weights(total: Rough) -> list[int]:
    return [0] * total.lowest + total.weights() or [0]
