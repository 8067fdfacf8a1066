"""The strip shows where everybody stands along the line, with controls that move one."""

from collections.abc import Iterator
from math import ceil, floor

import htpy as h

from firearms_core.combat import Side, places
from firearms_core.fight import Fight, groups

from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, applied, as_number, box_text
from ..widgets.names import clipped, openings

# A label is up to a fifth of the strip wide, and leans towards its middle. Those of marks nearer
# than this share of the strip could overlap, so such marks have one between them.
_CROWDED = 0.26
_SCALE_SQUARES = 4
_ALL = "all-"


def mover(session: Session) -> int:
    """The mover is the creature chosen to be moved, or the first of the group that was."""
    return int(_choice(session).removeprefix(_ALL))


def movers(fight: Fight, choice: str) -> list[int]:
    """A choice is a creature's number. With "all-" before it, its standing copies go too."""
    number = choice.removeprefix(_ALL)
    if number not in map(str, fight.creatures):
        return []
    if number == choice:
        return [int(number)]
    return next((group for group in groups.standing(fight) if int(number) == group[0]), [])


def _choice(session: Session) -> str:
    """The choice is whoever was chosen to be moved in this turn, or else the shooter."""
    fight = session.fight
    chosen = session.view.entered(mover_key(fight))
    return chosen if movers(fight, chosen) else str(fight.shooter_id)


def mover_key(fight: Fight) -> str:
    return f"mover.{fight.shooter_id}"


def draw(now: Situation) -> h.Node:
    fight, unit, kind = now.fight, now.form.unit, now.form.range_kind()
    if not fight.creatures:
        return None
    number, (low, high) = mover(now.session), _scale(fight)
    creature, field, binding = (
        fight.creatures[number],
        places.place_field(fight.rule_set),
        Binding("place", _choice(now.session)),
    )
    choices = {
        f"{_ALL}{group[0]}": groups.named(fight.creatures[n] for n in group)
        for group in groups.standing(fight)
    } | {str(n): fight.creatures[n].name for n in fight.lineup}
    everyone = controls.options(choices.items(), binding.arg)
    nearest, farthest, present = (
        as_number(kind.amount(x, unit)) for x in (low, high, creature.in_fight.place)
    )
    slider = h.input(
        "#place-slider",
        type="range",
        aria_label=f"Move {choices[binding.arg]} along the line, in {now.form.units}",
        data_slides=binding.id,
        min=str(nearest),
        max=str(farthest),
        step=str(as_number(unit.step)),
        value=str(present),
    )
    state = applied(now.view, binding, box_text(field, creature.in_fight.place, unit), unit=unit)
    return h.fieldset(".places", disabled=now.session.is_frozen, aria_label="Places")[
        h.div(".line")[
            h.div(".marks", aria_hidden="true")[_marks(fight, number, low, high)], slider
        ],
        h.div(".row.ends")[
            controls.select("Move", everyone, Binding("input", mover_key(fight)), ControlState("")),
            controls.control(field, binding, state),
        ],
    ]


def _scale(fight: Fight) -> tuple[int, int]:
    """The scale runs a little beyond everyone, so that there is always room to move on."""
    step = _SCALE_SQUARES * fight.rule_set.one_square()
    spots = [creature.in_fight.place for creature in fight.creatures.values()]
    return (ceil(min(spots) / step) - 1) * step, (floor(max(spots) / step) + 1) * step


def _marks(fight: Fight, chosen: int, low: int, high: int) -> Iterator[h.Element]:
    """The party is named above the line, and everyone else below it."""
    opening_of = openings(fight.creatures.values())
    for is_party in (True, False):
        groups: list[tuple[float, list[int]]] = []
        for number, creature in sorted(
            fight.creatures.items(), key=lambda pair: pair[1].in_fight.place
        ):
            if (creature.side is Side.PARTY) != is_party or (creature.is_down and number != chosen):
                continue
            share = float((creature.in_fight.place - low) / (high - low))
            yield h.i(class_=creature.side.value, style=f"left:{share:.1%}")
            if not groups or share - groups[-1][0] >= _CROWDED:
                groups.append((share, []))
            groups[-1][1].append(number)
        for share, numbers in groups:
            name = fight.creatures[chosen if chosen in numbers else numbers[0]].name
            more = len(numbers) > 1 and h.small[f" and {len(numbers) - 1} more"]
            style = f"left:{share:.1%};translate:-{share:.0%}"
            label = clipped(name, opening_of[name])
            yield h.span(class_="above" if is_party else "below", style=style)[label, more]
