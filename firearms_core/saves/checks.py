"""Beyond the shape of its values, a saved state must pass these checks for play to go on."""

from collections.abc import Mapping

from ..campaigns import NAME, Campaign, SavedState, Step, identities
from ..combat import NOBODY, Creature, Values, Weapon, effects, scenarios, wounds
from ..errors import UnreadableSave
from ..fight import (
    Fight,
    amending,
    assists,
    conditions,
    firing,
    roster,
    turn_passing,
    unpacked,
    weapons,
)
from ..form import FormState
from ..reading import read_pins, read_weapon
from ..scenario import HIT_POINTS, HP, MAX_SPARES, MOST_MODIFIER
from ..schema import CUSTOM, GunType, Owner

MOST_TARGETS = 3
MOST_BUSY_TURNS = 3


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise UnreadableSave(f"It is damaged: {otherwise}")


class Checker:
    """Steps share most of their objects, and each is checked once.

    Of a save that a checksum has vouched for, the steps, log pages and own guns are not.
    """

    def __init__(self, *, is_vouched_for: bool = False) -> None:
        self._is_vouched_for = is_vouched_for
        self._seen: dict[tuple[int, ...], object] = {}

    def state(self, state: SavedState) -> None:
        is_listed = sorted(state.recent) == sorted(state.campaigns)
        require(state.campaigns and is_listed, "its list of campaigns is wrong.")
        self._campaigns(state.campaigns, state.forms)
        require(state.forms.keys() <= state.campaigns.keys(), "a form has no campaign.")
        require(state.guessed_sides <= state.campaigns.keys(), "its list of campaigns is wrong.")
        if not self._is_vouched_for:
            self._steps(state.undo_steps, state.campaigns)
            self._steps(state.redo_steps, state.campaigns)

    def house(self, fight: Fight) -> None:
        _check_owners(fight, fight.house, Owner.HOUSE)

    def creature(self, fight: Fight, creature: Creature) -> None:
        name = creature.name
        require(name and roster.NAME.read(name) == name, "a creature has no usable name.")
        _check_identity(creature.identity)
        require(0 <= creature.held < len(creature.weapons), f"{name} holds no weapon.")
        require(len(creature.weapons) <= weapons.MAX_WEAPONS, f"{name} has too many weapons.")
        require((creature.hp is None) == (creature.max_hp is None), f"{name} has no maximum.")
        HP.read(creature.max_hp)
        require((creature.hp or 0) <= (creature.max_hp or 0), f"{name} is above its maximum.")
        own = creature.in_fight
        stats = {key: value for key, value in creature.stats.items() if key != "speed"}
        _check_owners(fight, {**stats, **own.stats, **own.settled}, Owner.SHOOTER, Owner.TARGET)
        for key, value in (stats | dict(own.stats)).items():
            field = fight.rule_set.fields[key]
            require(not field.per_target or len(value) == 1, f"{name} has several values of {key}.")
            require(field.for_one_fight == (key in own.stats), f"{key} is in the wrong place.")
        counts = (
            own.attacks_made,
            own.temporary_hp,
            *own.spent.values(),
            own.damage_taken,
            creature.failed_death_saves,
            *(effect.left for effect in own.effects),
        )
        is_a_way = all(fight.rule_set.fields[key].tactic for key in creature.fixed_way)
        require(is_a_way, f"{name} is held to something that is no way of firing.")
        require(min(counts) >= 0, f"{name} has a count below 0.")
        figures = (own.temporary_hp, *(abs(n or 0) for n in vars(creature.defences).values()))
        require(max(figures) <= HIT_POINTS.most, f"a figure of {name} is out of bounds.")
        require(creature.failed_death_saves <= wounds.FATAL_FAILURES, f"{name} failed too often.")
        turn_passing.TRIGGER.read(own.readied)
        require(not own.busy or 0 < own.busy.turns <= MOST_BUSY_TURNS, f"{name} is busy too long.")
        require(len(own.effects) <= effects.MAX_EFFECTS, f"{name} has too many effects.")
        amounts = (abs(amount) for effect in own.effects for amount in effect.modifiers)
        require(max(amounts, default=0) <= MOST_MODIFIER, f"an effect on {name} is out of bounds.")
        require(all(0 <= n <= MAX_SPARES for n in creature.spares.values()), "spares are wrong.")
        if own.assists:
            _check_assists(fight, creature)
        for weapon in creature.weapons:
            if self._is_new(weapon, fight.armoury):
                self._weapon(fight, weapon)

    def _steps(self, steps: tuple[Step, ...], present: Mapping[str, Campaign]) -> None:
        campaigns: dict[str, Campaign | None] = dict(present)
        for step in reversed(steps):
            campaigns.update(step.campaigns)
            self._campaigns(campaigns, step.forms)

    def _campaigns(
        self, campaigns: Mapping[str, Campaign | None], forms: Mapping[str, FormState]
    ) -> None:
        for key, campaign in campaigns.items():
            if campaign and self._is_new(campaign):
                require(key and NAME.read(key) == key, "a campaign has no usable id.")
                self._campaign(campaign)
            if campaign and key in forms and self._is_new(forms[key].pins):
                read_pins(forms[key].pins, campaign.fight.rules)

    def _campaign(self, campaign: Campaign) -> None:
        NAME.read(campaign.name)
        _check_identity(campaign.identity)
        is_there = campaign.own_character in (NOBODY, *campaign.fight.creatures)
        require(is_there, "its player's character is not there.")
        self._fight(campaign.fight)
        for number, encounter in campaign.encounters.items():
            if self._is_new(encounter, campaign.fight.armoury):
                require(NAME.read(encounter.name), "an encounter has no name.")
                self._creatures(campaign.preview(number))

    def _fight(self, fight: Fight) -> None:
        self.house(fight)
        _check_owners(fight, fight.scene, Owner.SCENE)
        require(not {"range", "targets"} & fight.scene.keys(), "its scene is wrong.")
        if not self._is_vouched_for:
            self._parts(fight)
        self._creatures(fight)
        here = fight.creatures.keys()
        require({fight.shooter_id, fight.turn} - {NOBODY} <= here, "its shooter is not there.")
        is_ordered = len(set(fight.order) & here) == len(fight.order)
        is_ordered &= fight.turn == NOBODY or fight.turn in fight.order
        is_ordered &= fight.round == 0 or (fight.round > 0 and fight.turn != NOBODY)
        began = (e.began for c in fight.creatures.values() for e in c.in_fight.effects if e.began)
        is_ordered &= {*fight.offered, *(place.before for place in began)} <= {*fight.order, None}
        is_ordered &= fight.round == 1 or not fight.is_surprise_round
        require(is_ordered, "its order of turns is wrong.")
        for pair, length in fight.ranges.items():
            require(set(pair) <= here, "a range is to a creature that is not there.")
            require(0 <= length <= fight.rule_set.range_kind().most, "a range is out of bounds.")
        require(len(fight.recent_effects) <= conditions.MOST_RECENT, "it offers too many effects.")
        for effect in fight.recent_effects:
            is_bounded = max(map(abs, effect.modifiers)) <= MOST_MODIFIER and effect.left >= 0
            is_usable = conditions.EFFECT.read(effect.name) and not effect.began
            require(is_bounded and is_usable, "a recent effect is out of bounds.")
        require(fight.answers is not None or not fight.amendment, "it amends no roll.")
        for record in filter(None, (fight.record, fight.amendment)):
            amending.DEALT.read(record.dealt)
            bonuses = map(abs, (*record.to_hit.values(), *record.damage.values()))
            require(max(bonuses, default=0) <= amending.MOST_AMENDED, "a roll is amended too far.")
        if fight.playing:
            is_waiting = fight.answers and fight.round and fight.turn == fight.shooter_id
            is_sound = is_waiting and fight.playing.told and fight.playing.attacked.keys() <= here
            require(is_sound, "the turns that it was playing are wrong.")
        firing.question(fight)

    def _parts(self, fight: Fight) -> None:
        if self._is_new(fight.log.sealed):
            for page in filter(self._is_new, fight.log.sealed):
                unpacked(page)
        if self._is_new(fight.armoury):
            for key, gun in fight.armoury.items():
                if self._is_new(gun):
                    _check_gun_type(fight, key, gun)

    def _creatures(self, fight: Fight) -> None:
        here = fight.creatures.keys()
        require(len(here) <= roster.MAX_CREATURES, "it has too many creatures.")
        require(min(here, default=1) > NOBODY, "a creature's number is not 1 or more.")
        if not self._is_new(fight.creatures, fight.armoury):
            return
        # A tie can break only where a creature has changed, or the cast has.
        cast = self._seen.setdefault(tuple(here), object())
        for number, creature in fight.creatures.items():
            if self._is_new(creature, fight.armoury, cast):
                self.creature(fight, creature)
                targets, name = creature.in_fight.targets, creature.name
                is_aimed = len(set(targets) & here - {number}) == len(targets) <= MOST_TARGETS
                require(is_aimed, f"a target of {name} is not there.")
                helpers = {lot.helper for lot in creature.in_fight.assists}
                require(helpers - {NOBODY} <= here, "a helper is not there.")

    def _weapon(self, fight: Fight, weapon: Weapon) -> None:
        _check_owners(fight, weapon.settings, Owner.GUN_TYPE, Owner.GUN, Owner.SHOOTER)
        scenarios.weapon_scenario(fight, weapon)

    def _is_new(self, *objects: object) -> bool:
        key = tuple(map(id, objects))
        is_new = key not in self._seen
        self._seen[key] = objects
        return is_new


def _check_assists(fight: Fight, creature: Creature) -> None:
    """Assists go on waiting while the house rule that brought them is switched off."""
    rules = scenarios.house_scenario(fight)
    assist = rules.with_values(dict.fromkeys(rules.dormant().values(), True)).assist()
    if assist is None:
        raise UnreadableSave("It is damaged: bullets wait on a creature, which these rules lack.")
    assists.check(fight, assist, creature.in_fight.assists)


def _check_gun_type(fight: Fight, key: str, gun: GunType) -> None:
    rule_set = fight.rule_set
    require(key not in (CUSTOM, *rule_set.gun_types), "an own gun has a built-in gun's id.")
    _check_identity(gun.identity)
    require(gun.figures.get("name", "").strip(), "an own gun has no name.")
    is_found = key == gun.id and read_weapon(rule_set, key, {key: gun}) is gun
    require(is_found, "an own gun's id is unusable.")
    _check_owners(fight, {**gun.figures, **dict.fromkeys(gun.house)}, Owner.GUN_TYPE)
    rule_set(gun, {}).check_gun()


def _check_identity(identity: str) -> None:
    require(len(identity) <= identities.MOST_CHARACTERS, "an identity is too long.")


def _check_owners(fight: Fight, values: Values, *owners: Owner) -> None:
    for name in values:
        require(fight.rule_set.fields[name].owner in owners, f"{name} is in the wrong place.")
