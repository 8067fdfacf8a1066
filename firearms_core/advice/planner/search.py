"""A dynamic programme finds what the best play brings from any position.

A position's figures are what is still to be gained there. They are one row, over the hit points of
the first foe standing. Each is worked out once, by a generator that yields the other positions it
needs and is sent their rows.
"""

from collections.abc import Callable, Generator
from itertools import compress, count
from math import isqrt
from typing import Any

from ...engine import Work
from . import rows
from .budget import ENTRY_BYTES, MAX_BYTES, Budget, OverBudget
from .layout import Layout
from .moves import Leg, Moment, Moves, PlanMove
from .problem import MAX_TURNS
from .recent import Recent
from .rows import ONE, POINT, Harm, HpRow, Places
from .solved import Solved
from .unseen import HpChances, UnseenWounds

Lineup = tuple[int, ...]
"""It lists the foes standing, in order."""
Others = tuple[int, ...]
"""It has the hit points of all of them but the first."""

Measure = int
"""It is one of these, plus how many of the last turns it leaves out. `SCORE` leaves out none."""
SCORE, WOUNDS, ROUNDS, MEAN_DOWN, ALL_DOWN = range(0, 5 * MAX_TURNS, MAX_TURNS)

Need = tuple[Callable[..., "RowTask"], Measure, Any, Lineup, Others]
RowTask = Generator[Need | None, Any, HpRow]

_TASK_WORK = 4
_FEW_POSITIONS = 500
# A position has an entry for its score, one for its best moves, and one for the measure in hand.
_POSITION_BYTES = 3 * ENTRY_BYTES


class Search:
    """In a search that `is_narrowed`, only the opening move may split its fire."""

    def __init__(self, layout: Layout, moves: Moves, budget: Budget, is_narrowed: bool) -> None:
        self.layout, self.moves, self.budget, self.is_narrowed = layout, moves, budget, is_narrowed
        self.unseen = UnseenWounds()
        self._hit_points, self._work_before = layout.hit_points, budget.work
        self._solved = Solved(budget, SCORE)
        self._picks: dict[tuple[Moment, Lineup, Others], Places] = {}
        self._distinct_picks: dict[Places, Places] = {}
        self._recent = Recent(budget)

    def after(self, measure: Measure, now: Moment, move: PlanMove) -> Work[int]:
        """It gives a figure of the best play that opens with `move`, before paying for it."""
        lineup, (hp, *others) = self.layout.lineup, self.moves.capped(now, self._hit_points)
        slots = self._slots(now, lineup)
        row = yield from self._solve(self._play(measure, move, lineup, tuple(others), slots))
        return rows.at(row, hp)

    def pick(self, now: Moment, lineup: Lineup, hit_points: tuple[int, ...]) -> Work[PlanMove]:
        """The position's score must be known already."""
        hp, *others = self.moves.capped(now, hit_points)
        moves = yield from self._moves_at(now, lineup)
        picks = self._picks[now, lineup, (*others,)]
        return next(moves[number] for number, flags in picks if flags[hp])

    def picks(self, now: Moment, lineup: Lineup, others: Others) -> Work[list[PlanMove]]:
        """It gives the best move for each slot of a row."""
        moves = yield from self._moves_at(now, lineup)
        best = moves[:1] * self._slots(now, lineup)
        for number, flags in self._picks[now, lineup, others]:
            for hp in compress(count(), flags):
                best[hp] = moves[number]
        return best

    def leaves(self, harm: Harm, hp: int, safe_hp: int) -> HpChances:
        """It lists what `harm` may leave of a foe behind the first, as this search sees it."""
        return (self.unseen if self.is_narrowed else self._recent).leaves(harm, hp, safe_hp)

    def check_room(self, turns: int) -> Work[None]:
        """It raises `OverBudget` at once for a plan that would only end in that after seconds.

        Each new moment is taken to have as many positions as those solved so far have on average,
        and to take as much work. It has more, so this gives up only on a plan that is too large.
        """
        budget, positions = self.budget, len(self._picks)
        if positions < _FEW_POSITIONS:
            return
        solved = {now for now, _, _ in self._picks}
        growth = len((yield from self.moves.later_moments(turns)) - solved) / len(solved)
        lasting = budget.all_bytes - self._solved.forgettable_bytes
        work = budget.work + growth * (budget.work - self._work_before)
        if lasting + growth * positions * _POSITION_BYTES > MAX_BYTES or work > budget.most_work:
            raise OverBudget

    def _moves_at(self, now: Moment, lineup: Lineup) -> Work[list[PlanMove]]:
        """A narrowed search is offered fire at the first foe alone."""
        return self.moves.at(now, lineup[:1] if self.is_narrowed else lineup)

    def _slots(self, now: Moment, lineup: Lineup) -> int:
        """A row's last slot speaks for any more hit points."""
        return min(self._hit_points[lineup[0]], self.moves.safe_hp(now)) + 1

    def _solve(self, first: RowTask) -> Work[HpRow]:
        """It keeps a stack of its own, as a browser's is too shallow for a long plan."""
        budget = self.budget
        tasks, needs = [first], list[Need]()
        row: HpRow | None = None
        while True:
            try:
                need = tasks[-1].send(row)
            except StopIteration as done:
                tasks.pop()
                if not tasks:
                    return int(done.value)
                row = self._keep(needs.pop(), done.value)
            else:
                row = None if need is None else self._known(need)
                if need is None:
                    yield
                elif row is None:
                    needs.append(need)
                    tasks.append(need[0](self, *need[1:]))
                    budget.work += _TASK_WORK
            budget.work += 1
            if budget.is_pause_due():
                yield

    def _known(self, need: Need) -> HpRow | None:
        if need[0] is Search._decide:
            return self._solved.get(need[1], need)
        return self._recent.table(need[:-1]).get(need[-1])

    def _keep(self, need: Need, row: HpRow) -> HpRow:
        if need[0] is not Search._decide:
            return self._recent.keep(self._recent.table(need[:-1]), need[-1], row)
        return self._solved.keep(need[1], need, row)

    def _decide(self, measure: Measure, now: Moment, lineup: Lineup, others: Others) -> RowTask:
        """The shooter has a choice to make here. Slot 0 is left empty."""
        if len(now.stages) <= measure % MAX_TURNS:
            return 0
        if measure == SCORE:
            return (yield from self._choose(now, lineup, others))
        slots, row = self._slots(now, lineup), 0
        moves = yield from self._moves_at(now, lineup)
        for number, flags in self._picks[now, lineup, others]:
            move = moves[number]
            following = yield from self._play(measure, move, lineup, others, slots)
            if ROUNDS <= measure < MEAN_DOWN and move.rounds:
                following += rows.filled(move.rounds, slots)
            row += rows.only(following, flags)
            self.budget.work += 3 + slots // 12
        return row - rows.at(row, 0)

    def _choose(self, now: Moment, lineup: Lineup, others: Others) -> RowTask:
        moves = yield from self._moves_at(now, lineup)
        slots, scores = self._slots(now, lineup), []
        for move in moves:
            scores.append((yield from self._play(SCORE, move, lineup, others, slots)))
        best, places = rows.best_of(scores, [move.cost for move in moves], slots)
        if places not in self._distinct_picks:
            self.budget.kept_bytes += len(places) * (slots + ENTRY_BYTES)
        self._picks[now, lineup, others] = self._distinct_picks.setdefault(places, places)
        self.budget.work += len(moves) * (2 + slots // 16)
        self.budget.kept_bytes += ENTRY_BYTES
        return best - rows.at(best, 0)

    def _play(
        self, measure: Measure, move: PlanMove, lineup: Lineup, others: Others, slots: int
    ) -> RowTask:
        """The row of a whole volley is rarely needed twice, and so is not kept."""
        if isinstance(move.then, Leg):
            return (yield from self._fire(measure, move.then, lineup, others))
        row = yield Search._decide, measure, move.then, lineup, self.moves.capped(move.then, others)
        return rows.extended(row, self._slots(move.then, lineup), slots)

    def _fire(self, measure: Measure, leg: Leg, lineup: Lineup, others: Others) -> RowTask:
        step, total = leg.step, 0
        slots = min(self._hit_points[lineup[0]], leg.safe_hp) + 1
        for harm, then in (step.working, leg.then), (step.stopping, leg.stopped):
            if harm is None:
                continue
            task = Search._fire if isinstance(then, Leg) else Search._count
            spelt = slots if isinstance(then, Leg) else self._slots(then, lineup)
            known = self._recent.table((task, measure, then, lineup))
            if step.place == 0:
                if (after := known.get(others)) is None:
                    after = yield task, measure, then, lineup, others
                total += self._product(harm, rows.extended(after, spelt, slots))
                total += harm.wounds_row(slots) if measure < ROUNDS else 0
                continue
            at, mean = step.place - 1, 0
            left, leaves = list(others), self.leaves(harm, others[at], leg.safe_hp_after)
            for left[at], chance in leaves:
                if (after := known.get(tuple(left))) is None:
                    after = yield task, measure, then, lineup, tuple(left)
                mean += chance * after
            total += rows.extended(mean, spelt, slots)
            if measure < ROUNDS:
                total += rows.filled(self.unseen.wounds(harm, others[at]), slots)
            self.budget.work += 4 + len(leaves) * (1 + rows.length(total) // 32)
        return rows.rescaled(total, slots)

    def _product(self, harm: Harm, after: HpRow) -> HpRow:
        """This step is slow, and loads that differ often lead to one row, so it is kept."""
        self.budget.work += 3 + rows.length(after) // 32
        if (product := (known := self._recent.table(harm)).get(after)) is None:
            product = self._recent.keep(known, after, harm.before(after))
            short, long = sorted((rows.length(after), rows.length(harm.exactly)))
            self.budget.work += long * isqrt(short) // 8
        return product

    def _count(self, measure: Measure, now: Moment, lineup: Lineup, others: Others) -> RowTask:
        """A volley is over here, and any foe at 0 hit points is down."""
        rest = tuple(foe for foe, hp in zip(lineup[1:], others, strict=True) if hp)
        left = self.moves.capped(now, tuple(filter(None, others)))
        row: HpRow = yield Search._decide, measure, now, (lineup[0], *rest), left
        if rest:
            following = yield Search._decide, measure, now, rest, left[1:]
            row += (
                rows.at(following, left[0]) if left[0] > 0 else self._mean(following, left[0], now)
            )
        elif measure >= ALL_DOWN:
            row += ONE
        if measure == SCORE or MEAN_DOWN <= measure < ALL_DOWN:
            # A foe scores for each turn that it is down, the volley's own included.
            worth = ONE * (len(now.stages) + (not now.attacks_made) if measure == SCORE else 1)
            row += worth
            if fallen := len(others) - len(left):
                row += rows.filled(fallen * worth, self._slots(now, lineup))
        return row

    def _mean(self, row: HpRow, unseen: int, now: Moment) -> int:
        """A wounded foe has come to be the first, and its hit points are now looked at."""
        safe, chances = self.moves.safe_hp(now), self.unseen.chances(unseen)
        self.budget.work += len(chances)
        return -(-sum(chance * rows.at(row, min(hp, safe)) for hp, chance in chances) >> POINT)
