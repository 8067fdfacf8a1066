"""A creature's sheet lists its weapons and spare ammunition."""

from collections.abc import Callable, Iterator
from functools import partial

import htpy as h

from firearms_core.combat import Weapon, scenarios
from firearms_core.errors import InputError
from firearms_core.fight import PLAIN_ATTACK, Fight, ammunition, loot, weapons
from firearms_core.scenario import SPARES
from firearms_core.schema import BlowDamage, Owner, d

from ..shell.actions import Kind, action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls, guns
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
from . import scope
from .cast import cast, recast

BUTTONS = ("carry", "drop", "find", "hand-over")
_BULLETS = "of "
PLAIN_BOXES = ("name", "attack", "plain", "reach", "also")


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
    return not name or name in _boxes(cast(session), carried[int(index)])


def _boxes(fight: Fight, weapon: Weapon) -> list[str]:
    """A weapon may have bonuses of its own, which take the place of the creature's."""
    usual = PLAIN_BOXES if weapon.is_plain else ("loaded",)
    own = (name for name in fight.rule_set.fields_of(Owner.SHOOTER) if name in weapon.settings)
    return list(dict.fromkeys([*usual, *own]))


def _has_pool(session: Session, event: Event) -> bool:
    number, index = subject_of(event)
    return is_there(session, event) and int(index) < len(_pools(cast(session), number))


def _for_each_like_it(
    session: Session, number: int, index: int, change: Callable[[Fight, int], Fight]
) -> Fight:
    """Of the copies being edited, those that carry another weapon there are left alone."""
    before = cast(session)

    def kind(each: int) -> list[str]:
        carried = before.creatures[each].weapons[index : index + 1]
        return [scenarios.weapon_scenario(before, weapon).name for weapon in carried]

    return scope.for_each(
        session, number, lambda fight, n: change(fight, n) if kind(n) == kind(number) else fight
    )


def _pools(fight: Fight, number: int) -> list[str]:
    return ammunition.pools(fight, fight.creatures[number])


def _new_weapon(session: Session) -> str:
    return guns.picked(session.view, session.fight, "sheet.weapon")


def _things(fight: Fight, number: int) -> dict[str, str]:
    """It can hand over each kind of bullet, and each gun."""
    carried = loot.guns(fight, fight.creatures[number]).items()
    return {f"{_BULLETS}{pool}": pool for pool in _pools(fight, number)} | {
        str(index): f"{gun.name}, {gun.loaded:,} loaded" for index, gun in carried
    }


def _thing(session: Session, number: int) -> str:
    if not (things := _things(cast(session), number)):
        raise InputError("spares", "give it a gun first.")
    return controls.chosen(session.view, f"sheet.thing.{number}", things)


def _has_chosen_bullets(session: Session, event: Event) -> bool:
    has_any = is_there(session, event) and bool(_pools(cast(session), int(event.arg)))
    return has_any and _thing(session, int(event.arg)).startswith(_BULLETS)


def _takers(fight: Fight, number: int) -> dict[str, str]:
    side = fight.creatures[number].side
    ranks = {n: (c.is_down, c.side is not side, n) for n, c in fight.creatures.items()}
    others = sorted(ranks.keys() - {number}, key=ranks.__getitem__)
    return {str(other): fight.creatures[other].name for other in others}


@action("carry", exists=is_there)
def carry(session: Session, event: Event) -> None:
    fight, number, chosen = cast(session), int(event.arg), _new_weapon(session)
    weapon = Weapon(chosen)
    if chosen == PLAIN_ATTACK:
        attack = fight.creatures[number].stats.get("attack")
        weapon = weapons.plain_attack(fight, "Plain attack", BlowDamage(d(1, 6)), attack)
    armed = scope.for_each(session, number, lambda fight, n: weapons.carry(fight, n, weapon))
    recast(session, "Carry a weapon", armed)


@action("drop", Kind.DESTROYS, exists=_has_weapon)
def drop(session: Session, event: Event) -> None:
    number, part = subject_of(event)
    index = int(part)
    dropped = _for_each_like_it(session, number, index, partial(weapons.drop, index=index))
    recast(session, "Drop a weapon", dropped)


@action("weapon-figure", exists=_has_weapon)
def set_weapon_figure(session: Session, event: Event) -> None:
    fight, (number, part) = cast(session), subject_of(event)
    index, name = part.split(":")
    typed = as_typed(fight.rule_set.fields[name], event.value, scenarios.house_scenario(fight).unit)
    values = fight.rule_set.read_values({name: typed})

    def changed(fight: Fight, each: int) -> Fight:
        creature = fight.creatures[each]
        for key, value in values.items():
            creature = ammunition.with_setting(fight, creature, key, value, int(index))
        return fight.with_creature(each, creature)

    # An emptied box keeps its value: it is no free reload.
    if values[name] is not None or name == "also":
        label = f"Change {fight.rule_set.fields[name].label}"
        recast(session, label, _for_each_like_it(session, number, int(index), changed), event)


@action("pool", exists=_has_pool)
def set_spares(session: Session, event: Event) -> None:
    fight, (number, index) = cast(session), subject_of(event)
    pool = _pools(fight, number)[int(index)]
    changed = scope.for_each(
        session, number, lambda fight, n: ammunition.set_spares(fight, n, pool, event.value)
    )
    recast(session, "Change spares", changed, event)


@action("find", exists=_has_chosen_bullets)
def find(session: Session, event: Event) -> None:
    number, rounds = int(event.arg), session.view.entered("sheet.rounds")
    pool = _thing(session, number).removeprefix(_BULLETS)
    recast(session, "Find ammunition", ammunition.find(cast(session), number, pool, rounds))


@action(
    "hand-over",
    Kind.DESTROYS,
    exists=lambda s, event: is_there(s, event) and len(cast(s).creatures) > 1,
)
def hand_over(session: Session, event: Event) -> None:
    fight, number, view = cast(session), int(event.arg), session.view
    taker = int(controls.chosen(view, "sheet.taker", _takers(fight, number)))
    if (thing := _thing(session, number)).startswith(_BULLETS):
        pool, rounds = thing.removeprefix(_BULLETS), view.entered("sheet.rounds")
        handed = loot.hand_bullets(fight, number, taker, pool, rounds)
    else:
        handed = loot.hand_gun(fight, number, taker, int(thing))
        view.inputs.pop(f"sheet.thing.{number}")
    recast(session, "Hand over", handed)


def draw(now: Situation, fight: Fight, number: int) -> Iterator[h.Node]:
    yield h.h3["Weapons"]
    for index in range(len(fight.creatures[number].weapons)):
        yield _weapon(now, fight, number, index)
    binding, state = Binding("input", "sheet.weapon"), ControlState(_new_weapon(now.session))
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
    boxes, labels = [], {"name": "Attack name", "loaded": loaded}
    for name in _boxes(fight, creature.weapons[index]):
        field, binding = weapon.fields[name], Binding("weapon-figure", f"{number}:{index}:{name}")
        most = field.most(weapon) if field.most else None
        text = box_text(field, getattr(weapon, name), weapon.unit)
        state = applied(
            now.view, binding, text, most=most, takes_list=field.per_attack, unit=weapon.unit
        )
        is_guns_bonus = field.owner is Owner.SHOOTER and not weapon.is_plain
        label = f"Its {field.label.lower()}" if is_guns_bonus else labels.get(name, "")
        boxes.append(control(field, binding, state, label))
    drop_it = button("Drop", "drop", f"{number}:{index}", aria_label=f"Drop {weapon.name}")
    return h.div(".row.ends.carried")[boxes, drop_it]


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
    yield h.div(".row")[counts]
    thing = _thing(now.session, number)
    things, is_bullets = _things(fight, number).items(), thing.startswith(_BULLETS)
    picker = Binding("input", f"sheet.thing.{number}")
    yield h.h3["Find or hand over"]
    yield h.div(".row.ends")[
        controls.select("What", controls.options(things, thing), picker, ControlState("")),
        is_bullets and control(SPARES, *held(view, "sheet.rounds", least=1), "Bullets"),
        is_bullets and button("Found", "find", str(number)),
    ]
    if takers:
        yield h.div(".row.ends")[_taker(now, takers), button("Hand over", "hand-over", str(number))]


def _taker(now: Situation, takers: dict[str, str]) -> h.Element:
    choices = controls.options(takers.items(), controls.chosen(now.view, "sheet.taker", takers))
    return controls.select("To", choices, Binding("input", "sheet.taker"), ControlState(""))
