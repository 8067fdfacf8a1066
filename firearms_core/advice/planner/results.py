"""A finished plan is plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .moves import PlanAct
from .problem import Problem
from .turn_policy import TurnPolicy

UNLIKELY = 0.1
"""A plan that drops fewer foes than this is described by its damage."""


@dataclass(frozen=True)
class PlanAction:
    """An action is something that the shooter can do, with how to do it."""

    act: PlanAct
    label: str
    values: Mapping[str, object]
    """For fire, these set a scenario to one attack, at the first `targets` foes standing."""
    targets: int = 0
    condition: str | None = None
    """The action starts or clears this condition."""


CLOSE_IN = PlanAction(PlanAct.WAIT, "Close in", {})
"""The plan can only wait for a foe that is out of reach, but the player can move."""


@dataclass(frozen=True)
class PlanChoice(PlanAction):
    """This action can be taken now. Its figures hold if the best is done afterwards."""

    score: float = 0
    mean_down_by_turn: tuple[float, ...] = (0,)
    mean_damage: float = 0
    """Overkill is not counted."""
    mean_rounds: float = 0
    first_turn_damage: float = 0
    first_turn_rounds: float = 0
    rest_of_turn: TurnPolicy = field(default_factory=TurnPolicy)

    @property
    def mean_down(self) -> float:
        return self.mean_down_by_turn[-1]

    def as_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "act": self.act.value,
            "values": {k: list(v) if isinstance(v, tuple) else v for k, v in self.values.items()},
            "condition": self.condition,
            "score": self.score,
            "mean_down": self.mean_down,
            "mean_damage": self.mean_damage,
            "mean_rounds": self.mean_rounds,
        }


@dataclass(frozen=True)
class NextStep:
    """It says what to do after some outcomes of the best choice."""

    action: PlanAction
    chance: float
    is_same_turn: bool
    dropped: int = 0
    stoppage: str | None = None
    most_hp: int | None = None
    """It is for a first foe with no more than this left, unless an earlier step is."""
    is_sure: bool = True
    """If not, it is only the likeliest of the best actions after these outcomes."""


@dataclass(frozen=True)
class LongHaul:
    """It estimates what the first foe takes, with the quickest way of firing at this range."""

    turns: float
    rounds: float
    runs_out: bool
    """The ammunition is short of `rounds`."""
    waits: int
    """This many of its turns pass before a foe that closes in can be hurt."""
    is_moving: bool
    """The foe will not stay at the range for which these figures hold."""


@dataclass(frozen=True)
class BestPlan:
    problem: Problem
    turns: int = 0
    """This many were planned. It is 0, with no choices, if even one is past the budget."""
    choices: tuple[PlanChoice, ...] = ()
    all_down_by_turn: tuple[float, ...] = ()
    next_steps: tuple[NextStep, ...] = ()
    is_narrowed: bool = False
    """Only the next attack may split its fire, as splitting later was too much to work out."""
    is_final: bool = False
    """No other plan is to come. Only a final one has `long_haul` worked out."""
    long_haul: LongHaul | None = None
    """There is one where the plan is unlikely to drop the first foe, but can hurt it."""

    @property
    def has_all_turns(self) -> bool:
        """No longer plan is to come, though a narrowed one may yet be bettered."""
        return self.is_final or self.turns == self.problem.turns

    @property
    def score(self) -> float:
        return self.choices[0].score if self.choices else 0.0

    @property
    def mean_down(self) -> float:
        return self.choices[0].mean_down if self.choices else 0.0

    @property
    def mean_down_by_turn(self) -> tuple[float, ...]:
        return self.choices[0].mean_down_by_turn if self.choices else ()

    @property
    def is_to_move(self) -> bool:
        """The advice is to move, which no choice does. Only a gun may wait for its foe to come."""
        problem = self.problem
        if not self.choices or self.choices[0].act is not PlanAct.WAIT or problem.has_no_rounds:
            return False
        can_hurt = any(choice.mean_damage for choice in self.choices)
        return (problem.scenario.is_plain or not can_hurt) and not problem.reaches()

    @property
    def closes_in(self) -> bool:
        return self.is_to_move and not self.problem.is_fleeing

    @property
    def hurts(self) -> bool:
        """The advice is its best choice, and that hurts a foe in the end."""
        return self.mean_damage > 0 and not self.is_to_move

    @property
    def is_of_use(self) -> bool:
        """There is advice to take, if only to mend the gun."""
        mends = any(c.act in (PlanAct.RELOAD, PlanAct.CLEAR) for c in self.choices[:1])
        return self.hurts or self.is_to_move or mends

    @property
    def mean_damage(self) -> float:
        return self.choices[0].mean_damage if self.choices else 0.0

    @property
    def mean_rounds(self) -> float:
        return self.choices[0].mean_rounds if self.choices else 0.0

    def as_dict(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "mean_down": self.mean_down,
            "mean_rounds": self.mean_rounds,
            "mean_damage": self.mean_damage,
            "mean_down_by_turn": list(self.mean_down_by_turn),
            "all_down_by_turn": list(self.all_down_by_turn),
            "turns": self.turns,
            "choices": [choice.as_dict() for choice in self.choices],
            "narrowed_to": 1 if self.is_narrowed else None,
            "mean_turns_needed": self.long_haul.turns if self.long_haul else None,
        }
