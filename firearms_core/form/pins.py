"""A player can pin the present shot, and go back to a pinned one."""

from dataclasses import replace

from ..combat import AttackAction, Weapon, scenarios
from ..errors import InputError
from ..fight import Fight, calculator, new_fight, shot, turn_actions, weapons, write
from ..reading import MAX_PINS, link, read_pins
from ..scenario import Scenario
from ..schema import CUSTOM, Owner
from .editing import Editing, FormState


def pinned(editing: Editing) -> list[Scenario]:
    return read_pins(editing.form.pins, editing.fight.rules)


def pin(editing: Editing) -> Editing:
    fragment, pins = link.fragment(editing.next_shot().check()), editing.form.pins
    editing.next_shot().check_ac_known()
    if fragment in pins:
        raise InputError("pin", "this shot is pinned already. Change the gun or the mode first.")
    if len(pins) >= MAX_PINS:
        raise InputError("pin", f"{MAX_PINS} shots are pinned already. Unpin one first.")
    return replace(editing, form=replace(editing.form, pins=(*pins, fragment)))


def unpin(editing: Editing, index: int) -> Editing:
    pins = editing.form.pins
    return replace(editing, form=replace(editing.form, pins=pins[:index] + pins[index + 1 :]))


def has_other_rules(pin: Scenario, present: Scenario) -> bool:
    """A pin keeps the house rules that it was made under. The units change no odds."""
    return not pin.with_values({"units": present.units}).plays_as(present)


def use_pin(editing: Editing, index: int) -> Editing:
    """The form takes the pin's shot. Once a fight has begun, its creatures stay as they are."""
    scenario, fight = pinned(editing)[index], editing.fight
    form = shot.form_scenario(fight)
    is_first_alone = form.attack_count > 1 and scenario.attack_count == 1
    if fight.is_under_way:
        armed = editing.after(_holding_gun_of(fight, scenario))
        used = armed.typed(_in_force(fight, {n: scenario.text(n) for n in scenario.tactics()}))
    else:
        # A pin that was made with a standard attack knows only that one bonus.
        is_first_alone = is_first_alone and scenario.bonuses[0] in form.bonuses
        used = _replacing_form(editing, scenario, keeps_attack=is_first_alone)
    action = AttackAction.STANDARD if is_first_alone else AttackAction.FULL
    return used.after(used.fight.changing(used.fight.shooter_id, action=action))


def _replacing_form(editing: Editing, scenario: Scenario, keeps_attack: bool) -> Editing:
    fight, fields = editing.fight, link.written(scenario)
    if own := _in_armoury(fight, scenario):
        fields |= {"weapon": own} | {name: scenario.text(name) for name in scenario.gun_fields()}
    if keeps_attack:
        fields["attack"] = shot.form_scenario(fight).text("attack")
    blank = Editing(
        new_fight(fight.rules, fight.armoury, fight.house), FormState(pins=editing.form.pins)
    )
    used = blank.typed(_in_force(fight, fields))
    stocked = used.fight.changing(used.fight.shooter_id, spares=fight.shooter.spares)
    if calculator.waiting(fight):
        stocked = calculator.with_foe_count(stocked, len(calculator.foes(fight)))
    return used.after(stocked)


def _in_force(fight: Fight, fields: dict[str, str]) -> dict[str, str]:
    """A pin changes no house rule, and brings nothing that needs one which is off."""
    rules = scenarios.house_scenario(fight)
    left_out = {"rules", *rules.fields_of(Owner.HOUSE), *rules.dormant()}
    return {name: text for name, text in fields.items() if name not in left_out}


def _in_armoury(fight: Fight, scenario: Scenario) -> str | None:
    if scenario.gun_type.id != CUSTOM:
        return None
    return next((gun.id for gun in fight.armoury.values() if gun.name == scenario.name), None)


def _holding_gun_of(fight: Fight, scenario: Scenario) -> Fight:
    """A link knows an own gun or a plain attack only by its name and figures."""
    if scenario.gun_type.id != CUSTOM and not scenario.is_plain:
        return write(fight, "weapon", scenario.gun_type.id)
    for index, weapon in enumerate(fight.shooter.weapons):
        if scenarios.weapon_scenario(fight, weapon).name == scenario.name:
            return turn_actions.take_up(fight, index)
    if scenario.is_plain:
        attack = scenario.given.get("attack")
        weapon = weapons.plain_attack(fight, scenario.name, scenario.plain, attack, scenario.also)
    elif own := _in_armoury(fight, scenario):
        return write(fight, "weapon", own)
    else:
        weapon = Weapon(CUSTOM, {name: getattr(scenario, name) for name in scenario.gun_fields()})
    return turn_actions.drawn(fight, weapons.drawing(fight.shooter, weapon))
