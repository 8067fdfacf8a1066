"""Initiative is typed down one list as the players call it out."""

from dataclasses import replace

import htpy as h

from firearms_core.fight import groups, initiative
from firearms_core.text import signed

from ..shell.actions import action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, applied, button
from ..widgets.dialog_parts import editable, outcome


def _rows(session: Session) -> dict[int, list[int]]:
    """Each row is known by its first creature."""
    lots = initiative.rolling_together(session.fight, session.state.copies_share_initiative)
    return {numbers[0]: numbers for numbers in lots}


def _box(number: int) -> Binding:
    return Binding("called-initiative", str(number))


def on_opening(session: Session) -> None:
    if rows := _rows(session):
        session.view.focus(f"#{_box(next(iter(rows))).id}")


@action("called-initiative", exists=arg_in(_rows))
def set_called(session: Session, event: Event) -> None:
    numbers, result = _rows(session)[int(event.arg)], initiative.RESULT.read(event.value)
    step(session, "Change Initiative", initiative.called(session.fight, numbers, result), event)


@action("reroll", exists=lambda session, event: session.fight.round > 0)
def reroll(session: Session, event: Event) -> None:
    shares = session.state.copies_share_initiative
    step(session, "Reroll initiative", initiative.reroll(session.fight, session.source, shares))
    session.view.report = ""


@action("copies-share")
def share_initiative(session: Session, event: Event) -> None:
    session.keep(replace(session.state, copies_share_initiative=event.value == "yes"))


def draw(now: Situation) -> h.Node:
    fight, shares = now.fight, ControlState("yes" * now.session.state.copies_share_initiative)
    lead = "Type each total as it is called." + " The rest are rolled." * (not fight.round)
    body = [
        h.p(".hint")[lead],
        h.div(".initiatives", data_enter_moves_on=True)[
            (_row(now, numbers) for numbers in _rows(now.session).values())
        ],
        h.div(".row")[
            button("Reroll initiative", "reroll")
            if fight.round
            else button("Start fight", "start-fight", style="loud"),
            controls.checkbox("Copies share initiative", Binding("copies-share"), shares),
        ],
        not fight.round and outcome(now.view, "start-fight"),
    ]
    return editable(now, body)


def _row(now: Situation, numbers: list[int]) -> h.Element:
    creatures, binding = [now.fight.creatures[n] for n in numbers], _box(numbers[0])
    result, *others = {creature.in_fight.initiative for creature in creatures}
    text = "" if others or result is None else str(result)
    blank = "mixed" if others else f"d20{signed(creatures[0].initiative_bonus)}"
    state = applied(now.view, binding, text, placeholder=text or blank)
    return controls.text_box(
        groups.named(creatures), binding, state, inputmode="numeric", enterkeyhint="next"
    )
