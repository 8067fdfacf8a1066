"""These dialogs offer what lies on the ground, and end a fight."""

from collections.abc import Iterator

import htpy as h

from firearms_core.combat import Creature, Side, wounds
from firearms_core.combat.wounds import Health
from firearms_core.fight import Fight, groups, loot, roster
from firearms_core.text import counted, listed

from ..shell.actions import Kind, action, step
from ..shell.events import Event
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import Binding, ControlState, button
from ..widgets.dialog_parts import editable, entry, outcome, undo_offer

ALL = "all"
_TAKER = Binding("input", "loot.taker")
_MOST_CHIPS = 8


def on_opening(session: Session) -> None:
    session.view.forget(_TAKER.arg)


def _takers(fight: Fight, giver: str = "") -> dict[str, str]:
    """The party takes, or anyone if there is none. Whoever is acting comes first."""
    others = {n: c for n, c in sorted(fight.creatures.items()) if str(n) != giver}
    party = [n for n, c in others.items() if c.side is Side.PARTY] or list(others)
    party.sort(key=lambda number: (others[number].is_down, number != fight.shooter_id))
    return {str(number): others[number].name for number in party}


def _givers(fight: Fight, who: str) -> list[int]:
    if who == ALL:
        return loot.on_the_ground(fight)
    return [n for n, c in fight.creatures.items() if str(n) == who and loot.has_loot(c)]


def _can_take(session: Session, event: Event) -> bool:
    fight = session.fight
    return bool(_givers(fight, event.arg) and _takers(fight, session.view.subject))


@action("loot", exists=lambda s, e: bool(_givers(s.fight, e.arg)), changes_state=False)
def open_loot(session: Session, event: Event) -> None:
    session.view.dialog, session.view.subject = "loot", event.arg
    on_opening(session)


def _take(session: Session, event: Event, *, with_guns: bool) -> None:
    fight, view = session.fight, session.view
    taker = int(controls.chosen(view, _TAKER.arg, _takers(fight, view.subject)))
    givers = [
        number
        for number in _givers(fight, event.arg)
        if with_guns or loot.bullets(fight, fight.creatures[number])
    ]
    for giver in givers:
        fight = loot.take(fight, giver, taker, with_guns=with_guns)
    step(session, "Take loot", fight)
    if view.dialog == "loot":
        view.dialog = ""
    elif givers:
        whose = groups.named(fight.creatures[giver] for giver in givers)
        what = "guns and bullets" if with_guns else "bullets"
        view.report, view.undoable = "", f"{fight.creatures[taker].name} has the {what} of {whose}."


@action("take-loot", Kind.DESTROYS, exists=_can_take)
def take_loot(session: Session, event: Event) -> None:
    _take(session, event, with_guns=True)


@action("take-bullets", Kind.DESTROYS, exists=_can_take)
def take_bullets(session: Session, event: Event) -> None:
    _take(session, event, with_guns=False)


@action("end-fight", Kind.DESTROYS, exists=lambda session, event: session.fight.round > 0)
def end_fight(session: Session, event: Event) -> None:
    removed = roster.removal(session.fight)
    step(session, "End the fight", roster.end_fight(session.fight))
    session.view.dialog = session.view.report = ""
    kept = _still_dying(session.fight) or "The party keeps its wounds and ammunition."
    session.view.undoable = f"{removed} {kept}".strip()


def _still_dying(fight: Fight) -> str:
    """With no more turns, nothing else would bring the dying to mind."""
    dying = [c.name for c in fight.creatures.values() if wounds.health(fight, c) is Health.DYING]
    return f"{listed(dying, 'and')} {'are' if dying[1:] else 'is'} still dying." if dying else ""


def draw_loot(now: Situation) -> h.Node:
    """The dialog offers one creature's things, in mid-fight."""
    fight, who = now.fight, now.view.subject
    if not (givers := _givers(fight, who)) or not _takers(fight, who):
        return h.p(".withdrawn")["There is nothing to take."]
    refusal = outcome(now.view, "take-loot", "take-bullets")
    return editable(now, [_taker(now), refusal, h.ul(".entries")[_row(fight, givers[0], "loud")]])


def draw_end(now: Situation) -> h.Node:
    fight = now.fight
    if not fight.round:
        return h.p(".withdrawn")["No fight is under way."]
    foes = [creature for creature in fight.creatures.values() if creature.side is Side.FOES]
    left = sum(sum(loot.bullets(fight, foe).values()) for foe in foes)
    with_them = f", with {counted(left, 'bullet')} that nobody took" * bool(left)
    body = [
        (dying := _still_dying(fight)) and h.p(".caution")[dying],
        _spent(fight),
        _ground(now),
        h.div(".closing")[
            undo_offer(now) or outcome(now.view, "take-loot", "take-bullets"),
            bool(foes) and h.p("#removed")[f"This removes {groups.named(foes)}{with_them}."],
            button("End the fight", "end-fight", style="loud"),
        ],
    ]
    return editable(now, body)


def _spent(fight: Fight) -> h.Node:
    def lots(rounds: dict[str, int]) -> h.Node:
        lines = [h.div[h.b[f"{n:,}"], " ", h.small["× ", pool]] for pool, n in rounds.items()]
        return h.td[lines or "none"]

    party = [c for _, c in sorted(fight.creatures.items()) if c.side is Side.PARTY]
    rows = [
        h.tr[
            h.th(scope="row")[creature.name],
            lots(loot.added_up(creature.in_fight.spent.items())),
            lots(loot.bullets(fight, creature)),
        ]
        for creature in party
    ]
    return rows and controls.table("Bullets spent", ["Bullets", "Fired", "Left"], rows, "spent")


def _ground(now: Situation) -> Iterator[h.Node]:
    fight = now.fight
    if not any(creature.side is Side.PARTY for creature in fight.creatures.values()):
        return
    fallen = loot.on_the_ground(fight)
    standing = [
        number
        for number, creature in sorted(fight.creatures.items())
        if creature.side is Side.FOES and not creature.is_down and loot.has_loot(creature)
    ]
    yield h.h3["On the ground"]
    yield bool(fallen or standing) and _taker(now)
    if len(fallen) > 1:
        creatures = [fight.creatures[number] for number in fallen]
        yield h.ul(".entries")[
            _entry(fight, ALL, "Everything", creatures, _in_sum(fight, creatures)),
            (_row(fight, number) for number in fallen),
        ]
    else:
        yield h.ul(".entries")[_row(fight, fallen[0])] if fallen else h.p(".withdrawn")["Nothing."]
    if standing:
        rows = h.ul(".entries")[(_row(fight, number) for number in standing)]
        title = f"Carried by {counted(len(standing), 'foe')} still standing"
        yield controls.fold(now.view, "loot-standing", title, rows)


def _taker(now: Situation) -> h.Element:
    takers = _takers(now.fight, now.view.subject)
    chosen = controls.chosen(now.view, _TAKER.arg, takers)
    if len(takers) > _MOST_CHIPS:
        choices = controls.options(takers.items(), chosen)
        return controls.select("Who takes it", choices, _TAKER, ControlState(""))
    return controls.chips("Who takes it", takers.items(), _TAKER, ControlState(chosen))


def _in_sum(fight: Fight, creatures: list[Creature]) -> list[str]:
    count = sum(len(loot.guns(fight, creature)) for creature in creatures)
    rounds = loot.added_up(pair for c in creatures for pair in loot.bullets(fight, c).items())
    return [*[counted(count, "gun")] * bool(count), *(loot.lot(*pair) for pair in rounds.items())]


def _row(fight: Fight, number: int, style: str = "quiet") -> h.Element:
    creature = fight.creatures[number]
    things = [
        *(f"{gun.name}, {gun.loaded:,} loaded" for gun in loot.guns(fight, creature).values()),
        *(f"{rounds:,} spare ({pool})" for pool, rounds in creature.spares.items() if rounds),
    ]
    return _entry(fight, str(number), creature.name, [creature], things, style)


def _entry(
    fight: Fight,
    arg: str,
    name: str,
    owners: list[Creature],
    things: list[str],
    style: str = "quiet",
) -> h.Element:
    has_both = any(loot.guns(fight, c) and loot.bullets(fight, c) for c in owners)
    whose = "everything" if arg == ALL else f"from {name}"
    return entry(
        f"loot-{arg}",
        name,
        " · ".join(things),
        button("Take", "take-loot", arg, style, aria_label=f"Take {whose}"),
        has_both
        and button("Bullets only", "take-bullets", arg, aria_label=f"Bullets only, {whose}"),
    )
