"""A choice is followed through the later attacks of its turn, and each one's best move is noted."""

from collections import defaultdict
from itertools import groupby

from ...engine import Work
from .moves import Leg, Moment, PlanAct, PlanMove
from .next_steps import action_of
from .search import Lineup, Others, Search
from .turn_policy import AttackRule, LaterAttack, PlannedAttack, TurnPolicy

_Reached = dict[tuple[Leg | Moment, Lineup, Others], int]
"""Each position has a bit for every number of hit points that its first foe may have."""


def rest_of_turn(search: Search, first: PlanMove) -> Work[TurnPolicy]:
    layout, moves = search.layout, search.moves
    if first.act is not PlanAct.FIRE:
        return TurnPolicy()
    attacks: list[PlannedAttack] = []
    later = []

    def number_of(move: PlanMove) -> int | None:
        if move.act is not PlanAct.FIRE:
            return None
        action = action_of(move)
        if (attack := PlannedAttack(action.label, action.values, action.targets)) not in attacks:
            attacks.append(attack)
        return attacks.index(attack)

    hp, *behind = layout.hit_points
    firing: _Reached = {(first.then, layout.lineup, tuple(behind)): 1 << hp}
    while deciding := (yield from _fired(search, firing)):
        firing, rules = defaultdict(int), []
        for (now, lineup, others), possible in deciding.items():
            assert isinstance(now, Moment)
            picks = yield from search.picks(now, lineup, others)
            bands, least = list[tuple[int, int | None]](), 1
            for move, run in groupby(picks[1:]):
                count = len(list(run))
                if reached := possible & (((1 << count) - 1) << least):
                    bands.append((least if bands else 1, number_of(move)))
                    if move.act is PlanAct.FIRE:
                        firing[move.then, lineup, others] |= reached
                least += count
            seen = tuple(hp if hp > 0 else None for hp in others)
            rules.append(AttackRule(now.loaded, lineup, seen, tuple(bands)))
            limits = now.attacks_made, moves.usable(now), moves.safe_hp(now)
            yield
        later.append(LaterAttack(*limits, tuple(rules)))
    return TurnPolicy(layout.lineup, tuple(attacks), tuple(later))


def _fired(search: Search, firing: _Reached) -> Work[_Reached]:
    """It finds where these volleys can lead, if there is another attack to make in this turn."""
    deciding: _Reached = defaultdict(int)
    while firing:
        going, firing = firing, defaultdict(int)
        for (leg, lineup, others), possible in going.items():
            if isinstance(leg, Moment):
                _count_the_fallen(search, deciding, leg, lineup, others, possible)
                continue
            if isinstance(leg.then, Moment) and not leg.then.attacks_made:
                continue
            harm, place = leg.step.working, leg.step.place
            if place:
                for hp, _ in search.leaves(harm, others[place - 1], leg.safe_hp_after):
                    left = (*others[: place - 1], hp, *others[place:])
                    firing[leg.then, lineup, left] |= possible
            else:
                for total, _ in harm.chances:
                    can_drop = bool(possible & ((1 << total) - 1))
                    firing[leg.then, lineup, others] |= possible >> total | can_drop
            search.budget.work += len(harm.chances)
            if search.budget.is_pause_due():
                yield
    return deciding


def _count_the_fallen(
    search: Search, deciding: _Reached, now: Moment, lineup: Lineup, others: Others, possible: int
) -> None:
    rest = tuple(foe for foe, hp in zip(lineup[1:], others, strict=True) if hp)
    left, safe = search.moves.capped(now, tuple(filter(None, others))), search.moves.safe_hp(now)
    if standing := possible & ((1 << safe) - 1) & ~1 | bool(possible >> safe) << safe:
        deciding[now, (lineup[0], *rest), left] |= standing
    if possible & 1 and rest:
        for hp, _ in search.unseen.chances(left[0]):
            deciding[now, rest, left[1:]] |= 1 << min(hp, safe)
