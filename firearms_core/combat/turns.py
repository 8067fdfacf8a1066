"""The turn passes from creature to creature, and its start and end bring what is due.

Ruling: every creature is offered one turn in each round, whatever is done to the order.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from ..scenario import UNAWARE
from . import effects, movement, order, scenarios, sides, wounds
from .happenings import DelayLapsed, Happening, ReadyLapsed, RoundBegan
from .state import NOBODY, Busy, C, Combat, Creature, Side

Move = Callable[[C], tuple[C, list[Happening]]]


def takes_turns(combat: Combat, creature: Creature) -> bool:
    """The fallen are skipped, unless they are of the party and alive. So are the surprised."""
    if combat.is_surprise_round and creature.has(UNAWARE.name):
        return False
    return not wounds.is_out(combat, creature)


def has_acted(creature: Creature) -> bool:
    return creature.in_fight.has_acted or creature.in_fight.busy is not None


def attacks_left(combat: Combat, number: int) -> int:
    """These are left in the turn under way. A gun that stops in the middle of them ends it."""
    creature = combat.creatures[number]
    made = creature.in_fight.attacks_made
    if creature.in_fight.busy or (made and creature.weapon.conditions):
        return 0
    return max(0, scenarios.attacks_each_turn(combat, creature) - made)


def spending_turns(combat: C, number: int, doing: str, turns: int) -> C:
    """The turn under way is the first that is spent. With no turns, the action is free."""
    busy = Busy(doing, turns) if turns else combat.creatures[number].in_fight.busy
    return combat.changing(number, busy=busy, has_acted=True)


def with_one_attack_left(combat: C, number: int) -> C:
    """Ruling: a move, such as standing up, leaves only the first attack, and a second move none."""
    own = combat.creatures[number].in_fight
    made = max(own.attacks_made, int(own.is_short_turn))
    return combat.changing(number, has_acted=True, has_moved=True, attacks_made=made)


def after_acting(combat: C, number: int) -> C:
    """A creature's turn is over, or else its action out of turn, which costs it no turn."""
    own = combat.creatures[number].in_fight
    if not (own.busy or own.has_acted or own.attacks_made or own.settled or own.has_one_action):
        return combat
    busy = Busy(own.busy.doing, own.busy.turns - 1) if own.busy and own.busy.turns > 1 else None
    return combat.with_creature(number, combat.creatures[number].between_turns(busy))


def surprised(combat: C, side: Side) -> C:
    """Everyone of this side is unaware until its first turn."""
    unaware = effects.of_condition(UNAWARE)
    for number, creature in combat.creatures.items():
        if creature.side is side:
            combat = combat.with_creature(number, effects.having(creature, unaware))
    return combat


def opens_with_surprise(combat: Combat) -> bool:
    return len({c.has(UNAWARE.name) for c in combat.creatures.values() if not c.is_down}) == 2


def first_round(combat: C) -> tuple[C, list[Happening]]:
    """Host: if only some are unaware, the others first have a round of one action each."""
    is_surprise = opens_with_surprise(combat)
    combat, happened = _offered_to_the_next(replace(combat, round=1, is_surprise_round=is_surprise))
    return combat, [RoundBegan(1, is_surprise), *happened]


def next_turn(combat: C) -> tuple[C, list[Happening]]:
    return _in_sequence(combat, lambda now: _ended(now, now.turn), _offered_to_the_next)


def delay(combat: C) -> tuple[C, list[Happening]]:
    """Host: the turn passes on without ending."""
    return _offered_to_the_next(combat.changing(combat.turn, is_delaying=True))


def act_now(combat: C, number: int) -> tuple[C, list[Happening]]:
    """Host: one that delays goes ahead of whoever has yet to do anything, or else just after."""
    other = combat.turn
    is_after = has_acted(combat.creatures[other])
    combat, happened = _ended(combat, other) if is_after else (_withdrawn(combat), [])
    combat = order.beside(combat, number, other, is_after=is_after)
    combat, begun = _offered_to(combat.changing(number, is_delaying=False), number)
    return combat, happened + begun


def ready(combat: C, trigger: str = "") -> tuple[C, list[Happening]]:
    """Host: readying an action ends the turn."""
    return next_turn(combat.changing(combat.turn, readied=trigger, has_acted=True))


def break_in(combat: C, number: int) -> tuple[C, list[Happening]]:
    """Host: one that is ready has one action, and goes just before the turn that it interrupts.

    That turn stays under way. In a later round than it was readied, this is that round's turn.
    """
    combat = order.beside(combat, number, combat.turn, is_after=False)
    is_its_turn = number not in combat.offered
    combat = combat.changing(number, readied=None, has_one_action=True, is_readied_turn=is_its_turn)
    combat = replace(combat, offered=combat.offered | {number})
    return effects.before_turn(combat, number) if is_its_turn else (combat, [])


def after_interrupting(combat: C, number: int) -> tuple[C, list[Happening]]:
    """The creature has finished what it did during another's turn."""
    if combat.creatures[number].in_fight.is_readied_turn:
        return _ended(combat, number)
    return after_acting(combat, number), []


def after_reordering(before: Combat, after: C, moved: Collection[int]) -> tuple[C, list[Happening]]:
    """Ruling: if its creature moves down before doing anything, the turn waits for it there."""
    turn = after.turn
    is_lower = turn in moved and set(_due_before(after, turn)) - set(_due_before(before, turn))
    if is_lower and not has_acted(after.creatures[turn]):
        return _offered_to_the_next(_withdrawn(after))
    return after, []


def leaving(combat: C, numbers: Collection[int]) -> tuple[C, list[Happening]]:
    """These creatures leave the order. If one of them has the turn, it goes to the next."""
    for number in numbers:
        combat = order.unseated(combat, number)
    combat = replace(combat, offered=combat.offered - set(numbers))
    if not combat.order:
        return replace(combat, turn=NOBODY, round=0, is_surprise_round=False), []
    return _offered_to_the_next(combat) if combat.turn in numbers else (combat, [])


def until_turn_of(combat: C, number: int) -> tuple[C, list[Happening]]:
    """Play goes on to this creature's next turn, with nobody doing more than moving by itself.

    Where initiative has not been rolled it is this creature's turn, and everyone else follows.
    """
    if not combat.round:
        everyone = tuple(dict.fromkeys((number, *combat.lineup)))
        seated = replace(combat, order=everyone, turn=number, offered=frozenset({number}), round=1)
        later, happened = until_turn_of(seated, number)
        unseated = replace(later, order=(), turn=NOBODY, offered=frozenset(), round=0)
        return unseated, [each for each in happened if not isinstance(each, RoundBegan)]
    happened, last_round = [], combat.round + 1
    while True:
        combat, more = next_turn(combat)
        happened += more
        has_none = number not in combat.order or not takes_turns(combat, combat.creatures[number])
        if combat.turn == number or (has_none and combat.round >= last_round):
            return combat, happened


def _due_before(combat: Combat, number: int) -> list[int]:
    ahead = combat.order[: combat.order.index(number)]
    return [n for n in ahead if _is_due(combat, n)]


def _withdrawn(combat: C) -> C:
    """The creature whose turn it is will be offered it again."""
    return replace(combat, offered=combat.offered - {combat.turn})


def _ended(combat: C, number: int) -> tuple[C, list[Happening]]:
    creature = combat.creatures[number]
    stays = creature.in_fight.has_one_action and has_acted(creature)
    # One that has spent a move already does not charge as well.
    stays |= creature.in_fight.has_moved and movement.pace(combat, number) < 0
    return _in_sequence(
        after_acting(combat, number),
        lambda now: (now, []) if stays else movement.moved_by_itself(now, number),
        lambda now: wounds.after_own_turn(now, number),
        lambda now: effects.after_own_turn(now, number),
    )


def _offered_to_the_next(combat: C) -> tuple[C, list[Happening]]:
    happened: list[Happening] = []
    if not (number := _first_due(combat)):
        following = combat.round + (not combat.is_surprise_round)
        combat, happened = effects.at_new_round(
            replace(combat, round=following, is_surprise_round=False, offered=frozenset())
        )
        happened.append(RoundBegan(combat.round))
        number = _first_due(combat) or combat.order[0]
    combat, begun = _offered_to(combat, number)
    return combat, happened + begun


def _first_due(combat: Combat) -> int:
    return next((number for number in combat.order if _is_due(combat, number)), NOBODY)


def _is_due(combat: Combat, number: int) -> bool:
    return number not in combat.offered and takes_turns(combat, combat.creatures[number])


def _offered_to(combat: C, number: int) -> tuple[C, list[Happening]]:
    happened: list[Happening] = []
    if combat.creatures[number].in_fight.is_delaying:
        # Host: one that still delays when its place comes round has let the earlier turn go.
        combat, ended = _ended(combat.changing(number, is_delaying=False), number)
        happened = [DelayLapsed(number), *ended]
    own = combat.creatures[number].in_fight
    if own.readied is not None:
        combat, happened = combat.changing(number, readied=None), [*happened, ReadyLapsed(number)]
    if own.has_one_action != combat.is_surprise_round:
        combat = combat.changing(number, has_one_action=combat.is_surprise_round)
    combat, ended = effects.before_turn(combat, number)
    combat = replace(combat, turn=number, offered=combat.offered | {number})
    return sides.retargeted(combat, number), happened + ended


def _in_sequence(combat: C, *moves: Move[C]) -> tuple[C, list[Happening]]:
    happened: list[Happening] = []
    for move in moves:
        combat, more = move(combat)
        happened += more
    return combat, happened
