"""A snippet puts the live calculator into each wiki that allows a frame."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from ..errors import InputError
from ..reading.link import THEMES
from ..text import listed, quoted
from . import escaping

EMBED_PAGE = "embed.html"
HOST_SCRIPT = "embed-host.js"


@dataclass(frozen=True)
class Frame:
    """`write` takes the embed's address, a title for screen readers, and a height in pixels."""

    label: str
    advice: str
    write: Callable[[str, str, int], str]


def embed_address(site: str, fragment: str, theme: str, locked: Sequence[str]) -> str:
    """
    >>> embed_address("https://example.org/guns/", "weapon=uzi", "dark", ["weapon", "range"])
    'https://example.org/guns/embed.html#weapon=uzi&theme=dark&lock=weapon,range'
    """
    if theme not in THEMES:
        raise InputError("theme", f"{quoted(theme)} will not do. Give {listed(THEMES)}.")
    parts = (
        fragment.removeprefix("#"),
        "" if theme == "auto" else f"theme={theme}",
        f"lock={','.join(map(quote, locked))}" if locked else "",
    )
    return f"{site}{EMBED_PAGE}#{'&'.join(part for part in parts if part)}"


def _attribute(address: str) -> str:
    return escape(escaping.address(address))


def _iframe(address: str, title: str, height: int) -> str:
    # A wiki's own markup may be read before its HTML is.
    name = escaping.entities(r"[\[\]{}|~`*_$%=]", escape(escaping.one_line(title)))
    return (
        f'<iframe src="{_attribute(address)}" title="{name}" width="100%" height="{height}" '
        'loading="lazy" style="border:0"></iframe>'
    )


def _iframe_and_script(address: str, title: str, height: int) -> str:
    script = address.partition("#")[0].removesuffix(EMBED_PAGE) + HOST_SCRIPT
    return f'{_iframe(address, title, height)}\n<script src="{_attribute(script)}" async></script>'


def _address_alone(address: str, title: str, height: int) -> str:
    return escaping.address(address)


def _iframe_tag(address: str, title: str, height: int) -> str:
    """The extension takes no title or loading, and a width only in whole pixels or as a style."""
    return f'<iframe src="{_attribute(address)}" height="{height}" style="width:100%"></iframe>'


def _widget(address: str, title: str, height: int) -> str:
    return (
        "{{"
        + f"#widget:Iframe|url={escaping.address(address)}|width=100%|height={height}|border=0"
        + "}}"
    )


def _dokuwiki(address: str, title: str, height: int) -> str:
    """The plugin escapes the title itself, but ends at the first pair of closing braces."""
    name = re.sub(r"\}(?=\}|$)", "}" + escaping.UNSEEN, escaping.one_line(title))
    return "{{" + f"url>{escaping.address(address)} 100%,{height}px noborder|{name}" + "}}"


FRAMES: dict[str, Frame] = {
    "html": Frame(
        "Plain HTML",
        "Paste it into the page's HTML; the script, which you may leave out, fits the frame to "
        "its content.",
        _iframe_and_script,
    ),
    "obsidian": Frame("Obsidian", "Paste it into a note, on a line of its own.", _iframe),
    "notion": Frame(
        "Notion",
        "Type /embed on the page, paste this address, and drag the block to the height you want.",
        _address_alone,
    ),
    "google-sites": Frame(
        "Google Sites",
        "Choose Insert, Embed, Embed code, paste this, and drag the box to the height you want.",
        _iframe,
    ),
    "mediawiki-iframetag": Frame(
        "MediaWiki (IframeTag)",
        "Paste it into the page's source; the wiki needs the IframeTag extension, with this site "
        "among its allowed domains.",
        _iframe_tag,
    ),
    "mediawiki-widgets": Frame(
        "MediaWiki (Widgets)",
        "Paste it into the page's source; the wiki needs the Widgets extension and its Iframe "
        "widget.",
        _widget,
    ),
    "dokuwiki": Frame(
        "DokuWiki", "Paste it into the page's source; the wiki needs the iframe plugin.", _dokuwiki
    ),
    "wikijs": Frame(
        "Wiki.js",
        'Paste it into a Markdown or HTML page, after an admin has turned on "Allow iframes" '
        "under Rendering, Security.",
        _iframe,
    ),
}
