"""Weapon tables write a critical by itself, or after the damage."""

import re
from contextlib import suppress

from ..errors import Unreadable
from ..text import plain, quoted

_THREAT = r"(?P<threat>(?:1[0-9] ?[/,] ?)+20|[0-9]+(?: ?(?:-|to) ?20|\+)?)"
_MULTIPLIER = r"(?P<multiplier>[x*] ?[0-9]+|(?<![0-9])[0-9]+x|(?<=/)[0-9]|(?<=/ )[0-9])"
_CRITICAL = re.compile(rf"{_THREAT}??[ /,;(]*{_MULTIPLIER}?\)?")
# After damage, a lone number could be a divisor and a bare x2 a doubled roll, so neither counts.
_AFTER_DAMAGE = re.compile(
    r"(?: ?[/,;(] ?(?:crit(?:ical)?\.?:? ?)?| crit(?:ical)?\.?:? ?| (?=1[0-9] ?- ?20))"
    r"((?:[0-9]+ ?- ?20|(?:1[0-9]/)*20)(?:[ /,]*x ?[0-9]+|/[0-9])?|x ?[0-9]+)(?: crit)?\)?"
    r"(?= |$)"
)


def parse_critical(typed: str) -> tuple[str, str]:
    """The threat and the multiplier are each given as its own field takes it, or blank.

    >>> parse_critical("19–20/×3"), parse_critical("19/20"), parse_critical("20/3")
    (('19', '3'), ('19', ''), ('20', '3'))
    """
    text = plain(typed)
    match = _CRITICAL.fullmatch(text)
    # A lone 3 is far likelier to mean triple damage than a threat on 3 to 20.
    if match and any(match.groups()) and not re.fullmatch("[0-9]", text):
        faces = [int(face) for face in re.findall("[0-9]+", match["threat"] or "")]
        is_listed = re.search("[/,]", match["threat"] or "")
        if not is_listed or faces == list(range(faces[0], 21)):
            return str(faces[0]) if faces else "", (match["multiplier"] or "").strip("x* ")
    raise Unreadable(f"{quoted(typed)} will not do. Write it as 20, 19-20, x3 or 19-20/x3.")


def split_critical(typed: str) -> tuple[str, str, str]:
    """Damage is parted from the threat and multiplier that may follow it.

    >>> split_critical("1d8+6/19-20/x3 plus 1d6 fire"), split_critical("2d6")
    (('1d8+6 plus 1d6 fire', '19', '3'), ('2d6', '', ''))
    """
    text = plain(typed)
    match = _AFTER_DAMAGE.search(text)
    if match and match.start():
        with suppress(Unreadable):
            return text[: match.start()] + text[match.end() :], *parse_critical(match[1])
    return typed, "", ""
