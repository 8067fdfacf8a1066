"""The tables in a Markdown page."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .cells import footnote
from .grid import Grid, GridRow
from .html_tables import SUPERSCRIPTS

if TYPE_CHECKING:
    from markdown_it.token import Token

ALIGNMENT_ROW = r"^[ >|]*:?-+:? *\|[-:| ]*$"
"""What marks text as Markdown. The page's script uses it too, to know when to fetch the library."""

_BAR = re.compile(r"(?<!\\)\|")
_FORMATTING = re.compile(r"</?(a|b|i|u|em|strong|span|small|sup|abbr|nobr|br)\b[^>]*>", re.I)


def is_markdown(text: str) -> bool:
    return re.search(ALIGNMENT_ROW, text.replace("\r", "\n"), re.MULTILINE) is not None


def markdown_grids(text: str) -> list[Grid]:
    """A row's number is its line. A table keeps the footnotes and stray rows that follow it."""
    # Imported here so that the page need not fetch it until such a table is pasted.
    from markdown_it import MarkdownIt

    numbers, lines = zip(*_without_gaps(re.split(r"\r\n?|\n", text)), strict=True)
    parser = MarkdownIt("commonmark").enable("table").disable(["code", "fence", "html_block"])
    tokens = parser.parse("\n".join(lines))
    grids: list[Grid] = []
    rows: list[GridRow] = []
    title, line = "", 0
    for index, token in enumerate(tokens):
        line = token.map[0] if token.map else line
        if token.type == "table_open":
            rows = []
            grids.append(Grid(rows, title=title, separator="|"))
        elif token.type == "tr_open":
            rows.append(GridRow(numbers[line], []))
        elif token.type == "inline" and tokens[index - 1].tag in ("th", "td"):
            rows[-1].cells.append(_plain_text(token))
            if tokens[index + 2].type == "tr_close":
                rows[-1].cells.extend(_surplus(lines[line], len(rows[-1].cells)))
        elif token.type == "inline" and tokens[index - 1].type == "heading_open":
            title = _plain_text(token)
        elif token.type == "inline":
            for offset, said in enumerate(_plain_text(token).split("\n")):
                if footnote(said) or said.count("|") > 2:
                    rows.append(GridRow(numbers[min(line + offset, len(numbers) - 1)], [said]))
    return grids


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


def _surplus(line: str, width: int) -> list[str]:
    """The cells past the header's, which Markdown drops without a word."""
    cells = _BAR.split(line.lstrip(" >").removeprefix("|").rstrip(" |"))
    return [cell.strip() for cell in cells[width:]]


def _plain_text(inline: "Token") -> str:
    parts, is_raised = [], False
    for child in inline.children or ():
        if child.type == "html_inline" and (tag := _FORMATTING.fullmatch(child.content)):
            is_raised = child.content.lower() == "<sup>"
            parts.append(" " * (tag[1].lower() == "br"))
        elif child.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif child.type != "image":
            parts.append(child.content.translate(SUPERSCRIPTS) if is_raised else child.content)
    return "".join(parts).strip()
