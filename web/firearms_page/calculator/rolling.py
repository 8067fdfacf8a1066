"""These actions roll, with the page's dice or real ones, and take moves back."""

from dataclasses import replace

from firearms_core.campaigns import history
from firearms_core.combat import sides
from firearms_core.engine import DiceSource
from firearms_core.fight import Fight, firing

from ..shell.actions import Kind, action, step
from ..shell.events import Event
from ..shell.session import Session
from ..widgets import keypad

ENTRY = "roll.dice"
TACTICS = "tactics"
"""Playing a turn needs this bundle."""


def _is_rolling(session: Session, event: Event) -> bool:
    return session.fight.answers is not None


@action("roll")
def roll(session: Session, event: Event) -> None:
    session.editing.next_shot()
    show(session, firing.begin(session.fight, own_dice(session)))


@action("fired", mid_roll=True)
def fired(session: Session, event: Event) -> None:
    session.editing.next_shot()
    show(session, firing.fired(session.fight, session.adviser(session)))


@action("enter-dice", exists=_is_rolling, mid_roll=True)
def enter_dice(session: Session, event: Event) -> None:
    # Whoever presses Enter after every number finds that the keypad has moved on already.
    if session.view.entered(ENTRY):
        session.view.focus("#question input[type=text]")
        _enter(session, _with_the_entry(session))


@action("key", Kind.REPEATS, exists=_is_rolling, mid_roll=True)
def press_key(session: Session, event: Event) -> None:
    """A whole number moves on by itself, but only to more dice: the keys never vanish unasked."""
    view, asked = session.view, firing.question(session.fight)
    if asked is None or asked.dice is None:
        return
    view.inputs[ENTRY] = text = keypad.pressed(view.inputs.get(ENTRY, ""), event.value)
    is_total = session.state.calls_totals and asked.bonus is not None
    highest = max([*asked.totals[-1:], *[asked.dice.highest] * (not is_total)])
    if (is_total or asked.dice.count == 1) and keypad.is_complete(text, highest):
        entered = _with_the_entry(session)
        if (following := firing.question(entered)) and following.dice:
            _enter(session, entered)


def _with_the_entry(session: Session) -> Fight:
    return firing.enter_dice(
        session.fight,
        session.view.entered(ENTRY),
        session.adviser(session),
        _dice_for_others(session),
        as_total=session.state.calls_totals,
    )


def _enter(session: Session, entered: Fight) -> None:
    """Whoever gives a total that no die shows will give the next 15 as a total too."""
    asked, text = firing.question(session.fight), session.view.entered(ENTRY)
    if asked and asked.is_attack and not session.state.calls_totals:
        is_total = firing.called_total(firing.read_entry(asked, text)) is not None
        session.state = replace(session.state, calls_totals=is_total)
    show(session, entered)


@action("calls-totals", mid_roll=True)
def call_totals(session: Session, event: Event) -> None:
    session.keep(replace(session.state, calls_totals=event.value == "total"))


@action("choose", exists=_is_rolling, mid_roll=True)
def choose(session: Session, event: Event) -> None:
    if session.fight.playing:
        from firearms_core.fight import autoplay

        chosen = firing.choose(session.fight, event.arg, session.source)
        show(session, autoplay.carry_on(chosen, session.source))
        session.view.report = ""
        return
    show(
        session,
        firing.choose(session.fight, event.arg, own_dice(session), session.adviser(session)),
    )


@action("throw-rest", exists=_is_rolling, mid_roll=True)
def throw_rest(session: Session, event: Event) -> None:
    show(session, firing.carry_on(session.fight, session.source, session.adviser(session)))


@action("cancel", exists=_is_rolling, mid_roll=True)
def cancel(session: Session, event: Event) -> None:
    was_amending, was_playing = session.fight.amendment is not None, session.fight.playing
    session.keep(session.state.without_the_roll())
    session.view.report = (
        "The roll stands as it was." if was_amending else "Roll cancelled. Nothing was spent."
    )
    if was_playing:
        session.view.report = "Stopped before that attack. The log has the earlier ones."
    bring_into_view(session, was_waiting=True)


@action("real-dice", mid_roll=True)
def use_real_dice(session: Session, event: Event) -> None:
    state, is_on = session.state, event.value == "yes"
    is_for_party = event.arg == "party"
    session.keep(
        replace(state, real_dice_for_party=is_on)
        if is_for_party
        else replace(state, real_dice=is_on)
    )


@action("undo-that", exists=lambda session, event: bool(session.view.undoable))
@action("undo", Kind.REPEATS, mid_roll=True)
def undo(session: Session, event: Event) -> None:
    pick = _picker(event)
    label = "" if session.is_frozen and not session.fight.playing else session.state.to_undo(pick)
    session.keep(session.state.undo(pick))
    session.view.forget("roll.")
    if label and session.fight.answers is None:
        session.view.report = f"Undone: {label}."


@action("redo", Kind.REPEATS, mid_roll=True)
def redo(session: Session, event: Event) -> None:
    label = session.state.to_redo(pick := _picker(event))
    session.keep(session.state.redo(pick))
    session.view.report = label and f"Redone: {label}."


def _picker(event: Event) -> history.Picker:
    """Each button acts on what is on screen beside it."""
    if event.action == "undo-that":
        return history.of_any
    return history.of_the_list if event.arg == "campaigns" else history.of_the_fight


def can_be_played(fight: Fight) -> bool:
    """The tactics have something to do for the creature in the form."""
    is_in_turn = fight.round > 0 and not fight.is_out_of_turn and not fight.shooter.is_down
    return is_in_turn and sides.has_both_standing(fight)


def own_dice(session: Session) -> DiceSource | None:
    return _dice_for_others(session) if session.state.real_dice else session.source


def _dice_for_others(session: Session) -> DiceSource | None:
    return firing.ForAllButTheParty(session.source) if session.state.real_dice_for_party else None


def show(session: Session, fight: Fight) -> None:
    """A roll that has got this far is kept, and its dice or its question come into view."""
    was_waiting = session.fight.answers is not None
    if session.fight.amendment is None:
        session.view.forget("amend.")
    step(session, f"{session.fight.shooter.name} attacks", fight)
    bring_into_view(session, was_waiting)


def bring_into_view(session: Session, was_waiting: bool) -> None:
    session.view.forget("roll.")
    if session.fight.answers is not None:
        session.view.focus("#question [data-first]")
    elif was_waiting:
        session.view.focus("#roll-button")
    # A long roll would scroll one's own character away. Its total stands just beneath that.
    result = "#own-character" if session.state.campaign.shows_own_character else "#last-roll"
    session.view.effects.append(
        {"reveal": "#question" if session.fight.answers is not None else result}
    )
