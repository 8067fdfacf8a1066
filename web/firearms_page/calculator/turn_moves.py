"""With these actions the shooter spends a turn on something besides firing."""

from dataclasses import replace

from firearms_core.combat import scenarios
from firearms_core.fight import hit_points, learning, shot, targeting, turn_actions, turn_passing

from ..shell.actions import action, arg_in, step
from ..shell.events import Event
from ..shell.session import Session


def _has_turns(session: Session, event: Event) -> bool:
    return session.fight.round > 0 or not session.fight.has_board


@action("next-turn", exists=_has_turns)
def next_turn(session: Session, event: Event) -> None:
    session.view.forget("mover.")
    step(session, "Next turn", replace(turn_passing.next_turn(session.fight), last_roll=()))


@action("close-in")
def close_in(session: Session, event: Event) -> None:
    step(session, f"{session.fight.shooter.name} closes in", turn_actions.close_in(session.fight))


@action("next-target", exists=lambda session, event: bool(targeting.next_target(session.fight)))
def next_target(session: Session, event: Event) -> None:
    following = targeting.next_target(session.fight)
    assert following
    step(session, "Change target", targeting.turn_to(session.fight, *following))


@action("reload")
def reload(session: Session, event: Event) -> None:
    step(session, f"{session.fight.shooter.name} reloads", turn_actions.reload(session.fight))


@action("clear-gun", exists=lambda session, event: bool(session.fight.shooter.weapon.conditions))
def clear_gun(session: Session, event: Event) -> None:
    step(session, "Clear the gun", turn_actions.clear_gun(session.fight))
    session.view.focus("#roll-button")


@action(
    "prepare", exists=arg_in(lambda session: scenarios.house_scenario(session.fight).conditions())
)
def prepare(session: Session, event: Event) -> None:
    step(session, f"Start {event.arg}", turn_actions.prepare(session.fight, event.arg))


@action("stop-condition", exists=lambda session, event: session.fight.shooter.has(event.arg))
def stop_condition(session: Session, event: Event) -> None:
    fight = session.fight
    step(session, f"End {event.arg}", turn_actions.recover(fight, event.arg))


@action("new-foe", exists=arg_in(lambda session: shot.target_ids(session.fight)))
def new_foe(session: Session, event: Event) -> None:
    forgotten = learning.new_foe(session.fight, int(event.arg))
    step(session, "New foe", replace(forgotten, last_roll=()))


@action("restore-target", exists=arg_in(lambda session: shot.target_ids(session.fight)))
def restore_target(session: Session, event: Event) -> None:
    fight, number = session.fight, int(event.arg)
    if maximum := fight.creatures[number].max_hp:
        step(session, "Restore hit points", hit_points.set_hp(fight, number, maximum))
