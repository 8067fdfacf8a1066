"""Several dialogs use these pieces."""

from collections.abc import Iterable

import htpy as h

from firearms_core.campaigns import history
from firearms_core.errors import InputError
from firearms_core.schema import Unit, in_unit

from ..shell.events import View
from ..shell.session import Mode, Session
from ..shell.situation import Situation
from .controls import Binding, button, sentence
from .names import unbroken


def follow_unit(view: View, noted_as: str, distances: Iterable[str], unit: Unit) -> None:
    """If the units changed while a form was shut, its bare distances get the unit that they had.

    `noted_as` is the key of the input in which the form's unit is remembered.
    """
    symbol = view.inputs.get(noted_as, unit.symbol)
    view.inputs[noted_as] = unit.symbol
    if symbol != unit.symbol:
        typed = view.inputs.keys() & set(distances)
        view.inputs |= {key: in_unit(view.inputs[key], symbol) for key in typed}


def outcome(view: View, *actions: str) -> h.Element:
    """The outcome says what the last button did, or why one of `actions` was refused."""
    refusal = view.refusal
    is_ours = refusal is not None and refusal.key.partition(":")[0] in actions
    return h.div(role="status")[
        refusal is not None and is_ours and h.p(".caution")[sentence(refusal.reason)],
        view.report and h.p(".notice")[view.report],
    ]


def undo_offer(now: Situation) -> h.Node:
    """The page's own offer cannot be reached from inside a dialog."""
    undo = button("Undo that", "undo-that")
    return now.view.undoable and h.p("#undo-offer.offer")[h.span[now.view.undoable], undo]


def list_history(now: Situation) -> h.Node:
    """These undo and redo changes to campaigns and encounters, which the fight's Undo leaves."""
    state = now.session.state
    steps = {"Undo": state.to_undo(history.of_the_list), "Redo": state.to_redo(history.of_the_list)}
    buttons = [
        button(f"{verb}: {label}", verb.lower(), "campaigns", id=f"{verb.lower()}-list")
        for verb, label in steps.items()
        if label
    ]
    return bool(buttons) and not now.view.undoable and h.div(".row.history")[buttons]


def entry(
    element_id: str, name: str, summary: str, *buttons: h.Node, beneath: h.Node = None
) -> h.Element:
    """An entry is one row of an `.entries` list."""
    return h.li(id=element_id)[
        h.div[h.b[unbroken(name)], h.small[summary], beneath], h.span[buttons]
    ]


def editable(now: Situation, body: h.Node, *, saved: bool = False) -> h.Node:
    """`body` is disabled where this tab may not change it. No scratch changes what is `saved`."""
    session, why = now.session, ""
    if saved and session.mode is Mode.SCRATCH:
        why = "This is a scratch scenario. Go back to your fight to change what is saved."
    elif session.mode is Mode.WATCHING:
        why = "Another tab has this fight. Choose Play here to change it."
    elif session.is_frozen:
        why = "Finish or cancel the roll first."
    return [why and h.p(".caution")[why], h.fieldset(".bare", disabled=bool(why))[body]]


def check_saved(session: Session) -> None:
    if session.mode is Mode.SCRATCH:
        raise InputError("save", "go back to your fight to change what is saved.")


def copyable(label: str, text: str, rows: int, *beside: h.Node, suffix: str = "") -> h.Element:
    """Where the clipboard is blocked, Copy leaves the text selected. A second needs a `suffix`."""
    box = f"copy-text{suffix}"
    return h.div(".copyable")[
        h.label(for_=box)[label],
        h.textarea(id=box, readonly=True, rows=str(rows), spellcheck="false")[text],
        h.div(".row")[
            h.button(".loud", type="button", data_copies=box)["Copy"],
            beside,
            h.span(id=f"copy-status{suffix}", role="status"),
        ],
    ]


def file_input(label: str, action: str, accept: str, limit: int) -> h.Element:
    """The page reads one byte past `limit`: enough to refuse a huge file at once."""
    hooks = Binding(action).attributes(data_limit=str(limit))
    return h.div(".field")[
        h.label(for_=action)[label], h.input(hooks, id=action, type="file", accept=accept)
    ]
