"""A comparison sets every way to fire a gun side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..engine import Figure, Work
from ..scenario import HEADLINE, Scenario, SharedOdds
from .pin_names import pin_names
from .rows import OptionRow, work_out_row
from .verdict import Verdict, judge
from .ways import pinned_way, ways_to_fire

TURNS = 4


@dataclass(frozen=True)
class Comparison:
    options: tuple[OptionRow, ...]
    pins: tuple[OptionRow, ...]
    verdict: Verdict

    def all_figures(self) -> Iterator[Figure]:
        """Once these are worked out, `as_dict()` takes no time."""
        return (figure for row in self.options + self.pins for figure in row.all_figures())

    def as_dict(self) -> dict[str, Any]:
        return {
            "options": [row.as_dict() for row in self.options],
            "pins": [row.as_dict() for row in self.pins],
            "verdict": self.verdict.as_dict(),
        }


def compare_options(
    scenario: Scenario,
    pins: Sequence[Scenario] = (),
    turns: int = TURNS,
    shared: SharedOdds | None = None,
    next_turn: Scenario | None = None,
) -> Work[Comparison]:
    """`turns` is how far `down_by_turn` looks ahead; at 0 it is left out."""
    shared = SharedOdds() if shared is None else shared
    counts = scenario.target_count > 1
    options: list[OptionRow] = []
    cheapest: dict[object, list[OptionRow]] = {}
    for way in ways_to_fire(scenario, next_turn):
        row = yield from work_out_row(way, counts, turns, shared)
        alike = cheapest.setdefault(_one_action(row), [])
        if not row.present and any(_adds_nothing(row, earlier) for earlier in alike):
            row = replace(row, folded=True)
        else:
            alike.append(row)
        options.append(row)
        yield
    # The units are how the whole table is shown, and no difference between its rows.
    pins = [pin.with_values({"units": scenario.units}) for pin in pins]
    pinned = []
    for pin, name in zip(pins, pin_names(pins, scenario), strict=True):
        pin_counts = counts or pin.target_count > 1
        pinned.append((yield from work_out_row(pinned_way(pin, name), pin_counts, turns, shared)))
    return Comparison(tuple(options), tuple(pinned), judge(options, pinned))


def _one_action(row: OptionRow) -> object:
    """The chance to drop may not be exact yet, but the figures beside it are."""
    hit, mean, drop = map(row.figures.get, HEADLINE)
    return hit and hit.value, mean and mean.value, drop and drop.text, row.chances


def _adds_nothing(row: OptionRow, earlier: OptionRow) -> bool:
    # Preparing for a target that is getting away can pay later even where it does not pay now.
    turns = zip(row.turns, earlier.turns, strict=True)
    return (
        earlier.rounds <= row.rounds
        and earlier.way.costs_turn <= row.way.costs_turn
        and all(later.rank <= sooner.rank for later, sooner in turns)
    )
