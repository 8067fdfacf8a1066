"""Paragraphs, tables and histograms are laid out in plain text."""

import json
import sys
import textwrap
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from tabulate import tabulate

from ..engine import Tally
from ..text import percent

WIDTH = 80
MAX_BARS = 16
BAR_WIDTH = 40
TAIL = Fraction(1, 200)
"""The highest totals share one bar if their chance together is below this."""


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(rows: Sequence[Sequence[str]], left: Collection[int] = (0,)) -> str:
    """Columns are set to the right, except those in `left`."""
    sides = ["left" if column in left else "right" for column in range(len(rows[0]) if rows else 0)]
    return tabulate(
        rows, tablefmt="plain", colalign=sides, disable_numparse=True, preserve_whitespace=True
    )


def joined(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def remark(text: str) -> None:
    """A remark goes to standard error, so that what is piped on stays clean."""
    print(f"firearms: {text}", file=sys.stderr)


def as_json(data: object) -> str:
    return json.dumps(data, indent=2)


def histogram(tally: Tally) -> str:
    weights = tally.weights
    spans = list(_spans(weights, tally.denominator))
    shares = [sum(weights[low : high + 1]) for low, high in spans]
    rows, left = [("Damage", "Chance", "At least", "")], tally.denominator
    for (low, high), share in zip(spans, shares, strict=True):
        rows.append(
            (
                str(low) if low == high else f"{low}-{high}",
                percent(Fraction(share, tally.denominator)),
                percent(Fraction(left, tally.denominator)),
                "#" * round(Fraction(share * BAR_WIDTH, max(shares))),
            )
        )
        left -= share
    return table(rows, left=(3,))


def _spans(weights: Sequence[int], denominator: int) -> Iterator[tuple[int, int]]:
    """No damage has a bar to itself. Bars of one width follow, and then any thin tail."""
    if weights[0]:
        yield 0, 0
    totals = [total for total, weight in enumerate(weights) if weight and total]
    if not totals:
        return
    lowest, highest = totals[0], totals[-1]
    last = highest
    if highest - lowest >= MAX_BARS:
        bulk = (denominator - weights[0]) * (1 - TAIL)
        so_far = accumulate(weights[total] for total in totals)
        last = next(total for total, weight in zip(totals, so_far, strict=True) if weight >= bulk)
    step = (last - lowest) // MAX_BARS + 1
    for low in range(lowest, last + 1, step):
        yield low, min(low + step - 1, highest)
    if low + step <= highest:
        yield low + step, highest
