"""With suppression borrowed, a d20 or Eldritch fight has all of it."""

import pytest

from firearms_core.combat import AttackAction, Side, WaitingRounds
from firearms_core.engine import HOUSE_RULE, Term
from firearms_core.fight import firing, shot, targeting, turn_actions
from firearms_core.reading import link
from tests.core.support import (
    Loaded,
    after_turns,
    board,
    effects_of,
    entered,
    fired,
    linked,
    loaded,
    refusal,
    started,
    to_hit,
)

FULL_ATTACK = "weapon=glock-17&attack=+10/+5&range=10&suppression=yes&extra=3"


@pytest.fixture(params=["weapon=glock-17", "rules=eldritch"])
def fight(request):
    return started(board(f"{request.param}&suppression=yes&range=25&hp=20"))


def left_with(fight):
    return set(effects_of(fight.creatures[2]))


def test_no_extra_round_is_fired_unless_asked_for(fight):
    after = fired(fight, 1)
    assert (loaded(fight) - loaded(after), firing.question(after)) == (1, None)


def test_extra_rounds_are_spent_cost_2_to_hit_and_count_against_the_save(fight):
    suppressing = entered(fight, "extra=3")
    assert to_hit(suppressing) == [to_hit(fight)[0] - 2]
    waiting = fired(suppressing, 1)
    failed, passed = (firing.choose(waiting, "stand", Loaded(face)) for face in (12, 13))
    assert (left_with(failed), left_with(passed)) == ({"suppressed"}, set())
    assert loaded(fight) - loaded(failed) == 4


def test_a_target_that_hits_the_dirt_is_prone_pass_or_fail(fight):
    waiting = fired(entered(fight, "extra=3"), 1)
    failed, passed = (firing.choose(waiting, "dirt", Loaded(face)) for face in (4, 5))
    assert (left_with(failed), left_with(passed)) == ({"suppressed", "prone"}, {"prone"})
    assert to_hit(entered(passed, "extra=0")) == [to_hit(fight)[0] - 2]


def test_the_suppressed_suffer_both_ways_until_their_own_turn_ends(fight):
    suppressed = entered(fight, "target_suppressed=yes")
    gains = [
        to_hit(after_turns(suppressed, count))[0] - to_hit(after_turns(fight, count))[0]
        for count in (0, 1, 2)
    ]
    assert gains == [2, -2, 0]


def test_aid_another_takes_the_turn_and_makes_an_allys_plain_shot_suppress(fight):
    aiding = turn_actions.assist(after_turns(fight, 2), "4")
    assert (loaded(after_turns(fight, 2)) - loaded(aiding), aiding.shooter.in_fight.busy.doing) == (
        4,
        "aiding",
    )
    aided = after_turns(aiding, 2)
    assert to_hit(aided) == to_hit(fight)
    after = firing.choose(fired(aided, 1), "stand", Loaded(13))
    assert (left_with(after), after.creatures[2].in_fight.assists) == ({"suppressed"}, ())


def test_switching_the_house_rule_off_puts_it_all_to_sleep_and_on_again_wakes_it(fight):
    busy = turn_actions.assist(
        targeting.pick_shooter(entered(fight, "extra=3&target_prone=yes"), 3), "2"
    )
    busy = targeting.pick_shooter(busy, 1)
    off = entered(busy, "suppression=no")
    assert shot.next_shot(off).plan == shot.next_shot(fight).plan
    assert refusal(entered, off, "extra=1").field == "extra"
    assert entered(off, "suppression=yes") == busy


def test_aid_needs_only_its_own_rounds_whatever_the_way_of_firing():
    fight = board("weapon=uzi&mode=b10&loaded=3&suppression=yes")
    assert loaded(turn_actions.assist(fight, "3")) == 0
    assert refusal(turn_actions.assist, entered(fight, "range=900"), "3").field == "range"


def test_split_fire_takes_no_extra_rounds_and_leaves_aid_waiting():
    fight = turn_actions.assist(
        targeting.pick_shooter(board("mode=df&weapon=uzi&suppression=yes"), 3), "2"
    )
    split = entered(targeting.pick_shooter(fight, 1), "targets=2")
    assert refusal(firing.check_can_fire, entered(split, "extra=1")).field == "extra"
    assert fired(split, 1, 1).creatures[2].in_fight.assists == (WaitingRounds(3, Side.PARTY, 2),)


def test_attacks_rolled_one_by_one_fire_the_extra_rounds_once_and_all_take_the_penalty():
    whole = started(board(FULL_ATTACK))
    first = whole.changing(1, action=AttackAction.ONE_BY_ONE)
    second = firing.choose(fired(first, 1), "stand", Loaded(20))
    assert to_hit(first) + to_hit(second) == to_hit(whole) == [11, 6]
    assert (loaded(second), loaded(fired(second, 1))) == (13, 12)


def test_the_first_attack_settles_the_extra_rounds_for_the_rest():
    plain = entered(started(board(FULL_ATTACK)), "extra=0").changing(
        1, action=AttackAction.ONE_BY_ONE
    )
    assert refusal(entered, fired(plain, 1), "extra=3").field == "extra"
    assert to_hit(entered(fired(fired(plain, 1), 1), "extra=3")) == [11]


def test_an_aided_action_takes_no_penalty_on_its_later_attacks():
    fight = turn_actions.assist(targeting.pick_shooter(started(board(FULL_ATTACK)), 3), "2")
    first = targeting.pick_shooter(fight, 1).changing(1, action=AttackAction.ONE_BY_ONE)
    second = firing.choose(fired(first, 1), "stand", Loaded(20))
    assert to_hit(first) + to_hit(second) == [13, 8]


def test_turning_to_a_new_target_keeps_the_penalty_and_nobody_saves_for_the_fallen():
    waiting = fired(board(FULL_ATTACK + "&hp=2"), 15, 3, 3)
    turned = firing.choose(waiting, "turn:4", Loaded(2))
    assert "At Thug [2] +6 = 8 against AC 15: miss" in turned.log.text()
    assert (firing.question(turned), loaded(turned), effects_of(turned.creatures[4])) == (
        None,
        12,
        [],
    )


def test_a_link_may_give_the_house_rule_after_the_fields_that_need_it():
    assert linked("weapon=uzi&extra=2&dirt_bonus=3&suppression=yes").next_shot().plan.rounds == 3


def test_a_later_attack_names_the_penalty_and_keeps_its_mark_in_a_link_too():
    first = started(board(f"{FULL_ATTACK}&suppress_penalty=3")).changing(
        1, action=AttackAction.ONE_BY_ONE
    )
    second = shot.next_shot(firing.choose(fired(first, 1), "stand", Loaded(20)))
    for scenario in second, linked(link.fragment(second)).next_shot():
        assert (scenario.modifier, scenario.plan.rounds, scenario.plan.follow_ups) == (0, 1, ())
        assert scenario.plan.shots[0].terms[-1] == Term("firing to suppress", -3, HOUSE_RULE)
