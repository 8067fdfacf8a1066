"""A forecast plays the same game as the board, and as exact arithmetic."""

import random
from fractions import Fraction
from functools import cache

import pytest

from firearms_core import forecast, odds
from firearms_core.combat import Combat, Side, movement, new_creature, places
from firearms_core.forecasting import quick_moves
from tests.core.board_fights import ENCOUNTERS, disagreements, foe, party


@pytest.mark.slow
@pytest.mark.parametrize("encounter", ENCOUNTERS)
def test_the_figures_agree_with_fights_played_on_the_board(encounter):
    errors = disagreements(encounter(), fights=600)
    assert max(errors.values()) < 4, errors


def test_a_duel_agrees_with_its_exact_solution():
    ada = {"attack": 5, "weapon": "glock-17", "mode": "df"}
    hound = {"attack": 4, "plain": "1d8+2"}
    blows = odds(**ada, ac=14, range=5).targets[0].damage, odds(**hound, ac=13).targets[0].damage
    chances = [{n: Fraction(w, die.denominator()) for n, w in die.items()} for die in blows]

    @cache
    def p_win(own, other):
        """Gives the chance if Ada has the turn, and if the hound has."""
        hits = sum(
            p * (p_win(own, other - n)[1] if n < other else 1) for n, p in chances[0].items() if n
        )
        bitten = sum(p * p_win(own - n, other)[0] for n, p in chances[1].items() if 0 < n < own)
        first = (hits + chances[0][0] * bitten) / (1 - chances[0][0] * chances[1][0])
        return first, bitten + chances[1][0] * first

    # Ada has the higher bonus by 2, and so wins a tie.
    p_first = Fraction(sum(a + 2 >= b for a in range(20) for b in range(20)), 400)
    exact = p_first * p_win(12, 22)[0] + (1 - p_first) * p_win(12, 22)[1]
    duel = [
        party("Ada", hp=12, ac=13, initiative=2, **ada),
        foe("Hound", hp=22, ac=14, place=5, **hound),
    ]
    figures = forecast(duel, reload_turns=0, fights=40_000)
    assert 0.5 < exact < 0.9
    assert figures.p_win == pytest.approx(float(exact), abs=figures.margin * 1.5)


def test_the_quick_loop_moves_as_the_board_does():
    dice, empty = random.Random(0), Combat("d20")
    for _ in range(200):
        spots = [dice.randint(-60, 60) for _ in range(3)]
        creatures = {
            number: new_creature(empty, "", Side.FOES).changed(place=place)
            for number, place in enumerate(spots, 1)
        }
        combat = places.with_range(Combat("d20", creatures=creatures), 1, 3, typed := 200)
        combat = places.with_range(combat, 1, 2, dice.choice([None, dice.randint(0, 150)]))
        distance, most, stop_at = places.range_between(combat, 1, 2), dice.randint(1, 80), 5
        if distance > stop_at:
            moved = movement.approaching(combat, 1, 2, most, stop_at)
            place, left = quick_moves.approach(spots[0], spots[1], distance, most, stop_at)
            assert place == moved.creatures[1].in_fight.place
            assert left == places.range_between(moved, 1, 2)
            third = quick_moves.typed_range(typed, spots[0], place, spots[2])
            assert third == places.range_between(moved, 1, 3)
