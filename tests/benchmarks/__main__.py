"""Runs the benchmarks, and prints a Markdown table."""

import argparse
import importlib
import os
import platform
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from site_build.site import build_site
from tests.benchmarks.baseline import build_fixed_site
from tests.benchmarks.harness import Bench
from tests.browser.driving import launch_options

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python3 build.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; default all")
    parser.add_argument("--runs", type=int, default=3, help="runs behind each median; default 3")
    parser.add_argument(
        "--slowdown", type=int, nargs="+", default=[1], help="CPU slowdowns, such as 1 4; default 1"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(NAMES)}")
    if min(options.runs, *options.slowdown) < 1:
        parser.error("--runs and --slowdown must be 1 or more")
    return options


def row(line, slowdown):
    def figure(value):
        return "" if value is None else f"{value:,.{0 if value >= 100 else 1}f} {line.unit}"

    verdict = "missed" if line.missed else "met"
    target = figure(line.limit) if line.at_most is None else f"{line.at_most:.3g}"
    cells = [
        line.what,
        "full speed" if slowdown == 1 else f"slowed {slowdown}×",
        figure(line.ours),
        figure(line.baseline),
        "" if line.ratio is None else f"{line.ratio:.3f}",
        target and f"at most {target}: {verdict}",
    ]
    return f"| {' | '.join(cells)} |"


def main():
    options = parse_arguments()
    launch = launch_options()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, fixed_site = Path(scratch, "site"), Path(scratch, "fixed")
        build_site(site)
        build_fixed_site(fixed_site)
        with playwright.chromium.launch(**launch) as browser:
            machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
            print(f"\nChromium {browser.version} on {machine}; median of {options.runs}.\n")
        print("| What | CPU | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|---|")
        for name in options.names or NAMES:
            module = importlib.import_module(f"tests.benchmarks.bench_{name}")
            for slowdown in [1] if hasattr(module, "SAME_AT_ANY_SPEED") else options.slowdown:
                bench = Bench(playwright, launch, site, fixed_site, options.runs, slowdown)
                for line in module.measure(bench):
                    print(row(line, slowdown), flush=True)


if __name__ == "__main__":
    main()
