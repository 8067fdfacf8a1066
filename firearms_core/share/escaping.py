"""A name must stay plain text in each kind of markup."""

import re
from html import escape
from urllib.parse import quote

UNSEEN = "\u200b"
"""A zero-width space parts a command's letters where a program offers no escape."""


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def address(link: str) -> str:
    """The address leads to the same place, but has nothing that any markup would act on."""
    escaped = quote(link, safe=":/?#&=+,%@", errors="replace")
    # MediaWiki signs ~~~~ and takes out __TOC__ even inside a link.
    return re.sub("~{2,}|_{2,}", lambda run: f"%{ord(run[0][0]):X}" * len(run[0]), escaped)


def entities(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda match: f"&#{ord(match[0])};", text)


def html(text: str) -> str:
    # A wiki that takes HTML mostly reads its own markup inside it too.
    return entities(r"[\[\]{}|~`]|_(?=_)", escape(text, quote=False))


def wikitext(text: str) -> str:
    magic_link = r"(?:(?<=ISBN)|(?<=PMID)|(?<=RFC))\s"
    return entities(rf"[<>\[\]{{}}|~_]|&(?=[^\s;]*;)|^'|'(?=')|!(?=!)|:(?=\S)|{magic_link}", text)


def markdown(text: str) -> str:
    """Obsidian and Discord also act on $maths$, %%comments%%, ==marks==, #tags and bare links."""
    return re.sub(
        r"[\\`*_{}\[\]<>|~#$^@]|&(?=[^\s;]*;)|(?<=%)%|(?<==)=|[.:](?=[^\s\d])", r"\\\g<0>", text
    )


def bbcode(text: str) -> str:
    """BBCode has no escape that its dialects share, so an empty tag parts each would-be one."""
    return re.sub(r"\[|[.:@](?=[^\s\d])", r"\g<0>[i][/i]", text)
