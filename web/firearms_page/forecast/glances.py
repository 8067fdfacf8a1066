"""A glance is a forecast in a line or two, as beside an encounter or under the board."""

from collections.abc import Iterable, Sequence
from math import ceil

import htpy as h

from firearms_core.forecasting import Forecast, wording
from firearms_core.text import counted

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button, sentence
from . import BOARD, Sums
from .runs import FIRST, ROUGH, SHARP, Run, sharpened
from .subjects import Subject, subject_of
from .supposition import AS_IT_IS

PENDING = "…"
_ROUGH_STEP = 5
_COMPARED = Binding("input", "forecast.compared")


def rough(share: float) -> str:
    """A glance rests on fewer fights, so it is given to the nearest five points."""
    points = _ROUGH_STEP * round(100 * share / _ROUGH_STEP)
    return {0: f"<{_ROUGH_STEP}%", 100: f">{100 - _ROUGH_STEP}%"}.get(points, f"{points}%")


def risk(figures: Forecast | None) -> str:
    return wording.chance(figures, figures.p_new_down) if figures else PENDING


def _margin(figures: Forecast | None) -> str:
    """The text is short enough for one line of a phone."""
    if not figures:
        return PENDING
    return f"±{counted(ceil(100 * figures.margin), 'point')}, from {figures.fights:,} fights."


def meter(figures: Forecast | None) -> h.Element:
    """The darker part is the chance that the whole party falls."""
    shares = (figures.p_new_down, figures.p_loss) if figures else (0, 0)
    return h.span(".risk-meter", aria_hidden="true")[
        (h.i(style=f"width:{share:.0%}") for share in shares)
    ]


def of_encounter(now: Situation, number: int) -> h.Element:
    subject = subject_of(now.session, number)
    run = subject.begun()
    figures = run.known(ROUGH) if run else None
    who = _who(subject)
    label: h.Node = f"{who} drops in {PENDING}"
    if run and run.fault:
        label = "No forecast yet: see why"
    elif figures:
        figure = rough(figures.p_new_down)
        label = [f"{who} drops in {'about ' * figure[0].isdigit()}", h.b[figure]]
    return button(
        [
            meter(figures),
            h.span[h.span(".visually-hidden")[f"Forecast of {subject.name}: "], label],
        ],
        "dialog",
        f"forecast:{number}",
        "plain risk",
        id=f"risk-{number}",
    )


def encounters_work(now: Situation, numbers: Sequence[int]) -> Sums:
    return _by_stages([subject_of(now.session, number) for number in numbers], (FIRST, ROUGH))


def of_the_board(now: Situation) -> h.Node:
    subject = subject_of(now.session, BOARD)
    run = subject.run()
    if run.fault:
        return why_not(run)
    figures, ganging = run.known(), subject.run(gangs_up=True).known()
    is_rested = subject.is_rested and subject.can_rest
    return [
        meter(figures),
        h.div(".verdict")[
            h.p("#board-forecast", data_fights=figures.fights if figures else None)[
                "Once rested: " * is_rested,
                wording.summary(figures) if figures else "Playing it out…",
            ],
            h.p(".hint")[
                f"If the foes gang up, someone drops in {risk(ganging)}. {_margin(figures)}"
            ],
        ],
        button("Each character, and changes to try", "dialog", f"forecast:{BOARD}"),
    ]


def board_work(now: Situation, is_first: bool) -> Sums:
    subject = subject_of(now.session, BOARD)
    for stage in (FIRST,) if is_first else (ROUGH, SHARP):
        yield from sharpened((subject.run(), subject.run(gangs_up=True)), stage)


def why_not(run: Run) -> h.Node:
    return h.p("#no-forecast.caution")[sentence(run.fault.reason)] if run.fault else None


def by_book_and_house(now: Situation, numbers: Sequence[int]) -> h.Element:
    names = _names(now, numbers)
    house = _compared(now, numbers)

    def cell(label: str, subject: Subject) -> h.Element:
        run = subject.run()
        figure = "–" if run.fault else risk(run.known())
        return h.span(id=f"risk-by-the-{label.lower()}")[h.small[label], " ", h.b[figure]]

    chosen = str(house.number)
    known = house.run().known()
    return h.div("#book-and-house-risk")[
        controls.select(
            f"{_who(house)} drops in",
            controls.options(names.items(), chosen),
            _COMPARED,
            ControlState(chosen),
        ),
        cell("Book", house.by_the_book),
        cell("House", house),
        why_not(house.run()) or h.p(".hint")[_margin(known)],
    ]


def book_and_house_work(now: Situation, numbers: Sequence[int]) -> Sums:
    house = _compared(now, numbers)
    return _by_stages([house, house.by_the_book], (FIRST, ROUGH, SHARP))


def _who(subject: Subject) -> str:
    is_under_way = subject.number == BOARD and subject.campaign.fight.round
    return "Rested, someone" if subject.is_rested and not is_under_way else "Someone"


def _names(now: Situation, numbers: Sequence[int]) -> dict[str, str]:
    return {str(number): subject_of(now.session, number).name for number in numbers}


def _compared(now: Situation, numbers: Sequence[int]) -> Subject:
    chosen = controls.chosen(now.view, _COMPARED.arg, _names(now, numbers))
    return subject_of(now.session, int(chosen))


def _by_stages(subjects: Sequence[Subject], stages: Iterable[int]) -> Sums:
    for stage in stages:
        for subject in subjects:
            yield from subject.work(AS_IT_IS, False, stage)
