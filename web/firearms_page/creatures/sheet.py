"""A creature's sheet has its figures, its place in the order, and its conditions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import htpy as h

from firearms_core.combat import Side, movement, places, scenarios
from firearms_core.fight import (
    Fight,
    conditions,
    groups,
    hit_points,
    initiative,
    narration,
    roster,
    set_stat,
    write_hp,
)
from firearms_core.scenario import HP, common_fields
from firearms_core.schema import Field, Flag, single_kind

from ..shell.actions import Kind, action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls, pace
from ..widgets.controls import (
    Binding,
    ControlState,
    applied,
    as_typed,
    box_text,
    button,
    control,
    held,
)
from ..widgets.dialog_parts import editable, outcome
from . import defences, fixed_way, kit, scope
from .cast import SIDES, cast, is_preparing, recast, way_back
from .kit import is_there, subject_of

MAXIMUM = replace(hit_points.AMOUNT, label="Maximum hit points", name="max_hp")

Setter = Callable[[Fight, int, Any], Fight]


def _figures(fight: Fight, number: int) -> dict[str, tuple[Field[Any], Any, Setter]]:
    """Each box of the sheet has a field, a value, and a move that sets it."""
    creature = fight.creatures[number]

    def stat(field: Field[Any]) -> tuple[Field[Any], Any, Setter]:
        value = creature.stat(field)
        return field, value, lambda fight, number, value: set_stat(fight, number, field, value)

    stats = [*roster.stat_fields(fight), common_fields.SPEED]
    stats.sort(key=lambda field: isinstance(single_kind(field.kind), Flag))
    return {
        "max_hp": (MAXIMUM, creature.max_hp, hit_points.set_maximum),
        "initiative_bonus": (
            initiative.BONUS_FIELD,
            creature.initiative_bonus,
            lambda fight, number, bonus: fight.changing(number, initiative_bonus=bonus or 0),
        ),
        "initiative": (initiative.RESULT, creature.in_fight.initiative, initiative.set_result),
        "place": (
            places.place_field(fight.rule_set),
            creature.in_fight.place,
            lambda fight, number, place: (
                fight if place is None else places.move_to(fight, number, place)
            ),
        ),
        **{field.name: stat(field) for field in stats},
    }


def _has_figure(session: Session, event: Event) -> bool:
    number, name = subject_of(event)
    return is_there(session, event) and name in _figures(cast(session), number)


def _has_condition(session: Session, event: Event) -> bool:
    number, name = subject_of(event)
    return is_there(session, event) and cast(session).creatures[number].has(name)


@action("figure", exists=_has_figure)
def set_figure(session: Session, event: Event) -> None:
    fight, (number, name) = cast(session), subject_of(event)
    field, _, setter = _figures(fight, number)[name]
    value = field.read(as_typed(field, event.value, scenarios.house_scenario(fight).unit))
    changed = scope.for_each(session, number, lambda fight, each: setter(fight, each, value))
    recast(session, f"Change {field.label}", changed, event)


@action("hit-points", exists=is_there)
def set_hit_points(session: Session, event: Event) -> None:
    fight = cast(session)
    if is_preparing(session):
        # Nothing has happened to it yet, so a lower number is no wound.
        fight = replace(fight, has_board=False)
    for number in scope.edited(session, int(event.arg)):
        fight = write_hp(fight, number, event.value)
    recast(session, "Change hit points", fight, event)


@action("rename", exists=is_there)
def rename(session: Session, event: Event) -> None:
    fight, numbers = cast(session), scope.edited(session, int(event.arg))
    if len(numbers) > 1:
        recast(session, "Rename", roster.rename_group(fight, numbers, event.value), event)
    else:
        scope.hold(session, numbers[0])
        recast(session, "Rename", roster.rename(fight, numbers[0], event.value), event)


@action("side", exists=is_there)
def set_side(session: Session, event: Event) -> None:
    number, side = int(event.arg), Side(event.value)
    scope.hold(session, number)
    changed = scope.for_each(session, number, lambda fight, n: roster.set_side(fight, n, side))
    recast(session, "Change side", changed)


@action("moves", exists=is_there)
def set_moves(session: Session, event: Event) -> None:
    def moving(fight: Fight, number: int) -> Fight:
        flee = movement.at_full_speed(fight, fight.creatures[number], pace.DIRECTIONS[event.value])
        return set_stat(fight, number, fight.rule_set.fields["flee"], flee)

    recast(session, "Change movement", scope.for_each(session, int(event.arg), moving))


@action("shift", Kind.REPEATS, exists=is_there)
def shift(session: Session, event: Event) -> None:
    number, by = subject_of(event)
    recast(session, "Change the order", initiative.shift(cast(session), number, int(by)))


@action("end-condition", Kind.DESTROYS, exists=_has_condition)
def end_condition(session: Session, event: Event) -> None:
    number, name = subject_of(event)
    recast(session, f"End {name}", conditions.remove(cast(session), number, name))


@action("add-copies", exists=is_there)
def add_copies(session: Session, event: Event) -> None:
    count = roster.COPIES.read(session.view.entered("sheet.copies")) or 1
    recast(session, "Add copies", roster.add_copies(cast(session), int(event.arg), count))
    scope.forget(session)


@action("remove-creature", Kind.DESTROYS, exists=is_there)
def remove_creature(session: Session, event: Event) -> None:
    fight, view, (number, whom) = cast(session), session.view, subject_of(event)
    numbers = scope.edited(session, number) if whom else [number]
    name = groups.named(fight.creatures[each] for each in numbers)
    recast(session, f"Remove {name}", roster.remove(fight, *numbers))
    if is_preparing(session):
        view.dialog, view.subject = "encounter", str(view.encounter)
        view.undoable = f"{name} is removed."
    else:
        view.dialog, view.report, view.undoable = "", "", f"{name} has left the fight."


def draw(now: Situation) -> h.Node:
    fight, view = cast(now.session), now.view
    if view.subject not in map(str, fight.creatures):
        return h.p(".withdrawn")["That creature is gone."]
    number, arg = int(view.subject), view.subject
    creature = fight.creatures[number]
    count = len(scope.edited(now.session, number))
    body = [
        scope.draw(now.session, number),
        outcome(view, "add-copies", *kit.BUTTONS),
        h.div(".fields")[
            controls.chips(
                "Side", SIDES.items(), Binding("side", arg), ControlState(creature.side.value)
            ),
            _boxes(now, fight, number),
            _movement(now, fight, number),
            fixed_way.draw(fight, number),
        ],
        h.div(".row")[
            (
                button(_ending(effect.name), "end-condition", f"{arg}:{effect.name}")
                for effect in creature.in_fight.effects
            ),
            fight.round > 0
            and [
                button("Act earlier", "shift", f"{arg}:-1"),
                button("Act later", "shift", f"{arg}:1"),
            ],
        ],
        defences.draw(now, fight, number),
        kit.draw(now, fight, number),
        h.h3["Copies"],
        h.div(".row.ends")[
            control(roster.COPIES, *held(view, "sheet.copies", "1")),
            button("Add copies", "add-copies", arg),
            button(f"Remove {creature.name}", "remove-creature", arg),
            count > 1 and button(f"Remove all {count}", "remove-creature", f"{arg}:all"),
        ],
    ]
    return [editable(now, h.div(id=f"sheet-of-{number}")[body]), way_back(now)]


def _ending(effect: str) -> str:
    return f"No longer {effect}" if narration.is_a_state(effect) else f"End {effect}"


def _movement(now: Situation, fight: Fight, number: int) -> h.Element:
    (flee,) = fight.creatures[number].stat(fight.rule_set.flee)
    return pace.control(flee, now.form.spoken, Binding("moves", str(number)))


def _boxes(now: Situation, fight: Fight, number: int) -> Iterator[h.Node]:
    creature, view, unit = fight.creatures[number], now.view, now.form.unit
    name, hp = Binding("rename", str(number)), Binding("hit-points", str(number))
    if (count := len(scope.edited(now.session, number))) > 1:
        state = applied(view, name, groups.stem(creature.name))
        yield control(roster.NAME, name, state, f"Name of all {count}")
    else:
        yield control(roster.NAME, name, applied(view, name, creature.name))
    left = "" if creature.hp is None else str(creature.hp)
    most = None if is_preparing(now.session) else creature.max_hp
    yield control(HP, hp, applied(view, hp, left, placeholder=left or "none", wounded_from=most))
    for key, (field, value, _) in _figures(fight, number).items():
        if all(key in weapon.settings for weapon in creature.weapons):
            # Each weapon has its own, so this box would change nothing.
            continue
        binding, text = Binding("figure", f"{number}:{key}"), box_text(field, value, unit)
        state = applied(
            view, binding, text, placeholder=text or "none", unit=unit, takes_list=field.per_attack
        )
        yield control(field, binding, state)
