"""The site's pages are drawn at build time by the code that redraws them in the browser."""

from collections.abc import Callable, Iterator

import htpy as h
from markupsafe import Markup

from firearms_core.rules import RULE_SETS

from ..app import App
from ..calculator import answer, form
from ..full_page import full_app
from ..shell.memory import MemoryStore
from ..shell.session import Session
from ..shell.situation import Situation
from ..widgets.controls import button
from ..widgets.dialog_parts import copyable
from . import manual

TITLE = "Firearms calculator"
DESCRIPTION = "Exact odds, dice and ammunition for three sets of tabletop firearms rules."


def pages(head: Callable[[str], str]) -> dict[str, str]:
    bodies = {
        "index.html": (TITLE, _app()),
        "embed.html": (TITLE, _embed()),
        "rules.html": (f"Rules · {TITLE}", _rules()),
    }
    default = Session("", None).address()
    return {
        name: str(
            h.html(lang="en", data_state="loading", data_page=name, data_default=default)[
                h.head[
                    h.meta(charset="utf-8"),
                    h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                    h.meta(name="description", content=DESCRIPTION),
                    h.title[title],
                    Markup(head(name)),
                ],
                h.body[body],
            ]
        )
        for name, (title, body) in bodies.items()
    }


class _Regions:
    """Each region is drawn for the default scenario, with a stand-in for any other link."""

    def __init__(self, app: App) -> None:
        self.session = app.session
        frame = app.frame()
        while frame["more"]:
            frame = app.carry_on()
        self.html = app.painter.on_screen

    def __call__(self, region: str, **attributes: str) -> h.Element:
        return h.div(id=region, data_region=True, **attributes)[Markup(self.html.get(region, ""))]

    def form(self) -> h.Element:
        return h.form("#scenario", aria_label="The shot", novalidate=True)[
            h.fieldset("#controls.bare")[form.whole(Situation.of(self.session))]
        ]

    def answer(self) -> h.Node:
        trigger = answer.trigger(Situation.of(self.session), is_live=False)
        card = h.section("#answer", aria_label="The answer")[
            self("headline", data_default_only=""),
            self.session.file is not None and self("plan-short", data_watched=""),
            h.div("#trigger", data_region=True)[trigger],
            h.div("#loading")[
                h.label("#progress-label", for_="progress")["Loading Python"],
                h.progress("#progress", max="1", value="0"),
            ],
            h.div("#failure", role="alert", hidden=True)[
                h.p[h.b["The calculator cannot run. "], h.span("#failure-reason")],
                h.button("#retry.loud", type="button")["Try again"],
            ],
            h.noscript["The calculator needs JavaScript. This is its default scenario."],
            h.p("#spoken.visually-hidden", data_region=True, aria_live="polite"),
        ]
        return [
            h.div("#pinned")[card, self("messages", role="status")],
            self.session.file is not None and self("own-character"),
            h.section("#status", aria_label="The state of the fight")[
                self("own-results", data_default_only=""),
                self("last-roll", aria_live="polite"),
            ],
            self("turn", data_needs_python=""),
        ]

    def templates(self) -> Iterator[h.Element]:
        yield h.template("#blank-headline")[answer.headline(None, None)]
        state = self.session.state
        for rules in RULE_SETS:
            self.session.state = state.showing_rules(rules)
            yield h.template(data_rules=rules)[form.whole(Situation.of(self.session))]
        self.session.state = state


def _app() -> h.Node:
    region = _Regions(full_app("", MemoryStore()))
    dialogs = {"armoury": "Armoury", "share": "Share", "campaigns": "Campaigns"}
    return [
        h.header(".masthead")[
            h.div(".title")[
                h.h1["Firearms"],
                h.span("#tagline")["Tabletop odds and dice"],
                h.span("#offline-badge")["Ready offline"],
            ],
            region("tabs"),
            h.nav(aria_label="Tools")[
                button("Fight", "show-board", "", "plain", data_needs_python=True),
                (
                    button(label, "dialog", name, "plain", data_needs_python=True)
                    for name, label in dialogs.items()
                ),
                h.a("#rules-link", href="rules.html")["Rules"],
            ],
        ],
        h.main[
            h.div(".banners")[region("banners", role="status"), _update()],
            region("panes"),
            h.section("#board", aria_label="The board")[
                h.div[
                    map(region, ("board-bar", "lineup", "places", "board-end")),
                    region("forecast", data_watched=""),
                ]
            ],
            region.form(),
            h.div(".results")[
                region.answer(),
                _section(
                    "Which shot is best?",
                    # The controls come first, so that a plan that changes height moves none under a
                    # finger.
                    region("plan-controls"),
                    region("plan", data_watched=""),
                    region("options", data_watched=""),
                ),
                _section("The roll", region("workings", data_default_only="")),
                _section(
                    "Damage",
                    region("damage-switches"),
                    region("damage-chart", data_default_only=""),
                ),
                _section(
                    "Range and armour", region("curve-switches"), region("curves", data_watched="")
                ),
                h.section(".part", aria_label="Log")[region("log", data_needs_python="")],
            ],
        ],
        _footer(),
        region("reminder"),
        h.dialog("#dialog", data_region=True, aria_labelledby="dialog-title"),
        region.templates(),
    ]


def _embed() -> h.Node:
    region = _Regions(App(Session("", None)))
    return [
        h.main[
            h.h1(".visually-hidden")[TITLE],
            region.form(),
            h.div(".results")[
                region.answer(),
                h.details[
                    h.summary["The roll, term by term"], region("workings", data_default_only="")
                ],
            ],
        ],
        h.footer[
            h.a(
                "#full-app",
                href="./",
                target="_blank",
                rel="noopener",
                data_omits="theme lock",
            )["Open the full calculator"],
            h.div("#full-address", hidden=True)[
                copyable("This page cannot open a tab. Copy the address into one:", "", 3)
            ],
        ],
        region.templates(),
    ]


def _rules() -> h.Node:
    links = (h.a(href=f"#{rules}")[rule_set.title] for rules, rule_set in RULE_SETS.items())
    return [
        h.header(".masthead")[
            h.p(".brand")["Firearms"],
            h.nav(aria_label="Contents")[
                links, h.a("#back-link", href="./")["Back to the calculator"]
            ],
        ],
        h.main(".manual")[_update(), manual.whole()],
        _footer(),
    ]


def _section(title: str, *body: h.Node) -> h.Element:
    return h.section(".part")[h.h2[title], body]


def _update() -> h.Element:
    return h.p("#update.banner", role="status", hidden=True)[
        h.span[
            "A new version is ready. It starts now if you choose, or once the app has been closed."
        ],
        h.button(".loud", type="button")["Update"],
    ]


def _footer() -> h.Element:
    return h.footer[
        h.p[h.b("#offline-status", role="status")],
        h.details("#install")[
            h.summary["On an iPad or iPhone? Add this page to the Home Screen"],
            h.p[
                "In Safari, tap Share and then Add to Home Screen. Safari deletes a site's saves "
                "and offline copy after seven days without a visit, unless it is on the Home "
                "Screen. The installed app starts with storage of its own: move a fight across "
                "with Campaigns, Back up and Restore."
            ],
        ],
        h.p[
            "An unofficial fan project, not endorsed by the authors of the rules. ",
            h.a(href="licences.html")["Licences"],
        ],
    ]
