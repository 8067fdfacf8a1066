"""A figure is taken from a pasted stat block only where the block's format defines a place."""

import re
from collections.abc import Iterator

from ..arms import GUN_BY_ITSELF
from ..attack_lines import written_attacks
from ..columns import Draft
from ..guns import Rack
from . import fifth_edition, fourth_edition, old_school, third_edition
from .blocks import StatBlock, find_blocks
from .figures import draft_figures
from .lines import read_lines


def draft_blocks(text: str, rack: Rack) -> Iterator[Draft]:
    return (_draft(block, rack) for block in find_blocks(read_lines(text)))


def _draft(block: StatBlock, rack: Rack) -> Draft:
    formats = (fourth_edition, fifth_edition, old_school)
    reader = next((reader for reader in formats if reader.fits(block)), third_edition)
    draft = Draft(block.place, {"name": block.name, "copies": block.copies})
    if _has_several_creatures(block):
        draft.guesses.append(
            "Its lines hold several creatures' figures, which cannot be told apart. "
            "Part them with tabs, or paste one creature at a time."
        )
        return draft
    attacks = reader.read(draft, draft_figures(draft, block.entries), block)
    gear = " ".join(entry.value for entry in block.entries if entry.key == "gear")
    attacks = [rack.with_its_sort(attack, gear) for attack in attacks]
    # The first gun has cells of its own. Failing one, so has a bare bonus such as "+2 ranged".
    bare = (one for one in attacks if not one.name and not one.damage and one.kind != "melee")
    if first := next(filter(rack.is_surely_gun, attacks), None) or next(bare, None):
        draft.cells |= {"gun": first.name, "attack": first.bonuses, "damage": first.damage}
        if first.name and any(one.follows for one in attacks[attacks.index(first) :][:2]):
            draft.guesses.append(GUN_BY_ITSELF)
    draft.cells["others"] = written_attacks(attacks, without=first)
    return draft


def _has_several_creatures(block: StatBlock) -> bool:
    """A table that is copied from a PDF has only spaces between its columns."""
    has_two_totals = any(entry.value.count("hp)") > 1 for entry in block.first("hd"))
    initiative = "".join(entry.value for entry in block.first("initiative"))
    return has_two_totals or bool(re.fullmatch(r"[-+]\d+(?: [-+]\d+)+", initiative))
