"""A fight's rounds, guns, roster and armoury."""

import pytest

from firearms_core.combat import Side, Weapon, reloading, scenarios
from firearms_core.fight import (
    ammunition,
    armoury,
    loot,
    roster,
    shot,
    targeting,
    turn_actions,
    weapons,
)
from firearms_core.form import Editing, FormState, pin, use_pin
from firearms_core.rules import RULE_SETS
from firearms_core.weapon_lists import make_model
from tests.core.support import (
    board,
    entered,
    fired,
    joined,
    linked,
    loaded,
    opened,
    refusal,
    to_hit,
)

OWN = {**RULE_SETS["d20"].gun_types["uzi"].figures, "name": "Old Bess"}


def spares(fight):
    return reloading.spares_for(fight, fight.shooter)


def with_spares(fight, rounds):
    pool = ammunition.pools(fight, fight.shooter)[0]
    return ammunition.set_spares(fight, fight.shooter_id, pool, rounds)


def drawn(fight, weapon):
    return entered(fight, f"weapon={weapon}")


def with_own_gun():
    return drawn(armoury.save_gun(opened(""), OWN), "Old Bess")


def test_blank_spares_are_not_counted_and_0_is_none():
    empty = opened("loaded=0")
    reloaded = ammunition.reload(with_spares(empty, ""))
    assert (loaded(reloaded), spares(reloaded)) == (6, None)
    assert refusal(ammunition.reload, with_spares(empty, "0")).field == "spares"
    assert refusal(ammunition.reload, reloaded).field == "loaded"


def test_a_reload_is_partial_when_spares_run_short():
    fight = ammunition.reload(with_spares(opened("loaded=1"), "3"))
    assert (loaded(fight), spares(fight)) == (4, 0)


def test_guns_that_take_the_same_ammunition_share_spares():
    fight = with_spares(opened("rules=eldritch"), "30")
    assert spares(drawn(fight, "thompson")) == 30
    assert spares(drawn(fight, "bar")) is None


def test_switching_guns_never_refills_one():
    uzi = fired(drawn(fired(opened(""), 1), "uzi"), 1)
    back = drawn(uzi, "ruger-service-six")
    assert (loaded(back), loaded(turn_actions.take_up(back, 1))) == (5, 19)


def test_browsing_guns_does_not_arm_a_creature():
    assert len(drawn(opened("weapon=uzi"), "barrett").shooter.weapons) == 1


def test_rounds_can_be_found_corrected_and_handed_over():
    counting = opened("rules=eldritch&spares=0").changing(2, spares={".45 ACP": 0})
    fight = ammunition.find(counting, 1, ".45 ACP", "10 rounds")
    fight = loot.hand_bullets(fight, 1, 2, ".45acp", "4")
    assert (spares(fight), spares(targeting.pick_shooter(fight, 2))) == (6, 4)
    assert refusal(loot.hand_bullets, fight, 1, 2, ".45 ACP", "14").field == "spares"
    assert loaded(entered(fight, "loaded=0")) == 0
    assert refusal(entered, fight, "loaded=8").field == "loaded"


def test_no_modifier_leaks_between_modes_or_guns():
    fight = entered(opened("weapon=barrett&mode=tf&brake=1&range=0"), "mode=sf")
    assert to_hit(fight) == [-1]
    assert to_hit(drawn(fight, "sw-m29")) == [0]


def test_a_new_gun_visibly_moves_a_way_of_firing_that_it_lacks():
    fight = drawn(opened("mode=tf&targets=3"), "m-60")
    assert (shot.next_shot(fight).mode, len(shot.target_ids(fight))) == (("b5",), 1)
    assert "the mode is now 5-round burst" in scenarios.unmet_wishes(fight, fight.shooter)[0].reason
    fight = drawn(opened("rules=eldritch&shots=6"), "derringer")
    assert shot.next_shot(fight).shots == 2


def test_a_value_that_was_refused_is_set_once_it_suits():
    editing = linked("targets=2").typed({"mode": "df"})
    assert (editing.next_shot().targets, editing.form.drafts) == (2, {})


def test_a_value_that_the_fight_does_not_hold_is_never_fired_with():
    assert refusal(Editing(opened(""), FormState({"weapon": "uzi"})).next_shot).field == "weapon"


def test_a_gun_too_many_is_refused_and_not_left_as_a_draft():
    fight = opened("")
    for _ in range(weapons.MAX_WEAPONS):
        fight = weapons.carry(fight, 1, Weapon("derringer"))
    assert "Drop one" in refusal(drawn, fight, "uzi").reason


def test_what_was_half_typed_about_a_gun_is_dropped_with_it():
    editing = Editing(weapons.carry(opened("loaded=2"), 1, Weapon("uzi"))).typed({"damage": "2d"})
    assert editing.after(weapons.drop(editing.fight, 1, 1)).next_shot().name == "Ruger Service-Six"


def test_of_a_long_paste_only_enough_to_refuse_is_kept():
    editing = linked("").typed({"name": "x " * 100_000})
    assert len(editing.form.drafts["name"]) < 300
    assert refusal(editing.next_shot).field == "name"


def test_hit_points_of_0_can_be_typed_only_once_a_fight_has_begun():
    assert refusal(linked("hp=0").next_shot).field == "hp"
    assert entered(fired(opened("hp=9"), 1), "hp=0").creatures[2].is_down


def test_firing_back_gives_each_creature_its_own_figures():
    fight = opened("attack=7&ac=11&weapon=uzi")
    other_way = entered(targeting.pick_shooter(fight, 2), "ac=18")
    swapped = shot.next_shot(other_way)
    assert (swapped.attack, swapped.ac, swapped.name) == ((0,), (18,), "Ruger Service-Six")
    assert shot.next_shot(targeting.pick_shooter(other_way, 1)) == shot.next_shot(fight)


def test_copies_are_numbered_after_those_that_there_are():
    fight = roster.add_copies(roster.add_copies(opened("hp=9"), 2, 2), 3, 1)
    foes = [(each.name, each.hp) for each in fight.creatures.values()][1:]
    assert foes == [("Foe", 9), ("Foe 2", 9), ("Foe 3", 9), ("Foe 4", 9)]


def test_a_fight_keeps_a_shooter_and_a_target_while_it_has_the_creatures():
    fight = roster.remove(joined(opened(""), "Mara", Side.PARTY), 1)
    assert (fight.shooter_id, fight.targets) == (3, (2,))
    alone = roster.remove(fight, 2)
    assert refusal(shot.next_shot, alone).field == "target"
    assert refusal(shot.next_shot, roster.remove(alone, 3)).field == "shooter"


def test_deleting_a_model_leaves_the_gun_and_its_load_with_whoever_carries_it():
    fight = armoury.remove_gun(fired(with_own_gun(), 1), "old-bess")
    assert (shot.next_shot(fight).name, loaded(fight), fight.armoury) == ("Old Bess", 19, {})


def test_renaming_a_model_keeps_its_spares():
    fight = with_spares(with_own_gun(), "40")
    assert spares(armoury.save_gun(fight, OWN | {"name": "New Bess"}, "old-bess")) == 40


def test_an_import_replaces_a_namesake_and_a_new_gun_may_not_be_one():
    model = make_model(RULE_SETS["d20"], OWN | {"damage": "3d6"}, ())
    fight = armoury.import_guns(with_own_gun(), [model])
    assert (len(fight.armoury), shot.next_shot(fight).text("damage")) == (1, "3d6")
    assert refusal(armoury.save_gun, fight, OWN).field == "name"


def test_using_a_pin_in_a_fight_refunds_nothing():
    editing = pin(linked("mode=df&hp=20"))
    editing = editing.after(drawn(fired(editing.fight, 19, 1, 1, 1), "derringer"))
    fight = use_pin(editing, 0).fight
    assert (shot.next_shot(fight).mode, loaded(fight), fight.creatures[2].hp) == (("df",), 4, 18)


def test_there_are_four_pins_and_no_two_alike():
    editing = linked("")
    for ac in "1234":
        editing = pin(editing.typed({"ac": ac}))
    assert "pinned already" in refusal(pin, editing).reason
    assert "Unpin" in refusal(pin, editing.typed({"ac": "5"})).reason


def in_the_armoury(fight, capacity):
    return armoury.save_gun(fight, OWN | {"capacity": capacity}, "old-bess")


def by_import(fight, capacity):
    return armoury.import_guns(
        fight, [make_model(fight.rule_set, OWN | {"capacity": capacity}, ())]
    )


def under_gun_details(fight, capacity):
    return entered(fight, f"capacity={capacity}")


@pytest.mark.parametrize("edit", [in_the_armoury, by_import, under_gun_details])
def test_a_change_of_capacity_makes_and_loses_no_round(edit):
    fight = with_spares(with_own_gun(), "5")
    larger, smaller = edit(fight, "30"), edit(fight, "12")
    assert [(loaded(f), spares(f)) for f in (larger, smaller)] == [(20, 5), (12, 13)]
    assert (loaded(edit(smaller, "20")), loaded(turn_actions.reload(larger))) == (12, 25)
    uncounted = fired(with_own_gun(), 1)
    assert [loaded(fired(edit(uncounted, size), 1)) for size in ("30", "10")] == [18, 9]


def test_before_a_fight_a_full_gun_stays_full_as_its_capacity_is_tried_out():
    assert loaded(under_gun_details(with_own_gun(), "30")) == 30


def test_a_gun_made_up_in_mid_fight_is_full_and_is_not_kept_until_it_is_whole():
    fight = entered(fired(opened(""), 1), "weapon=custom&capacity=20")
    assert loaded(fight) == 20
    assert refusal(armoury.keep_gun_in_hand, fight).field == "damage"


def test_emptying_the_load_is_no_free_reload():
    for fight in (fired(opened("loaded=3"), 1), board("loaded=2"), opened("loaded=2&spares=9")):
        assert entered(fight, "loaded=") == fight
    assert loaded(entered(opened("loaded=2"), "loaded=")) == 6


def test_an_armoury_edit_is_not_hidden_by_an_earlier_one_under_gun_details():
    fight = entered(with_own_gun(), "damage=1d4&recoil=7")
    gun = shot.next_shot(armoury.save_gun(fight, OWN | {"damage": "3d6"}, "old-bess"))
    assert (gun.text("damage"), gun.recoil) == ("3d6", 7)


def test_the_gun_in_hand_can_be_kept_in_the_armoury_with_its_load():
    fight = armoury.keep_gun_in_hand(fired(opened("weapon=uzi&name=Old Bess&recoil=4"), 1))
    assert (fight.armoury["old-bess"].figures["recoil"], loaded(fight)) == ("4", 19)
