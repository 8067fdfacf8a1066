"""Memory after 2,000 changes and rolls, beside that after the first 200."""

from tests.benchmarks.harness import Line
from tests.browser.driving import run_python

FIGHT = "#weapon=hk-mp5&mode=df&attack=+8/+3&hp=10000"
# Tall enough that the options and both charts are in view, and so are redrawn.
TALL = {"viewport": {"width": 1180, "height": 2600}}

# Each move is a change of a field, a roll or a reload. Every tenth waits for all of its slices.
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
        else if (move % 50 === 19) type("range", "far");
        else if (move % 2 === 0) press("roll");
        else if (move % 4 === 1) type("range", move % 300);
        else type("ac", 10 + (move % 13));
        do await new Promise((resolve) => setTimeout(resolve));
        while (move % 10 === 9 && document.documentElement.hasAttribute("data-working"));
    }
}"""
WASM_HEAP = "firearmsPython.then((python) => python._module.HEAP8.length)"
# A proxy of a Python object is a JavaScript Proxy; one of a JavaScript object takes a table slot.
JS_PROXIES = "import pyodide_js\npyodide_js._module._hiwire_num_refs()"


def measure(bench):
    (figures,) = bench.in_turn(lambda: play(bench))
    for name, unit, at_most in [
        ("wasm and JavaScript heaps", "MB", 1.1),
        ("live proxies", "", 1),
        ("live canvases", "", 1),
    ]:
        late, early = figures[f"{name} late"], figures[f"{name} early"]
        yield Line(f"After 2,000 changes and rolls: {name}", unit, late, early, at_most)
    yield Line("The wasm heap then, beside its limit", "MB", figures["wasm late"], 64, 1)


def play(bench):
    figures = {}
    with bench.app(FIGHT, **TALL) as page:
        devtools = page.context.new_cdp_session(page)
        for when, moves in ("early", [0, 200]), ("late", [200, 2000]):
            page.evaluate(PLAY, moves)
            figures |= {f"{name} {when}": value for name, value in take(page, devtools).items()}
    return figures


def take(page, devtools):
    js_proxies = run_python(page, f"import gc\ngc.collect()\n{JS_PROXIES}")
    devtools.send("HeapProfiler.collectGarbage")
    wasm = page.evaluate(WASM_HEAP) / 1e6
    return {
        "wasm": wasm,
        "wasm and JavaScript heaps": wasm + devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6,
        "live proxies": js_proxies
        + count(devtools, "firearmsPython.then((python) => python.ffi.PyProxy.prototype)"),
        "live canvases": count(devtools, "HTMLCanvasElement.prototype"),
    }


def count(devtools, prototype):
    """How many live objects inherit from a prototype. A leaked chart keeps its canvas alive."""
    group = {"objectGroup": "counting"}
    found = devtools.send(
        "Runtime.evaluate", {"expression": prototype, "awaitPromise": True, **group}
    )
    query = {"prototypeObjectId": found["result"]["objectId"], **group}
    objects = devtools.send("Runtime.queryObjects", query)["objects"]["objectId"]
    length = {"objectId": objects, "functionDeclaration": "function () { return this.length }"}
    total = devtools.send("Runtime.callFunctionOn", length)["result"]["value"]
    devtools.send("Runtime.releaseObjectGroup", group)
    return total
