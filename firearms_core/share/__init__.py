"""Cards, handouts, frames for a wiki and chat commands are texts to paste elsewhere."""

from .card import Card, make_card
from .chat import CHATS, Chat
from .document import Document, Table
from .figures import HOUSE_MARK, listed_guns, marks_and_notes
from .formats import FORMATS, Format
from .frames import FRAMES, Frame, embed_address
from .handout import DEFAULT_TITLE, Handout, make_handout

__all__ = [
    "CHATS",
    "DEFAULT_TITLE",
    "FORMATS",
    "FRAMES",
    "HOUSE_MARK",
    "Card",
    "Chat",
    "Document",
    "Format",
    "Frame",
    "Handout",
    "Table",
    "embed_address",
    "listed_guns",
    "make_card",
    "make_handout",
    "marks_and_notes",
]
