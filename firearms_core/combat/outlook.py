"""A shooter's later turns are foreseen as if it stayed where it is and nobody were hurt."""

from collections.abc import Iterator, Sequence

from ..scenario import EFFECTS, TARGET_EFFECTS, Scenario
from . import scenarios, staging, turns
from .state import Combat


def later_turns(combat: Combat, shooter: int, foes: Sequence[int]) -> Iterator[Scenario]:
    """The turns between are played to find each, and the series has no end."""
    if combat.round and combat.turn != shooter and combat.creatures[shooter].in_fight.has_acted:
        combat = turns.after_acting(combat, shooter)
    while True:
        combat, _ = turns.until_turn_of(combat, shooter)
        yield scenarios.attack_scenario(combat, shooter, foes)


def later_turns_of(scenario: Scenario, foes: int) -> Iterator[Scenario]:
    """A scenario that is part of no fight is first staged as one."""
    combat = staging.staged(scenario, foes)
    targets = combat.creatures[staging.SHOOTER].in_fight.targets
    yield from later_turns(combat, staging.SHOOTER, targets)


def next_turn(scenario: Scenario) -> Scenario:
    """This is the same shot as it would be a turn later."""
    return next(later_turns_of(scenario, scenario.target_count))


def as_of_one_turn(scenario: Scenario) -> Scenario:
    """Turns that differ only in how long their effects have to run are then equal."""
    own = tuple(effect.without_end() for effect in scenario.effects)
    theirs = tuple(tuple(e.without_end() for e in each) for each in scenario.target_effects)
    return scenario.with_values({EFFECTS.name: own, TARGET_EFFECTS.name: theirs})
