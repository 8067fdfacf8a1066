"""Memory after 2,000 changes and rolls, beside that after the first 200."""

from tests.benchmarks.harness import Line
from tests.browser.driving import run_python

FIGHT = "#weapon=hk-mp5&mode=df&attack=+8/+3&hp=10000"
# Tall enough that the options and both charts are in view, and so are redrawn.
TALL = {"viewport": {"width": 1180, "height": 2600}}

# Each move is a change of a field, a roll or a reload. Every fiftieth waits for all of its slices.
PLAY = """async ([first, last]) => {
    const type = (name, value) => {
        const box = document.querySelector(`[name=${name}]`);
        box.value = value;
        box.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const press = (action) => document.querySelector(`[data-action=${action}]`).click();
    for (let move = first; move < last; move++) {
        if (move % 10 === 0) press("reload");
        // A wrong value takes the charts down, and the next one builds them anew.
        else if (move % 100 === 49) type("range", "far");
        else if (move % 2 === 0) press("roll");
        else if (move % 4 === 1) type("range", move % 300);
        else type("ac", 10 + (move % 13));
        do await new Promise((resolve) => setTimeout(resolve));
        while (move % 50 === 49 && document.documentElement.hasAttribute("data-working"));
    }
}"""
# Pyodide lists its proxies of Python objects, and a leaked chart would keep its canvas alive.
TRACK = """async () => {
    const { _module } = await firearmsPython;
    _module.enable_pyproxy_allocation_tracing();
    const canvases = new Set();
    const note = () => {
        for (const canvas of document.querySelectorAll("canvas:not([data-noted])")) {
            canvas.dataset.noted = "";
            canvases.add(new WeakRef(canvas));
        }
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    note();
    window.census = () => ({
        wasm: _module.HEAP8.length / 1e6,
        "live proxies": _module.pyproxy_alloc_map.size + _module._hiwire_num_refs(),
        "live charts": [...canvases].filter((canvas) => canvas.deref()).length,
    });
}"""


def measure(bench):
    (figures,) = bench.in_turn(lambda: play(bench))
    for name, unit, at_most in [
        ("wasm and JavaScript heaps", "MB", 1.1),
        ("live proxies", "", 1),
        ("live charts", "", 1),
    ]:
        late, early = figures[f"{name} late"], figures[f"{name} early"]
        yield Line(f"After 2,000 changes and rolls: {name}", unit, late, early, at_most)
    yield Line("The wasm heap then, beside its limit", "MB", figures["wasm late"], 64, 1)


def play(bench):
    figures = {}
    with bench.app(FIGHT, **TALL) as page:
        devtools = page.context.new_cdp_session(page)
        page.evaluate(TRACK)
        for when, moves in ("early", [0, 200]), ("late", [200, 2000]):
            page.evaluate(PLAY, moves)
            figures |= {f"{name} {when}": value for name, value in take(page, devtools).items()}
    return figures


def take(page, devtools):
    page.wait_for_timeout(500)
    run_python(page, "import gc; gc.collect()")
    devtools.send("HeapProfiler.collectGarbage")
    census = page.evaluate("census()")
    scripts = devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    return {**census, "wasm and JavaScript heaps": census["wasm"] + scripts}
