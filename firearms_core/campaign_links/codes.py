"""A link can be shown as a QR code."""

from typing import NamedTuple

MOST_CODE_CHARACTERS = 2953
"""The largest QR code holds this many."""


class Code(NamedTuple):
    svg: str
    """It has no size of its own, and holds none of the link as text."""
    modules: int
    """The code has this many squares along one side, the margin included."""


def qr_code(address: str) -> Code | None:
    """The code is black on its own white margin. An address that is too long has none."""
    if len(address.encode()) > MOST_CODE_CHARACTERS:
        return None
    # The page fetches this library only when a code is asked for.
    import segno

    code = segno.make_qr(address, error="L", encoding="utf-8")
    svg = code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None)
    return Code(svg, int(code.symbol_size()[0]))
