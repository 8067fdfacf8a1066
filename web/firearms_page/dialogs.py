"""Every dialog is registered here. Each one's module holds its actions and its `draw`."""

from collections.abc import Callable, Iterator
from time import perf_counter

import htpy as h

from firearms_core.reading import field_label

from . import forecast
from .armoury import importing, own_guns
from .board import effects, initiatives, spoils, whole_log, wounds
from .campaigns import (
    book_and_house,
    campaign_list,
    encounters,
    house_rules,
    opening,
    own_character,
    sides,
)
from .campaigns.banner import not_saving
from .creatures import adding, creature_import, scope, sheet
from .sharing import share
from .shell.actions import action
from .shell.drawing import Drawings
from .shell.events import Event, Refusal
from .shell.session import JOIN, Session
from .shell.situation import Situation
from .widgets.controls import button

DIALOGS = {
    "add": ("Add creatures", adding.draw),
    "creatures": ("Add creatures from a list", adding.draw_list),
    "sheet": ("Creature", sheet.draw),
    "wounds": ("Damage, heal", wounds.draw),
    "effects": ("Effects", effects.draw),
    "initiative": ("Initiative", initiatives.draw),
    "loot": ("Loot", spoils.draw_loot),
    "end": ("End fight", spoils.draw_end),
    "campaigns": ("Campaigns", campaign_list.draw),
    "encounter": ("Encounter", encounters.draw),
    JOIN: ("Preview", opening.draw),
    "own-character": ("My character", own_character.draw_choice),
    "own-wounds": ("Hit points", own_character.draw_wounds),
    "sides": ("Who is on which side?", sides.draw),
    "house-rules": ("House rules", house_rules.draw),
    "armoury": ("Armoury", own_guns.draw),
    "import": ("Import guns", importing.draw),
    "share": ("Share", share.draw),
    "forecast": ("Forecast", forecast.draw),
    "log": ("The whole log", whole_log.draw),
}
LONG_SUMS: dict[str, Callable[[Situation], Iterator[bool]]] = {
    "armoury": own_guns.work,
    "house-rules": book_and_house.work,
    "campaigns": forecast.encounters_work,
    "encounter": forecast.encounters_work,
    "forecast": forecast.work,
}
"""Each keeps what it works out for its `draw`, pauses often, and yields True when it has news."""
_HEAD_START_SECONDS = 0.02
ON_OPENING = {
    "own-wounds": own_character.on_opening,
    "add": adding.on_opening,
    "armoury": own_guns.resume,
    "creatures": creature_import.on_opening,
    "import": importing.on_opening,
    "wounds": wounds.on_opening,
    "sheet": scope.forget,
    "initiative": initiatives.on_opening,
    "end": spoils.on_opening,
    "effects": effects.on_opening,
    "forecast": forecast.on_opening,
    "log": whole_log.on_opening,
}


@action("dialog", changes_state=False)
def open_dialog(session: Session, event: Event) -> None:
    """With no name, the action closes the dialog. What its boxes hold is kept."""
    view = session.view
    if not event.arg and view.still_refused:
        reasons = " ".join(
            f"{field_label(session.fight.rule_set, refusal.field_name)}: {refusal.reason}"
            for refusal in view.still_refused.values()
        )
        view.refusal = Refusal(event.key, f"not all that you typed was kept. {reasons}")
    view.dialog, _, view.subject = event.arg.partition(":")
    encounters.follow_dialog(session)
    if view.dialog in ON_OPENING:
        ON_OPENING[view.dialog](session)


def after_a_head_start(now: Situation) -> h.Node:
    """Short sums are done before the first drawing, so that their figures do not flicker."""
    deadline = perf_counter() + _HEAD_START_SECONDS
    for _ in _sums(now):
        if perf_counter() > deadline:
            break
    return draw(now)


def redrawings(now: Situation) -> Drawings:
    for has_news in _sums(now):
        yield ("dialog", draw(now)) if has_news else None


def _sums(now: Situation) -> Iterator[bool]:
    return LONG_SUMS[now.view.dialog](now) if now.view.dialog in LONG_SUMS else iter(())


def draw(now: Situation) -> h.Node:
    if now.view.dialog not in DIALOGS:
        return None
    title, body = DIALOGS[now.view.dialog]
    # A dialog hides the banners, and must not let a change pass for saved.
    warning = not_saving(now.session)
    return h.article(id=f"{now.view.dialog}-dialog")[
        h.header[h.h2("#dialog-title")[title], button("Close", "dialog", id="dialog-close")],
        warning and h.p("#dialog-warning.caution")[warning],
        body(now),
    ]
