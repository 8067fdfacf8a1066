"""All of a group's campaigns, each with its form, and the steps to undo and redo."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ..combat import with_entry
from ..errors import NoRoom
from ..fight import Fight, firing, new_fight
from ..form import Editing, FormState
from ..rules import DEFAULT_RULES
from .campaign import MAX_CAMPAIGNS, Campaign

UNDO_STEPS = 100


@dataclass(frozen=True)
class Step:
    """The campaigns that one move changed, as they were before it; None for one that it made."""

    label: str
    shown: str
    campaigns: Mapping[str, Campaign | None]
    forms: Mapping[str, FormState] = field(default_factory=dict)
    """The forms to put back, if the move replaced a whole one, as opening a link does."""


@dataclass(frozen=True)
class Table:
    campaigns: Mapping[str, Campaign] = field(
        default_factory=lambda: {DEFAULT_RULES: Campaign(new_fight(DEFAULT_RULES))}
    )
    """By id. One that came with a rule set's tab has the id of its rules."""
    recent: tuple[str, ...] = (DEFAULT_RULES,)
    """Every id, the one on screen first."""
    forms: Mapping[str, FormState] = field(default_factory=dict)
    undo_steps: tuple[Step, ...] = ()
    redo_steps: tuple[Step, ...] = ()
    real_dice: bool = False
    copies_share_initiative: bool = True
    gun_drafts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By rule set, the boxes of a gun that is half made in the Armoury. No part of Undo."""
    merging: Hashable = field(default=None, compare=False)
    """What the last step changed, if more of the same belongs to that step."""

    @property
    def shown(self) -> str:
        return self.recent[0]

    @property
    def campaign(self) -> Campaign:
        return self.campaigns[self.shown]

    @property
    def fight(self) -> Fight:
        return self.campaign.fight

    @property
    def editing(self) -> Editing:
        return Editing(self.fight, self.forms.get(self.shown, FormState()))

    @property
    def has_begun(self) -> bool:
        return any(campaign.has_begun for campaign in self.campaigns.values())

    def showing(self, key: str) -> "Table":
        return replace(self, recent=tuple(dict.fromkeys((key, *self.recent))), merging=None)

    def showing_rules(self, rules: str) -> "Table":
        """The campaign that was last played by these rules, or else a fresh one."""
        for key in self.recent:
            if self.campaigns[key].fight.rules == rules:
                return self.showing(key)
        key = self.free_id(rules)
        return self._with({key: Campaign(new_fight(rules))}).showing(key)

    def free_id(self, wanted: str) -> str:
        numbered = (f"{wanted}-{number}" for number in range(2, len(self.campaigns) + 3))
        return next(key for key in (wanted, *numbered) if key not in self.campaigns)

    def with_form(self, form: FormState) -> "Table":
        """The form is no part of Undo."""
        return replace(self, forms=_with_form(self.forms, self.shown, form))

    def replacing(self, editing: Editing) -> "Table":
        """A change that is no step, such as the next die of a roll."""
        campaign = self.campaign.with_fight(editing.fight)
        return replace(self._with({self.shown: campaign}), merging=None).with_form(editing.form)

    def after(self, label: str, editing: Editing, merging: Hashable = None) -> "Table":
        """One step. Changes in a row that name the same `merging` make one step between them."""
        if editing.fight.answers is not None:
            # Once a die has been thrown, what was undone before it cannot be redone.
            redo_steps = () if editing.fight.answers else self.redo_steps
            return replace(self.replacing(editing), redo_steps=redo_steps)
        if self.fight.answers is not None and editing.fight == firing.cancel(self.fight):
            return self.replacing(editing)
        changed = {self.shown: self.campaign.with_fight(editing.fight)}
        return self.changing(label, changed, merging).with_form(editing.form)

    def changing(
        self, label: str, changed: Mapping[str, Campaign | None], merging: Hashable = None
    ) -> "Table":
        """One step that adds, changes or deletes campaigns. A fresh one follows the last."""
        deleted = [key for key, campaign in changed.items() if campaign is None]
        if not any({**self.campaigns, **changed}.values()):
            changed = {**changed, self.fight.rules: Campaign(new_fight(self.fight.rules))}
        if all(self.campaigns.get(key) == campaign for key, campaign in changed.items()):
            return self
        after = self._with(changed)
        after = replace(after, forms={k: f for k, f in after.forms.items() if k not in deleted})
        if len(after.campaigns) > max(MAX_CAMPAIGNS, len(self.campaigns)):
            raise NoRoom("name", f"there is room for {MAX_CAMPAIGNS} campaigns. Delete one first.")
        steps = self.undo_steps
        if merging is None or merging != self.merging or not steps:
            steps = (*steps, self._step(label, changed, deleted))[-UNDO_STEPS:]
        elif steps[-1].campaigns == changed:
            steps, merging = steps[:-1], None
        return replace(after, undo_steps=steps, redo_steps=(), merging=merging)

    def after_replacing_form(self, label: str, editing: Editing) -> "Table":
        """One step that Undo takes back together with the form's drafts and pins."""
        step = self._step(label, [self.shown], [self.shown])
        steps = (*self.undo_steps, step)[-UNDO_STEPS:]
        return replace(self.replacing(editing), undo_steps=steps, redo_steps=())

    def undo(self) -> "Table":
        """Part of the way through a roll, this takes back a real die, or else cancels the roll."""
        if self.fight.answers is not None:
            back = firing.take_back if self.real_dice else firing.cancel
            return self.replacing(replace(self.editing, fight=back(self.fight)))
        if not self.undo_steps:
            return self
        before, redo = self._across(self.undo_steps[-1])
        return replace(before, undo_steps=self.undo_steps[:-1], redo_steps=(*self.redo_steps, redo))

    def redo(self) -> "Table":
        if not self.redo_steps:
            return self
        after, undo = self._across(self.redo_steps[-1])
        return replace(after, undo_steps=(*self.undo_steps, undo), redo_steps=self.redo_steps[:-1])

    def _across(self, step: Step) -> tuple["Table", Step]:
        """The state that a step holds, and the step that leads back to the present."""
        other = self._with(step.campaigns)
        for key in step.campaigns.keys() & other.campaigns.keys():
            form = step.forms.get(key) or self._form_for(key, other.campaigns[key].fight)
            other = replace(other, forms=_with_form(other.forms, key, form))
        other = other.showing(step.shown if step.shown in other.campaigns else other.shown)
        gone = step.campaigns.keys() - other.campaigns.keys()
        back = self._step(step.label, step.campaigns, {*step.forms, *gone})
        return other, replace(back, shown=self.shown if self.shown in gone else step.shown)

    def _form_for(self, key: str, fight: Fight) -> FormState:
        """What was half typed for one creature must not reach another."""
        if key not in self.forms or self.campaigns[key].fight.rules != fight.rules:
            return FormState()
        return Editing(self.campaigns[key].fight, self.forms[key]).following(fight).form

    def _step(self, label: str, campaigns: Iterable[str], forms: Iterable[str]) -> Step:
        before = {key: self._to_return_to(self.campaigns.get(key)) for key in campaigns}
        return Step(label, self.shown, before, {k: self.forms.get(k, FormState()) for k in forms})

    def _to_return_to(self, campaign: Campaign | None) -> Campaign | None:
        """Undo asks for the last real die again. The page's own dice go back all at once."""
        if campaign is None or campaign.fight.answers is None or self.real_dice:
            return campaign
        return replace(campaign, fight=firing.cancel(campaign.fight))

    def _with(self, changed: Mapping[str, Campaign | None]) -> "Table":
        merged = {**self.campaigns, **changed}
        campaigns = {key: campaign for key, campaign in merged.items() if campaign is not None}
        recent = tuple(key for key in dict.fromkeys((*self.recent, *campaigns)) if key in campaigns)
        forms = {key: form for key, form in self.forms.items() if merged.get(key) is not None}
        return replace(self, campaigns=campaigns, recent=recent, forms=forms)


def _with_form(forms: Mapping[str, FormState], key: str, form: FormState) -> dict[str, FormState]:
    return with_entry(forms, key, None if form == FormState() else form)
