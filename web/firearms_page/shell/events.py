"""What comes in from the page, and what is on screen besides the fight."""

from dataclasses import dataclass, field

EVERY_DIE = "every-die"
"""The fold of the last roll's dice, which is open until the player shuts it."""


@dataclass(frozen=True)
class Event:
    """A control's `data-action` and `data-arg`, with its value or the file that it opened."""

    action: str
    arg: str = ""
    value: str = ""
    data: bytes = b""
    visit: int = 0
    """For a keystroke, which visit to its text box it belongs to."""
    again: str = ""
    """For a second press of one button: "double" if it followed at once, or "unseen" if it was
    slower but made before the first one's result was drawn. See `web/js/taps.js`."""

    @property
    def key(self) -> str:
        """Names the control, so that a refusal can be shown beside it."""
        return f"{self.action}:{self.arg}"


@dataclass(frozen=True)
class Refusal:
    """`typed` stays in the control named `key`, so that it can be corrected."""

    key: str
    reason: str
    typed: str = ""


@dataclass
class View:
    """State of the screen that is not worth saving."""

    dialog: str = ""
    subject: str = ""
    """The creature or gun that the dialog is editing."""
    encounter: int = 0
    """The one whose creatures the dialogs are editing, in place of the fight's."""
    leaving_for: str | None = None
    """An address that waits for the player to give up a scratch's work, or to keep it."""
    inputs: dict[str, str] = field(default_factory=dict)
    """The values of controls that only hold something until a button uses it."""
    shown: set[str] = field(default_factory=lambda: {EVERY_DIE})
    """Sections that are scrolled into view, and folds that are open."""
    refusal: Refusal | None = None
    still_refused: dict[str, Refusal] = field(default_factory=dict)
    """By key: a dialog's boxes keep what was refused while the player fills in the others."""
    report: str = ""
    """What the last button in a dialog did."""
    undoable: str = ""
    """News of a change that the player may not have meant. It is shown with a button to undo it."""
    preparation: str = ""
    """The option that was just picked needs a turn spent on this condition first."""
    confirming: str = ""
    """The key of the button that is asking to be pressed again."""
    effects: list[dict[str, str]] = field(default_factory=list)
    """One-off requests to the browser: a download, or a move of the focus."""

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
        """The value of a held box. An emptied one stands for its default, as it shows."""
        return self.inputs.get(key, "").strip() or default

    def forget(self, prefix: str) -> None:
        self.inputs = {key: text for key, text in self.inputs.items() if not key.startswith(prefix)}

    def focus(self, selector: str) -> None:
        self.effects.append({"focus": selector})

    def download(self, name: str, media_type: str, text: str, asked: Event | None = None) -> None:
        """`asked` is the press of one of `file_buttons`, which may want the share sheet."""
        way = asked.value if asked else ""
        self.effects.append({"download": name, "type": media_type, "text": text, "way": way})
