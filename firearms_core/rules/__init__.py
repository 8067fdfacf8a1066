"""Each rule set is a module here with a table of guns beside it. None needs to be registered."""

import importlib
import pkgutil
from importlib.resources import files

from ..scenario import Scenario
from ..schema import read_table

DEFAULT_RULES = "d20"


def _load(name: str) -> type[Scenario]:
    module = importlib.import_module(f"{__name__}.{name}")
    (rule_set,) = (
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Scenario)
        if value.__module__ == module.__name__
    )
    table = (files(__name__) / f"{name}.csv").read_text(encoding="utf-8")
    rule_set.gun_types = read_table(table, rule_set.house_figures)
    return rule_set


RULE_SETS: dict[str, type[Scenario]] = {
    rule_set.rules: rule_set
    for rule_set in map(_load, sorted(module.name for module in pkgutil.iter_modules(__path__)))
}

__all__ = ["DEFAULT_RULES", "RULE_SETS"]
