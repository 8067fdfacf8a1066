"""Timing odds in the page's own Python, for the benchmarks that need icepool as a baseline."""

from pathlib import Path

from tests.browser.driving import run_python

TIMED_ODDS = (Path(__file__).parent / "timed_odds.py").read_text(encoding="utf-8")


def evaluate(page, expression):
    """The value of an expression among the names of `timed_odds.py`."""
    return run_python(page, f"{TIMED_ODDS}\n{expression}")


def timed(page, arguments):
    return lambda: evaluate(page, f"milliseconds({arguments})")
