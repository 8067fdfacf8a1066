"""A fight is edited through its form. What cannot be set in the fight yet is kept as a draft."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..combat import AttackAction, reloading, scenarios, with_entry
from ..errors import InputError, NoRoom, OutOfRounds
from ..fight import Fight, calculator, shot, write
from ..reading import link, read_scenario
from ..scenario import Scenario, one_of
from ..schema import Owner
from ..text import MAX_CHARACTERS

_GUNS_OWN = (Owner.GUN_TYPE, Owner.GUN)
_BESIDE_THE_SHOT = ("spares", "foes", "action")
"""A form and a link have these, and a scenario does not."""


@dataclass(frozen=True)
class FormState:
    drafts: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Drafts are kept by `draft_key`, so that they can be corrected."""
    pins: tuple[str, ...] = ()
    """Each pin is a link's fragment."""
    set_up: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The fields that a roll can change, such as the load, held these values before any did."""


def draft_key(name: str, slot: int | None = None) -> str:
    """`slot` is for one target's own control."""
    return name if slot is None else f"{name}@{slot}"


@dataclass(frozen=True)
class Editing:
    fight: Fight
    form: FormState = dataclasses.field(default_factory=FormState)

    def typed(self, entries: Mapping[str, str]) -> "Editing":
        """What a player typed is applied. The entries have keys from `draft_key`."""
        # Drafts are saved, so of a long paste only enough to refuse is kept.
        kept = {
            key: text
            if len(text.strip()) <= MAX_CHARACTERS
            else text.strip()[:MAX_CHARACTERS] + "…"
            for key, text in entries.items()
        }
        drafts = dict(self.form.drafts)
        if "weapon" in entries and "weapon" not in drafts:
            drafts = {
                key: text for key, text in drafts.items() if self._owner(key) not in _GUNS_OWN
            }
        for name, slot in map(_parts, entries):
            # One target's box and a list for all of them stand for each other.
            for other, other_slot in map(_parts, list(drafts)):
                if other == name and None in (slot, other_slot):
                    del drafts[draft_key(other, other_slot)]
        return self._with_drafts(drafts | kept).settled()

    def discard(self, name: str) -> "Editing":
        kept = {key: text for key, text in self.form.drafts.items() if _parts(key)[0] != name}
        return self._with_drafts(kept).settled()

    def after(self, fight: Fight) -> "Editing":
        """The form follows a move that was not typed here, and drops drafts of what changed."""
        moved = self.following(fight)
        if fight.last_roll and _is_rolled(self.fight, fight):
            set_up = {**_changed_by_a_roll(self.fight, fight), **moved.form.set_up}
            moved = replace(moved, form=replace(moved.form, set_up=set_up))
        return moved.settled()

    def following(self, fight: Fight) -> "Editing":
        """The other fight is taken just as it is, with only as much of the form as suits it."""
        before, form = self.fight, self.form
        if not (form.drafts or form.set_up):
            return Editing(fight, form)
        old, new = shot.form_scenario(before), shot.form_scenario(fight)
        is_rearmed = old.gun_type.id != new.gun_type.id or old.is_plain != new.is_plain

        def is_anothers(key: str) -> bool:
            """The draft was typed for a creature or a gun that is no longer in the form."""
            if before.shooter_id != fight.shooter_id:
                return True
            if self._owner(key) in _GUNS_OWN or key in ("weapon", "spares"):
                return is_rearmed
            return self._owner(key) in (Owner.TARGET, Owner.SCENE) and _is_recast(before, fight)

        def is_outdated(key: str) -> bool:
            name = _parts(key)[0]
            is_set = name in old.fields and getattr(old, name) != getattr(new, name)
            return is_set or is_anothers(key)

        is_spent = is_anothers if _is_rolled(before, fight) else is_outdated
        drafts = {key: text for key, text in form.drafts.items() if not is_outdated(key)}
        set_up = {name: text for name, text in form.set_up.items() if not is_spent(name)}
        return Editing(fight, replace(form, drafts=drafts, set_up=set_up))

    def settled(self) -> "Editing":
        """Every draft that can be written is, each after those that it may depend on."""
        fight, drafts, set_up = self.fight, dict(self.form.drafts), self.form.set_up
        for key in sorted(drafts, key=self._turn):
            name, slot = _parts(key)
            field = fight.rule_set.fields.get(name)
            # These would go to the wrong gun, or be refused by it.
            is_the_guns = name == "spares" or self._owner(key) in _GUNS_OWN
            if "weapon" in drafts and is_the_guns:
                continue
            try:
                fight = write(fight, name, drafts[key], slot)
            except NoRoom:
                raise
            except InputError:
                continue
            if name in ("weapon", "plain"):
                set_up = with_entry(set_up, "loaded", None)
            if name == "range":
                set_up = with_entry(set_up, name, None)
            if field and (field.condition or field.transient):
                # A condition that was just typed is as the fight has it.
                text = None if field.condition else drafts[key].strip() or None
                set_up = with_entry(set_up, name, text)
            del drafts[key]
        return Editing(fight, replace(self.form, drafts=drafts, set_up=set_up))

    def fault_of(self, key: str) -> InputError | None:
        """The fault says why a draft cannot be written."""
        name, slot = _parts(key)
        try:
            if key in self.form.drafts:
                write(self.fight, name, self.form.drafts[key], slot)
        except InputError as fault:
            return fault
        return None

    def next_shot(self, form: Scenario | None = None) -> Scenario:
        """Roll would fire this. While there is a draft, its fault is raised instead."""
        if not self.form.drafts:
            return shot.next_shot(self.fight, form)
        fields = {n: text for n, text in self.fields(form).items() if n not in _BESIDE_THE_SHOT}
        try:
            read_scenario(fields, self.fight.armoury).check()
        except OutOfRounds as fault:
            if "loaded" not in self.form.drafts and not any(map(self.fault_of, _BESIDE_THE_SHOT)):
                name = _parts(next(iter(self.form.drafts)))[0]
                raise InputError(name, fault.reason) from None
        faults = filter(None, map(self.fault_of, self.form.drafts))
        raise next(faults, InputError(next(iter(self.form.drafts)), "enter this again."))

    def fields(self, form: Scenario | None = None) -> dict[str, str]:
        """A link holds the next shot with its mistakes, so that a reload shows the same."""
        fight = self.fight
        scenario = form or shot.form_scenario(fight)
        if fight.shooter.action is not AttackAction.STANDARD:
            scenario = shot.cut_to_rest_of_turn(fight, scenario)
        fields = link.written(scenario) | _shooters_keys(fight, scenario)
        fields |= dict.fromkeys(scenarios.missing_figures(fight, fight.shooter.weapon), "")
        for key, text in self.form.drafts.items():
            name, slot = _parts(key)
            fields[name] = text if slot is None else _among_targets(scenario, name, slot, text)
        return fields

    def address(self, form: Scenario | None = None) -> str:
        pins = (("pin", pin) for pin in self.form.pins)
        drafted = {_parts(key)[0] for key in self.form.drafts}
        waiting = {
            n: text for n, text in _with_those_waiting(self.fight).items() if n not in drafted
        }
        return link.encode([*(self.fields(form) | waiting).items(), *pins])

    def frame_fields(self) -> dict[str, str]:
        """A frame's reader needs only these fields to see what its author set up."""
        scenario = self.as_set_up()
        return link.written(scenario) | _shooters_keys(self.fight, scenario)

    def as_set_up(self) -> Scenario:
        """This is the form with all its attacks, before any dice changed it."""
        self.next_shot()
        fight = self.fight.with_shooter(self.fight.shooter.between_turns())
        scenario = shot.form_scenario(fight)
        targets = (fight.creatures[number] for number in shot.target_ids(fight))
        unhurt = tuple(target.max_hp for target in targets)
        hp = unhurt if len(set(unhurt)) > 1 else unhurt[:1]
        passing = (name for name, f in scenario.fields.items() if f.transient and not f.condition)
        whole = scenario.with_values({**dict.fromkeys(passing), "hp": hp})
        typed = {name: text for name, text in self.form.set_up.items() if name in whole.live_fields}
        as_typed = whole.changed(typed)
        return as_typed if as_typed.can_fire() else whole

    def _with_drafts(self, drafts: Mapping[str, str]) -> "Editing":
        return replace(self, form=replace(self.form, drafts=drafts))

    def _owner(self, key: str) -> Owner | None:
        field = self.fight.rule_set.fields.get(_parts(key)[0])
        return field.owner if field else None

    def _turn(self, key: str) -> tuple[int, bool]:
        name = _parts(key)[0]
        if (field := self.fight.rule_set.fields.get(name)) is None:
            return _TURNS.get(name, 9), False
        if field.owner is Owner.HOUSE:
            return 0, callable(field.default) or name in scenarios.house_scenario(
                self.fight
            ).dormant()
        if field.per_target or field.owner is Owner.TARGET:
            return 8, False
        if name in _TURNS:
            return _TURNS[name], False
        return (3 if field.owner in _GUNS_OWN else 4), field.tactic


_TURNS = {"weapon": 1, "plain": 2, "loaded": 5, "foes": 6, "targets": 7}


def _shooters_keys(fight: Fight, scenario: Scenario) -> dict[str, str]:
    spares, action = reloading.spares_for(fight, fight.shooter), fight.shooter.action
    keys = {} if spares is None else {"spares": str(spares)}
    is_chosen = action is not AttackAction.FULL and scenario.attack_count > 1
    return keys | {"action": action.value} if is_chosen else keys


def _with_those_waiting(fight: Fight) -> dict[str, str]:
    """It adds the number of foes, and a list of each figure in which they are not all alike."""
    foes = calculator.foes(fight)
    if fight.has_board or len(foes) == len(shot.target_ids(fight)):
        return {}
    everyone = scenarios.attack_scenario(fight, fight.shooter_id, foes)
    lists = {
        name: text
        for name, text in link.written(everyone).items()
        if name in everyone.fields and everyone.fields[name].per_target
    }
    return {**lists, "foes": str(len(foes))}


def _changed_by_a_roll(before: Fight, after: Fight) -> dict[str, str]:
    """The conditions and the range are given as they were, where they have changed."""
    old, new = shot.form_scenario(before), shot.form_scenario(after)
    return {
        name: old.text(name)
        for name, field in old.live_fields.items()
        if (field.condition or name == "range") and getattr(old, name) != getattr(new, name)
        if field.owner is Owner.SHOOTER or not _is_recast(before, after)
    }


def _is_rolled(before: Fight, after: Fight) -> bool:
    return before.last_roll != after.last_roll


def _is_recast(before: Fight, after: Fight) -> bool:
    return before.targets != after.targets


def _parts(key: str) -> tuple[str, int | None]:
    name, _, slot = key.rpartition("@")
    return (name, int(slot)) if name and slot in ("0", "1", "2") else (key, None)


def _among_targets(scenario: Scenario, name: str, slot: int, text: str) -> str:
    field = scenario.fields.get(name)
    if field is None or not field.per_target or scenario.target_count == 1:
        return text
    values = getattr(scenario, name)
    return "/".join(
        text if target == slot else field.kind.write((one_of(values, target),))
        for target in range(scenario.target_count)
    )
