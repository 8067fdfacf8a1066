"""Gzipped bytes that the server sends: until Ready offline, for an embed, and for an update."""

import tempfile
from pathlib import Path

from tests.benchmarks.harness import Line
from tests.browser import hosting
from tests.browser.driving import TRY_TO_UPDATE, open_app, wait_for_snapshot

SAME_AT_ANY_SPEED = True


def measure(bench):
    with tempfile.TemporaryDirectory() as scratch:
        again = hosting.build_changed(Path(scratch, "again"), {}, afresh=True)
        changed = hosting.build_changed(Path(scratch, "changed"), {hosting.RULE_MODULE: "EDIT = 1"})
        with hosting.Host(bench.site) as host, bench.profile() as context:
            page = open_app(context.new_page(), host.url)
            assert wait_for_snapshot(page)
            whole = kilobytes(host)
            yield Line("Gzipped bytes until Ready offline", "kB", whole, limit=6000)
            for what, site, limit in [
                ("the same commit built again", again, 0),
                ("a change to one rule module", changed, 600),
            ]:
                host.sent.clear()
                host.deploy(site)
                if page.evaluate(TRY_TO_UPDATE) is None:
                    # A browser fetches this file to look for an update, even if there is none.
                    del host.sent["sw.js"]
                yield Line(f"Bytes of an update: {what}", "kB", kilobytes(host), whole, limit=limit)
    ours, fixed = fetched(bench, bench.site, "embed.html"), fetched(bench, bench.fixed_site, "")
    yield Line("Gzipped bytes until an embed answers", "kB", ours, fixed, 0.7)


def fetched(bench, site, page):
    with hosting.Host(site) as host, bench.profile() as context:
        open_app(context.new_page(), host.url + page)
        return kilobytes(host)


def kilobytes(host):
    return host.sent.total() / 1000
