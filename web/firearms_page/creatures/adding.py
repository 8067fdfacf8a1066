"""Creatures are added from a pasted list, or one short form that stays open for the next."""

from dataclasses import replace
from typing import Any

import htpy as h

from firearms_core.combat import Creature, Side, Weapon, movement, new_creature, places, scenarios
from firearms_core.errors import InputError
from firearms_core.fight import (
    PLAIN_ATTACK,
    Fight,
    armoury,
    groups,
    initiative,
    recruiting,
    roster,
    weapons,
)
from firearms_core.scenario import HP
from firearms_core.schema import Field
from firearms_core.text import counted

from ..shell.actions import action
from ..shell.events import Event, Refusal
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls, guns, pace
from ..widgets.controls import Binding, ControlState, applied, as_typed, box_text, button, control
from ..widgets.dialog_parts import editable, follow_unit, outcome
from . import creature_import
from .cast import SIDES, cast, is_preparing, recast, way_back

_LISTED_PLACE = Binding("input", "listed.place")

Boxes = dict[str, tuple[Field[Any], str, Any]]
"""Each box has its field, its label, and what it stands for when it is left empty."""


def _side(session: Session) -> Side:
    usual = Side.FOES if is_preparing(session) or session.fight.round else Side.PARTY
    chosen = session.view.entered("add.side")
    return Side(chosen) if chosen in SIDES else usual


def _weapon(session: Session) -> str:
    return guns.picked(session.view, session.fight, "add.weapon")


def _boxes(session: Session) -> Boxes:
    fight = cast(session)
    fields = fight.rule_set.fields
    place = new_creature(fight, "", _side(session)).in_fight.place
    plain: Boxes = {
        "attack_name": (fields["name"], "Attack name", "Bite"),
        "plain": (fields["plain"], "Damage", weapons.UNARMED_DICE),
        "also": (fields["also"], "", ()),
    }
    return {
        "name": (roster.NAME, "Name", None),
        "copies": (roster.COPIES, "", 1),
        "hp": (HP, "", None),
        "ac": (fields["ac"], "", fields["ac"].default),
        "attack": (fields["attack"], "", fields["attack"].default),
        "initiative": (initiative.BONUS_FIELD, "", 0),
        "place": (places.place_field(fight.rule_set), "", place),
        **(plain if _weapon(session) == PLAIN_ATTACK else {}),
    }


def on_opening(session: Session) -> None:
    follow_unit(
        session.view, "unit-of.add", ["add.place"], scenarios.house_scenario(session.fight).unit
    )


def _read(session: Session) -> dict[str, Any] | None:
    """It gives each box's value, or None after marking the first that is wrong."""
    view, unit = session.view, scenarios.house_scenario(session.fight).unit
    values: dict[str, Any] = {}
    for name, (field, _, usual) in _boxes(session).items():
        text, binding = view.entered(f"add.{name}"), Binding("input", f"add.{name}")
        try:
            parts = dict(field.spread(as_typed(field, text, unit)))
            value = field.read(parts.pop(field.name))
            values |= session.fight.rule_set.read_values(parts)
            if field is roster.NAME and not value:
                raise InputError(name, "give it a name.")
            if field.per_target and value and len(value) > 1:
                raise InputError(name, "give one value: they are all alike.")
        except InputError as fault:
            view.refusal = Refusal(binding.key, fault.reason, text)
            view.focus(f"#{binding.id}")
            return None
        values[name] = usual if value is None else value
    return values


def _creature(session: Session, fight: Fight, values: dict[str, Any]) -> Creature:
    weapon = Weapon(_weapon(session), kept=True)
    if "plain" in values:
        weapon = weapons.plain_attack(
            fight, values["attack_name"], values["plain"], values["attack"], values["also"]
        )
        # Its damage may have had a critical after it.
        critical = values.keys() - _boxes(session).keys()
        weapon = replace(weapon, settings={**weapon.settings, **{n: values[n] for n in critical}})
    (hp,) = values["hp"] or (None,)
    blank = new_creature(fight, values["name"], _side(session))
    stats = {name: values[name] for name in ("ac", "attack")}
    direction = pace.DIRECTIONS[controls.chosen(session.view, "add.moves", pace.MOVES)]
    creature = blank.changed(
        weapons=(weapon,), hp=hp, max_hp=hp, stats=stats, place=values["place"],
        initiative_bonus=values["initiative"],
    )  # fmt: skip
    return creature.with_stat(fight.rule_set.flee, movement.at_full_speed(fight, blank, direction))


@action("add-creature")
def add_creature(session: Session, event: Event) -> None:
    if (values := _read(session)) is None:
        return
    fight = cast(session)
    added = roster.add(fight, _creature(session, fight, values), values["copies"])
    recast(session, f"Add {values['name']}", added)
    # Only the side and the weapon stay, so that no figure slips from one creature to the next.
    for name in (*values, "moves"):
        session.view.inputs.pop(f"add.{name}", None)
    session.view.focus("#input-add-name")


@action("add-listed")
def add_listed(session: Session, event: Event) -> None:
    fight = cast(session)
    listing = creature_import.chosen(session.view, scenarios.house_scenario(fight), fight.armoury)
    fight = armoury.import_guns(fight, list(listing.new_guns))
    field, typed = places.place_field(fight.rule_set), session.view.entered(_LISTED_PLACE.arg)
    place = field.read(as_typed(field, typed, scenarios.house_scenario(fight).unit))
    has_others = any(record.side != Side.PARTY.value for record in listing.creatures)
    for record in listing.creatures:
        creature = recruiting.recruit(fight, record)
        stays = record.place is not None or (has_others and creature.side is Side.PARTY)
        if place is not None and not stays:
            creature = creature.changed(place=place)
        fight = roster.add(fight, creature, record.copies)
    session.view.forget(_LISTED_PLACE.arg)
    who = counted(sum(record.copies for record in listing.creatures), "creature")
    recast(session, f"Add {who}", fight)
    creature_import.SOURCE.forget(session.view)
    session.view.dialog, session.view.report = "add", f"Added {who}."


def draw(now: Situation) -> h.Node:
    session, view, unit = now.session, now.view, now.form.unit
    boxes = {}
    for name, (field, label, usual) in _boxes(session).items():
        binding = Binding("input", f"add.{name}")
        state = applied(
            view, binding, view.inputs.get(binding.arg, ""), unit=unit, takes_list=field.per_attack,
            placeholder=box_text(field, usual, unit) or ("none" if field is HP else ""),
        )  # fmt: skip
        boxes[name] = control(field, binding, state, label)
    side = controls.chips(
        "Side", SIDES.items(), Binding("input", "add.side"), ControlState(_side(session).value)
    )
    weapon = guns.picker(
        view, now.fight, "Weapon", Binding("input", "add.weapon"), ControlState(_weapon(session))
    )
    can_start = not is_preparing(session) and not now.fight.round
    body: h.Node = [
        side,
        h.div(".fields", data_enter="add-creature")[boxes.pop("name"), weapon, boxes.values()],
        controls.switch(view, pace.LEGEND, "add.moves", pace.MOVES)[1],
        outcome(view, "add-creature", "start-fight"),
        h.div(".row")[
            button(
                "Add to the fight" if not is_preparing(session) else "Add to the encounter",
                "add-creature",
                style="loud",
            ),
            button("Paste a list or stat blocks", "dialog", "creatures"),
            can_start and button("Start fight", "start-fight"),
        ],
    ]
    return [editable(now, body), way_back(now), _here(cast(session))]


def draw_list(now: Situation) -> h.Node:
    fight = now.fight
    field, rules = places.place_field(fight.rule_set), scenarios.house_scenario(fight)
    usual = box_text(field, new_creature(fight, "", Side.FOES).in_fight.place, rules.unit)
    state = ControlState(
        now.view.inputs.get(_LISTED_PLACE.arg, ""), placeholder=usual, unit=rules.unit
    )
    place = control(field, _LISTED_PLACE, state, "Place them at")
    body = creature_import.draw(now.view, rules, fight.armoury, "add-listed", place)
    return [editable(now, body), h.div(".row")[button("Back", "dialog", "add")]]


def _here(fight: Fight) -> h.Node:
    sides = ((side, [c for c in fight.creatures.values() if c.side is side]) for side in Side)
    return [
        h.p(".hint")[h.b[f"{SIDES[side.value]}: "], groups.named(members)]
        for side, members in sides
        if members
    ]
