"""A link's campaign, guns and characters are matched with the receiver's copies of them.

Release 2 kept no identities. What it renamed is known only by traces, so each such match is a
question for the receiver, which has an answer ready where the traces are strong.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ..campaigns import Campaign, SavedState, identities, identity_of
from ..combat import Creature, Side, new_creature
from ..fight import HERO, Fight, armoury, roster
from ..schema import GunType
from ..weapon_lists import Ids, slug
from .changes import character_key, gun_key
from .parcel import Parcel, unnamed_title

MOST_ALIKE = 3
"""Figures that more guns than this share point to none of them."""


@dataclass(frozen=True)
class Doubt:
    """A gun or a character of the link may be one that is here under another name."""

    key: str
    name: str
    identity: str
    candidates: Mapping[str, str]
    """Their names go by their keys."""
    likely: str
    """It is the key of a candidate, or blank."""


def home_of(state: SavedState, parcel: Parcel) -> str | None:
    """The home is the id of the saved campaign that the parcel is a copy of, if there is one."""
    own = {key: state.campaigns[key] for key in state.recent}
    homes = [
        key
        for key, campaign in own.items()
        if campaign.fight.rules == parcel.rules and identity_of(campaign) == parcel.identity
    ]
    if not homes and parcel.name == unnamed_title(parcel.rules):
        homes = sent_unnamed(state, parcel)
    # Under release 2, a renamed campaign and a new one with its first name were known alike.
    return max(homes, key=lambda key: _in_common(own[key].fight, parcel), default=None)


def _in_common(fight: Fight, parcel: Parcel) -> int:
    here = {*map(identity_of, fight.armoury.values()), *map(identity_of, fight.creatures.values())}
    return len(here & {*map(identity_of, parcel.guns), *map(identity_of, parcel.characters)})


def sent_unnamed(state: SavedState, parcel: Parcel) -> list[str]:
    """Release 2 sent every unnamed campaign under one title, and forgot that once it was named."""
    known_as = identities.from_name(unnamed_title(parcel.rules))
    return [
        key
        for key in state.recent
        if (own := state.campaigns[key]).fight.rules == parcel.rules and own.identity == known_as
    ]


def gun_homes(fight: Fight, guns: tuple[GunType, ...]) -> dict[str, str]:
    """Each gun's id in the link leads to its id here. A new gun gets one that is free."""
    unmatched = {identity_of(own): own for own in fight.armoury.values()}
    ids = {gun.id: own.id for gun in guns if (own := unmatched.pop(gun.identity, None))}
    namesakes = {own.name: own for own in unmatched.values()}
    free = Ids(fight.rule_set, {*fight.armoury, *(gun.id for gun in guns)})
    for gun in guns:
        own = namesakes.get(gun.name)
        if gun.id in ids:
            continue
        # The sender may have deleted a gun and made it again. One that was made here is not theirs.
        if own and (own.is_received or not own.identity or own.figures == gun.figures):
            ids[gun.id] = own.id
        else:
            ids[gun.id] = free.new(gun.name) if gun.id in fight.armoury else gun.id
    return ids


def character_homes(fight: Fight, characters: tuple[Creature, ...]) -> dict[int, int]:
    """Each character's place in the link leads to its number here. A name will do too."""
    free = {n: own for n, own in fight.creatures.items() if own.side is not Side.FOES}
    homes: dict[int, int] = {}
    for known_as in identity_of, lambda creature: creature.name:
        numbers = {known_as(own): number for number, own in reversed(free.items())}
        for index, sent in enumerate(characters):
            if index not in homes and (number := numbers.pop(known_as(sent), None)):
                homes[index] = number
                del free[number]
    return homes


def doubts(fight: Fight, parcel: Parcel) -> list[Doubt]:
    found = (*_of_characters(fight, parcel.characters), *_of_guns(fight, parcel.guns))
    return [doubt for doubt in found if doubt.candidates]


def settled(campaign: Campaign, matches: Mapping[str, Doubt]) -> Campaign:
    """Each candidate whose key is in `matches` takes the identity of what was sent."""
    if not matches:
        return campaign
    fight = campaign.fight
    guns = {
        key: replace(gun, identity=doubt.identity)
        for key, gun in fight.armoury.items()
        if (doubt := matches.get(gun_key(key)))
    }
    creatures = {
        number: replace(own, identity=doubt.identity)
        for number, own in fight.creatures.items()
        if (doubt := matches.get(str(number)))
    }
    fight = replace(
        fight, armoury={**fight.armoury, **guns}, creatures={**fight.creatures, **creatures}
    )
    return replace(campaign, fight=fight)


def _of_guns(fight: Fight, guns: tuple[GunType, ...]) -> Iterator[Doubt]:
    """A gun's id is made from its first name, and outlasts a new one on both devices."""
    ids = gun_homes(fight, guns)
    matched = set(ids.values())
    free = {
        key: own
        for key, own in fight.armoury.items()
        if key not in matched and identities.goes_by_name(own)
    }
    alike: dict[object, list[GunType]] = {}
    for own in free.values():
        alike.setdefault(_figures(own), []).append(own)
    for gun in guns:
        if free and ids[gun.id] not in fight.armoury and identities.goes_by_name(gun):
            twins, first = alike.get(_figures(gun), []), free.get(gun.id)
            found = filter(None, [first, *twins * (len(twins) <= MOST_ALIKE)])
            names = {gun_key(own.id): own.name for own in found}
            likely = gun_key(gun.id) if first and _is_renamed_gun(fight, first, gun) else ""
            yield Doubt(gun_key(gun.id), gun.name, gun.identity, names, likely)


def _figures(gun: GunType) -> frozenset[tuple[str, str]]:
    return frozenset(gun.figures.items() - {("name", gun.name)})


def _is_renamed_gun(fight: Fight, own: GunType, sent: GunType) -> bool:
    """The two have one id. So have any two that began as a copy of the same gun."""
    if "copy" not in own.id.split("-"):
        return slug(own.name) == own.id or own.is_received or own.is_like(sent)
    rule_set = fight.rule_set
    built_in = (
        armoury.figures_of(rule_set(gun, {})) | {"name": own.name}
        for gun in rule_set.gun_types.values()
    )
    return own.is_like(sent) and dict(own.figures) not in built_in


def _of_characters(fight: Fight, characters: tuple[Creature, ...]) -> Iterator[Doubt]:
    """No character had an id. Nor has the Hero, who is sent as a character once it has a sheet."""
    homes = character_homes(fight, characters)
    free = {
        str(number): own
        for number, own in fight.creatures.items()
        if own.side is not Side.FOES and number not in homes.values()
        if identities.goes_by_name(own) and (own.name != HERO or own.max_hp)
    }
    for index, sent in enumerate(characters):
        if index not in homes:
            is_old = identities.goes_by_name(sent)
            names = {key: own.name for key, own in free.items() if is_old or own.name == HERO}
            likely = [key for key in names if _is_renamed_character(fight, free[key], sent)]
            only = likely[0] if len(likely) == 1 else ""
            names = {only: names[only]} if only else names
            yield Doubt(character_key(sent), sent.name, sent.identity, names, only)


def _is_renamed_character(fight: Fight, own: Creature, sent: Creature) -> bool:
    """They have one sheet. That tells little if it is nearly blank, or they are numbered copies."""
    fields, blank = roster.stat_fields(fight), new_creature(fight, "", own.side)
    mine, theirs, usual = ([c.initiative_bonus, *map(c.stat, fields)] for c in (own, sent, blank))
    old, new = (set(c.name.casefold().split()) for c in (own, sent))
    if (mine, own.max_hp) != (theirs, sent.max_hp) or (old != new and "".join(old ^ new).isdigit()):
        return False
    return old <= new or new <= old or (mine != usual and own.max_hp is not None)
