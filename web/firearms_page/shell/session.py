"""A session holds one tab's state, and knows whether this tab may change and save it."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from firearms_core.campaigns import SavedState, identified
from firearms_core.engine import DiceSource, dice_source
from firearms_core.errors import InputError
from firearms_core.fight import Fight
from firearms_core.fight.advised import Adviser
from firearms_core.form import Editing
from firearms_core.reading import link
from firearms_core.text import quoted

from . import address
from .embedding import Embedding
from .events import Refusal, View
from .rewind import TypingRewind

if TYPE_CHECKING:
    from .storage import SaveFile

JOIN = link.CAMPAIGN_KEYS[0]
"""This dialog shows what a campaign link or a backup would change."""


class Mode(Enum):
    PLAYING = auto()
    WATCHING = auto()
    """Another tab is the writer."""
    SCRATCH = auto()
    """A link or a "What if" is open beside what is saved."""
    EMBEDDED = auto()


class Session:
    """A session with no file is an embed, which never sees the player's saves."""

    def __init__(
        self, site: str, file: "SaveFile[SavedState] | None", source: DiceSource | None = None
    ) -> None:
        self.site, self.file, self.source = site, file, source or dice_source(None)
        self.mode = Mode.PLAYING if file else Mode.EMBEDDED
        self.state = SavedState()
        self.beside = self.state
        """A scratch remembers what was saved when it was opened."""
        self.view = View()
        self.embedding = Embedding()
        self.typing = TypingRewind[SavedState]()
        self.waiting_link = ""
        """A campaign link stays in the address until it has been accepted or dismissed."""
        self.adviser: Callable[[Session], Adviser | None] = lambda session: None
        """It carries on a roll that the advice began. An embed has no advice."""

    @property
    def fight(self) -> Fight:
        return self.state.fight

    @property
    def editing(self) -> Editing:
        return self.state.editing

    @property
    def is_saved_fight(self) -> bool:
        return self.mode in (Mode.PLAYING, Mode.WATCHING) and self.state.has_begun

    @property
    def is_frozen(self) -> bool:
        """The form must wait: for the other tab, or for the end of a roll."""
        return self.mode is Mode.WATCHING or self.fight.answers is not None

    @property
    def has_scratch_work(self) -> bool:
        return self.mode is Mode.SCRATCH and bool(self.state.undo_steps)

    @property
    def has_other_rules(self) -> bool:
        """This is a scratch whose house rules are not the player's own."""
        return self.mode is Mode.SCRATCH and not address.has_own_rules(self.beside, self.fight)

    @property
    def holds_a_links_gun(self) -> bool:
        """The gun in hand is one that only this scratch's armoury has."""
        gun = self.fight.armoury.get(self.fight.shooter.weapon.gun_type)
        if gun is None or self.mode is not Mode.SCRATCH:
            return False
        saved = self.beside.showing_rules(self.fight.rules).fight.armoury.values()
        return not any(own.name.startswith(gun.name[:190]) and own.is_like(gun) for own in saved)

    @property
    def would_lose_work(self) -> bool:
        """Closing the tab would lose work. A scratch that is only a form is all in its address."""
        if self.mode is Mode.SCRATCH and self.state.has_begun:
            return True
        return bool(self.file and self.file.would_lose_work)

    def address(self) -> str:
        """A scratch's board cannot be reopened, so its address is always the shot's."""
        return address.of(self.state) if self.is_saved_fight else self.editing.address()

    def is_locked(self, name: str) -> bool:
        return self.embedding.is_locked(self.fight, name)

    def open(self, fragment: str, *, was_the_fight: bool = False, insist: bool = False) -> None:
        """An address is shown. With `insist`, this tab takes over from any other."""
        pairs, asked = address.split(fragment)
        kept = {k: v for k, v in self.view.inputs.items() if k not in address.VIEW_INPUTS.values()}
        self.view = View(shown=self.view.shown, inputs=kept | asked)
        self.typing = TypingRewind()
        if self.file and (sent := [pair for pair in pairs if pair[0] in link.CAMPAIGN_KEYS]):
            # Any other key is the form that an older page had beside the link when it was updated.
            self.waiting_link, pairs = link.encode(sent), []
            self.view.dialog, self.view.subject = JOIN, self.waiting_link
        try:
            if self.file:
                self._open_beside_save(self.file, pairs, was_the_fight, insist)
            else:
                self._open_embed(pairs)
        except InputError as fault:
            self.view.refusal = Refusal("link", fault.reason)

    def resume(self, *, insist: bool = False) -> None:
        """This tab goes back to its own campaign, as it is saved. A link's preview stays open."""
        view, own = self.view, self.beside if self.mode is Mode.SCRATCH else self.state
        self.open(address.with_view("", view.inputs), insist=insist)
        if own.shown in self.state.campaigns:
            self.state = self.state.showing(own.shown)
        if view.dialog == JOIN:
            self.view.dialog, self.view.subject = JOIN, view.subject

    def open_scratch(self, opened: Editing) -> None:
        assert self.file
        self.beside = self.state
        self.state = replace(
            address.alone(opened),
            real_dice=self.state.real_dice,
            real_dice_for_party=self.state.real_dice_for_party,
            calls_totals=self.state.calls_totals,
        )
        self.mode = Mode.SCRATCH
        self.file.store.release_lock()

    def catch_up(self) -> bool:
        """This tab follows another's save or a change of the lock, and says if it had to."""
        file = self.file
        if file is None or self.mode is Mode.SCRATCH:
            return False
        if file.store.changed_elsewhere():
            if not any(map(file.has_user_data, (self.state, file.load()))):
                return False
            if file.has_user_data(self.state):
                self.resume()
            else:
                # Beside a fight that another tab has begun, this tab's form becomes a scratch.
                self.open(address.with_view(self.editing.address(), self.view.inputs))
            return True
        before = self.mode
        if before is Mode.WATCHING or file.needs_lock(self.state):
            self._claim(file, self.state)
        return self.mode is not before

    def keep(self, state: SavedState) -> None:
        """The change is saved at once."""
        self.state = identified(state, self.state) if self.file else state
        if self.file and self.mode is Mode.PLAYING:
            self.file.save(self.state)

    def saved_state(self) -> SavedState:
        """Even in a scratch, it returns what is saved."""
        return self.file.load() if self.file and self.mode is Mode.SCRATCH else self.state

    def _claim(self, file: "SaveFile[SavedState]", saved: SavedState, insist: bool = False) -> None:
        self.mode = Mode.PLAYING if file.claim(saved, insist=insist) else Mode.WATCHING

    def _open_beside_save(
        self, file: "SaveFile[SavedState]", pairs: link.Pairs, was_the_fight: bool, insist: bool
    ) -> None:
        self.state = saved = file.load()
        self._claim(file, saved, insist)
        if (key := dict(pairs).get(address.CAMPAIGN)) is not None:
            if key not in saved.campaigns:
                raise InputError(
                    "link",
                    f"this browser has no campaign {quoted(key)}. A fight's address works only "
                    "where it is saved: use Share, or a backup.",
                )
            self.state = saved.showing(key)
        elif not address.resumes(saved, pairs, was_the_fight):
            opened, left_out = address.read(saved, pairs)
            self.view.report = " ".join(left_out)
            if not address.may_replace_form(saved, opened):
                return self.open_scratch(opened)
            self.state, replaced = address.replacing_form(saved, opened)
            self.view.undoable = replaced and f"The link has replaced {replaced}."
        return None

    def _open_embed(self, pairs: link.Pairs) -> None:
        self.embedding, scenario = Embedding.split(pairs)
        self.state = SavedState()
        opened, left_out = self.embedding.open(scenario)
        self.state, self.view.report = address.alone(opened), " ".join(left_out)
        self.embedding = self.embedding.fixing(opened)
        self.embedding.check({"rules", "weapon", "spares", *self.fight.rule_set.fields})
