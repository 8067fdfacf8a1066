"""The rules need only sums of dice and a whole number."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Dice:
    """`pool` holds (count, sides) pairs."""

    pool: tuple[tuple[int, int], ...]
    flat: int = 0

    @property
    def count(self) -> int:
        return sum(count for count, _ in self.pool)

    @property
    def sides(self) -> tuple[int, ...]:
        """Each die has an entry, in order."""
        return tuple(sides for count, sides in self.pool for _ in range(count))

    @property
    def lowest(self) -> int:
        return self.count + self.flat

    @property
    def highest(self) -> int:
        return sum(count * sides for count, sides in self.pool) + self.flat

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.pool, self.flat + bonus)

    def __add__(self, other: "Dice") -> "Dice":
        counts = {sides: count for count, sides in self.pool}
        for count, sides in other.pool:
            counts[sides] = counts.get(sides, 0) + count
        return Dice(tuple((n, sides) for sides, n in counts.items()), self.flat + other.flat)

    def times(self, rolls: int) -> "Dice":
        """The dice and their flat part are rolled `rolls` times and added up."""
        return Dice(tuple((count * rolls, sides) for count, sides in self.pool), self.flat * rolls)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.pool)
        if not dice:
            return str(self.flat)
        return f"{dice}{self.flat:+d}" if self.flat else dice


@dataclass(frozen=True, slots=True)
class BlowDamage:
    """A blow deals the weapon's `own` dice, and `extra` ones such as those of its flames."""

    own: Dice
    extra: Dice = Dice(())

    @property
    def whole(self) -> Dice:
        return self.own + self.extra

    def written(self, critical: str = "") -> str:
        """A stat block puts the critical beside the dice that it multiplies."""
        return f"{self.own}{critical}" + f" plus {self.extra}" * bool(self.extra.pool)

    def __str__(self) -> str:
        return self.written()


def d(count: int, sides: int) -> Dice:
    return Dice(((count, sides),))
