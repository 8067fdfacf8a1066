"""Backups of one campaign or all, and adding one to a table."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ..campaigns import Campaign, Scope, Step, Table
from ..fight import new_fight
from ..form import FormState
from .write import Saver

SHARED_HISTORY = 200
"""Characters of log. Two fights that were begun apart do not throw the same dice for so long."""


class Restored(NamedTuple):
    table: Table
    added: tuple[str, ...]
    replaced: tuple[str, ...]
    """The ids of campaigns that were here in another state."""


def backup(table: Table, key: str = "") -> str:
    """Of one campaign or, with no id, of all. Undo and half-made guns stay on the device."""
    if key:
        forms = {key: table.forms[key]} if key in table.forms else {}
        table = replace(table, campaigns={key: table.campaigns[key]}, recent=(key,), forms=forms)
    return Saver().dumps(replace(table, undo_steps=(), redo_steps=(), gun_drafts={}))


def has_user_data(campaign: Campaign) -> bool:
    """More than a form, which is soon filled in again."""
    return campaign.has_begun or bool(campaign.fight.armoury)


def restored(table: Table, saved: Table, label: str, *, may_replace: bool = True) -> Restored:
    """One Undo step. Each campaign replaces its own copy or an unplayed one, or is added."""
    changed: dict[str, Campaign] = {}
    forms: dict[str, FormState] = {}
    places: dict[str, str] = {}
    for key in saved.recent:
        campaign, form = saved.campaigns[key], saved.forms.get(key, FormState())
        if campaign == Campaign(new_fight(campaign.fight.rules)) and form == FormState():
            continue
        keys = sorted(table.campaigns.keys() - places.values(), key=lambda k: (k != key, k))
        free = {k: table.campaigns[k] for k in keys}
        if same := next((k for k, own in free.items() if _is_copy(own, campaign)), None):
            places[key] = same
            forms[same] = form
            continue
        place = next((k for k, own in free.items() if may_replace and _is_same(own, campaign)), "")
        if not place and key in free and _gives_way(free[key], campaign):
            place = key
        if not place:
            if key in free and not (has_user_data(campaign) or campaign.fight.house):
                continue
            everything = replace(table, campaigns={**table.campaigns, **changed})
            place, campaign = everything.free_id(key), _told_apart(campaign, everything)
        places[key], changed[place], forms[place] = place, campaign, form
    forms = {k: form for k, form in forms.items() if form != table.forms.get(k, FormState())}
    after = _in_one_step(table, label, changed, forms)
    replaced = tuple(
        k for k in changed if k in table.campaigns and has_user_data(table.campaigns[k])
    )
    added = tuple(key for key in changed if key not in replaced)
    return Restored(after.showing(next(iter(places.values()), after.shown)), added, replaced)


def _in_one_step(
    table: Table, label: str, changed: dict[str, Campaign], forms: dict[str, FormState]
) -> Table:
    """Undo brings back the forms as well."""
    after = table.changing(label, changed)
    if after is table and not forms:
        return table
    before = {key: table.forms.get(key, FormState()) for key in forms}
    campaigns = {key: table.campaigns.get(key) for key in (*changed, *forms)}
    kept = {key: form for key, form in {**after.forms, **forms}.items() if form != FormState()}
    after = replace(after, undo_steps=table.undo_steps, forms=kept)
    return after.with_step(Step(label, table.shown, campaigns, before, Scope.WHOLE))


def _is_copy(own: Campaign, other: Campaign) -> bool:
    """Whether the two are equal, but for a name that an earlier restore has marked."""
    is_named_alike = own.name == other.name or own.name.startswith(f"{other.title[:180]} (restored")
    return is_named_alike and replace(own, name=other.name) == other


def _is_same(own: Campaign, other: Campaign) -> bool:
    """An id does not tell: every device has a `d20`. A name does, or else a common history."""
    if (own.name, own.fight.rules) != (other.name, other.fight.rules):
        return False
    first, second = (campaign.fight.log.page(0)[:SHARED_HISTORY] for campaign in (own, other))
    return bool(own.name) or (first == second and len(first) == SHARED_HISTORY)


def _gives_way(own: Campaign, other: Campaign) -> bool:
    keeps_house = not own.fight.house or own.fight.house == other.fight.house
    return own.fight.rules == other.fight.rules and keeps_house and not has_user_data(own)


def _told_apart(campaign: Campaign, table: Table) -> Campaign:
    titles = {own.title for own in table.campaigns.values()}
    if campaign.title not in titles:
        return campaign
    stem = campaign.title[:180]
    names = (f"{stem} (restored{f' {n}' if n > 1 else ''})" for n in count(1))
    return replace(campaign, name=next(name for name in names if name not in titles))
