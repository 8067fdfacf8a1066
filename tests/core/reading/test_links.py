"""Every scenario survives a link, and a damaged link keeps what is sound."""

from hypothesis import given
from hypothesis import strategies as st

from firearms_core.fight import armoury, new_fight, targeting
from firearms_core.form import Editing, open_link, pin, pinned
from firearms_core.reading import link
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS
from tests.core import moves
from tests.core.support import fields, house_ruled_scenarios, linked, refusal, scenarios

names = st.text(max_size=20) | st.sampled_from(["a&b=c#d%20+", "~~~~ __TOC__.", "100%"])
FIELD_NAMES = sorted({name for each in RULE_SETS.values() for name in each.fields})
HALF_A_GUN = "weapon=custom&damage=2d&increment=50&capacity=9&penetration=1&modes=sf"


def values(scenario):
    """One value for all targets is the same as that value for each."""
    found = {name: getattr(scenario, name) for name in scenario.live_fields}
    shared = [
        n for n, f in scenario.live_fields.items() if f.per_target and len(set(found[n])) == 1
    ]
    return found | {name: found[name][:1] for name in shared}


@given(scenarios | house_ruled_scenarios(), names)
def test_every_field_survives_a_link_and_the_fight_that_it_opens(typed, name):
    scenario = read_scenario(typed | {"name": name, "ammunition": name})
    fragment = link.fragment(scenario)
    assert values(read_scenario(fields(fragment))) == values(scenario)
    editing = linked(fragment)
    assert values(editing.next_shot()) == values(scenario)
    assert values(linked(editing.address()).next_shot()) == values(scenario)


def test_the_fields_that_change_no_single_action_survive_a_link_too():
    for text in ("rules=eldritch&concealable=yes&flee=30&demon=yes", "rules=suppress&speed=9"):
        assert fields(linked(text).address()).items() >= fields(text).items()


@given(st.sampled_from(list(RULE_SETS)), names)
def test_a_link_carries_an_own_gun_and_its_pins_to_a_device_without_it(rules, name):
    figures = {**list(RULE_SETS[rules].gun_types.values())[-1].figures, "name": f"Own {name}"}
    fight = armoury.save_gun(new_fight(rules), figures)
    (own,) = fight.armoury
    editing = pin(pin(Editing(fight)).typed({"weapon": own}))
    elsewhere = linked(editing.address())
    assert values(elsewhere.next_shot()) == values(editing.next_shot())
    assert list(map(values, pinned(elsewhere))) == list(map(values, pinned(editing)))


@given(
    st.sampled_from([*RULE_SETS, "?"]),
    st.lists(
        st.tuples(
            st.sampled_from([*FIELD_NAMES, "weapon", "pin", "rules", ""]),
            st.sampled_from([*moves.TEXTS, "custom", "tf"]) | st.text(max_size=5),
        ),
        max_size=6,
    ),
)
def test_any_link_opens_and_its_address_shows_the_same_again(rules, pairs):
    editing, _ = open_link([("rules", rules), *pairs])
    assert moves.look_at(linked(editing.address())) == moves.look_at(editing)


def test_a_damaged_link_names_the_wrong_field_and_keeps_the_rest():
    editing = linked("weapon=uzi&ac=fifteen&range=60")
    assert refusal(editing.next_shot).field == "ac"
    mended = editing.typed({"ac": "12"}).next_shot()
    assert (mended.name, mended.range, mended.ac) == ("Uzi", (60,), (12,))


def test_a_field_given_twice_is_refused():
    assert refusal(linked("ac=15&ac=12").next_shot).field == "ac"


def test_a_bad_pin_is_left_out_and_said_so():
    editing, left_out = open_link(link.decode("pin=weapon%3Dglok&pin=weapon%3Duzi"))
    assert [each.name for each in pinned(editing)] == ["Uzi"]
    assert "pin 1" in left_out[0]


def test_a_missing_figure_is_never_made_up():
    editing = linked(HALF_A_GUN)
    discarded = editing.discard("damage").discard("recoil")
    away_and_back = editing.typed({"weapon": "uzi"}).typed({"weapon": "custom"})
    other_shooter = editing.after(targeting.pick_shooter(editing.fight, 2))
    for later in (discarded, away_and_back, other_shooter.after(editing.fight)):
        written = fields(later.address())
        assert (written["damage"], written["recoil"], written["capacity"]) == ("", "", "9")
        assert refusal(later.next_shot).field == "damage"


def test_a_missing_figure_can_be_given_even_as_the_default_guns_own():
    mended = linked(HALF_A_GUN).typed({"damage": "2d6", "recoil": "3"})
    assert mended.next_shot().recoil == 3


def test_an_endless_link_is_refused_at_once():
    assert refusal(linked, "name=" + "x" * 30_000).field == "link"
