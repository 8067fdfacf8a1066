"""A weapon card in each markup that wikis take."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape

from . import escaping
from .card import Card, Table

LINK_TEXT = "Open this gun in the calculator"


@dataclass(frozen=True)
class Format:
    label: str
    write: Callable[[Card], str]


def _notes(card: Card) -> list[str]:
    """Where the site is not known, the end of the link stands in for it."""
    way_in = f"For live odds, add this to the calculator's address: #{card.fragment}"
    return [*card.notes, *([] if card.link else [way_in])]


def _mediawiki(card: Card) -> str:
    text = escaping.wikitext
    figures = (f"* '''{text(label)}:''' {text(value)}" for label, value in card.figures)
    return _blocks(
        f"=== {text(card.name)} ===\nRules: {text(card.rules)}",
        "\n".join(figures),
        *map(_mediawiki_table, card.tables),
        "\n".join(f"* {text(note)}" for note in _notes(card)),
        card.link and f"[{escaping.address(card.link)} {LINK_TEXT}]",
    )


def _mediawiki_table(table: Table) -> str:
    text = escaping.wikitext
    lines = ['{| class="wikitable"', f"|+ {text(table.caption)}", "|-"]
    lines += (f'! scope="col" | {text(cell)}'.rstrip() for cell in table.head)
    for heading, *cells in table.rows:
        lines += ["|-", f'! scope="row" | {text(heading)}', f"| {' || '.join(map(text, cells))}"]
    return "\n".join([*lines, "|}"])


def _markdown(card: Card) -> str:
    text = escaping.markdown
    return _blocks(
        f"### {text(card.name)}",
        f"Rules: {text(card.rules)}",
        "\n".join(f"- **{text(label)}:** {text(value)}" for label, value in card.figures),
        *map(_markdown_table, card.tables),
        "\n".join(f"- {text(note)}" for note in _notes(card)),
        card.link and f"[{LINK_TEXT}]({escaping.address(card.link)})",
    )


def _markdown_table(table: Table) -> str:
    head, *rows = ([escaping.markdown(cell) for cell in row] for row in (table.head, *table.rows))
    widths = [max(3, *map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = (
        f"| {' | '.join(map(str.ljust, row, widths))} |"
        for row in (head, ["-" * width for width in widths], *rows)
    )
    return "\n".join([f"**{escaping.markdown(table.caption)}**", "", *lines])


def _bbcode(card: Card) -> str:
    text = escaping.bbcode
    return _blocks(
        f"[b]{text(card.name)}[/b]\nRules: {text(card.rules)}",
        "\n".join(f"[b]{text(label)}:[/b] {text(value)}" for label, value in card.figures),
        *map(_bbcode_table, card.tables),
        "\n".join(map(text, _notes(card))),
        card.link and f"[url={escaping.address(card.link)}]{LINK_TEXT}[/url]",
    )


def _bbcode_table(table: Table) -> str:
    def cells(tag: str, texts: Iterable[str]) -> str:
        return "".join(f"[{tag}]{escaping.bbcode(text)}[/{tag}]" for text in texts)

    rows = [cells("th", table.head)]
    rows += (cells("th", row[:1]) + cells("td", row[1:]) for row in table.rows)
    body = "\n".join(f"[tr]{row}[/tr]" for row in rows)
    return f"[b]{escaping.bbcode(table.caption)}[/b]\n[table]\n{body}\n[/table]"


def _html(card: Card) -> str:
    figures = (f"<dt>{_text(label)}</dt><dd>{_text(value)}</dd>" for label, value in card.figures)
    notes = (f"<li>{_text(note)}</li>" for note in _notes(card))
    lines = [
        '<div class="weapon-card">',
        f"<h3>{_text(card.name)}</h3>",
        f"<p>Rules: {_text(card.rules)}</p>",
        *("<dl>", *figures, "</dl>"),
        *map(_html_table, card.tables),
        *("<ul>", *notes, "</ul>"),
    ]
    if card.link:
        lines.append(f'<p><a href="{escape(escaping.address(card.link))}">{LINK_TEXT}</a></p>')
    return "\n".join([*lines, "</div>"]) + "\n"


def _html_table(table: Table) -> str:
    head = "".join(f'<th scope="col">{_text(cell)}</th>' for cell in table.head[1:])
    lines = [
        "<table>",
        f"<caption>{_text(table.caption)}</caption>",
        f"<thead><tr><td></td>{head}</tr></thead>",
        "<tbody>",
    ]
    for heading, *cells in table.rows:
        data = "".join(f"<td>{_text(cell)}</td>" for cell in cells)
        lines.append(f'<tr><th scope="row">{_text(heading)}</th>{data}</tr>')
    return "\n".join([*lines, "</tbody>", "</table>"])


def _text(text: str) -> str:
    # A wiki that takes HTML mostly reads its own markup inside it too.
    return escaping.entities(r"[\[\]{}|~`]|_(?=_)", escape(text, quote=False))


def _blocks(*blocks: str | None) -> str:
    return "\n\n".join(block for block in blocks if block) + "\n"


FORMATS: dict[str, Format] = {
    "mediawiki": Format("MediaWiki", _mediawiki),
    "markdown": Format("Markdown", _markdown),
    "bbcode": Format("BBCode", _bbcode),
    "html": Format("HTML", _html),
}
