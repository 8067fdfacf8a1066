"""A card or a handout is written in each markup that wikis take."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest

from . import escaping
from .document import Document, Table

MAX_PADDING = 40

Rows = Sequence[Sequence[str]]


class Format(ABC):
    """`write` escapes every piece of text before the methods that lay it out get it."""

    label: str

    def write(self, document: Document) -> str:
        text, notes = self.text, list(document.notes)
        if not document.link:
            # Where the site is not known, the end of the link stands in for it.
            notes.append(
                f"For live odds, add this to the calculator's address: #{document.fragment}"
            )
        blocks = [self.title(text(document.name), f"Rules: {text(document.rules)}")]
        if figures := [(text(label), text(value)) for label, value in document.figures]:
            blocks.append(self.figures(figures))
        for table in document.tables:
            head = list(map(text, table.head))
            blocks.append(self.table(text(table.caption), head, list(self._rows(table))))
        if notes:
            blocks.append(self.notes(list(map(text, notes))))
        if document.link:
            address = escaping.address(document.link)
            blocks.append(self.paragraph(self.link(address, document.link_text)))
        return self.whole(blocks) + "\n"

    def _rows(self, table: Table) -> Iterator[list[str]]:
        for row, link in zip_longest(table.rows, table.links):
            heading, *cells = map(self.text, row)
            yield [self.link(escaping.address(link), heading) if link else heading, *cells]

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def title(self, name: str, subtitle: str) -> str: ...

    @abstractmethod
    def figures(self, figures: Rows) -> str: ...

    @abstractmethod
    def table(self, caption: str, head: Sequence[str], rows: Rows) -> str: ...

    @abstractmethod
    def notes(self, notes: Sequence[str]) -> str: ...

    @abstractmethod
    def link(self, address: str, text: str) -> str: ...

    def paragraph(self, text: str) -> str:
        return text

    def whole(self, blocks: Sequence[str]) -> str:
        return "\n\n".join(blocks)


class MediaWiki(Format):
    label = "MediaWiki"

    def text(self, text: str) -> str:
        return escaping.wikitext(text)

    def title(self, name: str, subtitle: str) -> str:
        return f"=== {name} ===\n{subtitle}"

    def figures(self, figures: Rows) -> str:
        return self.notes([f"'''{label}:''' {value}" for label, value in figures])

    def table(self, caption: str, head: Sequence[str], rows: Rows) -> str:
        lines = ['{| class="wikitable"', f"|+ {caption}", "|-"]
        lines += (f'! scope="col" | {cell}'.rstrip() for cell in head)
        for heading, *cells in rows:
            lines += ["|-", f'! scope="row" | {heading}', f"| {' || '.join(cells)}"]
        return "\n".join([*lines, "|}"])

    def notes(self, notes: Sequence[str]) -> str:
        return "\n".join(f"* {note}" for note in notes)

    def link(self, address: str, text: str) -> str:
        return f"[{address} {text}]"


class Markdown(Format):
    label = "Markdown"

    def text(self, text: str) -> str:
        return escaping.markdown(text)

    def title(self, name: str, subtitle: str) -> str:
        return f"### {name}\n\n{subtitle}"

    def figures(self, figures: Rows) -> str:
        return self.notes([f"**{label}:** {value}" for label, value in figures])

    def table(self, caption: str, head: Sequence[str], rows: Rows) -> str:
        # A link or a long note sticks out, and does not widen every row.
        columns = zip(head, *rows, strict=True)
        widths = [
            max([3, *(len(c) for c in column if len(c) <= MAX_PADDING)]) for column in columns
        ]
        lines = (
            f"| {' | '.join(map(str.ljust, row, widths))} |"
            for row in (head, ["-" * width for width in widths], *rows)
        )
        return "\n".join([f"**{caption}**", "", *lines])

    def notes(self, notes: Sequence[str]) -> str:
        return "\n".join(f"- {note}" for note in notes)

    def link(self, address: str, text: str) -> str:
        return f"[{text}]({address})"


class BBCode(Format):
    label = "BBCode"

    def text(self, text: str) -> str:
        return escaping.bbcode(text)

    def title(self, name: str, subtitle: str) -> str:
        return f"[b]{name}[/b]\n{subtitle}"

    def figures(self, figures: Rows) -> str:
        return self.notes([f"[b]{label}:[/b] {value}" for label, value in figures])

    def table(self, caption: str, head: Sequence[str], rows: Rows) -> str:
        def cells(tag: str, texts: Iterable[str]) -> str:
            return "".join(f"[{tag}]{text}[/{tag}]" for text in texts)

        lines = [cells("th", head), *(cells("th", row[:1]) + cells("td", row[1:]) for row in rows)]
        body = "\n".join(f"[tr]{line}[/tr]" for line in lines)
        return f"[b]{caption}[/b]\n[table]\n{body}\n[/table]"

    def notes(self, notes: Sequence[str]) -> str:
        return "\n".join(notes)

    def link(self, address: str, text: str) -> str:
        return f"[url={address}]{text}[/url]"


class WorldAnvil(BBCode):
    label = "World Anvil"

    def link(self, address: str, text: str) -> str:
        return f"[url:{address}]{text}[/url]"


class Html(Format):
    label = "HTML"

    def text(self, text: str) -> str:
        return escaping.html(text)

    def title(self, name: str, subtitle: str) -> str:
        return f"<h3>{name}</h3>\n{self.paragraph(subtitle)}"

    def figures(self, figures: Rows) -> str:
        return _element("dl", (f"<dt>{label}</dt><dd>{value}</dd>" for label, value in figures))

    def table(self, caption: str, head: Sequence[str], rows: Rows) -> str:
        heads = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in head)
        body = []
        for heading, *cells in rows:
            data = "".join(f"<td>{cell}</td>" for cell in cells)
            body.append(f'<tr><th scope="row">{heading}</th>{data}</tr>')
        parts = [f"<caption>{caption}</caption>", f"<thead><tr>{heads}</tr></thead>"]
        return _element("table", [*parts, _element("tbody", body)])

    def notes(self, notes: Sequence[str]) -> str:
        return _element("ul", (f"<li>{note}</li>" for note in notes))

    def link(self, address: str, text: str) -> str:
        return f'<a href="{escape(address)}">{text}</a>'

    def paragraph(self, text: str) -> str:
        return f"<p>{text}</p>"

    def whole(self, blocks: Sequence[str]) -> str:
        return "\n".join(['<div class="weapon-card">', *blocks, "</div>"])


def _element(tag: str, lines: Iterable[str]) -> str:
    return "\n".join([f"<{tag}>", *lines, f"</{tag}>"])


FORMATS: dict[str, Format] = {
    "mediawiki": MediaWiki(),
    "markdown": Markdown(),
    "bbcode": BBCode(),
    "worldanvil": WorldAnvil(),
    "html": Html(),
}
