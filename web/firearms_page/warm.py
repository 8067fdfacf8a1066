"""The page runs once outside a browser, so that a memory snapshot has all of it loaded."""

import random
from collections.abc import Iterator

from firearms_core.engine import RandomDice
from firearms_core.rules import RULE_SETS

from .full_page import full_app
from .shell.events import Event
from .shell.memory import MemoryStore


def warm_up() -> Iterator[None]:
    """The session and its seeded dice are thrown away: only imports and caches remain."""
    store = MemoryStore()
    app = full_app("", store, RandomDice(random.Random(0)))
    for rules in reversed(RULE_SETS):
        events = [Event("rules", value=rules), Event("field", "hp", "12"), Event("roll")]
        for event in [*events, Event("cancel"), Event("start-fight"), Event("next-turn")]:
            frame = app.handle(event)
            while frame["more"]:
                yield
                frame = app.carry_on()
    full_app("", store).session.open("")
