"""The author of an embed can add locked fields, a theme and the group's guns to a link."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from firearms_core.combat import reloading
from firearms_core.errors import InputError
from firearms_core.fight import Fight, shot
from firearms_core.form import Editing, open_link
from firearms_core.reading import field_name, link
from firearms_core.schema import Owner, UnknownAC
from firearms_core.text import listed, quoted


@dataclass(frozen=True)
class Embedding:
    pairs: tuple[tuple[str, str], ...] = ()
    fixed: Mapping[str, str] = field(default_factory=dict)
    """The link gave each locked field this value."""

    @classmethod
    def split(cls, pairs: link.Pairs) -> tuple["Embedding", link.Pairs]:
        """The author's keys of a link are parted from the scenario."""
        named = [(field_name(name), value) for name, value in pairs]
        own = tuple(pair for pair in named if pair[0] in link.EMBED_KEYS)
        return cls(own), [pair for pair in named if pair not in own]

    def open(self, scenario: link.Pairs) -> tuple[Editing, list[str]]:
        """The link opens with the guns that the frame carries as its armoury."""
        return open_link([*scenario, *(pair for pair in self.pairs if pair[0] == "guns")])

    @cached_property
    def locks(self) -> set[str]:
        lists = (value for key, value in self.pairs if key == "lock")
        return {field_name(name) for names in lists for name in names.split(",")} - {""}

    @property
    def fragment(self) -> str:
        return link.encode(list(self.pairs))

    def is_locked(self, fight: Fight, name: str) -> bool:
        """Fixing the gun fixes its figures."""
        field = fight.rule_set.fields.get(name)
        is_figure = field is not None and (field.owner is Owner.GUN_TYPE or name == "plain")
        return name in self.locks or (is_figure and "weapon" in self.locks)

    def fixing(self, opened: Editing) -> "Embedding":
        return replace(
            self, fixed={n: t for n, t in _texts(opened.fight).items() if n in self.locks}
        )

    def held(self, editing: Editing) -> Editing:
        """Each locked field is put back, whatever changed it, or else the change is refused."""
        if not self.fixed:
            return editing
        restored = editing.typed(self._changed(editing.fight))
        for name in self._changed(restored.fight):
            label = editing.fight.rule_set.fields[name].label
            raise InputError(name, f"that would change {label}, which this page has fixed.")
        return restored

    def _changed(self, fight: Fight) -> dict[str, str]:
        now = _texts(fight)
        if now.get("spares"):
            # Reloads use up locked spares. Only a gun that has no count of its own is given one.
            del now["spares"]
        return {name: text for name, text in self.fixed.items() if now.get(name, text) != text}

    def check(self, lockable: Collection[str]) -> None:
        theme = dict(self.pairs).get("theme", "").strip().lower()
        if theme and theme not in link.THEMES:
            raise InputError("link", f"the link's theme must be {listed(link.THEMES)}.")
        if unknown := self.locks.difference(lockable):
            raise InputError(
                "link", f"the link locks {quoted(min(unknown))}, which is no field of these rules."
            )


def _texts(fight: Fight) -> dict[str, str]:
    form, spares = shot.form_scenario(fight), reloading.spares_for(fight, fight.shooter)
    counted = {} if form.is_plain else {"spares": "" if spares is None else str(spares)}
    # What is learnt of an unknown AC leaves it as unknown as it was fixed.
    form = form.with_values(
        {"ac": tuple(UnknownAC() if isinstance(ac, UnknownAC) else ac for ac in form.ac)}
    )
    return {name: form.text(name) for name in form.live_fields} | counted
