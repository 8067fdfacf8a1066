"""The snippets that put the calculator into a wiki, read back with real parsers."""

import html
import re

import mwparserfromhell
import pytest
from markdown_it import MarkdownIt

from firearms_core import InputError
from firearms_core.reading import link
from firearms_core.share import FRAMES, embed_address
from tests.core.markup import HOSTILE, SITE, Page


def test_an_embed_address_carries_the_view():
    assert embed_address(SITE, "weapon=uzi", "auto", []) == f"{SITE}embed.html#weapon=uzi"
    locked = embed_address(SITE, "weapon=uzi", "dark", ["weapon", "range"])
    assert locked == f"{SITE}embed.html#weapon=uzi&theme=dark&lock=weapon,range"
    with pytest.raises(InputError, match="auto, light or dark"):
        embed_address(SITE, "", "sepia", [])


def embed(name):
    pairs = [("name", name), ("attack", "+8/+3")]
    return embed_address(SITE, link.encode(pairs), "auto", ["name"]), [*pairs, ("lock", "name")]


def opens(address):
    page, _, fragment = address.partition("#")
    assert page == f"{SITE}embed.html"
    return link.decode(fragment)


@pytest.mark.parametrize("wiki", ["html", "obsidian", "google-sites", "wikijs"])
@pytest.mark.parametrize("name", HOSTILE)
def test_an_html_frame_is_lazy_and_titled(wiki, name):
    address, pairs = embed(name)
    page = Page(MarkdownIt().render(FRAMES[wiki].write(address, name, 640)))
    frame, *script = page.attributes
    assert opens(frame.pop("src")) == pairs
    assert frame.pop("title").split() == name.split()
    assert frame == {"width": "100%", "height": "640", "loading": "lazy", "style": "border:0"}
    assert script == ([{"src": f"{SITE}embed-host.js", "async": None}] if wiki == "html" else [])


@pytest.mark.parametrize("name", HOSTILE)
def test_the_other_wikis_frames_hold_the_whole_address(name):
    address, pairs = embed(name)
    snippets = {wiki: frame.write(address, name, 640) for wiki, frame in FRAMES.items()}
    assert opens(snippets["notion"]) == pairs

    (widget,) = mwparserfromhell.parse(snippets["mediawiki-widgets"]).nodes
    assert opens(str(widget.get("url").value)) == pairs
    (tag,) = mwparserfromhell.parse(snippets["mediawiki-iframetag"]).nodes
    assert opens(html.unescape(str(tag.get("src").value))) == pairs
    assert "~~~" not in f"{widget}{tag}"

    plugin = re.match(r"\{\{url>(\S+) 100%,640px noborder\|.*?\}\}", snippets["dokuwiki"])
    assert plugin[0] == snippets["dokuwiki"]
    assert opens(plugin[1]) == pairs
