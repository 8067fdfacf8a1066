"""The kick of a very heavy gun can floor or disarm its shooter."""

from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction

from ..engine import Check, FollowUp, Role, Stance, p_fail
from ..scenario import PRONE, Chance, Condition, Scenario
from ..schema import Field, Flag, Owner, Place, Whole

DISARMED = Condition("disarmed", stop="Pick up the gun", hindrance="the gun is on the floor")


class Kick(Scenario):
    # fmt: off
    strength: Field[int] = Field(
        "Strength", Whole(0), Owner.SHOOTER, Place.SHOOTER,
        "Rolled against when an elephant gun is fired unbraced.",
        default=10, applies=lambda gun: gun.kicks())
    braced: Field[bool] = Field(
        "Braced", Flag(), Owner.SHOOTER, Place.SHOOTER, "Sitting counts.",
        default=False, applies=lambda gun: gun.kicks())
    # fmt: on

    @abstractmethod
    def kicks(self) -> bool: ...

    def is_braced(self) -> bool:
        return self.braced

    def conditions(self) -> dict[str, Condition]:
        return {DISARMED.name: DISARMED, **super().conditions()}

    def follow_ups(self) -> Iterator[FollowUp]:
        if check := self._strength_check():
            yield FollowUp("mishap", Role.SHOOTER, (PRONE.name, DISARMED.name), Stance(check))
        yield from super().follow_ups()

    def chances(self) -> Iterator[Chance]:
        check = self._strength_check()
        chance = p_fail(check) if check else Fraction(0)
        yield Chance("p_mishap", "to fall or drop the gun", chance, can_arise=check is not None)
        yield from super().chances()

    def notes(self) -> Iterator[str]:
        if self._strength_check():
            yield "Unbraced, hit or miss: check Strength, or fall over or drop the gun."
        yield from super().notes()

    def unplanned(self) -> Iterator[str]:
        if self._strength_check():
            yield "the gun's kick"
        yield from super().unplanned()

    def _strength_check(self) -> Check | None:
        if self.is_plain or not self.kicks() or self.is_braced():
            return None
        # Ruling: the check is a d20 at or under Strength.
        return Check("Strength check", self.strength, roll_under=True)
