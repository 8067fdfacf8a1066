"""The full page adds these regions to an embed's: the board, advice, charts and dialogs."""

from collections.abc import Callable, Hashable, Iterable

import htpy as h

from firearms_core.engine import Work
from firearms_core.scenario import SharedOdds

from . import board, forecast
from .advice import advising, charts
from .advice.odds_regions import Drawing, OddsRegions
from .board import log
from .campaigns import banner, own_character
from .campaigns import tab_moves as tab_moves  # registers the actions on saves and scratches
from .shell.drawing import Drawings
from .shell.situation import Situation


class FullPage:
    def __init__(self) -> None:
        self._odds, self._drops = OddsRegions(), board.DropChances()

    def inputs(self, now: Situation) -> dict[str, Hashable]:
        planned = advising.inputs(now)
        return self._odds.inputs(now, planned["plan"]) | planned

    def controls(self, now: Situation) -> Drawings:
        yield "tabs", banner.tabs(now.fight.rules, now.session.is_frozen)
        yield "banners", banner.banners(now.session)
        yield "own-character", own_character.panel(now)
        yield "reminder", banner.reminder(now.session)
        self._drops.pose(now.fight)
        yield from board.regions(now, self._drops).items()
        yield "dialog", _dialog(now)
        yield None
        yield forecast.REGION, forecast.on_the_board(now)
        yield "plan-controls", advising.controls(now)
        yield "log", log.latest(now)
        yield "damage-switches", charts.damage_switches(now)
        yield "curve-switches", charts.curve_switches(now)

    def slow(self, now: Situation, odds: SharedOdds, is_due: Callable[[str], bool]) -> Drawings:
        yield from _dialog_redrawings(now)
        if now.fight.has_board:
            yield from self._drops.work_out()
            yield "lineup", board.lineup.draw(now, self._drops)
            yield from forecast.board_drawings(now, is_first=True)
        # The plan is left for `last`: no figure may wait for it.
        self._odds.shared = odds
        drawings = self._odds.drawings(now, advising.has_plan(now))
        yield from _drawn((region, draw) for region, draw in drawings if is_due(region))

    def last(self, now: Situation, odds: SharedOdds) -> Drawings:
        yield from advising.drawings(now, self._odds)
        yield from _drawn(self._odds.exact_drawings(now))
        yield from forecast.board_drawings(now, is_first=False)


def _dialog(now: Situation) -> h.Node:
    """The dialogs are a third of all the code, and are imported when one is first opened."""
    if not now.view.dialog:
        return None
    from . import dialogs

    return dialogs.after_a_head_start(now)


def _dialog_redrawings(now: Situation) -> Drawings:
    if now.view.dialog:
        from . import dialogs

        yield from dialogs.redrawings(now)


def _drawn(regions: Iterable[tuple[str, Drawing]]) -> Drawings:
    for region, draw in regions:
        work: Work[h.Node] = draw()
        node = yield from work
        yield region, node
