"""A group's own guns, to and from the lists that it keeps in spreadsheets."""

from .listing import MAX_GUNS, ListFault, Listing, read_list, write_list
from .models import make_model
from .sheet import MAX_BYTES, decode

__all__ = [
    "MAX_BYTES",
    "MAX_GUNS",
    "ListFault",
    "Listing",
    "decode",
    "make_model",
    "read_list",
    "write_list",
]
