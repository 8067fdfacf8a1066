"""A piece of HTML is reduced to the text that it shows, with its footnote marks kept apart."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

from .cells import raised

Attributes = list[tuple[str, str | None]]

_BREAKS = {"br", "p", "div", "li"}
_NEVER_CLOSED = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}
_DEEPEST = 50


class ShownText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._kept: list[str] = []
        self._left_out: list[str] = []
        self._open: list[tuple[str, str]] = []
        """Each element that is open is here with its look."""
        self._is_after_tag = False

    def read(self, html: str) -> None:
        # A mark that is never closed is text. As a comment, it would swallow the next cell's tag.
        html = re.sub(r"<(?=!(?!--)[^<>]*+<)", "&lt;", html)
        # A browser takes these for a comment and a wrong letter, where Python's parser raises.
        self.feed(re.sub(r"&#\d{10,}", "\ufffd", html.replace("<![", "<!-[")))
        self.close()

    def take(self) -> tuple[str, str]:
        """It gives the text since the last call, and whatever was struck out or hidden in it."""
        taken = _one_line(self._kept), _one_line(self._left_out)
        self._kept, self._left_out, self._open = [], [], []
        return taken

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._is_after_tag = True
        if tag in _BREAKS:
            self.handle_data(" ")
        if tag not in _NEVER_CLOSED:
            self._open = [*self._open[-_DEEPEST:], (tag, look_of(tag, attrs))]

    def handle_endtag(self, tag: str) -> None:
        self._is_after_tag = True
        for depth in reversed(range(len(self._open))):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break

    def handle_data(self, data: str) -> None:
        looks = {look for _, look in self._open}
        if "code" in looks:
            return
        if "left out" in looks:
            self._left_out.append(data)
            return
        if "raised" in looks:
            data = raised(data)
        # A style sheet may set digits apart, so those of two elements never make one number.
        is_after_digit = self._is_after_tag and self._kept and self._kept[-1][-1].isdecimal()
        if is_after_digit and data[:1].isdecimal():
            self._kept.append(" ")
        self._kept += [data] if data else []
        self._is_after_tag = False


def look_of(tag: str, attrs: Attributes) -> str:
    named = dict(attrs)
    style = "".join((named.get("style") or "").lower().split())
    if tag in ("script", "style", "template"):
        return "code"
    is_hidden = "hidden" in named or re.search("display:none|visibility:hidden", style)
    if is_hidden or tag in ("s", "del", "strike") or "line-through" in style:
        return "left out"
    return "raised" if tag == "sup" or "vertical-align:super" in style else ""


def _one_line(parts: Iterable[str]) -> str:
    return " ".join("".join(parts).split())
