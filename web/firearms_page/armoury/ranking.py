"""Guns are ranked by their odds against the present target, and so is one being typed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest

import htpy as h

from firearms_core.advice.balance import GunOdds, GunTrials, without_the_gun
from firearms_core.combat import Weapon, scenarios
from firearms_core.engine import Work
from firearms_core.fight import Fight, shot
from firearms_core.schema import GunType
from firearms_core.text import counted, folded, signed

from ..shell.events import View
from ..shell.session import Mode
from ..shell.situation import Situation
from ..widgets import controls, guns
from ..widgets.controls import button, held
from ..widgets.figures import NAMES, cell

PAGE = 30
COLUMNS = {"name": "Gun", "p_hit": "Hit", "mean_damage": "Damage", "p_drop": "Drop"}
_SORT, _SHOWN, _SEARCH = "armoury.sort", "armoury.shown", "armoury.search"
_GUNS_BETWEEN_DRAWINGS = 250
_NEIGHBOURS = 2
_NO_ODDS = {"range": "Out of range", "ac": "No odds at an unknown AC"}

_kept_trials = lru_cache(maxsize=1)(GunTrials)


def _trials(now: Situation) -> GunTrials:
    return _kept_trials(
        now.fight.rule_set, without_the_gun(shot.cut_to_rest_of_turn(now.fight, now.form))
    )


def listing_work(now: Situation) -> Iterator[bool]:
    """The guns on screen come first. The others are needed only for sorting by their odds."""
    trials, found = _trials(now), _found(now)
    first = _page(now, trials, found)
    yield from _trying(trials, first)
    if _column(now.view, trials) != "name":
        yield from _trying(trials, found)


def standing_work(now: Situation, gun: GunType | None) -> Iterator[bool]:
    if gun:
        trials = _trials(now)
        yield from _trying(trials, [gun, *_all(now.fight)])


def _trying(trials: GunTrials, wanted: Sequence[GunType]) -> Iterator[bool]:
    """It yields True whenever there is enough that is new to be worth drawing."""
    lacking = [gun for gun in wanted if gun not in trials.known]
    for count, gun in enumerate(lacking, 1):
        work: Work[GunOdds] = trials.tried(gun)
        yield from (False for _ in work)
        if count in (len(lacking), PAGE) or not count % _GUNS_BETWEEN_DRAWINGS:
            yield True


def _all(fight: Fight) -> list[GunType]:
    return [*fight.armoury.values(), *fight.rule_set.gun_types.values()]


def _is_searchable(fight: Fight) -> bool:
    return len(fight.armoury) + len(fight.rule_set.gun_types) > PAGE


def _found(now: Situation) -> list[GunType]:
    """They are in order of name, with the group's own first."""
    fight = now.fight
    search = now.view.entered(_SEARCH) if _is_searchable(fight) else ""
    own = guns.own_guns(fight.armoury, search, len(fight.armoury))
    built_in = (
        gun
        for gun in fight.rule_set.gun_types.values()
        if all(folded(word) in folded(gun.name) for word in search.split())
    )
    return [
        *(fight.armoury[key] for key, _ in own),
        *sorted(built_in, key=lambda g: folded(g.name)),
    ]


def _columns(trials: GunTrials) -> dict[str, str]:
    return {n: label for n, label in COLUMNS.items() if n != "p_drop" or trials.measure == n}


def _column(view: View, trials: GunTrials) -> str:
    return controls.chosen(view, _SORT, _columns(trials))


def _page(now: Situation, trials: GunTrials, found: list[GunType]) -> list[GunType]:
    shown, column = now.view.entered(_SHOWN), _column(now.view, trials)
    most, known = int(shown) if shown.isdecimal() else PAGE, trials.known
    if column == "name":
        return found[:most]
    return nlargest(most, found, key=lambda gun: known[gun].ranks[column] if gun in known else ())


def listing(now: Situation) -> Iterator[h.Node]:
    trials, found, view = _trials(now), _found(now), now.view
    page, column = _page(now, trials, found), _column(view, trials)
    yield _is_searchable(now.fight) and controls.text_box("Find by name", *held(view, _SEARCH))
    yield h.p("#armoury-against.hint")[
        f"{_against(now)} The odds are for one turn with a full gun, fired in its best way."
    ]
    yield column != "name" and _progress(trials, found)
    headers = (
        h.th(
            scope="col",
            aria_sort=name == column and ("ascending" if name == "name" else "descending"),
        )[button(label, "input", _SORT, "plain", value=name, aria_label=f"Sort by {label.lower()}")]
        for name, label in _columns(trials).items()
    )
    yield h.table(".guns", aria_label="Every gun")[
        h.thead[h.tr[headers]], (_entry(now, trials, gun) for gun in page)
    ]
    yield not found and h.p(".withdrawn")["No gun has that in its name."]
    if len(page) < len(found):
        yield h.div(".row")[
            button("Show more", "input", _SHOWN, value=str(len(page) + PAGE)),
            h.span(".hint")[f"{len(page):,} of {len(found):,}"],
        ]


def _against(now: Situation) -> str:
    form, (target, *_) = (
        shot.cut_to_rest_of_turn(now.fight, now.form),
        now.target_names or ("a target",),
    )
    hp = f", {form.hp[0]:,} hp" if form.hp[0] else ""
    return (
        f"{now.fight.shooter.name} ({'/'.join(map(signed, form.bonuses))}) against {target}: "
        f"AC {form.at_targets([0]).text('ac')}{hp}, {form.spoken(form.range[0])}."
    )


def _progress(trials: GunTrials, wanted: Sequence[GunType]) -> h.Node:
    done = sum(gun in trials.known for gun in wanted)
    so_far = f"So far, {done:,} of {len(wanted):,} guns are worked out…"
    return done < len(wanted) and h.p("#armoury-progress.hint")[so_far]


def _figures(trials: GunTrials, gun: GunType, title: h.Node) -> h.Element:
    odds, names = trials.known.get(gun), list(_columns(trials))[1:]
    if odds is None:
        return h.tr[h.th(scope="row")[title], (h.td["…"] for _ in names)]
    way = f"{odds.way}, {counted(odds.rounds, 'bullet')}" if odds.figures else _why_not(odds)
    return h.tr[
        h.th(scope="row")[title, h.small[way]], (cell(n, odds.figures.get(n)) for n in names)
    ]


def _why_not(odds: GunOdds) -> str:
    return _NO_ODDS.get(odds.fault, "Cannot fire here")


def _entry(now: Situation, trials: GunTrials, gun: GunType) -> h.Element:
    frozen, is_own = now.session.is_frozen, gun.id in now.fight.armoury
    unsaved = frozen or now.session.mode is Mode.SCRATCH
    verbs = [("Use", "use-gun", frozen)]
    verbs += [("Edit", "edit-gun", unsaved), ("Delete", "delete-gun", unsaved)] * is_own
    buttons = (
        button(verb, name, gun.id, aria_label=f"{verb} {gun.name}", disabled=disabled)
        for verb, name, disabled in verbs
    )
    summary = guns.summary(scenarios.weapon_scenario(now.fight, Weapon(gun.id)))
    return h.tbody(id=f"gun-{gun.id}", class_=is_own and "own")[
        _figures(trials, gun, h.b[gun.name]),
        h.tr[h.td(colspan=len(_columns(trials)))[h.div[summary, h.span[buttons]]]],
    ]


def standing(now: Situation, gun: GunType | None, replacing: str) -> tuple[h.Node, h.Node]:
    """A line places the gun being typed, and a table shows those nearest to it."""

    def line(*words: h.Node) -> h.Element:
        return h.p("#gun-standing.kept-in-view", role="status")[words]

    trials = _trials(now)
    if gun is None:
        return line("Fill in its figures to see where it stands among the other guns."), None
    if (odds := trials.known.get(gun)) is None:
        return line("Working out its odds…"), None
    if not odds.figures:
        return line(f"{_why_not(odds)}. {_against(now)}"), None
    measure, known = trials.measure, trials.known
    others = [other for other in _all(now.fight) if other.id != replacing]
    ranks = {other: known[other].ranks[measure] for other in others if other in known}
    own = odds.ranks[measure]
    ahead = [other for other, rank in ranks.items() if rank > own]
    behind = [other for other, rank in ranks.items() if rank <= own]
    above = sorted(ahead, key=ranks.__getitem__)[:_NEIGHBOURS]
    below = nlargest(_NEIGHBOURS, behind, key=ranks.__getitem__)
    figures = ", ".join(f"{figure.text} {NAMES[name]}" for name, figure in odds.figures.items())
    so_far = " so far" * (len(ranks) < len(others))
    place = f"No. {len(ahead) + 1:,} of {len(ranks) + 1:,} guns{so_far}"
    table = h.table(".guns", aria_label="The guns nearest to it")[
        h.thead[h.tr[(h.th(scope="col")[label] for label in _columns(trials).values())]],
        (h.tbody[_figures(trials, other, other.name)] for other in reversed(above)),
        h.tbody(".this")[_figures(trials, gun, h.b["This gun"])],
        (h.tbody[_figures(trials, other, other.name)] for other in below),
    ]
    return line(h.b[place], f": {figures}."), [
        h.h3["Where it stands"],
        h.p(".hint")[_against(now)],
        table,
    ]
