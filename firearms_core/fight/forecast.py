"""Where fleeing and charging will have taken everyone, by the moves that Next turn makes."""

from collections.abc import Iterator
from dataclasses import replace

from ..schema import Length
from . import movement, places, targeting, turns
from .log import Log
from .state import Fight


def ranges_ahead(fight: Fight, numbers: tuple[int, ...]) -> Iterator[tuple[Length, ...]]:
    """Their ranges at each of the shooter's turns to come, if it stays where it is."""
    shooter, lineup = fight.shooter_id, fight.lineup
    at = lineup.index(shooter)
    movers = [
        n for n in (*lineup[at + 1 :], *lineup[:at]) if movement.is_moving(fight.creatures[n])
    ]
    ahead = replace(fight, log=Log())
    while True:
        for mover in movers:
            ahead = turns.end_turn(targeting.pick_shooter(ahead, mover), mover)
        yield tuple(places.range_between(ahead, shooter, number) for number in numbers)
