"""The players are prompted between turns for a save that is due, or a readied action."""

from collections.abc import Iterator

import htpy as h

from firearms_core.combat import Side
from firearms_core.fight import Fight, hit_points, saves_due, turn_passing
from firearms_core.text import signed

from ..shell.actions import Kind, action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import Binding, button

_MOST_READY_IN_THE_CARD = 2


def _ready(fight: Fight) -> list[int]:
    readied = (n for n, c in fight.creatures.items() if c.in_fight.readied is not None)
    return [number for number in readied if turn_passing.can_act_now(fight, number)]


def _due(fight: Fight) -> dict[str, saves_due.DueSave]:
    return {f"{due.number}:{due.effect or ''}": due for due in saves_due.waiting(fight)}


@action("save-due", Kind.DESTROYS, exists=arg_in(lambda session: _due(session.fight)))
def make_save(session: Session, event: Event) -> None:
    fight, due = session.fight, _due(session.fight)[event.arg]
    if event.value == "roll":
        made = saves_due.roll(fight, due, session.source)
    else:
        made = saves_due.settle(fight, due, event.value != "failed", is_twenty=event.value == "20")
    step(session, f"{fight.creatures[due.number].name}'s save", made)


@action("stabilise")
def stabilise(session: Session, event: Event) -> None:
    step(session, "Stable", hit_points.stabilise(session.fight, [session.fight.shooter_id]))


@action("trigger", exists=arg_in(lambda session: _ready(session.fight)))
def note_trigger(session: Session, event: Event) -> None:
    noted = turn_passing.note_trigger(session.fight, int(event.arg), event.value)
    step(session, "Note the trigger", noted, event)


def draw(now: Situation) -> Iterator[h.Element]:
    """Saves are asked for one at a time, so that the card stays short."""
    fight, frozen = now.fight, now.session.is_frozen
    if due := next(iter(_due(fight).items()), None):
        yield _save(now, *due)
    for number in _ready(fight)[:_MOST_READY_IN_THE_CARD]:
        creature, binding = fight.creatures[number], Binding("trigger", str(number))
        trigger = h.input(
            binding.attributes(id=binding.id, aria_label=f"{creature.name}'s trigger"),
            type="text",
            value=creature.in_fight.readied,
            placeholder="Ready for…",
            autocomplete="off",
            disabled=frozen,
        )
        acting = button(f"{creature.name} acts now", "act-now", str(number), disabled=frozen)
        yield h.p(".offer.quietly.readied", id=f"readied-{number}")[trigger, acting]
    for number in turn_passing.waiting_players(fight)[:_MOST_READY_IN_THE_CARD]:
        creature = fight.creatures[number]
        if creature.in_fight.is_delaying and fight.shooter.side is not Side.PARTY:
            acting = button(f"{creature.name} acts now", "act-now", str(number), disabled=frozen)
            yield h.p(".offer.quietly")[h.span[f"{creature.name} is delaying."], acting]


def _save(now: Situation, key: str, due: saves_due.DueSave) -> h.Element:
    name, check = now.fight.creatures[due.number].name, saves_due.check_of(now.fight, due)
    asked = f"{name} saves against {due.effect}" if due.effect else f"{name}'s death save"
    if check:
        asked += f": d20{signed(check.bonus) * bool(check.bonus)} for {check.needed}"
    answers = {"passed": "Passed", "failed": "Failed"}
    state, is_party = now.session.state, now.fight.creatures[due.number].side is Side.PARTY
    if check and not (state.real_dice and (is_party or not state.real_dice_for_party)):
        answers = {"roll": "Roll it", **answers}
    elif not due.effect:
        answers["20"] = "20"
    buttons = (
        button(
            label, "save-due", key, "loud" if value == "roll" else "quiet", value=value,
            disabled=now.session.is_frozen,
        )
        for value, label in answers.items()
    )  # fmt: skip
    return h.p("#save-due.offer")[h.span[f"{asked}."], h.span(".together")[buttons]]
