"""The tables in a Markdown page are read as grids."""

import re
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from .cells import footnote, raised
from .grid import Grid, GridRow
from .shown_text import ShownText

if TYPE_CHECKING:
    from markdown_it.token import Token

ALIGNMENT_ROW = r"^[ >|]*:?-+:? *\|[-:| ]*$"
"""This marks text as Markdown. The page's script uses it to know when to fetch the library."""

_BAR = re.compile(r"(?<!\\)\|")
_FORMATTING = re.compile(
    r"</?(a|b|i|u|s|del|ins|strike|em|strong|span|font|small|sup|sub|abbr|nobr|br)\b[^>]*>", re.I
)
_FOOTNOTE_LABEL = re.compile(r"\[\^([\w-]+)\]:?")


def is_markdown(text: str) -> bool:
    return re.search(ALIGNMENT_ROW, text.replace("\r", "\n"), re.MULTILINE) is not None


def markdown_grids(text: str) -> list[Grid]:
    """A row's number is its line. A table keeps the footnotes and stray rows that follow it."""
    # It is imported here so that the page need not fetch it until such a table is pasted.
    from markdown_it import MarkdownIt

    numbers, lines = zip(*_without_gaps(re.split(r"\r\n?|\n", _with_marks(text))), strict=True)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.disable(["code", "fence", "html_block"]).parse("\n".join(lines))
    grids: list[Grid] = []
    rows: list[GridRow] = []
    unshown: list[tuple[int, str]] = []
    title, line = "", 0
    for index, token in enumerate(tokens):
        line = token.map[0] if token.map else line
        if token.type == "table_open":
            rows, unshown = [], []
            grids.append(Grid(rows, title=title, separator="|", unshown=unshown))
        elif token.type == "tr_open":
            rows.append(GridRow(numbers[line], []))
        elif token.type == "inline" and tokens[index - 1].tag in ("th", "td"):
            cell, struck = _shown(token.children or [])
            rows[-1].cells.append(cell)
            unshown += [(numbers[line], struck)] if struck else []
            if tokens[index + 2].type == "tr_close":
                _as_written(rows[-1].cells, lines[line])
        elif token.type == "inline" and tokens[index - 1].type == "heading_open":
            title, _ = _shown(token.children or [])
        elif token.type == "inline":
            for offset, said in enumerate(_lines(token)):
                if footnote(said) or said.count("|") > 2:
                    rows.append(GridRow(numbers[min(line + offset, len(numbers) - 1)], [said]))
    return grids


def _with_marks(text: str) -> str:
    """Each footnote's label, such as [^rare], becomes a raised number."""
    labels: dict[str, int] = {}
    return _FOOTNOTE_LABEL.sub(
        lambda label: raised(str(labels.setdefault(label[1], len(labels) + 1))), text
    )


def _without_gaps(lines: list[str]) -> Iterator[tuple[int, str]]:
    """An empty line between two rows would end the table, unless another begins there."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    last, above = 0, ""
    for (number, line), (_, below) in zip(filled, [*filled[1:], (0, "")], strict=True):
        carries_on = "|" in above and "|" in line
        if is_markdown(below) or (number > last + 1 and not carries_on):
            yield number, ""
        yield number, line
        last, above = number, line


def _as_written(cells: list[str], line: str) -> None:
    """Markdown pads a short row and cuts a long one without a word, which would hide a shift."""
    written = _BAR.split(re.sub(r"^[\s>]*\|?|(?<!\\)\|$", "", line.rstrip()))
    cells += (cell.strip() for cell in written[len(cells) :])
    del cells[len(written) :]


def _lines(paragraph: "Token") -> list[str]:
    lines: list[list[Token]] = [[]]
    for child in paragraph.children or ():
        if child.type in ("softbreak", "hardbreak"):
            lines.append([])
        else:
            lines[-1].append(child)
    return [_shown(line)[0] for line in lines]


def _shown(tokens: list["Token"]) -> tuple[str, str]:
    """The text comes with what was struck out of it. An unknown tag, such as <new>, is text."""
    if len(tokens) == 1 and tokens[0].type == "text":
        return tokens[0].content.strip(), ""
    html = ""
    for token in tokens:
        if token.nesting:
            html += f"<{'/' * (token.nesting < 0)}{token.tag}>"
        elif token.type == "html_inline" and _FORMATTING.fullmatch(token.content):
            html += token.content
        elif token.type != "image" and not token.content.startswith("<!--"):
            html += escape(token.content)
    text = ShownText()
    text.read(html)
    return text.take()
