"""A forecast has the tactics play a whole fight thousands of times. It is imported on demand."""

from . import wording
from .diary import Examples, examples
from .figures import CreatureForecast, Forecast
from .forecaster import FIGHTS, FIRST_FIGHTS, USUAL_FIGHTS, Forecaster
from .line_up import FOCUS, MOST_ROUNDS, SEED, SURPRISE, Matchup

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
    "wording",
]
