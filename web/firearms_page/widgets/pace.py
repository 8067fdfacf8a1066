"""One control says how a creature moves by itself."""

from collections.abc import Callable

import htpy as h

from firearms_core.combat import movement, places
from firearms_core.schema import Length

from .controls import Binding, ControlState, chips

LEGEND = "Each turn it"
MOVES = {"holds": "Holds", "charges": "Charges", "flees": "Flees"}
DIRECTIONS = {"holds": movement.HOLDS, "charges": movement.CHARGES, "flees": movement.FLEES}


def way(flee: Length) -> str:
    return "flees" if flee > 0 else "charges" if flee else "holds"


def control(
    flee: Length,
    spoken: Callable[[Length], str],
    binding: Binding,
    legend: str = LEGEND,
    disabled: bool = False,
) -> h.Element:
    """The chosen way says how far it goes, which may be other than the creature's speed."""
    chosen, labels = way(flee), dict(MOVES)
    if flee:
        length = spoken(places.size(flee)).replace(" ", "\N{NO-BREAK SPACE}")
        labels[chosen] = f"{MOVES[chosen]} {length}"
    return chips(legend, labels.items(), binding, ControlState(chosen, disabled=disabled))
