"""Dice are read as players type them, and as rulebooks and chat programs write them."""

import re
from collections import Counter

from ..errors import Unreadable
from ..text import plain, quoted
from .dice import BlowDamage, Dice

MAX_DICE = 20
MAX_SIDES = 100
MAX_FLAT = 100

_ENERGIES = """
    fire flame flaming heat incendiary burning cold frost ice acid electricity electric electrical
    lightning shock sonic thunder force energy laser plasma radiation poison necrotic radiant
    psychic holy unholy divine positive negative feuer kälte säure elektrizität schall
    """.split()  # noqa: SIM905
# Only these may follow a term. Any other word might change the roll, or make it conditional.
DAMAGE_TYPES = frozenset(
    """
    b p s ballistic bludgeoning piercing slashing concussion concussive crushing impact kinetic
    physical explosive magic magical arcane silver lethal nonlethal non subdual untyped bullet
    weapon damage dmg points point of type and or ballistisch wucht stich hieb schaden
    """.split()  # noqa: SIM905
    + _ENERGIES
)

_DICE = r"(?P<count>[0-9]*) ?[dw] ?(?P<sides>[0-9]+|%)"
_TERM = re.compile(
    r"(?P<signs>[-+ ]*)"
    rf"(?:{_DICE}|(?P<flat>[0-9]+))"
    r"(?P<words>(?:,? (?![dw] ?[0-9%])[^\W\d_]+(?:[/-][^\W\d_]{2,}|/[bps]\b)*\.?"
    r"| ?\([^\d()]+\)| ?\[[^\d\[\]]+\])*)"
)
_CHAT_ROLL = re.compile(r"\[\[ ?(?:/(?:r|roll|damage) )?(.*?) ?\]\]|^[/!](?:r|roll|gmroll) (.*)")
_TAGGED_ROLL = re.compile(r"@damage\[(.*?\]?) ?\]|\{@(?:damage|dice) ([^{}]*)\}")
_ROLL_LABEL = re.compile(r"(?<=\])\{[^{}]*\}")
# Brackets around a sum change nothing where it is only added, and nothing counts or scales it.
_ADDED_GROUP = re.compile(
    r"(^|(?<=[^-+ ]) ?\+ ?)(?:\{([-+ 0-9dw]+)\}|\(([-+ 0-9]*[dw][-+ 0-9dw]+)\))"
    r"(?=$| ?[-+\[]| [^\W\d]{2})"
)
_AVERAGE = re.compile(r"(?<![\w.])([0-9]+) ?\(([^()]*[0-9 ]?[dw] ?[0-9][^()]*)\)")
_CONDITION = re.compile(r"\b(vs|versus|against|if|when|while|unless|only|on|at|within|gegen)\b.*")
_SEVERAL_ROLLS = re.compile(r"[dw][0-9].*([,;/]|\bor\b)[^-+]*[dw][0-9]")
_PLUS = re.compile(r",? \bplus\b")
_BEFORE_EXTRA_DICE = re.compile(
    rf"{_PLUS.pattern}|(?<=.)\+(?= ?(?:[0-9]+ ?\()?{_DICE}\)? ?[(\[]?(?:{'|'.join(_ENERGIES)})\b)"
)


def parse_dice(typed: str) -> Dice:
    """
    >>> str(parse_dice("1D8 + 2 + d6 ballistic"))
    '1d8+1d6+2'
    >>> str(parse_dice("7 (2d6) plus [[1W4[fire]]]"))
    '2d6+1d4'
    """
    text = _ADDED_GROUP.sub(r"\1\2\3", _PLUS.sub(" +", _unwrapped(typed)))
    check_unconditional(text)
    if _SEVERAL_ROLLS.search(text):
        raise Unreadable(f"{quoted(typed)} gives several rolls. Keep one, such as 2d6.")
    return _sum(_AVERAGE.sub(_without_average, text), typed)


def parse_blow_damage(typed: str) -> BlowDamage:
    """Extra dice are those after "plus", and later ones that are of some energy.

    >>> print(parse_blow_damage("1d8+3 plus 1d6+1"), "|", parse_blow_damage("d6+d4 + d6 fire"))
    1d8+4 plus 1d6 | 1d6+1d4 plus 1d6
    """
    whole, text = parse_dice(typed), _unwrapped(typed)
    start = _BEFORE_EXTRA_DICE.search(text)
    extra: Counter[int] = Counter()
    for count, sides in map(
        _count_and_sides, re.finditer(_DICE, text[start.end() :] if start else "")
    ):
        extra[sides] += count
    own = Counter({sides: count for count, sides in whole.pool}) - extra
    return BlowDamage(_of_pool(own, whole.flat), _of_pool(extra))


def check_unconditional(text: str) -> None:
    if condition := _CONDITION.search(text):
        raise Unreadable(
            f"{quoted(condition[0].rstrip(')]'))} makes it conditional. "
            "Write only what applies to this shot."
        )


def _unwrapped(typed: str) -> str:
    text = _ROLL_LABEL.sub("", plain(typed)).replace("]]]", "] ]]")
    for wrapping in _TAGGED_ROLL, _CHAT_ROLL:
        text = wrapping.sub(lambda roll: roll[1] or roll[2] or "", text)
    return text


def _without_average(match: re.Match[str]) -> str:
    """A number before dice in brackets is their average, or else it is something unknown."""
    dice = _sum(match[2], match[0])
    if abs(2 * int(match[1]) - dice.lowest - dice.highest) > 1:
        raise Unreadable(f"{match[1]} is not the average of {dice}. Keep one of them.")
    return match[2]


def _sum(text: str, typed: str) -> Dice:
    pool: Counter[int] = Counter()
    flat = position = 0
    text = text.strip()
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        if not term or (position and not term["signs"].strip()):
            raise Unreadable(
                f"{quoted(typed)} is not a sum of dice. Write added dice and whole numbers only, "
                "such as 2d6 or 1d8+1d4-1."
            )
        _check_types(term["words"])
        negative = term["signs"].count("-") % 2 == 1
        if term["flat"]:
            flat += -int(term["flat"]) if negative else int(term["flat"])
        elif negative:
            raise Unreadable("dice can only be added. Subtract a whole number, as in 2d6-1.")
        else:
            count, sides = _count_and_sides(term)
            if not count or not sides:
                raise Unreadable("roll at least one die with at least one side, as in 1d6.")
            pool[sides] += count
        position = term.end()
    if pool.total() > MAX_DICE or max(pool, default=1) > MAX_SIDES:
        raise Unreadable(f"the limit is {MAX_DICE} dice of up to {MAX_SIDES} sides.")
    if abs(flat) > MAX_FLAT:
        raise Unreadable(f"keep the number added to the dice within ±{MAX_FLAT}.")
    return _of_pool(pool, flat)


def _count_and_sides(dice: re.Match[str]) -> tuple[int, int]:
    return int(dice["count"] or 1), int(dice["sides"].replace("%", "100"))


def _of_pool(pool: Counter[int], flat: int = 0) -> Dice:
    return Dice(tuple((count, sides) for sides, count in pool.items()), flat)


def _check_types(words: str) -> None:
    for word in re.findall(r"[^\s,./()\[\]&-]+", words):
        if word not in DAMAGE_TYPES:
            raise Unreadable(
                f"{quoted(word)} is no type of damage that is known here, and may change the roll. "
                "Write added dice and whole numbers only, such as 2d6 or 1d8+1d4-1."
            )
