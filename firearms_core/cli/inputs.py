"""Several commands read the same inputs: a scenario, a list of guns, the site and the format."""

import re

from ..errors import InputError, Unreadable
from ..reading import NO_ARMOURY, Armoury, read_scenario
from ..scenario import Scenario
from ..schema import Choice
from ..share import FORMATS, Format
from ..text import listed, quoted
from ..weapon_lists import read_list
from . import lists
from .request import Request, Setting

DEFAULT_FORMAT = "markdown"

JSON = Setting("json", None, "Print JSON, with every chance as an exact fraction.")
ARMOURY = Setting("armoury", "FILE", "A list of your own guns; - reads standard input.")
COMMON = (JSON, ARMOURY, *lists.SETTINGS)
FORMAT = Setting("format", "FORMAT", f"{listed(FORMATS)}. Default: {DEFAULT_FORMAT}.")
SITE = Setting("site", "URL", "The address of the calculator, for links to it.")

_FORMATS = Choice(
    {key: markup.label for key, markup in FORMATS.items()},
    {"markdown": ("md",), "mediawiki": ("wiki", "wikitext")},
)


def scenario(request: Request, armoury: Armoury = NO_ARMOURY) -> Scenario:
    return read_scenario({"rules": request.rule_set.rules, **request.fields}, armoury)


def markup(request: Request) -> Format:
    try:
        return FORMATS[_FORMATS.read(request.setting("format") or DEFAULT_FORMAT)]
    except Unreadable as fault:
        raise InputError("format", str(fault)) from None


def armoury(request: Request) -> Armoury:
    if not (path := request.setting("armoury")):
        return NO_ARMOURY
    file = lists.open_list(request, "armoury", path)
    listing = read_list(request.rule_set, file.text)
    lists.check_faults("armoury", listing.faults)
    lists.report(request, file, listing)
    return {gun_type.id: gun_type for gun_type in listing.models}


def site(request: Request) -> str | None:
    """The address of any of the site's pages gives its folder."""
    if not (typed := request.setting("site")):
        return None
    if not re.match(r"https?://[^/?#\s\[\]]+([/?#]|$)", typed.strip(), re.IGNORECASE):
        raise InputError(
            "site",
            f"{quoted(typed)} will not do. Give the calculator's whole address, "
            "such as https://example.org/firearms/.",
        )
    address = re.split("[?#]", typed.strip())[0]
    return re.sub(r"(?<!/)/[^/]*\.html$", "", address).rstrip("/") + "/"
