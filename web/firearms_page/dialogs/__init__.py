"""The dialogs. Each module holds one dialog's actions and its `draw`."""

import htpy as h

from ..situation import Situation
from ..views.controls import button
from . import armoury, backups, importing, log, roster, share

DIALOGS = {
    "roster": ("Roster", roster.draw),
    "armoury": ("Armoury", armoury.draw),
    "import": ("Import guns", importing.draw),
    "share": ("Share", share.draw),
    "backups": ("Saves", backups.draw),
    "log": ("The whole log", log.draw),
}


def draw(now: Situation) -> h.Node:
    """Nothing, while no dialog is open."""
    if not now.view.dialog:
        return None
    title, body = DIALOGS[now.view.dialog]
    return h.article(id=f"{now.view.dialog}-dialog")[
        h.header[h.h2("#dialog-title")[title], button("Close", "dialog", id="dialog-close")],
        body(now),
    ]
