"""A web page's source, or Markdown with tags in it, becomes the text that a browser would copy."""

import re
from collections.abc import Iterator

from .shown_text import Attributes, ShownText

_MARKUP = re.compile(r"</(?:a|b|i|p|t[dhr]|table|em|strong|span|div|su[bp]|h\d|li)>|<br ?/?>", re.I)
_SMALL_PRINT = re.compile(r"<sup>(?=[^<&\[]*[^\W\d])([^<]*+)</sup>", re.I)
"""A converter may leave whole paragraphs raised. Text with letters in it is no footnote mark."""
_PARAGRAPHS = {"p", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"br", "div", "li", "dt", "dd", "caption"}
_CELLS = {"td", "th"}
_FLOWING = _PARAGRAPHS | _CELLS | {"li", "tr"}
"""Inside these, the source's own line breaks are only spaces."""

# `ShownText` gives one line with single spaces, so these marks stand for the breaks.
_LINE, _SOFT_LINE, _PARAGRAPH, _TAB = "\x01\x02\x03\x04"
_BREAK = re.compile(rf"([{_LINE}{_SOFT_LINE}{_PARAGRAPH}])(\d+);")


def shown_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line has its number in the source, and a blank one parts two paragraphs."""
    if not _MARKUP.search(text):
        yield from enumerate(text.splitlines(), 1)
        return
    parser, text = _PageParser(), _SMALL_PRINT.sub(r"<span>\1</span>", text)
    parser.read("\n".join(re.sub(f"[{_LINE}-{_TAB}]", "", text).splitlines()))
    parts = _BREAK.split(f"{_LINE}1;{parser.take()[0]}")
    for kind, number, line in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if kind == _PARAGRAPH:
            yield int(number), ""
        if line.strip() or kind == _LINE:
            yield int(number), line.replace(_TAB, "\t")


class _PageParser(ShownText):
    def __init__(self) -> None:
        super().__init__()
        self._cells = 0
        """The row that is open has had this many."""
        self._is_cell_blank = False

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        if tag in ("tr", "table"):
            self._cells, self._is_cell_blank = 0, False
        if tag in _CELLS:
            super().handle_data(_TAB * bool(self._cells))
            self._cells, self._is_cell_blank = self._cells + 1, True
        elif tag in _PARAGRAPHS and not self._cells:
            self._break(_PARAGRAPH)
        elif tag in _PARAGRAPHS | _LINES | {"tr"} and not self._is_cell_blank:
            self._break(_SOFT_LINE)
        super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        super().handle_endtag(tag)
        if tag == "table":
            self._cells, self._is_cell_blank = 0, False
        if tag in _PARAGRAPHS | _LINES and not self._cells:
            self._break(_SOFT_LINE)

    def handle_data(self, data: str) -> None:
        self._is_cell_blank &= not data.strip()
        if any(tag in _FLOWING for tag, _ in self._open):
            super().handle_data(data)
            return
        first, *rest = data.replace("\t", _TAB).split("\n")
        super().handle_data(first)
        for offset, line in enumerate(rest, 1):
            # Only an empty line of the source parts paragraphs, and not one that holds a tag.
            self._break(_SOFT_LINE if offset == len(rest) else _LINE, offset)
            super().handle_data(line)

    def _break(self, kind: str, offset: int = 0) -> None:
        self._kept.append(f"{kind}{self.getpos()[0] + offset};")
