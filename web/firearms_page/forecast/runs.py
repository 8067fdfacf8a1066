"""The forecasts that the page has asked for are kept, so that a redraw carries on with them."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

from firearms_core.engine import Work
from firearms_core.errors import InputError
from firearms_core.forecasting import FIRST_FIGHTS, USUAL_FIGHTS, Forecast, Forecaster, Matchup

K = TypeVar("K")
V = TypeVar("V")

FIRST, ROUGH, SHARP = range(3)
FIGHTS_AT = (FIRST_FIGHTS, 4 * FIRST_FIGHTS, USUAL_FIGHTS)
"""Each place on screen stops at one of these stages, whatever another has worked out since."""

_MOST_RUNS = 256
_MOST_PLAYING = 16
"""A run's figures are small, but what plays its fights is not."""


class Run:
    def __init__(self, matchup: Matchup | None, fault: InputError | None = None) -> None:
        """It has a matchup, or else the reason why there is none."""
        self.matchup, self.fault = matchup, fault
        self._stages: list[Forecast] = []

    def known(self, stage: int = SHARP) -> Forecast | None:
        """These are the sharpest figures so far, up to this stage."""
        return next(reversed(self._stages[: stage + 1]), None)

    def lacks(self, stage: int) -> bool:
        return not self.fault and len(self._stages) <= stage

    def reach(self, stage: int) -> Work[Forecast | None]:
        while self.matchup and self.lacks(stage):
            try:
                forecaster = _playing.pop(self, None) or Forecaster(self.matchup)
                keep_latest(_playing, self, forecaster, _MOST_PLAYING)
                yield
                self._stages.append((yield from forecaster.figures(FIGHTS_AT[len(self._stages)])))
            except InputError as fault:
                self.fault = fault
        if not self.lacks(SHARP):
            _playing.pop(self, None)
        return self.known(stage)


class _Asked:
    """A matchup holds dicts, so this hashes the parts of it that most often differ."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        everyone = ((c.name, c.hp, c.in_fight.place) for c in matchup.combat.creatures.values())
        self._hash = hash((matchup.focus, matchup.combat.turn, *everyone))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Asked) and self.matchup == other.matchup


_runs: dict[Hashable, Run] = {}
_playing: dict[Run, Forecaster] = {}


def run_of(matchup: Matchup) -> Run:
    asked = _Asked(matchup)
    known = _runs.pop(asked, None)
    return keep_latest(_runs, asked, known or Run(matchup), _MOST_RUNS)


def sharpened(runs: Iterable[Run], stage: int) -> Iterator[bool]:
    """It yields True as each of them reaches the stage."""
    for run in runs:
        if run.lacks(stage):
            yield from (False for _ in run.reach(stage))
            yield True


def keep_latest(kept: dict[K, V], key: K, value: V, most: int) -> V:
    kept[key] = value
    if len(kept) > most:
        del kept[next(iter(kept))]
    return value
