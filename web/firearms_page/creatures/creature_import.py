"""A list of creatures is pasted or opened, and previewed. Nothing here knows of the fight."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import htpy as h

from firearms_core.combat import scenarios
from firearms_core.creature_lists import (
    COLUMNS,
    VOCABULARY,
    CreatureList,
    CreatureRecord,
    GunOffer,
    creature_remarks,
    read_creatures,
)
from firearms_core.errors import InputError
from firearms_core.reading import Armoury
from firearms_core.scenario import Scenario, common_fields
from firearms_core.schema import FEET_PER_SQUARE, DiceBonus, Distance, GunType
from firearms_core.text import counted, listed, signed

from ..list_import.list_source import ListSource
from ..list_import.list_table import Heading, ListTable, Units
from ..shell.events import View
from ..shell.session import Session
from ..widgets import controls
from ..widgets.controls import button, held, sentence
from ..widgets.dialog_parts import outcome

SOURCE = ListSource("creatures")
MOST_OFFERED = 30


_HEADINGS = {
    name: Heading(label, distance=kind if isinstance(kind, Distance) else None)
    for name, (label, kind, *_) in COLUMNS.items()
} | {"copies": Heading("Number", "1")}
_RARE = ("reach", "flat_footed", "mas", "fort", "ref", "will", "place")
"""These columns are shown only if the list has them."""


def on_opening(session: Session) -> None:
    SOURCE.follow_unit(
        session.view, VOCABULARY.distances, scenarios.house_scenario(session.fight).unit
    )


def chosen(view: View, rules: Scenario, armoury: Armoury) -> CreatureList:
    """The caller adds the preview's `new_guns` and `creatures`, then calls `SOURCE.forget`."""
    read = _read(view, rules, armoury)
    listing = None if isinstance(read, str) else _mended(view, *read)
    if listing is None or not listing.creatures:
        raise InputError("creatures", "there is nothing to import yet.")
    return listing


def draw(view: View, rules: Scenario, armoury: Armoury, add_action: str, beside: h.Node) -> h.Node:
    """`rules` has the group's units. `add_action` is that of the button that `beside` precedes."""
    return [
        SOURCE.controls(
            view,
            "Paste stat blocks, or rows from a spreadsheet with their header row",
            f"Columns: {listed((column.label for column in COLUMNS.values()), 'and')}. "
            "Only Name is needed.",
        ),
        outcome(view, "open-list", add_action),
        h.div("#creature-preview.list-preview")[_preview(view, rules, armoury, add_action, beside)],
    ]


def _read(view: View, rules: Scenario, armoury: Armoury) -> tuple[CreatureList, ListTable] | str:
    units = SOURCE.units(view, rules)
    return _read_text(type(rules), SOURCE.text(view), tuple(armoury.values()), units)


@lru_cache(maxsize=1)
def _read_text(
    rule_set: type[Scenario], text: str, own_guns: tuple[GunType, ...], units: Units
) -> tuple[CreatureList, ListTable] | str:
    try:
        listing = read_creatures(rule_set, text, {gun.id: gun for gun in own_guns}, units.read)
    except InputError as fault:
        return fault.reason
    given = {name for row in listing.rows for name, cell in row.cells.items() if cell}
    headings = {name: _HEADINGS[name] for name in COLUMNS if name in given or name not in _RARE}
    return listing, ListTable(SOURCE.name, listing.rows, headings, units)


def _mended(view: View, as_read: CreatureList, table: ListTable) -> CreatureList:
    prefix = _offer_key("")
    answers = {
        key.removeprefix(prefix): text == "yes"
        for key, text in view.inputs.items()
        if key.startswith(prefix)
    }
    return as_read.mended(table.mends(view), answers)


def _offer_key(weapon: str) -> str:
    return f"{SOURCE.name}.offer.{weapon}"


def _preview(
    view: View, rules: Scenario, armoury: Armoury, add_action: str, beside: h.Node
) -> Iterator[h.Node]:
    if not SOURCE.text(view).strip():
        return
    read = _read(view, rules, armoury)
    if isinstance(read, str):
        yield h.p(".caution", role="status")[sentence(read)]
        return
    as_read, table = read
    listing = _mended(view, as_read, table)
    yield SOURCE.code_page_picker(view, as_read.names)
    yield SOURCE.unit_picker(view, rules, as_read.bare_distance)
    yield table.draw(view, listing.rows, lambda index: _taken(listing.rows[index].creature, rules))
    yield _offers(view, rules, listing.offers)
    yield [h.p(".hint")[remark] for remark in listing.remarks]
    if count := sum(creature.copies for creature in listing.creatures):
        yield h.div(".row.ends")[
            beside, button(f"Add {counted(count, 'creature')}", add_action, style="loud")
        ]


def _taken(creature: CreatureRecord | None, rules: Scenario) -> h.Node:
    if creature is None:
        return None
    guns = (
        f"{gun.gun_type.name}{_at(gun.bonuses)}"
        + (
            f" with a damage bonus of {DiceBonus().write(gun.damage_bonus)}"
            if gun.damage_bonus
            else ""
        )
        + " (a new gun)" * gun.is_new
        for gun in creature.guns
    )
    plain = (
        " and ".join(f"{one.name}{_at(one.bonuses)} for {one.damage}" for one in together)
        + ", as one full attack" * (len(together) > 1)
        for together in creature.full_attacks
    )
    arms = "; or ".join([*guns, *plain])
    return [
        h.p[f"Fights with {arms}." if arms else "Fights unarmed."],
        h.p(".hint")[" ".join([*_rounding(creature, rules), *creature_remarks(creature)])],
    ]


def _at(bonuses: tuple[int, ...]) -> str:
    return f" at {'/'.join(map(signed, bonuses))}" if bonuses else ""


def _rounding(creature: CreatureRecord, rules: Scenario) -> Iterator[str]:
    """A fight keeps a speed in whole squares."""
    squares = creature.squares
    if squares is not None and squares * FEET_PER_SQUARE != creature.speed:
        yield f"Its speed is rounded down to {common_fields.SPEED.shown(squares, rules.unit)}."


def _offers(view: View, rules: Scenario, offers: Mapping[str, GunOffer]) -> h.Node:
    def offer(key: str) -> h.Node:
        gun, is_wanted = offers[key]
        made = type(rules)(gun, {"units": rules.units})
        figures = (
            f"{field.label}: {made.shown(name)}"
            for name, field in made.gun_fields().items()
            if name in gun.house
        )
        answer = held(view, _offer_key(key), "yes" if is_wanted else "no")
        return [
            controls.checkbox(f"{gun.name} is a gun: add it to the armoury", *answer),
            is_wanted and h.p(".hint")[f"These are estimated. {'. '.join(figures)}."],
        ]

    more = len(offers) - MOST_OFFERED
    return (
        bool(offers)
        and h.fieldset(".field.offers")[
            h.legend[
                "Weapons that are not known yet. Unticked, those with dice are plain attacks."
            ],
            map(offer, list(offers)[:MOST_OFFERED]),
            more > 0 and h.p[f"{more:,} more are taken as their rows say."],
        ]
    )
