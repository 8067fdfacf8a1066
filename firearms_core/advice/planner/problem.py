"""A problem is what a plan is asked: a scenario, its foes, the turns and the ammunition."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain, islice
from typing import Any

from ...combat import AttackAction, Combat, movement, outlook, reloading, scenarios, turns
from ...errors import InputError, Unreadable
from ...reading import NO_ARMOURY, Armoury, check_unambiguous, named_fields, read_scenario
from ...scenario import FOES, SPARES, Scenario, read_spares
from ...schema import Field, Owner, Place, Whole
from ...text import counted, plain, quoted

MAX_TURNS = 6
USUAL_TURNS = 3
SCARCITY = {"plentiful": 0.1, "scarce": 2.0, "precious": 10.0}


class Price:
    """A price is a percentage, or one of the words of `SCARCITY`."""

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
"""A plan is asked these, besides a scenario's fields."""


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
    """This condition stops the gun now."""
    attacks_made: int = 0
    starts_in: int = 0
    """The scenario is of a turn that is so many from now, as those before it are spent."""
    later: tuple[Scenario, ...] = ()
    """Each later turn has a scenario. With none, the first is staged as a fight of its own."""
    names: tuple[str, ...] = ()
    uncounted: int = 0
    """These foes stand, but are past the limit or have no hit points."""
    is_fleeing: bool = False
    """The shooter is set to flee, so it is never told to close in."""

    def __post_init__(self) -> None:
        for name, field in PLAN_FIELDS.items():
            field.read(getattr(self, name))
        object.__setattr__(self, "scenario", _undecided(self.scenario))
        object.__setattr__(self, "later", tuple(map(_undecided, self.later)))
        self._check_foes()
        self.scenario.check_ac_known()
        if not self.scenario.is_plain:
            self._check_gun()

    def reaches(self, foe: int = 0) -> bool:
        return self.scenario.at_targets([foe]).reaches()

    @property
    def has_no_rounds(self) -> bool:
        return not self.scenario.is_plain and not self.scenario.loaded and self.spares == 0

    def turn_by_turn(self) -> list[Scenario]:
        later = self.later or outlook.later_turns_of(self.scenario, self.foes)
        return [self.scenario, *islice(later, self.turns - 1)]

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


def _undecided(scenario: Scenario) -> Scenario:
    tactics = (name for name, f in scenario.fields.items() if f.tactic and not f.condition)
    return scenario.with_values(dict.fromkeys(tactics))


def problem_in(
    combat: Combat, shooter: int, foes: Sequence[int], widest: int, asked: Mapping[str, object]
) -> Problem:
    """The plan starts with what is left of this turn, or else with the next one that is free."""
    creature, starts_in = combat.creatures[shooter], 0
    count = TURNS.read(asked.get("turns")) or USUAL_TURNS
    if not turns.attacks_left(combat, shooter):
        starts_in = creature.in_fight.busy.turns if creature.in_fight.busy else 1
    coming = chain(
        [scenarios.attack_scenario(combat, shooter, foes)],
        outlook.later_turns(combat, shooter, foes),
    )
    planned = list(islice(coming, starts_in, starts_in + count))
    if creature.action is AttackAction.STANDARD:
        planned = [scenarios.some_attacks(turn, slice(1)) for turn in planned]
    first, made = planned[0], 0 if starts_in else creature.in_fight.attacks_made
    if creature.in_fight.is_short_turn and not starts_in:
        # Its one attack is planned as the last of the turn, with the figures of the first.
        repeated = first.attack_values([0] * first.attack_count)
        first, made = first.with_values(repeated), first.attack_count - 1
    split = {"targets": min(widest, len(foes))} if "targets" in first.fields else {}
    return problem_of(
        first.with_values(split),
        asked,
        foes=len(foes),
        spares=reloading.spares_for(combat, creature),
        stoppage=min(creature.weapon.conditions, default=None),
        attacks_made=made,
        starts_in=starts_in,
        later=tuple(planned[1:]),
        is_fleeing=movement.is_fleeing(combat, creature),
    )


def read_problem(typed: Mapping[str, object], armoury: Armoury = NO_ARMOURY) -> Problem:
    """`typed` holds a scenario's fields and those of `PLAN_FIELDS`."""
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
