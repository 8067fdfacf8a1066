"""Where there is no plan, every option is shown side by side, with the verdict."""

from collections.abc import Iterator, Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from firearms_core.advice import TOTALS, Comparison, OptionRow, pin_details
from firearms_core.engine import SIGNS, Figure, Plan, Work
from firearms_core.fight import targeting
from firearms_core.form import has_other_rules
from firearms_core.text import counted, signed

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, button
from ..widgets.figures import cell

_HEADERS = {"p_hit": "Hit", "mean_damage": "Mean", "p_drop": "Drop"}
_COUNTED_HEADERS = {"p_hit": "Targets hit", "mean_damage": "Total damage", "p_drop": "Dropped"}


def side_by_side(now: Situation, comparison: Comparison) -> Work[h.Node]:
    rows = [row for row in comparison.options if is_unfolded(now) or not folds(comparison, row)]
    rows += comparison.pins
    headers = {
        name: header
        for name, header in (_COUNTED_HEADERS if rows[0].counts else _HEADERS).items()
        if any(name in row.figures for row in rows)
    }
    spends = any(row.rounds for row in rows)
    columns = {
        c.name: c.column for row in rows for c in row.own_chances if c.column and c.can_arise
    }
    is_at_an_ally, body = bool(targeting.allies_aimed_at(now.fight)), []
    for row in rows:
        chances = {name: Figure(value) for name, value in row.chances}
        # The figures come before the long to-hit line, so that a phone shows them unscrolled.
        cells: list[h.Node] = [
            (cell(TOTALS[name] if row.counts else name, row.figures.get(name)) for name in headers),
            spends and h.td(data_figure="rounds")[row.rounds],
            spends and cell("damage_per_round", row.figures.get("damage_per_round")),
            (cell(name, chances.get(name)) for name in columns),
            h.td(".line")[_to_hit(row.scenario.plan), (SIGNS[mark] for mark in _marks([row]))],
        ]
        marks = [] if is_at_an_ally else comparison.verdict.marks(row)
        body.append(option_row(now, comparison, row, cells, marks))
        yield
    noun = rows[0].scenario.round_name
    head = [
        "Option",
        *headers.values(),
        *[f"{noun.title()}s", f"Per {noun}"] * spends,
        *columns.values(),
    ]
    return [
        not is_at_an_ally and h.p("#verdict")[comparison.verdict.sentence],
        controls.table("Options", [*head, "To hit"], body, "options"),
        _footnotes(rows),
        buttons(now, sum(folds(comparison, row) for row in comparison.options)),
    ]


def is_unfolded(now: Situation) -> bool:
    return now.view.inputs.get("options.all") == "yes"


def unavailable(now: Situation) -> h.Node:
    advice = "Put the field right" if now.mistake else "Reload"
    pins = len(now.pins)
    kept = f" Your {counted(pins, 'pin')} will be here." if pins else ""
    return h.p(".withdrawn")[f"{advice} to compare the options.{kept}"]


def _to_hit(plan: Plan) -> h.Node:
    """A long line breaks only between attacks."""
    attacks = ["/".join(signed(shot.to_hit) for shot in each.shots) for each in plan.attacks]
    return [[h.span[f"{text}/"], h.wbr] for text in attacks[:-1]], h.span[attacks[-1]]


def folds(comparison: Comparison, row: OptionRow) -> bool:
    """Options that are fired for effect come in a long run, of which only the best stands out."""
    is_winner = any(row is winner for winner in comparison.verdict.winners.values())
    return row.folded or (row.option.for_effect and not (row.present or is_winner))


def _marks(rows: Sequence[OptionRow]) -> list[str]:
    """The marks say what in these rows' rolls is not the book's."""
    shots = (shot for row in rows for shot in row.scenario.plan.shots)
    parts = (part for shot in shots for part in (*shot.terms, shot.burst, shot.critical))
    found = {part.mark for part in parts if part}
    return [mark for mark in SIGNS if mark in found]


def _footnotes(rows: Sequence[OptionRow]) -> Iterator[h.Element]:
    if rows[0].counts:
        yield h.p(".footnote")["Hits, damage and drops are means, with every target counted."]
    elif any(row.counts for row in rows):
        yield h.p(".footnote")["A pin with several targets gives the mean number hit and dropped."]
    waiting = next((row for row in rows if row.way.costs_turn), None)
    if waiting and waiting.scenario.range != waiting.way.declared.range:
        then = waiting.scenario.shown("range")
        yield h.p(".footnote")[f"What costs a turn is fired on the next, at {then}."]
    for mark in _marks(rows):
        yield h.p(".house")[f"{SIGNS[mark]} includes a {mark}"]


def choosing(row: OptionRow) -> Binding:
    return Binding("option", row.option.label)


def option_row(
    now: Situation, comparison: Comparison, row: OptionRow, cells: h.Node, marks: Sequence[str]
) -> Markup:
    needed, frozen = row.option.preparation, now.session.is_frozen
    pin = next((at for at, each in enumerate(comparison.pins) if each is row), None)
    binding = choosing(row) if pin is None else Binding("use-pin", str(pin))
    beside: list[h.Node] = [
        [h.span(".mark")[mark] for mark in marks],
        needed is not None
        and h.span(".mark.cost")[
            "costs a turn" if row.way.costs_turn else f"already {needed.name}"
        ],
        row.pinned
        and has_other_rules(row.scenario, now.form)
        and h.span(".mark.cost")["other house rules"],
        row.pinned and button("Unpin", "unpin", binding.arg, "plain aside", disabled=frozen),
        row.pinned and _unsaid(now, row),
    ]
    return tappable_row(now, row.option.label, binding, row, beside, cells)


def tappable_row(
    now: Situation, label: str, binding: Binding, row: OptionRow, beside: h.Node, cells: h.Node
) -> Markup:
    """The whole row is the target of a tap; its button is there for the keyboard."""
    frozen = now.session.is_frozen
    pressed = None if row.pinned else "true" if row.present else "false"
    name = button(
        label, binding.action, binding.arg, "plain", aria_pressed=pressed, disabled=frozen
    )
    attributes: dict[str, Any] = {} if frozen else binding.attributes()
    style = [row.present and "present", row.pinned and "pinned"]
    head = h.th(scope="row")[h.div[name, beside]]
    return controls.markup(h.tr(attributes, class_=style)[head, cells])


def _unsaid(now: Situation, row: OptionRow) -> h.Node:
    """It says what else is different in a pin, where its name had no room."""
    details = pin_details(row.scenario, now.scenario or now.form)
    unsaid = [detail for detail in details if detail.lower() not in row.option.label.lower()]
    return bool(unsaid) and h.small[", ".join(unsaid)]


def buttons(now: Situation, folded: int, can_pin: bool = True) -> h.Node:
    is_open, refusal = is_unfolded(now), now.view.refusal_of("pin:")
    label = f"{'Hide' if is_open else 'Show'} {counted(folded, 'other option')}"
    is_off = now.session.is_frozen or not can_pin
    return h.div(".row")[
        button("Pin this scenario", "pin", id="pin-button", disabled=is_off),
        folded > 0 and button(label, "input", "options.all", value="no" if is_open else "yes"),
        refusal is not None and h.p(".caution", role="alert")[controls.sentence(refusal.reason)],
    ]
