"""The headline figures of a scenario are put together here, and nowhere else."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from icepool import Die

from ..engine import Figure, Shot, Tally, Task, Work, exact, finish, quick
from ..text import exactly, tenths
from .base import Scenario

HEADLINE = ("p_hit", "mean_damage", "p_drop")
"""A target has these figures, cheapest first."""


@dataclass(frozen=True)
class TargetOdds:
    """Nothing is worked out until it is asked for. The `Fraction`s are exact."""

    shots: tuple[Shot, ...] = field(repr=False)
    target: int
    hp: int | None
    figures: dict[str, Figure] = field(default_factory=dict, compare=False)
    """It holds those of `HEADLINE` that have been worked out so far."""

    @property
    def names(self) -> tuple[str, ...]:
        """A target with no hit points has no chance to drop among its figures."""
        return HEADLINE[:-1] if self.hp is None else HEADLINE

    def figure(self, name: str) -> Work[Figure]:
        if name not in self.figures:
            self.figures[name] = yield from self._tasks[name].result()
        return self.figures[name]

    @property
    def p_hit(self) -> Fraction:
        return finish(self.figure("p_hit")).value

    @property
    def mean_damage(self) -> Fraction:
        return finish(self.figure("mean_damage")).value

    @property
    def p_drop(self) -> Fraction | None:
        return None if self.hp is None else finish(self.figure("p_drop")).value

    @property
    def tally(self) -> Tally:
        return finish(self.work_out_tally())

    @property
    def damage(self) -> Die[int]:
        """The action's total damage is given as an icepool die."""
        return self.tally.die()

    def mean_wounds(self) -> Work[float]:
        """Overkill does not count."""
        return self._wounds.result()

    def work_out_tally(self) -> Work[Tally]:
        return self._tally.result()

    def spread(self) -> Work[quick.Spread]:
        """The distribution is good enough to show, and far quicker than `tally`."""
        return self._spread.result()

    def as_dict(self) -> dict[str, Any]:
        tally = self.tally
        totals = {
            str(total): exactly(Fraction(weight, tally.denominator))
            for total, weight in enumerate(tally.weights)
            if weight
        }
        return {**{name: exactly(getattr(self, name)) for name in self.names}, "damage": totals}

    @cached_property
    def _tasks(self) -> dict[str, Task[Figure]]:
        return {
            name: Task(partial(_figure, name, self.shots, self.target, self.hp))
            for name in self.names
        }

    @cached_property
    def _tally(self) -> Task[Tally]:
        return Task(partial(exact.total_damage, self.shots, self.target))

    @cached_property
    def _wounds(self) -> Task[float]:
        return Task(partial(_mean_wounds, self.shots, self.target, self.hp))

    @cached_property
    def _spread(self) -> Task[quick.Spread]:
        return Task(partial(quick.Spread.of, self.shots, self.target))


def _figure(name: str, shots: tuple[Shot, ...], target: int, hp: int | None) -> Work[Figure]:
    if name == "p_hit":
        return Figure(exact.p_hit(shots, target))
    if name == "mean_damage":
        return Figure((yield from exact.mean_damage(shots, target)), tenths)
    assert hp is not None
    return (yield from quick.p_drop(shots, target, hp))


def _mean_wounds(shots: tuple[Shot, ...], target: int, hp: int | None) -> Work[float]:
    if hp is None or exact.most_damage(shots, target) <= hp:
        return float((yield from exact.mean_damage(shots, target)))
    short = yield from exact.total_damage(shots, target, below=hp)
    return float(short.mean + hp * (1 - short.chance))


class SharedOdds(dict[TargetOdds, TargetOdds]):
    """Scenarios that fire the same shots share the work."""

    def of(self, shots: tuple[Shot, ...], target: int, hp: int | None) -> TargetOdds:
        odds = TargetOdds(shots, target, hp)
        return self.setdefault(odds, odds)


@dataclass(frozen=True)
class Odds:
    scenario: Scenario
    targets: tuple[TargetOdds, ...]

    @classmethod
    def of(cls, scenario: Scenario, shared: SharedOdds | None = None) -> "Odds":
        """No figure is worked out yet."""
        shots, hit_points = scenario.plan.shots, scenario.plan.hit_points
        scenario.check_ac_known()
        make = TargetOdds if shared is None else shared.of
        return cls(scenario, tuple(make(shots, *target) for target in enumerate(hit_points)))

    @cached_property
    def chances(self) -> Mapping[str, Fraction]:
        return {chance.name: chance.value for chance in self.scenario.chances()}

    def fill_in(self) -> Work[None]:
        """Each target gets its `figures`, the cheapest of all targets first."""
        for name in HEADLINE:
            for target in self.targets:
                if name in target.names:
                    yield from target.figure(name)

    def figures(self) -> Iterator[Figure]:
        """Only those that have been worked out so far are yielded."""
        return (figure for target in self.targets for figure in target.figures.values())

    def as_dict(self) -> dict[str, Any]:
        plan = self.scenario.plan
        return {
            "to_hit": [shot.to_hit for shot in plan.shots],
            "rounds": plan.rounds,
            "targets": [target.as_dict() for target in self.targets],
            **{name: exactly(chance) for name, chance in self.chances.items()},
        }


def work_out(scenario: Scenario, shared: SharedOdds | None = None) -> Work[Odds]:
    odds = Odds.of(scenario, shared)
    yield from odds.fill_in()
    return odds
