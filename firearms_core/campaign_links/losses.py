"""A backup takes a campaign's place whole, so it may take something away. A link never does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq

from ..campaigns import Campaign, identity_of
from ..combat import Creature, scenarios, with_entry
from ..fight import Fight, Log
from ..text import counted, listed
from .matching import sheet_of

MOST_NAMED = 4


def losses(before: Campaign, after: Campaign) -> list[str]:
    """A loss is what `before` has, and `after` lacks or has in another version.

    Saves have no dates, so only the log can show that a difference came of later play.
    """
    old, new = before.fight, after.fight
    lines, is_ahead = _lines_lost(old.log, new.log), bool(_lines_lost(new.log, old.log))
    kept = {known for c in new.creatures.values() for known in (c.name, identity_of(c))}
    gone = {n: c for n, c in old.creatures.items() if kept.isdisjoint((c.name, identity_of(c)))}
    staying = {n: c for n, c in old.creatures.items() if n not in gone}
    edited = _other_sheets(staying, new) if is_ahead else _altered(staying, new.creatures)
    fields = scenarios.house_scenario(old).fields
    missing = {
        "own gun": [gun.name for key, gun in old.armoury.items() if key not in new.armoury],
        "creature": [c.name for c in gone.values()],
        "encounter": [
            e.name for key, e in before.encounters.items() if key not in after.encounters
        ],
    }
    replaced = {
        "house rule": [fields[n].label for n, own in old.house.items() if new.house.get(n) != own],
        "own gun": [
            gun.name
            for key, gun in old.armoury.items()
            if new.armoury.get(key, gun).in_place_of(gun) != gun
        ],
        "creature": [] if lines else edited,
        "encounter": [
            e.name
            for key, e in before.encounters.items()
            if (other := after.encounters.get(key))
            and (e.name != other.name or _altered(e.creatures, other.creatures))
        ],
    }
    versions = listed(_named(replaced), "and") if any(replaced.values()) else ""
    return [
        *[f"the last {counted(lines, 'line')} of play"] * bool(lines),
        *(listed(_named({noun: own}), "and") for noun, own in missing.items() if own),
        *[f"your version of {versions}"] * bool(versions),
    ]


def _named(kinds: Mapping[str, list[str]]) -> list[str]:
    return [
        name
        for noun, own in kinds.items()
        for name in ([counted(len(own), noun)] if len(own) > MOST_NAMED else own)
    ]


def _altered(old: Mapping[int, Creature], new: Mapping[int, Creature]) -> list[str]:
    return [
        own.name
        for number, own in old.items()
        if number not in new
        or replace(new[number], identity=own.identity).changed(targets=own.in_fight.targets) != own
    ]


def _other_sheets(old: Mapping[int, Creature], new: Fight) -> list[str]:
    """Later play explains wounds, places and loads, but no figure, weapon or fitting."""

    def arms(creature: Creature) -> list[object]:
        own = (weapon for weapon in creature.weapons if weapon.kept or weapon.settings)
        return [(weapon.gun_type, with_entry(weapon.settings, "loaded", None)) for weapon in own]

    def has_all_of(other: Creature, own: Creature) -> bool:
        is_alike = other.name == own.name and sheet_of(new, other) == sheet_of(new, own)
        return is_alike and all(arm in arms(other) for arm in arms(own))

    others = new.creatures.values()
    return [own.name for own in old.values() if not any(has_all_of(each, own) for each in others)]


def _lines_lost(old: Log, new: Log) -> int:
    """Sealed pages that both have are not unpacked."""
    shared = _in_common(old.sealed, new.sealed)
    lost, kept = (Log(log.sealed[shared:], log.open_page).text().splitlines() for log in (old, new))
    return len(lost) - _in_common(lost, kept)


def _in_common(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, first, second)))
