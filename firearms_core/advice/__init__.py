"""This package compares the ways to fire, and gives a verdict and the charts' points.

`planner` is not imported here, so that only those who plan have to load it.
"""

from .comparison import TURNS, Comparison, compare_options
from .curves import COUNTED_METRICS, METRICS, Curve, Plotter
from .pin_names import pin_details
from .ranges import Band, range_bands, range_span, range_steps
from .rows import TOTALS, OptionRow
from .unknown_ac import BestByAC, best_by_ac
from .ways import ways_to_fire

__all__ = [
    "COUNTED_METRICS",
    "METRICS",
    "TOTALS",
    "TURNS",
    "Band",
    "BestByAC",
    "Comparison",
    "Curve",
    "OptionRow",
    "Plotter",
    "best_by_ac",
    "compare_options",
    "pin_details",
    "range_bands",
    "range_span",
    "range_steps",
    "ways_to_fire",
]
