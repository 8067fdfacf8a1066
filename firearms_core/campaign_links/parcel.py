"""A parcel is what a campaign link carries. It is packed into the link's text and read back."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from urllib.parse import unquote

from ..campaigns import NAME, Campaign, identities
from ..campaigns.identities import known
from ..combat import Creature, Side, Values
from ..errors import InputError, Unreadable
from ..fight import HERO, Fight, armoury, roster
from ..reading import link, packed_guns, packing
from ..saves import creature_from_data, creature_to_data, house_from_data, house_to_data
from ..schema import GunType
from ..weapon_lists import MAX_GUNS

LINK_KEY, CONTENTS_KEY = link.CAMPAIGN_KEYS
"""Release 2 drops the first from its address, where it keeps any key that it does not know.

So the first has only the version, on which that release says to update, and the second outlasts
the update. Version 1 of the link had everything in the first.
"""
LINK_VERSION = 2
"""Version 1 has creatures as version 2 of the save had them."""
LIMITS = packing.Limits(letters=1_000_000, unpacked_bytes=4_000_000)
MOST_LINK_CHARACTERS = 20_000
"""A longer one is offered only as a file."""


@dataclass(frozen=True)
class Parcel:
    name: str
    identity: str
    """Each gun and character has one too."""
    rules: str
    house: Values
    guns: tuple[GunType, ...]
    characters: tuple[Creature, ...]
    """Each stands alone: an own gun in its hands is given by its figures."""


def characters_of(fight: Fight) -> dict[int, Creature]:
    """A foe is never sent, because its figures are the game master's secret."""
    return {
        number: creature
        for number, creature in fight.creatures.items()
        if creature.side is not Side.FOES and (fight.has_board or creature.name != HERO)
    }


def secret_guns(campaign: Campaign) -> set[str]:
    """These are the ids of the own guns that only foes and prepared creatures carry."""
    fight = campaign.fight
    here = fight.creatures.values()
    hidden = [c for c in here if c.side is Side.FOES]
    hidden += [
        c for encounter in campaign.encounters.values() for c in encounter.creatures.values()
    ]
    known = {weapon.gun_type for c in here if c.side is Side.PARTY for weapon in c.weapons}
    return ({weapon.gun_type for c in hidden for weapon in c.weapons} - known) & {*fight.armoury}


def unnamed_title(rules: str) -> str:
    return f"{Fight(rules).rule_set.title} (shared)"


def parcel_of(
    campaign: Campaign, chosen: Collection[int] = (), *, with_secret_guns: bool = False
) -> Parcel:
    """The parcel has the characters whose numbers are `chosen`, and no encounter, foe or log."""
    fight, name = campaign.fight, campaign.name or unnamed_title(campaign.fight.rules)
    characters = tuple(
        known(
            creature_from_data(fight.rules, creature_to_data(fight, _without_modifiers(creature)))
        )
        for number, creature in characters_of(fight).items()
        if number in chosen
    )
    kept_back = set() if with_secret_guns else secret_guns(campaign)
    guns = tuple(known(gun) for gun in armoury.by_name(fight) if gun.id not in kept_back)
    identity = campaign.identity or identities.from_name(name)
    return Parcel(name, identity, fight.rules, fight.house, guns, characters)


def _without_modifiers(creature: Creature) -> Creature:
    """A bonus that came with a link would go on changing rolls after it had ended here."""
    notes = tuple(effect for effect in creature.in_fight.effects if not any(effect.modifiers))
    return creature.changed(effects=notes)


def write_link(parcel: Parcel, site: str) -> str:
    fight, names = Fight(parcel.rules, parcel.house), [c.name for c in parcel.characters]
    if twice := next((name for name in names if names.count(name) > 1), ""):
        raise InputError("link", f"two of its characters are called {twice}. Rename one.")
    data = {
        "name": parcel.name,
        "identity": parcel.identity,
        "house": house_to_data(fight),
        **packed_guns.guns_to_data(fight.rule_set, parcel.guns),
        "gun_identities": [gun.identity for gun in parcel.guns],
        "characters": [creature_to_data(fight, creature) for creature in parcel.characters],
    }
    try:
        values = (packing.pack(each, LIMITS, LINK_VERSION) for each in ({}, data))
        return f"{site}#{link.encode(zip(link.CAMPAIGN_KEYS, values, strict=True))}"
    except Unreadable as fault:
        raise InputError("link", str(fault)) from None


def read_parcel(text: str) -> Parcel:
    """The text is a link, perhaps inside a message, or just the value of the link's key."""
    try:
        # Past the limit it is refused whatever it holds, so no more of it is looked at.
        text = "".join(text[: 2 * LIMITS.letters].split())
        name = CONTENTS_KEY if f"{CONTENTS_KEY}=" in text else LINK_KEY
        before, key, after = text.partition(f"{name}=")
        return _parcel(packing.unpack(unquote(after if key else before), LIMITS, LINK_VERSION))
    except Unreadable as fault:
        raise InputError("link", str(fault)) from None


def _parcel(data: dict[str, object]) -> Parcel:
    with packing.refusing_damage():
        name, is_of_release_2 = NAME.read(packing.exactly(str, data["name"])), data["v"] == 1
        records = packing.exactly(list, data["characters"])
        packing.require(name and len(records) <= roster.MAX_CREATURES)
        rule_set, guns = packed_guns.guns_from_data(data, MAX_GUNS)
        rules = rule_set.rules
        characters = tuple(
            creature_from_data(rules, each, is_of_version_2=is_of_release_2) for each in records
        )
        packing.require(
            len({c.name for c in characters if c.side is not Side.FOES}) == len(records)
        )
        house = house_from_data(rules, data["house"])
        if is_of_release_2:
            identity = identities.from_name(NAME.read(packing.exactly(str, data["origin"])) or "")
        else:
            identity = packing.exactly(str, data["identity"])
            pairs = zip(guns.items(), packing.exactly(list, data["gun_identities"]), strict=True)
            guns = {key: replace(gun, identity=_identity(own)) for (key, gun), own in pairs}
        things = tuple(map(known, guns.values())), tuple(map(known, characters))
        return Parcel(name or "", _identity(identity), rules, house, *things)


def _identity(data: object) -> str:
    packing.require(0 < len(packing.exactly(str, data)) <= identities.MOST_CHARACTERS)
    return str(data)
