"""A link's campaign, guns and characters are matched with the receiver's copies of them."""

from collections.abc import Collection, Iterable

from ..campaigns import SavedState, identities, identity_of
from ..combat import Creature, Side, new_creature
from ..fight import Fight, roster
from ..schema import GunType
from ..weapon_lists import Ids
from .parcel import Parcel, characters_of, unnamed_title


def home_of(state: SavedState, parcel: Parcel) -> str | None:
    """The home is the id of the saved campaign that the parcel is a copy of, if there is one."""
    own = {key: state.campaigns[key] for key in possible_homes(state, parcel)}
    is_unnamed = parcel.name == unnamed_title(parcel.rules)
    homes = [
        key
        for key, campaign in own.items()
        if is_unnamed or identity_of(campaign) == parcel.identity
        if not (identities.goes_by_name(campaign) and _seems_another(campaign.fight, parcel))
    ]
    return max(homes, key=lambda key: _in_common(own[key].fight, parcel), default=None)


def possible_homes(state: SavedState, parcel: Parcel) -> list[str]:
    """Release 2 sent every unnamed campaign under one title, and forgot that once it was named."""
    own = [key for key in state.recent if state.campaigns[key].fight.rules == parcel.rules]
    for identity in parcel.identity, identities.from_name(unnamed_title(parcel.rules)):
        if homes := [key for key in own if identity_of(state.campaigns[key]) == identity]:
            return homes
    return []


def _seems_another(fight: Fight, parcel: Parcel) -> bool:
    """Release 2 knew a campaign by its first name, which another may have had as well.

    A link has all of the guns but only some of the characters, so other characters tell less.
    """
    if _in_common(fight, parcel):
        return False
    has_others = parcel.characters and fight.house != parcel.house
    return bool((fight.armoury and parcel.guns) or (has_others and characters_of(fight)))


def _in_common(fight: Fight, parcel: Parcel) -> int:
    """A gun's id is made from its first name, so it tells nothing if that was a copy's."""

    def traces(guns: Collection[GunType], characters: Iterable[Creature]) -> set[str]:
        ids = (gun.id for gun in guns if "copy" not in gun.id.split("-"))
        return {*ids, *map(identities.old_name, guns), *map(identities.old_name, characters)}

    here = traces(fight.armoury.values(), characters_of(fight).values())
    return len(here & traces(parcel.guns, parcel.characters))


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
        if own and own.figures == gun.figures:
            ids[gun.id] = own.id
        else:
            ids[gun.id] = free.new(gun.name) if gun.id in fight.armoury else gun.id
    return ids


def character_homes(fight: Fight, characters: tuple[Creature, ...]) -> dict[int, int]:
    """Each character's place in the link leads to its number here."""
    free = {n: own for n, own in fight.creatures.items() if own.side is not Side.FOES}
    homes: dict[int, int] = {}
    for is_match in _is_same, _only_fills_in:
        for index, sent in enumerate(characters):
            found = (number for number, own in free.items() if is_match(fight, own, sent))
            if index not in homes and (number := next(found, None)):
                homes[index] = number
                del free[number]
    return homes


def _is_same(fight: Fight, own: Creature, sent: Creature) -> bool:
    return identity_of(own) == sent.identity


def _only_fills_in(fight: Fight, own: Creature, sent: Creature) -> bool:
    """A name will do where the sender's sheet overwrites no figure that was given here."""
    if own.name != sent.name:
        return False
    sheets = (sheet_of(fight, c) for c in (own, sent, new_creature(fight, "", own.side)))
    return all(mine in others for mine, *others in zip(*sheets, strict=True))


def sheet_of(fight: Fight, creature: Creature) -> list[object]:
    stats = map(creature.stat, roster.stat_fields(fight))
    return [creature.max_hp, creature.initiative_bonus, *stats]
