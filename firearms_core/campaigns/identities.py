"""Links and backups know a campaign, an own gun and a character again by its identity.

The page gives them out as it saves, so that the moves of a fight stay pure. A thing that is older
than identities goes by its name, as it does on every other device that has a copy of it.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from ..combat import Creature, Side
from ..fight import HERO
from ..schema import GunType
from .campaign import Campaign
from .saved_state import SavedState

MOST_CHARACTERS = 300

T = TypeVar("T")
Thing = TypeVar("Thing", GunType, Creature)


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def identity(self) -> str: ...


def from_name(name: str) -> str:
    return name and f"={name}"


def identity_of(thing: Named) -> str:
    """An old gun goes by its id as well, since its name may have passed to it from another."""
    if isinstance(thing, GunType):
        return thing.identity or from_name(f"{thing.id} {thing.name}")
    return thing.identity or from_name(thing.name)


def old_name(thing: Named) -> str:
    """It had this name when identities came in. A newer thing has only its present one."""
    if not goes_by_name(thing):
        return thing.name
    name = identity_of(thing)[1:]
    return name.partition(" ")[2] if isinstance(thing, GunType) else name


def known(thing: Thing) -> Thing:
    return replace(thing, identity=identity_of(thing))


def goes_by_name(thing: Named) -> bool:
    return identity_of(thing).startswith("=")


def identified(state: SavedState, before: SavedState) -> SavedState:
    """What was made since `before` gets an identity, and what was renamed keeps its old one."""
    changed = {
        key: _campaign(campaign, old)
        for key, campaign in state.campaigns.items()
        if campaign is not (old := before.campaigns.get(key))
    }
    if all(campaign is state.campaigns[key] for key, campaign in changed.items()):
        return state
    return replace(state, campaigns={**state.campaigns, **changed})


def with_old_identities(state: SavedState) -> SavedState:
    """All of an older save is marked, or what Undo or a backup brings back would pass for new."""
    made: dict[int, Any] = {}

    def once(old: T, make: Callable[[T], T]) -> T:
        """What the steps share stays shared."""
        if id(old) not in made:
            made[id(old)] = make(old)
        result: T = made[id(old)]
        return result

    def guns(armoury: Mapping[str, GunType]) -> Mapping[str, GunType]:
        return {key: once(gun, known) for key, gun in armoury.items()}

    def campaign(old: Campaign) -> Campaign:
        creatures = {
            n: c if c.side is Side.FOES or c.name == HERO else once(c, known)
            for n, c in old.fight.creatures.items()
        }
        fight = replace(old.fight, armoury=once(old.fight.armoury, guns), creatures=creatures)
        return replace(old, fight=fight)

    undo, redo = (
        tuple(
            replace(step, campaigns={k: c and campaign(c) for k, c in step.campaigns.items()})
            for step in steps
        )
        for steps in (state.undo_steps, state.redo_steps)
    )
    campaigns = {key: campaign(own) for key, own in state.campaigns.items()}
    return replace(state, campaigns=campaigns, undo_steps=undo, redo_steps=redo)


def _new() -> str:
    return os.urandom(5).hex()


def _campaign(campaign: Campaign, old: Campaign | None) -> Campaign:
    if not campaign.identity and campaign.is_in_use:
        campaign = replace(campaign, identity=(old and identity_of(old)) or _new())
    if old is None:
        return campaign
    fight, earlier = campaign.fight, old.fight
    if fight.armoury is not earlier.armoury and (guns := _guns(fight.armoury, earlier.armoury)):
        fight = replace(fight, armoury={**fight.armoury, **guns})
    if characters := _characters(fight.creatures, earlier.creatures):
        fight = replace(fight, creatures={**fight.creatures, **characters})
    return campaign if fight is campaign.fight else replace(campaign, fight=fight)


def _guns(guns: Mapping[str, GunType], earlier: Mapping[str, GunType]) -> dict[str, GunType]:
    found = {}
    for key, gun in guns.items():
        old = earlier.get(key)
        if not gun.identity and (old is None or identity_of(old) != identity_of(gun)):
            found[key] = replace(gun, identity=identity_of(old) if old else _new())
    return found


def _characters(
    creatures: Mapping[int, Creature], earlier: Mapping[int, Creature]
) -> dict[int, Creature]:
    """A copy starts with its original's identity, and every device starts with a Hero."""
    found, seen = {}, set[str]()
    for number, creature in creatures.items():
        if creature.side is Side.FOES or (creature.name == HERO and not creature.identity):
            continue
        old = earlier.get(number)
        is_known = old is not None and old.name != HERO and old.side is not Side.FOES
        identity = creature.identity or (identity_of(old) if old and is_known else _new())
        identity = _new() if identity in seen else identity
        seen.add(identity)
        if identity != identity_of(creature):
            found[number] = replace(creature, identity=identity)
    return found
