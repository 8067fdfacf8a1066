"""What happened by rule, in the words of the log."""

from collections.abc import Iterable, Sequence

from ..combat import scenarios
from ..combat.happenings import DelayLapsed, EffectsEnded, Happening, Moved, RoundBegan
from ..text import listed
from .state import Fight


def told(fight: Fight, happenings: Iterable[Happening]) -> Fight:
    return fight.logged(*(_line(fight, happening) for happening in happenings))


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
        return f"Round {happening.round}"
    who = fight.creatures[happening.number].name
    match happening:
        case Moved(_, length, is_fleeing):
            verb = "flees" if is_fleeing else "charges"
            return f"{who} {verb} {scenarios.rules_of(fight).spoken(length)}."
        case EffectsEnded(_, names):
            return ending(who, names)
        case DelayLapsed():
            return f"{who} let the last turn go by."
