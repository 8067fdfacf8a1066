"""The board shows the latest lines of the log."""

import htpy as h

from ..shell.situation import Situation
from ..widgets import controls
from ..widgets.controls import button

LOG_LINES = 40


def latest(now: Situation) -> h.Node:
    body = None
    if "log-fold" in now.view.shown:
        text = "\n".join(now.fight.log.latest(LOG_LINES)) or "Nothing has happened yet."
        body = h.div(".log", tabindex="0", role="region", aria_label="The latest lines")[
            h.pre[text]
        ]
    copy = button("Copy the whole log", "dialog", "log", disabled=not now.fight.log)
    return controls.fold(now.view, "log-fold", "Log", [body, copy])
