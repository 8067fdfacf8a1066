"""Runs inside the page's Python: times a forecast."""

import gc
from time import perf_counter

import icepool

from firearms_core.combat import scenarios
from firearms_core.engine import bullets, finish, one_roll
from firearms_core.forecasting import Forecaster, cues
from firearms_core.forecasting.reading import read_matchup
from firearms_core.tactics import playbook


def _forget():
    bullets.bullet_cache.clear()
    one_roll.outcomes.cache_clear()
    scenarios._scenario.cache_clear()
    icepool.d.cache_clear()
    playbook.latest.clear()
    cues.latest.clear()
    gc.collect()


def _timed(creatures, fights):
    """The creatures are read first, as the page has them already."""
    matchup, longest = read_matchup(creatures, {}), 0
    start = paused = perf_counter()

    def on_pause():
        nonlocal longest, paused
        now = perf_counter()
        longest, paused = max(longest, now - paused), now

    forecast = finish(Forecaster(matchup).figures(fights), on_pause)
    on_pause()
    ms = (paused - start) * 1000
    each_round = ms / (forecast.mean_rounds * fights)
    return {"ms": ms, "slice": longest * 1000, "round": each_round, "p": forecast.p_any_down}


def ours(creatures, fights):
    _forget()
    return _timed(creatures, fights)


def with_one_more(creatures, name):
    ours(creatures, 500)
    more = [c | {"number": c["number"] + 1} if c["name"] == name else c for c in creatures]
    return _timed(more, 500)
