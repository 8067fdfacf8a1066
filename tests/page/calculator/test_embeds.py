"""An embed's locks, and the frame that the Share dialog writes, without a browser."""

import pytest

from firearms_core.fight import armoury, shot
from firearms_core.form import Editing
from firearms_core.reading import link, read_pin
from firearms_core.share import make_card, make_handout
from firearms_core.weapon_lists import read_list
from firearms_page.shell.session import Mode
from tests.page.campaigns.test_campaign_links import HEADER, import_guns
from tests.page.campaigns.test_resending import rename_gun
from tests.page.player import SITE, Player, text_of


def embed(fragment):
    return Player(fragment, embedded=True)


def framed(player):
    player.press("Share", "Wiki frame")
    (frame,) = player.elements(".//iframe")
    player.press("Close")
    return dict(link.decode(frame.get("src").partition("#")[2]))


def test_locks_hold_against_other_changes_and_against_dice():
    player = embed("mode=df&hp=5&lock=mode,hp")
    assert player.control("mode").disabled and player.control("hp").disabled
    player.enter(weapon="derringer")
    assert "Mode" in player.text("messages")
    player.roll(19, 12, 1)
    expected = {"weapon": "ruger-service-six", "mode": "df", "hp": "5", "loaded": "4"}
    assert player.address == {"rules": "d20", **expected, "lock": "mode,hp"}


@pytest.mark.parametrize(
    ("fragment", "name"),
    [
        ("rules=eldritch&range=50&aim=yes", "aim"),
        ("rules=eldritch&range=50&aim=no", "aim"),
        ("weapon=uzi&loaded=7", "loaded"),
        ("weapon=uzi&loaded=7", "weapon"),
        ("attack=30&hp=3", "hp"),
        ("attack=30&mode=df&targets=2&hp=3/4", "hp"),
        ("cover=4&mode=df&targets=2", "cover"),
        ("rules=suppress&extra=2&save=-30", "target_suppressed"),
        ("rules=suppress&aid=2", "aid"),
        ("range=10 m&flee=30", "range"),
    ],
)
def test_a_locked_field_never_changes(fragment, name):
    player = embed(f"{fragment}&lock={name}")
    fixed = player.address.get(name)
    assert player.control(name).disabled
    assert not player.session.view.refusal
    for move in "roll", "reload", "roll", "undo", "redo", "undo", "undo", "prepare", "roll":
        player.do(move, "aiming" if move == "prepare" else "")
        while player.fight.answers is not None:
            player.work(next(c for c in player.controls() if c["data-action"] == "choose"))
        assert player.address.get(name) == fixed, move
    player.do("field", name, "1")
    assert player.address.get(name) == fixed


def test_locked_spares_cannot_be_typed_in_and_run_out():
    player = embed("loaded=2&spares=5&lock=spares")
    player.do("field", "spares", "99")
    player.press("Reload")
    assert player.control("spares").disabled and player.exact("spares") == "1"
    player.press("Roll", "Roll", "Reload")
    assert (player.exact("loaded"), player.exact("spares")) == ("5", "0")


def test_locked_spares_go_with_the_reader_to_another_gun():
    player = embed("spares=4&lock=spares")
    player.enter(weapon="barrett")
    assert player.exact("spares") == "4"


def test_a_choice_in_a_roll_that_would_break_a_lock_says_so():
    player = embed("attack=30/30&mode=df&targets=2&hp=1/90&range=10/20&lock=range")
    player.press("Roll", "Turn to")
    assert "would change Range" in player.text("question")


def test_a_locked_aim_gives_every_roll_the_same_bonus():
    player = embed("rules=eldritch&weapon=springfield&range=100&scope=yes&aim=yes&lock=weapon,aim")
    assert player.exact("to_hit") == "-1"
    player.press("Roll")
    assert (player.exact("to_hit"), player.exact("loaded")) == ("-1", "4")


def test_a_frame_shows_what_its_author_set_up_and_nothing_that_the_dice_did():
    player = Player("rules=eldritch&range=20&hp=30&aim=yes")
    before = framed(player)
    assert (before["aim"], before["hp"]) == ("yes", "30")
    player.roll(19)
    player.press("Throw the rest")
    assert "aim" not in player.address and player.address["hp"] != "30"
    assert framed(player) == framed(player.reloaded()) == before


def test_a_frame_keeps_a_load_that_its_author_typed():
    player = Player()
    player.enter(loaded=3)
    player.roll(1)
    assert framed(player) == {"rules": "d20", "weapon": "ruger-service-six", "loaded": "3"}


def seen(player):
    """This is every figure and every box of the calculator, with the notes on its gun."""
    boxes = {
        (control["name"], control.label): (
            control.value,
            "checked" in control.element.attrib,
        )
        for control in player.controls()
        if control["data-action"] in ("field", "attack-action") and control["data-arg"] != "foes"
    }
    results = {e.get("data-result"): text_of(e) for e in player.elements(".//*[@data-result]")}
    about = player.elements(".//*[@class='gun-line']") + player.elements(".//*[@id='gun-notes']")
    return boxes, results, list(map(text_of, about))


def with_an_estimated_gun(fragment):
    player = Player(fragment)
    guns = read_list(
        player.fight.rule_set, "name,damage,increment,capacity,modes,price\nNagant,2d6,30,7,sf,$9"
    )
    player.session.keep(player.session.state.after("Import", Editing(
        armoury.import_guns(player.fight, guns.models)
    )))  # fmt: skip
    player.go("")
    player.enter(weapon="Nagant")
    return player


@pytest.mark.parametrize(
    "fragment",
    [
        "weapon=uzi&attack=8/3&loaded=9&spares=12&hp=20",
        "weapon=glock-17&attack=8/3/-2&mode=tf/sf/df&action=one-by-one",
        "attack=8/3&action=standard&units=metres&cover=4",
        "rules=eldritch&weapon=thompson&shots=3&targets=2&hp=4/9&spares=0",
        "plain=1d8&attack=6/1&reach=10&action=one-by-one",
    ],
)
def test_the_reader_of_a_frame_or_a_link_sees_all_that_its_author_does(fragment):
    author = Player(fragment)
    assert seen(embed(link.encode(framed(author).items()))) == seen(author)
    assert seen(Player(author.frame["address"])) == seen(author)


def test_an_own_guns_house_marks_and_notes_reach_frames_links_and_handouts():
    author = with_an_estimated_gun("attack=4")
    about = seen(author)[2]
    assert "house value" in about[0] and "$9" in about[1]
    assert seen(embed(link.encode(framed(author).items()))) == seen(author)
    card = make_card(shot.form_scenario(author.fight), None)
    handout = make_handout(shot.form_scenario(author.fight), author.fight.armoury.values(), SITE)
    for fragment in handout.tables[0].links[0].partition("#")[2], card.fragment:
        reader = Player(fragment)
        assert seen(reader)[2] == about
        assert reader.session.mode is Mode.SCRATCH and not reader.store.text


@pytest.mark.parametrize("name", ["Old Nagant", "Nagant"])
def test_a_links_gun_keeps_its_marks_and_notes_beside_a_readers_gun_of_its_id(name):
    author, reader = with_an_estimated_gun("attack=4"), Player()
    import_guns(reader, f"{HEADER}Nagant,1d8,20,6,2,3,sf,$30\n")
    rename_gun(reader, "Nagant", name)
    own, fields = reader.fight.armoury, framed(author)
    assert own.keys() == author.fight.armoury.keys()
    for pairs in fields, {"weapon": "nagant", "attack": "4", "guns": fields["guns"]}:
        reader.go(link.encode(pairs.items()))
        assert seen(reader)[1:] == seen(author)[1:]
        assert reader.saved.fight.armoury == own
    reader.press("Keep this gun")
    first, kept = reader.saved.fight.armoury.values()
    assert (first, kept.notes) == (own["nagant"], (("price", "$9"),)) and kept.house
    assert not reader.has("Keep this gun in my armoury")


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("changes", [{}, {"capacity": 9}])
def test_an_own_gun_that_its_owner_has_named_keeps_its_marks_and_notes(changes, is_listed):
    author = with_an_estimated_gun("attack=4")
    author.enter(name="Betsy", **changes)
    before = seen(author)
    author.press("Share")
    assert seen(Player(author.text("copy-text").partition("#")[2])) == before
    author.press("Wiki frame")
    author.fill("List your", is_listed)
    author.press("Close")
    assert seen(embed(link.encode(framed(author).items()))) == before
    author.press("Roll", "Undo", "Fight", "What if")
    assert seen(author)[2] == before[2]


def test_a_frame_has_the_range_that_its_author_set_and_can_lock_the_spares():
    player = Player("range=60&hp=90&flee=30&spares=6")
    player.roll(1)
    player.press("Share", "Wiki frame")
    player.fill("Spare", True)
    player.press("Close")
    assert {"range": "60", "spares": "6", "lock": "spares"}.items() <= framed(player).items()


def test_a_shot_that_cannot_be_shared_names_the_box_to_mend():
    player = Player("damage_bonus=x")
    player.press("Share")
    assert "no shot to share yet. Damage bonus: " in player.text("share-link")


def test_a_gun_that_only_foes_carry_is_in_no_handout_or_frame_until_it_is_ticked():
    player = Player()
    import_guns(player, f"{HEADER}Nagant,1d8,20,6,2,3,sf,$30\nDeath ray,9d6,20,6,2,3,sf,\n")
    player.press("Fight", "Add")
    player.add("Alien", Weapon="Death ray")
    player.press("Close", "Share", "Wiki frame")
    player.fill("List your", True)
    for names in ["Nagant"], ["Death ray", "Nagant"]:
        player.press("Handout")
        assert [
            name for name in ("Death ray", "Nagant") if name in player.text("copy-text")
        ] == names
        player.press("Close")
        reader = embed(link.encode(framed(player).items()))
        assert [gun.name for gun in armoury.by_name(reader.fight)] == names
        player.press("Share")
        player.fill("Also send Death ray", True)


def test_a_card_needs_no_target():
    player = Player("weapon=uzi")
    player.press("Fight", "Start fight", "End fight", "End the fight", "Share", "Weapon card")
    assert "To hit, by range" in player.text("share-card")


def test_a_link_with_a_standard_action_is_pinned_as_its_one_attack():
    address = Player("attack=8/3&action=standard").frame["address"]
    assert read_pin(address, 1, "d20").attack == (8,)


def test_a_locked_list_keeps_all_its_targets():
    player = embed("weapon=uzi&mode=tf&targets=3&range=10/20/30&lock=range")
    player.enter(mode="b5")
    assert "would change Range" in player.text("messages")
    assert (player.address["mode"], player.address["range"]) == ("tf", "10/20/30")
