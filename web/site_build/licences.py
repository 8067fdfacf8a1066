"""One page has the licence notices of all that the site bundles."""

import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import htpy as h

from site_build import wheels
from site_build.paths import ROOT, WEB
from site_build.tools import BuildError

LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|notice|copying)[^/]*$", re.IGNORECASE)
TEXTS = WEB / "licences"
# Only Node and TypeScript use these dependencies of Pyodide.
NOT_BUNDLED = ("ws", "@types/emscripten")


@dataclass(frozen=True, order=True)
class Notice:
    name: str
    text: str


def page(*head: h.Node) -> str:
    own = Notice("This calculator", _read(ROOT / "LICENSE"))
    others = sorted({*_npm_notices(), *_wheel_notices(), *_interpreter_notices()})
    return str(
        h.html(lang="en")[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title["Licences"],
                head,
            ],
            h.body[
                h.main(".container")[
                    h.h1["Licences"],
                    h.p[
                        "The ",
                        h.a(href="./")["calculator"],
                        " includes the software below. The source of each is published under "
                        "that name and version on npm or PyPI, or by the project named. "
                        "Code that the calculator does not use has been left out of Pyodide "
                        "and of Python's library.",
                    ],
                    [_section(notice) for notice in (own, *others)],
                ]
            ],
        ]
    )


def _section(notice: Notice) -> h.Node:
    wrapped = "white-space: pre-wrap; overflow-wrap: anywhere; padding: 1em"
    return h.details[h.summary[notice.name], h.pre(style=wrapped)[notice.text]]


def _npm_notices() -> Iterator[Notice]:
    for location, locked in json.loads(_read(WEB / "package-lock.json"))["packages"].items():
        name = location.rpartition("node_modules/")[2]
        if name and name not in NOT_BUNDLED and not locked.get("dev"):
            yield Notice(f"{name} {locked['version']}", _npm_licence(WEB / location))


def _npm_licence(package: Path) -> str:
    if files := [path for path in sorted(package.iterdir()) if LICENCE_FILE.search(path.name)]:
        return "\n\n".join(map(_read, files))
    # Some packages only name their licence.
    about = json.loads(_read(package / "package.json"))
    standard = TEXTS / "standard" / f"{about['license']}.txt"
    if not standard.exists():
        raise BuildError(f"{about['name']} has no licence file. Add its text as {standard}.")
    author = about.get("author") or f"the authors of {about['name']}"
    return f"Copyright (c) {author}\n\n{_read(standard)}"


def _wheel_notices() -> Iterator[Notice]:
    for name, wheel in wheels.downloaded().items():
        if name == "micropip":
            continue
        with zipfile.ZipFile(wheel) as archive:
            texts = [archive.read(f).decode() for f in archive.namelist() if LICENCE_FILE.search(f)]
        if not texts:
            raise BuildError(f"{wheel.name} holds no licence file.")
        yield Notice(f"{name} {wheel.name.split('-')[1]}", "\n\n".join(texts))
    markupsafe = metadata.distribution("markupsafe")
    files = [file for file in markupsafe.files or () if LICENCE_FILE.search(file.as_posix())]
    yield Notice(f"markupsafe {markupsafe.version}", "\n\n".join(f.read_text() for f in files))


def _interpreter_notices() -> Iterator[Notice]:
    """Pyodide's npm package carries no notices for what is compiled into it."""
    for path in TEXTS.glob("*.txt"):
        yield Notice(f"{path.stem} (part of Pyodide)", _read(path))
    source = "Its source is at https://github.com/pyodide/hiwire."
    yield Notice("hiwire (part of Pyodide)", f"{source}\n\n{_read(TEXTS / 'standard/MPL-2.0.txt')}")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
