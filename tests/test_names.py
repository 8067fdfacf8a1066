"""One name means one thing."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("firearms_core", "web/firearms_page", "web/site_build")


def type_names(module):
    """Yields each class and type alias, without the underscore of a private one."""
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            yield node.name.lstrip("_")
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            name = getattr(target, "id", "").lstrip("_")
            if name[:1].isupper() and not name.isupper():
                yield name


def test_no_class_or_type_alias_shares_its_name_with_another():
    homes = defaultdict(list)
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            for name in type_names(ast.parse(path.read_text(encoding="utf-8"))):
                homes[name].append(path.relative_to(ROOT).as_posix())
    assert {"Scenario", "Armoury", "Session"} <= homes.keys()
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
