"""All campaigns share one list of Undo steps, and each screen picks out its own."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from ..form import FormState
from .campaign import Campaign

UNDO_STEPS = 100
"""Each campaign keeps so many."""
MOST_STEPS = 2 * UNDO_STEPS
"""This bounds all campaigns together, since every step is saved again at each change."""

Campaigns = Mapping[str, Campaign | None]
"""Campaigns are kept by id, and None stands for one that does not exist."""


class Scope(Enum):
    """A step changed this part of its campaigns, and puts back nothing else."""

    FIGHT = "fight"
    ENCOUNTERS = "encounters"
    WHOLE = "whole"


@dataclass(frozen=True)
class Step:
    """A step holds the campaigns that one move changed, as they were before it."""

    label: str
    shown: str
    campaigns: Campaigns
    forms: Mapping[str, FormState] = field(default_factory=dict)
    """These are put back if the move replaced a whole form, as opening a link does."""
    scope: Scope = Scope.FIGHT

    def applied_to(self, present: Campaigns) -> Campaigns:
        """What the step did not change stays as it is now."""
        return {key: self._applied(own, present.get(key)) for key, own in self.campaigns.items()}

    def _applied(self, held: Campaign | None, now: Campaign | None) -> Campaign | None:
        if not (held and now) or self.scope is Scope.WHOLE or held.fight.rules != now.fight.rules:
            return held
        restocked = held.with_fight(now.fight).encounters
        if self.scope is Scope.ENCOUNTERS:
            return replace(now, encounters=restocked)
        if restocked == now.encounters:
            return held
        return replace(held, encounters=now.with_fight(held.fight).encounters)

    def only(self, keys: set[str]) -> "Step":
        campaigns = {key: own for key, own in self.campaigns.items() if key in keys}
        forms = {key: form for key, form in self.forms.items() if key in keys}
        return replace(self, campaigns=campaigns, forms=forms)

    def overlaps(self, other: "Step") -> bool:
        is_same_part = self.scope is other.scope or Scope.WHOLE in (self.scope, other.scope)
        return is_same_part and not self.campaigns.keys().isdisjoint(other.campaigns)


Steps = tuple[Step, ...]
"""The nearest to the present comes last."""
Picker = Callable[[Steps, str], tuple[Step, Steps] | None]
"""It finds the step that a screen takes back, given the id of the open campaign."""


def scope_of(changed: Campaigns, other: Campaigns) -> Scope:
    """Either may be the earlier of the two states."""
    if len(changed) != 1:
        return Scope.WHOLE
    ((key, one),) = changed.items()
    two = other.get(key)
    if not (one and two) or one.fight.rules != two.fight.rules:
        return Scope.WHOLE
    if one.encounters == two.encounters:
        return Scope.FIGHT
    if one.fight == two.fight:
        return Scope.ENCOUNTERS
    is_restocked = any(
        a.with_fight(b.fight).encounters == b.encounters for a, b in ((one, two), (two, one))
    )
    return Scope.FIGHT if is_restocked else Scope.WHOLE


def scoped(steps: Steps, present: Campaigns) -> Steps:
    """Older saves did not note what each step changed."""
    found, nearer = [], dict(present)
    for step in reversed(steps):
        found.append(replace(step, scope=scope_of(step.campaigns, nearer)))
        nearer.update(step.campaigns)
    return tuple(reversed(found))


def of_the_fight(steps: Steps, key: str) -> tuple[Step, Steps] | None:
    """It gives the nearest step of one campaign's fight, and the steps that are left without it.

    It never takes the campaign off the screen, nor an encounter that was prepared since.
    """
    own = [index for index, step in enumerate(steps) if key in step.campaigns]
    at = next((index for index in reversed(own) if steps[index].scope is not Scope.ENCOUNTERS), -1)
    if at < 0 or (step := steps[at]).campaigns[key] is None:
        return None
    if step.scope is Scope.WHOLE and at != own[-1]:
        return None
    others = step.campaigns.keys() - {key}
    rest = (*steps[:at], *[step.only(others)] * bool(others), *steps[at + 1 :])
    return replace(step.only({key}), shown=key), rest


def of_the_list(steps: Steps, key: str) -> tuple[Step, Steps] | None:
    """It picks the nearest step of the list of campaigns or encounters. No later play is undone."""
    for at in reversed(range(len(steps))):
        step, later = steps[at], steps[at + 1 :]
        is_own = step.scope is Scope.ENCOUNTERS and key in step.campaigns
        if (is_own or step.scope is Scope.WHOLE) and not any(map(step.overlaps, later)):
            return step, (*steps[:at], *later)
    return None


def of_any(steps: Steps, key: str) -> tuple[Step, Steps] | None:
    """It picks the very last step, wherever it was made."""
    return (steps[-1], steps[:-1]) if steps else None


def pushed(steps: Steps, step: Step) -> Steps:
    """A campaign that loses a step for want of room loses all of its earlier ones too."""
    if len(steps) < UNDO_STEPS:
        return (*steps, step)
    kept, counts = [], Counter[str]()
    for each in (step, *reversed(steps)):
        if all(counts[key] < UNDO_STEPS for key in each.campaigns):
            kept.append(each)
            counts.update(each.campaigns.keys())
        else:
            counts.update(dict.fromkeys(each.campaigns, UNDO_STEPS))
    return tuple(reversed(kept[:MOST_STEPS]))


def outlasting(redo_steps: Steps, step: Step) -> Steps:
    """These steps can still be redone after a new one."""
    kept: list[Step] = []
    ended = [step]
    for each in reversed(redo_steps):
        (ended if any(map(each.overlaps, ended)) else kept).append(each)
    return tuple(reversed(kept))
