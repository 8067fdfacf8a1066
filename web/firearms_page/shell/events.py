"""Events come in from the page, and the view holds what is on screen besides the fight."""

from dataclasses import dataclass, field

EVERY_DIE = "every-die"
"""This fold has the last roll's dice, and is open until the player shuts it."""


@dataclass(frozen=True)
class Event:
    """An event has a control's `data-action` and `data-arg`, and its value or opened file."""

    action: str
    arg: str = ""
    value: str = ""
    data: bytes = b""
    visit: int = 0
    """A keystroke belongs to this visit to its text box."""
    again: str = ""
    """A button's second press is "double" if it followed at once.

    It is "unseen" if it was slower, but made before the first one's result was drawn. See
    `web/js/taps.js`.
    """

    @property
    def key(self) -> str:
        """The key names the control, so that a refusal can be shown beside it."""
        return f"{self.action}:{self.arg}"


@dataclass(frozen=True)
class Refusal:
    """`typed` stays in the control named `key`, so that it can be corrected."""

    key: str
    reason: str
    typed: str = ""
    field_name: str = ""


@dataclass
class View:
    """The view is the state of the screen that is not worth saving."""

    dialog: str = ""
    subject: str = ""
    """The dialog is editing this creature or gun."""
    encounter: int = 0
    """The dialogs are editing this encounter's creatures, in place of the fight's."""
    leaving_for: str | None = None
    """This address waits for the player to give up a scratch's work, or to keep it."""
    inputs: dict[str, str] = field(default_factory=dict)
    """Some controls only hold a value, here, until a button uses it."""
    shown: set[str] = field(default_factory=lambda: {EVERY_DIE})
    """These sections are scrolled into view, and these folds are open."""
    refusal: Refusal | None = None
    still_refused: dict[str, Refusal] = field(default_factory=dict)
    """A dialog's boxes keep what was refused while the player fills in the others."""
    report: str = ""
    """It says what the last button in a dialog did."""
    undoable: str = ""
    """It tells of a change that the player may not have meant, beside a button to undo it."""
    preparation: str = ""
    """The option that was just picked needs a turn spent on this condition first."""
    confirming: str = ""
    """The button with this key is asking to be pressed again."""
    effects: list[dict[str, str]] = field(default_factory=list)
    """The browser carries out each once: a download, or a move of the focus."""

    def refusal_of(self, key: str) -> Refusal | None:
        return (
            self.refusal
            if self.refusal and self.refusal.key == key
            else self.still_refused.get(key)
        )

    def clear_messages(self) -> None:
        self.refusal, self.report, self.undoable, self.confirming = None, "", "", ""
        self.leaving_for, self.preparation = None, ""

    def entered(self, key: str, default: str = "") -> str:
        """An emptied box stands for its default, as it shows."""
        return self.inputs.get(key, "").strip() or default

    def forget(self, prefix: str) -> None:
        self.inputs = {key: text for key, text in self.inputs.items() if not key.startswith(prefix)}

    def focus(self, selector: str) -> None:
        self.effects.append({"focus": selector})

    def download(self, name: str, media_type: str, text: str, asked: Event | None = None) -> None:
        """`asked` is the press of one of `file_buttons`, which may want the share sheet."""
        way = asked.value if asked else ""
        self.effects.append({"download": name, "type": media_type, "text": text, "way": way})
