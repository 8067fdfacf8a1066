"""The Rules page has the prose of `docs/rules/`, and each rule set's guns and house rules."""

from collections.abc import Callable, Iterator
from pathlib import Path

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup

from firearms_core.engine import HOUSE, SIGNS
from firearms_core.reading import link, read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.scenario import Scenario
from firearms_core.schema import UNITS, Distance, Owner

from ..widgets import controls

PROSE = Path(__file__).parents[3] / "docs" / "rules"


def whole() -> Iterator[h.Node]:
    title, end, rest = _prose("README", demote=0).partition(Markup("</h1>"))
    yield title, end, _what_differs(), rest
    for rules, rule_set in RULE_SETS.items():
        prose = _prose(rules, demote=1) or h.h2[rule_set.title]
        yield h.section(id=rules)[prose, _house_rules(rule_set), _guns(rule_set)]


def _what_differs() -> h.Node:
    """A script fills each list with copies of the template, and shows it if it has any."""
    link_note = "They hold only in that scratch, and have changed none of yours."
    own_note = (
        "The text below keeps the book's figures and units. "
        "The tables of house rules and of guns use your units."
    )
    return [
        _list("link", "The house rules of the link that you opened", link_note, "The link"),
        _list("own", "Your house rules", own_note, "Your group"),
    ]


def _list(whose: str, title: str, note: str, column: str) -> h.Element:
    head = h.thead[h.tr[(h.th(scope="col")[text] for text in ("Rule", column, "By the book"))]]
    return h.section(".differences", id=f"{whose}-house-rules", hidden=True)[
        h.h2[title],
        h.template[h.h3, h.table[head, h.tbody], h.p["It plays by the book."]],
        h.p(".hint")[note],
    ]


def _in_any_unit(usual: Scenario, name: str, said: Callable[[Scenario, str], str]) -> h.Node:
    """A distance is drawn in every unit, and a script shows the group's."""
    if not isinstance(usual.fields[name].kind, Distance):
        return said(usual, name)
    return [
        h.span(data_units=units, hidden=units != usual.units)[
            said(usual.with_values({"units": units}), name)
        ]
        for units in UNITS
    ]


def _figure(gun: Scenario, name: str) -> str:
    return gun.shown(name) if isinstance(gun.fields[name].kind, Distance) else gun.text(name)


def _prose(name: str, demote: int) -> Markup:
    path = PROSE / f"{name}.md"
    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse(path.read_text(encoding="utf-8") if path.exists() else "")
    row = None
    for token in tokens:
        if token.type in ("tr_open", "tr_close"):
            row = token if token.type == "tr_open" else None
        if token.type.startswith("heading"):
            token.tag = f"h{int(token.tag[1]) + demote}"
        for child in token.children or ():
            href = str(child.attrGet("href") or "")
            if href.startswith("#rules="):
                child.attrs |= {"href": f"./{href}", "class": "example"}
                if row:
                    row.attrs["class"] = "with-example"
            elif href.endswith(".md"):
                child.attrs["href"] = f"#{href.removesuffix('.md')}"
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def _house_rules(rule_set: type[Scenario]) -> h.Node:
    """A script finds a row by its two attributes, to mark what the group has changed."""
    book = read_scenario({"rules": rule_set.rules})
    rows = (
        h.tr(data_rules=rule_set.rules, data_house_rule=name)[
            h.th(scope="row")[field.label, h.small[_explained(book, name)]],
            h.td[_in_any_unit(book, name, Scenario.book_value)],
        ]
        for name, field in rule_set.fields_of(Owner.HOUSE).items()
        if field.applies(book)
    )
    return [
        h.h3["House rules"],
        h.p["Your group can change any of these in the calculator."],
        h.table(".house-rules", aria_label=f"House rules of {rule_set.title}")[
            h.thead[h.tr[h.th(scope="col")["Rule"], h.th(scope="col")["By the book"]]],
            h.tbody[rows],
        ],
    ]


def _explained(book: Scenario, name: str) -> str:
    help, switch = book.fields[name].help_for(book), book.dormant().get(name)
    return f"{help} Only with “{book.fields[switch].label}”." if switch else help


def _guns(rule_set: type[Scenario]) -> h.Node:
    guns = [rule_set(gun_type, {}) for gun_type in rule_set.gun_types.values()]
    fields = {
        name: field
        for name, field in rule_set.gun_fields().items()
        if name != "name" and any(name in gun.gun_type.figures for gun in guns)
    }
    rows = (
        h.tr[
            h.th(scope="row")[h.a(href=f"./#{link.fragment(gun)}")[gun.name]],
            (
                h.td[_in_any_unit(gun, name, _figure), SIGNS[HOUSE] * gun.is_house(name)]
                for name in fields
            ),
        ]
        for gun in guns
    )
    headers = ["Gun", *(field.label for field in fields.values())]
    has_house = any(gun.is_house(name) for gun in guns for name in fields)
    key = f"{SIGNS[HOUSE]} {HOUSE}: a figure of ours, which the source does not give."
    return [
        h.h3["Guns"],
        controls.table(f"Guns of {rule_set.title}", headers, rows),
        has_house and h.p(".hint")[key],
    ]
