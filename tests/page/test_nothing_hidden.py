"""What is set, refused or not saved stays in sight, under the names that the form uses."""

import pytest

from firearms_core.reading import link
from tests.page.player import Player, text_of


def title_of(player, fold):
    return text_of(player.element(fold).find("summary"))


def test_each_closed_fold_says_what_is_set_in_it():
    assert title_of(Player("dr=7"), "more").endswith("damage reduction 7")
    assert title_of(Player("rules=eldritch&jams=no"), "more").endswith("ammunition can jam: no")
    assert title_of(Player("threat=18"), "gun") == "Gun details threat from 18"
    player = Player("mode=tf&targets=3&dr=7/0/2&flee=0/0/10")
    assert [title_of(player, f"target-more-{slot}") for slot in range(3)] == [
        "More of Foe damage reduction 7",
        "More of Foe 2",
        "More of Foe 3 damage reduction 2, flees 10 ft each turn",
    ]


@pytest.mark.parametrize("embedded", [False, True])
@pytest.mark.parametrize(
    "tail", ["&fbclid=abc", "?fbclid=abc", "?utm_source=a&utm_medium=b", "&gclid=1&mc_eid=2"]
)
def test_what_a_social_site_adds_to_a_link_is_passed_over(tail, embedded):
    player = Player(f"weapon=uzi&ac=12{tail}", embedded=embedded)
    assert player.screen == Player("weapon=uzi&ac=12", embedded=embedded).screen


def test_any_other_unknown_key_is_refused_in_a_line():
    assert Player("xyzzy=1").text("problem") == (
        'Xyzzy: the d20 rules have no field "xyzzy". Leave it out, or correct its name. Discard it'
    )


def test_a_fault_is_named_by_its_label_wherever_it_shows():
    player = Player(link.encode([("hp", "9"), ("damage_bonus", "x"), ("pin", "damage_bonus=x")]))
    assert "Damage bonus: " in player.text("messages")
    player.look_at("plan")
    assert "until Damage bonus is" in player.text("plan")
    assert "damage_bonus" not in " ".join(map(player.text, player.screen))


def test_a_refused_house_rule_stays_until_it_is_corrected_or_reset():
    player = Player()
    player.press("House rules")
    player.enter(split_penalty="lots", increment_penalty="-9", reload_turns=2)
    player.do("refresh")
    for name, typed in ("split_penalty", "lots"), ("increment_penalty", "-9"):
        assert (player.control(name).value, player.control(name)["aria-invalid"]) == (typed, "true")
    player.enter(split_penalty=3)
    player.press("Reset Range penalty")
    assert not player.elements(".//*[@aria-invalid]")
    assert player.fight.house == {"split_penalty": 3, "reload_turns": 2}


def test_closing_a_dialog_says_what_it_refused():
    player = Player()
    player.press("Fight", "Edit Foe")
    player.fill("AC", "tough")
    player.fill("Hit points", 9)
    assert player.control("AC").value == "tough"
    player.press("Close")
    assert 'Not all that you typed was kept. AC: "tough"' in player.text("messages")
    player.press("Edit Foe")
    assert player.control("AC").value == "15"
