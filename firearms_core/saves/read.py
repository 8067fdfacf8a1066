"""All of a save or a backup is checked before any of it is used."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..campaigns import MOST_STEPS, Campaign, SavedState, Step, identities
from ..errors import InputError, UnreadableSave
from ..form import FormState
from ..reading import link
from ..rules import RULE_SETS
from .checks import Checker, require
from .parts import Parts
from .shapes import Context, exactly
from .write import CAMPAIGN, FORMAT, STEP, TABLE, VERSION

MAX_SAVE_BYTES = 20_000_000
STAMPS = ("check", "absorbed")
"""Storage adds the first to a save, and release 2 added the second too."""


def loads(text: str | bytes) -> SavedState:
    """The text is a backup of any version, or a stored save that was joined to its parts."""
    return read(text, Parts())


def read(text: str | bytes, parts: Parts, *, is_vouched_for: bool = False) -> SavedState:
    """A text is vouched for when its checksum has shown it to be as this program wrote it."""
    if len(text) > MAX_SAVE_BYTES:
        raise UnreadableSave(f"It is over {MAX_SAVE_BYTES // 1_000_000} MB, too large for a save.")
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise UnreadableSave("It is damaged: it is not complete JSON.") from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise UnreadableSave("It is not a save of this calculator.")
    with refusing_damage():
        version = exactly(int, data.pop("version"))
        if version > VERSION:
            raise UnreadableSave(
                "It is from a newer version of the calculator. Update this page first."
            )
        parts = Parts(exactly(dict, data.pop("parts"))) if "parts" in data else parts
        records = {key: value for key, value in data.items() if key not in STAMPS}
        if version == 1:
            from . import version_1

            state = version_1.migrated(records)
        elif version == 2:
            from . import version_2

            state = version_2.migrated(records, parts)
        else:
            require(version == VERSION, "its version is unknown.")
            state = _state(records, parts)
        if version < VERSION:
            state = identities.with_old_identities(_without_campaign_links(state))
        Checker(is_vouched_for=is_vouched_for).state(state)
        parts.finish()
        return state


def _without_campaign_links(state: SavedState) -> SavedState:
    """An older page took a campaign link that it could not read for a mistake in its form."""
    undo, redo = (
        tuple(replace(step, forms=_without_links(step.forms)) for step in steps)
        for steps in (state.undo_steps, state.redo_steps)
    )
    return replace(state, forms=_without_links(state.forms), undo_steps=undo, redo_steps=redo)


def _without_links(forms: Mapping[str, FormState]) -> dict[str, FormState]:
    return {
        key: replace(
            form, drafts={n: text for n, text in form.drafts.items() if n not in link.CAMPAIGN_KEYS}
        )
        for key, form in forms.items()
    }


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableSave:
        raise
    except KeyError as missing:
        raise UnreadableSave(f"It is damaged: {str(missing)[:60]} is missing or unknown.") from None
    except InputError as fault:
        raise UnreadableSave(f"It is damaged at {fault}") from None
    except (ValueError, TypeError, IndexError, RecursionError):
        raise UnreadableSave("It is damaged: a value is missing or of the wrong kind.") from None


def _state(data: dict[str, Any], parts: Parts) -> SavedState:
    records = exactly(dict, data.pop("campaigns"))
    campaigns = {key: _campaign(record, None, parts) for key, record in records.items()}
    undo, redo = (_steps(data.pop(key), campaigns, parts) for key in ("undo", "redo"))
    state: SavedState = TABLE.read(data, None, Context(parts), campaigns=campaigns)
    return replace(state, undo_steps=undo, redo_steps=redo)


def _campaign(data: Any, base: Campaign | None, parts: Parts) -> Campaign:
    """Data that names its rules is a whole campaign. Other data holds changes to `base`."""
    fight = exactly(dict, exactly(dict, data).get("fight", {}))
    if base is None or "rules" in fight:
        base, rule_set = None, RULE_SETS[fight["rules"]]
    else:
        rule_set = base.fight.rule_set
    campaign: Campaign = CAMPAIGN.read(data, base, Context(parts, rule_set))
    return campaign


def _steps(records: Any, present: Mapping[str, Campaign], parts: Parts) -> tuple[Step, ...]:
    require(len(exactly(list, records)) <= MOST_STEPS, "it has too many steps to undo.")
    steps: list[Step] = []
    bases: dict[str, Campaign | None] = dict(present)
    for record in records:
        changed = {
            key: None if data is None else _campaign(data, bases.get(key), parts)
            for key, data in exactly(dict, exactly(dict, record).pop("campaigns")).items()
        }
        bases.update(changed)
        steps.append(STEP.read(record, None, Context(parts), campaigns=changed))
    return tuple(reversed(steps))
