"""The quick loop holds no rule: it follows cues, draws the dice and keeps the counts."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from random import Random
from typing import Any

from ..combat import Side
from ..engine import D20, Work
from ..tactics import Posture, acts, fewest_hit_points, takes_part, to_pick_from
from . import quick_moves
from .cues import (
    CLOSE_IN,
    DOWN,
    FIRE,
    FIRE_AND_CHECK,
    PICK,
    RESTOCK,
    SAVE,
    Cue,
    Footing,
    cue_book_for,
)
from .fighters import Fighter, Team, teams
from .line_up import MOST_ROUNDS, Endings, Matchup, is_unaware, still_to_act, timed_endings

Stretch = tuple[Endings, Sequence[Fighter]]
"""These effects end, and then these creatures take their turns."""
Note = tuple[Any, ...]
"""A note has a round's number, or else a creature's number with an act and its details."""

_NOBODY = Fighter(0, Team(False), Team(False))
_HP = attrgetter("hp")
_CROWD = 40
"""With more creatures than this, each round is a slice of its own."""


class Arena:
    def __init__(self, matchup: Matchup) -> None:
        self.start = start = matchup.at_the_start()
        self.dice = Random(matchup.seed)
        self.diary: list[Note] | None = None
        self.teams = sides = teams(matchup.focus)
        self.fighters = {
            number: Fighter(number, sides[c.side], sides[_other(c.side)])
            for number, c in start.creatures.items()
            if takes_part(start, c) and not c.is_down
        }
        self.played = 0
        self.rounds = 0
        """The last fight ended in this round."""
        self._book = cue_book_for(start)
        self._groups = matchup.rolling_together(self.fighters)
        self._is_set_up = False

    def fight(self) -> Work[None]:
        """One fight is played, and each creature is left as it ended."""
        if not self._is_set_up or self._book.is_full:
            yield from self._set_up()
        self._reset()
        random, diary, book = self.dice.random, self.diary, self._book
        is_crowded = len(self.fighters) > _CROWD
        for round_, stretches in self._rounds:
            self.rounds = round_ or 1
            if diary is not None:
                diary.append((round_,))
            for endings, actors in stretches:
                if endings:
                    self._end_effects(endings)
                for me in actors:
                    own = me.footing
                    if own is DOWN:
                        continue
                    while True:
                        target = me.target
                        try:
                            cue = own.lines[target.footing][own.grades[me.load] + target.hp]
                        except KeyError:
                            cue = yield from self._missing_cue(me, own)
                        kind = cue.kind
                        if kind == FIRE:
                            me.load -= cue.rounds
                            damage = bisect(cue.bounds, random())
                            if diary is not None:
                                self._note_attack(me, cue, damage)
                            if damage < target.hp:
                                target.hp -= damage
                            elif self._drop(target, damage):
                                return
                            if cue.after is None:
                                break
                            own = own.following.get(cue.after) or book.following(own, cue.after)
                        elif kind == PICK:
                            own, has_target = self._pick(me, own, cue)
                            if has_target:
                                continue
                            if not quick_moves.saves_due(own.posture):
                                break
                        elif kind == CLOSE_IN:
                            own = self._close_in(me, own, cue)
                        else:
                            own = self._act(me, own, cue)
                            if own is DOWN:
                                return
                            if kind == SAVE and not quick_moves.saves_due(own.posture):
                                break
                        if cue.ends_turn:
                            break
                    me.footing = own
            if is_crowded:
                yield

    def _set_up(self) -> Work[None]:
        start, fighters = self.start, self.fighters
        book = self._book = cue_book_for(start)
        for number, me in fighters.items():
            me.set_up(start, book)
            own = start.creatures[number].in_fight
            kept = fighters.get(own.targets[0]) if own.keeps_target and own.targets else None
            me.first_target = kept if kept and kept.team is me.opponents else _NOBODY
            yield
        self._first_crowds: list[tuple[Team, dict[int, list[Fighter]], int, int]] = []
        for team in self.teams.values():
            crowds: dict[int, list[Fighter]] = {}
            for me in (each for each in fighters.values() if each.team is team):
                crowds.setdefault(me.first_footing.place, []).append(me)
            counts = sum(map(book.bit, crowds)), sum(map(len, crowds.values()))
            self._first_crowds.append((team, crowds, *counts))
        self._typed = [
            (fighters[first], fighters[second], book.steps(length))
            for (first, second), length in start.ranges.items()
            if first in fighters and second in fighters
        ]
        yield from self._set_up_rounds()
        self._is_set_up = True

    def _set_up_rounds(self) -> Work[None]:
        """The surprise round has the number 0."""
        start, fighters = self.start, self.fighters
        numbers = range(not start.is_surprise_round, MOST_ROUNDS + 1)
        orders = [start.lineup if start.round else start.lineup[:1] for _ in numbers]
        if start.round:
            orders[0] = still_to_act(start)
        endings = yield from timed_endings(start, orders)
        self._rounds: list[tuple[int, list[Stretch]]] = []
        if start.round:
            for round_, order, ending in zip(numbers, orders, endings, strict=True):
                cuts = sorted({0, *ending, len(order)})
                stretches: list[Stretch] = [
                    (
                        ending.get(first, ()),
                        [fighters[n] for n in order[first:end] if n in fighters],
                    )
                    for first, end in pairwise(cuts)
                ]
                self._rounds.append((round_, stretches))
            return
        self._order: list[Fighter] = []
        self._aware: list[Fighter] = []
        self._rounds = [
            (round_, [(ending.get(0, ()), self._order if round_ else self._aware)])
            for round_, ending in zip(numbers, endings, strict=True)
        ]
        self._faces = D20.highest
        self._unaware = {me for n, me in fighters.items() if is_unaware(start.creatures[n])}
        # A result, times the number of groups, has a group's rank added to settle ties.
        count, self._rolls, self._known_results = len(self._groups), [], []
        self._ranked = [[fighters[n] for n in group] for group in reversed(self._groups)]
        for rank, (first, *_) in enumerate(reversed(self._groups)):
            creature = start.creatures[first]
            if (result := creature.in_fight.initiative) is None:
                self._rolls.append((creature.initiative_bonus + 1) * count + rank)
            else:
                self._known_results.append(result * count + rank)

    def _roll_initiative(self) -> None:
        """Every round's stretch holds the same two lists, which this fills again."""
        random, count, faces = self.dice.random, len(self._ranked), self._faces
        results = [lowest + int(random() * faces) * count for lowest in self._rolls]
        results += self._known_results
        results.sort(reverse=True)
        order = self._order
        order.clear()
        for result in results:
            order += self._ranked[result % count]
        if self._unaware:
            self._aware[:] = [me for me in order if me not in self._unaware]

    def _reset(self) -> None:
        self.played += 1
        for me in self.fighters.values():
            me.hp, me.footing, me.target = me.first_hp, me.first_footing, me.first_target
            me.load, me.bullets = me.first_load, me.first_bullets
        for team, crowds, occupied, standing in self._first_crowds:
            team.occupied, team.standing = occupied, standing
            team.crowds = {place: crowd.copy() for place, crowd in crowds.items()}
        for first, second, distance in self._typed:
            first.ranges[second] = second.ranges[first] = distance
        if not self.start.round:
            self._roll_initiative()

    def _missing_cue(self, me: Fighter, own: Footing) -> Work[Cue]:
        target = me.target
        distance = _distance(me, own, target)
        if (line := own.lines.get(target.footing)) is None:
            line = self._book.line(own, target.footing, distance)
            # A typed range does not follow from two footings, so its line is found each time.
            if not own.has_typed_range or target.footing is DOWN:
                own.lines[target.footing] = line
                self._book.size += 1
        if (key := own.grades[me.load] + target.hp) not in line:
            work = self._book.work_out(own, me.load, target.footing, distance, target.hp)
            line[key] = yield from work
        return line[key]

    def _pick(self, me: Fighter, own: Footing, cue: Cue) -> tuple[Footing, bool]:
        """The result says whether the fighter has a target. If it has none, its turn has ended."""
        book, opponents, place = self._book, me.opponents, own.place
        if me.ranges:
            standing = [other for crowd in opponents.crowds.values() for other in crowd]
            distances = {other: book.length(_distance(me, own, other)) for other in standing}
            pool, is_in_reach = to_pick_from(self.start, distances, cue.act)
        else:
            # All who stand at one place are alike in this, so it is the places that are picked.
            if (found := cue.picks.get(key := (place, opponents.occupied))) is None:
                gaps = {at: book.length(abs(at - place)) for at in sorted(opponents.crowds)}
                found = cue.picks[key] = to_pick_from(self.start, gaps, cue.act)
                book.size += 3
            places, is_in_reach = found
            if len(places) == 1:
                pool = opponents.crowds[places[0]]
            else:
                pool = []
                for at in places:
                    pool += opponents.crowds[at]
        if not pool:
            ended = book.changed(own.posture, quick_moves.after, acts.Chore.END_TURN)
            return book.following(own, ended), False
        if is_in_reach and me.team.gangs_up:
            pool = fewest_hit_points(pool, _HP)
        me.target = pool[int(self.dice.random() * len(pool))]
        return own if is_in_reach else book.following(own, None), True

    def _act(self, me: Fighter, own: Footing, cue: Cue) -> Footing:
        """It plays the rarer acts, and returns `DOWN` if one has ended the fight."""
        book, act, after, kind = self._book, cue.act, cue.after or own.posture, cue.kind
        if kind == FIRE_AND_CHECK:
            return self._fire_and_check(me, own, cue, after)
        if kind == SAVE:
            name = quick_moves.saves_due(after)[0]
            has_passed = self.dice.random() < cue.chance
            return book.following(
                own, book.changed(after, quick_moves.after_save, name, has_passed)
            )
        if self.diary is not None:
            self.diary.append((me.number, act, own.posture, me.target.number))
        if kind != RESTOCK:
            return book.following(own, after)
        is_dry = act is not acts.Chore.RELOAD and (act is acts.Chore.GO_UNARMED or act.is_dry)
        if is_dry and me.last_dry != self.played:
            me.dry_fights, me.last_dry = me.dry_fights + 1, self.played
        me.restock(act, own, after.held)
        stock = me.stock(after.held, len(after.creature.weapons))
        return book.footing(after, own.place, stock, own.has_typed_range)

    def _fire_and_check(self, me: Fighter, own: Footing, cue: Cue, after: Posture) -> Footing:
        book, random, target, fire = self._book, self.dice.random, me.target, cue.act
        me.load -= cue.rounds
        is_stopped, damage = divmod(bisect(cue.bounds, random()), fire.damage.stops)
        if self.diary is not None:
            self._note_attack(me, cue, damage)
        if damage < target.hp:
            target.hp -= damage
        elif self._drop(target, damage):
            return DOWN
        if is_stopped:
            stoppage = fire.damage.stoppage
            after = book.changed(after, quick_moves.stopped, stoppage.condition)
            if self.diary is not None:
                self.diary.append((me.number, stoppage))
        for is_shooters, bounds, outcomes in cue.checks:
            if not (is_shooters or target.hp):
                continue
            for name in outcomes[bisect(bounds, random())]:
                if is_shooters:
                    after = book.changed(after, quick_moves.given, name, True)
                else:
                    hit = book.changed(target.footing.posture, quick_moves.given, name, False)
                    target.footing = book.following(target.footing, hit)
                if self.diary is not None:
                    self.diary.append((me.number if is_shooters else target.number, name))
        return book.following(own, after)

    def _close_in(self, me: Fighter, own: Footing, cue: Cue) -> Footing:
        target, team = me.target, me.team
        key = own, target.footing.place
        if own.has_typed_range or (moved := cue.moves.get(key)) is None:
            steps = self._book.steps
            place, distance = quick_moves.approach(
                own.place, target.footing.place, _distance(me, own, target),
                steps(own.posture.longest_move), steps(cue.act.stop_at),
            )  # fmt: skip
            for other, typed in me.ranges.items():
                typed = quick_moves.typed_range(typed, own.place, place, other.footing.place)
                me.ranges[other] = other.ranges[me] = distance if other is target else typed
            after = cue.after or own.posture
            moved = cue.moves[key] = self._book.footing(
                after, place, own.stock, own.has_typed_range
            )
        self._leave(me, own.place)
        if crowd := team.crowds.get(moved.place):
            crowd.append(me)
        else:
            team.crowds[moved.place] = [me]
            team.occupied |= self._book.bit(moved.place)
        if self.diary is not None:
            left = self._book.length(_distance(me, moved, target))
            self.diary.append((me.number, cue.act, own.posture, target.number, left))
        return moved

    def _drop(self, fallen: Fighter, damage: int) -> bool:
        """The result says whether that fighter was the last of its side."""
        fallen.downs += 1
        if fallen.dead_at is not None and fallen.hp - damage <= fallen.dead_at:
            fallen.deaths += 1
        self._leave(fallen, fallen.footing.place)
        fallen.hp, fallen.footing = 0, DOWN
        fallen.team.standing -= 1
        return not fallen.team.standing

    def _leave(self, me: Fighter, place: int) -> None:
        crowd = me.team.crowds[place]
        crowd.remove(me)
        if not crowd:
            del me.team.crowds[place]
            me.team.occupied ^= self._book.bits[place]

    def _end_effects(self, endings: Endings) -> None:
        for number, name in endings:
            if (me := self.fighters.get(number)) and me.hp:
                ended = self._book.changed(me.footing.posture, quick_moves.without_timed, name)
                me.footing = self._book.following(me.footing, ended)

    def _note_attack(self, me: Fighter, cue: Cue, damage: int) -> None:
        assert self.diary is not None
        left = min(me.target.own_hp, me.target.hp - damage)
        self.diary.append((me.number, cue.act, me.target.number, damage, left))


def _distance(me: Fighter, own: Footing, other: Fighter) -> int:
    return me.ranges.get(other, abs(own.place - other.footing.place))


def _other(side: Side) -> Side:
    return Side.FOES if side is Side.PARTY else Side.PARTY
