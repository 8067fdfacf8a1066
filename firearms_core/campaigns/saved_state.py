"""The saved state is all of a group's campaigns, each with its form, and the steps to undo."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ..combat import Side, with_entry
from ..errors import NoRoom
from ..fight import Fight, amending, firing, new_fight
from ..form import Editing, FormState
from ..rules import DEFAULT_RULES
from . import history
from .campaign import MAX_CAMPAIGNS, Campaign
from .history import Picker, Scope, Step, Steps

AMEND = "Amend the roll"


@dataclass(frozen=True)
class SavedState:
    campaigns: Mapping[str, Campaign] = field(
        default_factory=lambda: {DEFAULT_RULES: Campaign(new_fight(DEFAULT_RULES))}
    )
    """They are kept by id. One that came with a rule set's tab has the id of its rules."""
    recent: tuple[str, ...] = (DEFAULT_RULES,)
    """Every campaign's id is here, and the one on screen is first."""
    forms: Mapping[str, FormState] = field(default_factory=dict)
    undo_steps: Steps = ()
    redo_steps: Steps = ()
    real_dice: bool = False
    real_dice_for_party: bool = False
    """With real dice, the page still throws for everyone else."""
    calls_totals: bool = False
    """What is entered for real dice has the bonus in it."""
    copies_share_initiative: bool = True
    gun_drafts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Each rule set keeps the boxes of a gun that is half made. Undo leaves them alone."""
    guessed_sides: frozenset[str] = frozenset()
    """These campaigns came from version 1, which had no sides, and nobody has checked them."""
    merging: Hashable = field(default=None, compare=False)
    """A further change with this key joins the last step."""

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

    def has_real_dice(self, fight: Fight) -> bool:
        """That fight's shooter rolls its dice on the table."""
        return self.real_dice and (not self.real_dice_for_party or fight.shooter.side is Side.PARTY)

    def last_roll(self) -> amending.LastRoll | None:
        """It can be amended while Undo leads straight back to the fight before it."""
        found = history.of_the_fight(self.undo_steps, self.shown)
        while found and found[0].label == AMEND:
            found = history.of_the_fight(found[1], self.shown)
        before = found and found[0].campaigns.get(self.shown)
        return amending.LastRoll.between(before.fight, self.fight) if before else None

    def amended(self, editing: Editing) -> "SavedState":
        """An amendment is a step at once, so giving up half way leads back to the old roll."""
        changed = {self.shown: self.campaign.with_fight(editing.fight)}
        return self.changing(AMEND, changed).with_form(editing.form)

    def without_the_roll(self) -> "SavedState":
        """The roll under way, or the amendment, is given up."""
        found = history.of_the_fight(self.undo_steps, self.shown)
        if self.fight.amendment and found and found[0].label == AMEND:
            return replace(self._across(found[0])[0], undo_steps=found[1])
        return self.replacing(replace(self.editing, fight=firing.cancel(self.fight)))

    def showing(self, key: str) -> "SavedState":
        return replace(self, recent=tuple(dict.fromkeys((key, *self.recent))), merging=None)

    def showing_rules(self, rules: str) -> "SavedState":
        """The campaign that was last played by these rules is shown, or else a fresh one."""
        for key in self.recent:
            if self.campaigns[key].fight.rules == rules:
                return self.showing(key)
        key = self.free_id(rules)
        return self._with({key: Campaign(new_fight(rules))}).showing(key)

    def free_id(self, wanted: str) -> str:
        numbered = (f"{wanted}-{number}" for number in range(2, len(self.campaigns) + 3))
        return next(key for key in (wanted, *numbered) if key not in self.campaigns)

    def with_only(self, key: str) -> "SavedState":
        return self._with(dict.fromkeys(self.campaigns.keys() - {key}))

    def with_form(self, form: FormState) -> "SavedState":
        """The form is no part of Undo."""
        return replace(self, forms=_with_form(self.forms, self.shown, form))

    def replacing(self, editing: Editing) -> "SavedState":
        """The change makes no Undo step, as with the next die of a roll."""
        campaign = self.campaign.with_fight(editing.fight)
        return replace(self._with({self.shown: campaign}), merging=None).with_form(editing.form)

    def after(self, label: str, editing: Editing, merging: Hashable = None) -> "SavedState":
        """The change makes one Undo step, shared by changes in a row with the same `merging`."""
        if self.fight.playing:
            # The step was taken when the turns began to be played.
            return self.replacing(editing)
        if editing.fight.answers is not None and not editing.fight.playing:
            # Once a die has been thrown, what was undone before it cannot be redone.
            thrown = Step(label, self.shown, {self.shown: None} if editing.fight.answers else {})
            redo_steps = history.outlasting(self.redo_steps, thrown)
            return replace(self.replacing(editing), redo_steps=redo_steps)
        if self.fight.answers is not None and editing.fight == firing.cancel(self.fight):
            return self.without_the_roll().with_form(editing.form)
        if self.fight.amendment:
            return self.replacing(editing)
        changed = {self.shown: self.campaign.with_fight(editing.fight)}
        return self.changing(label, changed, merging).with_form(editing.form)

    def changing(
        self,
        label: str,
        changed: Mapping[str, Campaign | None],
        merging: Hashable = None,
        room: int = 0,
    ) -> "SavedState":
        """Campaigns are added, changed or deleted in one step. A fresh one replaces the last to go.

        `room` raises the limit on campaigns, so that a backup always fits by itself.
        """
        deleted = [key for key, campaign in changed.items() if campaign is None]
        if not any({**self.campaigns, **changed}.values()):
            changed = {**changed, self.fight.rules: Campaign(new_fight(self.fight.rules))}
        if all(self.campaigns.get(key) == campaign for key, campaign in changed.items()):
            return self
        after = self._with(changed)
        after = replace(after, forms={k: f for k, f in after.forms.items() if k not in deleted})
        if after._named() > max(MAX_CAMPAIGNS, room, self._named()):
            raise NoRoom("name", f"there is room for {MAX_CAMPAIGNS} campaigns. Delete one first.")
        steps = self.undo_steps
        if merging is None or merging != self.merging or not steps:
            step = self._step(label, changed, deleted, history.scope_of(changed, self.campaigns))
            after = after.with_step(step)
        elif steps[-1].campaigns == changed:
            after, merging = replace(after, undo_steps=steps[:-1]), None
        return replace(after, merging=merging)

    def with_step(self, step: Step) -> "SavedState":
        redo_steps = history.outlasting(self.redo_steps, step)
        steps = history.pushed(self.undo_steps, step)
        return replace(self, undo_steps=steps, redo_steps=redo_steps, merging=None)

    def after_replacing_form(self, label: str, editing: Editing) -> "SavedState":
        """Undo takes this step back together with the form's drafts and pins."""
        step = self._step(label, [self.shown], [self.shown], Scope.FIGHT)
        return self.replacing(editing).with_step(step)

    def to_undo(self, pick: Picker = history.of_the_fight) -> str:
        """This is the label of the step that `undo` would take, if there is one."""
        return found[0].label if (found := pick(self.undo_steps, self.shown)) else ""

    def to_redo(self, pick: Picker = history.of_the_fight) -> str:
        return found[0].label if (found := pick(self.redo_steps, self.shown)) else ""

    def undo(self, pick: Picker = history.of_the_fight) -> "SavedState":
        """Part of the way through a roll, Undo takes back a real die, or else cancels the roll."""
        if self.fight.answers is not None and not (self.fight.playing and self.to_undo(pick)):
            if self.fight.amendment or not self.has_real_dice(self.fight):
                return self.without_the_roll()
            return self.replacing(replace(self.editing, fight=firing.take_back(self.fight)))
        if not (found := pick(self.undo_steps, self.shown)):
            return self
        before, redo = self._across(found[0])
        redo_steps = history.pushed(self.redo_steps, redo)
        return replace(before, undo_steps=found[1], redo_steps=redo_steps)

    def redo(self, pick: Picker = history.of_the_fight) -> "SavedState":
        if not (found := pick(self.redo_steps, self.shown)):
            return self
        after, undo = self._across(found[0])
        return replace(after, undo_steps=history.pushed(self.undo_steps, undo), redo_steps=found[1])

    def _across(self, step: Step) -> tuple["SavedState", Step]:
        """It gives the state that a step holds, and the step that leads back to the present."""
        changed = step.applied_to(self.campaigns)
        if not any({**self.campaigns, **changed}.values()):
            changed = {**changed, self.fight.rules: Campaign(new_fight(self.fight.rules))}
        other = self._with(changed)
        for key in changed.keys() & other.campaigns.keys():
            form = step.forms.get(key) or self._form_for(key, other.campaigns[key].fight)
            other = replace(other, forms=_with_form(other.forms, key, form))
        other = other.showing(step.shown if step.shown in other.campaigns else other.shown)
        gone = changed.keys() - other.campaigns.keys()
        back = self._step(step.label, changed, {*step.forms, *gone}, step.scope)
        return other, replace(back, shown=self.shown if self.shown in gone else step.shown)

    def _form_for(self, key: str, fight: Fight) -> FormState:
        """What was half typed for one creature must not reach another."""
        if key not in self.forms or self.campaigns[key].fight.rules != fight.rules:
            return FormState()
        return Editing(self.campaigns[key].fight, self.forms[key]).following(fight).form

    def _step(self, label: str, keys: Iterable[str], forms: Iterable[str], scope: Scope) -> Step:
        before = {key: self._to_return_to(self.campaigns.get(key)) for key in keys}
        kept = {key: self.forms.get(key, FormState()) for key in forms}
        return Step(label, self.shown, before, kept, scope)

    def _to_return_to(self, campaign: Campaign | None) -> Campaign | None:
        """Undo asks for the last real die again. The page's own dice go back all at once."""
        if campaign is None or campaign.fight.answers is None:
            return campaign
        if campaign.fight.amendment or self.has_real_dice(campaign.fight):
            return campaign
        fight = campaign.fight
        return campaign if fight.playing else replace(campaign, fight=firing.cancel(fight))

    def _with(self, changed: Mapping[str, Campaign | None]) -> "SavedState":
        merged = {**self.campaigns, **changed}
        campaigns = {key: campaign for key, campaign in merged.items() if campaign is not None}
        recent = tuple(key for key in dict.fromkeys((*self.recent, *campaigns)) if key in campaigns)
        forms = {key: form for key, form in self.forms.items() if merged.get(key) is not None}
        guessed = self.guessed_sides.intersection(campaigns)
        return replace(self, campaigns=campaigns, recent=recent, forms=forms, guessed_sides=guessed)

    def _named(self) -> int:
        """A rule set's own tab takes up no campaign's room."""
        return sum(bool(campaign.name) for campaign in self.campaigns.values())


def _with_form(forms: Mapping[str, FormState], key: str, form: FormState) -> dict[str, FormState]:
    return with_entry(forms, key, None if form == FormState() else form)
