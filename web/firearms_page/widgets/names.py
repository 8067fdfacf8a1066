"""There may be no room for all of a creature's name."""

import re

import htpy as h

_LONGEST_END = 8
_FITS_ANY_LINE = 18
_BESIDE_A_NUMBER = re.compile(r"(?<!,) (?=[0-9×])|(?<=[0-9×]) ")


def unbroken(text: str) -> str:
    """No line break parts a number from the name before it, or from its unit."""
    return text if len(text) <= _FITS_ANY_LINE else _BESIDE_A_NUMBER.sub("\xa0", text)


def clipped(name: str, **attributes: str) -> h.Element:
    """A name is cut in the middle, since its number or last word tells it from its fellows.

    Cutting a first word that is shorter than the last would gain nothing.
    """
    start, _, end = name.rpartition(" ")
    if len(end) > min(len(start), _LONGEST_END):
        return h.b(".clipped", **attributes)[h.span[name]]
    return h.b(".clipped", **attributes)[h.span[start], h.span[f" {end}"]]
