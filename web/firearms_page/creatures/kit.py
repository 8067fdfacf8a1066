"""The part of a creature's sheet that holds its weapons and spare ammunition."""

from collections.abc import Iterator

import htpy as h

from firearms_core.combat import Weapon, scenarios
from firearms_core.errors import InputError
from firearms_core.fight import PLAIN_ATTACK, Fight, ammunition, weapons
from firearms_core.scenario import SPARES
from firearms_core.schema import d

from ..shell.actions import Kind, action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls, guns
from ..widgets.controls import Binding, State, applied, as_typed, box_text, button, control, held
from .cast import cast, recast

BUTTONS = ("carry", "drop", "find", "hand-over")
PLAIN_BOXES = {"name": "Attack name", "attack": "", "plain": "", "reach": "", "also": ""}


def subject_of(event: Event) -> tuple[int, str]:
    """An arg is a creature's number, and then perhaps a colon and a part of its sheet."""
    number, _, part = event.arg.partition(":")
    return int(number), part


def is_there(session: Session, event: Event) -> bool:
    return subject_of(event)[0] in cast(session).creatures


def _has_weapon(session: Session, event: Event) -> bool:
    number, part = subject_of(event)
    index, _, name = part.partition(":")
    carried = cast(session).creatures[number].weapons if is_there(session, event) else ()
    if int(index) >= len(carried):
        return False
    return not name or (name in PLAIN_BOXES) == carried[int(index)].is_plain


def _has_pool(session: Session, event: Event) -> bool:
    number, index = subject_of(event)
    return is_there(session, event) and int(index) < len(_pools(cast(session), number))


def _pools(fight: Fight, number: int) -> list[str]:
    return ammunition.pools(fight, fight.creatures[number])


def _new_weapon(session: Session) -> str:
    return guns.picked(session.view, session.fight, "sheet.weapon")


def _pool(session: Session, number: int) -> str:
    """The ammunition chosen to be found or handed over."""
    if not (pools := _pools(cast(session), number)):
        raise InputError("spares", "give it a gun first.")
    return controls.chosen(session.view, "sheet.pool", dict.fromkeys(pools, ""))


def _takers(fight: Fight, number: int) -> dict[str, str]:
    side = fight.creatures[number].side
    others = sorted(
        set(fight.lineup) - {number}, key=lambda n: (fight.creatures[n].side is not side, n)
    )
    return {str(other): fight.creatures[other].name for other in others}


@action("carry", exists=is_there)
def carry(session: Session, event: Event) -> None:
    fight, number, chosen = cast(session), int(event.arg), _new_weapon(session)
    weapon = Weapon(chosen)
    if chosen == PLAIN_ATTACK:
        attack = fight.creatures[number].stats.get("attack")
        weapon = weapons.plain_attack(fight, "Plain attack", d(1, 6), attack)
    recast(session, "Carry a weapon", weapons.carry(fight, number, weapon))


@action("drop", Kind.DESTROYS, exists=_has_weapon)
def drop(session: Session, event: Event) -> None:
    number, index = subject_of(event)
    recast(session, "Drop a weapon", weapons.drop(cast(session), number, int(index)))


@action("weapon-figure", exists=_has_weapon)
def set_weapon_figure(session: Session, event: Event) -> None:
    fight, (number, part) = cast(session), subject_of(event)
    index, name = part.split(":")
    typed = as_typed(fight.rule_set.fields[name], event.value, scenarios.rules_of(fight).unit)
    values, creature = fight.rule_set.read_values({name: typed}), fight.creatures[number]
    # An emptied box keeps its value: it is no free reload.
    if values[name] is not None or name == "also":
        for part, value in values.items():
            creature = ammunition.with_setting(fight, creature, part, value, int(index))
        label = f"Change {fight.rule_set.fields[name].label}"
        recast(session, label, fight.with_creature(number, creature), event)


@action("pool", exists=_has_pool)
def set_spares(session: Session, event: Event) -> None:
    fight, (number, index) = cast(session), subject_of(event)
    changed = ammunition.set_spares(fight, number, _pools(fight, number)[int(index)], event.value)
    recast(session, "Change spares", changed, event)


@action("find", exists=is_there)
def find(session: Session, event: Event) -> None:
    number, rounds = int(event.arg), session.view.entered("sheet.rounds")
    recast(
        session,
        "Find ammunition",
        ammunition.find(cast(session), number, _pool(session, number), rounds),
    )


@action("hand-over", exists=lambda s, event: is_there(s, event) and len(cast(s).creatures) > 1)
def hand_over(session: Session, event: Event) -> None:
    fight, number, view = cast(session), int(event.arg), session.view
    taker = int(controls.chosen(view, "sheet.taker", _takers(fight, number)))
    pool, rounds = _pool(session, number), view.entered("sheet.rounds")
    recast(
        session, "Hand over ammunition", ammunition.hand_over(fight, number, taker, pool, rounds)
    )


def draw(now: Situation, fight: Fight, number: int) -> Iterator[h.Node]:
    yield h.h3["Weapons"]
    for index in range(len(fight.creatures[number].weapons)):
        yield _weapon(now, fight, number, index)
    binding, state = Binding("input", "sheet.weapon"), State(_new_weapon(now.session))
    yield h.div(".row.ends")[
        guns.picker(now.view, fight, "Another weapon", binding, state),
        button("Carry it", "carry", str(number)),
    ]
    if pools := _pools(fight, number):
        yield [h.h3["Spares"], _spares(now, fight, number, pools)]


def _weapon(now: Situation, fight: Fight, number: int, index: int) -> h.Element:
    creature = fight.creatures[number]
    weapon = scenarios.weapon_scenario(fight, creature.weapons[index])
    marks = [*["in hand"] * (index == creature.held), *creature.weapons[index].conditions]
    loaded = f"{weapon.name}: loaded" + f" ({', '.join(marks)})" * bool(marks)
    boxes = []
    for name, label in (PLAIN_BOXES if weapon.is_plain else {"loaded": loaded}).items():
        field, binding = weapon.fields[name], Binding("weapon-figure", f"{number}:{index}:{name}")
        most = field.most(weapon) if field.most else None
        text = box_text(field, getattr(weapon, name), weapon.unit)
        state = applied(
            now.view, binding, text, most=most, takes_list=field.per_attack, unit=weapon.unit
        )
        boxes.append(control(field, binding, state, label))
    drop_it = button("Drop", "drop", f"{number}:{index}", aria_label=f"Drop {weapon.name}")
    return h.div(".row.ends")[boxes, drop_it]


def _spares(now: Situation, fight: Fight, number: int, pools: list[str]) -> Iterator[h.Node]:
    view, counts, takers = now.view, [], _takers(fight, number)
    for index, pool in enumerate(pools):
        binding, rounds = (
            Binding("pool", f"{number}:{index}"),
            fight.creatures[number].spares.get(pool),
        )
        state = applied(
            view, binding, "" if rounds is None else str(rounds), placeholder="not counted"
        )
        counts.append(control(SPARES, binding, state, pool))
    yield h.div(".fields")[counts]
    kinds = controls.options(((pool, pool) for pool in pools), _pool(now.session, number))
    yield h.div(".row.ends")[
        control(SPARES, *held(view, "sheet.rounds", least=1), "Found or handed over"),
        len(pools) > 1 and controls.select("Of", kinds, Binding("input", "sheet.pool"), State("")),
        button("Found", "find", str(number)),
        bool(takers) and _taker(now, takers),
        bool(takers) and button("Hand over", "hand-over", str(number)),
    ]


def _taker(now: Situation, takers: dict[str, str]) -> h.Element:
    choices = controls.options(takers.items(), controls.chosen(now.view, "sheet.taker", takers))
    return controls.select("To", choices, Binding("input", "sheet.taker"), State(""))
