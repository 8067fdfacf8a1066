"""Which way to fire: every option, the verdict, and the charts' points.

`planner` is a package with a face of its own, so that only those who plan have to load it.
"""

from .comparison import TURNS, Comparison, compare_options
from .curves import COUNTED_METRICS, METRICS, Curve, Plotter
from .pin_names import pin_details
from .ranges import Band, range_bands, range_span, range_steps
from .rows import TOTALS, OptionRow
from .turn_policy import PlannedAttack, TurnPolicy
from .ways import Way, ways_to_fire, with_option

__all__ = [
    "COUNTED_METRICS",
    "METRICS",
    "TOTALS",
    "TURNS",
    "Band",
    "Comparison",
    "Curve",
    "OptionRow",
    "PlannedAttack",
    "Plotter",
    "TurnPolicy",
    "Way",
    "compare_options",
    "pin_details",
    "range_bands",
    "range_span",
    "range_steps",
    "ways_to_fire",
    "with_option",
]
