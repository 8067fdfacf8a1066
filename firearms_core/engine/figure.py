"""A figure is a chance or a mean whose printed digits may be known before its exact value is."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial

from ..text import as_printed, hundredths, percent, percent_between
from .slices import Task, Work, finish

Style = Callable[[Fraction], str]


class Figure:
    """A figure lies from `low` to `high`, and everything between them prints as `text`."""

    def __init__(self, value: Fraction, style: Style = percent) -> None:
        self.low = self.high = value
        self.text = style(value)
        self._exact: Task[Fraction] | None = None

    @classmethod
    def between(
        cls,
        low: Fraction,
        high: Fraction,
        exact: Callable[[], Work[Fraction]],
        style: Style = percent,
    ) -> Work["Figure"]:
        """It gives way to `exact` at once if the bounds leave a printed digit in doubt."""
        if not _print_alike(low, high, style):
            return cls((yield from exact()), style)
        figure = cls(low, style)
        figure.high, figure._exact = high, Task(exact)
        return figure

    @classmethod
    def total(cls, parts: Sequence["Figure"], style: Style = hundredths) -> Work["Figure"]:
        low = sum((part.low for part in parts), Fraction(0))
        high = sum((part.high for part in parts), Fraction(0))
        return cls.between(low, high, partial(_exact_total, parts), style)

    def __repr__(self) -> str:
        return f"<Figure {self.text}>"

    @property
    def known(self) -> Fraction | None:
        """This is the exact value, if that has been worked out."""
        return self.low if self.low == self.high else None

    @property
    def value(self) -> Fraction:
        """The exact value is worked out, however long it takes."""
        return finish(self.work_out())

    @property
    def rank(self) -> tuple[Decimal, int]:
        """It puts figures in order. Those that print alike are a tie."""
        return as_printed(self.text)

    def work_out(self) -> Work[Fraction]:
        if self._exact and self.known is None:
            self.low = self.high = yield from self._exact.result()
        return self.low


def _print_alike(low: Fraction, high: Fraction, style: Style) -> bool:
    if low == high:
        return True
    if style is not percent:
        return style(low) == style(high)
    bounds = low.numerator * high.denominator, high.numerator * low.denominator
    return percent_between(*bounds, low.denominator * high.denominator) is not None


def _exact_total(parts: Sequence[Figure]) -> Work[Fraction]:
    total = Fraction(0)
    for part in parts:
        total += yield from part.work_out()
    return total
