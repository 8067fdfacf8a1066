"""People type effects in words, such as "Bless: +1 to hit, +1 to saves for 3 rounds"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..errors import Unreadable
from ..schema import FEET, SQUARES, Distance, Text, Whole
from ..text import MAX_CHARACTERS, counted, quoted, signed
from .effects import Effect, Ends, Modifiers, total

MOST_MODIFIER = 100
ROUNDS = Whole(1)

_AMOUNT = Whole(-MOST_MODIFIER, MOST_MODIFIER)
_SPEED = Distance(-MOST_MODIFIER, MOST_MODIFIER, SQUARES)
_WORDS = {
    "to_hit": r"(?:to[- ])?hit|attacks?(?: rolls?)?|atk",
    "damage": r"damage(?! reduction)(?: rolls?)?|dmg",
    "ac": r"ac|armou?r class|defen[cs]e",
    "saves": r"saves?|saving throws?",
    "dr": r"dr|damage reduction",
    "speed": r"speed|move(?:ment)?",
}
_WORD = rf"(?:{'|'.join(_WORDS.values())})\b"
_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?: ?(?:ft\b|feet|'|m\b|met(?:re|er)s|sq\b|squares?))?"
_MODIFIER = re.compile(
    rf"(?P<before>[-+] ?{_NUMBER}) ?(?:bonus |penalty )?(?:to |on )?"
    rf"(?P<words>{_WORD}(?:(?:,| and|, and| &) (?:to )?{_WORD}(?! ?[-+]?[0-9]))*)"
    rf"|\b(?P<word>{_WORD}) ?(?P<after>(?:[-+] ?|(?<=dr )|(?<=reduction )){_NUMBER})(?![0-9d])",
    re.IGNORECASE,
)
_DURATION = re.compile(r",? ?\(?(?:for )?\b([0-9]+) rounds?\)?\.?$", re.IGNORECASE)
_OTHER_ENDS = {
    Ends.WHEN_SAVED: r"save ends|until (?:it |he |she |they )?saves?",
    Ends.WITH_THE_TURN: r"until (?:the )?end of (?:its |his |her |their |the )?next turn",
    Ends.WITH_THE_FIGHT: r"(?:for|(?:to|until) (?:the )?end of) (?:the )?(?:fight|encounter)",
    Ends.BY_HAND: r"until removed",
}
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_effect(text: str) -> Effect:
    """Its name is what comes before the first modifier, or else all the text but the duration.

    >>> bless = read_effect("Bless +1 to hit and saves, for 3 rounds")
    >>> bless.name, modifiers_text(bless.modifiers), bless.left
    ('Bless', '+1 to hit, +1 to saves', 3)
    """
    body, effect = Text().read(text), Effect("")
    if duration := _DURATION.search(body):
        body = body[: duration.start()]
        effect = replace(effect, ends=Ends.AFTER_ROUNDS, left=ROUNDS.read(duration[1]))
    for ends, words in _OTHER_ENDS.items():
        if ending := re.search(rf",? ?\(?\b(?:{words})\)?\.?$", body, re.IGNORECASE):
            body = body[: ending.start()]
            effect = replace(effect, ends=ends, left=int(ends is Ends.WITH_THE_TURN))
    found = list(_MODIFIER.finditer(body.translate(_MINUS_SIGNS)))
    name = (found and body[: found[0].start()].rstrip(" :(,-–")) or body
    if not name:
        raise Unreadable('name the effect, such as blinded, or "+2 to hit".')
    amounts = dict.fromkeys(_WORDS, 0)
    for match in found:
        for key, words in _WORDS.items():
            if re.search(rf"\b(?:{words})\b", match["words"] or match["word"], re.IGNORECASE):
                typed = match["before"] or match["after"]
                amount = (
                    int(_SPEED.read(_in_feet(typed))) if key == "speed" else _AMOUNT.read(typed)
                )
                amounts[key] = _AMOUNT.checked(amounts[key] + amount)
    return replace(effect, name=name, modifiers=Modifiers(**amounts))


def modifiers_text(modifiers: Modifiers) -> str:
    feet = modifiers.speed * int(SQUARES.feet)
    phrases = (
        f"{signed(modifiers.to_hit)} to hit",
        f"{signed(modifiers.damage)} damage",
        f"{signed(modifiers.ac)} AC",
        f"{signed(modifiers.saves)} to saves",
        f"{signed(modifiers.dr)} DR",
        f"{signed(feet)} ft speed",
    )
    return ", ".join(phrase for phrase, amount in zip(phrases, modifiers, strict=True) if amount)


def effect_text(effect: Effect) -> str:
    """The name is followed by the modifiers, unless it already is just those."""
    modifiers = modifiers_text(effect.modifiers)
    if not modifiers or _is_named_by_modifiers(effect):
        return effect.name
    return f"{effect.name}: {modifiers}"


def with_modifiers(effect: Effect, modifiers: Modifiers) -> Effect:
    """A name that is only the old modifiers would be untrue, and so follows them."""
    if modifiers != effect.modifiers and _is_named_by_modifiers(effect):
        effect = replace(effect, name=modifiers_text(modifiers) or "An effect")
    return replace(effect, modifiers=modifiers)


def _is_named_by_modifiers(effect: Effect) -> bool:
    return bool(_MODIFIER.match(effect.name.translate(_MINUS_SIGNS)))


class Effects:
    """One creature's effects that have modifiers are written with semicolons between them."""

    def read(self, text: str) -> tuple[Effect, ...]:
        parts = (part for part in text.split(";") if part.strip(" -"))
        effects = tuple(map(read_effect, parts))
        if idle := next((effect for effect in effects if not any(effect.modifiers)), None):
            raise Unreadable(
                f"{quoted(idle.name)} has no modifier. Give one, such as +2 to hit, +1 damage, "
                "+2 AC, +1 to saves, DR 5 or -10 ft speed."
            )
        return tuple({effect.name.casefold(): effect for effect in effects}.values())

    def write(self, value: tuple[Effect, ...], room: int = MAX_CHARACTERS) -> str:
        """Effects whose names will not fit in a field are written as their sum."""
        text = "; ".join(map(_spelt, value))
        return text if len(text) <= room else modifiers_text(total(value))


class EffectsOnEach:
    """A slash parts one target's effects from the next, and a dash stands for none."""

    def read(self, text: str) -> tuple[tuple[Effect, ...], ...]:
        return tuple(map(Effects().read, text.split("/")))

    def write(self, value: tuple[tuple[Effect, ...], ...]) -> str:
        room = MAX_CHARACTERS // len(value) - 1
        return "/".join(Effects().write(effects, room) or "-" for effects in value)


def _spelt(effect: Effect) -> str:
    return "".join(_parts(effect))


def _parts(effect: Effect) -> Iterator[str]:
    """A name that holds a modifier or a separator would be read back as something else."""
    name = " ".join(re.sub("[;/]", " ", effect.name).split())
    if name and not _MODIFIER.search(f"{name}: ".translate(_MINUS_SIGNS)):
        yield f"{name}: "
    yield modifiers_text(effect.modifiers)
    if effect.ends is Ends.AFTER_ROUNDS or effect.counts_turns:
        yield f" for {counted(max(1, effect.left), 'round')}"


def _in_feet(typed: str) -> str:
    return _SPEED.with_unit(typed, FEET)
