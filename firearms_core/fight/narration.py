"""What happened by rule is put into the words of the log."""

from collections.abc import Iterable, Sequence

from ..combat import Creature, scenarios, wounds
from ..combat.happenings import (
    Bled,
    DelayLapsed,
    EffectsEnded,
    Happening,
    Moved,
    ReadyLapsed,
    RoundBegan,
)
from ..text import listed, signed
from .state import Fight


def told(fight: Fight, happenings: Iterable[Happening]) -> Fight:
    return fight.logged(*(_line(fight, happening) for happening in happenings))


def health(fight: Fight, creature: Creature) -> str:
    state = wounds.health(fight, creature)
    if creature.hp is None:
        taken = creature.in_fight.damage_taken
        return f"{taken} in all" if taken else "hit points not counted"
    if state is not wounds.Health.STANDING:
        return f"{state.value} at {creature.hp} hp"
    temporary = creature.in_fight.temporary_hp
    return f"{creature.hp} hp{f' and {temporary} temporary' * bool(temporary)} left"


def massive_damage(creature: Creature, blows: Iterable[int]) -> list[str]:
    """There is a reminder for each bullet or blow that is over the creature's threshold."""
    own = creature.defences
    bonus = "" if own.fort is None else f" at {signed(own.fort)}"
    return [
        f"{blow} is over {creature.name}'s Mas of {own.mas}: "
        f"a Fortitude save{bonus}, DC {wounds.MASSIVE_DAMAGE_DC}, is due."
        for blow in blows
        if wounds.is_massive(creature, blow)
    ]


def is_a_state(name: str) -> bool:
    """A creature is "blinded", but it has "Bless" or "+2 to hit"."""
    return name[:1].islower() or name.endswith("ed")


def ending(who: str, names: Sequence[str]) -> str:
    states = [name for name in names if is_a_state(name)]
    others = [name for name in names if not is_a_state(name)]
    parts = [f"is no longer {listed(states, 'or')}"] if states else []
    parts += [f"no longer has {listed(others, 'or')}"] if others else []
    return f"{who} {', and '.join(parts)}."


def _line(fight: Fight, happening: Happening) -> str:
    if isinstance(happening, RoundBegan):
        return "Surprise round" if happening.is_surprise else f"Round {happening.round}"
    who = fight.creatures[happening.number].name
    match happening:
        case Moved(_, length, is_fleeing):
            verb = "flees" if is_fleeing else "charges"
            return f"{who} {verb} {scenarios.house_scenario(fight).spoken(length)}."
        case EffectsEnded(_, names):
            return ending(who, names)
        case DelayLapsed():
            return f"{who} let the last turn go by."
        case ReadyLapsed():
            return f"{who} did not take the readied action."
        case Bled(number):
            return f"{who} loses 1 hp, {health(fight, fight.creatures[number])}."
