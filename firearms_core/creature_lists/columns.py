"""The columns of a list of creatures, which are also the cells of its preview."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..scenario import AC_TRIMMINGS, BONUS, DR_TRIMMINGS, HIT_POINTS
from ..schema import Choice, Distance, Text, Whole
from ..tables import ListFault, ListPlace, Vocabulary
from ..text import folded

MAX_COPIES = 100

SIDE = Choice(
    {"party": "Party", "foes": "Foes", "neutral": "Neutral"},
    {
        "party": ("pc", "pcs", "player", "players", "ally", "allies", "friend", "friendly", "hero"),
        "foes": ("foe", "enemy", "enemies", "hostile", "monster", "monsters", "villain"),
        "neutral": ("neutrals", "bystander", "bystanders"),
    },
)


class CreatureColumn(NamedTuple):
    label: str
    kind: Any
    """What reads its cell, or None for the cells that make up the creature's attacks."""
    headers: str


COLUMNS = {
    "name": CreatureColumn("Name", Text(), "creature, character, monster, npc, creature name"),
    "copies": CreatureColumn("Number", Whole(1, MAX_COPIES), "#, no, count, qty, quantity"),
    "side": CreatureColumn("Side", SIDE, "team, faction"),
    "hp": CreatureColumn("Hit points", HIT_POINTS, "max hp, hp max, health"),
    "ac": CreatureColumn(
        "AC", Whole(trimmings=AC_TRIMMINGS), "armor class, armour class, defense, defence, def"
    ),
    "dr": CreatureColumn("DR", Whole(0, trimmings=DR_TRIMMINGS), "damage reduction"),
    "initiative": CreatureColumn("Initiative", BONUS, "init, init bonus, initiative bonus"),
    "speed": CreatureColumn("Speed", Distance(), "spd, move, movement"),
    "gun": CreatureColumn("Gun", None, "guns, weapon, weapons, firearm"),
    "attack": CreatureColumn("Attack", None, "atk, attack bonus, to hit, ranged, ranged attack"),
    "damage": CreatureColumn("Damage", None, "dmg"),
    "others": CreatureColumn("Other attacks", None, "attacks, melee, full attack, plain attacks"),
}

VOCABULARY = Vocabulary(
    meanings={
        folded(header) or header: [(name,)]
        for name, column in COLUMNS.items()
        for header in (name, column.label, *column.headers.split(", "))
    },
    needed=["name"],
    distances=frozenset({"speed"}),
)


@dataclass
class Draft:
    """A row or a stat block, as text for each of `COLUMNS`."""

    place: ListPlace
    cells: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    """What the list calls each cell."""
    not_used: list[str] = field(default_factory=list)
    faults: list[ListFault] = field(default_factory=list)
