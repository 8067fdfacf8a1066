"""The risk is charted against the number of one kind of foe."""

from collections.abc import Callable

from firearms_core.engine import Work

from .runs import FIRST, ROUGH, Run

BARS = 7
"""With this many bars, each is wide enough to tap on a phone."""


def charted(usual: int, count: int, most: int) -> list[int]:
    """The bars stay put while the count is among them, so that none moves from under a finger."""

    def around(middle: int) -> list[int]:
        step = max(1, middle // BARS)
        above = min(BARS // 2, (most - middle) // step)
        first = max(1, middle - (BARS - 1 - above) * step)
        return list(range(first, most + 1, step)[:BARS])

    return around(usual) if count in (0, *around(usual)) else around(min(count, most))


def nearest_count(run_at: Callable[[int], Run], risk: float, most: int) -> Work[int | None]:
    """It doubles the count until that is too risky, and then halves the gap."""

    def over(count: int, stage: int = FIRST) -> Work[float | None]:
        if (figures := (yield from run_at(count).reach(stage))) is None:
            return None
        by = figures.p_new_down - risk
        is_close = stage == FIRST and abs(by) < 2 * figures.margin
        return (yield from over(count, ROUGH)) if is_close else by

    low, high = 0, 1
    while (by := (yield from over(high))) is not None and by < 0 and high < most:
        low, high = high, min(2 * high, most)
    if by is None or by < 0:
        return None if by is None else most
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if ((yield from over(middle)) or 0) < 0 else (low, middle)
    # With none of the only kind of foe, there is no fight.
    under = yield from over(low, ROUGH)
    above = yield from over(high, ROUGH)
    return low if under is not None and abs(under) <= abs(above or 0) else high
