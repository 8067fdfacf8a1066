"""Everything that a group has: a fight for each rule set, and the steps to undo and redo."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ..rules import DEFAULT_RULES, RULE_SETS
from . import firing
from .state import Fight, new_fight

UNDO_STEPS = 100


@dataclass(frozen=True)
class Step:
    """The fights that one move changed, as they stood on the other side of it."""

    label: str
    rules: str
    fights: Mapping[str, Fight]


@dataclass(frozen=True)
class Table:
    rules: str = DEFAULT_RULES
    fights: Mapping[str, Fight] = field(
        default_factory=lambda: {rules: new_fight(rules) for rules in RULE_SETS}
    )
    undo_steps: tuple[Step, ...] = ()
    redo_steps: tuple[Step, ...] = ()
    real_dice: bool = False
    typing: str | None = field(default=None, compare=False)
    """What the last step changed, if more of the same belongs to that step."""

    @property
    def fight(self) -> Fight:
        return self.fights[self.rules]

    @property
    def has_begun(self) -> bool:
        return any(fight.begun for fight in self.fights.values())

    def showing(self, fight: Fight) -> "Table":
        """A change that is no step of its own, such as a new range or the next die of a roll."""
        fights = {**self.fights, fight.rules: fight}
        return replace(self, rules=fight.rules, fights=fights, typing=None)

    def after(self, label: str, fight: Fight, typing: str | None = None) -> "Table":
        """One step. Keystrokes in a row that name the same `typing` make one step between them."""
        if fight.stage.answers is not None or fight == self.fight:
            return replace(self.showing(fight), typing=self.typing)
        is_same_step = typing is not None and typing == self.typing
        steps = self.undo_steps if is_same_step else self._with_step(label, [self.rules])
        return replace(self.showing(fight), undo_steps=steps, redo_steps=(), typing=typing)

    def restored(self, backup: "Table") -> "Table":
        steps = self._with_step("Restore a backup", self.fights)
        return replace(backup, undo_steps=steps, redo_steps=())

    def undo(self) -> "Table":
        """Part of the way through a roll, this cancels the roll."""
        if self.fight.stage.answers is not None:
            return self.showing(firing.cancel(self.fight))
        if not self.undo_steps:
            return self
        back, redo = self._across(self.undo_steps[-1])
        return replace(back, undo_steps=self.undo_steps[:-1], redo_steps=(*self.redo_steps, redo))

    def redo(self) -> "Table":
        if not self.redo_steps:
            return self
        forth, undo = self._across(self.redo_steps[-1])
        return replace(forth, undo_steps=(*self.undo_steps, undo), redo_steps=self.redo_steps[:-1])

    def _across(self, step: Step) -> tuple["Table", Step]:
        """The table on the other side of a step, and the step that leads back."""
        other = replace(self, rules=step.rules, fights={**self.fights, **step.fights}, typing=None)
        return other, replace(step, fights=self._between_rolls(step.fights))

    def _with_step(self, label: str, changed: Iterable[str]) -> tuple[Step, ...]:
        step = Step(label, self.rules, self._between_rolls(changed))
        return (*self.undo_steps, step)[-UNDO_STEPS:]

    def _between_rolls(self, changed: Iterable[str]) -> dict[str, Fight]:
        fights = (self.fights[rules] for rules in changed)
        return {
            fight.rules: fight if fight.stage.answers is None else fight.staged(answers=None)
            for fight in fights
        }
