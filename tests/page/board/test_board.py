"""The board's features together, without a browser."""

from tests.page.player import Player


def in_a_fight(fragment=""):
    """It is Jack's turn, and the far foe was added first."""
    player = Player(fragment)
    player.look_at("plan")
    player.press("Fight", "Add")
    player.add("Jack", "Party", Hit_points=30, Initiative=50)
    player.add("Priest", Hit_points=200, Place=90, Initiative=-50)
    player.add("Thug", Hit_points=6, Place=25)
    player.press("Start fight")
    return player


def deal(player, who, damage):
    player.press("Damage, heal", who)
    player.fill("Hit points", damage)
    player.press("Damage", "Close")


def test_the_first_shooter_opens_at_the_nearest_foe_whoever_was_added_first():
    assert in_a_fight().text("who") == "Jack at Thug, 25 ft"


def test_cover_does_not_follow_the_party_into_the_next_fight():
    player = in_a_fight("rules=eldritch")
    player.press("Next turn")
    in_the_open = player.exact("p_hit")
    player.enter(still=True)
    player.press("Cover 4", "Concealment 20%", "End fight", "End the fight", "Add")
    player.add("Ghoul", Place=25, Initiative=99)
    player.press("Start fight")
    assert (player.text("who"), player.exact("p_hit")) == ("Ghoul at Jack, 25 ft", in_the_open)


def test_an_aim_that_is_taken_back_gives_the_turn_back():
    player = in_a_fight("rules=eldritch")
    player.press("Aim", "Aim")
    assert player.fight.shooter.in_fight.busy is None
    player.press("Aim")
    assert player.text("lineup").count("aiming") == 1
    player.fill("aim", False)
    assert player.fight.shooter.in_fight.busy is None


def test_once_every_foe_is_down_the_page_says_so_and_invents_no_target():
    player = in_a_fight()
    deal(player, "All foes", 500)
    player.press("Next turn")
    assert "every foe is down" in player.text("problem")
    assert not player.has("What if")


def test_a_fallen_shooter_gets_no_advice():
    player = in_a_fight()
    deal(player, "All party", 30)
    assert player.text("plan") == "No plan: Jack is down."


def test_a_hopeless_target_is_named_as_another_foe_may_be_easy():
    player = in_a_fight()
    player.fill("Target", "Priest")
    assert player.text("plan-sentence").endswith("Priest takes about 277 turns at this range.")


def test_a_condition_shows_the_rounds_that_it_was_given():
    player = in_a_fight()
    player.press("Effects", "All party")
    player.fill("Effect", "blinded")
    player.fill("Rounds", 1)
    player.press("Give it")
    assert "blinded (1)" in player.text("lineup")
    player.press(*["Next turn"] * 2)
    assert "blinded" in player.text("lineup")
    player.press("Next turn")
    assert "blinded" not in player.text("lineup")


def test_roll_does_not_stand_out_while_the_target_is_down():
    player = in_a_fight()
    player.enter(hp=0)
    assert "loud" not in player.control("Roll")["class"]
    player.press("Next target: Priest")
    assert "loud" in player.control("Roll")["class"]


def test_a_charge_follows_a_change_of_speed():
    player = in_a_fight()
    player.press("Edit Priest", "Charges")
    player.retype("Speed", "50")
    player.press("Close", *["Next turn"] * 3)
    assert player.creature("Priest").in_fight.place == 40


def test_the_weapon_list_leads_back_to_the_same_plain_attack():
    player = in_a_fight()
    player.enter(weapon="+plain", plain="1d4+2")
    player.enter(weapon="ruger-service-six")
    player.enter(weapon="+plain")
    assert (player.exact("damage_dice"), len(player.fight.shooter.weapons)) == ("1d4+2", 2)


def test_a_beasts_sheet_has_only_the_attack_bonus_that_counts():
    player = in_a_fight()
    player.press("Add")
    player.add("Hound", Weapon="+plain")
    player.press("Close", "Edit Hound")
    player.fill("Attack bonus", 7)
    player.press("Close")
    player.fill("Shooter", "Hound")
    assert player.exact("to_hit") == "+7"


def test_fewer_hit_points_typed_into_an_encounter_are_no_wound():
    player = in_a_fight()
    player.press("Campaigns", "From the present foes", "Edit Priest")
    player.fill("Hit points", 15)
    player.press("Back to Encounter 1", "Start it")
    assert (player.creature("Priest").hp, player.creature("Priest").max_hp) == (15, 15)
