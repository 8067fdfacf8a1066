"""Each way to make one attack, and what it deals, is read from scenarios."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from ...engine import Attack, Shot, Tally, Work, exact
from .budget import Budget
from .layout import Layout, ways_to_harm
from .rows import Harm

_SCENARIO_WORK = 250
_HARM_WORK = 300
_VOLLEY_BYTES = 1_000
_TOTAL_BYTES = 120


@dataclass(frozen=True, eq=False)
class VolleyStep:
    """A step is some shots at one foe, whose `place` is counted among those standing."""

    place: int
    rounds: int
    """These are paid as the step begins. An attack's first step pays for all of it."""
    working: Harm
    """It deals this if the gun still works afterwards."""
    stopping: Harm | None = None
    stoppage: str | None = None
    p_stoppage: Fraction = Fraction(0)


@dataclass(frozen=True)
class Volley:
    """A volley is all that is fired on one decision: an attack, or a sweep of several."""

    label: str
    values: Mapping[str, object]
    """These fields choose it."""
    targets: int
    steps: tuple[VolleyStep, ...]


class Volleys:
    """It makes a problem's volleys as they are needed."""

    def __init__(self, layout: Layout, budget: Budget) -> None:
        self._layout, self._budget = layout, budget
        self._made: dict[object, list[Volley]] = {}
        self._harms: dict[object, tuple[Harm, Harm | None]] = {}

    def of(
        self, stage: int, attack: int, prepared: str | None, lineup: tuple[int, ...]
    ) -> Work[list[Volley]]:
        """Those at the first foe of `lineup` come first, then those at the first two, and so on."""
        volleys = []
        for width in range(1, min(self._layout.widest, len(lineup)) + 1):
            key = (stage, attack, prepared, lineup[:width])
            if key not in self._made:
                self._made[key] = yield from self._make(*key)
            volleys += self._made[key]
        return volleys

    def _make(
        self, stage: int, attack: int, prepared: str | None, foes: tuple[int, ...]
    ) -> Work[list[Volley]]:
        whole = self._layout.scenarios[stage].at_targets(foes)
        values = whole.attack_values([attack])
        if prepared:
            values[self._layout.preparations[prepared]] = True
        volleys = []
        self._budget.work += _SCENARIO_WORK
        for option, chosen in ways_to_harm(whole.with_values(values), prepared):
            steps: list[VolleyStep] = []
            for each in chosen.plan.attacks:
                steps += yield from self._steps(each, foes)
            # The preparation is behind the shooter, so the option's own label would mislead.
            label = chosen.plan.attacks[0].label if prepared else option.label
            count = {"targets": len(foes)} if "targets" in chosen.live_fields else {}
            volleys.append(Volley(label, chosen.tactics() | count, len(foes), tuple(steps)))
            self._budget.work += _SCENARIO_WORK
            self._budget.volley_bytes += _VOLLEY_BYTES
            yield
        return volleys

    def _steps(self, attack: Attack, foes: Sequence[int]) -> Work[list[VolleyStep]]:
        groups: list[tuple[Shot, ...]] = [(shot,) for shot in attack.shots]
        if not any(shot.stoppage for shot in attack.shots):
            # Nothing can end the attack early, so each foe's shots are added up.
            by_foe = sorted(attack.shots, key=lambda shot: shot.target)
            groups = [tuple(shots) for _, shots in groupby(by_foe, lambda shot: shot.target)]
        steps: list[VolleyStep] = []
        for shots in groups:
            place, stoppage = shots[0].target, shots[0].stoppage
            key = (
                tuple(replace(shot, target=0) for shot in shots),
                self._layout.hit_points[foes[place]],
            )
            if key not in self._harms:
                self._harms[key] = yield from self._harm(*key)
            rounds = 0 if steps else attack.rounds
            condition = stoppage.condition if stoppage else None
            steps.append(
                VolleyStep(place, rounds, *self._harms[key], condition, exact.p_stoppage(shots))
            )
        return steps

    def _harm(self, shots: tuple[Shot, ...], hp: int) -> Work[tuple[Harm, Harm | None]]:
        """It gives what the shots deal, up to `hp`, if the gun goes on working and if it stops."""
        tally = yield from exact.total_damage(shots, 0, below=hp)
        stops = exact.p_stoppage(shots)
        weights = [weight * stops.denominator for weight in tally.weights]
        whole = tally.denominator * stops.denominator
        if overkill := whole - sum(weights):
            weights += [0] * (hp - len(weights)) + [overkill]
        bullets = sum(len(shot.worst_case) for shot in shots)
        self._budget.work += _HARM_WORK + len(weights) * (2 + bullets)
        self._budget.volley_bytes += len(weights) * _TOTAL_BYTES
        if not stops:
            return Harm.of(Tally(weights, whole)), None
        stopping = [0] * min(hp, shots[0].damage.highest) + [stops.numerator * tally.denominator]
        weights[len(stopping) - 1] -= stopping[-1]
        return Harm.of(Tally(weights, whole)), Harm.of(Tally(stopping, whole))
