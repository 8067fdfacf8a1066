"""A rule set takes in a mechanic by listing it among its bases.

Each module declares one mechanic's fields, conditions, chances and buttons.
"""

from .aim import Aiming
from .burst import Bursts
from .critical import Criticals, critical_rule, with_critical
from .jam import Jams
from .kick import Kick
from .suppression import BorrowedSuppression, Suppression

__all__ = [
    "Aiming",
    "BorrowedSuppression",
    "Bursts",
    "Criticals",
    "Jams",
    "Kick",
    "Suppression",
    "critical_rule",
    "with_critical",
]
