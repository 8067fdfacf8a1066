"""A whole fight, played thousands of times by the tactics. It is imported only when asked for."""

from . import wording
from .diary import Examples, examples
from .figures import CreatureForecast, Forecast
from .forecaster import FIGHTS, FIRST_FIGHTS, USUAL_FIGHTS, Forecaster
from .line_up import FOCUS, MOST_ROUNDS, SEED, SURPRISE, Matchup
from .reading import matchup_of, read_matchup

__all__ = [
    "FIGHTS",
    "FIRST_FIGHTS",
    "FOCUS",
    "MOST_ROUNDS",
    "SEED",
    "SURPRISE",
    "USUAL_FIGHTS",
    "CreatureForecast",
    "Examples",
    "Forecast",
    "Forecaster",
    "Matchup",
    "examples",
    "matchup_of",
    "read_matchup",
    "wording",
]
