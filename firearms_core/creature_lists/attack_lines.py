"""A stat block's line of attacks has d20 Modern's order of words, or 3.5's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..text import MAX_CHARACTERS, folded

BRACKETS = r"\((?:[^()]|\([^()]*\))*+\)"
PLAIN_WEAPON = re.compile(
    r"\b(\w*bow|arrow|sling|javelin|\w*spear|trident|harpoon|dart|shuriken|thrown|rock|stone|net"
    r"|whip|butt|grenade|spit|web|ray|breath|spike|spine|taser|stun|spray|knife|knive|dagger"
    r"|\w*sword|katana|\w*axe|\w*hammer|club|cudgel|crowbar|baton|mace|machete|bayonet|bite|claw"
    r"|slam|gore|sting|tentacle|fist|unarmed)s?\b",
    re.IGNORECASE,
)
"""A weapon with one of these words in its name is no gun."""

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_BONUSES = r"[-+] ?\d+(?: ?/ ?[-+]? ?\d+)*"
_ATTACK = re.compile(
    rf"(?:(?P<name>.*?\S)(?::? |(?<=[a-z]{{3}})(?=\+)))??(?P<bonuses>{_BONUSES})(?: to hit)?"
    r"(?: ?(?P<kind>melee|ranged))?(?P<touch> touch)?(?: (?P<after>[^\W\d][^()+]*?))?"
    r"(?:,? ?\((?P<details>(?:[^()]|\([^()]*\))*+)\))?\.?",
    re.IGNORECASE,
)
_WITH_NO_BONUS = re.compile(
    r"(?P<name>[^()]*?[^\W\d])(?: (?P<kind>melee|ranged))??(?: ?\((?P<details>.*)\))?\.?"
    r"(?P<bonuses>)(?P<touch>)(?P<after>)"
)
_IS_ROLL = re.compile(
    r"\{?\d*[dw]\d|[x×]\d|crit"
    r"|\d+(?:$|[/+-]| (?:plus|and|acid|cold|electricity|fire|sonic|nonlethal)\b)",
    re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = re.compile(
    rf"(1?[1-9]|10|{'|'.join(_NUMBERS)})(?: ?[x×])? (?!(?:gauge|ga|mm|cal|magnum|special)\b)(\D.*)",
    re.IGNORECASE,
)
_NAME_AFTER_DICE = re.compile(rf"(\d+d\d\S*) ({PLAIN_WEAPON.pattern})")
"""The d20 Modern SRD sometimes leaves out the comma, as in "(1d6+3 bite)"."""
_STRAY_END = re.compile(r"(.*\))(?:(/[x×]\d)|( \d))")
"""A critical may stand outside its brackets, and so may a footnote's number."""
_NO_SEPARATOR = re.compile(rf"(\d (?:melee|ranged) {BRACKETS}) (?=[-+]\d)")
_REACH = re.compile(r"(?:reach|range) (\d.*)", re.IGNORECASE)
# "And" parts two attacks only after the first is whole: a Smith and Wesson is one gun.
_SEPARATOR = (
    r"[;,](?! \()(?: (?:or|and)\b)?| or |(?<=\))\. "
    r"|(?:(?<=\))|(?<=melee)|(?<=ranged)|(?<=\d)) (?:and|plus) "
)


@dataclass(frozen=True)
class AttackText:
    """It holds one attack in parts, each still as it was written."""

    name: str = ""
    bonuses: str = ""
    kind: str = ""
    """It is melee, ranged or touch if the text says so, and "listed" in a column of weapons."""
    damage: str = ""
    reach: str = ""
    count: int = 1
    """The attack is made this many times, as "2 claws" is made twice."""
    follows: bool = False
    """It is made along with the attack before it, and not in its place."""

    def __str__(self) -> str:
        kind = {"touch": "ranged touch", "listed": ""}.get(self.kind, self.kind)
        details = ", ".join(filter(None, (self.damage, self.reach and f"reach {self.reach}")))
        count = str(self.count) if self.count > 1 and self.name else ""
        parts = (count, self.name, self.bonuses, kind, details and f"({details})")
        return " ".join(filter(None, parts))


def outside_brackets(text: str, separator: str) -> list[str]:
    """The text is split at a pattern, but never inside brackets.

    >>> outside_brackets("a (b; c); d", ";")
    ['a (b; c)', 'd']
    """
    return [part for _, part in _parts(text, separator)]


def split_attacks(
    line: str, comma_joins: bool = False, needs_bonus: bool = True
) -> tuple[list[AttackText], list[str]]:
    """A line gives its attacks, and the parts of it that are none.

    >>> attacks, _ = split_attacks("+3 melee (1d6, baton) or +2 (1d4, 2 claws) and +0 (1, nip)")
    >>> written_attacks(attacks)
    'baton +3 melee (1d6) or 2 claws +2 (1d4) and nip +0 (1)'
    """
    attacks: list[AttackText] = []
    others, follows, words = [], False, " ".join(line.translate(_DASHES).split())
    for before, part in _parts(_NO_SEPARATOR.sub(r"\1 or ", words), _SEPARATOR):
        is_joined = re.search("(?i)and|plus", before) or (comma_joins and before == ",")
        stray = _STRAY_END.fullmatch(part)
        whole = f"{stray[1][:-1]}{stray[2] or ''})" if stray else part
        if match := _match(whole, needs_bonus):
            first, *rest = _attacks(match)
            is_secondary = follows and comma_joins and before == ";" and _is_lower(first, attacks)
            attacks += [replace(first, follows=follows and bool(is_joined or is_secondary)), *rest]
            others += [stray[3].strip()] if stray and stray[3] else []
            follows = True
            continue
        follows = follows and bool(is_joined)
        if part.strip("-. ").lower() not in ("", "none"):
            others.append(part)
    return attacks, others


def written_attacks(attacks: Sequence[AttackText], without: AttackText | None = None) -> str:
    """`split_attacks` reads this line back."""
    line, is_parted = "", False
    for attack in attacks:
        is_parted = is_parted or not attack.follows or attack is without
        if attack is not without:
            line += f"{' or ' if is_parted else ' and '}{attack}" if line else str(attack)
            is_parted = False
    return line


def with_count(attack: AttackText) -> AttackText:
    """The 8 of "8 tentacles" is taken out of the name."""
    counted = _COUNT.fullmatch(attack.name)
    if not counted or " and " in attack.name:
        return attack
    number = counted[1].lower()
    count = int(number) if number.isdigit() else _NUMBERS.index(number) + 1
    return replace(attack, name=counted[2], count=count)


def stem(name: str) -> str:
    """A weapon's name has its stem in common with its plural, and with a +1 one.

    >>> stem("Hoof") == stem("hooves"), stem("Knife") == stem("knives"), stem("claws")
    (True, True, 'claw')
    """
    bare = folded(re.sub(r"^\+\d ", "", name))
    return re.sub("(?:ves|fe)$", "f", bare).rstrip("s").removesuffix("e")


def _parts(text: str, separator: str) -> Iterator[tuple[str, str]]:
    """Each part comes with the separator before it."""
    before, start = "", 0
    for match in re.finditer(rf"{BRACKETS}|({separator})", text, re.IGNORECASE):
        if match[1] is not None:
            if part := text[start : match.start()].strip():
                yield before, part
            before, start = match[1], match.end()
    if part := text[start:].strip():
        yield before, part


def _is_lower(attack: AttackText, earlier: list[AttackText]) -> bool:
    """A secondary weapon has a lower bonus than the one that it is used with."""
    pair = earlier[-1], attack
    bonuses = [int(one.bonuses.partition("/")[0] or 0) for one in pair if one.kind == "melee"]
    return len(bonuses) == 2 and bonuses[1] < bonuses[0]


def _match(part: str, needs_bonus: bool) -> re.Match[str] | None:
    if len(part) >= MAX_CHARACTERS or part.lower().strip(".") == "none":
        return None
    match = _ATTACK.fullmatch(part)
    return match if match or needs_bonus else _WITH_NO_BONUS.fullmatch(part)


def _attacks(match: re.Match[str]) -> list[AttackText]:
    """One bonus may serve for several weapons, as in "+5 melee (1d3, fist or 1d6, baton)"."""
    name, said = match["name"] or match["after"] or "", match["details"] or ""
    choices = outside_brackets(said, ",? or ")
    if name or len(choices) < 2 or not all(re.search(r"\d.*,|,.*\d", one) for one in choices):
        choices = [said]
    kind = (match["kind"] or "").lower()
    kind = "touch" if match["touch"] and kind == "ranged" else kind
    attack = AttackText(name, match["bonuses"].replace(" ", ""), kind)
    found = (_with_details(attack, outside_brackets(one, "[,;]")) for one in choices)
    return [
        hand
        for one in found
        for name in outside_brackets(one.name, " or ") or [""]
        for at, joined in enumerate(_joined_names(name))
        for hand in _by_hand(with_count(replace(one, name=joined, follows=at > 0)))
    ]


def _joined_names(name: str) -> list[str]:
    """The weapons of "2 claws and bite +5" share their figures. A sword and shield is one."""
    names = name.split(" and ")
    return names if all(map(PLAIN_WEAPON.search, names)) else [name]


def _by_hand(attack: AttackText) -> list[AttackText]:
    """In "2 knives +3 (1d4+2, 1d4+1)" the first roll is the main hand's."""
    rolls = re.fullmatch(r"((\d+d\d+)\S*), (\2\S*)", attack.damage)
    if not rolls or attack.count < 2:
        return [attack]
    others = replace(attack, damage=rolls[3], count=attack.count - 1, follows=True)
    return [replace(attack, damage=rolls[1], count=1), others]


def _with_details(attack: AttackText, details: list[str]) -> AttackText:
    reach = next((found for detail in details if (found := _REACH.fullmatch(detail))), None)
    details = [detail for detail in details if not reach or detail != reach[0]]
    name = attack.name
    if not name and (words := [at for at, one in enumerate(details) if not _IS_ROLL.match(one)]):
        name = details.pop(words[0] if words[0] == 0 else words[-1])
    damage = ", ".join(details)
    if not name and (run_on := _NAME_AFTER_DICE.fullmatch(damage)):
        damage, name = run_on.group(1, 2)
    return replace(attack, name=name, damage=damage, reach=reach[1] if reach else "")
