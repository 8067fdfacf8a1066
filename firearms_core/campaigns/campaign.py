"""A campaign has encounters, and a fight that holds its rules, its armoury and its party."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..combat import NOBODY, Creature, Side, with_entry
from ..engine import DiceSource
from ..errors import InputError, NoRoom
from ..fight import Fight, restocked, roster, turn_passing
from ..schema import Field, Length, Owner, Place, Text

MAX_CAMPAIGNS = 50
MAX_ENCOUNTERS = 100

NAME: Field[str] = Field("Name", Text(), Owner.SCENE, Place.MORE, "", name="name")


@dataclass(frozen=True)
class Encounter:
    """Its creatures are made ready ahead of a fight, and placed from the front of the party."""

    name: str
    creatures: Mapping[int, Creature] = field(default_factory=dict)


@dataclass(frozen=True)
class Campaign:
    """A player who never made a campaign has one with no name."""

    fight: Fight
    name: str = ""
    encounters: Mapping[int, Encounter] = field(default_factory=dict)
    identity: str = ""
    """Links and backups know it by this, whatever it is called since."""
    own_character: int = NOBODY
    """The player whose device this is plays this creature."""

    @property
    def title(self) -> str:
        own = self.fight.creatures.get(self.own_character)
        return self.name or (own.name if own else self.fight.rule_set.title)

    @property
    def shows_own_character(self) -> bool:
        fight = self.fight
        return not fight.has_board and fight.shooter_id == self.own_character != NOBODY

    @property
    def has_begun(self) -> bool:
        """A campaign that has not begun is only a form, which a link may replace."""
        return bool(self.fight.is_under_way or self.name or self.encounters)

    @property
    def is_in_use(self) -> bool:
        """It holds more than a form, which is soon filled in again."""
        return bool(self.has_begun or self.fight.armoury or self.fight.house)

    def with_fight(self, fight: Fight) -> "Campaign":
        """The encounters' guns follow a change to the armoury."""
        encounters = self.encounters
        if fight.armoury is not self.fight.armoury:
            encounters = {
                number: replace(
                    e, creatures=restocked(self.preview(number), fight.armoury).creatures
                )
                for number, e in encounters.items()
            }
        own = self.own_character if self.own_character in fight.creatures else NOBODY
        return replace(self, fight=fight, encounters=encounters, own_character=own)

    def renamed(self, text: str) -> "Campaign":
        return replace(self, name=_name(text))

    def preview(self, number: int) -> Fight:
        """The encounter becomes a fight of its own, so that the same moves can edit it."""
        fight, creatures = self.fight, self.encounters[number].creatures
        return Fight(fight.rules, fight.house, fight.armoury, creatures, has_board=True)

    def with_preview(self, number: int, preview: Fight) -> "Campaign":
        campaign = self
        if preview.armoury is not self.fight.armoury:
            campaign = self.with_fight(restocked(self.fight, preview.armoury))
        creatures = {n: c.changed(targets=()) for n, c in preview.creatures.items()}
        return campaign.with_encounter(
            number, replace(self.encounters[number], creatures=creatures)
        )

    @property
    def next_encounter(self) -> int:
        return max(self.encounters, default=0) + 1

    def with_encounter(self, number: int, encounter: Encounter | None) -> "Campaign":
        encounters = with_entry(self.encounters, number, encounter)
        if len(encounters) > MAX_ENCOUNTERS:
            raise NoRoom("name", f"a campaign holds {MAX_ENCOUNTERS} encounters. Delete one first.")
        return replace(self, encounters=encounters)

    def with_new_encounter(self, text: str, *, from_the_foes: bool = False) -> "Campaign":
        front = _front(self.fight)
        creatures = {
            number: roster.fresh(creature).changed(place=creature.in_fight.place - front)
            for number, creature in self.fight.creatures.items()
            if from_the_foes and creature.side is Side.FOES
        }
        return self.with_encounter(self.next_encounter, Encounter(_name(text), creatures))

    def with_encounter_renamed(self, number: int, text: str) -> "Campaign":
        return self.with_encounter(number, replace(self.encounters[number], name=_name(text)))

    def starting(self, number: int, dice: DiceSource, copies_share: bool = True) -> "Campaign":
        """Any fight ends, and this encounter starts."""
        return self.with_fight(turn_passing.start_fight(self.facing(number), dice, copies_share))

    def facing(self, number: int) -> Fight:
        """The party meets this encounter. An ally already here does not join twice."""
        encounter, fight = self.encounters[number], self.fight
        if not encounter.creatures:
            raise InputError("encounter", "it has no creatures yet. Add some first.")
        fight = roster.end_fight(fight) if fight.round else roster.without_foes(fight)
        here, front = {creature.name for creature in fight.creatures.values()}, _front(fight)
        joining = (
            creature.changed(place=creature.in_fight.place + front)
            for creature in encounter.creatures.values()
            if creature.side is Side.FOES or creature.name not in here
        )
        return roster.admit(fight, joining).logged(f"Encounter: {encounter.name}.")


def _front(fight: Fight) -> Length:
    return max(
        (c.in_fight.place for c in fight.creatures.values() if c.side is Side.PARTY), default=0
    )


def _name(text: str) -> str:
    if not (name := NAME.read(text)):
        raise InputError("name", "give it a name.")
    return name
