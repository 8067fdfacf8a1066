"""The last roll can take a bonus that came late, or what else befell an action that was Fired."""

from collections.abc import Callable, Iterator

import htpy as h

from firearms_core.fight import RollRecord
from firearms_core.fight.amending import LastRoll
from firearms_core.text import signed

from ..shell.actions import Kind, action
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls, keypad
from ..widgets.controls import button
from . import rolling

_AMOUNTS = (-2, -1, 1, 2, 3, 4, 5, 6)
_WHAT = {"to-hit": "To hit", "damage": "Damage"}
_OPEN = "amend.open"
_DEALT = "amend.dealt"
_MOST_CHIPS = 5


def opener(now: Situation, label: str = "Amend", style: str = "quiet") -> h.Element:
    is_open = _is_open(now)
    value, expanded = "" if is_open else "yes", str(is_open).lower()
    return button(label, "show-amending", "", style, value=value, aria_expanded=expanded)


def panel(now: Situation, roll: LastRoll) -> h.Node:
    if roll.record.is_fired:
        buttons = h.div(".toggles")[opener(now, "Damage dealt", "toggle"), _after_fired(roll)]
        return _group(now, buttons, _is_open(now) and _ask_damage(now, roll))
    if not _is_open(now):
        return None
    amounts = (button(signed(n).replace("-", "−"), "amend", str(n)) for n in _AMOUNTS)
    return _group(
        now,
        controls.switch(now.view, "What to amend", "amend.what", _WHAT, hidden=True)[1],
        len(roll.played.totals) > 1 and _which(now, _shots(roll)),
        h.div(".amounts")[amounts],
        roll.has_verdicts and button("Change what the game master said", "ask-again"),
    )


def _is_open(now: Situation) -> bool:
    return now.view.inputs.get(_OPEN) == "yes"


def _group(now: Situation, *body: h.Node) -> h.Element:
    return h.fieldset("#amending", aria_label="Amend the roll", disabled=now.session.is_frozen)[
        body
    ]


def _shots(roll: LastRoll) -> dict[str, str]:
    return {"0": "All", **{str(n): f"Shot {n}" for n in range(1, len(roll.played.totals) + 1)}}


def _which(now: Situation, shots: dict[str, str]) -> h.Node:
    if len(shots) <= _MOST_CHIPS:
        return controls.switch(now.view, "Which roll", "amend.shot", shots, hidden=True)[1]
    choices = controls.options(shots.items(), controls.chosen(now.view, "amend.shot", shots))
    return controls.select("Which roll", choices, *controls.held(now.view, "amend.shot"))


def _ask_damage(now: Situation, roll: LastRoll) -> h.Node:
    refusal = now.view.refusal_of("dealt:")
    binding, state = controls.held(now.view, _DEALT, error=refusal.reason if refusal else "")
    label = f"Damage to {now.fight.creatures[roll.as_declared().target].name}, in all"
    box = controls.text_box(label, binding, state, inputmode="none", data_enter="dealt")
    return [box, keypad.keypad("dealt-key", "dealt")]


def _after_fired(roll: LastRoll) -> Iterator[h.Element]:
    whole, record = roll.as_declared(), roll.record

    def toggle(label: str, name: str, arg: str, is_on: bool) -> h.Element:
        return button(label, name, arg, "toggle", aria_pressed=str(is_on).lower())

    for made in range(1, len(whole.attacks)):
        yield toggle(
            f"Stopped after attack {made}", "stop-after", str(made), record.attacks == made
        )
    stoppages = [whole.stoppage.condition] if whole.stoppage else []
    for name in dict.fromkeys(
        [*stoppages, *(f for each in whole.follow_ups for f in each.failures)]
    ):
        yield toggle(controls.sentence(name), "mishap", name, name in record.mishaps)


def _amend(session: Session, change: Callable[[LastRoll], RollRecord]) -> None:
    if (roll := session.state.last_roll()) is None or (record := change(roll)) == roll.record:
        return
    amended = session.editing.after(roll.amended(record, rolling.own_dice(session)))
    session.keep(session.state.amended(session.embedding.held(amended)))
    rolling.bring_into_view(session, was_waiting=False)


@action("show-amending", changes_state=False)
def show_amending(session: Session, event: Event) -> None:
    session.view.inputs[_OPEN] = event.value
    session.view.effects.append({"reveal": "#last-roll"})


@action("amend", exists=lambda session, event: event.arg in map(str, _AMOUNTS))
def add_bonus(session: Session, event: Event) -> None:
    def change(roll: LastRoll) -> RollRecord:
        shot = int(controls.chosen(session.view, "amend.shot", _shots(roll)))
        to_damage = controls.chosen(session.view, "amend.what", _WHAT) == "damage"
        return roll.with_bonus(int(event.arg), shot or None, to_damage=to_damage)

    _amend(session, change)


@action("dealt-key", Kind.REPEATS, changes_state=False)
def press_key(session: Session, event: Event) -> None:
    session.view.inputs[_DEALT] = keypad.pressed(session.view.inputs.get(_DEALT, ""), event.value)


@action("dealt")
def note_damage(session: Session, event: Event) -> None:
    if typed := session.view.entered(_DEALT):
        _amend(session, lambda roll: roll.with_damage_dealt(typed))
    session.view.forget("amend.")


@action("ask-again")
def ask_again(session: Session, event: Event) -> None:
    _amend(session, LastRoll.without_verdicts)


@action("stop-after", exists=lambda session, event: event.arg.isdecimal())
def stop_after(session: Session, event: Event) -> None:
    _amend(session, lambda roll: roll.stopping_after(int(event.arg)))


@action("mishap")
def mishap(session: Session, event: Event) -> None:
    _amend(session, lambda roll: roll.with_mishap(event.arg))
