"""The board's controls send these actions."""

from collections.abc import Iterable
from dataclasses import replace

from firearms_core.combat import Side, new_creature, places, scenarios, sides
from firearms_core.fight import (
    groups,
    hit_points,
    roster,
    shot,
    targeting,
    turn_actions,
    turn_passing,
)

from ..shell.actions import action, arg_in, step, value_in
from ..shell.events import Event
from ..shell.session import Session
from ..widgets.controls import as_typed
from . import strip


def _everybody(session: Session) -> Iterable[int]:
    return session.fight.creatures


def _waiting(session: Session) -> Iterable[int]:
    return (n for n in session.fight.creatures if turn_passing.can_act_now(session.fight, n))


def _can_target(session: Session, event: Event) -> bool:
    fight = session.fight
    return int(event.arg) < len(shot.target_ids(fight)) and int(event.value) in fight.creatures


@action("show-board")
def show_board(session: Session, event: Event) -> None:
    session.view.inputs["pane"] = "board"
    step(session, "Open the board", replace(session.fight, has_board=True))


@action("hide-board", exists=lambda session, event: not session.fight.round)
def hide_board(session: Session, event: Event) -> None:
    """The calculator needs someone to fire, and something to fire at."""
    fight = session.fight
    if not fight.creatures:
        fight = roster.admit(fight, [new_creature(fight, "Hero", Side.PARTY)])
    if not fight.targets:
        number = fight.next_id
        fight = roster.admit(fight, [new_creature(fight, "Foe", Side.FOES)])
        fight = targeting.pick_target(fight, 0, number)
    step(session, "Hide the board", replace(fight, has_board=False))


@action("start-fight", exists=lambda session, event: not session.fight.round)
def start_fight(session: Session, event: Event) -> None:
    shares = session.state.copies_share_initiative
    step(
        session, "Start the fight", turn_passing.start_fight(session.fight, session.source, shares)
    )
    session.view.dialog = session.view.report = ""


@action("delay", exists=lambda session, event: turn_passing.can_delay(session.fight))
def delay(session: Session, event: Event) -> None:
    fight = session.fight
    step(session, f"{fight.shooter.name} delays", replace(turn_passing.delay(fight), last_roll=()))


@action("ready", exists=lambda session, event: turn_passing.can_ready(session.fight))
def ready(session: Session, event: Event) -> None:
    fight = session.fight
    step(session, f"{fight.shooter.name} readies", replace(turn_passing.ready(fight), last_roll=()))


@action("surprise", exists=lambda session, event: turn_passing.can_surprise(session.fight))
def surprise(session: Session, event: Event) -> None:
    shares = session.state.copies_share_initiative
    caught = turn_passing.surprise(session.fight, Side(event.arg), session.source, shares)
    step(session, f"Surprise the {event.arg}", caught)
    session.view.report = ""


@action("rest")
def rest(session: Session, event: Event) -> None:
    party = [n for n, creature in session.fight.creatures.items() if creature.side is Side.PARTY]
    step(session, "Rest", hit_points.rest(session.fight, party))


@action("act-now", exists=arg_in(_waiting))
def act_now(session: Session, event: Event) -> None:
    acting = replace(turn_passing.act_now(session.fight, int(event.arg)), last_roll=())
    step(session, f"{acting.shooter.name} acts now", acting)


@action("aim-at", exists=arg_in(_everybody))
def aim_at(session: Session, event: Event) -> None:
    """The shooter's own row opens its sheet. An ally's picks it to be healed or moved."""
    fight, view, number = session.fight, session.view, int(event.arg)
    view.forget("mover.")
    if number == fight.shooter_id:
        view.dialog, view.subject = "sheet", event.arg
    elif sides.are_allies(fight, fight.shooter_id, number):
        view.inputs[strip.mover_key(fight)] = event.arg
        view.report = f"{fight.creatures[number].name} is an ally: picked, but not as the target."
    else:
        step(session, "Change target", targeting.pick_target(fight, 0, number))


@action("target", exists=_can_target)
def pick_target(session: Session, event: Event) -> None:
    picked = targeting.pick_target(session.fight, int(event.arg), int(event.value))
    step(session, "Change target", picked)


@action("shooter", exists=value_in(_everybody))
def pick_shooter(session: Session, event: Event) -> None:
    step(session, "Change shooter", targeting.pick_shooter(session.fight, int(event.value)))


@action("assist")
def assist(session: Session, event: Event) -> None:
    declared = session.editing.next_shot().assist()
    assisting = turn_actions.assist(session.fight, session.view.entered("assist", "1"))
    assert declared
    step(session, declared.label, assisting)


@action("place", exists=lambda session, event: bool(strip.movers(session.fight, event.arg)))
def move(session: Session, event: Event) -> None:
    fight, numbers = session.fight, strip.movers(session.fight, event.arg)
    field = places.place_field(fight.rule_set)
    place = field.read(as_typed(field, event.value, scenarios.house_scenario(fight).unit))
    if place is not None:
        who = groups.named(fight.creatures[number] for number in numbers)
        step(session, f"Move {who}", groups.moved(fight, numbers, place), event)
