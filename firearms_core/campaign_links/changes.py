"""What a link or a backup would change is found by comparing two states, so nothing is missed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..campaigns import identity_of
from ..combat import Creature, Weapon, new_creature, scenarios
from ..fight import Fight, roster
from ..scenario import Scenario, common_fields, effect_text
from ..schema import GunType, Owner
from ..text import signed

Facts = Mapping[str, str]
"""Each fact is kept under its label."""


@dataclass(frozen=True)
class ChangeLine:
    key: str
    """The receiver leaves a line out by this key."""
    name: str
    is_new: bool
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Changes:
    house_rules: tuple[ChangeLine, ...]
    guns: tuple[ChangeLine, ...]
    characters: tuple[ChangeLine, ...]

    def __bool__(self) -> bool:
        return bool(self.house_rules or self.guns or self.characters)


def rule_key(name: str) -> str:
    return f"rule:{name}"


def gun_key(gun_id: str) -> str:
    return f"gun:{gun_id}"


def character_key(creature: Creature) -> str:
    return f"character:{identity_of(creature)}"


def changes(before: Fight, after: Fight) -> Changes:
    return Changes(
        tuple(_house_rules(before, after)),
        tuple(_guns(before, after)),
        tuple(_characters(before, after)),
    )


def _house_rules(before: Fight, after: Fight) -> Iterator[ChangeLine]:
    old, new = scenarios.house_scenario(before), scenarios.house_scenario(after)
    for name, field in new.fields_of(Owner.HOUSE).items():
        if getattr(old, name) != getattr(new, name):
            was = old if name == "units" else old.with_values({"units": new.units})
            change = f"{was.shown(name)} → {new.shown(name)}"
            yield ChangeLine(rule_key(name), field.label, False, (change,))


def _guns(before: Fight, after: Fight) -> Iterator[ChangeLine]:
    for key, gun in after.armoury.items():
        if (old := before.armoury.get(key)) is None:
            yield ChangeLine(gun_key(key), gun.name, True)
        elif old is not gun and gun.in_place_of(old) != old:
            differences = _differences(_of_gun(after, old), _of_gun(after, gun))
            yield ChangeLine(gun_key(key), gun.name, False, differences)


def _characters(before: Fight, after: Fight) -> Iterator[ChangeLine]:
    """Even one that the link does not name is listed, if a changed gun alters its bullets."""
    for number, creature in after.creatures.items():
        old, facts = before.creatures.get(number), _of_creature(after, creature, after)
        key = character_key(creature)
        # A placeholder that made way has left its number free.
        if old is None or (old.name != creature.name and character_key(old) != key):
            usual = _sheet(after, new_creature(after, "", creature.side))
            told = (f"{label} {text}" for label, text in facts.items() if usual.get(label) != text)
            yield ChangeLine(key, creature.name, True, tuple(told))
        elif differences := _differences(
            {"Name": old.name, **_of_creature(before, old, after)}, {"Name": creature.name, **facts}
        ):
            yield ChangeLine(key, creature.name, False, differences)


def _differences(old: Facts, new: Facts) -> tuple[str, ...]:
    return tuple(
        f"{label}: {old.get(label) or 'none'} → {new.get(label) or 'none'}"
        for label in {**new, **old}
        if old.get(label, "") != new.get(label, "")
    )


def _of_gun(fight: Fight, gun_type: GunType) -> Facts:
    gun = fight.rule_set(gun_type, fight.house)
    figures = {field.label: gun.shown(name) for name, field in gun.gun_fields().items()}
    estimated = ", ".join(gun.fields[name].label for name in sorted(gun_type.house))
    notes: dict[str, str] = {}
    for header, cell in gun_type.notes:
        label = f"{header} (note)" if header in (*figures, "Estimated") else header
        notes[label] = f"{notes[label]}; {cell}" if label in notes else cell
    return {**figures, "Estimated": estimated, **notes}


def _of_creature(fight: Fight, creature: Creature, after: Fight) -> Facts:
    """The words are those of `after`, so a new house rule or gun name alone changes no creature."""
    facts = {} if creature.hp is None else {"Hit points": f"{creature.hp}/{creature.max_hp}"}
    facts |= _sheet(after, creature)
    for weapon in creature.weapons:
        gun = scenarios.weapon_scenario(fight, weapon).with_values(
            {"units": after.house.get("units")}
        )
        label = scenarios.weapon_scenario(after, weapon).name
        while label in facts:
            label = f"{label} (another)"
        facts[label] = _of_weapon(gun, weapon)
    facts |= {f"Spare {pool}": f"{count:,}" for pool, count in creature.spares.items()}
    if effects := creature.in_fight.effects:
        facts["Conditions"] = ", ".join(sorted(map(effect_text, effects)))
    return facts


def _sheet(fight: Fight, creature: Creature) -> dict[str, str]:
    unit = scenarios.house_scenario(fight).unit
    facts = {
        field.label: "" if value is None else field.shown(value, unit)
        for field in (*roster.stat_fields(fight), common_fields.SPEED)
        for value in [creature.stat(field)]
    }
    return {**facts, "Initiative": signed(creature.initiative_bonus)}


def _of_weapon(gun: Scenario, weapon: Weapon) -> str:
    load = [] if weapon.is_plain else [f"{gun.loaded}/{gun.capacity}"]
    own = (
        f"{field.label} {gun.shown(name)}"
        for name, field in gun.fields.items()
        if name in weapon.settings and name not in ("name", "loaded")
    )
    return ", ".join([*load, *sorted(weapon.conditions), *own])
