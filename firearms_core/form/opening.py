"""A fight made from a link. What is wrong in the link stays as a draft, and the rest is kept."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..errors import InputError
from ..fight import new_fight, shot
from ..reading import MAX_PINS, Armoury, field_label, field_name, link, read_pin, read_rules
from ..rules import RULE_SETS
from .editing import Editing, FormState

MAX_LINK_CHARACTERS = 20_000
MAX_LINK_FIELDS = 100


def open_link(
    pairs: link.Pairs, armoury_for: Callable[[str], Armoury] = lambda rules: {}
) -> tuple[Editing, list[str]]:
    """The link's shot, and a sentence for each pin that was left out."""
    if len(pairs) > MAX_LINK_FIELDS or sum(len(a + b) for a, b in pairs) > MAX_LINK_CHARACTERS:
        raise InputError(
            "link",
            f"the link is too long to open: the limits are {MAX_LINK_FIELDS} fields "
            f"and {MAX_LINK_CHARACTERS:,} characters.",
        )
    values: dict[str, list[str]] = {}
    for name, value in dict.fromkeys((field_name(name), value) for name, value in pairs):
        values.setdefault(name, []).append(value)
    pins = [pin for pin in values.pop("pin", []) if pin.strip()]
    # A field given twice reads as "15 or 12", which its own message then refuses.
    drafts = {name: " or ".join(texts) for name, texts in values.items()}
    try:
        rules = read_rules(drafts.get("rules")).rules
        drafts.pop("rules", None)
    except InputError:
        rules = _likeliest_rules(drafts)
    opened = Editing(new_fight(rules, armoury_for(rules)), FormState(drafts)).settled()
    if opened.fight.shooter.weapon.is_plain and "range" not in drafts:
        # As in `odds`, a plain attack that is given no range is within reach.
        attack = shot.form_scenario(opened.fight)
        opened = opened.typed({"range": attack.text("reach")})
    kept, left_out = _read_pins(pins, rules)
    return replace(opened, form=replace(opened.form, pins=kept)), left_out


def _likeliest_rules(drafts: Mapping[str, str]) -> str:
    def fit(rules: str) -> tuple[int, int]:
        rule_set = RULE_SETS[rules]
        own = rule_set(rule_set.gun_types[rule_set.default_weapon], {}).live_fields
        return drafts.get("weapon") in rule_set.gun_types, len(drafts.keys() & own)

    return max(RULE_SETS, key=fit)


def _read_pins(pins: list[str], rules: str) -> tuple[tuple[str, ...], list[str]]:
    kept, left_out = [], []
    for number, pin in enumerate(pins[:MAX_PINS], 1):
        try:
            kept.append(link.fragment(read_pin(pin, number, rules)))
        except InputError as fault:
            label = field_label(RULE_SETS[rules], fault.field)
            left_out.append(f"The link's pin {number} was left out. {label}: {fault.reason}")
    if len(pins) > MAX_PINS:
        left_out.append(f"The link has {len(pins)} pins; only the first {MAX_PINS} are shown.")
    return tuple(kept), left_out
