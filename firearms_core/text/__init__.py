"""Figures and lists are put into words, and typed text is made plain enough to parse."""

from .normalise import MAX_CHARACTERS, as_text, folded, plain, suggestion
from .phrases import (
    as_printed,
    counted,
    exactly,
    hundredths,
    listed,
    percent,
    percent_between,
    quoted,
    signed,
    tenths,
)

__all__ = [
    "MAX_CHARACTERS",
    "as_printed",
    "as_text",
    "counted",
    "exactly",
    "folded",
    "hundredths",
    "listed",
    "percent",
    "percent_between",
    "plain",
    "quoted",
    "signed",
    "suggestion",
    "tenths",
]
