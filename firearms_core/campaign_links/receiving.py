"""A campaign takes in a link here. Nothing of the receiver's is ever removed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce

from ..campaigns import Campaign, SavedState, identity_of
from ..combat import Creature, Values, Weapon, effects, scenarios, with_entry
from ..errors import InputError
from ..fight import (
    MAX_WEAPONS,
    Fight,
    armoury,
    new_fight,
    restocked,
    roster,
    targeting,
    with_own_guns,
)
from ..scenario import Ends
from ..schema import CUSTOM, GunType, Owner
from ..text import folded
from .changes import character_key, gun_key, rule_key
from .matching import character_homes, gun_homes
from .parcel import Parcel


def new_campaign(state: SavedState, parcel: Parcel) -> Campaign:
    """The campaign is empty, and has a name that no other has."""
    taken = {campaign.name for campaign in state.campaigns.values()}
    return Campaign(new_fight(parcel.rules), _free_name(parcel.name, taken))


def received(
    campaign: Campaign, parcel: Parcel, *, takes_state: bool = False, left_out: Collection[str] = ()
) -> Campaign:
    """A character who is here keeps its wounds and ammunition, unless this `takes_state`.

    `left_out` has the keys of the lines of `changes` that the receiver does not want.
    """
    fight = campaign.fight
    if fight.answers is not None:
        raise InputError("link", f"a roll is under way in {campaign.title}. Finish it first.")
    ids = gun_homes(fight, parcel.guns)
    wanted = [gun for gun in parcel.guns if gun_key(ids[gun.id]) not in left_out]
    fight = replace(fight, house=_house(fight.house, parcel.house, left_out))
    fight = _with_guns(fight, wanted, ids)
    homes = character_homes(fight, parcel.characters)
    arriving = {
        index: _armed(fight, character, parcel, ids)
        for index, character in enumerate(parcel.characters)
        if character_key(character) not in left_out
    }
    updates = {homes[index]: sent for index, sent in arriving.items() if index in homes}
    staying = {own.name for number, own in fight.creatures.items() if number not in updates}
    for number, sent in updates.items():
        own = fight.creatures[number]
        sent = replace(sent, name=own.name) if sent.name in staying else sent
        updated = _as_sent(own, sent) if takes_state else _in_own_state(fight, own, sent)
        fight = fight.with_creature(number, _with_sheet(fight, updated, sent))
    # Newcomers go last, since one may take a name that another has just given up.
    fight = reduce(_joined, (sent for i, sent in arriving.items() if i not in homes), fight)
    if campaign.shows_own_character:
        fight = replace(fight, has_board=False)
    return replace(campaign.with_fight(fight), identity=parcel.identity)


def _free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[:190]} ({n})" for n in range(2, len(taken) + 3))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def _house(own: Values, sent: Values, left_out: Collection[str]) -> Values:
    taken = {name: value for name, value in sent.items() if rule_key(name) not in left_out}
    return taken | {name: value for name, value in own.items() if rule_key(name) in left_out}


def _with_guns(fight: Fight, guns: list[GunType], ids: Mapping[str, str]) -> Fight:
    replaced, sent_names = {ids[gun.id] for gun in guns}, {gun.name for gun in guns}
    staying = {own.name for key, own in fight.armoury.items() if key not in replaced}
    taken, incoming = staying | sent_names, []
    for gun in guns:
        name = _free_name(gun.name, taken) if gun.name in staying else gun.name
        taken.add(name)
        gun = replace(gun, id=ids[gun.id], figures={**gun.figures, "name": name})
        own = fight.armoury.get(gun.id)
        if own is None or identity_of(own) != gun.identity or gun.in_place_of(own) != own:
            incoming.append(gun)
    return armoury.stocked(fight, incoming) if incoming else fight


def _armed(fight: Fight, sent: Creature, parcel: Parcel, ids: Mapping[str, str]) -> Creature:
    """Its own guns become those of the armoury here. One that was left out keeps its figures."""
    theirs = Fight(parcel.rules, parcel.house, {gun.id: gun for gun in parcel.guns})
    theirs = replace(theirs, creatures={1: with_own_guns(theirs, sent, theirs.armoury)})
    arrived = {key: gun for key, gun in theirs.armoury.items() if ids[key] in fight.armoury}
    sent = restocked(theirs, arrived).creatures[1]
    weapons = (replace(w, gun_type=ids.get(w.gun_type, w.gun_type)) for w in sent.weapons)
    return replace(sent, weapons=tuple(weapons))


def _joined(fight: Fight, sent: Creature) -> Fight:
    """Where the calculator's Hero makes way, the newcomer is the shooter, and not the Foe."""
    after = roster.add(replace(fight, has_board=True), sent)
    if after.shooter.side is fight.shooter.side:
        return after
    return targeting.pick_shooter(after, max(after.creatures))


def _with_sheet(fight: Fight, own: Creature, sent: Creature) -> Creature:
    """The receiver's character keeps its way of firing, its side and its place."""
    sheet = {"speed", *(field.name for field in roster.stat_fields(fight))}
    stats = {name: value for name, value in own.stats.items() if name not in sheet}
    stats |= {name: value for name, value in sent.stats.items() if name in sheet}
    own = replace(own, stats=stats, initiative_bonus=sent.initiative_bonus, defences=sent.defences)
    is_known = (own.name, identity_of(own)) == (sent.name, sent.identity)
    return own if is_known else replace(own, name=sent.name, identity=sent.identity)


def _as_sent(own: Creature, sent: Creature) -> Creature:
    updated = replace(
        own, hp=sent.hp, max_hp=sent.max_hp, weapons=sent.weapons, held=sent.held,
        spares=sent.spares, mark=sent.mark, failed_death_saves=sent.failed_death_saves,
    )  # fmt: skip
    passing = tuple(
        e for e in own.in_fight.effects if e.ends is not Ends.BY_HAND or any(e.modifiers)
    )
    return reduce(effects.having, sent.in_fight.effects, updated.changed(effects=passing))


def _in_own_state(fight: Fight, own: Creature, sent: Creature) -> Creature:
    weapons, unmatched = list(own.weapons), dict(enumerate(own.weapons))
    new = dict(enumerate(sent.weapons))
    for is_match in _has_same_name, _is_same_but_for_name:
        for place, weapon in list(new.items()):
            index = next((i for i, old in unmatched.items() if is_match(fight, old, weapon)), None)
            if index is not None:
                weapons[index] = _loaded_as(fight, new.pop(place), unmatched.pop(index))
    weapons += new.values()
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


def _has_same_name(fight: Fight, own: Weapon, sent: Weapon) -> bool:
    names = {scenarios.weapon_scenario(fight, weapon).name for weapon in (own, sent)}
    return len(names) == 1 and own.is_plain == sent.is_plain


def _is_same_but_for_name(fight: Fight, own: Weapon, sent: Weapon) -> bool:
    """Either side may have given a gun a name of its own. A dagger and a club are still two."""
    if own.is_plain or sent.is_plain:
        return False
    mine, theirs = (
        armoury.figures_of(scenarios.weapon_scenario(fight, weapon)) | {"name": ""}
        for weapon in (own, sent)
    )
    return own.gun_type == sent.gun_type != CUSTOM or mine == theirs


def _loaded_as(fight: Fight, sent: Weapon, own: Weapon) -> Weapon:
    """It keeps its load, its fittings, and whatever else was set here that the link does not."""
    if sent.is_plain:
        return sent
    fields, is_same_type = fight.rule_set.fields, own.gun_type == sent.gun_type
    fittings = {n: v for n, v in own.settings.items() if fields[n].owner is Owner.GUN}
    settings = {**(own.settings if is_same_type else {}), **sent.settings, **fittings}
    weapon = replace(sent, settings=settings, conditions=own.conditions, kept=own.kept or sent.kept)
    capacity = scenarios.weapon_scenario(fight, weapon).capacity
    loaded = scenarios.weapon_scenario(fight, own).loaded
    load = loaded if loaded < capacity else None
    return replace(weapon, settings=with_entry(settings, "loaded", load))
