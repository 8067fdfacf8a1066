"""A fight becomes a problem for the planner, and the planner's advice becomes a move."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ..advice.planner import BestPlan, PlanAct, PlanChoice, Problem, Unforeseen, problem_in
from ..combat import Side, sides
from ..engine import DiceSource
from ..errors import InputError
from ..scenario import MAX_FOES
from . import advised, calculator, firing, shot, targeting, turn_actions
from .advised import AdvisedAttack, Adviser
from .state import Fight


def foes(fight: Fight) -> tuple[int, ...]:
    """These are the standing opponents that have hit points, with the targets first."""
    opponents = sides.opponents(fight, fight.shooter_id)
    everyone = dict.fromkeys((*fight.targets, *calculator.waiting(fight), *opponents))
    return tuple(n for n in everyone if n in opponents and fight.creatures[n].hp)[:MAX_FOES]


def problem(fight: Fight, asked: Mapping[str, str]) -> Problem:
    """`asked` has the turns and the price, as typed."""
    shooter, number = fight.creature(fight.shooter_id), fight.shooter_id
    if shooter.side is Side.NEUTRAL:
        raise InputError("shooter", f"{shooter.name} is neutral, and so has no opponents.")
    shot.next_shot(fight)
    if shooter.is_down:
        raise InputError("shooter", f"{shooter.name} is down.")
    if hindered := shot.hindrance(fight):
        raise InputError("shooter", f"{hindered.hindrance}. {hindered.stop} first.")
    opponents = sides.opponents(fight, number)
    # Advice about another creature would pass for advice about the one in the form.
    if fight.targets[0] in opponents and fight.creatures[fight.targets[0]].hp is None:
        raise InputError("hp", "the target has no hit points.")
    if not (standing := foes(fight)):
        raise InputError("hp", "no opponent with hit points is standing.")
    # Only the player knows which foes are adjacent, so fire is split no wider than was picked.
    posed = problem_in(fight, number, standing, len(fight.targets), asked)
    names = tuple(fight.creatures[foe].name for foe in standing) if fight.has_board else ()
    return replace(posed, names=names, uncounted=len(opponents) - len(standing))


def take_advice(fight: Fight, choice: PlanChoice, source: DiceSource | None) -> Fight:
    """The turn is played as advised. With no source of dice, the player is asked for each die."""
    match choice.act:
        case PlanAct.FIRE:
            first = _attack(fight, foes(fight), choice.values, choice.targets)
            return firing.begin_advised(fight, first, source, partial(_next_attack, fight, choice))
        case PlanAct.RELOAD:
            return turn_actions.reload(fight)
        case PlanAct.CLEAR:
            return turn_actions.clear_gun(fight)
        case PlanAct.PREPARE:
            return turn_actions.prepare(fight, choice.condition or "")
        case _:
            return turn_actions.hold_fire(fight)


def close_in(fight: Fight) -> Fight:
    """The shooter makes for the plan's first foe, which need not have been its target."""
    return turn_actions.close_in(targeting.pick_target(fight, 0, foes(fight)[0]))


def adviser_of_roll(start: Fight, plan_for: Callable[[Fight], BestPlan]) -> Adviser:
    """The adviser carries on the advised roll that waits in `start`."""

    def advise(fight: Fight) -> AdvisedAttack | None:
        first = advised.from_answer(start, (start.answers or ("",))[0])
        for choice in plan_for(start).choices:
            if _first_attack(start, choice) == first:
                with suppress(Unforeseen):
                    return _next_attack(start, choice, fight)
        # The roll began under a plan that has since been bettered, so the rest is planned afresh.
        return _first_attack(fight, plan_for(fight).choices[0]) if foes(fight) else None

    return advise


def _first_attack(fight: Fight, choice: PlanChoice) -> AdvisedAttack | None:
    is_fire = choice.act is PlanAct.FIRE
    return _attack(fight, foes(fight), choice.values, choice.targets) if is_fire else None


def _next_attack(start: Fight, choice: PlanChoice, fight: Fight) -> AdvisedAttack | None:
    planned_for = foes(start)
    attack = choice.rest_of_turn.next_attack(
        fight.shooter.in_fight.attacks_made,
        0 if fight.shooter.weapon.is_plain else shot.form_scenario(fight).loaded,
        [fight.creatures[number].damage_to_drop or 0 for number in planned_for],
    )
    return _attack(fight, planned_for, attack.values, attack.targets) if attack else None


def _attack(
    fight: Fight, planned_for: tuple[int, ...], values: Mapping[str, object], count: int
) -> AdvisedAttack:
    standing = [number for number in planned_for if not fight.creatures[number].is_down]
    tactics = {name: value for name, value in values.items() if fight.rule_set.fields[name].tactic}
    return AdvisedAttack(tuple(standing[: count or 1]), tactics)
