"""A change on a sheet is for one creature, or for it and its copies."""

from collections.abc import Callable

import htpy as h

from firearms_core.combat import Side
from firearms_core.fight import Fight, groups

from ..shell.session import Session
from ..widgets import controls
from ..widgets.controls import Binding, ControlState
from .cast import cast

_KEY = "sheet.scope."


def _binding(fight: Fight, number: int) -> Binding:
    return Binding("input", f"{_KEY}{'in-play' if fight.round else 'set-up'}.{number}")


def _alike(fight: Fight, number: int) -> list[int]:
    """The fallen are left out, or a change of hit points would raise them."""
    return [n for n in groups.of(fight, number) if n == number or not fight.creatures[n].is_down]


def edited(session: Session, number: int) -> list[int]:
    """Before a fight, the sheet of a group's first foe is for them all unless asked otherwise."""
    fight = cast(session)
    alike = _alike(fight, number)
    is_own = fight.round or fight.creatures[number].side is Side.PARTY or number != alike[0]
    chosen = session.view.entered(_binding(fight, number).arg, "one" if is_own else "all")
    return alike if chosen == "all" else [number]


def for_each(session: Session, number: int, change: Callable[[Fight, int], Fight]) -> Fight:
    fight = cast(session)
    for each in edited(session, number):
        fight = change(fight, each)
    return fight


def hold(session: Session, number: int) -> None:
    """The choice stands through a change that would alter its default."""
    key = _binding(cast(session), number).arg
    session.view.inputs[key] = "all" if len(edited(session, number)) > 1 else "one"


def forget(session: Session) -> None:
    session.view.forget(_KEY)


def draw(session: Session, number: int) -> h.Node:
    fight = cast(session)
    if (count := len(_alike(fight, number))) == 1:
        return None
    labels = {"all": f"All {count} alike", "one": f"Only {fight.creatures[number].name}"}
    chosen = "all" if len(edited(session, number)) > 1 else "one"
    chips = controls.chips(
        "Change", labels.items(), _binding(fight, number), ControlState(chosen), True
    )
    return h.div(".scope.abreast")[chips]
