"""A pin is named by what sets it apart from the others and from the present shot."""

from collections.abc import Sequence

from ..scenario import Scenario
from ..schema import Choice, Owner
from .ways import chosen_option

MAX_NAME = 40
"""This many characters fit a chart's legend on a phone."""
_MAX_GUN_NAME = 20
_FIRST = ("name", "range", "ac", "hp", "attack")
_SHORT = {"name": "{}", "range": "{}", "ac": "AC {}", "hp": "{} hp", "attack": "{} attack"}


def pin_names(pins: Sequence[Scenario], present: Scenario) -> list[str]:
    ways = [chosen_option(pin).label for pin in pins]
    names: list[str] = []
    for pin, way in zip(pins, ways, strict=True):
        # The table has every way of the present scenario, but of a pin only the one.
        rivals = [present, *(other for other, its in zip(pins, ways, strict=True) if its == way)]
        name = _clipped(_name(pin, way, [_differences(pin, rival) for rival in rivals]), MAX_NAME)
        suffix = f" ({len(names) + 1})" if name in names else ""
        names.append(_clipped(name, MAX_NAME - len(suffix)) + suffix)
    return names


def pin_details(pin: Scenario, present: Scenario) -> list[str]:
    """The details are the pin's way of firing, and all that sets it apart from the present shot."""
    return [chosen_option(pin).label, *(_fact(pin, name) for name in _differences(pin, present))]


def _name(pin: Scenario, way: str, differences: Sequence[list[str]]) -> str:
    """A name has the fewest facts that tell it from each rival, and then as many more as fit."""
    facts: list[str] = []
    for names in differences:
        if names and not set(names) & set(facts):
            facts.append(names[0])
    if not facts:
        return f"{way}, pinned"
    for name in differences[0]:
        if name not in facts and len(_phrase(pin, way, [*facts, name])) <= MAX_NAME:
            facts.append(name)
    phrase = _phrase(pin, way, facts)
    if len(phrase) > MAX_NAME:
        phrase = ", ".join(
            _clipped(_fact(pin, name), _MAX_GUN_NAME) if name == "name" else _fact(pin, name)
            for name in facts
        )
    return phrase[:1].upper() + phrase[1:]


def _phrase(pin: Scenario, way: str, facts: Sequence[str]) -> str:
    if "name" in facts and not pin.is_plain:
        way = f"{_clipped(pin.name, _MAX_GUN_NAME)}: {way[:1].lower()}{way[1:]}"
    return ", ".join([way, *(_fact(pin, name) for name in facts if name != "name")])


def _differences(pin: Scenario, rival: Scenario) -> list[str]:
    """The most telling fields come first. Another gun's own figures go unsaid."""
    is_other_gun = pin.name != rival.name

    def differs(name: str) -> bool:
        field = pin.fields[name]
        if field.tactic or getattr(pin, name) == getattr(rival, name):
            return False
        if is_other_gun and name != "name":
            is_usual = getattr(pin, name) == pin.usual(name)
            return not (field.owner is Owner.GUN_TYPE or (field.owner is Owner.GUN and is_usual))
        return True

    names = dict.fromkeys([*_FIRST, *pin.live_fields])
    return [name for name in names if name in pin.live_fields and differs(name)]


def _fact(pin: Scenario, name: str) -> str:
    label, value = pin.fields[name].label, getattr(pin, name)
    label = label if label[1:2].isupper() else label[:1].lower() + label[1:]
    values = set(value) if isinstance(value, tuple) else {value}
    if all(each is True for each in values):
        return label
    if all(each is False for each in values):
        return f"{label}: no"
    if values == {None}:
        return f"no {label}"
    if isinstance(pin.fields[name].kind, Choice):
        return f"{label}: {pin.shown(name).lower()}"
    return _SHORT.get(name, f"{label} {{}}").format(pin.shown(name))


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip(' ,')}…"
