"""Version 2 wrote each campaign and step as its difference from another."""

from collections.abc import Mapping
from typing import Any

from ...campaigns import UNDO_STEPS, Campaign, Encounter, SavedState, Step, history, identities
from ...rules import RULE_SETS
from ..checks import require
from ..parts import Parts
from ..shapes import Context, exactly, record_of
from .converting import FightConverter
from .schema import CampaignV2, SavedStateV2, StepV2


def migrated(data: dict[str, Any], parts: Parts) -> SavedState:
    reader = _CampaignReader(parts)
    records = exactly(dict, data.pop("campaigns"))
    present = {key: reader.read(record, None) for key, record in records.items()}
    undo, redo = (reader.steps(data.pop(key), present) for key in ("undo", "redo"))
    old: SavedStateV2 = record_of(SavedStateV2).read(data, None, Context(parts))
    campaigns = {key: reader.converted(campaign) for key, campaign in present.items()}
    undo, redo = (history.scoped(steps, campaigns) for steps in (undo, redo))
    return SavedState(campaigns, undo_steps=undo, redo_steps=redo, **vars(old))


class _CampaignReader:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._converter = parts, FightConverter()

    def read(self, data: Any, base: CampaignV2 | None) -> CampaignV2:
        fight = exactly(dict, exactly(dict, data).get("fight", {}))
        base = None if "rules" in fight else base
        context = Context(self._parts, RULE_SETS[base.fight.rules if base else fight["rules"]])
        campaign: CampaignV2 = record_of(CampaignV2).read(data, base, context)
        return campaign

    def converted(self, old: CampaignV2) -> Campaign:
        encounters = {
            number: Encounter(each.name, self._converter.creatures(old.fight, each.creatures))
            for number, each in old.encounters.items()
        }
        identity = identities.from_name(old.origin or old.name)
        return Campaign(self._converter.fight(old.fight), old.name, encounters, identity)

    def steps(self, records: Any, present: Mapping[str, CampaignV2]) -> tuple[Step, ...]:
        require(len(exactly(list, records)) <= UNDO_STEPS, "it has too many steps to undo.")
        steps = []
        bases: dict[str, CampaignV2 | None] = dict(present)
        for record in records:
            changed = {
                key: None if data is None else self.read(data, bases.get(key))
                for key, data in exactly(dict, exactly(dict, record).pop("campaigns")).items()
            }
            bases.update(changed)
            old: StepV2 = record_of(StepV2).read(record, None, Context(self._parts))
            campaigns = {
                key: self.converted(each) if each else None for key, each in changed.items()
            }
            steps.append(Step(old.label, old.shown, campaigns, old.forms))
        return tuple(reversed(steps))
