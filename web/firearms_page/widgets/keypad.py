"""A phone's number pad has no minus, space or Enter, and hides the page, so we draw our own.

Register the keys' action as `Kind.REPEATS`, so that 11 counts both taps. Its handler passes the
event's value to `pressed`. Give the box `inputmode="none"`: a real keyboard then still works.
"""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from .controls import button, markup

MINUS, SPACE, ERASE = "minus", "space", "erase"
_MOST_CHARACTERS = 200
_SIGNS = {MINUS: ("−", "Minus"), SPACE: ("␣", "Space"), ERASE: ("⌫", "Erase")}


@lru_cache(maxsize=8)
def keypad(action: str, enter_action: str, enter_label: str = "Enter") -> Markup:
    """Each key sends `action` with itself as the value, and the last one sends `enter_action`."""
    return markup(
        h.div(".keypad")[
            (button(digit, action, value=digit) for digit in "1234567890"),
            (
                button(sign, action, value=key, aria_label=name)
                for key, (sign, name) in _SIGNS.items()
            ),
            button(enter_label, enter_action, style="loud"),
        ]
    )


def pressed(text: str, key: str) -> str:
    """A box has this text after one key. Minus changes the sign, whenever it is pressed."""
    if key == ERASE:
        return text[:-1]
    if key == MINUS:
        return text[1:] if text.startswith("-") else f"-{text}"
    if key == SPACE:
        return f"{text} " if text[-1:].isdigit() else text
    return (text + key)[:_MOST_CHARACTERS] if key.isdigit() else text


def is_complete(text: str, highest: int) -> bool:
    """The text is one number that a further digit would take past `highest`."""
    return text.isdecimal() and int(text) * 10 > highest
