"""An action that was rolled on the table spends its bullets, and no die is asked for."""

from collections.abc import Iterator

from ..combat import NOBODY, wounds
from ..engine import Attack, FollowUp, LogLine, Plan, Roll, Stoppage, breakdown
from ..text import counted
from . import advised, conditions
from .playback import Playback
from .state import Fight


class Fired(Playback):
    """Its record says where the shooter stopped, and what went wrong."""

    def __init__(self, fight: Fight, adviser: advised.Adviser | None = None) -> None:
        super().__init__(fight, None, adviser)
        self.target = NOBODY
        """The first attack was at this creature."""
        self.attacks: list[Attack] = []
        self.stoppage: Stoppage | None = None
        self.follow_ups: list[FollowUp] = []
        """The stoppage and these checks could have come of it, whether or not they did."""

    def _totals(self) -> Iterator[LogLine]:
        """The damage comes last, since the advice for each attack was given without it."""
        if self.kept.dealt:
            number = self.target
            hurt = wounds.hurt(self.fight.creatures[number], self.kept.dealt)
            self.fight, self.damage[number] = (
                self.fight.with_creature(number, hurt),
                self.kept.dealt,
            )
        return super()._totals()

    def _advice(self) -> advised.AdvisedAttack | None:
        return None if self._has_stopped() else super()._advice()

    def _has_stopped(self) -> bool:
        return 0 < self.kept.attacks <= len(self.attacks)

    def _roll(self, plan: Plan) -> Roll:
        rounds, self.target = 0, self.target or self.first_target
        for attack in plan.attacks:
            if self._has_stopped():
                self.told.append(LogLine(f"Stops after {counted(len(self.attacks), 'attack')}"))
                break
            self.attacks.append(attack)
            self.made += 1
            rounds += attack.rounds
        self.stoppage = next((shot.stoppage for shot in plan.shots if shot.stoppage), None)
        for follow_up in plan.follow_ups:
            self._remind_of(follow_up)
        return Roll(plan, (), rounds, ())

    def _remind_of(self, follow_up: FollowUp) -> None:
        self.follow_ups.append(follow_up)
        number, check = self._number(follow_up), follow_up.stance.check
        self.told.append(LogLine(f"{check.label}: {breakdown.check_text(check)}"))
        for failure in self.kept.mishaps.intersection(follow_up.failures):
            self.fight = conditions.by_rule(self.fight, number, failure)
            outcome = f"{self.fight.creatures[number].name} is {failure}"
            self.told.append(LogLine("Failed", outcome=outcome, tone="alarm"))

    def _stoppage(self, roll: Roll) -> Stoppage | None:
        if self.stoppage is None or self.stoppage.condition not in self.kept.mishaps:
            return None
        self.told.append(LogLine("Top damage", outcome=self.stoppage.outcome, tone="alarm"))
        return self.stoppage
