"""These regions show the last roll's dice, the question that a roll waits on, and the log."""

from collections.abc import Iterator, Sequence

import htpy as h

from firearms_core.engine import LogLine
from firearms_core.fight import firing

from ..shell.events import EVERY_DIE
from ..shell.session import Mode
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button
from ..widgets.keypad import keypad
from ..widgets.names import unbroken
from . import amending
from .rolling import ENTRY, TACTICS

_ANSWERS = ("enter-dice:", "key:", "choose:")


def last_roll(now: Situation) -> h.Node:
    if asked := firing.question(now.fight):
        return [_question(now, asked), _throws(asked.told)]
    lines = now.fight.last_roll
    totals = h.span(".totals")[(h.span[_totalled(each)] for each in lines if each.tone == "total")]
    if not lines:
        return None
    roll = now.session.state.last_roll()
    is_fired = now.fight.record.is_fired
    opener = roll is not None and not is_fired and amending.opener(now)
    return [
        controls.fold(now.view, EVERY_DIE, totals, _throws(lines, opener)),
        roll is not None and amending.panel(now, roll),
    ]


def _throws(lines: Sequence[LogLine], aside: h.Node = None) -> h.Element:
    opening, *rest = lines
    groups: list[list[LogLine]] = []
    for line in rest:
        if line.tone == "detail" and groups:
            groups[-1].append(line)
        elif line.tone != "total":
            groups.append([line])
    return h.div(".throws", role="region", aria_label="Every die", tabindex="0")[
        h.p(".opening")[h.span[opening.lead], aside],
        h.ol[(h.li(class_=group[0].tone or None)[map(_line, group)] for group in groups)],
    ]


def _totalled(line: LogLine) -> h.Node:
    return [f"{line.lead}: ", h.b[line.outcome], " "] if line.outcome else line.lead


def _line(line: LogLine) -> h.Element:
    dice = (
        h.span(class_=["die", f"d{sides}"], title=f"d{sides}" if sides else None)[face]
        for sides, face in line.dice
    )
    return h.span(class_=["throw", line.tone == "detail" and "detail"])[
        line.lead,
        " ",
        ([die, " "] for die in dice),
        line.sums,
        " ",
        line.outcome and h.b[line.outcome],
        " ",
    ]


def _question(now: Situation, asked: firing.Question) -> h.Element:
    refusal = now.view.refusal
    error = refusal.reason if refusal and refusal.key.startswith(_ANSWERS) else ""
    prompt: h.Node = unbroken(asked.prompt)
    if asked.total is not None:
        prompt = [h.b(".called")[asked.total], asked.prompt.removeprefix(str(asked.total))]
    subject = asked.subject + ". What does the game master say?" * (asked.total is not None)
    cancel = button("Stop here" if now.fight.playing else "Cancel", "cancel")
    needs = {"data-needs": TACTICS if now.fight.playing else None}
    return h.fieldset("#question", needs, disabled=now.session.mode is Mode.WATCHING)[
        h.legend[subject and h.small[subject, " "], prompt],
        [
            _ask_dice(now, asked, error),
            h.div(".row")[button("Throw the rest for me", "throw-rest"), cancel],
        ]
        if asked.dice
        else h.div(class_=["row", asked.total is not None and "verdicts"])[
            _ask_choice(asked, error), cancel
        ],
    ]


def _ask_dice(now: Situation, asked: firing.Question, error: str) -> Iterator[h.Node]:
    assert asked.dice
    binding, state = controls.held(now.view, ENTRY, error=error)
    is_total = now.session.state.calls_totals and asked.bonus is not None
    label = f"Your {asked.dice}" + ": sum or faces" * (asked.dice.count > 1)
    if is_total:
        label = f"Your total, {asked.dice.plus(asked.bonus or 0)}"
    pairs = {"dice": "Dice" if asked.dice.count > 1 else "Die", "total": "Total"}.items()
    given = ControlState("total" if is_total else "dice")
    yield h.div(".entry")[
        controls.text_box(
            label, binding, state, inputmode="none", data_first=True, data_enter="enter-dice"
        ),
        asked.bonus is not None
        and controls.chips("What you enter", pairs, Binding("calls-totals"), given, hidden=True),
    ]
    yield keypad("key", "enter-dice")


def _ask_choice(asked: firing.Question, error: str) -> Iterator[h.Node]:
    for number, (answer, label) in enumerate(asked.choices):
        yield button(label, "choose", answer, "choice", data_first=number == 0)
    yield error and h.p(".error", role="alert")[controls.sentence(error)]
