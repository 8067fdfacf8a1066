"""A group keeps its own types of gun in the armoury."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..combat import scenarios, with_entry
from ..errors import InputError
from ..scenario import Scenario
from ..schema import GunType
from ..weapon_lists import MAX_GUNS, make_model
from . import ammunition
from .restock import restocked
from .state import Fight

MOST_NOTE_BYTES = 15_000_000
"""With more, an armoury would be too large for its own save to be read."""


def by_name(fight: Fight) -> list[GunType]:
    return sorted(fight.armoury.values(), key=lambda gun: gun.name.casefold())


def figures_of(gun: Scenario) -> dict[str, str]:
    return {name: gun.text(name) for name in gun.gun_fields()}


def save_gun(
    fight: Fight, figures: Mapping[str, object], replacing: str | None = None, copying: str = ""
) -> Fight:
    """`replacing` is the id of the gun that was edited, and `copying` of the one copied."""
    gun = make_model(fight.rule_set, figures, fight.armoury)
    if any(own.name == gun.name and own.id != replacing for own in fight.armoury.values()):
        raise InputError("name", "the armoury has a gun of this name. Give it another.")
    if old := fight.armoury.get(replacing or ""):
        gun = _made_from(fight, old, gun).in_place_of(old)
    elif original := fight.armoury.get(copying) or fight.rule_set.gun_types.get(copying):
        gun = _made_from(fight, original, gun)
    return stocked(fight, [gun])


def _made_from(fight: Fight, original: GunType, gun: GunType) -> GunType:
    """The gun keeps the original's notes, and its marks on the figures that were left alone."""
    before = fight.rule_set.read_values(original.figures)
    after = fight.rule_set.read_values(gun.figures)
    house = frozenset(name for name in original.house if before.get(name) == after[name])
    return replace(gun, house=house, notes=original.notes)


def import_guns(fight: Fight, guns: Sequence[GunType]) -> Fight:
    """A gun with the name of one in the armoury replaces it."""
    by_own_name = {own.name: own for own in fight.armoury.values()}
    taken, incoming = set(fight.armoury), []
    for gun in guns:
        if own := by_own_name.get(gun.name):
            gun = gun.in_place_of(own)
        elif gun.id in taken or gun.id in fight.rule_set.gun_types:
            gun = replace(gun, id=make_model(fight.rule_set, gun.figures, taken).id)
        taken.add(gun.id)
        if gun != own:
            incoming.append(gun)
    return stocked(fight, incoming) if incoming else fight


def keep_gun(fight: Fight, gun: Scenario) -> tuple[Fight, GunType]:
    """A gun from a link goes into the armoury. A different gun of that name stays as it is."""
    figures, names = figures_of(gun), {own.name: own for own in fight.armoury.values()}
    stem = figures["name"][:190]
    for name in (figures["name"], *(f"{stem} ({n})" for n in range(2, len(names) + 3))):
        made = make_model(fight.rule_set, {**figures, "name": name}, fight.armoury)
        if name not in names:
            made = _made_from(fight, gun.gun_type, made)
            return stocked(fight, [made]), made
        if figures_of(fight.rule_set(names[name], {})) == made.figures:
            break
    return fight, names[name]


def keep_gun_in_hand(fight: Fight) -> Fight:
    """The gun in hand becomes one of the armoury's, with its load."""
    shooter = fight.shooter
    if shooter.weapon.is_plain:
        raise InputError("weapon", "an armoury holds guns, and this is a plain attack.")
    scenarios.check_figures(fight, shooter.weapon)
    before = scenarios.weapon_scenario(fight, shooter.weapon)
    fight, kept = keep_gun(fight, before)
    settings = {n: v for n, v in shooter.weapon.settings.items() if n not in before.gun_fields()}
    shooter = shooter.with_weapon(replace(shooter.weapon, gun_type=kept.id, settings=settings))
    return fight.with_shooter(ammunition.after_refit(fight, shooter, shooter.held, before))


def remove_gun(fight: Fight, gun_type: str) -> Fight:
    return restocked(fight, with_entry(fight.armoury, gun_type, None))


def stocked(fight: Fight, guns: Sequence[GunType]) -> Fight:
    armoury = {**fight.armoury, **{gun.id: gun for gun in guns}}
    if len(armoury) > MAX_GUNS:
        raise InputError("armoury", f"an armoury holds {MAX_GUNS:,} guns. Remove some first.")
    if any(gun.notes for gun in guns):
        notes = json.dumps([gun.notes for gun in armoury.values()], ensure_ascii=False)
        if len(notes.encode(errors="replace")) > MOST_NOTE_BYTES:
            most = f"{MOST_NOTE_BYTES // 1_000_000} MB"
            raise InputError("armoury", f"an armoury holds {most} of notes. Leave out a column.")
    return restocked(fight, armoury)
