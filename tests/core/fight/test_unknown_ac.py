import random
from dataclasses import replace

import pytest

import firearms_core
from firearms_core import InputError
from firearms_core.advice import best_by_ac
from firearms_core.campaigns import Campaign, SavedState
from firearms_core.engine import RandomDice, finish
from firearms_core.errors import UnreadableSave
from firearms_core.fight import (
    RollRecord,
    amending,
    autoplay,
    conditions,
    firing,
    learning,
    turn_passing,
    write,
)
from firearms_core.forecasting import Matchup
from firearms_core.form import open_link
from firearms_core.reading import link, read_scenario
from firearms_core.saves import Saver, loads
from firearms_core.scenario import OddsRanges
from firearms_core.schema import UnknownAC

SHOTS = [
    "attack=9/4&mode=tf&threat=18",
    "weapon=uzi&mode=b5&attack=6&cover=4",
    "attack=5&concealment=50&target_effects=Shield: %2B4 AC",
    "rules=eldritch&attack=3",
    "rules=suppress&attack=2",
]


def opened(fragment):
    editing, _ = open_link(link.decode(fragment))
    assert not editing.form.drafts
    return editing.fight


def learnt(fight):
    return learning.own_ac(fight, fight.creatures[2])


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("?", "?"),
        (" Unknown", "?"),
        ("AC ??", "?"),
        ("15 to 17", "15-17"),
        ("15–17", "15-17"),
        ("15 or more", "15-?"),
        ("?-17", "?-17"),
        ("14/?", "14/?"),
    ],
)
def test_what_is_known_of_an_ac_is_read_as_people_write_it(typed, written):
    assert read_scenario({"ac": typed}).text("ac") == written


def test_the_odds_are_those_at_each_ac_and_no_single_figure():
    odds = firearms_core.odds(attack=5, ac="?")
    assert list(odds.by_ac) == list(range(7, 27))
    assert odds.as_dict()["by_ac"]["15"] == firearms_core.odds(attack=5, ac=15).as_dict()
    with pytest.raises(InputError, match="unknown"):
        _ = odds.targets[0].p_hit
    for call in firearms_core.compare, firearms_core.best_plan:
        with pytest.raises(InputError, match="unknown"):
            call(ac="?", hp=9)


def test_a_roll_with_nobody_to_ask_leaves_the_hit_open():
    rolled = firearms_core.roll(seed=0, attack=5, ac="?").as_dict()
    (shot,) = rolled["shots"]
    assert (shot["hit"], shot["up_to_ac"]) == (None, [{"ac": shot["natural"] + 5, "bullets": 1}])
    assert rolled["targets"] == [{"hit": None, "damage": None}]


@pytest.mark.parametrize("fragment", SHOTS)
def test_a_truthful_game_master_gives_the_known_roll_and_teaches_the_truth(fragment):
    for seed in range(6):
        ac = 8 + 3 * seed
        known, unknown = opened(f"{fragment}&ac={ac}&hp=999"), opened(f"{fragment}&ac=?&hp=999")
        dice, same = RandomDice(random.Random(seed)), RandomDice(random.Random(seed))
        guarded = ac + 4 * ("Shield" in fragment)
        for _ in range(5):
            known, unknown = write(known, "loaded", "6"), write(unknown, "loaded", "6")
            known, unknown = firing.begin(known, dice), firing.begin(unknown, same)
            if known.answers is not None:
                known = firing.choose(known, firing.question(known).choices[0][0], dice)
            while asked := firing.question(unknown):
                if asked.total is None:
                    unknown = firing.choose(unknown, asked.choices[0][0], same)
                    continue
                spans = {said: list(map(int, said.split(":")[1:])) for said, _ in asked.choices}
                (true,) = (said for said, (low, high) in spans.items() if low <= guarded <= high)
                unknown = firing.choose(unknown, true, same)
            assert unknown.creatures[2].hp == known.creatures[2].hp
            assert learnt(unknown).least <= ac <= learnt(unknown).most
            if known.shooter.weapon.conditions:
                break
        assert not learnt(unknown).is_blank or "concealment" in fragment


@pytest.mark.parametrize(
    ("fragment", "entered"), [("", ["1"]), ("", ["20", "1", "7"]), ("concealment=20", ["14"])]
)
def test_naturals_and_a_miss_through_concealment_teach_nothing(fragment, entered):
    fight = firing.begin(opened(f"ac=?&{fragment}"), None)
    for text in entered:
        fight = firing.enter_dice(fight, text)
    if asked := firing.question(fight):
        assert fragment
        fight = firing.choose(fight, asked.choices[0][0], None)
    assert (fight.answers, learnt(fight)) == (None, UnknownAC())


def test_a_flat_footed_foe_may_be_hit_below_its_ac_which_stays_as_it_was():
    fight = conditions.by_rule(opened("ac=15-17"), 2, "unaware")
    fight = firing.choose(firing.enter_dice(firing.begin(fight, None), "12"), "says:0:12", None)
    assert learnt(firing.enter_dice(fight, "7")) == UnknownAC(15, 17)


@pytest.mark.parametrize("fragment", SHOTS)
def test_an_amended_roll_keeps_its_d20s_and_amending_it_back_restores_it(fragment):
    def finished(fight):
        while asked := firing.question(fight):
            fight = firing.choose(fight, asked.choices[0][0], dice)
        return fight

    before = opened(
        f"{fragment}&hp=999&jams=no" if "eldritch" in fragment else f"{fragment}&hp=999"
    )
    for seed in range(8):
        dice = RandomDice(random.Random(seed))
        rolled = finished(firing.begin(before, dice))
        first = amending.LastRoll.between(before, rolled)
        raised = finished(first.amended(first.with_bonus(5, None), dice))
        second = amending.LastRoll.between(before, raised)
        assert second.played.totals == [total + 5 for total in first.played.totals]
        back = finished(second.amended(second.with_bonus(-5, None), None))
        assert (back.creatures, back.log) == (rolled.creatures, rolled.log)


@pytest.mark.parametrize("fragment", SHOTS)
def test_the_ranges_span_the_odds_at_every_ac(fragment):
    fields = dict(link.decode(f"{fragment}&hp=9"))
    ranges = OddsRanges(read_scenario(fields | {"ac": "3-30"}))
    finish(ranges.fill_in())
    every = [firearms_core.odds(**fields, ac=ac).targets[0] for ac in range(3, 31)]
    for name, span in ranges.targets[0].items():
        values = [getattr(odds, name) for odds in every]
        assert (span.low.value, span.high.value) == (min(values), max(values))


def test_the_best_way_of_each_stretch_is_as_good_as_any_at_each_of_its_acs():
    best = finish(best_by_ac(read_scenario({"attack": 4, "ac": "5-30"})))
    assert len(best.stretches) > 1
    covered = [(ac, s) for s in best.stretches for ac in range(s.ac.least, s.ac.most + 1)]
    assert [ac for ac, _ in covered] == list(range(5, 31))
    for ac, stretch in covered:
        rows = firearms_core.compare(attack=4, ac=ac).options
        ranks = {row.option.label: row.figures["mean_damage"].rank for row in rows}
        assert ranks[stretch.way.option.label] == max(ranks.values())


@pytest.mark.parametrize(
    "damage",
    [
        lambda fight: fight.changing(2, damage_taken=-1),
        lambda fight: replace(fight, amendment=RollRecord()),
        lambda fight: replace(fight, record=RollRecord(to_hit={1: 101})),
        lambda fight: replace(fight, record=RollRecord(dealt=-1)),
        lambda fight: replace(fight, answers=((12,), "says:x")),
    ],
)
def test_a_save_whose_roll_or_tally_is_damaged_is_refused(damage):
    def saved(fight):
        return Saver().dumps(SavedState({"d20": Campaign(fight)}))

    assert loads(saved(opened("ac=?"))).fight == opened("ac=?")
    with pytest.raises(UnreadableSave):
        loads(saved(damage(opened("ac=?"))))


def test_the_forecast_and_the_tactics_name_whose_ac_they_lack():
    dice = RandomDice(random.Random(0))
    fight = opened("ac=?&hp=9").changing(1, hp=9, max_hp=9, initiative_bonus=50)
    with pytest.raises(InputError, match="for Foe, a forecast needs the AC"):
        Matchup(fight).at_the_start()
    with pytest.raises(InputError, match="the AC of Foe"):
        autoplay.play_turn(turn_passing.start_fight(fight, dice), dice)
