"""While the AC is unknown, the advice is the best way to fire over each stretch of it."""

import htpy as h

from firearms_core.advice import BestByAC
from firearms_core.fight import targeting

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button

_HEADERS = {"p_hit": "Hit", "mean_damage": "Mean", "p_drop": "Drop"}
_COUNTED_HEADERS = {"p_hit": "Targets hit", "mean_damage": "Total damage", "p_drop": "Dropped"}


def side_by_side(now: Situation, best: BestByAC) -> h.Node:
    headers = _COUNTED_HEADERS if now.form.target_count > 1 else _HEADERS
    names = [name for name in headers if name in best.stretches[0].figures]
    rows = (
        h.tr(class_=each.way.present and "present")[
            h.th(scope="row")[
                button(
                    each.way.option.label,
                    "option",
                    each.way.option.label,
                    "plain",
                    aria_pressed=str(each.way.present).lower(),
                    disabled=now.session.is_frozen,
                )
            ],
            h.td["any" if each.ac.is_blank else str(each.ac)],
            (h.td[each.figures[name].text] for name in names),
        ]
        for each in best.stretches
    )
    return [
        not targeting.allies_aimed_at(now.fight) and h.p("#verdict")[best.sentence],
        controls.table(
            "Options", ["Best option", "At AC", *map(headers.get, names)], rows, "options"
        ),
    ]


def short(now: Situation, best: BestByAC | None) -> h.Node:
    """The card has this advice only once there is a choice, and something to make it by."""
    if best is None or best.has_no_lead or targeting.allies_aimed_at(now.fight):
        return None
    return h.p("#best-by-ac")[best.sentence]
