"""The columns of a list of creatures are also the cells of its preview."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import Unreadable
from ..scenario import AC_TRIMMINGS, BONUS, DR_TRIMMINGS, HIT_POINTS
from ..schema import Choice, Distance, Text, Whole
from ..tables import ListFault, ListPlace, LoneCell, Vocabulary
from ..text import folded

MAX_COPIES = 100
FARTHEST_PLACE = 100_000
SAVES = ("fort", "ref", "will")
ROW_NUMBER = "row_number"
"""A column headed # or No holds this, where another gives the number of copies."""

SIDE = Choice(
    {"party": "Party", "foes": "Foes", "neutral": "Neutral"},
    {
        "party": (
            "pc",
            "pcs",
            "player",
            "players",
            "ally",
            "allies",
            "friend",
            "friendly",
            "hero",
            "heroes",
        ),
        "foes": (
            "foe",
            "enemy",
            "enemies",
            "hostile",
            "monster",
            "monsters",
            "villain",
            "villains",
        ),
        "neutral": ("neutrals", "bystander", "bystanders"),
    },
)


class CreatureColumn(NamedTuple):
    label: str
    kind: Any
    """This reads the cell. It is None for the cells that make up the creature's attacks."""
    headers: str
    is_lesser: bool = False
    """A creature comes in without it, if its cell cannot be read."""


COLUMNS = {
    "name": CreatureColumn("Name", Text(), "creature, character, monster, npc, creature name"),
    "copies": CreatureColumn("Number", Whole(1, MAX_COPIES), "#, no, count, qty, quantity"),
    "side": CreatureColumn("Side", SIDE, "team, faction"),
    "hp": CreatureColumn("Hit points", HIT_POINTS, "max hp, hp max, health"),
    "ac": CreatureColumn(
        "AC", Whole(trimmings=AC_TRIMMINGS), "armor class, armour class, defense, defence, def"
    ),
    "dr": CreatureColumn("DR", Whole(0, trimmings=DR_TRIMMINGS), "damage reduction"),
    "initiative": CreatureColumn("Initiative", BONUS, "init, init bonus, initiative bonus", True),
    "speed": CreatureColumn("Speed", Distance(), "spd, move, movement", True),
    "gun": CreatureColumn("Gun", None, "guns, weapon, weapons, firearm"),
    "attack": CreatureColumn("Attack", None, "atk, attack bonus, to hit, ranged, ranged attack"),
    "damage": CreatureColumn("Damage", None, "dmg"),
    "others": CreatureColumn("Other attacks", None, "attacks, melee, full attack, plain attacks"),
    "reach": CreatureColumn("Reach", Distance(), "melee reach", True),
    "flat_footed": CreatureColumn("Flat-footed", Whole(), "flat-footed ac, ff, ff ac", True),
    "mas": CreatureColumn("Mas", Whole(0), "massive damage, massive damage threshold", True),
    "fort": CreatureColumn("Fort", BONUS, "fortitude, fort save", True),
    "ref": CreatureColumn("Ref", BONUS, "reflex, ref save", True),
    "will": CreatureColumn("Will", BONUS, "will save", True),
    "place": CreatureColumn(
        "Place", Distance(-FARTHEST_PLACE, FARTHEST_PLACE), "position, distance", True
    ),
}

_HEADING = re.compile(
    r".*:|(?:room|area|wave|scene|encounter|fight|group|act|chapter|level|floor)"
    r"(?: ?[-–:(#\d].*| (?:[a-z]|[ivx]+|one|two|three)\b.*)?|npcs|others|reinforcements|reserves",
    re.IGNORECASE,
)
_NOTE = re.compile(r"notes?\b.*|(?:\S+ ){3,}\S+[.!?]|(?:\S+ ){6}.*|\d+[.)]?|[^\w\"“'].*", re.I)


def side_of_heading(heading: str) -> str:
    """
    >>> side_of_heading("The party:"), side_of_heading("== Foes. Two wait"), side_of_heading("Mary")
    ('party', 'foes', '')
    """
    with suppress(Unreadable):
        return SIDE.read(re.sub(r"(?i)^\W*(?:the |our )?|(?:[.:(]| [-–—]).*", "", heading))
    return ""


def _lone_cell(text: str) -> LoneCell:
    if side_of_heading(text) or _HEADING.fullmatch(text.strip("-–—=*#[ ]")):
        return "heading"
    return "note" if _NOTE.fullmatch(text) else "name"


VOCABULARY = Vocabulary(
    meanings={
        folded(header) or header: [(name,), *[(ROW_NUMBER,)] * (header in ("#", "no"))]
        for name, column in COLUMNS.items()
        for header in (name, column.label, *column.headers.split(", "))
    },
    needed=["name"],
    distances=frozenset({"speed", "reach", "place"}),
    large=frozenset({"hp", "copies", "mas", "speed", "reach", "place"}),
    lone_cell=_lone_cell,
)


@dataclass
class Draft:
    """A draft is a row or a stat block, as text for each of `COLUMNS`."""

    place: ListPlace
    cells: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    """The list has these headers over the cells."""
    not_used: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)
    """Each figure that is ours, and not the list's, has a sentence on where it came from."""
    faults: list[ListFault] = field(default_factory=list)

    def estimate(self, name: str, text: str, why: str) -> None:
        self.cells[name], self.marks[name] = text, why
