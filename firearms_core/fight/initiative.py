"""Initiative is rolled, typed or rearranged."""

from collections.abc import Collection
from dataclasses import replace

from ..combat import NOBODY, Combat, Side, check_somebody, order, turns
from ..engine import D20, DiceSource
from ..scenario import BONUS
from ..schema import Field, Owner, Place, Whole
from . import groups, narration, targeting
from .state import Fight

BONUS_FIELD: Field[int] = Field(
    "Initiative bonus", BONUS, Owner.SHOOTER, Place.SHOOTER, "", default=0, name="initiative_bonus"
)
RESULT: Field[int] = Field(
    "Initiative", Whole(-200, 200), Owner.SHOOTER, Place.SHOOTER, "", name="initiative"
)


def rolling_together(fight: Combat, copies_share: bool) -> list[list[int]]:
    """Each lot has one result between them, and the party comes first."""
    lots: dict[object, list[int]] = {}
    for number in sorted(
        fight.creatures, key=lambda n: (fight.creatures[n].side is not Side.PARTY, n)
    ):
        lots.setdefault(_lot(fight, number, copies_share), []).append(number)
    return list(lots.values())


def _lot(fight: Combat, number: int, copies_share: bool) -> object:
    creature = fight.creatures[number]
    alike = groups.stem(creature.name), creature.side, creature.initiative_bonus
    return alike if copies_share else number


def seat(fight: Fight, dice: DiceSource, copies_share: bool = True) -> Fight:
    """Whoever is not yet in the order joins it, after a roll if they have no result."""
    results = {
        _lot(fight, number, copies_share): creature.in_fight.initiative
        for number, creature in fight.creatures.items()
        if number in fight.order
    }
    for number in fight.lineup[len(fight.order) :]:
        creature, lot = fight.creatures[number], _lot(fight, number, copies_share)
        result = creature.in_fight.initiative
        if result is None and (result := results.get(lot)) is None:
            # Host: initiative is d20 + bonus.
            (face,) = dice.throw(D20, f"{creature.name}'s initiative")
            result = results[lot] = face + creature.initiative_bonus
        fight = order.seated(fight, number, result)
    return fight


def reroll(fight: Fight, dice: DiceSource, copies_share: bool = True) -> Fight:
    check_somebody(next(iter(fight.creatures), NOBODY))
    blank = fight
    for number in fight.order:
        blank = order.unseated(blank, number).changing(number, initiative=None)
    rolled = seat(blank, dice, copies_share)
    return _reordered(fight, rolled.logged(told(rolled)), rolled.order)


def told(fight: Fight) -> str:
    everyone = (fight.creatures[number] for number in fight.order)
    return f"Initiative: {', '.join(f'{c.name} {c.in_fight.initiative}' for c in everyone)}."


def set_result(fight: Fight, number: int, result: int | None) -> Fight:
    """A result that is left blank before the fight starts is rolled when it does."""
    if not fight.round:
        return replace(fight.changing(number, initiative=result), order=())
    if result is None:
        return fight
    return _reordered(fight, order.seated(fight, number, result), [number])


def called(fight: Fight, numbers: Collection[int], result: int | None) -> Fight:
    """Until somebody has acted, the first turn goes to whoever is then at the top."""
    if not fight.round or result is None:
        for number in numbers:
            fight = set_result(fight, number, result)
        return fight
    after = fight
    for number in numbers:
        after = order.seated(after, number, result)
    is_opening = fight.round == 1 and fight.offered <= {fight.turn}
    return _reordered(fight, after, fight.order if is_opening else numbers)


def shift(fight: Fight, number: int, by: int) -> Fight:
    """The creature changes places with the one before (-1) or after (+1) it."""
    if number not in fight.order:
        return fight
    if not 0 <= (there := fight.order.index(number) + by) < len(fight.order):
        return fight
    other = fight.order[there]
    return _reordered(fight, order.beside(fight, number, other, is_after=by > 0), [number, other])


def _reordered(before: Fight, after: Fight, moved: Collection[int]) -> Fight:
    if not after.round:
        return after
    after = narration.told(*turns.after_reordering(before, after, moved))
    return after if after.turn == before.turn else targeting.pick_shooter(after, after.turn)
