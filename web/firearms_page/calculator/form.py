"""The form has the weapon and the shot first, then the targets, and the rest in folds."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from firearms_core.combat import AttackAction, reloading, scenarios
from firearms_core.fight import PLAIN_ATTACK, weapons
from firearms_core.scenario import NAME, SPARES, one_of
from firearms_core.schema import CUSTOM, Field, Owner, Place

from ..shell.situation import Situation
from ..widgets import controls, guns
from ..widgets.controls import Binding, ControlState, button, chips, control, fold, markup
from . import fields, targets

ACTIONS = {
    AttackAction.STANDARD: "Standard",
    AttackAction.FULL: "Full",
    AttackAction.ONE_BY_ONE: "One by one",
}


def regions(now: Situation) -> dict[str, h.Node]:
    return {
        "weapon-pick": [_shooter(now), _weapon(now)],
        "shot-fields": [_gun_line(now), h.div(".fields")[_shot_fields(now)]],
        "target-fields": targets.rows(now),
        "more-fields": _more(now),
        "gun-fields": [_gun_details(now), _house_rules(now), _own_character(now)],
    }


def whole(now: Situation) -> h.Node:
    return [h.div(id=region, data_region=True)[body] for region, body in regions(now).items()]


def _shooter(now: Situation) -> h.Node:
    fight = now.fight
    if not fight.has_board or not fight.creatures:
        return None
    everyone = ((str(number), fight.creatures[number].name) for number in fight.lineup)
    choices = controls.options(everyone, str(fight.shooter_id))
    return controls.select("Shooter", choices, Binding("shooter"), ControlState(""))


def _weapon(now: Situation) -> h.Node:
    weapon = now.fight.shooter.weapon
    chosen = PLAIN_ATTACK if weapon.is_plain else weapon.gun_type
    state = ControlState(chosen, fields.error(now, "weapon"), now.session.is_locked("weapon"))
    binding = Binding("field", "weapon", "weapon")
    return guns.picker(now.view, now.fight, "Weapon", binding, state, name=now.form.name)


def _is_from_a_link(now: Situation) -> bool:
    return now.fight.shooter.weapon.gun_type == CUSTOM or now.session.holds_a_links_gun


def _gun_line(now: Situation) -> Iterator[h.Node]:
    if not now.form.is_plain:
        yield guns.summary(now.form)
    if _is_from_a_link(now):
        yield _keep_gun(now)
    if not now.shows_own_character:
        yield from carrying(now)


def carrying(now: Situation) -> Iterator[h.Node]:
    fight, shooter = now.fight, now.fight.shooter
    if len(shooter.weapons) > 1 and not now.session.is_locked("weapon"):
        carried = (scenarios.weapon_scenario(fight, weapon) for weapon in shooter.weapons)
        pairs: list[tuple[str, h.Node]] = [
            (
                str(index),
                [
                    w.name,
                    h.small[w.text("plain") if w.is_plain else f"{w.loaded:,} of {w.capacity:,}"],
                ],
            )
            for index, w in enumerate(carried)
        ]
        yield chips("Carrying", pairs, Binding("take-up"), ControlState(str(shooter.held)))


def _keep_gun(now: Situation) -> h.Node:
    is_new = weapons.is_unlisted(now.fight) or now.session.holds_a_links_gun
    can_keep = is_new and now.scenario is not None and not now.is_embedded
    return can_keep and h.div(".row")[button("Keep this gun in my armoury", "keep-gun")]


def _placed(now: Situation, place: Place) -> list[Field[Any]]:
    placed = (field for field in now.form.live_fields.values() if field.place is place)
    return [field for field in placed if fields.is_shown(now, field)]


def ways_of_firing(now: Situation) -> Iterator[h.Node]:
    """These controls come first in the form, whichever mechanic declares them."""
    return (fields.draw(now, f) for f in _placed(now, Place.SHOT) if _is_a_way_of_firing(f))


def _is_a_way_of_firing(field: Field[Any]) -> bool:
    return bool(field.tactic and not field.condition)


def _shot_fields(now: Situation) -> Iterator[h.Node]:
    form = now.form
    if form.is_plain:
        yield fields.draw(now, NAME)
    if not now.shows_own_character:
        yield from ways_of_firing(now)
    for field in _placed(now, Place.SHOT):
        if _is_a_way_of_firing(field):
            continue
        if not field.per_target:
            yield fields.draw(now, field)
        elif len(now.targets) == 1:
            yield fields.range_with_slider(now)
    for field in _placed(now, Place.SHOOTER):
        yield fields.draw(now, field)
    if form.attack_count > 1:
        yield _action_switch(now.fight.shooter.action, now.session.is_locked("attack"))


def _more(now: Situation) -> h.Node:
    form, count = now.form, len(now.targets)
    own = [*_placed(now, Place.MORE), *(f for f in form.live_fields.values() if f.presets)]
    own = [
        f for f in own if f.owner is not Owner.TARGET or count == 1 or (count and not f.per_target)
    ]
    if now.fight.has_board and not fields.error(now, "flee"):
        # There, a creature's sheet says how it moves.
        own = [field for field in own if field.name != "flee"]
    contents = [field.short for field in own if field.short] + ["spares"] * (not form.is_plain)
    title = fields.fold_title(controls.sentence(", ".join(contents)), form, own)
    is_wrong = any(fields.error(now, name) for name in ("spares", *(field.name for field in own)))
    body = [(fields.draw(now, field) for field in own), _spares(now), _one_for_each_attack(now)]
    return fold(now.view, "more", title, h.div(".fields")[body], force=is_wrong)


def _spares(now: Situation) -> h.Node:
    if now.form.is_plain:
        return None
    spares = reloading.spares_for(now.fight, now.fight.shooter)
    state = ControlState(
        now.editing.form.drafts.get("spares", "" if spares is None else str(spares)),
        fields.error(now, "spares"),
        now.session.is_locked("spares"),
        placeholder="not counted",
    )
    return control(SPARES, Binding("field", "spares", "spares"), state)


def _gun_details(now: Situation) -> h.Node:
    is_plain = now.form.is_plain
    # A plain attack's name stands beside its dice.
    own = [field for field in _placed(now, Place.GUN) if not (is_plain and field is NAME)]
    rows = [h.div[h.dt[header], h.dd[cell]] for header, cell in now.form.gun_type.notes]
    notes = bool(rows) and not is_plain and h.dl("#gun-notes.workings")[rows]
    if not own or now.session.is_locked("weapon"):
        return notes and fold(now.view, "gun", "Gun details", notes)
    body = [
        h.div(".fields", data_of_gun=True)[(fields.draw(now, field) for field in own)],
        notes,
        not _is_from_a_link(now) and _keep_gun(now),
    ]
    is_wrong = any(fields.error(now, field.name) for field in own)
    title = fields.fold_title("Attack details" if is_plain else "Gun details", now.form, own)
    return fold(now.view, "gun", title, body, force=is_wrong)


def _house_rules(now: Situation) -> h.Node:
    changed = ", ".join(fields.setting(now.form, f) for f in now.form.house_rules().values())
    if now.is_embedded:
        return changed and h.p("#house-rules-in-force.hint")[f"House rules: {changed}."]
    label = h.span["House rules", changed and h.small[changed]]
    return button(label, "dialog", "house-rules", "plain fold-like", id="house-rules-button")


def _own_character(now: Situation) -> h.Node:
    if now.is_embedded or now.fight.round:
        return None
    own = now.fight.creatures.get(now.session.state.campaign.own_character)
    label = h.span["My character", own is not None and h.small[own.name]]
    return button(label, "dialog", "own-character", "plain fold-like")


def _one_for_each_attack(now: Situation) -> Iterator[h.Node]:
    form = now.form
    for field in form.live_fields.values():
        if not (field.per_attack and field.offers and form.attack_count > 1):
            continue
        pairs = tuple(fields.choice_labels(field, tuple(field.offers(form))))
        for number in range(form.attack_count if len(pairs) > 1 else 0):
            chosen = one_of(getattr(form, field.name), number)
            state = ControlState(chosen, disabled=now.session.is_locked(field.name))
            yield _attack_select(field, number, pairs, state)


@lru_cache(maxsize=32)
def _attack_select(
    field: Field[Any], number: int, pairs: tuple[tuple[str, str], ...], state: ControlState
) -> Markup:
    label = f"{field.label} of attack {number + 1}"
    binding = Binding("one-attack", f"{field.name}:{number}")
    return markup(controls.select(label, controls.options(pairs, state.text), binding, state))


@lru_cache(maxsize=8)
def _action_switch(chosen: AttackAction, disabled: bool) -> Markup:
    pairs = [(each.value, label) for each, label in ACTIONS.items()]
    state = ControlState(chosen.value, disabled=disabled)
    return markup(chips("Attack action", pairs, Binding("attack-action"), state))
