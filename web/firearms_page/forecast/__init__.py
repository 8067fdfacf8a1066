"""The page starts with only this module of the forecast, and fetches the rest when needed."""

import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec

import htpy as h

from firearms_core.combat import sides

from ..calculator.rolling import TACTICS
from ..shell.drawing import Drawings
from ..shell.session import Mode, Session
from ..shell.situation import Situation
from ..widgets import controls

BOARD = 0
"""It stands for the present fight, in place of an encounter's number."""
REGION, FOLD = "forecast", "forecast-fold"
SUPPOSED = "supposed."
"""The keys of the dialog's inputs start with this."""

Sums = Iterator[bool]
"""They pause often, and yield True when they have news."""

# One import of them all would be too long a slice.
_IMPORTS = (
    "firearms_core.tactics",
    "firearms_core.forecasting",
    f"{__name__}.glances",
    f"{__name__}.dialog",
)


def on_opening(session: Session) -> None:
    session.view.forget(SUPPOSED)


def draw(now: Situation) -> h.Node:
    if now.shows_own_character:
        return h.p(".withdrawn")["The forecast is for the game master."]
    if not _is_imported():
        return _awaited()
    from . import dialog

    return dialog.draw(now)


def work(now: Situation) -> Sums:
    def sums() -> Sums:
        from . import dialog

        return dialog.work(now)

    return _once_imported(sums, not now.shows_own_character)


def of_encounter(now: Situation, number: int) -> h.Node:
    """A button shows the risk at a glance, and opens the forecast."""
    if number not in _encounters(now):
        return None
    if not _is_imported():
        return _awaited()
    from . import glances

    return glances.of_encounter(now, number)


def encounters_work(now: Situation) -> Sums:
    """It serves the list of encounters, and the dialog of one."""
    listed = [n for n in _encounters(now) if now.view.encounter in (BOARD, n)]

    def sums() -> Sums:
        from . import glances

        return glances.encounters_work(now, listed)

    return _once_imported(sums, bool(listed))


def by_book_and_house(now: Situation) -> h.Node:
    if not (numbers := _fights(now)):
        return None
    if not _is_imported():
        return _awaited()
    from . import glances

    return glances.by_book_and_house(now, numbers)


def book_and_house_work(now: Situation) -> Sums:
    def sums() -> Sums:
        from . import glances

        return glances.book_and_house_work(now, _fights(now))

    return _once_imported(sums, bool(_fights(now)))


def on_the_board(now: Situation) -> h.Node:
    """The fold stays shut until it is asked for, since players may be looking at the board."""
    if not _has_two_sides(now):
        return None
    body: h.Node = None
    if FOLD in now.view.shown and _is_imported():
        from . import glances

        body = glances.of_the_board(now)
    elif FOLD in now.view.shown:
        body = _awaited()
    return controls.fold(now.view, FOLD, "Will this kill my party?", body)


def board_drawings(now: Situation, *, is_first: bool) -> Drawings:
    """The first figures come before the plan, and the sharper ones after it."""

    def sums() -> Sums:
        from . import glances

        return glances.board_work(now, is_first)

    is_in_view = {REGION, FOLD} <= now.view.shown and not now.view.dialog
    for has_news in _once_imported(sums, is_in_view and _has_two_sides(now)):
        yield (REGION, on_the_board(now)) if has_news else None


def _has_two_sides(now: Situation) -> bool:
    return now.fight.has_board and sides.has_both_standing(now.fight)


def _encounters(now: Situation) -> list[int]:
    if now.shows_own_character or now.session.mode is Mode.SCRATCH:
        return []
    return [n for n, each in now.session.state.campaign.encounters.items() if each.creatures]


def _fights(now: Situation) -> list[int]:
    has_hp = all(creature.hp is not None for creature in now.fight.creatures.values())
    return [BOARD] * (_has_two_sides(now) and has_hp) + _encounters(now)


def _is_imported() -> bool:
    return _IMPORTS[-1] in sys.modules


def _awaited() -> h.Element:
    """The page's script fetches the bundle that this names, and then asks for a redraw."""
    return h.p(".withdrawn.awaited", data_awaits=TACTICS)["Fetching the forecast…"]


def _once_imported(sums: Callable[[], Sums], is_wanted: bool) -> Sums:
    if not is_wanted:
        return
    if not _is_imported():
        if not find_spec(_IMPORTS[0]):
            return
        for name in _IMPORTS:
            yield False
            import_module(name)
        yield True
    yield from sums()
