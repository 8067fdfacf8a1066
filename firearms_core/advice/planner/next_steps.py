"""The plan's second move depends on the outcome of its first, and is cut to a few lines."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ...engine import Work
from .moves import Leg, Moment, PlanAct, PlanMove
from .results import CLOSE_IN, NextStep, PlanAction
from .rows import ONE
from .search import Search

MOST_BANDS = 3
_OUTCOMES_PER_SLICE = 200

_NextPick = tuple[str, bool]
"""It holds an action's label, and whether that is taken in the same turn."""


@dataclass
class _HpBand:
    """A band holds the outcomes up to some hit points left, and the chance of each pick in them."""

    most_hp: int
    chances: dict[_NextPick, float]

    @property
    def chance(self) -> float:
        return sum(self.chances.values())

    @property
    def likeliest(self) -> _NextPick:
        return max(self.chances, key=self.chances.__getitem__)


def action_of(move: PlanMove) -> PlanAction:
    if move.volley is None:
        return PlanAction(move.act, move.label, {}, condition=move.condition)
    targets = move.volley.targets
    is_sweep = sum(step.rounds > 0 for step in move.volley.steps) > 1
    spread = f" at each of {targets} foes" if is_sweep else f" split between {targets} foes"
    label = move.label + spread * (targets > 1)
    return PlanAction(move.act, label, move.volley.values, targets)


def next_steps(
    search: Search, opening: Moment, first: PlanMove, may_close_in: bool
) -> Work[tuple[NextStep, ...]]:
    layout = search.layout
    actions: dict[str, PlanAction] = {}
    groups: dict[tuple[str, int], dict[int, _HpBand]] = defaultdict(dict)
    outcomes = _outcomes(search, first.then, layout.hit_points, 1.0)
    for number, (now, hit_points, chance) in enumerate(outcomes):
        if number % _OUTCOMES_PER_SLICE == 0:
            yield
        lineup = tuple(foe for foe, hp in zip(layout.lineup, hit_points, strict=True) if hp)
        if not lineup or not now.stages:
            continue
        action = action_of((yield from search.pick(now, lineup, tuple(filter(None, hit_points)))))
        is_same_turn = now.stages == opening.stages
        if action.act is PlanAct.WAIT and now.loaded < layout.fewest_rounds:
            # The search forgets spares that its last turns could not fire.
            if opening.spares == 0 or first.act is PlanAct.RELOAD:
                continue
            action, is_same_turn = PlanAction(PlanAct.RELOAD, "Reload", {}), False
        elif (now.stages[0], lineup[0]) not in layout.in_reach and first.act is not PlanAct.WAIT:
            action = CLOSE_IN if may_close_in and action.act is PlanAct.WAIT else action
        pick = actions.setdefault(action.label, action).label, is_same_turn
        stoppage = now.stoppage if now.stoppage != opening.stoppage else None
        dropped = 0 if stoppage else hit_points.count(0)
        hp = 0 if stoppage or dropped else hit_points[0]
        chances = groups[stoppage or "", dropped].setdefault(hp, _HpBand(hp, {})).chances
        chances[pick] = chances.get(pick, 0) + chance
    steps = []
    for stoppage, dropped in sorted(groups, key=lambda group: (not group[0], -group[1])):
        by_hp = groups[stoppage, dropped]
        bands = _fewest([by_hp[hp] for hp in sorted(by_hp)])
        for band in bands:
            label, is_same_turn = band.likeliest
            most_hp = None if band is bands[-1] else band.most_hp
            figures = dropped, stoppage or None, most_hp, len(band.chances) == 1
            steps.append(NextStep(actions[label], band.chance, is_same_turn, *figures))
    return tuple(steps)


def _outcomes(
    search: Search, then: Leg | Moment, hit_points: tuple[int, ...], chance: float
) -> Iterator[tuple[Moment, tuple[int, ...], float]]:
    """The first foe still standing has its hit points spelt out in each."""
    if not isinstance(then, Leg):
        first = next((place for place, hp in enumerate(hit_points) if hp), 0)
        for hp, share in search.unseen.chances(hit_points[first]):
            yield then, (*hit_points[:first], hp, *hit_points[first + 1 :]), chance * share / ONE
        return
    place = then.step.place
    for harm, following in (then.step.working, then.then), (then.step.stopping, then.stopped):
        if harm is not None and (isinstance(following, Leg) or following.stages):
            behind = place and search.leaves(harm, hit_points[place], then.safe_hp_after)
            for hp, share in behind or harm.leaves(hit_points[place]).items():
                left = (*hit_points[:place], hp, *hit_points[place + 1 :])
                yield from _outcomes(search, following, left, chance * share / ONE)


def _fewest(bands: list[_HpBand]) -> list[_HpBand]:
    """Neighbours that agree are joined, and then the rarest band goes to a neighbour, and so on."""
    while True:
        bands = [_joined(list(run)) for _, run in groupby(bands, lambda band: band.likeliest)]
        if len(bands) <= MOST_BANDS:
            return bands
        rarest = min(range(len(bands)), key=lambda at: bands[at].chance)
        start = min(rarest, len(bands) - 2)
        bands[start : start + 2] = [_joined(bands[start : start + 2])]


def _joined(bands: list[_HpBand]) -> _HpBand:
    chances: dict[_NextPick, float] = defaultdict(float)
    for band in bands:
        for pick, chance in band.chances.items():
            chances[pick] += chance
    return _HpBand(bands[-1].most_hp, chances)
