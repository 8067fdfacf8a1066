"""What every view needs to know of the next shot is worked out once for each redraw."""

from dataclasses import dataclass
from functools import cached_property

from firearms_core.combat import Creature, outlook
from firearms_core.engine import Plan
from firearms_core.errors import InputError, OutOfRounds
from firearms_core.fight import Fight, shot
from firearms_core.form import Editing, pinned
from firearms_core.scenario import Scenario

from .events import View
from .session import Mode, Session


@dataclass(frozen=True)
class Situation:
    session: Session
    editing: Editing
    form: Scenario
    """The settled values exist even while a field is wrong."""
    scenario: Scenario | None
    """There is no next shot while a field is wrong."""
    plan: Plan | None
    """It is also None when the gun cannot feed the shot."""
    fault: InputError | None

    @classmethod
    def of(cls, session: Session) -> "Situation":
        editing = session.editing
        form, scenario = shot.form_scenario(editing.fight), None
        try:
            scenario = editing.next_shot(form)
            return cls(session, editing, form, scenario, scenario.plan, None)
        except OutOfRounds as shortage:
            return cls(session, editing, form, scenario, None, shortage)
        except InputError as fault:
            return cls(session, editing, form, None, None, fault)

    @property
    def fight(self) -> Fight:
        return self.editing.fight

    @property
    def view(self) -> View:
        return self.session.view

    @cached_property
    def link(self) -> str:
        """The next shot is written as a link's fragment."""
        return self.editing.address(self.form)

    @cached_property
    def next_turn(self) -> Scenario | None:
        """This is the shot a turn from now, if an option that costs a turn might be fired then."""
        fight, scenario = self.fight, self.scenario
        if scenario is None or not any(each.start for each in scenario.conditions().values()):
            return None
        later = next(outlook.later_turns(fight, fight.shooter_id, self.target_ids))
        return shot.cut_to_next_roll(fight, later)

    @cached_property
    def pins(self) -> tuple[Scenario, ...]:
        return tuple(pinned(self.editing))

    @cached_property
    def target_ids(self) -> tuple[int, ...]:
        return shot.target_ids(self.fight)

    @property
    def targets(self) -> list[Creature]:
        return [self.fight.creatures[number] for number in self.target_ids]

    @property
    def target_names(self) -> tuple[str, ...]:
        return tuple(target.name for target in self.targets)

    @property
    def shows_own_character(self) -> bool:
        return self.session.state.campaign.shows_own_character

    @property
    def is_embedded(self) -> bool:
        return self.session.mode is Mode.EMBEDDED

    @property
    def mistake(self) -> InputError | None:
        """An empty gun is a state of the fight, not a mistake in a field."""
        return None if isinstance(self.fault, OutOfRounds) else self.fault
