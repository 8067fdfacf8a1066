"""The snapshot that a device takes of Python's memory, and the ordinary start when it has none."""

import pytest

from tests.browser.driving import (
    SNAPSHOTS,
    WITHOUT_JSPI,
    open_app,
    run_python,
    started_from,
    wait_for_snapshot,
    wait_until_cached,
)
from tests.browser.main_flow import DICE, LINK, work_the_form

# An iPad asks for desktop sites, and only its touch points tell it from a Mac.
AS_AN_IPAD = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""
# There a worker has the platform "iPad", a Mac's user agent and no touch points.
WITH_AN_IPADS_WORKERS = """
window.compiled = [];
new BroadcastChannel("compiled").onmessage = ({ data }) => compiled.push(data);
const prepare = () => {
    const values = { platform: "iPad", userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X)" };
    for (const [name, value] of Object.entries(values)) {
        Object.defineProperty(WorkerNavigator.prototype, name, { value });
    }
    const channel = new BroadcastChannel("compiled");
    const noting = (work) => (original, ...rest) => {
        const [bytes] = rest.find(Array.isArray);
        const hex = Array.from(bytes ?? [], (byte) => byte.toString(16)).join(" ");
        // This is wasm-gc's instruction `ref.test`.
        if (hex.includes("fb 14")) channel.postMessage("wasm-gc");
        return work(original, ...rest);
    };
    const traps = { apply: noting(Reflect.apply), construct: noting(Reflect.construct) };
    for (const name of ["compile", "Module"]) {
        WebAssembly[name] = new Proxy(WebAssembly[name], traps);
    }
    channel.postMessage("started");
};
const script = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
window.Worker = class extends Worker {
    constructor(address, options) {
        super(script(`import "${script(`(${prepare})()`)}"; import "${address}";`), options);
    }
};
"""
COUNT_WORKERS = """
window.workers = window.steps = 0;
window.Worker = class extends Worker {
    constructor(...values) {
        super(...values);
        workers++;
    }
    postMessage(message) {
        super.postMessage(message);
        steps++;
    }
};
"""
WITH_BROKEN_WORKER = """
window.Worker = class extends Worker {
    constructor() { super("data:text/javascript,throw new Error('out of memory')") }
};
"""
# Stands for a player who never pauses.
KEEP_TYPING = """
window.typing = setInterval(() => document.body?.dispatchEvent(new Event("keydown")), 50);
"""
DAMAGE = """async ([key, kept]) => {
    const cache = await caches.open(`firearms:${new URL(".", location)}:snapshot`);
    const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
    await cache.put(key, new Response(bytes.fill(0, kept)));
}"""


@pytest.fixture
def context(open_browser):
    return open_browser()


def test_it_is_taken_after_ready_offline_in_a_pause_and_dice_still_differ(context, host):
    with context.new_page() as page:
        page.add_init_script(COUNT_WORKERS + KEEP_TYPING)
        wait_until_cached(open_app(page, host.url))
        page.wait_for_timeout(1500)
        assert page.evaluate("workers") == 0
        host.stop()
        page.evaluate("clearInterval(typing)")
        page.wait_for_function("workers === 1")
        page.evaluate(f"() => {{ {KEEP_TYPING} }}")
        page.wait_for_timeout(200)
        steps = page.evaluate("steps")
        page.wait_for_timeout(1500)
        assert page.evaluate("[steps, document.documentElement.dataset.snapshot]") == [steps, None]
        page.evaluate("clearInterval(typing)")
        assert wait_for_snapshot(page)
        assert page.evaluate("workers") == 1

    context.add_init_script(COUNT_WORKERS)
    pages = [open_app(context.new_page(), host.url) for _ in range(2)]
    assert [started_from(page) for page in pages] == ["snapshot", "snapshot"]
    first, second = (run_python(page, DICE) for page in pages)
    assert first[0] != second[0]
    assert first[1] != second[1]
    assert run_python(pages[0], "import gc; gc.isenabled()")
    assert wait_for_snapshot(pages[0])
    assert pages[0].evaluate("workers") == 0


def test_it_restores_on_the_slow_paths_that_an_ipad_takes(context, host):
    context.add_init_script(AS_AN_IPAD + WITH_AN_IPADS_WORKERS + WITHOUT_JSPI)
    with open_app(context.new_page(), host.url) as page:
        assert wait_for_snapshot(page)
        assert page.evaluate("compiled") == ["started"]
    page = open_app(context.new_page(), host.url + LINK)
    assert started_from(page) == "snapshot"
    assert not page.evaluate("firearmsPython.then((python) => python._module._PyEM_CountArgsPtr)")
    work_the_form(page)


def test_a_device_that_cannot_take_one_starts_as_usual_and_stops_trying(context, host):
    context.add_init_script(WITH_BROKEN_WORKER + COUNT_WORKERS)
    tries = []
    for _ in range(4):
        with open_app(context.new_page(), host.url) as page:
            assert not wait_for_snapshot(page)
            assert started_from(page) == "modules"
            tries.append(page.evaluate("workers"))
    assert tries == [1, 1, 1, 0]


def test_with_no_room_for_one_the_app_is_still_ready_offline(context, host):
    page = context.new_page()
    quota = {"origin": host.origin, "quotaSize": 35_000_000}
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    assert not wait_for_snapshot(open_app(page, host.url + LINK))
    assert page.locator("html").get_attribute("data-offline") == "ready"
    work_the_form(page)


def test_one_that_will_not_restore_means_an_ordinary_start_and_is_taken_again(context, host):
    page = open_app(context.new_page(), host.url)
    # Past the header and then within it, since a restore notices these at different points.
    for bytes_kept in (4096, 0):
        assert wait_for_snapshot(page)
        page.evaluate(DAMAGE, [*page.evaluate(SNAPSHOTS), bytes_kept])
        page.close()
        page = open_app(context.new_page(), host.url + LINK)
        assert started_from(page) == "modules"
    work_the_form(page)
