"""A creature from a list or a stat block is made ready for a fight."""

from ..combat import Creature, Defences, Side, Weapon, new_creature
from ..creature_lists import CreatureRecord, PlainAttack
from ..scenario import Blow, Blows, blow_name
from ..schema import Length, Several
from . import weapons
from .state import Fight


def recruit(fight: Fight, record: CreatureRecord) -> Creature:
    """Its new guns must be in the armoury already. What the list does not say has its default."""
    fields, ids = fight.rule_set.fields, {gun.name: gun.id for gun in fight.armoury.values()}

    def attack(bonuses: tuple[int, ...]) -> object:
        return fields["attack"].read(bonuses[: _most_bonuses(fight)])

    carried = []
    for gun in record.guns:
        own = {"attack": attack(gun.bonuses)} if gun.bonuses not in ((), record.attack) else {}
        if gun.damage_bonus:
            own["damage_bonus"] = gun.damage_bonus
        carried.append(
            Weapon(ids[gun.gun_type.name] if gun.is_new else gun.gun_type.id, own, kept=True)
        )
    carried += [_full_attack(fight, together) for together in record.full_attacks]
    unarmed = weapons.plain_attack(
        fight, weapons.UNARMED, weapons.UNARMED_DICE, attack(record.attack)
    )
    stats: dict[str, object] = {
        name: fields[name].read(getattr(record, name)) for name in ("ac", "dr") if name in fields
    }
    stats["attack"] = attack(record.attack)
    stats["speed"] = record.squares
    blank = new_creature(fight, record.name, Side(record.side or Side.FOES.value))
    return blank.changed(
        place=blank.in_fight.place if record.place is None else _along(fight, record.place),
        weapons=tuple(carried[: weapons.MAX_WEAPONS]) or (unarmed,),
        hp=record.hp,
        max_hp=record.hp,
        stats={name: value for name, value in stats.items() if value is not None},
        defences=Defences(record.flat_footed, record.mas, record.fort, record.ref, record.will),
        initiative_bonus=record.initiative or 0,
    )


def _full_attack(fight: Fight, together: list[PlainAttack]) -> Weapon:
    """It is one weapon, which reaches as far as the shortest of its blows."""
    first, rule_set = together[0], fight.rule_set
    blows = [
        Blow(blow_name(each.name), bonus, each.damage, each.threat, each.multiplier)
        for each in together
        for bonus in each.bonuses
    ]
    own = first.bonuses if len(first.bonuses) <= _most_bonuses(fight) else first.bonuses[:1]
    further = tuple(blows[len(own) :])
    while not Blows().fits(further):
        further = further[:-1]
    settings = rule_set.blow_values(blows[0], *further)
    settings |= {"name": first.name, "attack": rule_set.fields["attack"].read(own)}
    if reach := min(each.reach or 0 for each in together):
        settings["reach"] = max(rule_set.one_square(), _along(fight, reach))
    return Weapon(rule_set.default_weapon, settings)


def _most_bonuses(fight: Fight) -> int:
    kind = fight.rule_set.fields["attack"].kind
    return kind.most if isinstance(kind, Several) else 1


def _along(fight: Fight, feet: Length) -> Length:
    """Rules that count in squares take whole ones."""
    unit = fight.rule_set.range_kind().unit
    return feet if unit.feet == 1 else feet // unit.feet
