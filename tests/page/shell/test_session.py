"""What typing and Undo do to the saved state, without a browser."""

import pytest

from tests.page.player import Player


@pytest.fixture
def player():
    return Player()


def test_half_a_name_merges_no_spares(player):
    player.enter(ammunition="9mm", spares=30)
    player.enter(weapon="glock-17", ammunition=".45", spares=10)
    player.retype("ammunition", "9mm AP")
    assert player.fight.shooter.spares == {"9mm": 30, "9mm AP": 10}


def test_retyping_a_field_keeps_what_depends_on_it():
    player = Player("attack=8/3&mode=tf/sf&targets=3&hp=10/20/30")
    player.retype("targets", "3")
    player.retype("attack", "+9/+4")
    assert (player.address["hp"], player.address["mode"]) == ("10/20/30", "tf/sf")


def test_a_refused_value_leaves_the_one_from_before_the_typing(player):
    player.enter(ac=16, hp=9)
    player.retype("ac", "180")
    player.press("Discard it", "Fight", "Edit Foe")
    player.retype("Hit points", "12x")
    assert player.control("Hit points")["aria-invalid"]
    assert (player.creature("Foe").stats["ac"], player.creature("Foe").hp) == ((16,), 9)
    assert player.saved == player.session.state


def test_a_sheet_settles_what_was_mistyped_in_the_form(player):
    player.enter(ac="abc")
    player.press("Fight", "Edit Foe")
    player.fill("AC", 18)
    player.press("Close")
    assert (player.control("ac").value, player.exact("to_hit")) == ("18", "+0")


def test_undo_stays_with_the_rules_on_screen_and_leaves_the_others_alone(player):
    player.roll(1)
    player.enter(rules="eldritch", weapon="thompson", range=70)
    player.enter(rules="d20", ac=19)
    player.press("Undo", "Undo", "Undo", "Undo")
    assert player.address == {"rules": "d20", "weapon": "ruger-service-six"}
    player.enter(rules="eldritch")
    assert player.address == {"rules": "eldritch", "weapon": "thompson", "range": "70"}


def test_each_creatures_hit_points_are_a_step_of_their_own(player):
    player.press("Fight", "Add")
    player.add("Thug", How_many=3, Hit_points=9)
    player.press("Close")
    for name in "Thug 1", "Thug 2", "Thug 3":
        player.fill("Target", name)
        player.retype("hp", "4")
    player.press("Undo")
    assert [player.creature(f"Thug {n}").hp for n in (1, 2, 3)] == [4, 4, 9]
    for name in "Thug 2", "Thug 3":
        player.press(f"Edit {name}")
        player.retype("Hit points", "2")
        player.press("Close")
    player.press("Undo")
    assert [player.creature(f"Thug {n}").hp for n in (1, 2, 3)] == [4, 2, 9]


@pytest.mark.parametrize("wrong", [{"weapon": "uzi"}, {"mode": "tf"}])
def test_undoing_a_wrong_choice_keeps_the_last_roll(player, wrong):
    player.roll(1)
    before = player.address
    player.enter(**wrong)
    player.press("Undo")
    assert player.address == before
    assert player.exact("loaded") == "5"


@pytest.mark.parametrize("typed", ["12", ""])
def test_a_load_that_does_not_fit_or_is_blank_changes_no_count(player, typed):
    player.roll(1)
    player.enter(loaded=typed)
    assert player.exact("loaded") == "5"
    player.press("Fight", "Edit Hero")
    player.retype("Ruger Service-Six: loaded", "9" if typed else "")
    assert player.exact("loaded") == "5"
    assert player.control("Ruger Service-Six: loaded")["data-most"] == "6"
    player.retype("Ruger Service-Six: loaded", "2")
    assert player.exact("loaded") == "2"


def test_copies_of_a_fallen_creature_are_unhurt_and_it_can_be_healed(player):
    player.enter(hp=8)
    player.roll(19, 5)
    player.roll(19, 5)
    player.press("Fight", "Edit Foe")
    player.fill("How many", 6)
    player.press("Add copies", "Close", "Damage, heal")
    assert [each.hp for each in player.fight.creatures.values()] == [None, -2, *[8] * 6]
    player.fill("Hit points", 50)
    player.press("Heal")
    assert player.creature("Foe").hp == 8


@pytest.mark.parametrize("rules", ["d20", "eldritch", "suppress"])
def test_every_emptied_box_shows_the_value_in_use(rules):
    player = Player(f"rules={rules}")
    boxes = {c["name"]: c.value for c in player.controls() if c.kind == "text" and c["name"]}
    answer = player.text("headline")
    assert "ac" in boxes
    for name in boxes.keys() - {"hp", "spares"}:
        player.fill(name, "")
        assert player.control(name)["placeholder"] == boxes[name], name
        assert player.text("headline") == answer
    player.press("Fight", "Edit Foe")
    player.fill("How many", "")
    assert player.control("How many")["placeholder"] == "1"
    player.press("Add copies")
    assert len(player.fight.creatures) == 3


@pytest.mark.parametrize(
    ("fragment", "name", "most"),
    [
        ("rules=eldritch&weapon=thompson&rate=7", "shots", "7"),
        ("weapon=glock-17", "loaded", "17"),
        ("mode=df", "targets", "2"),
        ("rules=suppress&capacity=8", "extra", "7"),
    ],
)
def test_steppers_stop_at_the_guns_limit(fragment, name, most):
    assert Player(fragment).control(name)["data-most"] == most
