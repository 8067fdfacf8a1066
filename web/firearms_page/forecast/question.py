"""The forecast's dialog reads its question from its boxes."""

from dataclasses import dataclass, replace
from typing import Any

from firearms_core.combat import Side, places, scenarios
from firearms_core.errors import InputError, NoRoom
from firearms_core.fight import roster, turn_passing
from firearms_core.schema import Field, Length, Owner, Place, Whole

from ..shell.session import Session
from ..widgets import controls
from ..widgets.controls import as_typed, box_text
from . import BOARD, SUPPOSED, fairness, report, supposition
from .runs import Run
from .subjects import Subject, subject_of
from .supposition import NOBODY_SURPRISED, Supposition

COUNT: Field[int] = Field(
    "How many", Whole(0, roster.MAX_CREATURES), Owner.SCENE, Place.MORE, "", name="number"
)
SURPRISES = {NOBODY_SURPRISED: "Nobody", Side.FOES.value: "The foes", Side.PARTY.value: "The party"}
CHARTED = f"{SUPPOSED}charted"


@dataclass(frozen=True)
class SuppositionBox:
    """A box for a number has a `field`, and any other has `choices`."""

    key: str
    label: str
    usual: str
    text: str
    field: Field[Any] | None = None
    choices: dict[str, str] | None = None
    error: str = ""

    @property
    def is_changed(self) -> bool:
        return self.text.strip() not in ("", self.usual)


class ForecastQuestion:
    def __init__(self, session: Session, subject: Subject) -> None:
        self.subject, self._view, fight = subject, session.view, subject.fight
        self.gangs_up, self.unit = (
            report.gangs_up(session.view),
            scenarios.house_scenario(fight).unit,
        )
        self.usual = {
            kind: len(own) for kind, own in supposition.kinds_of_foe(subject.cast).items()
        }
        self.boxes: list[SuppositionBox] = []
        counts = {
            kind: self._number(self.count_key(kind), kind, COUNT, str(usual))
            for kind, usual in self.usual.items()
        }
        changed = ((kind, n) for kind, n in counts.items() if n not in (None, self.usual[kind]))
        self.asked = Supposition(
            tuple(sorted(changed)),
            self._range({kind for kind, count in counts.items() if count == 0}),
            self._cover(Side.FOES, "Foes' cover"),
            self._cover(Side.PARTY, "Party's cover"),
            self._choice("surprised", "Surprised", SURPRISES, supposition.surprised(fight))
            if turn_passing.can_surprise(fight)
            else None,
        )
        commonest = sorted(self.usual, key=lambda kind: -self.usual[kind])
        self.charted = controls.chosen(self._view, CHARTED, dict.fromkeys(commonest or [""], ""))

    @property
    def has_mistake(self) -> bool:
        return any(box.error for box in self.boxes)

    def run(self, gangs_up: bool) -> Run:
        return self.subject.run(self.asked, gangs_up)

    def count_key(self, kind: str) -> str:
        return f"{SUPPOSED}count.{list(self.usual).index(kind)}"

    @property
    def count(self) -> int:
        return dict(self.asked.counts).get(self.charted, self.usual[self.charted])

    @property
    def most(self) -> int:
        """The fight has room for so many of the charted foe."""
        more = sum(count - self.usual[kind] for kind, count in self.asked.counts)
        return max(1, roster.MAX_CREATURES - len(self.subject.fight.creatures) - more + self.count)

    @property
    def bars(self) -> list[int]:
        return fairness.charted(self.usual[self.charted], self.count, self.most)

    def at(self, count: int) -> Supposition:
        return self.asked.with_count(self.charted, count)

    def run_at(self, count: int) -> Run:
        return self.subject.run(self.at(count), self.gangs_up)

    def _number(self, key: str, label: str, field: Field[Any], usual: str) -> Any:
        box, value = (
            SuppositionBox(key, label, usual, self._view.inputs.get(key, usual), field),
            None,
        )
        try:
            value = field.read(as_typed(field, box.text, self.unit))
        except InputError as fault:
            box = replace(box, error=fault.reason)
        self.boxes.append(box)
        return value

    def _range(self, gone: set[str]) -> Length | None:
        fight = self.subject.fight
        left = supposition.with_counts(fight, dict.fromkeys(gone, 0)) if gone else fight
        field = replace(places.place_field(fight.rule_set), kind=fight.rule_set.range_kind())
        usual, key = box_text(field, supposition.nearest_range(left), self.unit), f"{SUPPOSED}range"
        length: Length | None = self._number(key, "Nearest foe", field, usual)
        return None if self._view.entered(key, usual) == usual else length

    def _cover(self, side: Side, label: str) -> int | None:
        fight = self.subject.fight
        usual = supposition.cover(fight, side)
        bonuses = sorted({0, usual or 0, *supposition.cover_field(fight).presets})
        labels = {str(bonus): f"+{bonus}" if bonus else "None" for bonus in bonuses}
        chosen = self._choice(side.value, label, labels, None if usual is None else str(usual))
        return None if chosen is None else int(chosen)

    def _choice(
        self, name: str, label: str, labels: dict[str, str], usual: str | None
    ) -> str | None:
        key, labels = SUPPOSED + name, ({"": "As set"} if usual is None else {}) | labels
        typed, usual = self._view.inputs.get(key), usual or ""
        chosen = typed if typed in labels else usual
        self.boxes.append(SuppositionBox(key, label, usual, chosen, choices=labels))
        return None if chosen == usual else chosen


def question_of(session: Session) -> ForecastQuestion | None:
    """There is none once the dialog has closed, or its encounter has gone or is empty."""
    view, campaign = session.view, session.state.campaign
    numbers = [BOARD, *(n for n, each in campaign.encounters.items() if each.creatures)]
    if view.dialog != "forecast" or view.subject not in map(str, numbers):
        return None
    try:
        return ForecastQuestion(session, subject_of(session, int(view.subject)))
    except NoRoom:
        return None
