"""What a forecast takes, refuses and gives, and how it is sliced."""

import random
from dataclasses import replace

import pytest

from firearms_core import InputError, forecast
from firearms_core.combat import Side
from firearms_core.creature_lists import read_creatures
from firearms_core.engine import RandomDice, finish
from firearms_core.fight import hit_points, turn_passing
from firearms_core.forecasting import Forecaster, Matchup, cues, examples, wording
from firearms_core.forecasting.reading import read_matchup
from firearms_core.rules import RULE_SETS
from firearms_core.scenario import Ends
from firearms_core.tactics import playbook
from firearms_core.weapon_lists import read_list
from tests.core.board_fights import foe, party
from tests.core.support import with_effect

JACK = party("Jack", hp=20, ac=15, weapon="glock-17", attack="+8/+3", spares=4, loaded=6)
DOC = party("Doc", hp=9, ac=12, weapon="mossberg", attack=2)
HOUNDS = foe("Hound", number=3, hp=13, ac=14, plain="1d6+3", attack=3, place="90 ft")
FIGHT = [JACK, DOC, HOUNDS]


def figures(matchup, fights=500):
    return finish(Forecaster(matchup).figures(fights))


def test_the_figures_add_up():
    found = forecast(FIGHT, fights=400).as_dict()
    assert [each["name"] for each in found["creatures"]] == [
        "Jack", "Doc", "Hound 1", "Hound 2", "Hound 3",
    ]  # fmt: skip
    assert found["margin"] == 0.049 and len(found["p_over_by_round"]) == 30
    assert found["p_win"] + found["p_loss"] + found["p_undecided"] == pytest.approx(1)
    none, one, both = found["p_down_count"]
    assert (both, 1 - none) == pytest.approx((found["p_loss"], found["p_any_down"]))
    assert one + 2 * both == pytest.approx(sum(c["p_down"] for c in found["creatures"][:2]))


def test_the_seed_alone_decides_the_figures(monkeypatch):
    first = forecast(FIGHT, fights=300, seed=3)
    assert forecast(FIGHT, fights=300, seed=4) != first
    playbook.latest.clear()
    monkeypatch.setattr(cues, "MOST_REMEMBERED", 300)
    assert forecast(FIGHT, fights=300, seed=3) == first


def test_work_that_is_dropped_and_sharpened_gives_the_same_figures():
    matchup = read_matchup(FIGHT, {})
    forecaster, other = Forecaster(matchup), Forecaster(replace(matchup, focus=frozenset(Side)))
    for _ in range(20):
        next(forecaster.figures(500))
        next(other.figures(500))
    for fights in (500, 2000, 4000):
        assert finish(forecaster.figures(fights)) == figures(matchup, fights)


def test_one_more_foe_makes_no_new_posture():
    figures(read_matchup(FIGHT, {}), 2000)
    (book,) = playbook.latest
    known = len(book._postures)
    figures(read_matchup([JACK, DOC, HOUNDS | {"number": 4}], {}))
    assert playbook.latest == [book] and len(book._postures) == known


@pytest.mark.parametrize(
    ("creatures", "keywords", "field", "words"),
    [
        ([JACK | {"hp": None}, HOUNDS], {}, "hp", "for Jack, a forecast needs hit points"),
        ([JACK, HOUNDS | {"ac": "high"}], {}, "ac", "for Hound, "),
        ([JACK, HOUNDS | {"ac": "?"}], {}, "ac", "for Hound"),
        ([JACK, HOUNDS | {"name": None}], {}, "name", "for creature 2, "),
        ([JACK, HOUNDS | {"side": "them"}], {}, "side", "for Hound, "),
        ([JACK | {"mode": "b50"}, HOUNDS], {}, "mode", "for Jack, this gun has no"),
        ([JACK | {"loaded": 99}, HOUNDS], {}, "loaded", "for Jack, 99 will not fit"),
        ([JACK | {"sapres": 3}, HOUNDS], {}, "sapres", "spares"),
        ([JACK | {"range": 3}, HOUNDS], {}, "range", "Give a place"),
        ([JACK | {"critical": "none"}, HOUNDS], {}, "critical", "the same for everyone"),
        ([JACK, HOUNDS | {"number": 200}], {}, "creatures", "holds 200"),
        ([JACK, DOC], {}, "side", "none of the foes"),
        ("Jack", {}, "creatures", "give a list"),
        (FIGHT, {"fights": 99}, "fights", "100 to 1,000,000"),
        (FIGHT, {"focus": "all"}, "focus", "both"),
        (FIGHT, {"surprise": "both"}, "surprise", "party"),
        (FIGHT, {"seed": "x"}, "seed", "whole number"),
        (FIGHT, {"ac": 3}, "ac", "belongs to a creature"),
    ],
)
def test_bad_input_is_refused_by_creature_and_field(creatures, keywords, field, words):
    with pytest.raises(InputError) as refusal:
        forecast(creatures, **keywords)
    assert refusal.value.field == field and words in refusal.value.reason


def test_two_hundred_creatures_fight():
    found = forecast([DOC | {"number": 80}, HOUNDS | {"number": 120}], fights=100)
    assert len(found.creatures) == 200 and len(found.p_down_count) == 81
    assert found.p_win + found.p_loss == 1


def test_a_fight_that_nobody_can_win_is_undecided():
    rooted = {"hp": 5, "plain": "1d4", "speed": 0}
    found = forecast([party("A", **rooted), foe("B", **rooted)], fights=100)
    assert (found.p_undecided, found.mean_rounds, found.p_over_by_round[-1]) == (1, 30, 0)
    assert "In over 97% it is undecided after 30 rounds." in wording.summary(found)


def test_neutrals_and_those_that_flee_take_no_part():
    others = [DOC | {"side": "neutral"}, HOUNDS | {"number": 1, "flee": 30, "place": 5}]
    alone, watched = forecast(FIGHT, fights=200), forecast(FIGHT + others, fights=200)
    assert watched.creatures[:5] == alone.creatures
    assert [(c.p_down, c.mean_hp) for c in watched.creatures[5:]] == [(0, 9), (0, 13)]


def test_own_guns_and_house_rules_count():
    (gun,) = read_list(
        RULE_SETS["d20"], "name,damage,range,capacity,recoil,pen,modes\nCannon,9d10,90,1,0,0,sf"
    ).models
    fight = [DOC | {"weapon": "Cannon"}, HOUNDS]
    slow, free = (
        forecast(fight, armoury={gun.id: gun}, reload_turns=n, fights=500) for n in (3, 0)
    )
    assert free.p_win > slow.p_win + 0.1


def test_a_dry_gun_is_counted_and_death_needs_a_threshold():
    dry = party("Flo", hp=500, weapon="colt-detective", loaded=2, spares=1, jams=False)
    flo, _ = forecast([dry, foe("Ogre", hp=99, plain="1")], rules="eldritch", fights=100).creatures
    assert (flo.p_dry, flo.mean_bullets) == (1, 3) and "p_dead" not in flo.as_dict()


def test_the_order_of_a_lists_weapons_does_not_matter():
    def with_weapons(attacks):
        rows = f"name,side,hp,ac,attack,place\nFlo,party,14,12,{attacks},0\n"
        rows += "Dog,foes,20,12,bite +2 melee (1d6),100"
        listing = read_creatures(RULE_SETS["eldritch"], rows)
        assert len(listing.creatures[0].guns) == 2
        return forecast(listing, fights=300)

    pistol, rifle = "Colt M1911A1 +3 ranged (1d6)", "Springfield +3 ranged (1d10)"
    assert with_weapons(f"{pistol} or {rifle}") == with_weapons(f"{rifle} or {pistol}")


def test_in_mid_fight_the_fallen_stay_down():
    fight = turn_passing.start_fight(read_matchup(FIGHT, {}).combat, RandomDice(random.Random(0)))
    found = figures(Matchup(hit_points.damage(fight, [2, 3], 30)))
    assert found.p_any_down == 1 and found.creatures[1].p_dead == 1
    assert found.p_new_down == found.p_loss == found.p_down_count[2] < 1
    assert wording.risk(found).startswith("Jack drops in ")


def test_an_effect_that_a_save_ends_lasts_about_two_turns():
    rooted = party("Ada", hp=5, plain="50", attack=50, speed=0, initiative=50)
    fight = read_matchup(
        [rooted, foe("Post", hp=5, plain="1", reach=0, speed=0, place=5)], {}
    ).combat
    cursed = with_effect(fight, 1, "Curse: -100 to hit")
    (curse,) = cursed.creatures[1].in_fight.effects
    cursed = cursed.changing(1, effects=(replace(curse, ends=Ends.WHEN_SAVED),))
    # Only a natural 20 hits until a save of 55%, and then all but a natural 1.
    exact = (1 + 0.95 * 0.55 / 0.95) / (1 - 0.95 * 0.45)
    assert figures(Matchup(cursed), 4000).mean_rounds == pytest.approx(exact, abs=0.08)


@pytest.mark.parametrize(
    ("fights", "shares", "texts"),
    [
        (100, (0, 0.02, 0.5, 1), ["<3%", "<3%", "50%", ">97%"]),
        (10_000, (0, 0.004, 0.0098, 0.4449, 0.999), ["<1%", "<1%", "1%", "44%", ">99%"]),
        (1_000_000, (0, 0.0098, 1), ["<0.1%", "1.0%", ">99.9%"]),
    ],
)
def test_a_chance_has_no_more_digits_than_its_margin_allows(fights, shares, texts):
    sample = replace(forecast(FIGHT, fights=100), fights=fights)
    assert [wording.chance(sample, share) for share in shares] == texts


def test_the_summary_names_who_is_at_risk_and_who_runs_dry():
    found = forecast(FIGHT, fights=100)
    jack, doc, *foes = found.creatures
    jack = replace(jack, p_down=0.1, mean_bullets=21.6, p_dry=0.04)
    found = replace(
        found, fights=10_000, p_new_down=0.5, p_loss=0.01, mean_rounds=5.6,
        creatures=(jack, replace(doc, p_down=0.4), *foes),
    )  # fmt: skip
    assert wording.summary(found) == (
        "Someone drops in 50% of fights, and the party falls in 1%. About 6 rounds. "
        "Doc is most at risk. Jack fires 22 bullets, and runs dry in 4%."
    )


def test_a_typical_fight_and_a_bad_one_are_told_turn_by_turn():
    typical, bad = finish(examples(read_matchup(FIGHT, {"surprise": "foes"})))
    assert typical[0] == "Surprise round" and "Round 1" in typical
    assert any(" closes in on " in line for line in bad)
    assert typical[-1].startswith("The party wins") and bad[-1].startswith("The party falls")
    assert (
        sum(" at Hound" in line and ("down at" in line or "dead at" in line) for line in typical)
        == 3
    )
