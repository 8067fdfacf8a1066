"""Each moment of a plan offers some moves, and each move leads to another moment."""

from collections.abc import Iterator
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from ...combat.reloading import top_up
from ...engine import Work
from .budget import Budget
from .layout import Layout
from .problem import Problem
from .rows import fixed
from .volleys import Volley, Volleys, VolleyStep

_MOVE_WORK = 10
_MOVES_KEPT = 2_000


class PlanAct(Enum):
    FIRE = "fire"
    CLEAR = "clear"
    RELOAD = "reload"
    PREPARE = "prepare"
    """The turn is spent on starting a condition."""
    WAIT = "wait"
    """Nothing more is done in this turn."""


class Moment(NamedTuple):
    """A moment is all that a decision depends on, but for the foes."""

    stages: tuple[int, ...]
    """This turn and those to come have one each. There are none when the time is up."""
    attacks_made: int = 0
    loaded: int = 0
    spares: int | None = 0
    stoppage: str | None = None
    prepared: str | None = None


END = Moment(())


class Leg(NamedTuple):
    """A leg is one step of a volley, with what follows if the gun works and if it stops."""

    step: VolleyStep
    then: "Leg | Moment"
    stopped: Moment
    safe_hp: int
    """The attacks left when the volley began cannot get through this many hit points."""
    safe_hp_after: int
    """The same is true of this many, for this step's foe, once the step is over."""


class PlanMove(NamedTuple):
    act: PlanAct
    label: str
    then: Leg | Moment
    volley: Volley | None = None
    condition: str | None = None
    rounds: int = 0
    """The move fires this many on average. It is in fixed point, as is their `cost`."""
    cost: int = 0


def _ends_of(then: Leg | Moment) -> Iterator[Moment]:
    while isinstance(then, Leg):
        yield then.stopped
        then = then.then
    yield then


class Moves:
    def __init__(self, problem: Problem, layout: Layout, budget: Budget) -> None:
        self._layout, self._volleys = layout, Volleys(layout, budget)
        self._problem, self._scenario, self._budget = problem, problem.scenario, budget
        self._price = Fraction(str(problem.price)) / 100
        self._attacks = problem.scenario.attack_count
        self._conditions = problem.scenario.conditions()
        self._made: dict[tuple[Moment, tuple[int, ...]], list[PlanMove]] = {}
        self._bills: dict[tuple[VolleyStep, ...], tuple[int, int]] = {}

    def opening(self, turns: int) -> Moment:
        problem, scenario = self._problem, self._scenario
        made = problem.attacks_made
        ready = (key for key, name in self._layout.preparations.items() if getattr(scenario, name))
        stages, prepared = self._layout.stages[:turns], next(ready, None)
        if scenario.is_plain:
            return Moment(stages, made, prepared=prepared)
        return Moment(stages, made, scenario.loaded, problem.spares, problem.stoppage, prepared)

    def at(self, now: Moment, lineup: tuple[int, ...]) -> Work[list[PlanMove]]:
        """Their order settles ties: fire the fewest, then mend the gun, then wait."""
        key = (now, lineup[: self._layout.widest])
        if key not in self._made:
            firing = []
            if not now.stoppage:
                stage, attack = now.stages[0], now.attacks_made
                for volley in (yield from self._volleys.of(stage, attack, now.prepared, lineup)):
                    if move := self._fire(now, volley):
                        firing.append(move)
            moves = [*sorted(firing, key=lambda move: move.rounds), *self._others(now)]
            if len(self._made) * len(moves) > _MOVES_KEPT:
                self._made.clear()
            self._made[key] = moves
            self._budget.work += _MOVE_WORK * len(moves)
        return self._made[key]

    def later_moments(self, turns: int) -> Work[set[Moment]]:
        """A plan of so many turns has a choice to make at these later moments, if no foe drops."""
        found, waiting = set[Moment](), [self.opening(turns)]
        while waiting:
            for move in (yield from self.at(waiting.pop(), self._layout.lineup)):
                for now in _ends_of(move.then):
                    if now.stages and now not in found:
                        found.add(now)
                        waiting.append(now)
            if self._budget.is_pause_due():
                yield
        return found

    def safe_hp(self, now: Moment) -> int:
        """The attacks left cannot get through this many hit points."""
        return (len(now.stages) * self._attacks - now.attacks_made) * self._layout.most_damage + 1

    def usable(self, now: Moment) -> int:
        """The attacks left can fire no more rounds than this."""
        return (len(now.stages) * self._attacks - now.attacks_made) * self._layout.most_rounds

    def capped(self, now: Moment, hit_points: tuple[int, ...]) -> tuple[int, ...]:
        """All hit points that the attacks left cannot get through are alike."""
        safe = self.safe_hp(now)
        if max(hit_points, default=0) <= safe:
            return hit_points
        return tuple(min(hp, safe) for hp in hit_points)

    def _fire(self, now: Moment, volley: Volley) -> PlanMove | None:
        loads, loaded = [], now.loaded
        for step in volley.steps:
            if step.rounds > loaded:
                break
            loaded -= step.rounds
            loads.append(loaded)
        steps, made = volley.steps[: len(loads)], now.attacks_made + 1
        # A sweep that cannot be fed as far as its last foe is just a narrower one.
        if len({step.place for step in steps}) < volley.targets:
            return None
        then: Leg | Moment
        if made < self._attacks:
            then = self._moment(now.stages, made, loaded, now.spares)
        else:
            then = self._moment(now.stages[1:], 0, loaded, now.spares)
        safe, safe_after, fired_at_later = self.safe_hp(now), self.safe_hp(then), set()
        for step, left in zip(reversed(steps), reversed(loads), strict=True):
            stopped = END
            if step.stopping:
                stopped = self._moment(now.stages[1:], 0, left, now.spares, step.stoppage)
            then = Leg(
                step, then, stopped, safe, safe if step.place in fired_at_later else safe_after
            )
            fired_at_later.add(step.place)
        return PlanMove(PlanAct.FIRE, volley.label, then, volley, None, *self._bill(steps))

    def _bill(self, steps: tuple[VolleyStep, ...]) -> tuple[int, int]:
        """It gives the mean rounds and their cost. Only the attacks made are paid for."""
        if steps not in self._bills:
            working, rounds = Fraction(1), Fraction(0)
            for step in steps:
                rounds += working * step.rounds
                working *= 1 - step.p_stoppage
            self._bills[steps] = fixed(rounds), fixed(rounds * self._price)
        return self._bills[steps]

    def _others(self, now: Moment) -> list[PlanMove]:
        scenario, (stages, made, loaded, spares, stoppage, prepared) = self._scenario, now

        def after(turns: int, loaded: int, spares: int | None) -> Moment:
            return self._moment(
                stages[turns:], 0, loaded, spares, None, None if turns else prepared
            )

        wait = self._moment(stages[1:], 0, loaded, spares, stoppage)
        moves = [PlanMove(PlanAct.WAIT, "Stop" if made else "Wait", wait)]
        if made:
            return moves
        if stoppage:
            label = self._conditions[stoppage].stop or "Clear the gun"
            then = after(scenario.clear_turns, loaded, spares)
            return [PlanMove(PlanAct.CLEAR, label, then, condition=stoppage), *moves]
        for name in self._layout.preparations:
            then = self._moment(stages[1:], 0, loaded, spares, None, name)
            label = self._conditions[name].start or name
            moves.append(PlanMove(PlanAct.PREPARE, label, then, condition=name))
        if loaded < scenario.capacity and spares != 0:
            then = after(scenario.reload_turns, *top_up(scenario.capacity, loaded, spares))
            is_top_up = loaded >= self._layout.fewest_rounds
            moves.insert(len(moves) if is_top_up else 0, PlanMove(PlanAct.RELOAD, "Reload", then))
        return moves

    def _moment(
        self,
        stages: tuple[int, ...],
        made: int,
        loaded: int,
        spares: int | None,
        stoppage: str | None = None,
        prepared: str | None = None,
    ) -> Moment:
        """One moment stands for all whose loads and spares the turns left cannot tell apart."""
        if not stages:
            return END
        scenario, most = self._scenario, self._layout.most_rounds
        if not made:
            # What is free can do no harm, so it is always done.
            stoppage = stoppage if scenario.clear_turns else None
            if not stoppage and not scenario.reload_turns:
                loaded, spares = top_up(scenario.capacity, loaded, spares)
        usable = (len(stages) * self._attacks - made) * most
        whole_turns = len(stages) - bool(made or not (scenario.reload_turns or stoppage))
        drawn = min(
            (whole_turns - scenario.reload_turns) * self._attacks * most,
            whole_turns // (scenario.reload_turns + 1) * scenario.capacity,
        )
        if loaded >= usable or drawn <= 0:
            loaded, spares = min(loaded, usable), 0
        elif spares is not None and spares >= drawn:
            spares = None
        return Moment(stages, made, loaded, spares, stoppage, prepared)
