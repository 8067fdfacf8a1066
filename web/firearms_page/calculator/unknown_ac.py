"""While the AC is unknown, the answer says how to read a roll, and what has been learnt."""

from collections.abc import Iterator

import htpy as h

from firearms_core.engine import breakdown
from firearms_core.fight import learning
from firearms_core.scenario import FigureRange, OddsRanges, one_of
from firearms_core.schema import UnknownAC

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button
from ..widgets.figures import NAMES


def figures(now: Situation, ranges: OddsRanges) -> h.Node:
    """A range stands only once something is known, as 5% to 95% would tell nobody anything."""
    assert now.plan
    known, notes = ranges.targets[0], breakdown.reminders(now.plan)
    names = [name for name in NAMES if name != "p_drop" or now.plan.hit_points[0] is not None]
    if is_blank := _is_blank(now, 0):
        notes.insert(0, "AC unknown")
    return [
        not is_blank
        and h.div(".figures.ranges")[
            (
                h.div(".figure")[_range(name, known.get(name)), " ", h.small[NAMES[name]]]
                for name in names
            )
        ],
        h.p("#reminders", class_=is_blank and "alone")[
            ([h.span[controls.sentence(note), "."], " "] for note in notes)
        ],
    ]


def own_results(now: Situation, ranges: OddsRanges) -> Iterator[h.Node]:
    slots = range(len(ranges.targets))
    if len(slots) > 1 and not all(_is_blank(now, slot) for slot in slots):
        rows = (
            h.tr[
                h.th(scope="row")[now.target_names[slot]],
                (h.td[_cell(now, slot, ranges.targets[slot].get(name))] for name in NAMES),
            ]
            for slot in slots
        )
        yield controls.table("Each target's odds", ["Target", *NAMES.values()], rows)
    is_blank = any(_is_blank(now, slot) for slot in slots)
    varied = {chance.variant_of for chance, _ in ranges.chances}
    shown = [
        h.li[_range(chance.name, span), f" {chance.label}"]
        for chance, span in ranges.chances
        if chance.can_arise and chance.name not in varied and span.high.low
        if not is_blank or span.low.low == span.high.low
    ]
    yield bool(shown) and h.ul(".chances")[shown]
    if now.plan and now.plan.unfired:
        yield h.p(".caution")[breakdown.unfired_text(now.plan.unfired)]


def learnt(now: Situation) -> Iterator[h.Node]:
    for number, target in zip(now.target_ids, now.targets, strict=True):
        if not learning.is_known_of(now.fight, target) or now.fight.answers is not None:
            continue
        damage = learning.damage_so_far(target)
        facts = [
            h.b[f"AC {learning.own_ac(now.fight, target)}"],
            damage > 0 and [", ", h.b[f"{damage:,} damage"], " so far"],
        ]
        forget = button("New foe", "new-foe", str(number), disabled=now.session.is_frozen)
        yield h.p(".offer.quietly.learnt")[h.span[f"{target.name}: ", facts], forget]


def toggle(now: Situation, arg: str, slot: int) -> h.Element:
    is_unknown = isinstance(one_of(now.form.ac, slot), UnknownAC)
    return button(
        ["AC ", h.br, "?"],
        "field",
        arg,
        "toggle",
        value="" if is_unknown else "?",
        aria_label="AC unknown",
        aria_pressed=str(is_unknown).lower(),
        disabled=now.session.is_locked("ac"),
    )


def _is_blank(now: Situation, slot: int) -> bool:
    ac = one_of(now.form.ac, slot)
    return isinstance(ac, UnknownAC) and ac.is_blank


def _range(name: str, span: FigureRange | None) -> h.Element:
    return h.span(data_result=name, class_=not span and "withdrawn")[span.text if span else "…"]


def _cell(now: Situation, slot: int, span: FigureRange | None) -> str:
    return span.text if span and not _is_blank(now, slot) else "–"
