"""A field that is typed into the form is set on whoever owns it in the fight."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..combat import AttackAction, Weapon, movement, places, scenarios, sides, staging, with_entry
from ..errors import InputError
from ..reading import check_known, check_switched_on, check_unambiguous, read_weapon
from ..scenario import FOES, HIT_POINTS, HP, LOADED, one_of
from ..schema import Choice, Field, OrNone, Owner, Place, Several, d
from ..text import counted, plain
from . import ammunition, assists, calculator, hit_points, shot, turn_actions, weapons
from .state import Fight

PLAIN_ATTACK = "+plain"
"""As a `weapon`, it stands for the shooter's plain attack, or else a new one."""

_SIGNED_HP = Several(OrNone(replace(HIT_POINTS, least=-HIT_POINTS.most)), "targets")
_HP_IN_A_FIGHT = replace(HP, kind=_SIGNED_HP)
_ATTACK_ACTION: Field[str] = Field(
    "Attack action",
    Choice({action.value: action.value for action in AttackAction}),
    Owner.SHOOTER,
    Place.SHOOTER,
    "",
    name="action",
)


def write(fight: Fight, name: str, text: str, slot: int | None = None) -> Fight:
    """`slot` picks one of several targets. Without it, a target's field is for all of them."""
    if writer := _WRITERS.get(name):
        return writer(fight, text)
    check_known(fight.rule_set, name)
    field = fight.rule_set.fields[name]
    if text.strip():
        check_switched_on(scenarios.weapon_scenario(fight, fight.shooter.weapon), name)
    if field.per_target or field.owner is Owner.TARGET:
        return _write_to_targets(fight, field, text, slot)
    values = fight.rule_set.read_values({name: text})
    for part, value in values.items():
        field = fight.rule_set.fields[part]
        fight = _BY_OWNER[field.owner](fight, field, value)
    return fight


def set_stat(fight: Fight, number: int, field: Field[Any], value: Any) -> Fight:
    """The field is a shooter's or a target's, and is set on one creature."""
    creature = fight.creature(number)
    if field.per_target and value:
        _check_one(field, value)
    changed = staging.with_value(scenarios.house_scenario(fight), creature, field, value)
    if field.name == "speed" and fight.has_board:
        changed = movement.keeping_pace(fight, creature, changed)
    return fight.with_creature(number, changed)


def write_hp(fight: Fight, number: int, text: str) -> Fight:
    """With a sign it is a wound or healing, and so is any number on the board.

    Without a board, a number above 0 says what kind of foe this is.
    """
    is_counted = fight.creatures[number].hp is not None
    is_signed = is_counted and _is_signed(text)
    is_under_way = is_counted and fight.is_under_way
    values = (_HP_IN_A_FIGHT if is_signed or is_under_way else HP).read(text) or (None,)
    _check_one(HP, values)
    (hp,) = values
    if hp is None:
        return fight if fight.has_board else fight.changing(number, hp=None, max_hp=None)
    if is_signed:
        return (hit_points.damage if hp < 0 else hit_points.heal)(fight, [number], abs(hp))
    if is_under_way and (fight.has_board or not hp or hp == fight.creatures[number].hp):
        return hit_points.set_hp(fight, number, hp)
    return fight.changing(number, hp=hp, max_hp=hp)


def _is_signed(text: str) -> bool:
    return plain(text)[:1] in ("+", "-")


def _check_one(field: Field[Any], values: tuple[object, ...]) -> None:
    if len(values) > 1:
        raise InputError(field.name, "give one value: this is one creature.")


def _write_to_targets(fight: Fight, field: Field[Any], text: str, slot: int | None) -> Fight:
    targets = shot.target_ids(fight)
    if not targets or (slot or 0) >= len(targets):
        raise InputError(field.name, "there is no such target. Pick one first.")
    if not field.per_target:
        assist = scenarios.house_scenario(fight).assist()
        if assist and field.name == assist.field:
            return assists.typed(fight, assist, targets[0], field.read(text) or 0)
        return set_stat(fight, targets[0], field, field.read(text))
    reader = _HP_IN_A_FIGHT if field is HP else field
    values = reader.read(text) or (None,)
    if slot is not None and len(values) == 1:
        targets = (targets[slot],)
    else:
        if not fight.has_board and len(values) == len(calculator.foes(fight)):
            targets = tuple(calculator.foes(fight))
        if field is not HP:
            check_unambiguous(len(targets), fight.rule_set, field.name, text)
    if len(values) not in (1, len(targets)):
        each = ", or one for each" if len(targets) > 1 else ""
        wrong = f"that is {len(values)} values for {counted(len(targets), 'target')}"
        raise InputError(field.name, f"{wrong}. Give one{each}.")
    for index, number in enumerate(targets):
        value: Any = one_of(values, index)
        if field is HP:
            value = text if len(values) == 1 else _SIGNED_HP.parts(text)[index]
        is_wound = field is HP and (_is_signed(value) or values == (0,))
        for foe in (number, *([] if is_wound else calculator.followers(fight, number, field))):
            fight = _write_to_target(fight, field, foe, value)
    return fight


def _write_to_target(fight: Fight, field: Field[Any], number: int, value: Any) -> Fight:
    if field is HP:
        return write_hp(fight, number, value)
    if field.owner is Owner.TARGET:
        return set_stat(fight, number, field, None if value is None else (value,))
    if fight.has_board:
        return places.with_range(fight, fight.shooter_id, number, value)
    (usual,) = field.default_for(None) or (0,)
    return calculator.at_range(fight, number, usual if value is None else value)


def _to_shooter(fight: Fight, field: Field[Any], value: Any) -> Fight:
    if field.name in fight.shooter.weapon.settings:
        return _to_weapon(fight, field, field.default if value is None else value)
    written = set_stat(fight, fight.shooter_id, field, value)
    for refit in scenarios.unmet_wishes(written, written.shooter):
        if refit.field == field.name:
            raise InputError(field.name, "this gun cannot fire that way.")
    settled = fight.shooter.in_fight.settled
    if field.tactic and settled.get(field.name, value) != value and value is not None:
        was = field.kind.write(settled[field.name])
        raise InputError(field.name, f"the first attack settled this. Give {was} until the last.")
    waiting = assists.waiting(fight, shot.target_ids(fight))
    overrules = waiting and field.name in waiting.sets
    return replace(written, overrules_assist=True) if overrules else written


def _to_weapon(fight: Fight, field: Field[Any], value: Any) -> Fight:
    weapon = fight.shooter.weapon
    if weapon.is_plain and not field.any_attack:
        raise InputError(field.name, "a plain attack has no such figure. Leave it out.")
    if field is LOADED and value is None and ammunition.is_counted(fight, fight.shooter):
        # An emptied box is no free reload.
        return fight
    return fight.with_shooter(ammunition.with_setting(fight, fight.shooter, field.name, value))


def _to_scene(fight: Fight, field: Field[Any], value: Any) -> Fight:
    if field.name == "targets":
        return _set_target_count(fight, value or 1)
    kept = None if value == field.default else value
    return replace(fight, scene=with_entry(fight.scene, field.name, kept))


def _to_house(fight: Fight, field: Field[Any], value: Any) -> Fight:
    kept = None if value == field.default_for(scenarios.house_scenario(fight)) else value
    return replace(fight, house=with_entry(fight.house, field.name, kept))


def _set_target_count(fight: Fight, count: int) -> Fight:
    if count > shot.most_targets(fight):
        raise InputError("targets", "that is too many for this way of firing.")
    if not fight.has_board:
        return calculator.with_target_count(fight, count)
    targets = tuple(dict.fromkeys((*fight.targets, *sides.opponents(fight, fight.shooter_id))))
    if len(targets) < count:
        raise InputError("targets", "there are not that many opponents standing.")
    return fight.changing(fight.shooter_id, targets=targets[:count])


def _set_foe_count(fight: Fight, text: str) -> Fight:
    return calculator.with_foe_count(fight, FOES.read(text) or len(fight.targets))


def _draw(fight: Fight, typed: str) -> Fight:
    """The shooter takes up its gun of that type, or a new and full one."""
    if typed == PLAIN_ATTACK:
        plain_ones = [at for at, weapon in enumerate(fight.shooter.weapons) if weapon.is_plain]
        if plain_ones and not fight.shooter.weapon.is_plain:
            return turn_actions.take_up(fight, plain_ones[0])
        return _write_plain(fight, str(d(1, 6)))
    gun_type, shooter = read_weapon(fight.rule_set, typed, fight.armoury).id, fight.shooter
    for index in (shooter.held, *range(len(shooter.weapons))):
        if shooter.weapons[index].gun_type == gun_type and not shooter.weapons[index].is_plain:
            return turn_actions.take_up(fight, index)
    return turn_actions.drawn(fight, weapons.drawing(shooter, Weapon(gun_type)))


def _write_plain(fight: Fight, text: str) -> Fight:
    values, shooter = fight.rule_set.read_values({"plain": text}), fight.shooter
    if not shooter.weapon.is_plain:
        if (dice := values.pop("plain")) is None:
            return fight
        attack = weapons.plain_attack(fight, "Plain attack", dice, shooter.stats.get("attack"))
        fight = turn_actions.drawn(fight, weapons.drawing(shooter, attack))
    for name, value in values.items():
        fight = _to_weapon(fight, fight.rule_set.fields[name], value)
    return fight


def _set_attack_action(fight: Fight, text: str) -> Fight:
    chosen = _ATTACK_ACTION.read(text) or AttackAction.FULL.value
    return fight.changing(fight.shooter_id, action=AttackAction(chosen))


def _keep_rules(fight: Fight, text: str) -> Fight:
    raise InputError("rules", "a fight keeps its rules.")


_WRITERS: dict[str, Callable[[Fight, str], Fight]] = {
    "rules": _keep_rules,
    "weapon": _draw,
    "plain": _write_plain,
    "action": _set_attack_action,
    "foes": _set_foe_count,
    "spares": lambda fight, text: ammunition.set_spares(fight, fight.shooter_id, None, text),
}
_BY_OWNER: dict[Owner, Callable[[Fight, Field[Any], Any], Fight]] = {
    Owner.GUN_TYPE: _to_weapon,
    Owner.GUN: _to_weapon,
    Owner.SHOOTER: _to_shooter,
    Owner.SCENE: _to_scene,
    Owner.HOUSE: _to_house,
}
