"""A web page copies a raised footnote number as a plain digit, so that 10d6² comes as 10d62."""

import re

from ..errors import Unreadable
from ..text import quoted

FOOTNOTED_DIE = re.compile(r"(\d*d(?:[3468]|10|12|20))([1-9])(?!\d| ?[-+−] ?\d)", re.IGNORECASE)


def check_no_footnote(damage: str) -> None:
    if die := FOOTNOTED_DIE.search(damage):
        raise Unreadable(
            f"{quoted(die[0])} looks like {die[1]} with footnote {die[2]}. Write {die[1]}, "
            f"or {die[0]}+0 if there is such a die."
        )
