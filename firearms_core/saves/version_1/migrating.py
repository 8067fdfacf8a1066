"""Version 1's fights and steps become campaigns and steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...campaigns import UNDO_STEPS, Campaign, SavedState, Step, history
from ...fight import PAGE_CHARACTERS, Fight, Log, new_fight, packed
from ...form import FormState
from ...reading import link, read_pins
from ...rules import RULE_SETS
from ...schema import GunType
from ..checks import require
from ..shapes import exactly
from .creatures import Creatures
from .stage import staged, typed_drafts

RULES = ("d20", "eldritch", "suppress")


@dataclass(frozen=True)
class _Converted:
    """It holds one state of a fight, and the data that a step's difference refers to."""

    fight: Fight
    form: FormState = field(default_factory=FormState)
    records: Mapping[str, Any] = field(default_factory=dict)
    pages: tuple[str, ...] = ()


def migrated(data: dict[str, Any]) -> SavedState:
    converter = _Converter()
    present = {rules: _Converted(new_fight(rules)) for rules in RULES}
    for rules, record in exactly(dict, data["fights"]).items():
        present[rules] = converter.fight(exactly(dict, record), present[rules])
    campaigns = {rules: Campaign(state.fight) for rules, state in present.items()}
    undo, redo = (
        history.scoped(converter.steps(data[key], present), campaigns) for key in ("undo", "redo")
    )
    return SavedState(
        campaigns,
        tuple(dict.fromkeys((RULE_SETS[data["rules"]].rules, *present))),
        {rules: state.form for rules, state in present.items() if state.form != FormState()},
        undo,
        redo,
        exactly(bool, data["real_dice"]),
        guessed_sides=frozenset(key for key, state in present.items() if state.fight.has_board),
    )


class _Converter:
    """What steps have in common is converted once, and stays shared."""

    def __init__(self) -> None:
        self._creatures = Creatures()
        self._packed: dict[tuple[str, ...], str] = {}
        self._pins: dict[tuple[str, ...], tuple[str, ...]] = {}

    def steps(self, records: Any, present: Mapping[str, _Converted]) -> tuple[Step, ...]:
        require(len(exactly(list, records)) <= UNDO_STEPS, "it has too many steps to undo.")
        steps = []
        for record in records:
            changed = {
                rules: self.fight(exactly(dict, difference), present[rules])
                for rules, difference in exactly(dict, record["fights"]).items()
            }
            campaigns = {rules: Campaign(state.fight) for rules, state in changed.items()}
            # Version 1 undid the drafts and pins as well.
            forms = {
                rules: state.form
                for rules, state in changed.items()
                if state.form.drafts or state.form != present[rules].form
            }
            shown = RULE_SETS[record["rules"]].rules
            steps.append(Step(exactly(str, record["label"]), shown, campaigns, forms))
            present = {**present, **changed}
        return tuple(reversed(steps))

    def fight(self, record: dict[str, Any], base: _Converted) -> _Converted:
        rules, stage = base.fight.rules, exactly(dict, record["stage"])
        guns = {
            key: None if figures is None else _gun_type(key, figures)
            for key, figures in exactly(dict, record["armoury"]).items()
        }
        records = _patched(base.records, exactly(dict, record["creatures"]))
        kept = exactly(int, record.get("log_kept", 0))
        pages = base.pages[:kept] + tuple(
            base.pages[kept][:page] if isinstance(page, int) else exactly(str, page)
            for page in exactly(list, record["log"])
        )
        empty = Fight(
            rules,
            armoury=_patched(base.fight.armoury, guns),
            log=self._log(pages),
            begun=exactly(bool, record["begun"]),
        )
        creatures = {int(n): self._creatures.converted(empty, c) for n, c in records.items()}
        fight = staged(empty, dict(sorted(creatures.items())), stage, base.fight)
        form = FormState(typed_drafts(fight, stage), self._standard_pins(stage["pins"], rules))
        return _Converted(fight, form, records, pages)

    def _log(self, pages: tuple[str, ...]) -> Log:
        sealed, start, size = [], 0, 0
        for end, page in enumerate(pages[:-1], 1):
            size += len(page)
            if size >= PAGE_CHARACTERS:
                if (full := pages[start:end]) not in self._packed:
                    self._packed[full] = packed("".join(full))
                sealed.append(self._packed[full])
                start, size = end, 0
        return Log(tuple(sealed), "".join(pages[start:]))

    def _standard_pins(self, pins: Any, rules: str) -> tuple[str, ...]:
        """Pins take today's spelling, or the same shot could be pinned twice."""
        key = (rules, *(exactly(str, pin) for pin in exactly(list, pins)))
        if key not in self._pins:
            self._pins[key] = tuple(map(link.fragment, read_pins(pins, rules)))
        return self._pins[key]


def _gun_type(key: str, figures: Any) -> GunType:
    return GunType(key, {name: exactly(str, text) for name, text in exactly(dict, figures).items()})


def _patched(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Mapping[str, Any]:
    if not changes:
        return base
    return {key: value for key, value in {**base, **changes}.items() if value is not None}
