"""The gun in the Armoury's form outlasts a reload, and each rule set has its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from firearms_core.scenario import Scenario
from firearms_core.schema import Field, Unit
from firearms_core.text import MAX_CHARACTERS
from firearms_core.weapon_lists import required

from ..shell.events import View
from ..widgets.controls import box_text

NEW = "+"
"""The form has this subject while its gun has no id yet."""


@dataclass(frozen=True)
class GunBoxes:
    """The boxes hold their values in the view's inputs, which this class reads and writes."""

    view: View
    rules: str

    def key(self, name: str) -> str:
        return f"gun.{self.rules}.{name}"

    @property
    def unit_key(self) -> str:
        return f"unit-of.gun.{self.rules}"

    def figure(self, name: str) -> str:
        return self.view.inputs.get(self.key(name), "")

    @property
    def subject(self) -> str:
        return self.view.inputs.get(f"{self._notes}subject", "")

    @property
    def original(self) -> str:
        """This is the id of the gun that is being copied, if any."""
        return self.view.inputs.get(f"{self._notes}original", "")

    @property
    def is_changed(self) -> bool:
        prefix = self.key("")
        names = (key.removeprefix(prefix) for key in self.view.inputs if key.startswith(prefix))
        return bool(self.subject) and any(map(self.is_retyped, names))

    def is_retyped(self, name: str) -> bool:
        return self.figure(name) != self.view.inputs.get(f"{self._notes}start.{name}", "")

    def start(self, subject: str, figures: Mapping[str, str], original: str) -> None:
        self.discard()
        self.view.inputs |= {self.key(name): text for name, text in figures.items()}
        self.view.inputs[f"{self._notes}subject"] = subject
        self.view.inputs[f"{self._notes}original"] = original
        self.view.inputs |= {f"{self._notes}start.{name}": text for name, text in figures.items()}

    def discard(self) -> None:
        self.view.forget(self.key(""))
        self.view.forget(self._notes)

    def as_saved(self) -> dict[str, str] | None:
        """The boxes are saved if the player has changed any.

        A long paste is cut, yet still refused.
        """
        own = (key for key in self.view.inputs if key.startswith(self._prefixes))
        kept = {key: self.view.entered(key)[: MAX_CHARACTERS + 1] for key in own}
        return kept if self.is_changed else None

    def restore(self, saved: Mapping[str, str]) -> None:
        if not self.subject:
            self.view.inputs |= {
                k: text for k, text in saved.items() if k.startswith(self._prefixes)
            }

    @property
    def _prefixes(self) -> tuple[str, ...]:
        return self.key(""), self._notes, self.unit_key

    @property
    def _notes(self) -> str:
        return f"gun-draft.{self.rules}."


def usual_figure(rule_set: type[Scenario], field: Field[Any], unit: Unit) -> str:
    """The empty box of a gun's figure stands for this."""
    return "" if field.name in required(rule_set) else box_text(field, field.default, unit)
