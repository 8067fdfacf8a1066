"""A forecaster can be asked for more fights, in slices that can be dropped and resumed."""

from functools import partial
from itertools import accumulate

from ..combat import Side, wounds
from ..engine import Task, Work
from ..schema import Field, Owner, Place, Whole
from ..tactics import takes_part
from .arena import Arena
from .figures import CreatureForecast, Forecast
from .line_up import MOST_ROUNDS, Matchup

USUAL_FIGHTS = 10_000
FIRST_FIGHTS = 500
FIGHTS: Field[int] = Field(
    "Fights", Whole(100, 1_000_000), Owner.SCENE, Place.MORE,
    f"How many to play; {USUAL_FIGHTS:,} unless you say otherwise.", name="fights",
)  # fmt: skip

_CREATURES_IN_A_SLICE = 60


class Forecaster:
    """Its figures depend only on the matchup and the number of fights, however they are sliced."""

    def __init__(self, matchup: Matchup) -> None:
        """It raises `InputError` for a fight that cannot be played."""
        self.matchup, self._arena = matchup, Arena(matchup)
        self.latest: Forecast | None = None
        self._task: Task[Forecast] | None = None
        self._wins = self._losses = 0
        self._ended_in = [0] * (MOST_ROUNDS + 1)
        self._left_standing = [0] * (len(self._arena.fighters) + 1)

    @property
    def played(self) -> int:
        return self._arena.played

    def figures(self, fights: int = USUAL_FIGHTS) -> Work[Forecast]:
        """It plays on until it has at least this many fights."""
        while self.latest is None or self.latest.fights < fights:
            task = self._task = self._task or Task(partial(self._play, fights))
            result = yield from task.result()
            if self._task is task:
                self.latest, self._task = result, None
        return self.latest

    def _play(self, fights: int) -> Work[Forecast]:
        arena = self._arena
        fighters = list(arena.fighters.values())
        party, foes = arena.teams[Side.PARTY], arena.teams[Side.FOES]
        in_a_slice = _CREATURES_IN_A_SLICE // len(fighters) + 1
        while arena.played < fights:
            yield from arena.fight()
            self._left_standing[party.standing] += 1
            self._wins += not foes.standing
            self._losses += not party.standing
            if not (foes.standing and party.standing):
                self._ended_in[arena.rounds] += 1
            for me in fighters:
                me.fired += me.first_load - me.load
                me.hp_left += me.hp if me.hp < me.own_hp else me.own_hp
            if not arena.played % in_a_slice:
                yield
        return self._forecast()

    def _forecast(self) -> Forecast:
        start, fights = self._arena.start, self._arena.played
        party = [
            c for c in start.creatures.values() if c.side is Side.PARTY and takes_part(start, c)
        ]
        stood = sum(not creature.is_down for creature in party)
        counts = [0] * (len(party) - stood) + self._left_standing[stood::-1]
        undecided = fights - self._wins - self._losses
        rounds = sum(round_ * count for round_, count in enumerate(self._ended_in))
        return Forecast(
            fights,
            p_win=self._wins / fights,
            p_loss=self._losses / fights,
            p_undecided=undecided / fights,
            p_any_down=(fights - counts[0]) / fights,
            p_down_count=tuple(count / fights for count in counts),
            mean_rounds=(rounds + MOST_ROUNDS * undecided) / fights,
            p_over_by_round=tuple(count / fights for count in accumulate(self._ended_in[1:])),
            creatures=tuple(map(self._creature, start.creatures)),
            p_new_down=(fights - self._left_standing[stood]) / fights,
        )

    def _creature(self, number: int) -> CreatureForecast:
        start, fights = self._arena.start, self._arena.played
        creature = start.creatures[number]
        has_threshold = wounds.dead_at(start, creature) is not None
        who = number, creature.name, creature.side
        if (me := self._arena.fighters.get(number)) is None:
            p_dead = float(wounds.is_dead(start, creature)) if has_threshold else None
            hp = max(0, creature.hp or 0)
            return CreatureForecast(*who, False, float(creature.is_down), p_dead, hp, 0.0, 0.0)
        return CreatureForecast(
            *who, True, me.downs / fights, me.deaths / fights if has_threshold else None,
            me.hp_left / fights, me.fired / fights, me.dry_fights / fights,
        )  # fmt: skip
