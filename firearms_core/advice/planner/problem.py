"""What a plan is asked: a scenario, its foes, the turns and the ammunition."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ...errors import InputError, Unreadable
from ...reading import NO_ARMOURY, Armoury, check_unambiguous, named_fields, read_scenario
from ...scenario import FOES, SPARES, Scenario, read_spares
from ...schema import Field, Length, Owner, Place, Whole
from ...text import counted, plain, quoted

MAX_TURNS = 6
USUAL_TURNS = 3
SCARCITY = {"plentiful": 0.1, "scarce": 2.0, "precious": 10.0}


class Price:
    """Percentage points, or one of the words of `SCARCITY`."""

    def read(self, text: str) -> float:
        bare = plain(text).removesuffix("%").strip().replace(",", ".")
        if bare in SCARCITY:
            return SCARCITY[bare]
        if not re.fullmatch(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)(e-[0-9]+)?", bare) or float(bare) > 100:
            raise Unreadable(
                f"{quoted(text)} will not do. Give a number from 0 to 100, "
                f"or one of {', '.join(SCARCITY)}."
            )
        return float(bare)

    def write(self, value: float) -> str:
        return str(value).removesuffix(".0")


# fmt: off
TURNS: Field[int] = Field(
    "Turns to plan", Whole(1, MAX_TURNS, trimmings=" ?turns?$"), Owner.SCENE, Place.SHOT,
    "How many of the shooter's turns to plan.", default=USUAL_TURNS, name="turns")
PRICE: Field[float] = Field(
    "Price of a bullet", Price(), Owner.SHOOTER, Place.SHOT,
    "What a bullet is worth, in percent of one turn that a foe does not get.",
    default=SCARCITY["plentiful"], name="price")
# fmt: on
PLAN_FIELDS: dict[str, Field[Any]] = {field.name: field for field in (TURNS, FOES, SPARES, PRICE)}
"""What a plan is asked besides a scenario's fields."""


@dataclass(frozen=True)
class Problem:
    """The scenario's per-target fields hold one value for all the foes, or one for each.

    Its `targets` is the most that one attack may be split between. Its way of firing is passed
    over, so problems that differ only in that are equal.
    """

    scenario: Scenario
    _: KW_ONLY
    foes: int = 1
    turns: int = USUAL_TURNS
    price: float = SCARCITY["plentiful"]
    spares: int | None = None
    """None is endless."""
    stoppage: str | None = None
    """The condition that stops the gun now."""
    attacks_made: int = 0
    rest_of_turn: tuple[tuple[str, object], ...] = ()
    """Values that the attacks made have settled for those that are left in this turn."""
    busy_turns: int = 0
    """How many turns, from this one on, are spent on something that is begun already."""
    later_ranges: tuple[tuple[Length, ...], ...] = ()
    """The foes' ranges at each turn after this one, where `flee` alone cannot say."""
    names: tuple[str, ...] = ()
    uncounted: int = 0
    """Foes that stand, but are past the limit or have no hit points."""

    def __post_init__(self) -> None:
        for name, field in PLAN_FIELDS.items():
            field.read(getattr(self, name))
        fields = self.scenario.fields
        unset = {name: None for name, f in fields.items() if f.tactic and not f.condition}
        object.__setattr__(self, "scenario", self.scenario.with_values(unset))
        self._check_foes()
        if not self.scenario.is_plain:
            self._check_gun()

    @property
    def starts_in(self) -> int:
        """In how many turns the plan's first one comes; 0 unless this turn is over."""
        is_cut_short = self.attacks_made > 0 and self.stoppage is not None
        is_over = is_cut_short or self.attacks_made >= self.scenario.attack_count
        return max(self.busy_turns, int(is_over))

    @property
    def turns_ahead(self) -> int:
        """In how many turns the plan's last one comes."""
        return self.starts_in + self.turns - 1

    def _check_foes(self) -> None:
        for name, field in self.scenario.live_fields.items():
            count = len(getattr(self.scenario, name)) if field.per_target else 1
            if count not in (1, self.foes):
                each = ", or one for each" if self.foes > 1 else ""
                foes = counted(self.foes, "foe")
                raise InputError(name, f"that is {count} values for {foes}. Give one{each}.")
        if None in self.scenario.hp:
            raise InputError("hp", "a plan needs the hit points of every foe. Give them.")

    def _check_gun(self) -> None:
        """An empty gun or a foe out of reach is planned around. A gun that may not fire is not."""
        alone = self.scenario.at_targets([0])
        alone.check_gun()
        alone.check_action()
        alone.check_load()


def read_problem(typed: Mapping[str, object], armoury: Armoury = NO_ARMOURY) -> Problem:
    """From a scenario's fields and those of `PLAN_FIELDS`, as typed."""
    fields = named_fields(typed.items())
    asked = {name: fields.pop(name, None) for name in PLAN_FIELDS}
    problem = problem_of(scenario := read_scenario(fields, armoury), asked)
    for name in filter(scenario.given.__contains__, fields):
        check_unambiguous(problem.foes, type(scenario), name, fields[name])
    return problem


def problem_of(scenario: Scenario, asked: Mapping[str, object], **known: Any) -> Problem:
    """`asked` holds any of `PLAN_FIELDS`, as typed. `known` attributes take their place."""
    read = {
        name: read_spares(typed, scenario.capacity) if field is SPARES else field.read(typed)
        for name, field in PLAN_FIELDS.items()
        if name not in known and (typed := asked.get(name)) is not None
    }
    values = {name: value for name, value in read.items() if value is not None}
    return Problem(scenario, **{"foes": scenario.target_count, **values, **known})
