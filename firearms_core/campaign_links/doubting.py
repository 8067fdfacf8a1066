"""What no identity matches may still be here, and the receiver is asked whether it is.

Release 2 kept no identities, so what it renamed is known only by traces. Where they are strong, the
answer is ready. Elsewhere it is "new", which loses nothing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..campaigns import Campaign, identities, identity_of
from ..combat import Creature, Side, new_creature
from ..fight import HERO, Fight, armoury
from ..schema import GunType
from ..weapon_lists import slug
from .changes import character_key, gun_key
from .matching import character_homes, sheet_of
from .parcel import Parcel

MOST_ALIKE = 3
"""Figures that more guns than this share point to none of them."""


@dataclass(frozen=True)
class Doubt:
    """A gun or a character of the link may be one that is here."""

    key: str
    name: str
    identity: str
    candidates: Mapping[str, str]
    """Their names go by their keys."""
    likely: str
    """It is the key of a candidate, or blank."""


def doubts(fight: Fight, parcel: Parcel) -> list[Doubt]:
    found = (*_of_characters(fight, parcel.characters), *_of_guns(fight, parcel.guns))
    return [doubt for doubt in found if doubt.candidates]


def settled(campaign: Campaign, answers: Sequence[tuple[Doubt, str]]) -> Campaign:
    """The candidate that an answer names takes the identity of what was sent. No other keeps it."""
    if not answers:
        return campaign
    given = {key: doubt.identity for doubt, key in answers}
    fight, doubted = campaign.fight, {doubt.key for doubt, _ in answers}
    guns, creatures = dict(fight.armoury), dict(fight.creatures)
    for key, gun in guns.items():
        if gun_key(key) in given:
            guns[key] = replace(gun, identity=given[gun_key(key)])
    for number, own in creatures.items():
        if str(number) in given or character_key(own) in doubted:
            identity = given.get(str(number), f"~{identity_of(own)}")
            creatures[number] = replace(own, identity=identity)
    return replace(campaign, fight=replace(fight, armoury=guns, creatures=creatures))


def _of_guns(fight: Fight, guns: tuple[GunType, ...]) -> Iterator[Doubt]:
    """An old gun has three traces: its name, its figures, and the id that outlasts a new name."""
    here, sent = set(map(identity_of, fight.armoury.values())), {gun.identity for gun in guns}
    unknown = [gun for gun in guns if gun.identity not in here]
    free = {key: own for key, own in fight.armoury.items() if identity_of(own) not in sent}
    if not (unknown and free):
        return
    likely = _likely_guns(fight, unknown, free)
    # A gun that is here just as it was sent needs no question, unless another lays claim to it.
    plain = {g.id for g in unknown if g.id in likely and free[likely[g.id]].figures == g.figures}
    for key in plain:
        del free[likely[key]]
    named = {identities.old_name(own): own for own in free.values()}
    old = {key: own for key, own in free.items() if identities.goes_by_name(own)}
    alike: dict[object, list[GunType]] = {}
    for own in old.values():
        alike.setdefault(_figures(own), []).append(own)
    for gun in unknown:
        found = [named.get(identities.old_name(gun))]
        if identities.goes_by_name(gun):
            twins = alike.get(_figures(gun), [])
            found = [old.get(gun.id), *found, *twins * (len(twins) <= MOST_ALIKE)]
        if gun.id not in plain:
            names = {gun_key(own.id): own.name for own in found if own}
            answer = gun_key(likely[gun.id]) if gun.id in likely else ""
            yield Doubt(gun_key(gun.id), gun.name, gun.identity, names, answer)


def _likely_guns(fight: Fight, guns: list[GunType], own: Mapping[str, GunType]) -> dict[str, str]:
    """An id in the link leads to one here. The id decides where the name is silent or outvoted."""
    free, named = dict(own), {identities.old_name(gun): gun for gun in own.values()}

    def renamed(gun: GunType) -> GunType | None:
        first, namesake = free.get(gun.id), named.get(identities.old_name(gun))
        if not (first and identities.goes_by_name(first) and identities.goes_by_name(gun)):
            return None
        is_clear = not namesake or (first.is_like(gun) and not namesake.is_like(gun))
        return first if is_clear and _is_renamed_gun(fight, first, gun) else None

    def unchanged(gun: GunType) -> GunType | None:
        namesake = named.get(identities.old_name(gun))
        return namesake if namesake and namesake.is_like(gun) else None

    likely: dict[str, str] = {}
    # A name that one match has accounted for no longer stands in the way of the next.
    rules: tuple[Callable[[GunType], GunType | None], ...] = renamed, unchanged, renamed
    for rule in rules:
        for gun in guns:
            if gun.id not in likely and (match := rule(gun)):
                likely[gun.id] = free.pop(match.id).id
                named.pop(identities.old_name(match), None)
    return likely


def _figures(gun: GunType) -> frozenset[tuple[str, str]]:
    return frozenset(gun.figures.items() - {("name", gun.name)})


def _is_renamed_gun(fight: Fight, own: GunType, sent: GunType) -> bool:
    """The two have one id. So have any two that began as a copy of the same gun."""
    if "copy" not in own.id.split("-"):
        return slug(own.name) == own.id or own.is_like(sent)
    rule_set = fight.rule_set
    built_in = (
        armoury.figures_of(rule_set(gun, {})) | {"name": own.name}
        for gun in rule_set.gun_types.values()
    )
    return own.is_like(sent) and dict(own.figures) not in built_in


def _of_characters(fight: Fight, characters: tuple[Creature, ...]) -> Iterator[Doubt]:
    """No character had an id. Nor has the Hero, who is sent as a character once it has a sheet."""
    homes = _sure_homes(fight, characters)
    free = {
        str(number): own
        for number, own in fight.creatures.items()
        if own.side is not Side.FOES and number not in homes.values()
        if own.name != HERO or own.max_hp
    }
    for index, sent in enumerate(characters):
        if index not in homes:
            is_old = identities.goes_by_name(sent)
            old = {
                key: own
                for key, own in free.items()
                if identities.goes_by_name(own) and (is_old or own.name == HERO)
            }
            likely = [key for key, own in old.items() if _is_renamed_character(fight, own, sent)]
            only = likely[0] if len(likely) == 1 else ""
            names = {
                key: own.name
                for key, own in free.items()
                if key in ([only] if only else old) or own.name == sent.name
            }
            yield Doubt(character_key(sent), sent.name, sent.identity, names, only)


def _sure_homes(fight: Fight, characters: tuple[Creature, ...]) -> dict[int, int]:
    """An old name proves nothing if the sheet that went with it now comes under another."""
    homes = character_homes(fight, characters)
    here = {index: sheet_of(fight, fight.creatures[number]) for index, number in homes.items()}
    unplaced = {
        index: sheet
        for index, sent in enumerate(characters)
        if identities.goes_by_name(sent) and (sheet := sheet_of(fight, sent)) != here.get(index)
    }
    return {
        index: number
        for index, number in homes.items()
        if not (index in unplaced and fight.creatures[number].max_hp)
        or here[index] not in unplaced.values()
    }


def _is_renamed_character(fight: Fight, own: Creature, sent: Creature) -> bool:
    """They have one sheet. That tells little if it is nearly blank, or they are numbered copies."""
    old, new = (set(c.name.casefold().split()) for c in (own, sent))
    sheet = sheet_of(fight, own)
    if sheet != sheet_of(fight, sent) or (old != new and "".join(old ^ new).isdigit()):
        return False
    blank = replace(new_creature(fight, "", own.side), max_hp=own.max_hp)
    return old <= new or new <= old or (own.max_hp is not None and sheet != sheet_of(fight, blank))
