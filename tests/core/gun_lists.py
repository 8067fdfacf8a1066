"""What the tests of weapon lists share."""

from pathlib import Path

from hypothesis import settings

from firearms_core.rules import RULE_SETS
from firearms_core.weapon_lists import read_list

ROOT = Path(__file__).parents[2]
LISTS = ROOT / "tests" / "cases" / "weapon-lists"
CLEAN = (LISTS / "clean.csv").read_text(encoding="utf-8")
D20, ELDRITCH, SUPPRESS = (RULE_SETS[rules] for rules in ("d20", "eldritch", "suppress"))
HEADER = "name,damage,increment,capacity,recoil,penetration,modes"
FIGURES = "2d6,30,6,3,4,sf"
PISTOL = dict(zip(HEADER.split(","), f"Pistol,{FIGURES}".split(","), strict=True))

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def guns(text, rule_set=D20):
    listing = read_list(rule_set, text)
    assert listing.faults == ()
    return listing.models
