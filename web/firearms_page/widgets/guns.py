"""A picker lists the guns to choose from, and one line sums each up."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

import htpy as h
from markupsafe import Markup

from firearms_core.engine import HOUSE, SIGNS
from firearms_core.fight import PLAIN_ATTACK, Fight
from firearms_core.scenario import Scenario
from firearms_core.schema import CUSTOM, GunType
from firearms_core.text import folded

from ..shell.events import View
from . import controls
from .controls import Binding, ControlState, markup

MOST_LISTED = 50
"""With more own guns than this, the list has a search box, and redrawing stays quick."""

GunChoice = tuple[str, str]


class _Index:
    """It keeps one armoury in order of name, until there is another."""

    def __init__(self) -> None:
        self._armoury: Mapping[str, GunType] | None = None
        self._entries: list[tuple[str, GunChoice]] = []

    def matching(
        self, armoury: Mapping[str, GunType], search: str, most: int
    ) -> tuple[GunChoice, ...]:
        if armoury is not self._armoury:
            guns = sorted(armoury.values(), key=lambda gun: gun.name.casefold())
            self._armoury, self._entries = armoury, [(folded(g.name), (g.id, g.name)) for g in guns]
        words = list(map(folded, search.split()))
        found = (entry for key, entry in self._entries if all(word in key for word in words))
        return tuple(islice(found, most))


own_guns = _Index().matching


def picked(view: View, fight: Fight, key: str) -> str:
    """This is the picker's gun, or the usual one if that is not in this campaign."""
    held = view.entered(key)
    is_known = held in (PLAIN_ATTACK, *fight.rule_set.gun_types) or held in fight.armoury
    return held if is_known else fight.rule_set.default_weapon


def picker(
    view: View,
    fight: Fight,
    label: str,
    binding: Binding,
    state: ControlState,
    *,
    name: str = "",
    plain: bool = True,
) -> h.Node:
    """`state.text` is the chosen gun's id. `name` is for one that is in no list."""
    chosen, is_long = state.text, len(fight.armoury) > MOST_LISTED
    finder, search = controls.held(view, f"find.{binding.id}", placeholder="part of a name")
    wanted = search.text if is_long else ""
    own = own_guns(fight.armoury, wanted, MOST_LISTED)
    built_in = tuple(
        (gun.id, gun.name)
        for gun in fight.rule_set.gun_types.values()
        if all(folded(word) in folded(gun.name) for word in wanted.split())
    )
    others = ((PLAIN_ATTACK, "Plain attack (bite, knife, bow)"),) if plain else ()
    if chosen == PLAIN_ATTACK and name:
        others = ((PLAIN_ATTACK, name),)
    elif chosen not in dict((*own, *built_in, *others)):
        own = ((chosen, name if chosen == CUSTOM else fight.gun_type(chosen).name), *own)
    select = controls.select(label, _options(own, built_in, others, chosen), binding, state)
    if not is_long or state.disabled:
        return select
    return h.div(".gun-picker")[select, controls.text_box("Find a gun", finder, search)]


def _options(
    own: tuple[GunChoice, ...],
    built_in: tuple[GunChoice, ...],
    others: tuple[GunChoice, ...],
    chosen: str,
) -> Markup:
    opening = Markup('<option value="{}"').format(chosen)
    return _listed(own, built_in, others).replace(opening, opening + " selected", 1)


@lru_cache(maxsize=8)
def _listed(
    own: tuple[GunChoice, ...], built_in: tuple[GunChoice, ...], others: tuple[GunChoice, ...]
) -> Markup:
    stock = controls.options(built_in, "")
    groups = [
        h.optgroup(label="Your own")[controls.options(own, "")],
        h.optgroup(label="Built in")[stock],
    ]
    return markup([groups if own else stock, controls.options(others, "")])


def summary(gun: Scenario) -> Markup:
    return _summary(tuple((phrase, gun.is_house(name)) for name, phrase in gun.summary()))


@lru_cache(maxsize=64)
def _summary(figures: tuple[tuple[str, bool], ...]) -> Markup:
    line = " · ".join(
        f"{phrase}{SIGNS[HOUSE] * is_house}".replace(" ", "\xa0") for phrase, is_house in figures
    )
    note = (
        any(is_house for _, is_house in figures) and h.span(".house")[f"({SIGNS[HOUSE]} {HOUSE})"]
    )
    return markup(h.p(".gun-line")[line, " ", note])
