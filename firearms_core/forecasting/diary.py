"""A typical fight and a bad one are told turn by turn."""

from typing import NamedTuple

from ..combat import Combat, Side, scenarios, wounds
from ..engine import Stoppage, Work
from ..tactics import acts
from ..text import counted, listed
from .arena import Arena, Note
from .line_up import MOST_ROUNDS, Matchup

SAMPLE = 200


class Examples(NamedTuple):
    """Each is the lines of a log. A round's heading is a line of its own."""

    typical: list[str]
    """Half of all fights go worse for the party."""
    bad: list[str]
    """About one fight in a hundred goes worse."""


def examples(matchup: Matchup) -> Work[Examples]:
    arena, tolls = Arena(matchup), []
    party = [me for me in arena.fighters.values() if me.team is arena.teams[Side.PARTY]]
    for number in range(SAMPLE):
        # Each fight has its own seed, so that it can be played again with the diary open.
        seed = matchup.seed * SAMPLE + number
        arena.dice.seed(seed)
        yield from arena.fight()
        tolls.append((sum(not me.hp for me in party), -sum(me.hp for me in party), seed))
        yield
    tolls.sort()
    logs = []
    for *_, seed in tolls[SAMPLE // 2], tolls[-1 - SAMPLE // 100]:
        arena.dice.seed(seed)
        arena.diary = []
        yield from arena.fight()
        lines = (_line(arena.start, note) for note in arena.diary)
        logs.append([*filter(None, lines), _outcome(arena)])
    return Examples(*logs)


def _line(start: Combat, note: Note) -> str:
    if len(note) == 1:
        later = max(0, start.round - 1)
        return f"Round {note[0] + later}" if note[0] else "Surprise round"
    who = start.creatures[note[0]].name
    match note[1:]:
        case acts.Fire() as fire, target, damage, left:
            label, struck = fire.label, start.creatures[target]
            way = f"fires at {struck.name}" if fire.rounds else f"attacks {struck.name}"
            if not damage:
                return f"{who} {way} ({label.lower()}): no damage."
            fate = f"{left} hp left"
            if left <= 0:
                is_dead = wounds.is_dead(start, struck.changed(hp=left))
                fate = f"{'dead' if is_dead else 'down'} at {left} hp"
            return f"{who} {way} ({label.lower()}): {damage} damage, {fate}."
        case acts.CloseIn(), _, target, distance:
            spoken = scenarios.house_scenario(start).spoken(distance)
            return f"{who} closes in on {start.creatures[target].name}, to {spoken}."
        case acts.Draw(index), posture, _:
            weapon = scenarios.weapon_scenario(start, posture.creature.weapons[index])
            return f"{who} changes to: {weapon.name}."
        case acts.Prepare(condition), *_:
            return f"{who} is {condition.name}."
        case acts.Mend(condition), *_:
            return f"{who} is no longer {condition.name}."
        case acts.Chore() as chore, *_ if chore is not acts.Chore.END_TURN:
            return f"{who} {chore.value}."
        case [Stoppage(condition)]:
            return f"{who}'s gun is {condition}."
        case [str(condition)]:
            return f"{who} is {condition}."
    return ""


def _outcome(arena: Arena) -> str:
    party, rounds = arena.teams[Side.PARTY], counted(arena.rounds, "round")
    if not party.standing:
        return f"The party falls after {rounds}."
    if arena.teams[Side.FOES].standing:
        return f"It is undecided after {MOST_ROUNDS} rounds."
    fallen = (n for n, me in arena.fighters.items() if me.team is party and not me.hp)
    names = [arena.start.creatures[number].name for number in fallen] or ["nobody"]
    return f"The party wins after {rounds}, with {listed(names, 'and')} down."
