"""A forecast is about the board as it stands, or the party facing an encounter."""

import random
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property

from firearms_core.campaigns import Campaign
from firearms_core.combat import Combat, Side, turns
from firearms_core.engine import DiceSource, RandomDice
from firearms_core.errors import InputError
from firearms_core.fight import Fight, hit_points, initiative, write
from firearms_core.forecasting import Matchup
from firearms_core.schema import Length

from ..shell.session import Session
from ..widgets import controls
from . import BOARD, Sums, supposition
from .runs import FIRST, Run, keep_latest, run_of, sharpened
from .supposition import AS_IT_IS, Supposition

PARTY_KEY, PARTY_STATES = "forecast.party", {"now": "Party now", "rested": "Rested"}
_MOST_SUBJECTS = 128
_MOST_SUPPOSITIONS = 32


@dataclass(frozen=True, eq=False)
class Subject:
    campaign: Campaign
    number: int
    is_rested: bool
    copies_share: bool
    _runs: dict[tuple[Supposition, bool], Run] = field(default_factory=dict, init=False)

    @property
    def name(self) -> str:
        return self.campaign.encounters[self.number].name if self.number else "The board"

    @cached_property
    def cast(self) -> Fight:
        """Keeping a supposition changes these creatures."""
        return self.campaign.preview(self.number) if self.number else self.campaign.fight

    @cached_property
    def fight(self) -> Fight:
        """The fight has both sides, with nothing supposed."""
        return self._facing(self.cast)

    @cached_property
    def can_rest(self) -> bool:
        if not self.number and self.fight.round:
            return False
        return _rested(self.fight).creatures != self.fight.creatures

    @cached_property
    def by_the_book(self) -> "Subject":
        fight = self.campaign.fight
        for name in fight.house.keys() - {"units"}:
            fight = write(fight, name, "")
        return replace(self, campaign=self.campaign.with_fight(fight))

    def recast(self, asked: Supposition, dice: DiceSource) -> Fight:
        """An encounter's cast has no party, and so holds nothing that is supposed of that."""
        cast = supposition.with_counts(self.cast, dict(asked.counts))
        cast = supposition.seated(cast, dice, self.copies_share)
        if asked.range is not None:
            both = self._facing(cast)
            if (gap := supposition.nearest_range(both)) is not None:
                cast = supposition.with_foes_farther(cast, asked.range - gap, self._middle(both))
        return _in_position(cast, asked, dice)

    def supposed(self, asked: Supposition, dice: DiceSource) -> Fight:
        if asked == AS_IT_IS:
            return self.fight
        cast = self.recast(asked, dice)
        return _in_position(self._facing(cast), asked, dice) if self.number else cast

    def run(self, asked: Supposition = AS_IT_IS, gangs_up: bool = False) -> Run:
        if (run := self.begun(asked, gangs_up)) is None:
            try:
                run = run_of(self._matchup(asked, gangs_up))
            except InputError as fault:
                run = Run(None, fault)
        self._runs.pop((asked, gangs_up), None)
        return keep_latest(self._runs, (asked, gangs_up), run, _MOST_SUPPOSITIONS)

    def begun(self, asked: Supposition = AS_IT_IS, gangs_up: bool = False) -> Run | None:
        """A drawing that shows many runs uses this, so as to set none of them up."""
        return self._runs.get((asked, gangs_up))

    def work(self, asked: Supposition, gangs_up: bool, stage: int) -> Sums:
        is_new, run = not self.begun(asked, gangs_up), self.run(asked, gangs_up)
        # Another place on screen may have worked it out already.
        yield is_new and not run.lacks(FIRST)
        yield from sharpened([run], stage)

    def _matchup(self, asked: Supposition, gangs_up: bool) -> Matchup:
        focus = frozenset([Side.FOES] * gangs_up)
        if (other := self.begun(asked, not gangs_up)) and other.matchup:
            return replace(other.matchup, focus=focus)
        fight = self.supposed(asked, RandomDice(random.Random(0)))
        if self.is_rested and not fight.round:
            is_caught = supposition.surprised(fight) == Side.PARTY.value
            fight = _rested(fight)
            fight = turns.surprised(fight, Side.PARTY) if is_caught else fight
        combat = Combat(**{each.name: getattr(fight, each.name) for each in fields(Combat)})
        return Matchup(combat, focus, lots=initiative.rolling_together(combat, self.copies_share))

    def _facing(self, cast: Fight) -> Fight:
        if not self.number:
            return cast
        if not cast.creatures:
            raise InputError("number", "with no foes there is no fight.")
        return self.campaign.with_preview(self.number, cast).facing(self.number)

    def _middle(self, both: Fight) -> Length:
        """An encounter's places count from the front of the party."""
        party = [c.in_fight.place for c in both.creatures.values() if c.side is Side.PARTY]
        return Fraction(min(party) + max(party), 2) - (max(party) if self.number else 0)


_subjects: dict[tuple[int, bool, bool], Subject] = {}


def subject_of(session: Session, number: int) -> Subject:
    """It is the same one, with its runs, for as long as its creatures and the rules are."""
    state = session.state
    is_rested = controls.chosen(session.view, PARTY_KEY, PARTY_STATES) == "rested"
    key, campaign = (number, is_rested, state.copies_share_initiative), state.campaign
    known = _subjects.pop(key, None)
    if not (known and _is_same(known.campaign, campaign, number)):
        known = Subject(campaign, *key)
    return keep_latest(_subjects, key, known, _MOST_SUBJECTS)


def _is_same(one: Campaign, other: Campaign, number: int) -> bool:
    is_same_cast = number == BOARD or one.encounters[number] is other.encounters[number]
    return is_same_cast and one.fight is other.fight


def _in_position(fight: Fight, asked: Supposition, dice: DiceSource) -> Fight:
    fight = supposition.with_cover(fight, Side.FOES, asked.foes_cover)
    fight = supposition.with_cover(fight, Side.PARTY, asked.party_cover)
    return supposition.with_surprise(fight, asked.surprised, dice)


def _rested(fight: Fight) -> Fight:
    return hit_points.rest(fight, [n for n, c in fight.creatures.items() if c.side is Side.PARTY])
