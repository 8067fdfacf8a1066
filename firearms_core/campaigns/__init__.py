"""A group keeps campaigns, their encounters, and the steps to undo."""

from . import history, identities, own_character
from .campaign import MAX_CAMPAIGNS, NAME, Campaign, Encounter
from .history import MOST_STEPS, UNDO_STEPS, Scope, Step
from .identities import identified, identity_of
from .saved_state import SavedState

__all__ = [
    "MAX_CAMPAIGNS",
    "MOST_STEPS",
    "NAME",
    "UNDO_STEPS",
    "Campaign",
    "Encounter",
    "SavedState",
    "Scope",
    "Step",
    "history",
    "identified",
    "identities",
    "identity_of",
    "own_character",
]
