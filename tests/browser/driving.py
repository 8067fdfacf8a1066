"""Starting Chromium and opening the app, for the tests and the benchmarks."""

from urllib.parse import urlsplit

from site_build.browsers import find_chromium

START_TIMEOUT = 120_000
# Browsers trust loopback addresses as if they were https. Under this name they do not.
PLAIN_HTTP_HOST = "wiki.test"
OWN_HOSTS = ("127.0.0.1", "localhost", PLAIN_HTTP_HOST)
# Each window would load two hidden pages for its address bar. This list replaces Playwright's,
# from which the rest are taken.
UNWANTED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "AimEnabled"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter"),
    *("DestroyProfileOnBrowserClose", "OptimizationHints", "NetworkTimeServiceQuerying"),
    "ThirdPartyStoragePartitioning",
)
# Playwright's own way of blocking them throws in sandboxed frames.
WITHOUT_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker;"
WITHOUT_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
# Resolves with the state in which the new service worker ends up, if there is one.
TRY_TO_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    if (worker?.state === "installing") {
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker?.state;
}"""
SNAPSHOTS = """async () => {
    const cache = await caches.open(`firearms:${new URL(".", location)}:snapshot`);
    return (await cache.keys()).map(({ url }) => url).filter((url) => url.endsWith(".js"));
}"""


def launch_options():
    """Options for a Chromium that can resolve no name but those of our own servers."""
    executable = find_chromium()
    assert executable, "No Chrome or Chromium was found. `python3 build.py test` installs one."
    names = f"MAP {PLAIN_HTTP_HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"
    return {
        "executable_path": executable,
        "args": [
            "--disable-gpu",
            f"--disable-features={','.join(UNWANTED_FEATURES)}",
            "--no-proxy-server",
            f"--host-resolver-rules={names}, EXCLUDE 127.0.0.1",
        ],
    }


def wait_for_state(page):
    """Wait until a page or frame is "ready" or "failed", and say which."""
    settled = "html[data-state=ready], html[data-state=failed]"
    root = page.wait_for_selector(settled, state="attached", timeout=START_TIMEOUT)
    return root.get_attribute("data-state")


def wait_until_ready(page):
    assert wait_for_state(page) == "ready", page.locator("#failure").all_text_contents()


def open_app(page, url):
    """Go to an address and wait until Python answers."""
    page.goto(url)
    wait_until_ready(page)
    return page


def wait_until_cached(page):
    page.wait_for_selector("html[data-offline=ready]", state="attached", timeout=START_TIMEOUT)


def started_from(page):
    return page.locator("html").get_attribute("data-start")


def wait_for_snapshot(page):
    """Wait until the page has tried to keep a snapshot, and say whether it has one."""
    root = page.wait_for_selector("html[data-snapshot]", state="attached", timeout=START_TIMEOUT)
    return root.get_attribute("data-snapshot") == "stored"


def load_bundle(page, name):
    """The page fetches it for a tap on a control that needs it. This tap changes nothing."""
    redo = page.locator("[data-action=redo]").first
    redo.evaluate("(redo, name) => { redo.dataset.needs = name; redo.click(); }", name)
    page.wait_for_function("!document.querySelector('[data-action=redo][aria-busy]')")


def run_python(page, code):
    """Run code in the page's interpreter, and return the value of its last expression."""
    return page.evaluate(
        """async (code) => {
            const python = await globalThis.firearmsPython;
            const globals = python.toPy({});
            const value = python.runPython(code, { globals });
            const plain = value?.toJs?.({ dict_converter: Object.fromEntries }) ?? value;
            value?.destroy?.();
            globals.destroy();
            return plain;
        }""",
        code,
    )


def watch(context, problems):
    """Note in `problems` each uncaught error, and each request to a host that is not ours."""

    def check(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in OWN_HOSTS:
            problems.append(f"request to another host: {request.url}")

    context.on("request", check)
    context.on("weberror", lambda event: problems.append(f"uncaught error: {event.error}"))
