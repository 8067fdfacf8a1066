"""Creatures, as they are typed or as a list gives them, become a matchup."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

from ..combat import (
    PLAIN_FIGURES,
    Combat,
    Creature,
    Side,
    Weapon,
    effects,
    new_creature,
    places,
    reloading,
    scenarios,
    sides,
    staging,
)
from ..creature_lists import CreatureList, CreatureRecord
from ..errors import InputError
from ..fight import Fight, initiative, recruiting, roster
from ..reading import NO_ARMOURY, Armoury, named_fields, read_scenario
from ..scenario import EFFECTS, TARGET_EFFECTS, Scenario, common_fields, read_spares
from ..schema import Choice, Field, Owner, Place, Whole
from ..tactics import Supply, Target, at_once, playbook_for, worth_of
from ..text import folded, suggestion
from .line_up import FOCUS, SEED, SURPRISE, Matchup, about

# fmt: off
_SIDE: Field[str] = Field(
    "Side", Choice({side.value: side.value for side in Side}, {"foes": ("foe",)}), Owner.SHOOTER,
    Place.SHOOTER, "", name="side")
_NUMBER: Field[int] = Field(
    "How many", Whole(1, roster.MAX_CREATURES), Owner.SCENE, Place.MORE, "", name="number")
_INITIATIVE = replace(initiative.BONUS_FIELD, name="initiative")
# fmt: on
_OWN_FIELDS = ("name", "side", "number", "initiative", "place", "speed", "spares")
_FROM_PLACES = ("range", "targets")
_FOCUSED = {"party": {Side.PARTY}, "foes": {Side.FOES}, "both": {Side.PARTY, Side.FOES}}

GivenCreature = Mapping[str, object] | CreatureRecord


def read_matchup(
    creatures: Iterable[GivenCreature] | CreatureList,
    typed: Mapping[str, object],
    armoury: Armoury = NO_ARMOURY,
) -> Matchup:
    """`typed` has the rules, any house rules, and `focus`, `surprise` and `seed`."""
    keywords = named_fields(typed.items())
    asked = {field.name: keywords.pop(field.name, None) for field in (FOCUS, SURPRISE, SEED)}
    if isinstance(creatures, CreatureList):
        keywords["rules"] = keywords.get("rules") or creatures.rack.rule_set.rules
    fight = _empty_fight(keywords, armoury)
    entries = _entries(creatures)
    fight = replace(fight, armoury={**_listed_guns(fight, entries), **armoury})
    everyone: dict[int, Creature] = {}
    lots: list[range] = []
    for index, entry in enumerate(entries, 1):
        if isinstance(entry, CreatureRecord):
            creature, count = _recruited(fight, entry), entry.copies
        else:
            creature, count = _typed_creature(fight, keywords, entry, index)
        if len(everyone) + count > roster.MAX_CREATURES:
            raise InputError(
                "creatures", f"a fight holds {roster.MAX_CREATURES} creatures. Leave some out."
            )
        lots.append(range(len(everyone) + 1, len(everyone) + 1 + count))
        for copy, number in enumerate(lots[-1], 1):
            name = f"{creature.name} {copy}" if count > 1 else creature.name
            everyone[number] = replace(creature, name=name)
    combat = _armed_with_the_best(replace(fight, creatures=everyone))
    return replace(matchup_of(combat, asked), lots=lots)


def matchup_of(combat: Combat, asked: Mapping[str, object]) -> Matchup:
    """`asked` has any of `focus`, `surprise` and `seed`, as typed."""
    focus = _FOCUSED.get(FOCUS.read(asked.get("focus")) or "", set())
    surprise = next(iter(_FOCUSED.get(SURPRISE.read(asked.get("surprise")) or "", ())), None)
    return Matchup(combat, frozenset(focus), surprise, SEED.read(asked.get("seed")) or 0)


def _empty_fight(keywords: Mapping[str, object], armoury: Armoury) -> Fight:
    rules = read_scenario(keywords, armoury)
    house, scene = (rules.given_to(owner) for owner in (Owner.HOUSE, Owner.SCENE))
    for name in keywords.keys() - {"rules"}:
        if name in _FROM_PLACES:
            raise InputError(name, "a forecast takes it from each creature's place. Give those.")
        if name not in rules.fields_of(Owner.HOUSE, Owner.SCENE):
            raise InputError(name, "it belongs to a creature. Give it with that one's fields.")
    return Fight(rules.rules, house, armoury, scene=scene)


def _entries(creatures: object) -> list[GivenCreature]:
    if isinstance(creatures, CreatureList):
        if creatures.faults:
            raise InputError("creatures", f"the list has a fault. {creatures.faults[0]}")
        return list(creatures.creatures)
    if isinstance(creatures, Iterable) and not isinstance(creatures, str | bytes | Mapping):
        entries = list(islice(creatures, roster.MAX_CREATURES + 1))
        if all(isinstance(entry, Mapping | CreatureRecord) for entry in entries):
            return entries
    raise InputError(
        "creatures", "give a list, with a dict of fields for each, or what read_creatures has read."
    )


def _listed_guns(fight: Fight, entries: list[GivenCreature]) -> Armoury:
    carried = (gun for entry in entries if isinstance(entry, CreatureRecord) for gun in entry.guns)
    built_in = fight.rule_set.gun_types
    return {gun.gun_type.id: gun.gun_type for gun in carried if gun.gun_type.id not in built_in}


def _recruited(fight: Fight, record: CreatureRecord) -> Creature:
    creature = recruiting.recruit(fight, record)
    try:
        for weapon in creature.weapons:
            scenarios.weapon_scenario(fight, weapon)
    except InputError:
        fault = InputError("rules", "the list was read under other rules. Give the same ones.")
        raise about(record.name, fault) from None
    return creature


def _typed_creature(
    fight: Fight, keywords: Mapping[str, object], entry: Mapping[str, object], index: int
) -> tuple[Creature, int]:
    name = f"creature {index}"
    try:
        fields = named_fields((str(key), value) for key, value in entry.items())
        own = {key: fields.pop(key, None) for key in _OWN_FIELDS}
        if not (given := roster.NAME.read(own["name"])):
            raise InputError("name", "give a name.")
        name = given
        if not (side := _SIDE.read(own["side"])):
            raise InputError("side", "give party or foes.")
        _check_fields(fight, fields)
        house = {key: value for key, value in keywords.items() if key not in fight.scene}
        scenario = read_scenario({**house, **fields}, fight.armoury)
        creature = _with_figures(new_creature(fight, name, Side(side)), scenario)
        return _with_own_fields(fight, creature, scenario, own), _NUMBER.read(own["number"]) or 1
    except InputError as fault:
        raise about(name, fault) from None


def _check_fields(fight: Fight, fields: Mapping[str, object]) -> None:
    for name in fields:
        field = fight.rule_set.fields.get(name)
        if name in _FROM_PLACES:
            raise InputError(name, "a forecast takes it from the places. Give a place.")
        if name == "rules" or (field and field.owner in (Owner.HOUSE, Owner.SCENE)):
            raise InputError(name, "it is the same for everyone. Give it beside the creatures.")
        if field and field.transient and name != "loaded":
            raise InputError(name, "a forecast has no use for it. Leave it out.")
        is_unknown = not field and name != "weapon"
        if is_unknown and (hint := suggestion(name[:40], {folded(n): n for n in _OWN_FIELDS})):
            raise InputError(name, f"there is no such field.{hint}")


def _with_figures(creature: Creature, scenario: Scenario) -> Creature:
    if not scenario.is_plain:
        scenario.check_load()
    scenario.with_values({"range": (0,), "loaded": None}).check()
    settings, fixed = scenario.given_to(Owner.GUN_TYPE, Owner.GUN), {}
    if scenario.is_plain:
        settings |= {name: getattr(scenario, name) for name in PLAIN_FIGURES}
    creature = replace(creature, weapons=(Weapon(scenario.gun_type.id, settings, kept=True),))
    for name, value in scenario.given_to(Owner.SHOOTER, Owner.TARGET).items():
        field = scenario.fields[name]
        if field.tactic:
            fixed[name] = value
        elif field in (EFFECTS, TARGET_EFFECTS):
            for effect in value[0] if field.per_target else value:
                creature = effects.having(creature, effect)
        else:
            creature = staging.with_value(scenario, creature, field, value)
    return replace(creature, fixed_way=fixed)


def _with_own_fields(
    fight: Fight, creature: Creature, gun: Scenario, own: Mapping[str, object]
) -> Creature:
    creature = creature.with_stat(common_fields.SPEED, common_fields.SPEED.read(own["speed"]))
    if (place := places.place_field(fight.rule_set).read(own["place"])) is not None:
        creature = creature.changed(place=place)
    if (spares := read_spares(own["spares"], gun.capacity)) is not None and not gun.is_plain:
        creature = replace(creature, spares={reloading.pool_of(creature, gun): spares})
    return replace(creature, initiative_bonus=_INITIATIVE.read(own["initiative"]) or 0)


def _armed_with_the_best(fight: Fight) -> Fight:
    """A list does not say what is in hand, so it is the best against the nearest opponent."""
    book, creatures = playbook_for(fight), dict(fight.creatures)
    for number, creature in fight.creatures.items():
        if len(creature.weapons) == 1 or not (opponents := sides.opponents(fight, number)):
            continue
        other, distance = creatures[opponents[0]], places.range_between(fight, number, opponents[0])
        target, arms = (
            Target(book.posture(other), distance, other.hp or 1),
            book.posture(creature).arms,
        )
        supplies = [Supply(*each) for each in reloading.supplies(fight, creature)]
        worths = [
            at_once(partial(worth_of, book, arm, supply, target))
            for arm, supply in zip(arms, supplies, strict=True)
        ]
        creatures[number] = replace(creature, held=worths.index(max(worths)))
    return replace(fight, creatures=creatures)
