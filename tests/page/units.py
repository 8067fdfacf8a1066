"""A player with house rules, and the units of distance that it is shown."""

import json
import re

from tests.page.player import Player, parsed, text_of

SYMBOLS = {"feet": "ft", "metres": "m", "squares": "squares"}
# A unit counts where it follows a number or stands in a label, not where a help text defines it.
DISTANCE = re.compile(r"(?:[0-9][ \xa0]|\(|, in )(ft|feet|m|metres|squares?)\b(?![-'])")
DEFINITION = "A square is 5 ft, or 1.5 m."


def with_rules(fragment="", **rules):
    player = Player(fragment)
    player.press("House rules")
    player.enter(**rules)
    player.press("Close")
    return player


def units_seen(player):
    """In text, in what a screen reader is told, and in the charts."""
    said = []
    for root in map(parsed, player.in_reach()):
        said.append(text_of(root).replace(DEFINITION, ""))
        for element in root.iter():
            said += [element.get(name, "") for name in ("aria-label", "title", "placeholder")]
            said.append(str(json.loads(element.get("data-chart", "0"))))
            said.append(element.get("value", "") if element.get("type") == "text" else "")
    text = " | ".join(said)
    spelt = {**SYMBOLS, "square": "squares"}
    return {
        spelt.get(found[1], found[1]): text[max(0, found.start() - 60) : found.end() + 20]
        for found in DISTANCE.finditer(text)
    }
