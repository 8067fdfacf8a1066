"""These buttons let the tactics play. Their code is fetched at the first tap."""

from firearms_core.combat import Side

from ..calculator import rolling
from ..shell.actions import action, step
from ..shell.events import Event
from ..shell.session import Session


def _is_a_foes_turn(session: Session, event: Event) -> bool:
    return rolling.can_be_played(session.fight) and session.fight.shooter.side is not Side.PARTY


@action("play-turn", exists=lambda session, event: rolling.can_be_played(session.fight))
@action("play-foes", exists=_is_a_foes_turn)
def play(session: Session, event: Event) -> None:
    from firearms_core.fight import autoplay

    fight = session.fight
    if event.action == "play-foes":
        played = autoplay.play_foes(fight, session.source, passes_the_waiting=bool(event.arg))
        step(session, "Play the foes", played)
    else:
        step(session, f"Play {fight.shooter.name}", autoplay.play_turn(fight, session.source))
    session.view.forget("mover.")
    session.view.report = ""
    rolling.bring_into_view(session, was_waiting=True)
