"""The form beside a fight: drafts, pins, and the shot as it was set up."""

from firearms_core.combat import AttackAction, reloading
from firearms_core.fight import armoury, firing, shot, targeting, turn_actions
from firearms_core.form import Editing, open_link, pin, pinned, use_pin
from firearms_core.reading import link
from firearms_core.rules import RULE_SETS
from tests.core.support import (
    Loaded,
    board,
    entered,
    fields,
    fired,
    linked,
    opened,
    refusal,
    to_hit,
)


def rolled(editing, *faces):
    return editing.after(fired(editing.fight, *faces))


def acting(editing, action):
    return editing.after(editing.fight.changing(1, action=action))


def frame(editing):
    return link.written(editing.as_set_up())


def test_a_links_mode_waits_for_its_misspelt_weapon_to_be_corrected():
    editing = linked("weapon=hk-mp&mode=b3&loaded=20&recoil=2")
    assert refusal(editing.next_shot).field == "weapon"
    scenario = editing.typed({"weapon": "hk-mp5"}).next_shot()
    assert (scenario.mode, scenario.loaded, scenario.recoil) == (("b3",), 20, 2)


def test_a_trailing_pin_adds_none():
    assert open_link(link.decode("weapon=uzi&pin=")) == (linked("weapon=uzi"), [])


def test_a_pin_made_with_standard_fires_one_attack_and_leaves_the_bonus_whole():
    editing = acting(
        pin(acting(linked("attack=+8/+3&range=0"), AttackAction.STANDARD)), AttackAction.FULL
    )
    for before in (editing, rolled(editing, 1, 1)):
        fight = use_pin(before, 0).fight
        assert (to_hit(fight), shot.form_scenario(fight).attack) == ([10], (8, 3))


def test_a_pin_made_with_a_full_attack_brings_it_back():
    editing = acting(pin(linked("attack=+8/+3&range=0")), AttackAction.STANDARD)
    assert to_hit(use_pin(editing, 0).fight) == [10, 5]


def test_before_a_fight_a_pin_brings_back_its_whole_shot_with_the_armourys_own_gun():
    figures = {**RULE_SETS["d20"].gun_types["uzi"].figures, "name": "Old Bess"}
    fight = entered(armoury.save_gun(opened("ac=11"), figures), "weapon=Old Bess&spares=40")
    used = use_pin(pin(Editing(fight)).typed({"weapon": "derringer", "ac": "20"}), 0)
    assert (used.next_shot(), used.fight.shooter.weapon.gun_type) == (
        shot.next_shot(fight),
        "old-bess",
    )
    assert (reloading.spares_for(used.fight, used.fight.shooter), len(pinned(used))) == (40, 1)


def test_a_pin_changes_no_house_rule():
    editing = pin(linked("weapon=uzi&suppression=yes&extra=2")).typed({"suppression": "no"})
    for before in (editing, rolled(editing, 1)):
        used = use_pin(before, 0)
        assert (used.fight.house, used.next_shot().plan.rounds) == ({}, 1)


def test_what_was_half_typed_for_one_creature_never_reaches_another():
    editing = Editing(board()).typed({"ac": "1x", "attack": "+"})
    assert editing.after(targeting.pick_target(editing.fight, 0, 4)).form.drafts == {"attack": "+"}
    assert editing.after(targeting.pick_shooter(editing.fight, 3)).form.drafts == {}


def test_one_targets_wrong_box_is_in_the_address_among_the_others():
    editing = linked("mode=df&targets=2&ac=15/12").typed({"ac@1": "x"})
    assert (fields(editing.address())["ac"], editing.fault_of("ac@1").field) == ("15/x", "ac")
    assert editing.typed({"ac": "9"}).next_shot().ac == (9,)


def test_a_frame_keeps_the_aim_the_load_and_the_hit_points_from_before_any_roll():
    for text in ("rules=eldritch&aim=yes&hp=20", "rules=eldritch&loaded=5&hp=4"):
        assert frame(rolled(rolled(linked(text), 19, 3), 19, 2)) == frame(linked(text))
        assert frame(linked(text)).items() >= fields(text).items()


def test_a_frame_has_the_aid_that_was_typed_and_no_condition_that_dice_brought():
    editing = linked("rules=suppress&aid=3&extra=2")
    waiting = rolled(editing, 1)
    after = waiting.after(firing.choose(waiting.fight, "dirt", Loaded(1)))
    assert (after.next_shot().target_prone, after.next_shot().aid) == ((True,), 0)
    assert frame(after) == frame(editing)


def test_a_frame_follows_what_its_author_sets_by_hand_after_a_roll():
    editing = rolled(linked("rules=eldritch&aim=yes&loaded=5"), 1)
    assert "aim" not in frame(editing.typed({"aim": "no"}))
    assert "loaded" not in frame(editing.after(turn_actions.reload(editing.fight)))
    assert "loaded" not in frame(editing.typed({"weapon": "bar"}))


def test_a_frame_keeps_an_aim_that_was_taken_by_its_button():
    editing = linked("rules=eldritch")
    assert (
        frame(rolled(editing.after(turn_actions.prepare(editing.fight, "aiming")), 1))["aim"]
        == "yes"
    )


def test_a_frame_starts_from_the_first_attack_and_a_gun_that_was_shot_empty_is_full():
    editing = acting(linked("attack=+8/+3"), AttackAction.ONE_BY_ONE)
    assert frame(rolled(editing, 1))["attack"] == "+8/+3"
    assert rolled(rolled(linked("weapon=derringer"), 1), 1).as_set_up().loaded == 2
