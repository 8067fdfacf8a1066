"""Each target's own controls, and hit points typed by hand, without a browser."""

from firearms_core import odds
from tests.page.player import Player


def boxes(player, label):
    return [control.value for control in player.controls() if control.label == label]


def test_each_target_has_its_own_row_and_a_link_lists_them():
    player = Player("mode=tf&targets=2&ac=15/12&range=10/40&hp=6/9")
    assert (boxes(player, "AC"), boxes(player, "Range (ft)")) == (["15", "12"], ["10", "40"])
    player.fill("AC", 18, nth=1)
    player.fill("Range (ft)", 70, nth=1)
    player.fill("Hit points", 4)
    player.work(player.control("Cover 4", nth=1))
    lists = {"ac": "15/18", "range": "10/70", "hp": "4/9", "cover": "0/4"}
    assert lists.items() <= player.address.items()
    second = odds(mode="tf", targets=2, **lists).as_dict()["targets"][1]
    cells = player.elements(".//*[@data-target='2']")
    assert {c.get("data-figure"): c.get("data-exact") for c in cells}.items() < second.items()
    assert len(cells) == 3


def test_a_mistake_is_marked_in_its_own_targets_box_alone():
    player = Player("mode=df&targets=2&ac=15/12")
    player.retype("AC", "1x", nth=1)
    assert [player.control("AC", nth)["aria-invalid"] for nth in (0, 1)] == ["", "true"]
    assert (boxes(player, "AC"), player.exact("p_hit")) == (["15", "1x"], None)
    player.press("Discard it")
    assert boxes(player, "AC") == ["15", "12"]


def test_a_list_typed_into_one_box_goes_to_them_all():
    player = Player("mode=df&targets=2")
    player.retype("ac", "15/12")
    assert boxes(player, "AC") == ["15", "12"]


def test_the_second_target_comes_back_with_the_mode_that_can_split():
    player = Player("mode=tf&targets=2&ac=15/12&range=10/40")
    before = player.address
    player.enter(mode="sf")
    assert boxes(player, "AC") == ["15"]
    player.enter(mode="tf")
    assert player.address == before


def test_two_targets_that_change_places_take_all_their_figures_along():
    player = Player("mode=df&targets=2&ac=15/12&range=10/40")
    player.press("Fight")
    player.fill("Target 1", "Foe 2")
    assert (boxes(player, "AC"), boxes(player, "Range (ft)")) == (["12", "15"], ["40", "10"])


def test_a_typed_wound_is_logged_and_keeps_the_maximum():
    player = Player("hp=20")
    player.press("Fight")
    player.retype("hp", "-7")
    assert player.control("hp").label == "Hit points, of 20"
    player.retype("hp", "10")
    player.retype("hp", "+40")
    assert player.fight.log.text().splitlines() == [
        "Foe takes 7 damage, 13 hp left.",
        "Foe takes 3 damage, 10 hp left.",
        "Foe heals 10, 20 hp left.",
    ]
    player.retype("hp", "-25")
    assert "-5/20" in player.text("lineup")


def test_damage_and_healing_are_for_one_creature_or_several():
    player = Player()
    player.press("Fight", "Add")
    player.add("Thug", How_many=2, Hit_points=9)
    player.press("Close", "Damage, heal")
    player.fill("Hit points", -4)
    player.press("Damage", "All foes", "Damage")
    assert [player.creature(name).hp for name in ("Thug 1", "Thug 2")] == [1, 5]
    player.press("Heal")
    assert [player.creature(name).hp for name in ("Thug 1", "Thug 2")] == [5, 9]


def test_a_choice_of_target_never_breaks_before_its_number_or_its_unit():
    player = Player("attack=30/30&mode=df&targets=2&hp=1/90&range=10/20")
    player.press("Roll")
    assert player.control("Turn to").element.text == "Turn to Foe\xa02, 20\xa0ft"
