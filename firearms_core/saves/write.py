"""The saved state is written as JSON, which docs/reference/formats.md describes."""

from collections.abc import Mapping, Sequence
from functools import partial

from ..campaigns import Campaign, SavedState, Step
from .parts import Parts
from .shapes import Context, as_json, record_of

FORMAT = "firearms-calculator"
VERSION = 3

TABLE = record_of(SavedState, "campaigns", "undo_steps", "redo_steps")
STEP = record_of(Step, "campaigns")
CAMPAIGN = record_of(Campaign)


class Saver:
    """A saver writes the state after every change, and encodes only what is new."""

    def __init__(self, parts: Parts | None = None) -> None:
        self._parts = parts or Parts()
        self.parts: Mapping[str, str] = {}
        """The last text names these parts, if they are kept apart."""

    def dumps(self, state: SavedState) -> str:
        settings = TABLE.write(state, None, Context(self._parts))
        text = _object(
            {"format": FORMAT, "version": VERSION, **settings},
            campaigns=self._campaigns(state.campaigns, {}),
            undo=self._steps(state.undo_steps, state.campaigns),
            redo=self._steps(state.redo_steps, state.campaigns),
        )
        self.parts = self._parts.finish()
        return text

    def _campaigns(
        self, campaigns: Mapping[str, Campaign | None], bases: Mapping[str, Campaign | None]
    ) -> str:
        written = (
            f"{as_json(key)}:{self._campaign(campaign, bases.get(key)) if campaign else 'null'}"
            for key, campaign in campaigns.items()
        )
        return f"{{{','.join(written)}}}"

    def _campaign(self, campaign: Campaign, base: Campaign | None) -> str:
        base = base if base and base.fight.rules == campaign.fight.rules else None
        context = Context(self._parts, campaign.fight.rule_set)
        return self._parts.once(
            lambda: as_json(CAMPAIGN.write(campaign, base, context)), Campaign, campaign, base
        )

    def _steps(self, steps: Sequence[Step], present: Mapping[str, Campaign]) -> str:
        """The nearest step is first, and each is written as its difference from the one before."""
        written = []
        bases: dict[str, Campaign | None] = dict(present)
        for step in reversed(steps):
            own = map(bases.get, step.campaigns)
            written.append(self._parts.once(partial(self._step, step, bases), step, *own))
            bases.update(step.campaigns)
        return f"[{','.join(written)}]"

    def _step(self, step: Step, bases: Mapping[str, Campaign | None]) -> str:
        data = STEP.write(step, None, Context(self._parts))
        return _object(data, campaigns=self._campaigns(step.campaigns, bases))


def _object(data: Mapping[str, object], **written: str) -> str:
    """Some data, and members that are JSON already, are joined into one object."""
    members = (f',"{key}":{text}' for key, text in written.items())
    return "".join([as_json(data)[:-1], *members, "}"])
