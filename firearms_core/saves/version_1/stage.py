"""Version 1's stage said who fired at whom, and held the values that belonged to nobody."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...combat import NOBODY, AttackAction, Creature, Side, Values, WaitingRounds, places, scenarios
from ...engine import LogLine
from ...fight import Answer, Fight, calculator, firing, set_stat
from ...scenario import one_of
from ...schema import Length, Owner
from ..checks import require
from ..link_data import read_as
from ..shapes import exactly


def staged(
    empty: Fight, creatures: Mapping[int, Creature], stage: dict[str, Any], nearer: Fight
) -> Fight:
    """`nearer` is the state one step closer to the present."""
    shooter, targets = (
        exactly(int, stage["shooter"]),
        read_as(tuple[int, ...], stage["targets"], empty),
    )
    is_cast = len({shooter, *targets} & creatures.keys()) == len(targets) + 1 > 1
    require(is_cast, "its shooter or its target is not in the roster.")
    scene = dict(read_as(Values, stage["scene"], empty))
    ranges = scene.pop("range", empty.rule_set.range.default)
    require(len(ranges) in (1, len(targets)), "its ranges do not match its targets.")
    last_roll = tuple(map(_line, read_as(tuple[_LINE, ...], stage["last_roll"], empty)))
    action = AttackAction.STANDARD if exactly(bool, stage["standard"]) else AttackAction.FULL
    fight = replace(
        empty,
        creatures=creatures,
        shooter_id=shooter,
        overrules_assist=exactly(bool, stage["overrules_aid"]),
        last_roll=last_roll,
        has_fired=bool(last_roll),
        has_board=_needs_board(creatures, shooter, targets),
    ).changing(shooter, targets=targets, action=action)
    fight = _placed(fight, {n: one_of(ranges, at) for at, n in enumerate(targets)}, nearer)
    for name, value in scene.items():
        fight = _given_to_its_owner(fight, name, value)
    return _rolling(_with_aid_that_counts(fight), stage["answers"])


def typed_drafts(fight: Fight, stage: dict[str, Any]) -> dict[str, str]:
    """The blanks that stood for a gun's missing figures are left out."""
    missing = scenarios.missing_figures(fight, fight.shooter.weapon)
    drafts = read_as(Mapping[str, str], stage["drafts"], fight)
    return {name: text for name, text in drafts.items() if text or name not in missing}


_LINE = tuple[str, tuple[tuple[int, int], ...], str, str, str]


def _line(parts: _LINE) -> LogLine:
    return LogLine(*parts)


def _needs_board(creatures: Mapping[int, Creature], shooter: int, targets: tuple[int, ...]) -> bool:
    """The calculator had a Hero and a Foe, and copies of that to split fire between."""
    are_foes = all(re.fullmatch("Foe( [0-9]+)?", creatures[number].name) for number in targets)
    return not (
        creatures[shooter].name == "Hero" and are_foes and len(creatures) == len(targets) + 1
    )


def _placed(fight: Fight, ranges: Mapping[int, Length], nearer: Fight) -> Fight:
    """There was one range, whoever was picked. Undo moves nobody, and changes nobody's side."""
    settled = nearer.creatures if fight.has_board and nearer.has_board else {}
    usual, creatures = next(iter(ranges.values())), {}
    for number, creature in fight.creatures.items():
        if number in settled:
            side, place = settled[number].side, settled[number].in_fight.place
        elif number == fight.shooter_id:
            side, place = Side.PARTY, 0
        else:
            side, place = Side.FOES if number in ranges else Side.NEUTRAL, ranges.get(number, usual)
        creatures[number] = creature.changed(side=side, place=place)
    fight = replace(fight, creatures=creatures)
    for number, length in ranges.items():
        fight = _at_range(fight, number, length)
    return fight


def _at_range(fight: Fight, number: int, length: Length) -> Fight:
    if fight.has_board:
        return places.with_range(fight, fight.shooter_id, number, length)
    return calculator.at_range(fight, number, length)


def _given_to_its_owner(fight: Fight, name: str, value: Any) -> Fight:
    field = fight.rule_set.fields[name]
    if value == field.default:
        return fight
    if field.owner is Owner.HOUSE:
        return replace(fight, house={**fight.house, name: value})
    if field.owner is Owner.TARGET:
        for number in fight.targets:
            fight = set_stat(fight, number, field, value)
    elif field.owner is Owner.GUN:
        for number, creature in fight.creatures.items():
            weapons = (replace(w, settings={**w.settings, name: value}) for w in creature.weapons)
            fight = fight.changing(number, weapons=tuple(weapons))
    else:
        fight = replace(fight, scene={**fight.scene, name: value})
    return fight


def _with_aid_that_counts(fight: Fight) -> Fight:
    """Anyone's aid counted. That of a creature who is no ally now is as if set by hand."""
    side = fight.shooter.side
    allies = {n for n, creature in fight.creatures.items() if creature.side is side}
    waiting = fight.creatures[fight.targets[0]].in_fight.assists
    aiders = {lot.helper for lot in waiting} - {NOBODY, fight.shooter_id}
    for number, creature in fight.creatures.items():
        if lots := creature.in_fight.assists:
            aid = (
                WaitingRounds(n.helper if n.helper in allies else NOBODY, side, n.rounds)
                for n in lots
            )
            fight = fight.changing(number, assists=tuple(aid))
    assist = aiders and not aiders & allies and scenarios.house_scenario(fight).assist()
    if assist and not fight.overrules_assist:
        for name, value in assist.sets.items():
            fight = set_stat(fight, fight.shooter_id, fight.rule_set.fields[name], value)
    return fight


def _rolling(fight: Fight, data: object) -> Fight:
    """An answer that turned to another creature gave the range too, as in `turn:3:40`."""
    if data is None:
        return fight
    answers: list[Answer] = []
    involved = set(fight.targets)
    for answer in read_as(tuple[Answer, ...], data, fight):
        if isinstance(answer, str) and answer.startswith(firing.TURN_TO):
            _, number, length = answer.split(":")
            if int(number) in involved:
                # That now ends the split, so the dice after it would mean something else.
                break
            involved.add(int(number))
            (typed,) = fight.rule_set.range.read(length) or ()
            fight, answer = _at_range(fight, int(number), typed), f"{firing.TURN_TO}{number}"
        answers.append(answer)
    return replace(fight, answers=tuple(answers))
