"""The last roll, die by die; the question that a roll is waiting on; and the log."""

from collections.abc import Iterator, Sequence

import htpy as h

from firearms_core.engine import LogLine
from firearms_core.fight import firing

from ..shell.events import EVERY_DIE
from ..shell.session import Mode
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button


def last_roll(now: Situation) -> h.Node:
    if asked := firing.question(now.fight):
        return [_question(now, asked), _throws(asked.told)]
    lines = now.fight.last_roll
    totals = h.span(".totals")[(h.span[_totalled(each)] for each in lines if each.tone == "total")]
    return controls.fold(now.view, EVERY_DIE, totals, _throws(lines)) if lines else None


def _throws(lines: Sequence[LogLine]) -> h.Element:
    opening, *rest = lines
    groups: list[list[LogLine]] = []
    for line in rest:
        if line.tone == "detail" and groups:
            groups[-1].append(line)
        elif line.tone != "total":
            groups.append([line])
    return h.div(".throws", role="region", aria_label="Every die", tabindex="0")[
        h.p(".opening")[opening.lead],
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
        line.lead, " ", ([die, " "] for die in dice), line.sums, " ", h.b[line.outcome], " "
    ]


def _question(now: Situation, asked: firing.Question) -> h.Element:
    refusal = now.view.refusal
    error = refusal.reason if refusal and refusal.key.startswith(("enter-dice:", "choose:")) else ""
    controls_ = _ask_dice(now, asked, error) if asked.dice else _ask_choice(asked, error)
    return h.fieldset("#question", disabled=now.session.mode is Mode.WATCHING)[
        h.legend[asked.prompt], h.div(".row")[controls_, button("Cancel", "cancel")]
    ]


def _ask_dice(now: Situation, asked: firing.Question, error: str) -> Iterator[h.Node]:
    assert asked.dice
    binding, state = controls.held(now.view, "roll.dice", error=error)
    label = f"Your {asked.dice}" + (": the sum, or each face" if asked.dice.count > 1 else "")
    yield controls.text_box(
        label, binding, state, inputmode="numeric", data_first=True, data_enter="enter-dice"
    )
    yield button("Enter", "enter-dice", style="loud")
    yield button("Throw the rest for me", "throw-rest")


def _ask_choice(asked: firing.Question, error: str) -> Iterator[h.Node]:
    for number, (answer, label) in enumerate(asked.choices):
        yield button(label, "choose", answer, "choice", data_first=number == 0)
    yield error and h.p(".error", role="alert")[controls.sentence(error)]
