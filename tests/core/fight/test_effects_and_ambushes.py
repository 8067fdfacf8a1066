"""The ends of effects, readied actions and surprise."""

from itertools import islice

import pytest

from firearms_core.campaign_links import parcel_of
from firearms_core.campaigns import Campaign
from firearms_core.combat import Defences, Side, outlook, turns
from firearms_core.fight import (
    conditions,
    initiative,
    roster,
    saves_due,
    shot,
    turn_actions,
    turn_passing,
)
from firearms_core.scenario import Ends
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    effects_of,
    fired,
    joined,
    refusal,
    started,
    to_hit,
    with_effect,
)

HERO, FOE, MARA, THUG = 1, 2, 3, 4


def blessed(fight, text="Bless +2 to hit for 3 rounds"):
    return conditions.give_all(fight, [HERO, MARA], conditions.read(fight, text))


@pytest.mark.parametrize(
    ("typed", "ends", "turns_until_gone"),
    [
        ("+2 to hit for 3 rounds", Ends.AFTER_ROUNDS, 12),
        ("+2 to hit until the end of its next turn", Ends.WITH_THE_TURN, 5),
        ("+2 to hit (save ends)", Ends.WHEN_SAVED, None),
        ("+2 to hit for the fight", Ends.WITH_THE_FIGHT, None),
        ("+2 to hit", Ends.WITH_THE_FIGHT, None),
        ("+2 to hit, until removed", Ends.BY_HAND, None),
    ],
)
def test_an_effect_ends_as_its_text_says_and_never_goes_out_in_a_link(
    typed, ends, turns_until_gone
):
    fight = blessed(plain := started(board("hp=9")), typed)
    assert (fight.recent_effects[0].name, fight.recent_effects[0].ends) == ("+2 to hit", ends)
    assert to_hit(fight) == [to_hit(plain)[0] + 2]
    gone = (n for n in range(14) if not effects_of(after_turns(fight, n).creatures[HERO]))
    assert next(gone, None) == turns_until_gone
    assert bool(effects_of(roster.end_fight(fight).creatures[HERO])) == (ends is Ends.BY_HAND)
    assert not any(map(effects_of, parcel_of(Campaign(fight), [HERO, MARA]).characters))


def test_a_save_is_asked_for_at_the_end_of_each_own_turn():
    fight = with_effect(started(board("rules=suppress&hp=9")), FOE, "dazed until it saves")
    assert [len(saves_due.waiting(after_turns(fight, n))) for n in (0, 1, 2)] == [0, 0, 1]
    (due,) = saves_due.waiting(fight := after_turns(fight, 2))
    failed = saves_due.roll(fight, due, Loaded(9))
    assert (effects_of(failed.creatures[FOE]), saves_due.waiting(failed)) == (["dazed"], [])
    assert not effects_of(saves_due.roll(after_turns(failed, 4), due, Loaded(10)).creatures[FOE])


def test_only_the_end_of_a_turn_brings_what_the_end_of_a_turn_brings():
    fight = blessed(started(board("hp=9")), "dazed, save ends").changing(HERO, hp=-1, max_hp=9)
    fight = with_effect(fight, HERO, "Haste +1 AC", 1)
    changed = initiative.seat(joined(fight, "Late", Side.FOES), Loaded(20))
    changed = initiative.reroll(changed, Loaded(1, 20, 5, 6, 7), copies_share=False)
    assert (changed.creatures[HERO].hp, saves_due.waiting(changed)) == (-1, [])
    assert effects_of(changed.creatures[HERO]) == ["dazed", "Haste"]


def test_a_readied_shot_breaks_in_with_one_attack_and_gives_the_turn_back():
    fight = turn_passing.ready(started(board("hp=9&attack=+8/+3")), "the door opens")
    assert fight.turn == FOE
    acting = turn_passing.act_now(after_turns(fight, 2), HERO)
    assert (acting.shooter_id, acting.targets, len(to_hit(acting))) == (HERO, (THUG,), 1)
    assert acting.order == (FOE, MARA, HERO, THUG)
    for done in fired(acting, 2), turn_passing.next_turn(acting):
        assert (done.turn, done.shooter_id, done.round) == (THUG, THUG, 1)
        assert not turn_passing.can_act_now(done, HERO)
        later = after_turns(done, 3)
        assert (later.turn, len(to_hit(later))) == (HERO, 2)


def test_a_readied_action_lapses_at_the_next_turn():
    fight = after_turns(turn_passing.ready(started(board("hp=9"))), 3)
    assert fight.log.latest(1) == ["Hero did not take the readied action."]
    assert refusal(turn_passing.act_now, after_turns(fight, 1), HERO).field == "turn"


def test_a_readied_action_in_the_next_round_is_that_rounds_turn():
    fight = after_turns(turn_passing.ready(after_turns(started(board("hp=9")), 2)), 2)
    done = fired(turn_passing.act_now(fight, MARA), 2)
    assert [after_turns(done, n).turn for n in range(4)] == [FOE, THUG, HERO, MARA]


def ambush(text):
    fight = started(board(f"hp=9&{text}")).changing(FOE, defences=Defences(flat_footed=11))
    return fight, turn_passing.surprise(fight, Side.FOES, Loaded())


def test_the_aware_each_have_one_action_before_round_1():
    _, fight = ambush("attack=+8/+3")
    seen = [
        (f.turn, f.round, f.is_surprise_round) for f in (after_turns(fight, n) for n in range(4))
    ]
    assert seen == [(HERO, 1, True), (MARA, 1, True), (HERO, 1, False), (FOE, 1, False)]
    assert (len(to_hit(fight)), len(to_hit(after_turns(fight, 2)))) == (1, 2)
    stood = turn_actions.recover(with_effect(fight, HERO, "prone"), "prone")
    assert turns.attacks_left(stood, HERO) == 0
    assert not turn_passing.can_surprise(after_turns(fight, 2))


@pytest.mark.parametrize(("rules", "worth"), [("d20", 4), ("eldritch", 4), ("suppress", 2)])
def test_the_unaware_are_easier_to_hit_until_they_act_and_the_plan_knows_it(rules, worth):
    def margin(scenario):
        return scenario.plan.shots[0].to_hit - scenario.plan.shots[0].ac

    plain, fight = ambush(f"rules={rules}")
    coming = [shot.next_shot(fight), *islice(outlook.later_turns(fight, HERO, [FOE]), 2)]
    assert [margin(each) - margin(shot.next_shot(plain)) for each in coming] == [worth, worth, 0]


def test_combat_advantage_counts_once():
    _, fight = ambush("rules=suppress")
    assert to_hit(with_effect(fight, FOE, "suppressed")) == to_hit(fight)


def test_standing_up_leaves_one_attack():
    prone = with_effect(started(board("hp=9&attack=+8/+3")), HERO, "prone")
    assert (len(to_hit(prone)), len(to_hit(turn_actions.recover(prone, "prone")))) == (2, 1)


def test_an_action_readied_in_the_round_before_ends_as_that_rounds_turn():
    fight = turn_passing.ready(after_turns(started(board()), 3))
    readier, other = fight.order[-1], fight.turn
    fight = with_effect(fight, readier, "Sharp +2 to hit until the end of its next turn")
    acting = turn_passing.act_now(fight, readier)
    assert acting.shooter.has("Sharp")
    after = fired(acting, 1)
    assert (after.turn, after.shooter_id, after.round) == (other, other, 2)
    assert not after.creatures[readier].has("Sharp")
