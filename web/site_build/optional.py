"""The page fetches these Python packages only when a control needs them."""

from typing import NamedTuple


class OptionalBundle(NamedTuple):
    packages: tuple[str, ...]
    """These packages ship in the bundle, and are named as they are imported."""
    imported_by_name: tuple[str, ...] = ()
    """These patterns match modules that no import statement shows."""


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
