"""What a campaign link carries, and its text."""

from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import unquote

from ..campaigns import NAME, Campaign
from ..combat import Creature, Side, Values
from ..errors import InputError, Unreadable
from ..fight import Fight, armoury, roster
from ..reading import link, packed_guns, packing
from ..saves import creature_from_data, creature_to_data, house_from_data, house_to_data
from ..schema import GunType
from ..weapon_lists import MAX_GUNS

LINK_KEY = "join"
LINK_VERSION = 2
"""Version 1 has creatures as version 2 of the save had them."""
LIMITS = packing.Limits(letters=1_000_000, unpacked_bytes=4_000_000)
MOST_LINK_CHARACTERS = 20_000
"""A longer one is offered only as a file."""


@dataclass(frozen=True)
class Parcel:
    name: str
    origin: str
    """The name by which the campaign is known again, whoever has renamed it since."""
    rules: str
    house: Values
    guns: tuple[GunType, ...]
    characters: tuple[Creature, ...]
    """Each stands alone: an own gun in its hands is given by its figures."""


def characters_of(fight: Fight) -> dict[int, Creature]:
    """Those who can be sent. A foe's figures are the game master's secret."""
    everybody = fight.creatures.items() if fight.has_board else ()
    return {number: creature for number, creature in everybody if creature.side is not Side.FOES}


def parcel_of(campaign: Campaign, chosen: Collection[int] = ()) -> Parcel:
    """With the `chosen` characters, by number. It holds no encounter, foe or log."""
    fight, name = campaign.fight, campaign.name or f"{campaign.title} (shared)"
    characters = tuple(
        creature_from_data(fight.rules, creature_to_data(fight, _without_modifiers(creature)))
        for number, creature in characters_of(fight).items()
        if number in chosen
    )
    guns = tuple(armoury.by_name(fight))
    return Parcel(name, campaign.origin or name, fight.rules, fight.house, guns, characters)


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
        "origin": parcel.origin,
        "house": house_to_data(fight),
        **packed_guns.guns_to_data(fight.rule_set, parcel.guns),
        "characters": [creature_to_data(fight, creature) for creature in parcel.characters],
    }
    try:
        return f"{site}#{link.encode([(LINK_KEY, packing.pack(data, LIMITS, LINK_VERSION))])}"
    except Unreadable as fault:
        raise InputError("link", str(fault)) from None


def read_parcel(text: str) -> Parcel:
    """From a link, with any message around it, or from just the value of its key."""
    try:
        # Past the limit it is refused whatever it holds, so no more of it is looked at.
        before, key, after = text[: 2 * LIMITS.letters].partition(f"{LINK_KEY}=")
        return _parcel(packing.unpack(unquote(after if key else before), LIMITS, LINK_VERSION))
    except Unreadable as fault:
        raise InputError("link", str(fault)) from None


def _parcel(data: dict[str, object]) -> Parcel:
    with packing.refusing_damage():
        name, origin = (NAME.read(packing.exactly(str, data[key])) for key in ("name", "origin"))
        records = packing.exactly(list, data["characters"])
        packing.require(name and origin and len(records) <= roster.MAX_CREATURES)
        rule_set, guns = packed_guns.guns_from_data(data, MAX_GUNS)
        rules = rule_set.rules
        characters = tuple(
            creature_from_data(rules, each, is_of_version_2=data["v"] == 1) for each in records
        )
        packing.require(
            len({c.name for c in characters if c.side is not Side.FOES}) == len(records)
        )
        house = house_from_data(rules, data["house"])
        return Parcel(name or "", origin or "", rules, house, tuple(guns.values()), characters)
