"""The forecast on the page: its figures are the wheel's, and trying a change keeps nothing."""

from dataclasses import replace
from fractions import Fraction

import pytest

from firearms_core import forecast
from firearms_core.campaigns import SavedState, identified
from firearms_core.combat import Side
from firearms_core.engine import finish
from firearms_core.forecasting import Forecaster, Matchup, wording
from firearms_core.saves import Keeper
from firearms_page.forecast import fairness, glances, runs, subjects
from firearms_page.shell.events import Event
from firearms_page.shell.memory import MemoryStore
from tests.core.ambush import AMBUSH, on_the_board, prepared
from tests.core.board_fights import foe, party
from tests.page.player import Player, text_of
from tests.page.test_any_tap import Monkey, check_nothing_is_out_of_date, check_the_screen

FIGHTS = 200
BRAWL = [
    party("Ada", hp=30, ac=14, attack=6, weapon="glock-17", place=20, spares=30),
    party("Bo", hp=24, ac=14, attack=4, weapon="glock-17"),
    foe("Thug", number=2, hp=9, ac=12, attack=2, weapon="glock-17", place=60),
]


@pytest.fixture(autouse=True)
def enough_fights(few_fights, monkeypatch):
    monkeypatch.setattr(runs, "FIGHTS_AT", (20, 40, FIGHTS))


def playing(state):
    store = MemoryStore()
    store.text, parts = Keeper().write(identified(state, SavedState()))
    store.parts.update(parts)
    return Player("", store)


def at_the_encounter(creatures=BRAWL, rules="d20"):
    player = playing(prepared(creatures, rules))
    player.press("Campaigns", "Forecast of The ambush")
    return player


def at_the_board(player):
    player.look_at("forecast", "forecast-fold")
    player.press("Each character")
    return player


def changed(creatures, name, **fields):
    return [each | fields if each["name"] == name else each for each in creatures]


def said(creatures, **asked):
    return wording.summary(forecast(creatures, fights=FIGHTS, **asked))


def sentence(player):
    return player.text("forecast-sentence")


def test_an_encounter_has_the_wheels_figures_for_both_tactics():
    player = at_the_encounter(AMBUSH)
    spread, gang = (forecast(AMBUSH, fights=FIGHTS, focus=focus) for focus in (None, "foes"))
    assert sentence(player) == wording.summary(spread)
    assert player.text("risk-spread") == wording.chance(spread, spread.p_any_down)
    assert player.text("risk-gang") == wording.chance(gang, gang.p_any_down)
    assert player.text("forecast-margin") == wording.margin(spread)
    player.press("Foes gang up")
    assert sentence(player) == wording.summary(gang) != wording.summary(spread)
    assert " ".join(["Doc", *wording.row(gang, gang.party[3]).values()]) in player.text(
        "forecast-rows"
    )
    bars = [text_of(bar) for bar in player.element("forecast-spread").iter("li")]
    labels = zip(["None", "1", "2", "3", "All"], gang.p_down_count, strict=True)
    assert bars == [f"{label} {wording.chance(gang, share)}" for label, share in labels]


def test_the_list_shows_the_same_risk_whatever_was_worked_out_since():
    player = playing(prepared(AMBUSH))
    player.press("Campaigns")
    first = player.text("risk-1")
    figures = finish(Forecaster(Matchup(player.session.state.campaign.facing(1))).figures(40))
    assert first.endswith(f"Someone drops in about {glances.rough(figures.p_any_down)}")
    player.press("Forecast of", "Back to the campaign")
    assert player.text("risk-1") == first
    player.press("Edit The ambush")
    assert player.text("risk-1") == first


@pytest.mark.parametrize(("share", "text"), [(0, "<5%"), (0.03, "5%"), (0.52, "50%"), (1, ">95%")])
def test_a_glance_is_rounded_and_never_certain(share, text):
    assert glances.rough(share) == text


@pytest.mark.parametrize(
    ("label", "value", "name", "fields", "asked"),
    [
        ("Thug", 5, "Thug", {"number": 5}, {}),
        ("Nearest foe", 100, "Thug", {"place": 120}, {}),
        ("Foes' cover", "+4", "Thug", {"cover": 4}, {}),
        ("Surprised", "The foes", "", {}, {"surprise": "foes"}),
    ],
)
@pytest.mark.parametrize("is_prepared", [True, False])
def test_a_supposition_changes_nothing_until_kept_and_is_one_step(
    is_prepared, label, value, name, fields, asked
):
    player = at_the_encounter() if is_prepared else at_the_board(playing(on_the_board(BRAWL)))
    before, saved, usual = player.session.state.campaign, player.store.text, sentence(player)
    player.fill(label, value)
    supposed = said(changed(BRAWL, name, **fields), **asked)
    assert sentence(player) == supposed != usual
    assert player.session.state.campaign == before and player.store.text == saved
    player.press("Keep")
    assert sentence(player) == supposed and player.control("Keep").disabled
    assert player.saved.campaign == player.session.state.campaign != before
    player.press("Undo that")
    assert sentence(player) == usual and player.session.state.campaign == before


def test_what_is_supposed_of_the_party_counts_when_the_encounter_starts_so():
    player = at_the_encounter()
    encounters = player.session.state.campaign.encounters
    player.fill("Party's cover", "+4")
    player.fill("Surprised", "The party")
    covered = [each | {"cover": 4} if each["side"] == "party" else each for each in BRAWL]
    assert sentence(player) == said(covered, surprise="party")
    assert "cannot keep" in player.text("keeping") and player.control("Keep").disabled
    player.fill("Thug", 3)
    player.press("Start it so")
    assert player.fight.is_surprise_round and len(player.fight.creatures) == 5
    assert player.creature("Bo").in_fight.stats == {"cover": (4,)}
    assert player.session.state.campaign.encounters == encounters


def test_foes_on_both_sides_draw_away_from_the_party():
    player = at_the_encounter([*BRAWL, foe("Dog", hp=5, plain="1d6", place=-30)])
    assert player.control("Nearest foe").value == "30"
    player.fill("Nearest foe", "50 ft")
    player.press("Keep")
    kept = player.session.state.campaign.facing(1).creatures.values()
    assert [c.in_fight.place for c in kept] == [20, 0, 80, 80, Fraction(-50)]


def test_a_rested_party_is_only_supposed():
    state = prepared(BRAWL)
    hurt = state.campaign.with_fight(state.fight.changing(1, hp=3))
    player = playing(replace(state, campaigns={"ambush": hurt}))
    player.press("Campaigns", "Forecast of")
    assert sentence(player) == said(changed(BRAWL, "Ada", hp=3))
    player.press("Rested")
    assert sentence(player) == said(BRAWL)
    player.fill("Surprised", "The party")
    assert sentence(player) == said(BRAWL, surprise="party")
    assert player.creature("Ada").hp == 3


def test_make_it_fair_finds_the_number_whose_risk_is_nearest(monkeypatch):
    monkeypatch.setattr(runs, "FIGHTS_AT", (100, 200, 200))
    risks = {
        count: forecast(changed(BRAWL, "Thug", number=count), fights=200).p_any_down
        for count in range(1, 8)
    }
    player = at_the_encounter()
    for count, risk in risks.items():
        assert player.control(f"With {count}:").label.endswith(f" {glances.rough(risk)}")
    for points in 10, 75:
        player.fill("For a risk of", f"{points}%")
        player.press("Make it fair")
        best = min(risks, key=lambda count: abs(risks[count] - points / 100))
        assert player.control("Thug").value == str(best)
        assert player.text("fair-found").startswith(f"Thug × {best} comes nearest to {points}%")
    player.press("With 1:")
    assert player.control("Thug").value == "1" and not player.text("fair-found")


def test_the_bars_stay_put_and_within_the_room():
    assert fairness.charted(6, 9, 197) == fairness.charted(6, 3, 197) == [3, 4, 5, 6, 7, 8, 9]
    assert fairness.charted(1, 1, 3) == [1, 2, 3]
    for count in range(1, 198):
        assert count in fairness.charted(6, count, 197)


def test_the_board_is_forecast_from_the_present_moment_and_takes_reinforcements():
    player = playing(on_the_board(changed(BRAWL, "Thug", hp=30)))
    player.press("Start fight", "Play its turn", "Play its turn")
    player.look_at("forecast", "forecast-fold")
    figures = finish(Forecaster(Matchup(player.fight)).figures(FIGHTS))
    assert player.text("board-forecast") == wording.summary(figures)
    player.press("Each character")
    assert not player.has("Surprised")
    player.fill("Thug", 6)
    supposed = sentence(player)
    player.press("Keep")
    assert sentence(player) == supposed and len(player.fight.order) == len(player.fight.creatures)
    standing = [c for c in player.fight.creatures.values() if c.side is Side.FOES and c.hp > 0]
    assert len(standing) == 6


def test_the_board_plays_nothing_while_its_forecast_is_shut_or_out_of_view():
    for looked_at in "forecast", "forecast-fold":
        playing(on_the_board(BRAWL)).look_at(looked_at)
    assert not any(run.known() for run in runs._runs.values())


def test_figures_sharpen_and_are_withdrawn_as_soon_as_the_question_changes(monkeypatch):
    monkeypatch.setattr("firearms_page.dialogs._HEAD_START_SECONDS", 0)
    monkeypatch.setattr("firearms_page.painting.perf_counter", iter(range(10**9)).__next__)
    player = at_the_encounter()
    seen, frame = [], player.app.handle(player.control("Thug").event("12"))
    while frame["more"]:
        frame = player.app.carry_on()
        if "dialog" in frame["regions"]:
            seen.append(player.element("risk-spread").get("data-fights"))
    assert list(dict.fromkeys(seen)) == [None, "20", "40", "200"]


def test_a_forecast_that_was_interrupted_gives_the_same_figures():
    player = at_the_encounter()
    for count in "545":
        player.app.handle(player.control("Thug").event(count))
        for _ in range(4):
            player.app.carry_on()
    player.send(Event("refresh"))
    assert sentence(player) == said(changed(BRAWL, "Thug", number=5))


def test_the_tactics_and_two_logs_are_one_tap_away():
    player = at_the_encounter()
    assert wording.LEFT_OUT in player.text("forecast-tactics")
    player.look_at("typical-fight", "bad-fight")
    typical, bad = (
        player.text(name).partition("Round 1")[2] for name in ("typical-fight", "bad-fight")
    )
    assert "with nobody down." in typical and "nobody down" not in bad and "Thug 1 fires" in bad


def test_what_cannot_be_forecast_says_why_and_shows_no_figure():
    player = at_the_encounter()
    player.fill("Thug", "lots")
    assert player.control("Thug")["aria-invalid"] and "%" not in sentence(player)
    assert player.control("Keep").disabled
    player.fill("Thug", 0)
    assert "no fight" in player.text("no-forecast")
    player.fill("Thug", 200)
    assert "holds 200 creatures" in player.text("no-forecast")
    player.press("Reset")
    assert sentence(player) == said(BRAWL)
    plain = Player()
    plain.press("Fight")
    plain.look_at("forecast", "forecast-fold")
    assert "needs hit points" in plain.text("no-forecast")


def test_house_rules_show_an_encounters_risk_by_the_book_and_by_the_house():
    player = playing(prepared(AMBUSH))
    player.press("Campaigns", "House rules")
    player.enter(reload_turns=3)
    book, house = (forecast(AMBUSH, fights=FIGHTS, **rule) for rule in ({}, {"reload_turns": 3}))
    assert player.text("risk-by-the-book") == f"Book {glances.risk(book)}"
    assert player.text("risk-by-the-house") == f"House {glances.risk(house)}"
    assert book.p_any_down != house.p_any_down


def test_a_player_on_their_own_seat_never_sees_it():
    player = playing(prepared(BRAWL))
    player.do("take-character", "1")
    assert player.session.state.campaign.shows_own_character
    player.look_at("forecast", "forecast-fold")
    for dialog in "campaigns", "encounter:1", "house-rules", "forecast:1":
        player.do("dialog", dialog)
        assert "omeone drops" not in "".join(player.screen.values())
    assert not subjects._subjects


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_taps_breaks_the_dialog(seed, monkeypatch):
    monkeypatch.setattr(runs, "FIGHTS_AT", (2, 3, 4))
    monkeypatch.setattr("firearms_core.forecasting.diary.SAMPLE", 3)
    player = playing(on_the_board(BRAWL) if seed % 2 else prepared(BRAWL))
    if seed % 4 == 3:
        player.press("Start fight")
    monkey = Monkey(player, seed, links=[player.frame["address"]])
    for _ in range(40):
        if player.session.view.dialog != "forecast":
            player.do("dialog", f"forecast:{1 - seed % 2}")
        monkey.move()
        check_the_screen(player)
    check_nothing_is_out_of_date(player)
    assert player.saved.campaign == player.session.state.campaign
