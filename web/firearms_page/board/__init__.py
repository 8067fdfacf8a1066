"""The fight board shows everybody in one list, where they stand, and the turn."""

from collections.abc import Callable

import htpy as h

from ..shell.situation import Situation
from . import bar, lineup, strip
from . import moves as moves  # registers the board's actions
from . import playing as playing
from .chances import DropChances

__all__ = ["DropChances", "lineup", "regions"]


def regions(now: Situation, drops: DropChances) -> dict[str, h.Node]:
    drawings: dict[str, Callable[[Situation], h.Node]] = {
        "panes": bar.panes,
        "board-bar": bar.draw,
        "lineup": lambda now: lineup.draw(now, drops),
        "places": strip.draw,
        "board-end": bar.ending,
    }
    return {name: draw(now) if now.fight.has_board else None for name, draw in drawings.items()}
