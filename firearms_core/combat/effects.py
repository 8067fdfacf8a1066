"""Effects begin and end here. What each one does is for the scenario to say."""

from collections.abc import Callable
from dataclasses import replace

from ..errors import NoRoom
from ..scenario import Condition, Effect, Ends, OrderPlace
from .happenings import EffectsEnded, Happening
from .state import C, Combat, Creature

MAX_EFFECTS = 20


def of_condition(condition: Condition) -> Effect:
    """A condition that ends with a turn ends with the first one to end from now on."""
    effect = Effect(condition.name, ends=condition.ends)
    return replace(effect, left=int(effect.counts_turns))


def begun(combat: C, number: int, effect: Effect) -> C:
    """The effect starts now, so a turn of the creature's that is under way is not its next."""
    if effect.ends is Ends.AFTER_ROUNDS and combat.round:
        initiative = combat.creatures[combat.turn].in_fight.initiative or 0
        effect = replace(effect, began=OrderPlace(initiative, combat.turn))
    elif effect.counts_turns and combat.is_turn_of(number):
        effect = replace(effect, left=effect.left + 1)
    return combat.with_creature(number, having(combat.creature(number), effect))


def having(creature: Creature, effect: Effect) -> Creature:
    """Ruling: an effect takes the place of one of the same name."""
    effects = {own.name.casefold(): own for own in (*creature.in_fight.effects, effect)}
    if len(effects) > MAX_EFFECTS:
        raise NoRoom("condition", f"{creature.name} has {MAX_EFFECTS}. Remove one first.")
    return creature.changed(effects=tuple(effects.values()))


def without(creature: Creature, name: str) -> Creature:
    """A turn that was being spent on the effect is free again."""
    busy = creature.in_fight.busy
    effects = tuple(effect for effect in creature.in_fight.effects if effect.name != name)
    return creature.changed(effects=effects, busy=None if busy and busy.doing == name else busy)


def after_shot(creature: Creature) -> Creature:
    effects = creature.in_fight.effects
    return creature.changed(effects=tuple(e for e in effects if e.ends is not Ends.WITH_THE_SHOT))


def after_own_turn(combat: C, number: int) -> tuple[C, list[Happening]]:
    def counted_down(effect: Effect) -> Effect | None:
        if effect.ends is Ends.WHEN_SAVED:
            return replace(effect, is_save_due=True)
        if not effect.counts_turns:
            return effect
        return replace(effect, left=effect.left - 1) if effect.left > 1 else None

    return _updated(combat, counted_down, only=number)


def after_save(creature: Creature, name: str, has_passed: bool) -> Creature:
    if has_passed:
        return without(creature, name)
    own = creature.in_fight.effects
    return creature.changed(
        effects=tuple(replace(e, is_save_due=False) if e.name == name else e for e in own)
    )


def at_new_round(combat: C) -> tuple[C, list[Happening]]:
    """An effect that was due in the last round, at a place after everyone's, ends now."""

    def counted_down(effect: Effect) -> Effect | None:
        if effect.ends is not Ends.AFTER_ROUNDS:
            return effect
        return replace(effect, left=effect.left - 1) if effect.left else None

    return _updated(combat, counted_down)


def before_turn(combat: C, number: int) -> tuple[C, list[Happening]]:
    """Host: an effect of so many rounds ends just before the turn during which it began."""

    def unless_due(effect: Effect) -> Effect | None:
        is_last_round = effect.ends is Ends.AFTER_ROUNDS and not effect.left
        return None if is_last_round and _has_reached(combat, number, effect.began) else effect

    def unless_until_now(effect: Effect) -> Effect | None:
        return None if effect.ends is Ends.BEFORE_ITS_TURN else effect

    combat, everyones = _updated(combat, unless_due)
    combat, own = _updated(combat, unless_until_now, only=number)
    return combat, everyones + own


def before_leaving_place(combat: C, number: int) -> C:
    """Host: effects that began on this creature's turn go on ending at its old place."""
    if number not in combat.order:
        return combat
    following = combat.order[combat.order.index(number) + 1 :]

    def left_behind(effect: Effect) -> Effect:
        if effect.began is None or effect.began.before != number:
            return effect
        result = effect.began.initiative
        tied = (n for n in following if combat.creatures[n].in_fight.initiative == result)
        return replace(effect, began=OrderPlace(result, next(tied, None)))

    return _updated(combat, left_behind)[0]


def _has_reached(combat: Combat, number: int, place: OrderPlace | None) -> bool:
    if place is None:
        return True
    result = combat.creatures[number].in_fight.initiative or 0
    if result != place.initiative or place.before is None:
        return result < place.initiative
    return combat.order.index(number) >= combat.order.index(place.before)


def _updated(
    combat: C, update: Callable[[Effect], Effect | None], only: int | None = None
) -> tuple[C, list[Happening]]:
    """An effect for which `update` gives None ends."""
    happened: list[Happening] = []
    everyone = combat.creatures if only is None else {only: combat.creatures[only]}
    for number, creature in [pair for pair in everyone.items() if pair[1].in_fight.effects]:
        before = creature.in_fight.effects
        after = tuple(map(update, before))
        if after != before:
            combat = combat.changing(number, effects=tuple(filter(None, after)))
        if ended := tuple(old.name for old, new in zip(before, after, strict=True) if not new):
            happened.append(EffectsEnded(number, ended))
    return combat, happened
