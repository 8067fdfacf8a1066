"""A campaign as it is once it has taken in a link. Nothing of the receiver's is ever removed."""

from dataclasses import replace
from functools import reduce

from ..campaigns import Campaign, Table
from ..combat import Creature, Side, Weapon, effects, scenarios, with_entry
from ..errors import InputError
from ..fight import MAX_WEAPONS, Fight, armoury, new_fight, restocked, roster, with_own_guns
from ..scenario import Ends
from ..schema import GunType
from ..text import folded
from .parcel import Parcel


def home_of(table: Table, parcel: Parcel) -> str | None:
    """The id of the campaign that is this one already, if there is one."""
    for key in table.recent:
        own = table.campaigns[key]
        if own.fight.rules == parcel.rules and parcel.origin == (own.origin or own.name):
            return key
    return None


def new_campaign(table: Table, parcel: Parcel) -> Campaign:
    """An empty one for it, under a name that no other has."""
    taken = {campaign.name for campaign in table.campaigns.values()}
    names = (parcel.name, *(f"{parcel.name[:190]} ({n})" for n in range(2, len(taken) + 3)))
    return Campaign(new_fight(parcel.rules), next(name for name in names if name not in taken))


def received(campaign: Campaign, parcel: Parcel, *, takes_state: bool = False) -> Campaign:
    """A character who is here keeps its wounds and ammunition, unless this `takes_state`."""
    fight = campaign.fight
    if fight.answers is not None:
        raise InputError("link", f"a roll is under way in {campaign.title}. Finish it first.")
    fight = _with_guns(replace(fight, house=parcel.house), parcel.guns)
    for character in parcel.characters:
        fight = _with_character(fight, with_own_guns(fight, character), takes_state)
    origin = "" if parcel.origin == campaign.name else parcel.origin
    return replace(campaign.with_fight(fight), origin=origin)


def _with_guns(fight: Fight, guns: tuple[GunType, ...]) -> Fight:
    """A gun is known by its name or, if the sender has renamed it, by its id."""
    sent, here = {gun.name for gun in guns}, {own.name for own in fight.armoury.values()}
    renamed = {
        gun.id: gun
        for gun in guns
        if gun.name not in here and (own := fight.armoury.get(gun.id)) and own.name not in sent
    }
    if renamed:
        fight = restocked(fight, {**fight.armoury, **renamed})
    return armoury.import_guns(fight, guns)


def _with_character(fight: Fight, sent: Creature, takes_state: bool) -> Fight:
    for number, own in fight.creatures.items():
        if own.name == sent.name and own.side is not Side.FOES:
            updated = _as_sent(own, sent) if takes_state else _in_own_state(fight, own, sent)
            return fight.with_creature(number, _with_sheet(fight, updated, sent))
    return roster.add(replace(fight, has_board=True), sent)


def _with_sheet(fight: Fight, own: Creature, sent: Creature) -> Creature:
    """Its way of firing, its side and its place stay the receiver's."""
    sheet = {"speed", *(field.name for field in roster.stat_fields(fight))}
    stats = {name: value for name, value in own.stats.items() if name not in sheet}
    stats |= {name: value for name, value in sent.stats.items() if name in sheet}
    return replace(own, stats=stats, initiative_bonus=sent.initiative_bonus, defences=sent.defences)


def _as_sent(own: Creature, sent: Creature) -> Creature:
    updated = replace(
        own, hp=sent.hp, max_hp=sent.max_hp, weapons=sent.weapons, held=sent.held,
        spares=sent.spares, mark=sent.mark, failed_death_saves=sent.failed_death_saves,
    )  # fmt: skip
    passing = tuple(
        e for e in own.in_fight.effects if e.ends is not Ends.WHEN_REMOVED or any(e.modifiers)
    )
    return reduce(effects.having, sent.in_fight.effects, updated.changed(effects=passing))


def _in_own_state(fight: Fight, own: Creature, sent: Creature) -> Creature:
    weapons, unmatched = list(own.weapons), dict(enumerate(own.weapons))
    for weapon in sent.weapons:
        known_as = _known_as(fight, weapon)
        index = next((i for i, old in unmatched.items() if _known_as(fight, old) == known_as), None)
        if index is None:
            weapons.append(weapon)
        else:
            weapons[index] = _loaded_as(fight, weapon, unmatched.pop(index))
    if len(weapons) > MAX_WEAPONS:
        raise InputError("link", f"{own.name} would carry over {MAX_WEAPONS} weapons. Drop some.")
    hp, max_hp = own.hp, own.max_hp
    if sent.hp is not None and sent.max_hp is not None:
        is_unhurt = hp == max_hp
        hp = sent.hp if hp is None else sent.max_hp if is_unhurt else min(hp, sent.max_hp)
        max_hp = sent.max_hp
    # Spares that are counted here stay as counted, in any spelling.
    counted = set(map(folded, own.spares))
    more = {pool: count for pool, count in sent.spares.items() if folded(pool) not in counted}
    return replace(own, hp=hp, max_hp=max_hp, weapons=tuple(weapons), spares={**own.spares, **more})


def _known_as(fight: Fight, weapon: Weapon) -> tuple[str, bool]:
    return scenarios.weapon_scenario(fight, weapon).name, weapon.is_plain


def _loaded_as(fight: Fight, sent: Weapon, own: Weapon) -> Weapon:
    if sent.is_plain:
        return sent
    capacity = scenarios.weapon_scenario(fight, sent).capacity
    loaded = scenarios.weapon_scenario(fight, own).loaded
    settings = with_entry(sent.settings, "loaded", loaded if loaded < capacity else None)
    return replace(sent, settings=settings, conditions=own.conditions, kept=own.kept or sent.kept)
