"""A group's own guns come from, and go back to, the lists that it keeps in spreadsheets."""

from ..reading.gun_ids import Ids, slug
from ..tables import MAX_BYTES, ListFault
from .columns import vocabulary
from .export import write_list
from .footnoted_dice import check_no_footnote
from .listing import MAX_GUNS, Listing, decode, read_list
from .own_guns import estimated_gun, make_model, required

__all__ = [
    "MAX_BYTES",
    "MAX_GUNS",
    "Ids",
    "ListFault",
    "Listing",
    "check_no_footnote",
    "decode",
    "estimated_gun",
    "make_model",
    "read_list",
    "required",
    "slug",
    "vocabulary",
    "write_list",
]
