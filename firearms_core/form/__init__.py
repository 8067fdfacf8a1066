"""The form beside a fight: what is half typed, the pins, and links in and out."""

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
