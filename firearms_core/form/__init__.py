"""The form holds what is half typed and the pins, and turns links into fights and back."""

from .editing import Editing, FormState, draft_key
from .opening import open_link
from .pins import has_other_rules, pin, pinned, unpin, use_pin

__all__ = [
    "Editing",
    "FormState",
    "draft_key",
    "has_other_rules",
    "open_link",
    "pin",
    "pinned",
    "unpin",
    "use_pin",
]
