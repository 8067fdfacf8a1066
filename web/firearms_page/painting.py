"""After an event the headline numbers are redrawn at once, and all else in slices."""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple, Protocol

import htpy as h

from firearms_core.engine import Work
from firearms_core.scenario import Odds, OddsRanges, SharedOdds

from .calculator import answer, dice, form, status, unknown_ac, workings
from .shell.drawing import Drawings
from .shell.situation import Situation
from .widgets.controls import markup

SLICE_SECONDS = 0.012
# The headline is worth a longer first slice: it saves drawing it twice.
FIRST_SLICE_SECONDS = 0.03

PAINT = "paint"
"""A drawing yields this to end a slice, however short it has been."""

PaintSteps = Generator[str | None, None, None]


class Extras(Protocol):
    """The full page has these regions, and an embed lacks them."""

    def inputs(self, now: Situation) -> dict[str, Hashable]:
        """Each slow region depends on just this, and is stale until it is drawn from it."""

    def controls(self, now: Situation) -> Drawings: ...
    def slow(self, now: Situation, odds: SharedOdds, is_due: Callable[[str], bool]) -> Drawings: ...
    def last(self, now: Situation, odds: SharedOdds) -> Drawings: ...


class LateExtras(NamedTuple):
    """The extras are loaded once the first answer has been painted."""

    load: Callable[[], Extras]
    load_actions: Callable[[], None]
    """It registers the actions that loading the extras does not."""
    slow_regions: tuple[str, ...]


@dataclass
class Painter:
    """Each slice gives the regions whose HTML has changed."""

    late: LateExtras | None = None
    extras: Extras | None = None
    on_screen: dict[str, str] = field(default_factory=dict)
    _waiting: dict[str, Callable[[], h.Node]] = field(default_factory=dict)
    _steps: PaintSteps | None = None
    _wanted: dict[str, Hashable] = field(default_factory=dict)
    _drawn: dict[str, Hashable] = field(default_factory=dict)
    _shared: SharedOdds = field(default_factory=SharedOdds)
    _ranges: OddsRanges | None = None
    """These stand in for the odds while an AC is unknown."""

    def start(self, now: Situation) -> dict[str, Any]:
        self._note_inputs(now)
        self._steps = self._redraw(now)
        return self.next_slice(FIRST_SLICE_SECONDS)

    def next_slice(self, seconds: float = SLICE_SECONDS) -> dict[str, Any]:
        deadline = perf_counter() + seconds
        pause = None
        for pause in self._steps or ():
            if pause == PAINT or perf_counter() > deadline:
                break
        else:
            self._steps = None
        drawn = {region: str(markup(draw())) for region, draw in self._waiting.items()}
        changed = {
            region: html for region, html in drawn.items() if self.on_screen.get(region) != html
        }
        self.on_screen |= changed
        stale = [region for region, key in self._wanted.items() if self._drawn.get(region) != key]
        self._waiting.clear()
        return {
            "regions": changed,
            "stale": stale,
            "more": self._steps is not None,
            "paintFirst": pause == PAINT,
            "controlsDrawn": "turn" in drawn,
        }

    def load_extras(self) -> None:
        if self.late and not self.extras:
            self.extras = self.late.load()

    def _note_inputs(self, now: Situation) -> None:
        self._wanted = {"workings": now.link}
        if self.extras:
            self._wanted |= self.extras.inputs(now)
        elif self.late:
            self._wanted |= dict.fromkeys(self.late.slow_regions, "not loaded")

    def _put(self, region: str, node: h.Node) -> None:
        html = markup(node)
        self._waiting[region] = lambda: html
        if region in self._wanted:
            self._drawn[region] = self._wanted[region]

    def _redraw(self, now: Situation) -> PaintSteps:
        odds = self._odds(now)
        self._put("trigger", answer.trigger(now))
        is_unknown = now.plan is not None and now.form.has_unknown_ac
        self._ranges = OddsRanges(now.scenario) if now.scenario and is_unknown else None
        headline = _headline(odds or self._ranges)
        is_done = yield from self._refine(now, odds, headline, patience=FIRST_SLICE_SECONDS)
        yield PAINT
        yield from self._the_rest(now)
        if not is_done:
            yield from self._refine(now, odds, headline, patience=None)
        self._put("workings", workings.workings(now, odds))
        self._put("spoken", answer.spoken(odds))
        yield PAINT
        # A heavy action's exact fractions come after all that is on screen, unless they are.
        if "exact" in now.view.shown:
            yield from self._exact_headline(now, odds)
        if self.extras:
            yield from self._put_all(self.extras.slow(now, self._shared, self._is_due), PAINT)
        yield from self._exact_headline(now, odds)
        if self.extras:
            yield from self._put_all(self.extras.last(now, self._shared))

    def _odds(self, now: Situation) -> Odds | None:
        """The headline's odds keep whatever is known of them from earlier redraws."""
        if now.scenario is None or now.plan is None or now.scenario.has_unknown_ac:
            return None
        odds = Odds.of(now.scenario, self._shared)
        # Only these are kept, or every keystroke would leave its sums behind.
        self._shared = SharedOdds({target: target for target in odds.targets})
        return odds

    def _is_due(self, region: str) -> bool:
        return self._drawn.get(region) != self._wanted[region]

    def _put_all(self, drawings: Drawings, after_each: str | None = None) -> PaintSteps:
        for drawing in drawings:
            if drawing:
                self._put(*drawing)
            if after_each or not drawing:
                yield drawing and after_each

    def _refine(
        self, now: Situation, odds: Odds | None, work: Work[None], patience: float | None
    ) -> Generator[None, None, bool]:
        """It draws the figures so far at the end of each slice, and says whether all are in."""
        deadline = None if patience is None else perf_counter() + patience
        while True:
            self._put_figures(now, odds)
            if next(work, "done") == "done":
                return True
            if deadline is None:
                yield
            elif perf_counter() > deadline:
                return False

    def _exact_headline(self, now: Situation, odds: Odds | None) -> PaintSteps:
        if odds and (lacking := [figure for figure in odds.figures() if figure.known is None]):
            for figure in lacking:
                yield from figure.work_out()
            self._put_figures(now, odds)
            self._put("workings", workings.workings(now, odds))
            yield PAINT

    def _put_figures(self, now: Situation, odds: Odds | None) -> None:
        ranges = self._ranges
        self._waiting["headline"] = lambda: answer.headline(now, odds, ranges)
        self._waiting["own-results"] = lambda: (
            unknown_ac.own_results(now, ranges) if ranges else status.own_results(now, odds)
        )

    def _the_rest(self, now: Situation) -> PaintSteps:
        self._put("messages", status.messages(now))
        self._put("last-roll", dice.last_roll(now))
        self._put("turn", status.turn_buttons(now))
        for region, node in form.regions(now).items():
            self._put(region, node)
        if self.late and not self.extras:
            yield PAINT
            self.load_extras()
            self._note_inputs(now)
        if self.extras:
            yield from self._put_all(self.extras.controls(now))


def _headline(odds: Odds | OddsRanges | None) -> Work[None]:
    if odds:
        yield from odds.fill_in()
