"""A backup holds one campaign or all of them, and is restored into the saved state."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from ..campaigns import Campaign, SavedState, Scope, Step, identities, identity_of
from ..errors import InputError
from ..fight import new_fight
from ..form import FormState
from .read import MAX_SAVE_BYTES
from .stored import Keeper
from .write import Saver

SHARED_HISTORY = 200
"""Two fights that were begun apart do not have the same dice for so many characters of log."""


@dataclass(frozen=True)
class Arrival:
    """An arrival is one campaign of a backup, as it would be here."""

    key: str
    """The campaign would have this id."""
    campaign: Campaign
    form: FormState
    replaces: Campaign | None
    """It is None for a new campaign, and also where only a form gives way."""
    has_guessed_sides: bool


def backup(state: SavedState, key: str = "") -> str:
    """With no `key`, every campaign is backed up. Undo and half-made guns stay on the device."""
    state = replace(state, undo_steps=(), redo_steps=(), gun_drafts={})
    state = state.with_only(key) if key else state
    if len(text := Saver().dumps(state)) > MAX_SAVE_BYTES:
        # Storage's form of it has the armouries compressed.
        text = Keeper().write(state).joined()
    if len(text) > MAX_SAVE_BYTES:
        raise InputError("backup", "that is too much for one file. Back up each campaign alone.")
    return text


def arrivals(state: SavedState, saved: SavedState) -> list[Arrival]:
    """Each campaign replaces its own copy or a mere form, or is added. Equal ones are left out."""
    return [
        arrival
        for arrival in _placed(state, saved)
        if arrival.campaign != state.campaigns.get(arrival.key)
        or arrival.form != state.forms.get(arrival.key, FormState())
    ]


def restored(state: SavedState, wanted: Sequence[Arrival], label: str) -> SavedState:
    """Restoring is one step, and Undo brings back the forms too. The first arrival is shown."""
    if not wanted:
        return state
    after = state.changing(label, {a.key: a.campaign for a in wanted}, room=len(wanted))
    forms = {**after.forms, **{a.key: a.form for a in wanted}}
    step = Step(
        label,
        state.shown,
        {a.key: state.campaigns.get(a.key) for a in wanted},
        {a.key: state.forms.get(a.key, FormState()) for a in wanted},
        Scope.WHOLE,
    )
    after = replace(
        after,
        forms={key: form for key, form in forms.items() if form != FormState()},
        guessed_sides=after.guessed_sides | {a.key for a in wanted if a.has_guessed_sides},
        undo_steps=state.undo_steps,
    )
    return after.with_step(step).showing(wanted[0].key)


def _placed(state: SavedState, saved: SavedState) -> Iterator[Arrival]:
    homes, result = _homes(state, saved), dict(state.campaigns)
    taken = set(homes.values())
    for key in saved.recent:
        campaign, form = saved.campaigns[key], saved.forms.get(key, FormState())
        if campaign == Campaign(new_fight(campaign.fight.rules)) and form == FormState():
            continue
        own = state.campaigns.get(place := homes.get(key, key))
        if key in homes and own:
            campaign = replace(campaign, identity=campaign.identity or own.identity)
            if _is_marked(own, campaign):
                campaign = replace(campaign, name=own.name)
        elif place in taken or (own and not _gives_way(own, campaign)):
            if not campaign.is_in_use:
                continue
            place, own = replace(state, campaigns=result).free_id(key), None
        if campaign.name != (own and own.name):
            campaign = _told_apart(campaign, [c for k, c in result.items() if k != place])
        taken.add(place)
        result[place] = campaign
        replaces = own if key in homes else None
        yield Arrival(place, campaign, form, replaces, key in saved.guessed_sides)


def _homes(state: SavedState, saved: SavedState) -> Mapping[str, str]:
    """Each campaign that is here has its id. Of two copies, the one with its id comes first."""
    pairs = [(key, own) for key in saved.recent for own in state.recent]
    homes: dict[str, str] = {}
    for key, own in sorted(pairs, key=lambda pair: pair[0] != pair[1]):
        is_free = key not in homes and own not in homes.values()
        if is_free and _is_same(state.campaigns[own], saved.campaigns[key]):
            homes[key] = own
    return homes


def _is_same(own: Campaign, other: Campaign) -> bool:
    """An id does not tell: every device has a `d20`. In an old backup, only the history may."""
    if own.fight.rules != other.fight.rules or not (own.is_in_use and other.is_in_use):
        return False
    shorter, longer = sorted((c.fight.log.page(0)[:SHARED_HISTORY] for c in (own, other)), key=len)
    if identity_of(other):
        # Under release 2, two campaigns may have had one first name.
        is_apart = identities.goes_by_name(other) and not longer.startswith(shorter)
        return identity_of(own) == identity_of(other) and not is_apart
    if own.name and not _is_marked(own, other):
        return False
    return longer.startswith(shorter) if shorter else own.fight == other.fight


def _is_marked(own: Campaign, other: Campaign) -> bool:
    """An earlier restore has given it the other's title, with a mark."""
    return own.name.startswith(f"{other.title[:180]} (restored")


def _gives_way(own: Campaign, other: Campaign) -> bool:
    keeps_house = not own.fight.house or own.fight.house == other.fight.house
    is_a_form = not (own.has_begun or own.fight.armoury)
    return own.fight.rules == other.fight.rules and keeps_house and is_a_form


def _told_apart(campaign: Campaign, others: Collection[Campaign]) -> Campaign:
    titles = {own.title for own in others if own.is_in_use}
    if campaign.title not in titles or not campaign.is_in_use:
        return campaign
    stem = campaign.title[:180]
    names = (f"{stem} (restored{f' {n}' if n > 1 else ''})" for n in count(1))
    name = next(name for name in names if name not in titles)
    return replace(campaign, name=name, identity=identity_of(campaign))
