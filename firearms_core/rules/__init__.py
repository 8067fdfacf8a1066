"""The rule sets. Each module here defines one subclass of `Scenario`, and is found by itself."""

import importlib
import pkgutil

from ..scenario import Scenario

DEFAULT_RULES = "d20"

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

RULE_SETS: dict[str, type[Scenario]] = {
    rule_set.rules: rule_set
    for rule_set in sorted(Scenario.__subclasses__(), key=lambda each: each.rules)
}
