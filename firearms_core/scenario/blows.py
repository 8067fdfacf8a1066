"""The further blows of a full attack are written as in a stat block: "2 claws +4 (1d4+2)"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from ..errors import Unreadable
from ..schema import BlowDamage, Text, Whole, parse_blow_damage, split_critical
from ..text import MAX_CHARACTERS, quoted, signed

MOST_FURTHER_BLOWS = 11

_BETWEEN = re.compile(r"(?:[,;](?: and\b)?| and\b)(?![^()]*\))", re.IGNORECASE)
_BLOW = re.compile(
    r"(?:(?P<count>[0-9]+) ?[x×]? )?(?P<name>.*?) ?(?P<bonuses>[-+][0-9]+(?: ?/ ?[-+][0-9]+)*)"
    r"(?: melee| ranged| to hit)?(?: for | ?\(| )(?P<damage>[dw]?[0-9].*?)\)?\.?",
    re.IGNORECASE,
)
_NOT_IN_A_NAME = re.compile(r"[(),;]|\band\b|(?<![^ ])[-+][0-9/+-]+(?= |$)", re.IGNORECASE)
_MINUS_SIGNS = str.maketrans("−–", "--")


@dataclass(frozen=True, slots=True)
class Blow:
    """A blow is one roll of a plain attack. With no name, it has that of the first."""

    name: str
    bonus: int
    damage: BlowDamage
    threat: int = 20
    multiplier: int = 2


class Blows:
    """
    >>> Blows().write(Blows().read("2 claws +4 melee (1d4+2) and bite –1 1d6/19-20"))
    '2 claws +4 (1d4+2), bite -1 (1d6/19-20)'
    """

    def read(self, text: str) -> tuple[Blow, ...]:
        parts = _BETWEEN.split(Text().read(text).translate(_MINUS_SIGNS))
        blows = tuple(blow for part in parts if part.strip() for blow in _read(part.strip()))
        if len(blows) > MOST_FURTHER_BLOWS:
            raise Unreadable(
                f"that is {len(blows)} more attacks; the most is {MOST_FURTHER_BLOWS}."
            )
        if not self.fits(blows):
            raise Unreadable("that is too long. Give fewer kinds of attack.")
        return blows

    def write(self, value: tuple[Blow, ...]) -> str:
        """The names are left out if they will not fit in a field."""
        text = _written(value)
        is_short = len(text) <= MAX_CHARACTERS
        return text if is_short else _written(tuple(replace(blow, name="") for blow in value))

    def fits(self, blows: tuple[Blow, ...]) -> bool:
        return len(self.write(blows)) <= MAX_CHARACTERS


def blow_name(name: str) -> str:
    """The name loses whatever would be read back as a count, a bonus or the next blow."""
    bare = " ".join(_NOT_IN_A_NAME.sub(" ", name.translate(_MINUS_SIGNS)).split())
    return re.sub(r"^(?:[0-9]+ ?[x×]?(?: |$))+", "", bare, flags=re.IGNORECASE)


def _read(part: str) -> Iterator[Blow]:
    if not (match := _BLOW.fullmatch(part)):
        raise Unreadable(
            f"{quoted(part)} will not do. Give a name, a bonus and dice, such as bite +2 (1d6+1)."
        )
    damage, threat, multiplier = split_critical(match["damage"])
    critical = Whole(2, 20).read(threat or "20"), Whole(1).read(multiplier or "2")
    count = Whole(1, MOST_FURTHER_BLOWS).read(match["count"] or "1")
    for bonus in match["bonuses"].split("/"):
        blow = Blow(
            blow_name(match["name"]), Whole().read(bonus), parse_blow_damage(damage), *critical
        )
        yield from [blow] * count


def _written(blows: tuple[Blow, ...]) -> str:
    phrases = []
    for blow, run in groupby(blows):
        count = len(list(run))
        critical = f"/{blow.threat}-20" * (blow.threat != 20)
        critical += f"/x{blow.multiplier}" * (blow.multiplier != 2)
        words = [
            str(count) * (count > 1),
            blow.name,
            signed(blow.bonus),
            f"({blow.damage.written(critical)})",
        ]
        phrases.append(" ".join(filter(None, words)))
    return ", ".join(phrases)
