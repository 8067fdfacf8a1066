"""The tactics' answers are remembered, so that the quick loop finds most by two look-ups."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from ..combat import Combat, Creature, scenarios
from ..engine import Role, Work
from ..schema import Length
from ..tactics import Playbook, Posture, Supply, Target, Unready, acts, next_act, playbook_for
from . import quick_moves

HP_SPAN = 1 << 16
"""A cue's key is its grade of load times this, plus the target's hit points."""
MOST_REMEMBERED = 100_000

FIRE, PICK, FIRE_AND_CHECK, CLOSE_IN, RESTOCK, CHANGE, SAVE = range(7)

Stock = tuple[tuple[int, int], ...]
"""Each weapon has its load and spares. The load in hand is kept apart."""


@dataclass(slots=True, eq=False)
class Cue:
    """A cue is an act, with all that follows from it for one posture."""

    kind: int
    act: Any
    after: Posture | None = None
    """It is None if the posture stays as it is."""
    ends_turn: bool = False
    rounds: int = 0
    bounds: list[float] = field(default_factory=list)
    checks: list[tuple[bool, list[float], list[tuple[str, ...]]]] = field(default_factory=list)
    """Each check says if it is the shooter's, and has its outcomes' bounds and conditions."""
    picks: dict[tuple[int, int], tuple[list[int], bool]] = field(default_factory=dict)
    """It has the places to pick from, by the picker's place and the bits of its opponents'."""
    moves: dict[tuple["Footing", int], "Footing"] = field(default_factory=dict)
    """It has where a move ends, by the mover's footing and its target's place."""
    chance: float = 0
    """A save passes with this chance."""


@dataclass(slots=True, eq=False)
class Footing:
    """A footing is a posture at a place, with as much of its bullets as the tactics tell apart."""

    posture: Posture
    place: int
    stock: Stock
    has_typed_range: bool
    has_just_picked: bool
    grades: list[int]
    lines: dict["Footing", dict[int, Cue]] = field(default_factory=dict)
    """It has the cues for each target's footing."""
    following: dict[Posture | None, "Footing"] = field(default_factory=dict)


DOWN = Footing(None, 0, (), False, False, [])  # type: ignore[arg-type]
"""The fallen have this footing, and so has a target that is no longer there."""


class CueBook:
    """Its lengths are whole numbers of the rules' smallest step."""

    def __init__(self, playbook: Playbook) -> None:
        self.playbook, self.size = playbook, 0
        self._grain = playbook.rules.rule_set.range_kind().grain
        self._footings: dict[Hashable, Footing] = {}
        self._lines: dict[Hashable, dict[int, Cue]] = {}
        self._cues: dict[Hashable, Cue] = {}
        self._grades: dict[Posture, list[int]] = {}
        self._changes: dict[Hashable, Posture] = {}
        self._lengths: dict[int, Length] = {}
        self._steps: dict[Length, int] = {}
        self.bits: dict[int, int] = {}

    @property
    def is_full(self) -> bool:
        return self.size > MOST_REMEMBERED or self.playbook.is_full

    def steps(self, length: Length) -> int:
        if length not in self._steps:
            self._steps[length] = int(length / self._grain)
        return self._steps[length]

    def length(self, steps: int) -> Length:
        if steps not in self._lengths:
            length = steps * self._grain
            self._lengths[steps] = int(length) if length.denominator == 1 else length
        return self._lengths[steps]

    def bit(self, place: int) -> int:
        """Each place has a bit, so that a set of places is one number."""
        return self.bits.get(place) or self.bits.setdefault(place, 1 << len(self.bits))

    def footing(
        self,
        posture: Posture,
        place: int,
        stock: Stock,
        is_typed: bool,
        has_just_picked: bool = False,
    ) -> Footing:
        key = posture, place, stock, is_typed, has_just_picked
        if (footing := self._footings.get(key)) is None:
            footing = self._footings[key] = Footing(*key, self._grades_of(posture))
            self.size += 8
        return footing

    def following(self, footing: Footing, posture: Posture | None) -> Footing:
        """Without a posture, it is the same one once it has picked a target beyond its reach."""
        if posture not in footing.following:
            footing.following[posture] = self.footing(
                posture or footing.posture,
                footing.place,
                footing.stock,
                footing.has_typed_range,
                posture is None,
            )
        return footing.following[posture]

    def changed(self, own: Posture, move: Callable[..., Creature], *how: Hashable) -> Posture:
        if (key := (own, move, how)) not in self._changes:
            self._changes[key] = self.playbook.posture(move(own, *how))
        return self._changes[key]

    def line(self, own: Footing, target: Footing, distance: int) -> dict[int, Cue]:
        guard = None if target is DOWN else (self.playbook.guard(target.posture), distance)
        if (key := (own.posture, own.stock, own.has_just_picked, guard)) not in self._lines:
            self._lines[key] = {}
            self.size += 4
        return self._lines[key]

    def work_out(self, own: Footing, loaded: int, target: Footing, far: int, hp: int) -> Work[Cue]:
        posture = own.posture
        self.size += 1
        if posture.creature.in_fight.effects:
            if (begun := self.changed(posture, quick_moves.as_its_turn_begins)) is not posture:
                return Cue(CHANGE, None, begun)
            if quick_moves.saves_due(posture):
                return Cue(SAVE, None, chance=quick_moves.p_save(posture))
        supplies = [Supply(*each) for each in own.stock]
        supplies[posture.held] = Supply(loaded, supplies[posture.held].spares)
        seen = None if target is DOWN else Target(target.posture, self.length(far), hp)
        while True:
            try:
                act = next_act(self.playbook, posture, supplies, seen, own.has_just_picked)
                break
            except Unready as missing:
                yield from missing.work
        arrives = isinstance(act, acts.CloseIn) and (
            self.length(far) - act.stop_at <= posture.longest_move
        )
        if (key := (posture, act, arrives, own.has_just_picked)) not in self._cues:
            self._cues[key] = self._cue(posture, act, arrives, own.has_just_picked)
            self.size += 4
            yield
        return self._cues[key]

    def _cue(self, own: Posture, act: acts.Act, arrives: bool, has_just_picked: bool) -> Cue:
        if isinstance(act, acts.Pick):
            return Cue(PICK, act)
        cue = Cue(_kind(act), act, self.changed(own, _after, _same_as(act), arrives))
        if isinstance(act, acts.Fire):
            cue.rounds, cue.bounds = act.rounds, act.damage.bounds
            for follow_up in act.follow_ups:
                chances, conditions = zip(*quick_moves.outcomes(follow_up), strict=True)
                bounds = list(accumulate(chances[:-1]))
                cue.checks.append((follow_up.role is Role.SHOOTER, bounds, list(conditions)))
        assert cue.after
        is_over = act is acts.Chore.END_TURN
        if not (is_over or cue.kind == FIRE_AND_CHECK or cue.after.has_attack_left):
            cue.after, is_over = self.changed(cue.after, _after, acts.Chore.END_TURN, False), True
        cue.ends_turn = is_over and not quick_moves.saves_due(cue.after)
        if cue.kind == FIRE and cue.after is own and not has_just_picked:
            cue.after = None
        return cue

    def _grades_of(self, own: Posture) -> list[int]:
        """Loads that feed the same ways have the same grade."""
        if own not in self._grades:
            gun = own.creature.weapon
            capacity = 0 if gun.is_plain else scenarios.weapon_scenario(own.alone, gun).capacity
            needs = set(own.hand.needs) if own.has_attack_left else {0}
            fewest, grades = min(needs, default=0), [0]
            for loaded in range(1, capacity + 1):
                grades.append(
                    loaded * HP_SPAN if loaded in needs or loaded < fewest else grades[-1]
                )
            self._grades[own] = grades
        return self._grades[own]


def _after(own: Posture, act: "acts.Act | _AnyAttack", has_arrived: bool) -> Creature:
    return quick_moves.after(own, act.example if isinstance(act, _AnyAttack) else act, has_arrived)


@dataclass(frozen=True)
class _AnyAttack:
    """Attacks that settle the same leave their shooter the same."""

    settles: frozenset[tuple[str, Any]]
    example: acts.Fire = field(compare=False)


def _same_as(act: acts.Act) -> acts.Act | _AnyAttack:
    return _AnyAttack(frozenset(act.settles.items()), act) if isinstance(act, acts.Fire) else act


def _kind(act: acts.Act) -> int:
    if isinstance(act, acts.Fire):
        return FIRE_AND_CHECK if act.damage.stoppage or act.follow_ups else FIRE
    if isinstance(act, acts.CloseIn):
        return CLOSE_IN
    is_restock = isinstance(act, acts.Draw) or act in (acts.Chore.RELOAD, acts.Chore.GO_UNARMED)
    return RESTOCK if is_restock else CHANGE


latest: list[CueBook] = []


def cue_book_for(combat: Combat) -> CueBook:
    playbook = playbook_for(combat)
    if not latest or latest[0].playbook is not playbook or latest[0].is_full:
        latest[:] = [CueBook(playbook)]
    return latest[0]
