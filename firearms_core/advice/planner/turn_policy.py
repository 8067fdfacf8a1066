"""A policy holds the rest of a turn as the plan would play it, so no search need be kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


class Unforeseen(Exception):
    """The attacks so far were not this policy's, and have led where it has no rule."""


@dataclass(frozen=True)
class PlannedAttack:
    label: str
    values: Mapping[str, object]
    """These set a scenario to one attack, at the first `targets` foes standing."""
    targets: int


@dataclass(frozen=True)
class AttackRule:
    """It says what to do in one position, by the hit points of the first foe standing."""

    loaded: int
    lineup: tuple[int, ...]
    other_hit_points: tuple[int | None, ...]
    """None is for wounds that the plan does not look at."""
    bands: tuple[tuple[int, int | None], ...]
    """Each band has its fewest hit points, and the number of a `PlannedAttack` or None to stop."""


@dataclass(frozen=True)
class LaterAttack:
    attacks_made: int
    most_loaded: int
    most_hp: int
    """More bullets or hit points than these make no difference to the plan."""
    rules: tuple[AttackRule, ...]


@dataclass(frozen=True)
class TurnPolicy:
    """It covers every position that the dice can bring about, and is empty for a last attack."""

    lineup: tuple[int, ...] = ()
    """Each of the plan's foes has the number of the first one like it."""
    attacks: tuple[PlannedAttack, ...] = ()
    later: tuple[LaterAttack, ...] = ()

    def next_attack(
        self, attacks_made: int, loaded: int, hit_points: Sequence[int]
    ) -> PlannedAttack | None:
        """`hit_points` has each of the plan's foes, the fallen too. None ends the turn."""
        later = next((each for each in self.later if each.attacks_made == attacks_made), None)
        if max(hit_points) <= 0:
            return None
        if later is None:
            raise Unforeseen
        lineup = tuple(foe for foe, hp in zip(self.lineup, hit_points, strict=True) if hp > 0)
        first, *others = (min(hp, later.most_hp) for hp in hit_points if hp > 0)
        for rule in later.rules:
            if (rule.loaded, rule.lineup) == (min(loaded, later.most_loaded), lineup) and all(
                seen in (hp, None) for seen, hp in zip(rule.other_hit_points, others, strict=True)
            ):
                number = [number for least, number in rule.bands if least <= first][-1]
                return None if number is None else self.attacks[number]
        raise Unforeseen
