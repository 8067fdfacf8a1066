"""A fight as a problem for the planner, and its advice as a move."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from ..advice.planner import Act, Choice, Problem, problem_of
from ..errors import InputError
from ..scenario import MAX_FOES, Scenario
from ..schema import Owner
from . import ammunition, forecast, places, shot, targeting, turns
from .state import Action, Fight
from .writing import write


def foes(fight: Fight) -> tuple[int, ...]:
    """The present targets first and then the nearest, of those that stand and have hit points."""
    nearest = places.opponents(fight, fight.shooter_id)
    everyone = dict.fromkeys((*targeting.in_the_form(fight), *nearest))
    return tuple(n for n in everyone if (fight.creatures[n].hp or 0) > 0)[:MAX_FOES]


def problem(fight: Fight, asked: Mapping[str, str]) -> Problem:
    """`asked` has the turns and the price, as typed."""
    shooter, scenario = fight.shooter, shot.form_scenario(fight)
    shot.next_shot(fight, scenario)
    if shooter.is_down:
        raise InputError("shooter", f"{shooter.name} is down.")
    settled = {n: v for n, v in _settled(fight).items() if not scenario.fields[n].tactic}
    known: dict[str, object]
    if fight.has_board:
        # Advice about another creature would pass for advice about the one in the form.
        if fight.creatures[shooter.targets[0]].hp is None:
            raise InputError("hp", "the target has no hit points.")
        if not (standing := foes(fight)):
            raise InputError("hp", "no opponent with hit points is standing.")
        # Only the player knows which foes are adjacent, so fire is split no wider than was picked.
        widest = 1 if settled else len(shooter.targets)
        split = {"targets": widest} if "targets" in scenario.fields else {}
        scenario = shot.against(fight, standing).with_values(split)
        names = tuple(fight.creatures[number].name for number in standing)
        uncounted = len({*places.opponents(fight, fight.shooter_id)} - {*standing})
        known = {"foes": len(standing), "names": names, "uncounted": uncounted}
    else:
        scenario, left = _still_standing(fight, may_split=not settled)
        known = {"foes": left}
    if shooter.action is Action.STANDARD:
        scenario = shot.declared(fight, scenario)
    posed = problem_of(
        scenario.with_values(_ending_while_busy(fight)),
        asked,
        spares=ammunition.spares_for(fight, shooter),
        stoppage=min(shooter.weapon.conditions, default=None),
        attacks_made=shooter.attacks_made if fight.round else shot.attacks_made(fight, scenario),
        rest_of_turn=tuple(settled.items()),
        busy_turns=shooter.busy.turns if shooter.busy else 0,
        **known,
    )
    if not fight.has_board:
        return posed
    later = islice(forecast.ranges_ahead(fight, standing), posed.turns_ahead)
    return replace(posed, later_ranges=tuple(later))


def _ending_while_busy(fight: Fight) -> dict[str, None]:
    """The fields of the shooter's conditions that will be over before it can act again."""
    busy, conditions = fight.shooter.busy, fight.shooter.conditions
    over = {name for name, left in conditions.items() if busy and left and left <= busy.turns}
    fields = fight.rule_set.fields_of(Owner.SHOOTER)
    return {name: None for name, field in fields.items() if field.condition in over}


def _settled(fight: Fight) -> Mapping[str, object]:
    """What the first attack of an action under way has fixed for the rest."""
    form = shot.form_scenario(fight)
    return form.later_in_action() if shot.attacks_made(fight, form) else {}


def _counted_targets(fight: Fight) -> tuple[tuple[int, ...], int]:
    """Off the board: the foes that are in the form, and how many more wait behind them."""
    targets = targeting.in_the_form(fight)[: fight.foe_count]
    return targets, (fight.foe_count or len(targets)) - len(targets)


def _still_standing(fight: Fight, may_split: bool) -> tuple[Scenario, int]:
    """With how many they are. Those that wait are like the last target, before it was hurt."""
    targets, waiting = _counted_targets(fight)
    standing = [number for number in targets if not fight.creatures[number].is_down]
    if not (everyone := (*standing, *targets[-1:] * waiting)):
        raise InputError("hp", "no target is standing.")
    hp = [fight.creatures[n].hp for n in standing] + [fight.creatures[targets[-1]].max_hp] * waiting
    widest = min(len(targets), len(everyone)) if may_split else 1
    split = {"targets": widest} if "targets" in fight.rule_set.fields else {}
    return shot.against(fight, everyone).with_values({"hp": tuple(hp), **split}), len(everyone)


def following(fight: Fight, choice: Choice) -> Fight:
    """Advice to fire sets up that one attack, for Roll. Any other is done at once."""
    rules = shot.rules_of(fight)
    match choice.act:
        case Act.FIRE:
            return _ready_to_fire(fight, choice)
        case Act.RELOAD:
            return _later(turns.reload(fight), rules.reload_turns)
        case Act.CLEAR:
            return _later(turns.clear_gun(fight), rules.clear_turns)
        case Act.PREPARE:
            return turns.prepare(_later(fight, 1), choice.condition or "")
        case _:
            return _held_fire(fight)


def _held_fire(fight: Fight) -> Fight:
    fight = fight.logged(f"{fight.shooter.name} holds fire.")
    if not fight.has_board:
        return _later(fight, 1)
    if fight.round and fight.turn != fight.shooter_id:
        return targeting.pick_shooter(fight, fight.turn)
    return turns.next_turn(fight)


def _later(fight: Fight, turns_spent: int) -> Fight:
    """Off the board there is no Next turn to move the targets, as the plan expects."""
    for _ in range(0 if fight.has_board else turns_spent):
        fight = turns.passed_alone(fight)
    return fight


def _ready_to_fire(fight: Fight, choice: Choice) -> Fight:
    number, fields = fight.shooter_id, fight.rule_set.fields
    settled, fight = _settled(fight), _facing(fight, choice.targets or 1)
    for name, value in choice.values.items():
        if fields[name].tactic and name not in settled:
            fight = write(fight, name, fields[name].clean(value))
    # Each attack is chosen after the one before it has been rolled.
    is_full = shot.form_scenario(fight).attack_count > 1 and fight.shooter.action is Action.FULL
    return fight.changing(number, action=Action.ONE_BY_ONE) if is_full else fight


def _facing(fight: Fight, count: int) -> Fight:
    """With the plan's first foes as the targets, and the next attack at `count` of them."""
    if fight.has_board:
        targets = foes(fight)[: len(fight.shooter.targets)]
    else:
        fight, targets = _replacing_the_fallen(fight)
    narrowed_to = count if count < len(targets) else None
    return fight.changing(fight.shooter_id, targets=targets, narrowed_to=narrowed_to)


def _replacing_the_fallen(fight: Fight) -> tuple[Fight, tuple[int, ...]]:
    targets, waiting = _counted_targets(fight)
    fallen = [number for number in targets if fight.creatures[number].is_down]
    last = fight.creatures[targets[-1]]
    for number in fallen[:waiting]:
        fresh = replace(last, name=fight.creatures[number].name, hp=last.max_hp)
        fight = fight.with_creature(number, fresh).logged(
            f"The next foe steps up, with {fresh.hp} hp."
        )
    standing = (number for number in targets if number not in fallen)
    return fight.with_fewer_foes(len(fallen)), (*standing, *fallen[:waiting])
