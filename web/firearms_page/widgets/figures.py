"""A chance or a mean on the page has hooks that tests and scripts read."""

import htpy as h

from firearms_core.engine import Figure
from firearms_core.text import exactly

NAMES = {"p_hit": "to hit", "mean_damage": "mean damage", "p_drop": "to drop"}


def exact_hook(figure: Figure) -> dict[str, str]:
    """A heavy action's exact fraction arrives after its digits."""
    return {} if figure.known is None else {"data-exact": exactly(figure.known)}


def cell(name: str, figure: Figure | None, target: int | None = None) -> h.Element:
    if figure is None:
        return h.td["–"]
    whose = {} if target is None else {"data-target": str(target + 1)}
    return h.td({**whose, "data-figure": name, **exact_hook(figure)})[figure.text]
