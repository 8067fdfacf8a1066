"""The app answers each event with a frame, which is plain data that the page's script applies."""

from typing import Any

from firearms_core.campaigns import Campaign
from firearms_core.combat import scenarios

from . import calculator as calculator  # This registers its actions.
from .painting import LateExtras, Painter
from .shell import address
from .shell import screen_moves as screen_moves  # So does this.
from .shell.actions import ACTIONS, dispatch
from .shell.events import Event
from .shell.session import Mode, Session
from .shell.situation import Situation


class App:
    """By itself the app is an embed. `full_page.py` makes the whole calculator."""

    def __init__(self, session: Session, extras: LateExtras | None = None) -> None:
        self.session = session
        self.painter = Painter(extras)

    def handle(self, event: Event, touched: str = "") -> dict[str, Any]:
        """`touched` is the region that the player has changed behind the painter's back."""
        self.act_on(event)
        self.painter.on_screen.pop(touched, None)
        return self.frame()

    def act_on(self, event: Event) -> None:
        if event.action not in ACTIONS:
            self.painter.load_extras()
        if event.action not in ACTIONS and self.painter.late:
            self.painter.late.load_actions()
        dispatch(self.session, event)

    def frame(self) -> dict[str, Any]:
        session, view = self.session, self.session.view
        now = Situation.of(session)
        own = session.address() if address.names_the_campaign(session.state) else now.link
        # What differs from the book is listed at the top of the Rules page.
        differs = now.form.house_rules() or session.has_other_rules
        effects, view.effects = view.effects, []
        return {
            **self.painter.start(now),
            "address": session.waiting_link
            or "&".join(
                filter(None, [address.with_view(own, view.inputs), session.embedding.fragment])
            ),
            "rulesPage": "rules.html" if differs else f"rules.html#{now.fight.rules}",
            "houseRules": _house_rules(session),
            "pane": view.entered("pane", "board") if now.fight.has_board else "",
            "ownCharacter": now.shows_own_character,
            "isFight": session.is_saved_fight,
            "unsaved": session.would_lose_work,
            "frozen": session.is_frozen,
            "effects": effects,
        }

    def carry_on(self) -> dict[str, Any]:
        """The frame's next slice has `more`, which says whether there is another."""
        return self.painter.next_slice()


def _house_rules(session: Session) -> dict[str, Any] | None:
    """The Rules page shows those last played by each rule set, and a scratch's if they differ."""
    if session.mode is Mode.EMBEDDED:
        return None
    saved = session.beside if session.mode is Mode.SCRATCH else session.state
    recent = [saved.campaigns[key] for key in reversed(saved.recent)]
    latest = {campaign.fight.rules: campaign for campaign in recent}
    own = (_listed(latest[rules]) for rules in sorted(latest))
    return {
        "own": [listed for listed in own if listed["changed"]],
        "link": [_listed(session.state.campaign)] if session.has_other_rules else [],
    }


def _listed(campaign: Campaign) -> dict[str, Any]:
    rules = scenarios.house_scenario(campaign.fight)
    return {
        "rules": rules.rules,
        "title": f"{campaign.name}: {rules.title}" if campaign.name else rules.title,
        "units": rules.units,
        "changed": {
            name: [field.label, rules.shown(name), rules.book_value(name)]
            for name, field in rules.house_rules().items()
        },
    }
