"""A forecast has figures for the whole fight, and for each creature."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

from ..combat import Side


@dataclass(frozen=True)
class CreatureForecast:
    number: int
    """The fight knows the creature by this number."""
    name: str
    side: Side
    takes_part: bool
    """It is false for a neutral, one that flees, and one that was down before the first turn."""
    p_down: float
    p_dead: float | None
    """It is None where the rules have no threshold."""
    mean_hp: float
    mean_bullets: float
    p_dry: float

    def as_dict(self) -> dict[str, Any]:
        names = ("name", "p_down", "p_dead", "mean_hp", "mean_bullets", "p_dry")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(frozen=True)
class Forecast:
    """Each chance is the share of `fights` in which it happened. Rounds count from the present."""

    fights: int
    p_win: float
    p_loss: float
    p_undecided: float
    p_any_down: float
    p_down_count: tuple[float, ...]
    mean_rounds: float
    p_over_by_round: tuple[float, ...]
    creatures: tuple[CreatureForecast, ...]
    p_new_down: float
    """One of the party who was standing goes down. In a fresh fight this is `p_any_down`."""

    @property
    def margin(self) -> float:
        """Each chance is within this of the truth at least 19 times in 20."""
        return 0.98 / sqrt(self.fights)

    @property
    def party(self) -> list[CreatureForecast]:
        return [c for c in self.creatures if c.side is Side.PARTY and c.takes_part]

    def as_dict(self) -> dict[str, Any]:
        names = ("fights", "p_win", "p_loss", "p_undecided", "p_any_down", "margin", "mean_rounds")
        return {
            **{name: getattr(self, name) for name in names},
            "p_down_count": list(self.p_down_count),
            "p_over_by_round": list(self.p_over_by_round),
            "creatures": [creature.as_dict() for creature in self.creatures],
        }
