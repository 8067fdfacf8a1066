"""`build.py` has these commands. Steps that need installed packages are imported in `.venv`."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from site_build import browsers, environment
from site_build.paths import NODE_MODULES, ROOT, SITE, WEB
from site_build.server import SiteServer
from site_build.tools import BuildError, node_program, run

BIOME = NODE_MODULES / "@biomejs/biome/bin/biome"
PASSES_ARGUMENTS_ON = ("test", "quick", "bench")
# The slow browser tests are neighbours, so the default scheduler gives them all to one worker.
IN_PARALLEL = ("--maxprocesses=4", "--dist=worksteal")


def main() -> int:
    parser = _parser()
    options, extra = parser.parse_known_args()
    if extra and options.command not in PASSES_ARGUMENTS_ON:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    building_only = options.command in (None, "serve")
    try:
        environment.set_up(["site", "build"] if building_only else ["site", "build", "test"])
        if not environment.is_active():
            return _rerun_in_environment()
        match options.command:
            case None:
                build()
            case "serve":
                serve(options.port)
            case "lint":
                lint(fix=options.fix)
            case "test":
                test(extra)
            case "quick":
                quick(extra)
            case "bench":
                bench(extra)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build() -> None:
    from site_build.site import build_site

    build_site(SITE)
    print(f"Wrote {SITE}", flush=True)


def serve(port: int) -> None:
    build()
    try:
        # The server sends no max-age, so that a reload after a rebuild asks for the new page.
        server = SiteServer({"/": SITE}, port=port, max_age=0)
    except (OSError, OverflowError) as error:
        raise BuildError(f"Cannot serve on port {port}: {error}. Pick one with --port.") from None
    print(f"Serving at {server.origin}/ (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.wait()


def lint(*, fix: bool = False) -> None:
    run(sys.executable, "-m", "ruff", "format", *([] if fix else ["--check"]))
    run(sys.executable, "-m", "ruff", "check", *(["--fix"] if fix else []))
    run(sys.executable, "-m", "mypy")
    run(environment.PYTHON.with_name("lint-imports"), "--no-cache", env=_with_web())
    mode = ["--write"] if fix else []
    run(node_program("node"), BIOME, "check", "--error-on-warnings", *mode, cwd=WEB)


def test(pytest_arguments: list[str]) -> None:
    with ThreadPoolExecutor(1) as installer:
        installs = [
            installer.submit(browsers.ensure_chromium),
            installer.submit(browsers.ensure_webkit_and_firefox),
        ]
        lint()
        build()
    for install in installs:
        install.result()
    # Browser tests spend much of their time waiting, so one more worker keeps the cores busy.
    workers = str((os.cpu_count() or 1) + 1)
    run(sys.executable, "-m", "pytest", "-n", workers, *IN_PARALLEL, *pytest_arguments)


def quick(pytest_arguments: list[str]) -> None:
    selection = ["-n", "auto", "--ignore=tests/browser", "-m", "not slow"]
    run(sys.executable, "-m", "pytest", "-q", *IN_PARALLEL, *selection, *pytest_arguments)


def bench(arguments: list[str]) -> None:
    browsers.ensure_chromium()
    run(sys.executable, "-m", "tests.benchmarks", *arguments, env=_with_web())


def _with_web() -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": str(WEB)}


def _rerun_in_environment() -> int:
    command = [str(environment.PYTHON), str(ROOT / "build.py"), *sys.argv[1:]]
    if os.name == "posix":
        # The server replaces this process, so that stopping it stops the server.
        os.execv(command[0], command)
    return subprocess.call(command)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python3 build.py", description="With no command, write the site to _site/."
    )
    commands = parser.add_subparsers(dest="command")
    serving = commands.add_parser("serve", help="build, and serve on this machine only")
    serving.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    linting = commands.add_parser("lint", help="run ruff, mypy, import-linter and Biome")
    linting.add_argument("--fix", action="store_true", help="format, and apply safe fixes")
    commands.add_parser("test", help="lint, build and test; other arguments go to pytest")
    commands.add_parser("quick", help="run the tests that need no browser and are not slow")
    commands.add_parser("bench", add_help=False, help="run the benchmarks; see bench --help")
    return parser
