"""A burst is one roll for many rounds, of which more land the better the roll is."""

from ..engine import Burst, Damage, Term
from ..scenario import BONUS, Scenario, house_rule
from ..schema import Distance, Field, Length, Whole

BURST_SIZES = (3, 5, 10, 50)
_TOPIC = "Bursts"


def _long_burst_bonus(size: int) -> Field[int]:
    return house_rule(
        f"{size}-round burst to hit",
        BONUS,
        lambda rules: rules.burst_bonus,
        "Unless you set it, the same as for all long bursts.",
        house=True,
        topic=_TOPIC,
    )


class Bursts(Scenario):
    # fmt: off
    b3_bonus: Field[int] = house_rule(
        "3-round burst to hit", BONUS, 3, "For its one roll.", topic=_TOPIC)
    # Ruling: the source names its long bursts, but breaks off before their rules.
    burst_bonus: Field[int] = house_rule(
        "Long bursts to hit", BONUS, 3, "For a burst of 5, 10 or 50 rounds.", house=True,
        topic=_TOPIC)
    b5_bonus = _long_burst_bonus(5)
    b10_bonus = _long_burst_bonus(10)
    b50_bonus = _long_burst_bonus(50)
    burst_step: Field[int] = house_rule(
        "Burst step", Whole(1), 2,
        "A burst lands one more bullet for each step over AC. Recoil adds to the step.",
        topic=_TOPIC)
    point_blank: Field[Length] = house_rule(
        "Point blank", Distance(), 5, "At or within this range, a burst that hits lands whole.",
        topic=_TOPIC)
    # fmt: on

    def burst_term(self, size: int) -> Term:
        name = f"b{size}_bonus"
        deciding = (name,) if size == BURST_SIZES[0] else (name, "burst_bonus")
        return Term(f"{size}-round burst", getattr(self, name), self.mark(*deciding))

    def burst(self, size: int, target: int, recoil: int, further: Damage) -> Burst:
        step = None if self.feet(target) <= self.point_blank else self.burst_step + recoil
        return Burst(size, step, further, self.mark("burst_step", "point_blank"))
