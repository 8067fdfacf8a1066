"""A row has the figures of one way of firing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from ..combat import outlook
from ..engine import Figure, Shot, Work
from ..reading import link
from ..scenario import Chance, Odds, Option, Scenario, SharedOdds, work_out
from ..text import exactly, hundredths, tenths
from .ways import Way

TOTALS = {"p_hit": "mean_hit", "mean_damage": "total_damage", "p_drop": "mean_dropped"}
"""Each headline figure takes this name when it is added up over several targets."""


@dataclass(frozen=True)
class OptionRow:
    """The `Fraction`s are exact, are the first target's, and are worked out when asked for."""

    way: Way
    odds: Odds
    counts: bool
    """Its `figures` are added up over the targets: the mean number hit, and so on."""
    figures: Mapping[str, Figure]
    """A table shows these: those of `HEADLINE` that it has, and `damage_per_round`."""
    own_chances: tuple[Chance, ...]
    turns: tuple[Figure, ...]
    """Each is the chance that the first target is down by the end of a turn."""
    folded: bool = False
    """An option that costs no more gives the same odds."""

    @property
    def option(self) -> Option:
        return self.way.option

    @property
    def scenario(self) -> Scenario:
        """A shot that costs a turn is given as it is fired, after that turn."""
        return self.odds.scenario

    @property
    def present(self) -> bool:
        return self.way.present

    @property
    def pinned(self) -> bool:
        return self.way.pinned

    @property
    def rounds(self) -> int:
        return self.scenario.plan.rounds

    @property
    def p_hit(self) -> Fraction:
        return self.odds.targets[0].p_hit

    @property
    def mean_damage(self) -> Fraction:
        return self.odds.targets[0].mean_damage

    @property
    def p_drop(self) -> Fraction | None:
        return self.odds.targets[0].p_drop

    @property
    def damage_per_round(self) -> Fraction | None:
        """It counts all the targets. A plain attack spends no rounds, and has none."""
        return self.figures["damage_per_round"].value if self.rounds else None

    @property
    def chances(self) -> tuple[tuple[str, Fraction], ...]:
        return tuple((c.name, c.value) for c in self.own_chances if not c.variant_of)

    @property
    def down_by_turn(self) -> tuple[Fraction, ...] | None:
        return tuple(turn.value for turn in self.turns) or None

    def all_figures(self) -> Iterator[Figure]:
        """Once these are worked out, `as_dict()` takes no time."""
        yield from (*self.odds.figures(), *self.figures.values(), *self.turns)

    def as_dict(self) -> dict[str, Any]:
        totals = {TOTALS[name]: self.figures[name] for name in TOTALS if name in self.figures}
        figures = {
            "p_hit": self.p_hit,
            "mean_damage": self.mean_damage,
            "damage_per_round": self.damage_per_round,
            "p_drop": self.p_drop,
            **{name: total.value for name, total in totals.items() if self.counts},
            **dict(self.chances),
        }
        turns = {"down_by_turn": [exactly(turn.value) for turn in self.turns]} if self.turns else {}
        return {
            "label": self.option.label,
            "scenario": link.written(self.scenario),
            "aimed": self.option.preparation is not None,
            "costs_turn": self.way.costs_turn,
            "present": self.present,
            "folded": self.folded,
            "to_hit": [shot.to_hit for shot in self.scenario.plan.shots],
            "rounds": self.rounds,
            **{name: exactly(value) for name, value in figures.items() if value is not None},
            **turns,
        }


def work_out_row(way: Way, counts: bool, turns: int, shared: SharedOdds) -> Work[OptionRow]:
    odds = yield from work_out(way.fired, shared)
    figures = {}
    for name in TOTALS:
        if figure := (yield from over_targets(odds, name, counts)):
            figures[name] = figure
    if rounds := odds.scenario.plan.rounds:
        figures["damage_per_round"] = Figure(figures["mean_damage"].value / rounds, tenths)
    down: list[Figure] = []
    if (hp := odds.targets[0].hp) is not None:
        for shots in _fired_by_turn(way, turns):
            down.append((yield from shared.of(shots, 0, hp).figure("p_drop")))
    return OptionRow(way, odds, counts, figures, tuple(odds.scenario.chances()), tuple(down))


def over_targets(odds: Odds, name: str, counts: bool) -> Work[Figure | None]:
    """There is no figure for the number dropped unless every target has hit points."""
    parts = []
    for target in odds.targets:
        if name not in target.names:
            return None
        parts.append((yield from target.figure(name)))
    if not counts:
        return parts[0]
    return (yield from Figure.total(parts, tenths if name == "mean_damage" else hundredths))


def _fired_by_turn(way: Way, turns: int) -> Iterator[tuple[Shot, ...]]:
    """This gives all the shots so far, at the end of each turn of keeping to one way.

    Nothing is reloaded, and an option that needs a preparation needs it before each further shot.
    """
    first, is_preparing = way.declared, way.costs_turn
    tactics, loaded = first.tactics(), first.loaded
    fired: Sequence[Shot] = ()
    for turn in islice(chain([first], outlook.later_turns_of(first, first.target_count)), turns):
        scenario = turn if turn is first else turn.with_values({**tactics, "loaded": loaded})
        if fires := not is_preparing and scenario.can_fire():
            fired, loaded = (*fired, *scenario.plan.shots), loaded - scenario.plan.rounds
        yield tuple(fired)
        # A shooter whose target is out of reach keeps ready until it is back.
        is_preparing = fires and way.option.preparation is not None
