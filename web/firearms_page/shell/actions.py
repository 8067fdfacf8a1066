"""Each `data-action` is registered with what it does, and which taps on it count."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from itertools import takewhile

from firearms_core.combat import scenarios
from firearms_core.errors import InputError
from firearms_core.fight import Fight, Log, initiative
from firearms_core.form import Editing

from .events import Event, Refusal
from .session import Mode, Session

Handler = Callable[[Session, Event], None]
_MOST_NEWS = 12

EventTest = Callable[[Session, Event], bool]


class Kind(Enum):
    """Each value lists the kinds of `Event.again` that such an action ignores."""

    REPEATS = ()
    """Every tap counts, as on Undo."""
    SPENDS = ("double",)
    """A double tap acts once."""
    DESTROYS = ("double", "unseen")
    """A double tap acts once, and so does one made before the last result was on screen."""


@dataclass(frozen=True)
class Action:
    handle: Handler
    kind: Kind
    exists: EventTest | None
    confirms: bool
    changes_state: bool
    mid_roll: bool
    passive: bool


ACTIONS: dict[str, Action] = {}


def action(
    name: str,
    kind: Kind = Kind.SPENDS,
    *,
    exists: EventTest | None = None,
    confirms: bool = False,
    changes_state: bool = True,
    mid_roll: bool = False,
    passive: bool = False,
) -> Callable[[Handler], Handler]:
    """This decorator registers a handler.

    `exists` says whether what the control stands for is still there; if not, nothing happens. One
    that `confirms` is beyond Undo, and acts at the second press of its `final_button`. `mid_roll`
    allows it while a roll waits; a `passive` one leaves messages on screen.
    """

    def register(handle: Handler) -> Handler:
        changes = changes_state and not passive
        ACTIONS[name] = Action(handle, kind, exists, confirms, changes, mid_roll, passive)
        return handle

    return register


def arg_in(keys: Callable[[Session], Iterable[object]]) -> EventTest:
    """As an `exists`, it tests that the control's `data-arg` is one of these ids or indexes."""
    return lambda session, event: event.arg in map(str, keys(session))


def value_in(keys: Callable[[Session], Iterable[object]]) -> EventTest:
    """As an `exists`, it tests that the control's value is one of these ids or indexes."""
    return lambda session, event: event.value in map(str, keys(session))


def dispatch(session: Session, event: Event) -> None:
    chosen = ACTIONS[event.action]
    # The player acted on a screen that another tab has since outdated.
    if event.action != "navigate" and session.catch_up() and chosen.changes_state:
        return
    if event.again in chosen.kind.value or (chosen.exists and not chosen.exists(session, event)):
        return
    view, before = session.view, session.state
    is_confirmed, dialog = view.confirming == event.key, (view.dialog, view.subject)
    view.still_refused.pop(event.key, None)
    if not chosen.passive:
        view.clear_messages()
    if chosen.confirms and not is_confirmed:
        view.confirming = event.key
        return
    try:
        if chosen.changes_state and session.mode is Mode.WATCHING:
            raise InputError("save", "another tab has this fight. Choose Play here first.")
        if chosen.changes_state and session.is_frozen and not chosen.mid_roll:
            raise InputError("roll", "finish or cancel the roll first.")
        if chosen.changes_state:
            session.state = session.typing.start_of(event, session.state)
        chosen.handle(session, event)
    except InputError as fault:
        view.refusal = Refusal(event.key, fault.reason, event.value, fault.field)
        if view.dialog and chosen.changes_state and event.value:
            view.still_refused[event.key] = view.refusal
        if session.state is not before:
            session.keep(session.state)
    # The boxes are gone, or stand for other things now.
    if chosen.kind is Kind.DESTROYS or dialog != (view.dialog, view.subject):
        view.still_refused.clear()


def step(session: Session, label: str, fight: Fight, merging: Event | None = None) -> None:
    """A step is a move that Undo can take back. With `merging`, more from that control joins it."""
    edit(session, label, session.editing.after(fight), merging)


def edit(session: Session, label: str, editing: Editing, merging: Event | None = None) -> None:
    """An edit is a `step` that changes the form too. What it logs is shown as news."""
    before, state = session.fight, session.state
    editing = session.embedding.held(editing)
    fight = editing.fight
    if fight.round and len(fight.order) < len(fight.creatures):
        fight = initiative.seat(fight, session.source, state.copies_share_initiative)
    # One box serves each creature in turn, and a change to another creature is another step.
    subject = merging and (merging.key, before.shooter_id, before.targets[:1])
    session.keep(state.after(label, replace(editing, fight=fight), subject))
    # A roll has a panel of its own, so only what followed it is news.
    rolled = set(map(str, fight.last_roll))
    news = takewhile(lambda line: line not in rolled, reversed(_news(before.log, fight.log)))
    lines = [*reversed(list(news)), *_refits(before, fight)]
    session.view.report = " ".join([*map(_with_a_stop, lines[:-1]), *lines[-1:]])


def _with_a_stop(line: str) -> str:
    return line if line.endswith(".") else f"{line}."


def _news(before: Log, after: Log) -> list[str]:
    old, new = before.latest(_MOST_NEWS), after.latest(_MOST_NEWS)
    if after is before:
        return []
    for count in range(1, len(new)):
        if old[count - len(new) :] == new[:-count]:
            return new[-count:]
    return new


def _refits(before: Fight, after: Fight) -> list[str]:
    if before.shooter_id != after.shooter_id or before.shooter.weapon == after.shooter.weapon:
        return []
    known = scenarios.unmet_wishes(before, before.shooter)
    return [
        refit.reason for refit in scenarios.unmet_wishes(after, after.shooter) if refit not in known
    ]
