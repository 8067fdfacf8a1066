"""The dialogs. Each module holds one dialog's actions and its `draw`."""

import htpy as h

from firearms_core.campaign_links import LINK_KEY

from ..actions import action
from ..events import Event, Refusal
from ..session import Session
from ..situation import Situation
from ..views.banner import not_saving
from ..views.controls import button, sentence
from . import (
    adding,
    armoury,
    backups,
    campaigns,
    creature_import,
    encounters,
    house_rules,
    importing,
    joining,
    log,
    share,
    sheet,
    wounds,
)

DIALOGS = {
    "add": ("Add creatures", adding.draw),
    "creatures": ("Add creatures from a list", adding.draw_list),
    "sheet": ("Creature", sheet.draw),
    "wounds": ("Wounds and conditions", wounds.draw),
    "campaigns": ("Campaigns", campaigns.draw),
    "encounter": ("Encounter", encounters.draw),
    LINK_KEY: ("A campaign link", joining.draw),
    "house-rules": ("House rules", house_rules.draw),
    "armoury": ("Armoury", armoury.draw),
    "import": ("Import guns", importing.draw),
    "share": ("Share", share.draw),
    "backups": ("Saves", backups.draw),
    "log": ("The whole log", log.draw),
}
FROM_LINKS = (LINK_KEY,)
ON_OPENING = {
    "add": adding.on_opening,
    "armoury": armoury.resume,
    "creatures": creature_import.on_opening,
    "import": importing.on_opening,
    "wounds": wounds.on_opening,
    "log": log.on_opening,
}


@action("dialog", changes_table=False)
def open_dialog(session: Session, event: Event) -> None:
    """With no name, this closes it. What its boxes hold is kept."""
    view = session.view
    if not event.arg and view.still_refused:
        reasons = " ".join(sentence(refusal.reason) for refusal in view.still_refused.values())
        view.refusal = Refusal(event.key, f"not all that you typed was kept. {reasons}")
    view.dialog, _, view.subject = event.arg.partition(":")
    encounters.follow_dialog(session)
    if view.dialog in ON_OPENING:
        ON_OPENING[view.dialog](session)


def draw(now: Situation) -> h.Node:
    """Nothing, while no dialog is open."""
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
