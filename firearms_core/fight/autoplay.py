"""The tactics can play turns on the board, with the real roller."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..combat import Creature, Side, movement, places, reloading, scenarios, sides, turns
from ..engine import DiceSource, LogLine
from ..errors import InputError
from ..scenario import HIT_POINTS
from ..schema import d
from ..tactics import (
    Supply,
    Target,
    acts,
    at_once,
    fewest_hit_points,
    next_act,
    playbook_for,
    takes_part,
    to_pick_from,
)
from ..text import listed
from . import firing, learning, narration, saves_due, targeting, turn_actions, turn_passing, weapons
from .advised import AdvisedAttack
from .state import Fight, Playing


def play_turn(fight: Fight, dice: DiceSource, *, gangs_up: bool = False) -> Fight:
    """The creature that has the turn plays what is left of it, and passes it on."""
    return _begun(fight, dice, Playing(is_all_foes=False, gangs_up=gangs_up))


def play_foes(
    fight: Fight, dice: DiceSource, *, gangs_up: bool = False, passes_the_waiting: bool = False
) -> Fight:
    """Everyone plays until one of the party has the turn."""
    if fight.round and fight.creatures[fight.turn].side is Side.PARTY:
        raise InputError("turn", f"{fight.creatures[fight.turn].name} has the turn. End it first.")
    return _begun(fight, dice, Playing(True, gangs_up, passes_the_waiting))


def carry_on(fight: Fight, dice: DiceSource) -> Fight:
    """It stops at a choice that is a player's. Call it again once that has been made."""
    has_played = bool(fight.last_roll)
    while (playing := fight.playing) and fight.answers is None:
        if fight.last_roll:
            lines = (replace(e, tone="detail") if e.tone == "total" else e for e in fight.last_roll)
            fight = replace(_telling(fight, *lines), last_roll=())
        if not sides.has_both_standing(fight):
            return _summed_up(fight)
        if has_played and (waiting := _stops_for(fight, playing)):
            return _summed_up(fight, LogLine(f"{listed(waiting)} may act now", tone="total"))
        fight, is_over = _next_act(fight, dice, playing.gangs_up)
        has_played = not is_over
        if is_over:
            fight = _noting(fight, _with_saves_rolled(_passed_on(fight), dice))
            is_players = fight.creatures[fight.turn].side is Side.PARTY or saves_due.waiting(fight)
            if is_players or not playing.is_all_foes:
                return _summed_up(fight)
    return fight


def _stops_for(fight: Fight, playing: Playing) -> list[str]:
    """Any move or attack may be a trigger. The turn stays open, so that it can be broken into."""
    shooter = fight.shooter
    if playing.passes_the_waiting or shooter.side is Side.PARTY or not turns.has_acted(shooter):
        return []
    return [fight.creatures[n].name for n in turn_passing.waiting_players(fight)]


def _with_saves_rolled(fight: Fight, dice: DiceSource) -> Fight:
    """The party's saves are left to their players, and one with no known DC to the table."""
    for due in saves_due.waiting(fight):
        if fight.creatures[due.number].side is not Side.PARTY and saves_due.check_of(fight, due):
            fight = saves_due.roll(fight, due, dice)
    return fight


def _begun(fight: Fight, dice: DiceSource, playing: Playing) -> Fight:
    if not fight.round:
        raise InputError("turn", "start the fight first.")
    if not sides.has_both_standing(fight):
        raise InputError("turn", "nobody is left to fight. End the fight, or add more.")
    fight = _with_saves_rolled(targeting.back_to_the_turn(fight), dice)
    saves_due.check_settled(fight)
    who = "The foes' turns" if playing.is_all_foes else f"{fight.shooter.name}'s turn"
    playing = replace(playing, told=(LogLine(who),))
    return carry_on(replace(fight, playing=playing, last_roll=()), dice)


def _next_act(fight: Fight, dice: DiceSource, gangs_up: bool) -> tuple[Fight, bool]:
    """The flag says whether the turn is over."""
    shooter = fight.shooter
    if shooter.is_down or not takes_part(fight, shooter):
        return fight, True
    for weapon in shooter.weapons:
        scenarios.check_figures(fight, weapon)
    act = _advice(fight, has_just_picked=False)
    if isinstance(act, acts.Pick):
        if not (number := _picked(fight, act, dice, gangs_up)):
            return fight, True
        fight = fight.changing(fight.shooter_id, targets=(number,), keeps_target=True)
        act = _advice(fight, has_just_picked=True)
    if isinstance(act, acts.Fire):
        assert fight.playing
        target = fight.targets[0]
        first_seen = {target: fight.creatures[target].damage_to_drop, **fight.playing.attacked}
        fight = replace(fight, playing=replace(fight.playing, attacked=first_seen))
        return firing.begin_advised(fight, AdvisedAttack((target,), act.tactics), dice), False
    if act is acts.Chore.END_TURN:
        is_idle = not turns.has_acted(fight.shooter)
        return _noting(fight, fight.logged(*[f"{shooter.name} holds fire."] * is_idle)), True
    return _noting(fight, _done(fight, act)), False


def _advice(fight: Fight, has_just_picked: bool) -> acts.Act:
    book, shooter, target = playbook_for(fight), fight.shooter, None
    kept = fight.targets[0] if shooter.in_fight.keeps_target and fight.targets else 0
    if kept in sides.opponents(fight, fight.shooter_id):
        if learning.is_ac_unknown(fight, fight.creatures[kept]):
            name = fight.creatures[kept].name
            raise InputError("ac", f"the tactics need the AC of {name}. Give it, or use Roll.")
        distance = places.range_between(fight, fight.shooter_id, kept)
        target = Target(book.posture(fight.creatures[kept]), distance, _hp(fight.creatures[kept]))
    supplies = [Supply(*each) for each in reloading.supplies(fight, shooter)]
    return at_once(
        partial(next_act, book, book.posture(shooter), supplies, target, has_just_picked)
    )


def _picked(fight: Fight, pick: acts.Pick, dice: DiceSource, gangs_up: bool) -> int | None:
    """One that flees is left alone while anyone else stands."""
    standing = sides.opponents(fight, fight.shooter_id)
    standing = [n for n in standing if takes_part(fight, fight.creatures[n])] or standing
    distances = {n: places.range_between(fight, fight.shooter_id, n) for n in standing}
    pool, is_in_reach = to_pick_from(fight, distances, pick)
    if is_in_reach and gangs_up:
        pool = fewest_hit_points(pool, lambda number: _hp(fight.creatures[number]))
    if len(pool) < 2:
        return next(iter(pool), None)
    (face,) = dice.throw(d(1, len(pool)), f"{fight.shooter.name}'s target")
    return pool[face - 1]


def _hp(creature: Creature) -> int:
    return creature.damage_to_drop or HIT_POINTS.most


def _done(fight: Fight, act: acts.Act) -> Fight:
    shooter = fight.shooter
    match act:
        case acts.Chore.CLEAR:
            return turn_actions.clear_gun(fight)
        case acts.Chore.RELOAD:
            return turn_actions.reload(fight)
        case acts.Chore.GO_UNARMED:
            unarmed = weapons.drawing(weapons.keeping(shooter), weapons.bare_hands(fight, shooter))
            return fight.with_shooter(unarmed).logged(f"{shooter.name} {act.value}.")
        case acts.Draw(index):
            name = scenarios.weapon_scenario(fight, shooter.weapons[index]).name
            drawn = turn_actions.take_up(fight.with_shooter(weapons.keeping(shooter)), index)
            return drawn.logged(f"{shooter.name} changes to: {name}.")
        case acts.Mend(condition):
            return turn_actions.recover(fight, condition.name)
        case acts.Prepare(condition):
            return turn_actions.prepare(fight, condition.name)
        case acts.CloseIn(stop_at, may_attack):
            return turn_actions.approach(fight, stop_at, may_attack)
    return fight


def _passed_on(fight: Fight) -> Fight:
    """The tactics have moved it as far as they wish, so it does not charge by itself as well."""
    number, flee = fight.turn, fight.rule_set.flee
    if movement.pace(fight, number) >= 0:
        return turn_passing.next_turn(fight)
    pace = fight.shooter.stat(flee)
    passed = turn_passing.next_turn(fight.with_shooter(fight.shooter.with_stat(flee, None)))
    return passed.with_creature(number, passed.creatures[number].with_stat(flee, pace))


def _noting(before: Fight, after: Fight) -> Fight:
    return _telling(after, *map(LogLine, after.log.since(before.log)))


def _telling(fight: Fight, *lines: LogLine) -> Fight:
    assert fight.playing
    return replace(fight, playing=replace(fight.playing, told=(*fight.playing.told, *lines)))


def _summed_up(fight: Fight, *more: LogLine) -> Fight:
    assert fight.playing
    totals = tuple(_totals(fight, fight.playing))
    shown = (*totals, *more) or (LogLine("Nobody was attacked", tone="total"),)
    done = replace(fight, playing=None, last_roll=(*fight.playing.told, *shown))
    return done.logged(*(f"In all, {line}" for line in totals))


def _totals(fight: Fight, playing: Playing) -> Iterator[LogLine]:
    for number, before in sorted(playing.attacked.items()):
        creature, known = fight.creatures[number], scenarios.house_scenario(fight).conditions()
        parts = []
        if before is not None:
            lost = before - (creature.hp or 0) - creature.in_fight.temporary_hp
            parts = [f"{lost} damage" if lost else "not hurt", narration.health(fight, creature)]
        if states := [name for name in known if creature.has(name) and not creature.is_down]:
            parts.append(listed(states, "and"))
        yield LogLine(creature.name, outcome=", ".join(parts) or "attacked", tone="total")
