"""A matchup is what a forecast is asked about, and settles who acts when."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ..combat import Combat, Creature, Side, effects, scenarios, turns
from ..combat.happenings import EffectsEnded, Happening
from ..engine import Work
from ..errors import InputError
from ..fight import initiative, learning
from ..scenario import UNAWARE, Ends
from ..schema import Choice, Field, Owner, Place, Whole
from ..tactics import takes_part

MOST_ROUNDS = 30

_SIDES = {"party": "The party", "foes": "The foes", "neither": "Neither"}
_NONE = {"neither": ("none", "no", "nobody")}
# fmt: off
FOCUS: Field[str] = Field(
    "Ganging up", Choice({**_SIDES, "both": "Both"}, _NONE), Owner.SCENE, Place.MORE,
    "The side that gangs up on the weakest: party, foes or both.", name="focus")
SURPRISE: Field[str] = Field(
    "Surprised", Choice(_SIDES, _NONE), Owner.SCENE, Place.MORE,
    "The side that is caught unaware: party or foes.", name="surprise")
SEED: Field[int] = Field(
    "Seed", Whole(-(2**64), 2**64), Owner.SCENE, Place.MORE,
    "The same seed gives the same figures.", name="seed")
# fmt: on

Endings = Sequence[tuple[int, str]]
"""Each of these creatures loses the timed effect of this name."""


@dataclass(frozen=True)
class Matchup:
    """A fight that is under way goes on from the present moment, and `surprise` is then past."""

    combat: Combat
    focus: frozenset[Side] = frozenset()
    surprise: Side | None = None
    seed: int = 0
    lots: Sequence[Sequence[int]] | None = None
    """Each lot shares one initiative roll. Without them, copies do."""

    def at_the_start(self) -> Combat:
        """It refuses a fight that cannot be played."""
        combat = self.combat
        if self.surprise and not combat.round:
            combat = turns.surprised(combat, self.surprise)
        playing = [c for c in combat.creatures.values() if takes_part(combat, c) and not c.is_down]
        for side, who in (Side.PARTY, "of the party"), (Side.FOES, "of the foes"):
            if all(creature.side is not side for creature in playing):
                raise InputError("side", f"none {who} is standing to fight. Add one.")
        for creature in playing:
            try:
                _check(combat, creature)
            except InputError as fault:
                raise about(creature.name, fault) from None
        combat = replace(
            combat, creatures={n: _owing_no_save(c) for n, c in combat.creatures.items()}
        )
        if combat.round:
            return _in_mid_fight(combat)
        is_surprise = turns.opens_with_surprise(combat)
        creatures = {
            number: c.between_turns().changed(has_one_action=is_surprise and not is_unaware(c))
            for number, c in combat.creatures.items()
        }
        return replace(combat, creatures=creatures, order=(), is_surprise_round=is_surprise)

    def rolling_together(self, numbers: Collection[int]) -> list[list[int]]:
        """The groups are in the order that settles a tie."""
        creatures, groups = self.combat.creatures, dict[object, list[int]]()
        for index, lot in enumerate(self.lots or initiative.rolling_together(self.combat, True)):
            for number in filter(numbers.__contains__, lot):
                groups.setdefault((index, creatures[number].in_fight.initiative), []).append(number)

        def rank(group: list[int]) -> tuple[int, bool]:
            return -creatures[group[0]].initiative_bonus, creatures[group[0]].side is Side.FOES

        return sorted(groups.values(), key=rank)


def about(name: str, fault: InputError) -> InputError:
    return InputError(fault.field, f"for {name}, {fault.reason}")


def is_unaware(creature: Creature) -> bool:
    return creature.has(UNAWARE.name)


def still_to_act(combat: Combat) -> list[int]:
    """These creatures' turns in this round are under way or still to come."""
    due = (number for number in combat.lineup if number not in combat.offered)
    return [combat.turn, *(n for n in due if turns.takes_turns(combat, combat.creatures[n]))]


def timed_endings(
    combat: Combat, orders: Sequence[Sequence[int]]
) -> Work[list[dict[int, Endings]]]:
    """For each round's order, this gives the effects that end before each turn, by its index."""
    rounds: list[dict[int, Endings]] = []
    for order in orders:
        ending: dict[int, Endings] = {}
        rounds.append(ending)
        if not _timed(combat):
            continue
        carried: list[tuple[int, str]] = []
        if len(rounds) > 1:
            before = combat
            combat, happened = effects.at_new_round(combat)
            carried = _ended(before, happened)
        for index, number in enumerate(order):
            is_under_way = combat.round and len(rounds) == 1 and not index
            if 0 in _timed(combat) and not is_under_way:
                before = combat
                combat, happened = effects.before_turn(combat, number)
                carried += _ended(before, happened)
                yield
            if carried:
                ending[index], carried = carried, []
    return rounds


def _timed(combat: Combat) -> set[int]:
    every = (effect for c in combat.creatures.values() for effect in c.in_fight.effects)
    return {effect.left for effect in every if effect.ends is Ends.AFTER_ROUNDS}


def _ended(before: Combat, happened: list[Happening]) -> list[tuple[int, str]]:
    return [
        (each.number, effect.name)
        for each in happened
        if isinstance(each, EffectsEnded)
        for effect in before.creatures[each.number].in_fight.effects
        if effect.name in each.names and effect.ends is Ends.AFTER_ROUNDS
    ]


def _check(combat: Combat, creature: Creature) -> None:
    if creature.hp is None:
        raise InputError("hp", "a forecast needs hit points. Give them.")
    if learning.is_ac_unknown(combat, creature):
        raise InputError("ac", "a forecast needs the AC. Give it.")
    for weapon in creature.weapons:
        scenarios.check_figures(combat, weapon)


def _owing_no_save(creature: Creature) -> Creature:
    """A save that the table has not called yet is taken to have failed."""
    for effect in creature.in_fight.effects:
        if effect.is_save_due:
            creature = effects.after_save(creature, effect.name, has_passed=False)
    return creature


def _in_mid_fight(combat: Combat) -> Combat:
    """An action that is delayed or readied is let go, as it is if nobody calls for it."""
    due, creatures = still_to_act(combat), {}
    for number, creature in combat.creatures.items():
        if number != combat.turn:
            if creature.in_fight.is_delaying:
                creature = _owing_no_save(
                    effects.after_own_turn(combat, number)[0].creatures[number]
                )
            has_one_action = combat.is_surprise_round and number in due
            busy = creature.in_fight.busy
            creature = creature.between_turns(busy).changed(has_one_action=has_one_action)
        creatures[number] = creature
    return replace(combat, creatures=creatures)
