"""The advice as a group meets it in a fight."""

from tests.page.player import Player


def fighting(*creatures, rules="d20"):
    """Each creature is a name, a side, how it moves, and its boxes. They act in that order."""
    player = Player(f"rules={rules}")
    player.press("Fight", "Edit Hero", "Remove Hero", "Edit Foe", "Remove Foe", "Add")
    for at, (name, side, move, boxes) in enumerate(creatures):
        player.press(move)
        player.add(name, side, **{"Hit_points": 30, "Initiative": 90 - 20 * at, **boxes})
    player.press("Start fight")
    player.look_at("plan", "options", "plan-short")
    return player


ANN = ("Ann", "Party", "Holds", {"Place": 0})


def hound(place, name="Hound", **more):
    return name, "Foes", "Charges", {"Weapon": "+plain", "Place": place, **more}


def test_a_charging_hound_is_told_to_close_in_and_then_to_bite():
    player = fighting(hound(35), ANN)
    assert player.text("plan-sentence") == "Close in: Ann is 35 ft away, and out of reach."
    assert not player.has("Wait: do it") and not player.has("Best now: wait")
    player.press("Take this advice")
    assert player.creature("Hound").in_fight.place == 5
    assert player.text("plan-sentence").startswith("Attack now.")


def test_a_gunman_out_of_range_closes_in_on_the_foe_that_the_advice_names():
    bob, thug = ("Bob", "Party", "Holds", {"Place": -5}), ("Thug", "Foes", "Holds", {"Place": 25})
    player = fighting(ANN, bob, thug, rules="suppress")
    player.fill("Target", "Bob")
    assert player.text("plan-sentence").startswith("Close in: Thug is 25 squares away")
    player.press("Take this advice")
    assert player.creature("Ann").in_fight.place == 5


def test_a_gap_that_is_yet_to_open_is_not_given_as_the_present_one():
    di = ("Di", "Party", "Holds", {"Weapon": "+plain", "Place": 0})
    player = fighting(di, ("Boss", "Foes", "Flees", {"Place": 5}))
    player.press("Take this advice")
    assert player.text("plan-sentence").startswith("Close in next turn: Boss will be 35 ft away")
    assert not player.has("Take this advice")


def test_a_creature_that_has_attacked_has_one_move_left_and_not_two():
    player = fighting(hound(5, Attack_bonus="6/1"), ANN, ("Bob", "Party", "Holds", {"Place": -95}))
    player.press("One by one")
    player.press("Roll")
    player.fill("Target", "Bob")
    assert player.text("plan-sentence").endswith("Ann is within reach.")
    player.press("Take this advice")
    assert player.creature("Hound").in_fight.place == -25


def test_the_sentence_names_its_foe_when_the_form_has_another_target():
    player = fighting(ANN, ("Cow", "Neutral", "Holds", {}), hound(30))
    player.fill("Target", "Cow")
    assert " fire at Hound now." in player.text("plan-sentence")
    player.press("Next turn")
    assert player.text("plan") == "No plan: Cow is neutral, and so has no opponents."


def test_undo_names_whoever_attacked_out_of_turn():
    player = fighting(ANN, hound(5))
    player.fill("Shooter", "Hound")
    player.press("Take this advice")
    assert (player.exact("acting"), player.control("Undo")["title"]) == (
        "Ann",
        "Undo: Hound attacks",
    )
