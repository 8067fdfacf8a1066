"""The full page's first answer needs only the saves, so the rest is imported later."""

from firearms_core.campaigns import SavedState
from firearms_core.engine import DiceSource
from firearms_core.fight.advised import Adviser

from .app import App
from .painting import Extras, LateExtras
from .shell.contents import StateContents
from .shell.session import Session
from .shell.storage import SaveFile, Store

_SLOW_REGIONS = ("damage-chart", "options", "curves", "plan", "plan-short")


def full_app(site: str, store: Store, source: DiceSource | None = None) -> App:
    session = Session(site, SaveFile[SavedState](store, StateContents()), source)
    session.adviser = _adviser
    return App(session, LateExtras(_load_extras, _load_dialogs, _SLOW_REGIONS))


def _load_extras() -> Extras:
    from .extras import FullPage

    return FullPage()


def _load_dialogs() -> None:
    from . import dialogs as dialogs


def _adviser(session: Session) -> Adviser:
    from .advice import advising

    return advising.adviser(session)
