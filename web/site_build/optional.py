"""The Python packages that the page fetches only when a control needs them."""

from typing import NamedTuple


class OptionalBundle(NamedTuple):
    packages: tuple[str, ...]
    """Packages that ship here, by the names that they are imported under."""
    imported_by_name: tuple[str, ...] = ()
    """Patterns for modules that no import statement shows."""


OPTIONAL_BUNDLES = {
    "lists": OptionalBundle(
        packages=("chardet", "markdown_it", "mdurl"), imported_by_name=("encodings.*",)
    ),
    "workbooks": OptionalBundle(packages=("openpyxl", "et_xmlfile")),
    "tactics": OptionalBundle(
        packages=(
            "firearms_core.tactics",
            "firearms_core.forecasting",
            "firearms_core.fight.autoplay",
            "firearms_page.forecast.*",
        )
    ),
    "codes": OptionalBundle(packages=("segno",)),
}
