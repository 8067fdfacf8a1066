"""Whatever is done in whatever order: rounds are conserved, Undo is exact, and the save opens."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import product
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from firearms_core import InputError
from firearms_core.campaigns import UNDO_STEPS, Campaign, SavedState, history
from firearms_core.combat import NOBODY, Side, effects, reloading, scenarios, turns
from firearms_core.engine import RandomDice
from firearms_core.fight import firing, new_fight
from firearms_core.form import Editing
from firearms_core.rules import RULE_SETS
from firearms_core.saves import Saver, loads
from tests.core import moves
from tests.core.support import board, linked, started

LINKS = [
    "",
    "weapon=uzi&attack=+20/+15/+10&mode=df&targets=2&hp=3&spares=40",
    "weapon=hk-mp5&attack=+20/+15&suppression=yes&extra=2&units=metres&hp=9",
    "weapon=custom&damage=2d&recoil=1",
    "plain=1d6&attack=+9/+4&hp=2",
    "rules=eldritch&weapon=thompson&attack=15&targets=3&hp=4&suppression=yes&spares=9",
    "rules=eldritch&weapon=nitro-express&aim=yes",
    "rules=suppress&weapon=drum-gun&hp=20&aid=98",
]
BOARDS = [
    "weapon=uzi&attack=+20/+15/+10&mode=df&hp=3&suppression=yes&spares=40",
    "rules=eldritch&weapon=thompson&attack=15&hp=4&flee=-30&spares=9",
    "rules=suppress&hp=20&flee=3&spares=2",
]
STARTS = [*map(linked, LINKS), *(Editing(started(board(text))) for text in BOARDS)]
PASSING_THE_TURN = {
    "play by the tactics",
    "start",
    "next turn",
    "hold fire",
    "delay",
    "act now",
    "end the fight",
}
PASSING_THE_TURN |= {"ambush", "ready"}
REORDERING = {"initiative", "call initiative", "shift", "reroll"}
seeds = st.integers(0, 10**6).map(random.Random)


def guns_of(fight):
    return [
        (creature, scenarios.weapon_scenario(fight, weapon))
        for creature in fight.creatures.values()
        for weapon in creature.weapons
        if not weapon.is_plain
    ]


def all_rounds(fight):
    spares = (rounds for c in fight.creatures.values() for rounds in c.spares.values())
    return sum(gun.loaded for _, gun in guns_of(fight)) + sum(spares)


def counts_all_spares(fight):
    return all(reloading.pool_of(c, gun) in c.spares for c, gun in guns_of(fight))


def has_stand_ins(fight):
    weapons = (weapon for creature in fight.creatures.values() for weapon in creature.weapons)
    return any("capacity" in scenarios.missing_figures(fight, weapon) for weapon in weapons)


def rounds_logged(fight):
    return sum(map(int, re.findall(r"(\d+) bullets? (?:fired,|at .* to aid)", fight.log.text())))


def check_rounds(name, before, after):
    gained = all_rounds(after) - all_rounds(before) + rounds_logged(after) - rounds_logged(before)
    is_closed = counts_all_spares(before) and counts_all_spares(after)
    if name == "play by the tactics" and not is_closed:
        # It may reload from spares that nobody counts.
        assert gained >= 0
    elif is_closed or name in (*moves.SPENDING, "answer", "hand a gun"):
        assert gained == 0
    elif name == "loot":
        # Bullets leave the count only by joining spares that nobody counts.
        is_noted = any("are not counted" in line for line in after.log.since(before.log))
        assert gained < 0 if is_noted else gained == 0
    elif before.begun and name not in ("reload", "rest", "hand over"):
        # What no longer fits a gun has joined spares that nobody counts.
        assert gained <= 0


def between_rolls(state):
    return {
        key: replace(campaign, fight=firing.cancel(campaign.fight))
        for key, campaign in state.campaigns.items()
    }


class Play(RuleBasedStateMachine):
    @initialize(start=st.sampled_from(STARTS), real_dice=st.booleans())
    def begin(self, start, real_dice):
        rules = start.fight.rules
        campaigns = {other: Campaign(new_fight(other)) for other in RULE_SETS}
        state = SavedState({**campaigns, rules: Campaign(start.fight)}, tuple(RULE_SETS))
        self.state = replace(state.showing(rules).with_form(start.form), real_dice=real_dice)
        self.past, self.future, self.saver = [], [], Saver()

    @property
    def is_rolling(self):
        return self.state.fight.answers is not None

    def step(self, state):
        if between_rolls(state) != between_rolls(self.state):
            # With real dice, Undo goes back to the last die of the roll.
            before = self.state.campaigns if self.state.real_dice else between_rolls(self.state)
            self.past, self.future = [*self.past, before][-UNDO_STEPS:], []
        elif state.fight.answers:
            self.future = []
        # This follows one line of history. The campaigns' own are tested in `test_undo.py`.
        redo_steps = state.redo_steps if self.future else ()
        self.state = replace(
            state, undo_steps=state.undo_steps[-UNDO_STEPS:], redo_steps=redo_steps
        )

    @rule(pick=seeds)
    def make_moves(self, pick):
        for _ in range(6):
            self.move(pick.choice(list(moves.MOVES)), pick)

    @rule(pick=seeds)
    def fire(self, pick):
        for name in ("tidy", "reload", "clear", pick.choice(list(moves.SPENDING)), "next turn"):
            self.move(name, pick)

    @rule(pick=seeds)
    def count_all_spares_and_edit_guns(self, pick):
        for name in ("count spares", "keep the gun", "save a gun", "type a gun's figure", "rest"):
            self.move(name, pick)

    @rule(pick=seeds)
    def pass_things_around(self, pick):
        for name in ("damage", "hand a gun", "hand over", "loot"):
            self.move(name, pick)

    @rule(pick=seeds)
    def clear_the_board(self, pick):
        for _ in range(3):
            self.move("remove", pick)

    def move(self, name, pick):
        editing, name = self.state.editing, "answer" if self.is_rolling else name
        try:
            edited = moves.MOVES.get(name, moves.answer)(editing, pick)
        except (InputError, moves.Unavailable):
            return
        before, after = editing.fight, edited.fight
        if name not in moves.EDITING and not editing.form.drafts and not has_stand_ins(before):
            check_rounds(name, before, after)
        if name not in PASSING_THE_TURN and before.turn in (NOBODY, *after.creatures):
            assert after.round == before.round
            assert after.turn == before.turn or name in REORDERING
        self.step(self.state.after(name, edited))
        plan = moves.look_at(edited)
        if plan and not edited.form.drafts:
            assert linked(edited.address()).next_shot().plan == plan

    @rule(pick=seeds)
    def prepare_an_encounter(self, pick):
        if not self.is_rolling:
            campaign = self.state.campaign
            number = campaign.next_encounter
            campaign = campaign.with_new_encounter("Docks", from_the_foes=pick.random() < 0.5)
            for name in ("add", *pick.choices(["carry", "stat", "move", "save a gun"], k=3)):
                with suppress(InputError, moves.Unavailable):
                    edited = moves.MOVES[name](Editing(campaign.preview(number)), pick)
                    campaign = campaign.with_preview(number, edited.fight)
            self.change(campaign)

    @rule(pick=seeds)
    def start_or_delete_an_encounter(self, pick):
        campaign = self.state.campaign
        if campaign.encounters and not self.is_rolling:
            number = pick.choice(list(campaign.encounters))
            is_started = campaign.encounters[number].creatures and pick.random() < 0.8
            if is_started:
                self.change(campaign.starting(number, RandomDice(pick)))
            else:
                self.change(campaign.with_encounter(number, None))

    @rule(pick=seeds)
    def add_delete_or_show_a_campaign(self, pick):
        if self.is_rolling:
            return
        key, choice = pick.choice(self.state.recent), pick.random()
        if choice < 0.3:
            key, fight = self.state.free_id("own"), new_fight(pick.choice(list(RULE_SETS)))
            self.step(self.state.changing("add", {key: Campaign(fight, "Own")}).showing(key))
        elif choice < 0.7:
            self.step(self.state.changing("delete", {key: None}))
        else:
            self.state = self.state.showing(key)

    def change(self, campaign):
        self.step(self.state.changing("campaign", {self.state.shown: campaign}))
        moves.look_at(self.state.editing)

    @rule()
    def undo(self):
        before, self.state = self.state, self.state.undo(history.of_any)
        if (answers := before.fight.answers) is not None:
            assert between_rolls(self.state) == between_rolls(before)
            assert self.state.fight.answers == (
                answers[:-1] if answers and before.real_dice else None
            )
        elif self.past:
            self.future.append(before.campaigns)
            self.check_is(self.past.pop())

    @rule()
    def redo(self):
        if self.future:
            is_real = self.state.real_dice
            self.past.append(self.state.campaigns if is_real else between_rolls(self.state))
            self.state = self.state.redo(history.of_any)
            self.check_is(self.future.pop())

    def check_is(self, campaigns):
        assert self.state.campaigns == campaigns
        moves.look_at(self.state.editing)

    @rule(real_dice=st.booleans())
    def reload_the_page(self, real_dice):
        self.state = loads(self.saver.dumps(replace(self.state, real_dice=real_dice)))
        self.saver = Saver()

    @invariant()
    def the_save_opens_as_it_was(self):
        assert loads(self.saver.dumps(self.state)) == self.state

    @invariant()
    def there_is_a_step_for_each_change_and_no_other(self):
        assert len(self.state.undo_steps) == len(self.past)
        assert len(self.state.redo_steps) == len(self.future)

    @invariant()
    def every_count_is_within_its_bounds(self):
        fight = self.state.fight
        assert all(0 <= gun.loaded <= gun.capacity for _, gun in guns_of(fight))
        for creature in fight.creatures.values():
            assert all(rounds >= 0 for rounds in creature.spares.values())
            assert creature.hp == creature.max_hp or creature.hp < creature.max_hp

    @invariant()
    def nothing_refers_to_a_creature_that_is_gone(self):
        fight = self.state.fight
        assert (fight.shooter_id in fight.creatures) == bool(fight.creatures)
        assert (fight.turn in fight.order) == bool(fight.round)
        assert sorted(fight.lineup) == sorted(fight.creatures)
        assert all(set(pair) <= fight.creatures.keys() for pair in fight.ranges)
        for number, creature in fight.creatures.items():
            assert len(set(creature.in_fight.targets) & fight.creatures.keys() - {number}) == len(
                creature.in_fight.targets
            )
            assert {lot.helper for lot in creature.in_fight.assists} <= {NOBODY, *fight.creatures}


def round_of(fight):
    """The surprise round is round 0."""
    return fight.round - fight.is_surprise_round


class Rounds(RuleBasedStateMachine):
    """Whatever is done to the order, and whoever acts out of turn, each has one turn a round."""

    @initialize(
        text=st.sampled_from(BOARDS), unaware=st.sampled_from([None, Side.PARTY, Side.FOES])
    )
    def begin(self, text, unaware):
        fight = board(text)
        for number in fight.creatures:
            fight = fight.changing(number, hp=9000, max_hp=9000)
        self.fight, self.ended = started(turns.surprised(fight, unaware)), Counter()
        self.aware = {n for n, creature in fight.creatures.items() if creature.side is not unaware}
        self.first_round = round_of(self.fight)

    @rule(pick=seeds)
    def reorder(self, pick):
        self.move(pick.choice(sorted(REORDERING)), pick)

    @rule(pick=seeds)
    def act_in_or_out_of_turn(self, pick):
        if pick.random() < 0.5:
            self.move("shooter", pick)
        self.move(pick.choice(["roll", "reload", "prepare", "aid", "hold fire"]), pick)
        self.fight = firing.cancel(self.fight)

    @rule(pick=seeds, name=st.sampled_from(["next turn", "ready", "delay", "act now"]))
    def pass_the_turn(self, pick, name):
        self.move(name, pick)

    def move(self, name, pick):
        ending = mock.patch.object(effects, "after_own_turn", wraps=effects.after_own_turn)
        with ending as ends, suppress(InputError, moves.Unavailable):
            before, self.fight = self.fight, moves.MOVES[name](Editing(self.fight), pick).fight
            for (combat, number), _ in ends.call_args_list:
                was_delaying = before.creatures[number].in_fight.is_delaying
                is_lapsed = was_delaying or (name == "delay" and number == before.turn)
                self.ended[round_of(combat) - is_lapsed, number] += 1
            if name == "act now" and self.fight.turn not in before.offered:
                # Its turn of the round before has become this round's.
                self.ended[round_of(before) - 1, self.fight.turn] += 1

    @invariant()
    def everyone_has_one_turn_in_each_round(self):
        fight, present = self.fight, round_of(self.fight)
        assert set(self.ended.values()) <= {1}
        for round_, number in product(range(self.first_round, present), fight.creatures):
            is_put_off = fight.creatures[number].in_fight.is_delaying and round_ == present - 1
            is_due = round_ > 0 or number in self.aware
            assert self.ended[round_, number] == is_due or is_put_off


TestRounds = Rounds.TestCase
TestRounds.settings = settings(max_examples=60, stateful_step_count=50)
TestPlay = pytest.mark.slow(Play.TestCase)
TestPlay.settings = settings(max_examples=40, stateful_step_count=25)
