"""These actions change only the address or the screen."""

from .actions import action
from .events import Event
from .session import Session


@action("navigate", changes_state=False)
def navigate(session: Session, event: Event) -> None:
    if session.has_scratch_work and session.state.has_begun:
        session.view.leaving_for = event.value
    else:
        session.waiting_link = ""
        session.open(event.value, was_the_fight=event.arg == "fight")


@action("refresh", passive=True)
def refresh(session: Session, event: Event) -> None:
    """The page redraws after another tab's save, or to tidy a field that has lost the focus."""


@action("shown", passive=True)
def shown(session: Session, event: Event) -> None:
    (session.view.shown.add if event.value == "yes" else session.view.shown.discard)(event.arg)


@action("input", changes_state=False)
def hold_input(session: Session, event: Event) -> None:
    session.view.inputs[event.arg] = event.value
