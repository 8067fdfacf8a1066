"""Creatures join the fight, leave it, and change their names and sides."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ..combat import NOBODY, Creature, Side, scenarios, sides, turns, with_entry
from ..errors import InputError, NoRoom
from ..scenario import EFFECTS, TARGET_EFFECTS
from ..schema import Field, Owner, Place, Text, Whole
from ..text import counted
from . import assists, groups, narration, targeting
from .state import Fight, new_fight

MAX_CREATURES = 200

NAME: Field[str] = Field("Name", Text(), Owner.SHOOTER, Place.SHOOTER, "", name="name")
COPIES: Field[int] = Field("How many", Whole(1, 50), Owner.SCENE, Place.MORE, "", name="copies")


def stat_fields(fight: Fight) -> list[Field[Any]]:
    """A creature's sheet shows these figures of the rule set."""
    rules = scenarios.house_scenario(fight)
    kept_apart = {"hp", "speed", "flee", EFFECTS.name, TARGET_EFFECTS.name}
    return [
        field
        for name, field in rules.live_fields.items()
        if field.owner in (Owner.SHOOTER, Owner.TARGET)
        and not (field.tactic or field.condition or field.transient or name in kept_apart)
    ]


def add(fight: Fight, creature: Creature, count: int = 1) -> Fight:
    """The `count` copies are numbered if there are several, or if the name is taken."""
    fight = _without_placeholders(fight, creature.side)
    is_alone = count == 1 and all(other.name != creature.name for other in fight.creatures.values())
    names = [creature.name] if is_alone else _numbered(fight, creature.name, count)
    added = admit(fight, [replace(creature, name=name) for name in names])
    who = names[0] if count == 1 else f"{names[0]} to {names[-1]}"
    return added.logged(f"Added {who}.")


def admit(fight: Fight, creatures: Iterable[Creature]) -> Fight:
    """The creatures join just as they are, but with no ties to anyone."""
    untied = (creature.changed(targets=(), assists=()) for creature in creatures)
    joining = dict(enumerate(untied, fight.next_id))
    if len(fight.creatures) + len(joining) > MAX_CREATURES:
        raise NoRoom("copies", f"a fight holds {MAX_CREATURES} creatures. Remove some first.")
    if fight.has_board and not fight.round and _aims_at_the_nearest(fight):
        # Otherwise the first shooter would open fire at whoever happened to be added first.
        fight = fight.changing(fight.shooter_id, targets=())
    return _with_a_shot(replace(fight, creatures={**fight.creatures, **joining}))


def fresh(creature: Creature) -> Creature:
    """The creature is unhurt, with full and working guns, and has nothing left from a fight."""
    weapons = tuple(
        replace(w, settings=with_entry(w.settings, "loaded", None), conditions=frozenset())
        for w in creature.weapons
    )
    unhurt = replace(creature, hp=creature.max_hp, mark=None, failed_death_saves=0)
    return replace(unhurt, weapons=weapons).as_set_up()


def copies_of(fight: Fight, number: int, count: int) -> Fight:
    """Copies of "Thug" are "Thug 2", "Thug 3" and so on, after any there are already."""
    original = fresh(fight.creatures[number])
    return admit(fight, [replace(original, name=n) for n in _numbered(fight, original.name, count)])


def add_copies(fight: Fight, number: int, count: int) -> Fight:
    name = fight.creatures[number].name
    return copies_of(fight, number, count).logged(f"Added {count} more like {name}.")


def remove(fight: Fight, *numbers: int) -> Fight:
    who = groups.named(fight.creatures[number] for number in numbers)
    return without(fight.logged(f"{who} leave{'s' * (len(numbers) == 1)} the fight."), set(numbers))


def removal(fight: Fight) -> str:
    """The sentence says whom the end of this fight takes off the board."""
    foes = [creature for creature in fight.creatures.values() if creature.side is Side.FOES]
    return f"Removed: {groups.named(foes)}." if foes else ""


def end_fight(fight: Fight) -> Fight:
    lasted = f" after {counted(fight.round, 'round')}" if fight.round else ""
    return cleared(fight).logged(f"The fight ends{lasted}. {removal(fight)}".strip())


def cleared(fight: Fight) -> Fight:
    """The foes go. Everyone else keeps their wounds and their ammunition."""
    unseated = replace(fight, order=(), turn=NOBODY, offered=frozenset())
    left = without_foes(replace(unseated, round=0, is_surprise_round=False))
    creatures = {number: c.out_of_the_fight() for number, c in left.creatures.items()}
    return replace(left, creatures=creatures, ranges={}, scene={}, last_roll=(), has_fired=False)


def without_foes(fight: Fight) -> Fight:
    return without(fight, {n for n, c in fight.creatures.items() if c.side is Side.FOES})


def without(fight: Fight, gone: set[int]) -> Fight:
    """Nothing refers to these creatures afterwards."""
    if not gone:
        return fight

    def forgetting(creature: Creature) -> Creature:
        if gone.intersection(targets := creature.in_fight.targets):
            creature = creature.changed(targets=tuple(n for n in targets if n not in gone))
        return assists.without(creature, gone)

    turn = fight.turn
    if fight.order:
        fight = narration.told(*turns.leaving(fight, gone))
    fight = replace(
        fight,
        creatures={n: forgetting(c) for n, c in fight.creatures.items() if n not in gone},
        ranges={pair: length for pair, length in fight.ranges.items() if gone.isdisjoint(pair)},
        shooter_id=NOBODY if fight.shooter_id in gone else fight.shooter_id,
    )
    if fight.turn and (turn in gone or not fight.shooter_id):
        return targeting.pick_shooter(fight, fight.turn)
    return _with_a_shot(fight)


def rename(fight: Fight, number: int, text: str) -> Fight:
    if not (name := NAME.read(text)):
        raise InputError("name", "give the creature a name.")
    return fight.changing(number, name=name)


def rename_group(fight: Fight, numbers: Sequence[int], text: str) -> Fight:
    """Each creature keeps its number, unless others have that name already."""
    name = rename(fight, numbers[0], text).creatures[numbers[0]].name[:190]
    others = replace(
        fight, creatures={n: c for n, c in fight.creatures.items() if n not in numbers}
    )
    old = [fight.creatures[number].name for number in numbers]
    names = [name + (own.removeprefix(groups.stem(own)) or " 1") for own in old]
    if any(groups.stem(creature.name) == name for creature in others.creatures.values()):
        names = _numbered(others, f"{name} 1", len(numbers))
    for number, new in zip(numbers, names, strict=True):
        fight = rename(fight, number, new)
    return fight


def set_side(fight: Fight, number: int, side: Side) -> Fight:
    """Whoever is now on one side with a target of theirs gives it up."""
    fight = fight.changing(number, side=side)
    for other, creature in fight.creatures.items():
        kept = tuple(
            target
            for target in creature.in_fight.targets
            if number not in (other, target) or creature.side.opposes(fight.creatures[target].side)
        )
        if kept != creature.in_fight.targets:
            fight = fight.changing(other, targets=kept)
    return _with_a_shot(fight)


def _numbered(fight: Fight, name: str, count: int) -> list[str]:
    stem = groups.stem(name)[:190]
    pattern = re.compile(rf"{re.escape(stem)}(?: ([0-9]{{1,6}}))?")
    matches = (pattern.fullmatch(creature.name) for creature in fight.creatures.values())
    last = max((int(match[1] or 1) for match in matches if match), default=0)
    return [f"{stem} {last + offset}" for offset in range(1, count + 1)]


def _without_placeholders(fight: Fight, side: Side) -> Fight:
    """The calculator's Hero or Foe makes way for a real one, if nobody has touched it."""
    untouched = [c.changed(targets=()) for c in new_fight(fight.rules).creatures.values()]
    gone = {
        number
        for number, creature in fight.creatures.items()
        if creature.side is side and creature.changed(targets=()) in untouched
    }
    return without(fight, gone)


def _aims_at_the_nearest(fight: Fight) -> bool:
    nearest = tuple(sides.opponents(fight, fight.shooter_id)[:1])
    return bool(nearest) and fight.targets == nearest


def _with_a_shot(fight: Fight) -> Fight:
    if fight.creatures and fight.shooter_id == NOBODY:
        return targeting.pick_shooter(fight, fight.lineup[0])
    return targeting.with_a_target(fight)
