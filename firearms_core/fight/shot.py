"""The form holds all of a shooter's attacks, and Roll fires some of them."""

from ..combat import AttackAction, Side, check_somebody, scenarios, sides
from ..errors import InputError
from ..scenario import Condition, Scenario
from ..text import listed
from . import assists
from .state import Fight


def target_ids(fight: Fight) -> tuple[int, ...]:
    """These are as many of the shooter's targets as its way of firing can take."""
    chosen = fight.targets
    return chosen[: most_targets(fight)] if len(chosen) > 1 else chosen


def most_targets(fight: Fight) -> int:
    if fight.shooter.weapon.is_plain:
        return 1
    return cut_to_next_roll(fight, scenarios.shooter_scenario(fight, fight.shooter)).most_targets()


def form_scenario(fight: Fight, targets: tuple[int, ...] | None = None) -> Scenario:
    """It has all of the shooter's attacks, at the form's targets unless others are given.

    It never raises, though its plan may.
    """
    targets = target_ids(fight) if targets is None else targets
    values = scenarios.target_values(fight, fight.shooter_id, targets)
    if waiting := assists.waiting(fight, targets):
        values |= waiting.values
    return scenarios.with_values(scenarios.shooter_scenario(fight, fight.shooter), values)


def next_shot(fight: Fight, form: Scenario | None = None) -> Scenario:
    """Roll would fire this. It raises `InputError` if the form cannot be fired."""
    check_somebody(fight.shooter_id)
    scenarios.check_figures(fight, fight.shooter.weapon)
    if not fight.targets:
        raise InputError("target", _why_no_target(fight))
    return cut_to_next_roll(fight, form or form_scenario(fight))


def attacks_made(fight: Fight, scenario: Scenario) -> int:
    """The action under way has made so many. After the last, a roll begins a new action."""
    made = fight.shooter.in_fight.attacks_made
    return made if made < scenario.attack_count and not fight.shooter.has_one_attack else 0


def cut_to_next_roll(fight: Fight, scenario: Scenario) -> Scenario:
    rest = cut_to_rest_of_turn(fight, scenario)
    is_one_by_one = fight.shooter.action is AttackAction.ONE_BY_ONE
    return scenarios.some_attacks(rest, slice(1)) if is_one_by_one else rest


def cut_to_rest_of_turn(fight: Fight, scenario: Scenario) -> Scenario:
    if fight.shooter.has_one_attack:
        return scenarios.some_attacks(scenario, slice(1))
    made = attacks_made(fight, scenario)
    return scenarios.some_attacks(scenario, slice(made, None)) if made else scenario


def hindrance(fight: Fight) -> Condition | None:
    """The shooter must mend this before its gun is of any use."""
    known = (
        ()
        if fight.shooter.weapon.is_plain
        else scenarios.house_scenario(fight).conditions().values()
    )
    return next((each for each in known if each.hindrance and fight.shooter.has(each.name)), None)


def check_working(fight: Fight) -> None:
    if stopped := sorted(fight.shooter.weapon.conditions):
        raise InputError("weapon", f"the gun is {listed(stopped, 'and')}. Clear it first.")


def _why_no_target(fight: Fight) -> str:
    if fight.round and (won := sides.winner(fight)):
        fallen = "every foe" if won is Side.PARTY else "all the party"
        return f"{fallen} is down. End the fight, or add more."
    return f"{fight.shooter.name} has no target. Tap a creature, or add one."
