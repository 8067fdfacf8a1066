"""A roll that is over is amended by playing it again from the fight before, with its own dice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..engine import DiceSource
from ..errors import InputError
from ..scenario import HIT_POINTS
from ..schema import Field, Owner, Place, Whole
from . import firing
from .answering import SAYS, Unanswered
from .fired_by_hand import Fired
from .playback import Playback
from .state import Fight, RollRecord

MOST_AMENDED = 100
DEALT: Field[int] = Field(
    "Damage", Whole(0, HIT_POINTS.most), Owner.TARGET, Place.MORE, "", name="damage"
)


@dataclass(frozen=True)
class LastRoll:
    before: Fight
    played: Playback

    @classmethod
    def between(cls, before: Fight, after: Fight) -> "LastRoll | None":
        """There is a last roll only if that roll is all that happened between the two."""
        if after.answers is not None or not after.last_roll or before.log == after.log:
            return None
        before = firing.cancel(before)
        try:
            played = firing.playback(replace(before, answers=(), amendment=after.record), None)
            return cls(before, played) if played.play().log == after.log else None
        except (Unanswered, InputError):
            return None

    @property
    def record(self) -> RollRecord:
        return self.played.kept

    @property
    def has_verdicts(self) -> bool:
        return any(SAYS in key.split() for key in self.record.answers)

    def as_declared(self) -> Fired:
        """Fired spent this at first, before any stop."""
        whole = replace(self.record, attacks=0, mishaps=frozenset())
        played = Fired(replace(self.before, answers=(), amendment=whole))
        played.play()
        return played

    def amended(self, record: RollRecord, source: DiceSource | None) -> Fight:
        """The amended roll may have to wait, as a miss that has become a hit needs its damage."""
        return firing.carry_on(replace(self.before, answers=(), amendment=record), source)

    def with_bonus(self, amount: int, shot: int | None, *, to_damage: bool = False) -> RollRecord:
        """`shot` is counted from 1. Without it, every attack roll gets the bonus."""
        declared = len(self.played.scenario.plan.shots)
        every = range(1, max(len(self.played.totals), declared) + 1)
        before: Mapping[int, int] = self.record.damage if to_damage else self.record.to_hit
        after = {**before, **{n: before.get(n, 0) + amount for n in ([shot] if shot else every)}}
        if max(map(abs, after.values())) > MOST_AMENDED:
            raise InputError("roll", f"a roll can be amended by {MOST_AMENDED} at most.")
        after = {number: bonus for number, bonus in after.items() if bonus}
        return (
            replace(self.record, damage=after) if to_damage else replace(self.record, to_hit=after)
        )

    def without_verdicts(self) -> RollRecord:
        answers = {key: a for key, a in self.record.answers.items() if SAYS not in key.split()}
        return replace(self.record, answers=answers)

    def stopping_after(self, attacks: int) -> RollRecord:
        """Asked for a second time, it takes the stop back."""
        return replace(self.record, attacks=0 if attacks == self.record.attacks else attacks)

    def with_damage_dealt(self, text: str) -> RollRecord:
        return replace(self.record, dealt=DEALT.read(text) or 0)

    def with_mishap(self, condition: str) -> RollRecord:
        """Asked for a second time, it takes the mishap back. A check fails in one way only."""
        checks = self.played.scenario.plan.follow_ups
        rivals = {other for each in checks if condition in each.failures for other in each.failures}
        mishaps = (self.record.mishaps - (rivals - {condition})) ^ {condition}
        return replace(self.record, mishaps=mishaps)
