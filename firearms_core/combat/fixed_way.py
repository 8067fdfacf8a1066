"""A creature can be held to one way of firing when the tactics play it."""

from ..scenario import Option, Scenario
from . import scenarios
from .state import Combat, Creature, Values


def offered(combat: Combat, creature: Creature) -> dict[str, Values]:
    """The ways of the gun in the creature's hand are given by label."""
    gun = scenarios.shooter_scenario(combat, creature)
    gun = gun.with_values(dict.fromkeys(gun.tactics()))
    options = () if gun.is_plain else gun.options()
    return {option.label: of_option(gun, option) for option in options}


def of_option(gun: Scenario, option: Option) -> Values:
    """A condition is left out unless the option prepares it, so that one already had is used."""
    return {
        name: value
        for name, value in option.changes.items()
        if gun.fields[name].tactic and (value or not gun.fields[name].condition)
    }
