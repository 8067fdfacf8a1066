"""A link opens as a fight. What is wrong in it stays as a draft, and the rest is kept."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..errors import InputError, Unreadable
from ..fight import new_fight, shot, with_own_guns
from ..reading import (
    MAX_PINS,
    Armoury,
    field_label,
    field_name,
    link,
    read_pin,
    read_rules,
    unpack_frame_guns,
)
from ..reading.gun_ids import Ids
from ..rules import RULE_SETS
from ..scenario import Scenario
from .editing import Editing, FormState

MAX_LINK_CHARACTERS = 20_000
MAX_LINK_FIELDS = 100


def open_link(
    pairs: link.Pairs, armoury_for: Callable[[str], Armoury] = lambda rules: {}
) -> tuple[Editing, list[str]]:
    """The link's shot comes with a sentence for each pin or list of guns that was left out."""
    length = sum(len(name + value) for name, value in pairs if name != "guns")
    if len(pairs) > MAX_LINK_FIELDS or length > MAX_LINK_CHARACTERS:
        raise InputError(
            "link",
            f"the link is too long to open: the limits are {MAX_LINK_FIELDS} fields "
            f"and {MAX_LINK_CHARACTERS:,} characters.",
        )
    values: dict[str, list[str]] = {}
    for name, value in dict.fromkeys((field_name(name), value) for name, value in pairs):
        values.setdefault(name, []).append(value)
    pins = [pin for pin in values.pop("pin", []) if pin.strip()]
    carried, left_out = _carried_guns(values)
    # A field given twice reads as "15 or 12", which its own message then refuses.
    drafts = {name: " or ".join(texts) for name, texts in values.items()}
    try:
        rules = read_rules(drafts.get("rules")).rules
        drafts.pop("rules", None)
    except InputError:
        rules = _likeliest_rules(drafts)
    armoury = armoury_for(rules)
    here: Armoury = {}
    if carried and carried[0].rules != rules:
        left_out.append(f"The link's list of guns is left out: it is for {carried[0].title}.")
    elif carried:
        here = _beside(armoury, *carried)
        armoury = {**armoury, **{gun.id: gun for gun in here.values()}}
        if named := here.get(drafts.get("weapon", "")):
            drafts["weapon"] = named.id
    opened = Editing(new_fight(rules, armoury), FormState(drafts)).settled()
    if here:
        shooter = with_own_guns(opened.fight, opened.fight.shooter, [g.id for g in here.values()])
        opened = replace(opened, fight=opened.fight.with_shooter(shooter))
    if opened.fight.shooter.weapon.is_plain and "range" not in drafts:
        # As in `odds`, a plain attack that is given no range is within reach.
        attack = shot.form_scenario(opened.fight)
        opened = opened.typed({"range": attack.text("reach")})
    kept, wrong_pins = _read_pins(pins, rules)
    return replace(opened, form=replace(opened.form, pins=kept)), left_out + wrong_pins


def _carried_guns(
    values: dict[str, list[str]],
) -> tuple[tuple[type[Scenario], Armoury] | None, list[str]]:
    """A link's guns are taken out of `values`. A link that names no rules has those of its guns."""
    if not (letters := values.pop("guns", [""])[0]):
        return None, []
    try:
        rule_set, guns = unpack_frame_guns(letters)
    except Unreadable as fault:
        return None, [f"The link's list of guns is left out, as {fault}"]
    values.setdefault("rules", [rule_set.rules])
    return (rule_set, guns), []


def _beside(own: Armoury, rule_set: type[Scenario], carried: Armoury) -> Armoury:
    """Each carried gun gets an id among the reader's, by its id in the link.

    It stands in for a namesake, so that the reader sees the author's notes. The page saves no
    armoury that a link has changed.
    """
    namesakes, free = {gun.name: gun for gun in own.values()}, Ids(rule_set, {*own, *carried})
    here = {}
    for key, gun in carried.items():
        if gun.name in namesakes:
            here[key] = gun.in_place_of(namesakes[gun.name])
        else:
            here[key] = replace(gun, id=free.new(gun.name)) if key in own else gun
    return here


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
