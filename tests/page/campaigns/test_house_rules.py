"""House rules, units, cover and borrowed suppression on the page, without a browser."""

import pytest

from firearms_core import odds
from firearms_page.shell.session import Mode
from tests.core.support import effects_of
from tests.page.player import Player, text_of
from tests.page.units import SYMBOLS, units_seen, with_rules

FIFTEEN_FEET = {"feet": "15 ft", "metres": "4.5 m", "squares": "3 squares"}


def test_a_house_rule_acts_is_marked_where_it_does_and_is_saved():
    player = with_rules("weapon=beretta-93r&mode=b3&range=70", b3_bonus=5, increment_penalty=3)
    player.look_at("options")
    expected = odds(weapon="beretta-93r", mode="b3", range=70, b3_bonus=5, increment_penalty=3)
    for page in player, Player("", player.store):
        assert page.exact("mean_damage") == expected.as_dict()["targets"][0]["mean_damage"]
    assert "+5 3-round burst (house rule), -6 range (house rule)" in player.text("workings")
    assert "house rule" in player.text("options")
    assert "range penalty 3" in player.control("House rules").label
    assert "-3 to hit" in player.text("field-increment-hint")


def test_the_dialog_shows_the_books_value_and_resets_one_or_all():
    player = with_rules(b3_bonus=5, critical="none", suppression=True, save_needed=12)
    player.press("House rules")
    assert "Book +3" in player.text("rule-b3_bonus")
    assert player.control("Reset Burst step").disabled
    player.press("Reset 3-round burst")
    assert player.fight.house == {"critical": "none", "suppression": True, "save_needed": 12}
    player.press("Reset all")
    assert player.saved.fight.house == {}
    player.press("Close", "Undo")
    assert player.fight.house == {"critical": "none", "suppression": True, "save_needed": 12}


def test_a_bad_house_rule_stays_in_its_box_with_what_would_do():
    player = with_rules(burst_step=4)
    player.press("House rules")
    player.retype("burst_step", "0")
    assert player.control("burst_step").value == "0"
    assert "from 1" in player.text("house-rule-burst_step-error")
    assert player.fight.house == {"burst_step": 4}


def test_a_link_gives_its_own_answer_and_changes_nobodys_house_rules():
    sender = with_rules("range=70", increment_penalty=3)
    for receiver in Player(), with_rules(increment_penalty=1, burst_step=4):
        own = receiver.fight.house
        receiver.go(sender.frame["address"])
        assert receiver.session.mode is Mode.SCRATCH
        assert receiver.exact("p_hit") == sender.exact("p_hit")
        receiver.press("Roll", "Back to mine", "Lose it")
        assert receiver.fight.house == receiver.reloaded().fight.house == own
    sender.go("range=70")
    assert sender.exact("to_hit") == Player("range=70").exact("to_hit")
    assert sender.saved.fight.house == {"increment_penalty": 3}


def test_an_embed_names_the_house_rules_that_its_link_carries():
    player = Player("range=70&increment_penalty=3", embedded=True)
    assert player.text("house-rules-in-force") == "House rules: range penalty 3."


def test_cover_is_one_tap_and_stays_with_its_target():
    player = Player()
    player.press("Fight", "Add")
    player.add("Thug", How_many=2)
    player.press("Close", "Cover 4", "Concealment 20%")
    assert "-4 cover" in player.text("workings")
    sheltered = odds(cover=4, concealment=20).as_dict()["targets"][0]["p_hit"]
    assert player.exact("p_hit") == sheltered
    player.fill("Target", "Thug 2")
    assert "cover" not in player.text("workings")
    player.fill("Target", "Thug 1")
    assert player.exact("p_hit") == sheltered
    player.press("Cover 4")
    assert "cover" not in player.text("workings")


@pytest.mark.parametrize(
    ("fragment", "units"),
    [
        ("weapon=hk-mp5&mode=b3", "metres"),
        ("weapon=hk-mp5&mode=b3", "squares"),
        ("rules=eldritch&weapon=springfield&scope=yes", "metres"),
        ("rules=eldritch&weapon=remington-double", "squares"),
        ("rules=suppress", "metres"),
        ("rules=suppress", "feet"),
    ],
)
def test_every_distance_is_in_the_chosen_unit(fragment, units):
    borrowing = {} if "suppress" in fragment else {"suppression": True}
    player = with_rules(f"{fragment}&hp=9&range=30 ft&flee=15 ft", units=units, **borrowing)

    def check(is_needed=True):
        seen = units_seen(player)
        assert bool(seen.pop(SYMBOLS[units], None)) or not is_needed
        assert seen == {}

    player.look_at("plan", "options", "curves", "curves-table", "log-fold")
    player.press("Pin this scenario")
    player.enter(range="60 ft")
    check()
    for region in "plan", "options", "curves", "curves-table":
        player.do("shown", region, "no")
    for way in [
        ("House rules",),
        ("Share",),
        ("Share", "Weapon card"),
        ("Share", "Chat commands"),
        ("Armoury", "New gun"),
        ("Armoury", "Make a copy"),
        ("Armoury", "Make a copy", "Save gun"),
        ("Fight", "Add"),
        ("Edit Foe",),
    ]:
        player.press(*way)
        check(is_needed=way[-1] in ("Share", "Weapon card", "Add", "Edit Foe"))
        player.press("Close")
    player.press("Start fight", "Next turn", "Next turn")
    assert f"flees {FIFTEEN_FEET[units]}" in player.text("log")
    check()


@pytest.mark.parametrize(("units", "typed", "step"), [("metres", 18, "1.5"), ("squares", 12, "1")])
def test_a_bare_number_is_read_in_the_chosen_unit_in_every_box(units, typed, step):
    player = with_rules(units=units, point_blank=typed)
    assert player.fight.house["point_blank"] == 60
    player.enter(range=typed, increment=typed, flee=typed)
    assert player.element("field-range-Raise").get("data-step") == step
    assert [player.control(name).value for name in ("range", "increment", "flee")] == [
        str(typed)
    ] * 3
    assert [player.address[name] for name in ("range", "increment", "flee")] in (
        ["60"] * 3,
        [f"{typed} {SYMBOLS[units]}"] * 3,
    )
    player.press("Armoury", "Make a copy")
    player.fill("Range increment", 2 * typed)
    player.press("Save gun", "Use Ruger")
    assert player.control("increment").value == str(2 * typed)
    player.press("Fight", "Add")
    player.add("Thug", Place=2 * typed)
    assert player.creature("Thug").in_fight.place == 120
    player.press("Close", "Edit Thug")
    for label in "Place", "Speed":
        player.fill(label, typed)
    player.press("Flees")
    thug = player.creature("Thug")
    assert (thug.in_fight.place, thug.stats["speed"], thug.in_fight.stats["flee"]) == (
        60,
        12,
        (60,),
    )
    player.press("Close")
    player.fill("Place", -typed)
    assert player.creature("Hero").in_fight.place == -60


@pytest.mark.parametrize(
    ("fragment", "typed", "said"),
    [
        ("rules=suppress", "10", "9 m or 10.5 m"),
        ("rules=d20", "-3", "from 0 m to 30,000 m"),
        ("rules=d20", "900", "90 m"),
        ("rules=d20", "far", "metres"),
    ],
)
def test_a_refused_distance_is_answered_in_the_chosen_unit(fragment, typed, said):
    player = with_rules(fragment, units="metres")
    player.enter(range=typed)
    assert said in player.text("problem")
    assert units_seen(player).keys() == {"m"}


@pytest.mark.parametrize("fragment", ["weapon=uzi", "rules=eldritch&weapon=thompson"])
def test_borrowed_suppression_has_the_save_the_dirt_and_aid(fragment):
    assert "extra" not in [control["name"] for control in Player(fragment).controls()]
    player = with_rules(f"{fragment}&hp=90", suppression=True)
    player.enter(extra=3)
    assert (player.exact("p_suppressed_standing"), player.exact("p_suppressed_dirt")) == (
        "3/5",
        "1/5",
    )
    player.press("Fight", "Add")
    player.add("Mara", "Party", Weapon=player.fight.shooter.weapon.gun_type)
    player.press("Close")
    full = int(player.exact("loaded"))
    player.roll(2)
    player.press("Hit the dirt")
    player.fill("Your ", 1)
    player.press("Enter")
    assert int(player.exact("loaded")) == full - 4
    assert {"prone", "suppressed"} == set(effects_of(player.creature("Foe")))
    assert "suppressed" in player.text("creature-2")
    player.fill("Bullets to aid with", 2)
    player.press("Aid Another")
    player.fill("Shooter", "Mara")
    assert player.control("aid").value == "2"


def test_half_made_forms_and_pins_keep_their_distances_when_the_units_change():
    player = Player("range=60")
    player.look_at("options")
    player.press("Pin this scenario")
    player.enter(range=30)
    player.press("Armoury", "Make a copy")
    player.fill("Gun name", "Mine")
    player.press("Close", "Fight", "Add")
    player.fill("Place", 90)
    player.press("Close", "House rules")
    player.enter(units="metres")
    player.press("Close", "Armoury", "Save gun", "Close", "Add")
    player.add("Thug")
    player.press("Close")
    assert player.fight.armoury["mine"].figures["increment"] == "30"
    assert player.creature("Thug").in_fight.place == 90
    assert "18 m" in player.text("options") and "Feet" not in player.text("options")


def test_the_rules_page_is_told_the_players_rules_apart_from_a_links():
    def told(player):
        lists = player.frame["houseRules"]
        return {whose: [listed["changed"] for listed in lists[whose]] for whose in lists}

    player = with_rules(units="metres", point_blank=3)
    own = {"point_blank": ["Point blank", "3 m", "1.5 m"], "units": ["Distances", "Metres", "Feet"]}
    assert told(player) == {"own": [own], "link": []}
    theirs = {"b5_bonus": ["5-round burst to hit", "+9", "+3 (house value)"]}
    assert told(Player("b5_bonus=9", player.store)) == {"own": [own], "link": [theirs]}
    assert told(Player("weapon=uzi", player.store)) == {"own": [own], "link": [{}]}
    assert Player("b5_bonus=9", embedded=True).frame["houseRules"] is None
    assert [p.frame["rulesPage"] for p in (player, Player())] == ["rules.html", "rules.html#d20"]


def test_a_rule_that_is_back_at_the_books_or_switched_off_is_no_difference():
    player = with_rules(b5_bonus=4, suppression=True, save_needed=15)
    player.press("House rules")
    player.enter(b5_bonus=3, suppression=False)
    assert player.element("rule-b5_bonus").get("class") is None
    player.go("weapon=glock-17")
    assert (player.session.mode, player.address["weapon"]) == (Mode.PLAYING, "glock-17")
    player.enter(ac=12)
    assert player.saved.fight.house == {"save_needed": 15}


def test_a_link_may_set_one_burst_before_all_the_long_ones():
    assert Player("b5_bonus=3&burst_bonus=5").fight.house == {"b5_bonus": 3, "burst_bonus": 5}


def test_a_pin_under_other_house_rules_says_so_in_its_row_and_when_tapped():
    player = Player("weapon=uzi&mode=b5&hp=20")
    player.look_at("options")
    player.press("Pin this scenario")
    for rules, differs in ({"units": "metres"}, False), ({"b5_bonus": 6}, True):
        player.press("House rules")
        player.enter(**rules)
        player.press("Close")
        player.do("use-pin", "0")
        assert ("other house rules" in player.text("options")) == differs
        assert ("other house rules" in player.text("messages")) == differs
    assert player.fight.house == {"units": "metres", "b5_bonus": 6}


def test_having_no_criticals_is_marked_and_each_sign_has_one_meaning():
    player = with_rules("weapon=uzi", critical="none", suppression=True)
    player.look_at("options")
    assert "no criticals (house rule)" in player.text("workings")
    assert "* includes a house value † includes a house rule" in player.text("options")
    assert "(* house value)" in player.text("shot-fields")
    said = "House rules criticals: none, borrow suppressive fire"
    assert player.control("House rules").label == said


def test_a_scratch_says_when_its_house_rules_differ_and_where_it_was_kept():
    player = Player("b5_bonus=9")
    assert "house rules differ from yours" in player.text("scratch")
    assert not player.has("Back to my fight")
    player.press("Keep it")
    assert "open Campaigns" in player.text("messages")
    player.press("Campaigns", "Close")
    player.go("b5_bonus=9&ac=12")
    assert "differ" not in player.text("scratch") and player.has("Back to my fight")


def test_borrowed_suppression_crowds_neither_the_target_nor_the_options():
    player = with_rules("weapon=uzi&mode=b5&hp=20", suppression=True)
    player.look_at("options")
    player.enter(extra=3)
    boxes = player.element("target-row-0").iter("input")
    assert [box.get("name") for box in boxes][:2] == ["ac", "hp"]

    def extras():
        rows = (text_of(row).split() for row in player.elements(".//tr[@data-action='option']"))
        return [int(words[3]) for words in rows if "extra" in words]

    assert extras() == [3, 11]
    player.press("Show 13 other options")
    assert extras() == list(range(1, 16))


def test_the_dialog_lists_the_rules_by_topic():
    player = Player()
    player.press("House rules")
    names = [control["name"] for control in player.controls() if control["name"]]
    assert names[:2] == ["units", "critical"]
    assert "Suppression Borrow suppressive fire The 4e rule" in player.text("dialog")
