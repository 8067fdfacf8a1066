"""A creature from a list or a stat block, as one for a fight."""

from dataclasses import replace

from ..combat import Creature, Side, Weapon, new_creature
from ..creature_lists import CreatureRecord
from ..schema import Dice
from . import weapons
from .state import Fight


def recruit(fight: Fight, record: CreatureRecord) -> Creature:
    """Its new guns must be in the armoury already. What the list does not say has its default."""
    fields, ids = fight.rule_set.fields, {gun.name: gun.id for gun in fight.armoury.values()}

    def attack(bonuses: tuple[int, ...]) -> object:
        # Rules with one attack a turn take the first.
        return fields["attack"].read(bonuses[:6] if fields["attack"].per_attack else bonuses[:1])

    carried = []
    for gun in record.guns:
        own = {"attack": attack(gun.bonuses)} if gun.bonuses not in ((), record.attack) else {}
        if gun.damage_bonus:
            own["damage_bonus"] = Dice((), gun.damage_bonus)
        carried.append(
            Weapon(ids[gun.gun_type.name] if gun.is_new else gun.gun_type.id, own, kept=True)
        )
    for plain in record.attacks:
        weapon = weapons.plain_attack(fight, plain.name, plain.damage, attack(plain.bonuses))
        critical: dict[str, object] = {
            name: getattr(plain, name) for name in ("threat", "multiplier") if name in fields
        }
        carried.append(replace(weapon, settings={**weapon.settings, **critical}))
    unarmed = weapons.plain_attack(fight, "Unarmed", weapons.UNARMED_DICE, attack(record.attack))
    stats: dict[str, object] = {
        name: fields[name].read(getattr(record, name)) for name in ("ac", "dr") if name in fields
    }
    stats["attack"] = attack(record.attack)
    stats["speed"] = record.squares
    return replace(
        new_creature(fight, record.name, Side(record.side or Side.FOES.value)),
        weapons=tuple(carried[: weapons.MAX_WEAPONS]) or (unarmed,),
        hp=record.hp,
        max_hp=record.hp,
        stats={name: value for name, value in stats.items() if value is not None},
        initiative_bonus=record.initiative or 0,
    )
