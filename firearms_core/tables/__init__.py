"""A file or pasted text becomes rows under a header, whatever the list is a list of."""

from .cells import NONE, guarded, is_ditto, is_unticked
from .contents import ListContents, ListRecord
from .files import CODE_PAGES, OpenedFile, open_file, opened
from .forms import read_contents
from .grid import BYTE_ORDER_MARK, MAX_BYTES, check_cells, check_extent, check_size
from .headers import Column, Header, LoneCell, Meaning, Vocabulary, read_header
from .markdown_tables import ALIGNMENT_ROW
from .places import ListFault, ListPlace, ListRow, Mends, every_row, first_few, refused_as
from .sheets import MAX_UNPACKED_BYTES
from .shown_lines import shown_lines

__all__ = [
    "ALIGNMENT_ROW",
    "BYTE_ORDER_MARK",
    "CODE_PAGES",
    "MAX_BYTES",
    "MAX_UNPACKED_BYTES",
    "NONE",
    "Column",
    "Header",
    "ListContents",
    "ListFault",
    "ListPlace",
    "ListRecord",
    "ListRow",
    "LoneCell",
    "Meaning",
    "Mends",
    "OpenedFile",
    "Vocabulary",
    "check_cells",
    "check_extent",
    "check_size",
    "every_row",
    "first_few",
    "guarded",
    "is_ditto",
    "is_unticked",
    "open_file",
    "opened",
    "read_contents",
    "read_header",
    "refused_as",
    "shown_lines",
]
