"""A player without a browser, who can work only the controls that the page has drawn."""

import random
from dataclasses import dataclass
from functools import lru_cache
from html.parser import HTMLParser
from itertools import count
from xml.etree.ElementTree import Element, TreeBuilder

from firearms_core.engine import RandomDice
from firearms_core.reading import link
from firearms_core.saves import Keeper, Stored
from firearms_page.app import App
from firearms_page.full_page import full_app
from firearms_page.shell.events import Event
from firearms_page.shell.memory import MemoryStore
from firearms_page.shell.session import Session

SITE = "https://example.org/"
# These are in the masthead, which is drawn at build time.
TOOLS = """<button data-action="show-board">Fight</button>
<button data-action="dialog" data-arg="armoury">Armoury</button>
<button data-action="dialog" data-arg="share">Share</button>
<button data-action="dialog" data-arg="campaigns">Campaigns</button>"""
_VOID = {"br", "hr", "img", "input", "wbr"}
_INLINE = {"a", "b", "i", "span", "wbr"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, {name: value or "" for name, value in attributes})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


@lru_cache(maxsize=256)
def parsed(html):
    parser = _Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.tree.close()


def text_of(element):
    def pieces(element):
        gap = "" if element.tag in _INLINE else " "
        yield gap + (element.text or "")
        for child in element:
            yield from pieces(child)
            yield child.tail or ""
        yield gap

    return " ".join("".join(pieces(element)).split())


@dataclass(frozen=True)
class Control:
    element: Element
    label: str
    disabled: bool

    def __getitem__(self, attribute):
        return self.element.get(attribute, "")

    @property
    def kind(self):
        return self["type"] if self.element.tag == "input" else self.element.tag

    @property
    def options(self):
        return {option.get("value"): text_of(option) for option in self.element.iter("option")}

    @property
    def value(self):
        if self.kind == "select":
            return self.element.find(".//option[@selected]").get("value")
        if self.kind == "checkbox":
            return "checked" in self.element.attrib
        return self.element.text if self.kind == "textarea" else self["value"]

    def event(self, value=None, **more):
        value = self["value"] if value is None else value
        return Event(self["data-action"], self["data-arg"], value, **more)


@lru_cache(maxsize=256)
def controls_in(html):
    root = parsed(html)
    labels = {label.get("for"): text_of(label) for label in root.iter("label")}

    def walk(parent, disabled):
        for element in parent:
            is_off = disabled or "disabled" in element.attrib
            if "data-action" in element.attrib:
                around = parent if parent.tag == "label" else element
                label = element.get("aria-label") or labels.get(element.get("id", ""))
                yield Control(element, label or text_of(around), is_off)
            yield from walk(element, is_off)

    return tuple(walk(root, False))


class Player:
    def __init__(self, fragment="", store=None, *, embedded=False, seed=0):
        self.store, dice = store or MemoryStore(), RandomDice(random.Random(seed))
        self.is_embedded, self._visits = embedded, count(1)
        self.app = App(Session(SITE, None, dice)) if embedded else full_app(SITE, self.store, dice)
        self.session, self.screen = self.app.session, self.app.painter.on_screen
        self.go(fragment)

    @property
    def fight(self):
        return self.session.fight

    @property
    def address(self):
        return dict(link.decode(self.frame["address"]))

    @property
    def saved(self):
        return Keeper().read(Stored(self.store.text, self.store.parts))

    def creature(self, name):
        (found,) = (creature for creature in self.fight.creatures.values() if creature.name == name)
        return found

    def send(self, event):
        self.frame = frame = self.app.handle(event)
        while frame["more"]:
            frame = self.app.carry_on()
        self.stale = frame["stale"]

    def do(self, action, arg="", value="", **more):
        """An event whether or not its control is on screen, as a slow device may send."""
        self.send(Event(action, arg, value, **more))

    def go(self, fragment):
        self.do("navigate", value=fragment)

    def look_at(self, *regions):
        for region in regions:
            self.do("shown", region, "yes")

    def reloaded(self):
        """The same address in a new page, on the same storage."""
        return Player(self.frame["address"], self.store, embedded=self.is_embedded)

    def in_reach(self):
        """The HTML that can be touched: a dialog covers all else."""
        if dialog := self.screen.get("dialog"):
            return [dialog]
        return [*self.screen.values(), *[TOOLS] * (not self.is_embedded)]

    def controls(self):
        return [control for html in self.in_reach() for control in controls_in(html)]

    def has(self, label):
        return any(control.label == label for control in self.controls())

    def control(self, label, nth=0):
        """By its name or its whole label, or else by how its label starts."""
        controls = self.controls()
        found = [control for control in controls if label in (control.label, control["name"])]
        found = found or [control for control in controls if control.label.startswith(label)]
        assert len(found) > nth, f"no {label!r} among {[control.label for control in controls]}"
        return found[nth]

    def work(self, control, value=None, **more):
        assert not control.disabled, f"{control.label} is disabled"
        self.send(control.event(value, **more))

    def press(self, *labels):
        for label in labels:
            self.work(self.control(label))

    def fill(self, label, value, nth=0):
        control = self.control(label, nth)
        if control.kind == "select":
            value = {text: key for key, text in control.options.items()}.get(value, value)
            assert value in control.options
        elif control.kind == "radio":
            assert value in [c["value"] for c in self.controls() if c["name"] == control["name"]]
        self.work(control, {True: "yes", False: "no"}[value] if type(value) is bool else str(value))

    def enter(self, **fields):
        for name, value in fields.items():
            self.fill(name, value)

    def retype(self, label, text, nth=0):
        """Empty a box, and type into it a letter at a time."""
        control, visit = self.control(label, nth), next(self._visits)
        for length in range(len(text) + 1):
            self.work(control, text[:length], visit=visit)

    def roll(self, *faces):
        """With real dice."""
        self.fill("I use real dice", True)
        self.press("Roll")
        for face in faces:
            self.fill("Your ", face)
            self.press("Enter")

    def add(self, name, side="Foes", **boxes):
        """With the dialog that adds creatures open. Each keyword is how a box's label starts."""
        self.press(side)
        for label, value in {"Name": name, **boxes}.items():
            self.fill(label.replace("_", " "), value)
        self.press("Add to the ")
        assert self.session.view.refusal is None

    def elements(self, path):
        return [found for html in self.screen.values() for found in parsed(html).iterfind(path)]

    def element(self, id):
        (found,) = self.elements(f".//*[@id='{id}']")
        return found

    def text(self, id):
        """Of a region, or of any element that has an id."""
        return text_of(parsed(self.screen[id]) if id in self.screen else self.element(id))

    def exact(self, result):
        (found,) = self.elements(f".//*[@data-result='{result}']")
        return found.get("data-exact")
