"""A link holds a scenario in the part of the address after the #."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from ..scenario import Scenario
from ..schema import CUSTOM, Distance, single_kind

Pairs = list[tuple[str, str]]

EMBED_KEYS = ("theme", "lock", "guns")
CAMPAIGN_KEYS = ("join", "update_to_open")
"""A campaign link has these, and no scenario."""
THEMES = ("auto", "light", "dark")
OTHER_KEYS = ("pin", "action", "spares", "foes", "turns", "price", "axis", "figure", *EMBED_KEYS)
"""A link may have these besides a scenario's fields."""

_TRACKING = re.compile(
    r"(^|[?&])(utm_\w+|[a-z]+clid|[gw]braid|igsh(id)?|mc_[ce]id|mkt_tok|_g[al]|_hs\w+)=[^&]*",
    re.IGNORECASE,
)
"""Social sites and newsletters add these to any link that passes through them."""


def encode(pairs: Iterable[tuple[str, str]]) -> str:
    """
    >>> encode([("attack", "+8/+3"), ("name", "Tom & Jerry")])
    'attack=+8/+3&name=Tom%20%26%20Jerry'
    """
    return "&".join(f"{_escaped(name)}={_escaped(value)}" for name, value in pairs)


def decode(fragment: str) -> Pairs:
    """Unlike in a query, + is a plus sign: players write bonuses into links by hand."""
    own = _TRACKING.sub("", fragment.removeprefix("#"))
    parts = (part.partition("=") for part in own.split("&") if part)
    return [(unquote(name), unquote(value)) for name, _, value in parts]


def fragment(scenario: Scenario) -> str:
    return encode(written(scenario).items())


def written(scenario: Scenario) -> dict[str, str]:
    """These are the fewest fields that give a scenario back, on any device."""
    fields = {"rules": scenario.rules}
    if not scenario.is_plain:
        fields["weapon"] = scenario.gun_type.id if scenario.is_built_in else CUSTOM
    for name, field in scenario.live_fields.items():
        usual = scenario.usual(name) if scenario.is_built_in else field.default_for(scenario)
        if getattr(scenario, name) != usual:
            fields[name] = _with_unit(scenario, name)
    return fields


def _with_unit(scenario: Scenario, name: str) -> str:
    """A bare number would not be read in the units that the group sees."""
    kind, value = single_kind(scenario.fields[name].kind), getattr(scenario, name)
    if not isinstance(kind, Distance) or scenario.unit is kind.unit:
        return scenario.text(name)
    lengths = value if isinstance(value, tuple) else (value,)
    return "/".join(kind.spelt(length, scenario.unit) for length in lengths)


def _escaped(text: str) -> str:
    escaped = quote(text, safe="+/", errors="replace")
    # Wikis read ~~~~ and __TOC__ even inside an address.
    escaped = escaped.replace("~", "%7E").replace("__", "_%5F")
    # Chat programs take a full stop at the end of a link for the end of the sentence.
    return escaped[:-1] + "%2E" if escaped.endswith(".") else escaped
