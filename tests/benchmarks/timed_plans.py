"""Runs inside the page's Python: times a plan, and the same by plain recursion."""

import gc
from contextlib import suppress
from functools import cache
from time import perf_counter

from firearms_core import InputError
from firearms_core.advice.planner import plan_best, read_problem
from firearms_core.engine import bullets, exact, finish, one_roll


def plain_recursion(problem):
    """For one d20 foe that stays put, with counted spares and a reload of one turn."""
    scenario, price = problem.scenario, problem.price / 100

    def attack(bonus, mode):
        plan = scenario.with_values({"attack": (bonus,), "mode": (mode,)}).plan
        tally = finish(exact.total_damage(plan.shots, 0))
        return plan.rounds, [(n, w / tally.denominator) for n, w in enumerate(tally.weights) if w]

    attacks = [[attack(bonus, mode) for mode in scenario.modes] for bonus in scenario.attack]

    @cache
    def score(turns, made, loaded, spares, hp):
        if not turns:
            return 0.0
        best = score(turns - 1, 0, loaded, spares, hp)
        if not made and (taken := min(spares, scenario.capacity - loaded)):
            best = max(best, score(turns - 1, 0, loaded + taken, spares - taken, hp))
        left, following = (turns, made + 1) if made + 1 < len(attacks) else (turns - 1, 0)
        for rounds, chances in attacks[made]:
            if rounds <= loaded:
                mean = sum(
                    p * 0.05 * min(n, hp)
                    + p
                    * (score(left, following, loaded - rounds, spares, hp - n) if n < hp else turns)
                    for n, p in chances
                )
                best = max(best, mean - price * rounds)
        return best

    return score(problem.turns, 0, scenario.loaded, problem.spares, scenario.hp[0])


def _start():
    bullets.bullet_cache.clear()
    one_roll.outcomes.cache_clear()
    gc.collect()
    return perf_counter()


def _since(start):
    return (perf_counter() - start) * 1000


def ours(fields):
    horizons, longest = [], 0
    start = _start()
    work = plan_best(read_problem(fields), lambda plan: horizons.append(_since(start)))
    while True:
        slice_start = perf_counter()
        try:
            next(work)
        except StopIteration as done:
            figures = {"score": done.value.score, "turns": done.value.turns}
            return {
                "ms": _since(start),
                "first": horizons[0],
                "last": horizons[-1],
                "slice": longest,
                **figures,
            }
        longest = max(longest, _since(slice_start))


def baseline(fields):
    start = _start()
    score = plain_recursion(read_problem(fields))
    return {"ms": _since(start), "score": score}


def refused(fields):
    start = _start()
    with suppress(InputError):
        read_problem(fields)
        raise AssertionError("it was accepted")
    return _since(start)
