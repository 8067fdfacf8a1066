"""Each act is put into the form that the quick loop needs.

A posture changes by the moves of `combat`, once, and the result is remembered. Only the arithmetic
of places and hit points is stated again here, and tests hold that to the board's.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..combat import Creature, effects, saving_throws, scenarios, turns
from ..engine import D20, FollowUp, p_fail
from ..fight import weapons
from ..scenario import Effect, Ends
from ..tactics import ALONE, Posture, acts

SAVE_NEEDED = 10
"""Where only the table knows what a save that ends an effect needs, a forecast takes this."""


def after(own: Posture, act: acts.Act, has_arrived: bool = False) -> Creature:
    creature, rules = own.creature, scenarios.house_scenario(own.alone)
    match act:
        case acts.Fire():
            made = creature.in_fight.attacks_made + 1
            has_more = made < scenarios.attacks_each_turn(own.alone, creature)
            settled = act.settles if has_more else {}
            return effects.after_shot(creature).changed(attacks_made=made, settled=settled)
        case acts.Chore.END_TURN:
            ended, _ = effects.after_own_turn(turns.after_acting(own.alone, ALONE), ALONE)
            return ended.creatures[ALONE].changed(has_moved=False)
        case acts.Chore.RELOAD:
            return _spending(own, creature, rules.reload_turns)
        case acts.Chore.CLEAR:
            working = creature.with_weapon(replace(creature.weapon, conditions=frozenset()))
            return _spending(own, working, rules.clear_turns)
        case acts.Chore.GO_UNARMED:
            unarmed = weapons.bare_hands(own.alone, creature)
            return replace(creature, weapons=(*creature.weapons, unarmed), held=len(own.arms))
        case acts.Draw(index):
            arm = own.arms[index]
            length = 0 if arm.is_plain else arm.scenario.turns_to_draw()
            return _spending(own, replace(creature, held=index), length)
        case acts.Prepare(condition):
            return _spending(own, given(own, condition.name, is_its_turn=True), 1)
        case acts.Mend(condition):
            mended = own.alone.with_creature(ALONE, effects.without(creature, condition.name))
            return turns.with_one_attack_left(mended, ALONE).creatures[ALONE]
        case acts.CloseIn(_, may_attack) if may_attack and has_arrived:
            return turns.with_one_attack_left(own.alone, ALONE).creatures[ALONE]
        case acts.CloseIn():
            return _spending(own, creature, 1)
    return creature


def given(own: Posture, condition: str, is_its_turn: bool) -> Creature:
    effect = effects.of_condition(scenarios.house_scenario(own.alone).conditions()[condition])
    combat = replace(own.alone, turn=ALONE) if is_its_turn else own.alone
    return effects.begun(combat, ALONE, effect).creatures[ALONE]


def stopped(own: Posture, condition: str) -> Creature:
    return own.creature.with_weapon(replace(own.creature.weapon, conditions=frozenset({condition})))


def as_its_turn_begins(own: Posture) -> Creature:
    return effects.before_turn(own.alone, ALONE)[0].creatures[ALONE]


def without_timed(own: Posture, name: str) -> Creature:
    """An effect of that name that has since been renewed by a rule keeps its new end."""
    is_timed = any(e.name == name and e.ends is Ends.AFTER_ROUNDS for e in _effects(own))
    return effects.without(own.creature, name) if is_timed else own.creature


def saves_due(own: Posture) -> list[str]:
    return [effect.name for effect in _effects(own) if effect.is_save_due]


def after_save(own: Posture, name: str, has_passed: bool) -> Creature:
    return effects.after_save(own.creature, name, has_passed)


def p_save(own: Posture) -> float:
    combat, faces = own.alone, range(1, D20.highest + 1)
    save = saving_throws.check(combat, own.creature, combat.rule_set.usual_save or SAVE_NEEDED)
    return sum(saving_throws.passes(combat, save, face) for face in faces) / len(faces)


def outcomes(follow_up: FollowUp) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Each set of conditions that a check can leave comes with its chance."""
    stance, failures = follow_up.stance, follow_up.failures
    chance = p_fail(stance.check)
    yield float(1 - chance), stance.conditions
    yield from ((float(chance / len(failures)), (each, *stance.conditions)) for each in failures)


def approach(place: int, goal: int, distance: int, most: int, stop_at: int) -> tuple[int, int]:
    """It gives the mover's place and its distance from the goal, which if typed is not the gap."""
    length, gap = min(most, distance - stop_at), abs(place - goal)
    gap = max(min(gap, stop_at), gap - length)
    return goal + gap if place >= goal else goal - gap, distance - length


def typed_range(typed: int, before: int, place: int, other: int) -> int:
    """A typed range becomes this when one of its pair has moved from `before` to `place`."""
    return max(0, typed + abs(place - other) - abs(before - other))


def _effects(own: Posture) -> tuple[Effect, ...]:
    return own.creature.in_fight.effects


def _spending(own: Posture, creature: Creature, length: int) -> Creature:
    combat = own.alone.with_creature(ALONE, creature)
    return turns.spending_turns(combat, ALONE, "", length).creatures[ALONE]
