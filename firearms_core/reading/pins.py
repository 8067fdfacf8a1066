"""Pins are further scenarios of the same rules, set beside the present one."""

import re
from collections.abc import Iterable, Mapping

from ..errors import InputError
from ..scenario import Scenario
from ..text import quoted
from . import link
from .fields import NO_ARMOURY, Armoury, named_fields, read_scenario

MAX_PINS = 4


def read_pins(pins: Iterable[object], rules: str, armoury: Armoury = NO_ARMOURY) -> list[Scenario]:
    given = list(pins)
    if len(given) > MAX_PINS:
        raise InputError("pin", f"that is {len(given)} pinned scenarios; the most is {MAX_PINS}.")
    return [read_pin(pin, number, rules, armoury) for number, pin in enumerate(given, 1)]


def read_pin(pin: object, number: int, rules: str, armoury: Armoury = NO_ARMOURY) -> Scenario:
    """A pin is its fields, a link, or a link's part after the #. `number` is for messages."""
    pairs = _pairs(pin)
    try:
        scenario = read_scenario({"rules": rules, **named_fields(pairs)}, armoury).check()
        scenario.check_ac_known()
    except InputError as fault:
        raise InputError(fault.field, f"in pin {number}, {fault.reason}") from None
    if scenario.rules != rules:
        raise InputError("pin", f"pin scenarios of the same rules, {rules}.")
    if isinstance(pin, str) and ("action", "standard") in link.decode(pin.rpartition("#")[2]):
        lists = (name for name, field in scenario.fields.items() if field.per_attack)
        return scenario.with_values({name: getattr(scenario, name)[:1] for name in lists})
    return scenario


def _pairs(pin: object) -> Iterable[tuple[str, object]]:
    if isinstance(pin, Mapping):
        return [(str(name), value) for name, value in pin.items()]
    text = pin if isinstance(pin, str) else ""
    fragment = text.partition("#")[2] if re.match(r"[^=#]*#|\w+://", text) else text
    pairs = [pair for pair in link.decode(fragment) if pair[0] not in link.OTHER_KEYS]
    if not pairs or "=" not in fragment:
        raise InputError(
            "pin",
            f"{quoted(str(pin))} holds no scenario. Give its fields, a link, "
            "or a link's part after the #.",
        )
    return pairs
