"""Python starts, wherever the page is put, or the page says why not."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from firearms_core.rules import RULE_SETS
from site_build.in_pyodide.bytecode import module_name
from site_build.optional import OPTIONAL_BUNDLES
from site_build.paths import WEB
from tests.browser import hosting
from tests.browser.driving import (
    WITHOUT_JSPI,
    open_app,
    run_python,
    wait_for_state,
    wait_until_ready,
)
from tests.browser.main_flow import LINK, ROLL, SCENARIO, expect_chance, work_the_form

DOUBLE_TAP_MILLISECONDS = 700
TAP_EVERYTHING = """async () => {
    const controls = "button[data-action], [type=checkbox], [type=radio], summary";
    for (const control of document.querySelectorAll(controls)) {
        control.click();
        do await new Promise((resolve) => setTimeout(resolve));
        while ("working" in document.documentElement.dataset);
    }
}"""
THIRD_PARTY_STORAGE_BLOCKED = {"profile": {"cookie_controls_mode": 1}}
STORAGE_IS_BLOCKED = "() => { try { localStorage; return false } catch { return true } }"


def failure_of(page, url):
    page.goto(url)
    assert wait_for_state(page) == "failed"
    return page.locator("#failure")


def framed(page, wiki, site_url, *, attributes="", secure=True):
    source = f"{site_url}embed.html{LINK}"
    html = f'<iframe src="{source}" width="600" height="700" {attributes}></iframe>'
    page.goto(wiki(html, secure=secure))
    frame = page.wait_for_selector("iframe").content_frame()
    wait_until_ready(frame)
    return frame


def test_pyscript_runs_the_wheel_that_micropip_installed(new_page, host):
    page = open_app(new_page(), host.url)
    installer = """
import zipfile, firearms_core
archive = zipfile.Path(firearms_core.__loader__.archive)
next(archive.glob("firearms_core-*.dist-info/INSTALLER")).read_text()
"""
    assert run_python(page, installer) == "micropip"
    assert run_python(page, "import pyscript; pyscript.config['type']") == "py"
    assert not [name for name in host.requested if name.startswith(("snapshot", *OPTIONAL_BUNDLES))]


def modules_in(site, *archives):
    names = []
    for archive in archives:
        with zipfile.ZipFile(next(site.glob(f"assets/{archive}-*.bin"))) as files:
            names += [module_name(path) for path in files.namelist() if path.endswith(".pyc")]
    return names


def test_an_embed_fetches_only_its_own_modules_and_they_all_import(new_page, host, site):
    page = open_app(new_page(), f"{host.url}embed.html{LINK}")
    work_the_form(page)
    fetched = {name.partition("-")[0] for name in host.requested if name.endswith(".bin")}
    assert fetched == {"stdlib", "libraries", "calculator"}
    assert not [name for name in host.requested if name.startswith(("charts", "snapshot", "sw."))]
    # No control may lead to code that the embed lacks, which would end in an uncaught error.
    for rules in RULE_SETS:
        page.evaluate("(rules) => location.hash = `rules=${rules}&hp=12`", rules)
        expect_chance(page, rules=rules)
        page.evaluate(TAP_EVERYTHING)
    expect(page.locator("html")).to_have_attribute("data-state", "ready")
    modules = modules_in(site, "libraries", "calculator")
    assert "firearms_core.rules.d20" in modules
    unused = {"advice", "tables", "weapon_lists", "saves", "share", "dialogs", "board"}
    assert not [name for name in modules if unused & set(name.split("."))]
    run_python(page, f"for name in {modules}: __import__(name)")


def test_every_shipped_module_imports_on_the_trimmed_library(new_page, site_url, site):
    page = open_app(new_page(snapshot=False), site_url)
    modules = [name for name in modules_in(site, "tools") if name.startswith("firearms_")]
    assert "firearms_page.warm" in modules
    run_python(page, f"for name in {modules}: __import__(name)")
    assert run_python(page, "import gc; gc.isenabled()")
    # CPython imports Python code from C for this.
    assert run_python(page, "divmod(7**60_000, 7**30_000)[0] == 7**30_000")


def test_a_control_waits_for_its_bundles_and_says_when_one_cannot_be_fetched(new_page, host):
    page = open_app(new_page(), host.url + LINK)
    roll = page.get_by_role(**ROLL)
    roll.evaluate("(button) => button.dataset.needs = 'codes'")
    host.faults["codes-*"] = "missing"
    roll.click()
    expect(page.get_by_role("alert").filter(has_text="Could not download codes")).to_be_visible()
    expect(page.locator("#last-roll")).to_be_empty()

    # A later event must not overtake the one that waits.
    host.faults["codes-*"] = "held"
    page.wait_for_timeout(DOUBLE_TAP_MILLISECONDS)
    roll.click()
    page.locator("input[name=ac]").fill("21")
    host.mend()
    expect(page.locator("#last-roll")).to_contain_text("15")
    expect_chance(page, **SCENARIO | {"ac": "21"})
    expect(page.locator("#needs-failure")).to_have_count(0)


def test_the_site_also_works_at_the_root_of_a_host(new_page, host, site):
    host.folders = {"/": site}
    work_the_form(open_app(new_page(), f"{host.origin}/{LINK}"))


def test_the_main_flow_needs_no_jspi(new_page, site_url):
    page = new_page(snapshot=False)
    page.add_init_script(WITHOUT_JSPI)
    work_the_form(open_app(page, site_url + LINK))
    assert page.evaluate("firearmsPython.then((python) => python._module.jspiSupported)") is False


def test_it_starts_while_chromium_samples_its_memory(new_page, site_url):
    page = new_page(snapshot=False)
    page.goto(f"{site_url}licences.html")
    page.context.new_cdp_session(page).send("Memory.startSampling", {"samplingInterval": 20_000})
    work_the_form(open_app(page, site_url + LINK))


def test_a_host_that_mislabels_webassembly_still_works(new_page, host):
    host.faults["*.wasm"] = "mistyped"
    work_the_form(open_app(new_page(), host.url + LINK))


def test_progress_follows_the_bytes_that_have_arrived(new_page, host, site):
    sizes = {
        glob: next(site.glob(f"assets/{glob}")).stat().st_size
        for glob in ("*.wasm", "stdlib-*", "libraries-*", "calculator-*", "tools-*")
    }
    expected = 0.85 * (1 - (sizes["stdlib-*"] + sizes["tools-*"]) / sum(sizes.values()))
    host.faults["stdlib-*"] = "held"
    page = new_page()
    page.goto(host.url)
    page.wait_for_function(
        "(share) => Math.abs(document.querySelector('progress').position - share) < 0.01",
        arg=expected,
    )
    assert not [name for name in host.requested if name.startswith("tools")]
    host.mend()
    wait_until_ready(page)


@pytest.mark.parametrize(
    ("file", "fault", "reason"),
    [
        ("*.wasm", "missing", "answered 404"),
        ("*.wasm", "cut", "the connection broke"),
        ("*.wasm", "zeroed", "could not start Python"),
        ("stdlib-*", "missing", "Could not download stdlib"),
        ("tools-*", "missing", "Could not download tools"),
        ("calculator-*", "zeroed", "No module named"),
        ("pyodide.asm-*.js", "missing", "Could not download Python"),
        ("core-*.js", "missing", "Could not download PyScript"),
        ("interpreter-*.js", "missing", "Could not download a script"),
    ],
)
def test_a_bad_download_is_explained_and_can_be_tried_again(new_page, host, file, fault, reason):
    host.faults[file] = fault
    page = new_page()
    expect(failure_of(page, host.url)).to_contain_text(reason)
    host.mend()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_ready(page)


def test_a_damaged_file_does_not_stay_in_the_browsers_cache(new_page, host):
    host.faults["calculator-*"] = "short"
    page = new_page()
    expect(failure_of(page, host.url)).to_contain_text("arrived damaged")
    host.mend()
    page.reload()
    wait_until_ready(page)


def test_a_library_that_python_cannot_read_is_a_failure(new_page, host):
    host.faults["stdlib-*"] = "zeroed"
    expect(failure_of(new_page(), host.url)).to_contain_text("could not start Python")


def test_a_missing_page_script_is_a_failure(new_page, host):
    host.faults["page-*.js"] = "missing"
    page = new_page()
    expect(failure_of(page, host.url)).to_contain_text("Could not download")
    host.mend()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_ready(page)


def test_a_stalled_download_is_given_up(new_page, host):
    host.faults["stdlib-*"] = "held"
    page = new_page()
    page.clock.install()
    page.goto(host.url)
    page.wait_for_load_state("load")
    for _ in range(20):
        page.clock.run_for(31_000)
        if page.locator("html[data-state=failed]").count():
            break
    expect(page.locator("#failure")).to_contain_text("stalled")


def test_a_browser_without_webassembly_is_told_so(new_page, site_url):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly")
    expect(failure_of(page, site_url)).to_contain_text("no WebAssembly")


def test_an_exception_in_the_script_is_shown(new_page, host, tmp_path):
    host.deploy(
        hosting.build_changed(tmp_path, {"web/main.py": "raise ValueError('out of powder')"})
    )
    page = new_page()
    page.goto(host.url)
    expect(page.locator("#failure")).to_contain_text("ValueError: out of powder", timeout=60_000)
    expect(page.locator("html")).to_have_attribute("data-state", "failed")


@pytest.mark.parametrize("cached", [[], ["page-*.js", "chunk-*.js", "main-*.css"]])
def test_a_cached_page_whose_files_are_gone_loads_the_new_build(
    new_page, host, site, next_site, cached
):
    page = new_page()
    page.goto(f"{host.url}licences.html")
    files = [path.relative_to(site).as_posix() for g in cached for path in site.glob(f"assets/{g}")]
    fetch_all = "(files) => Promise.all(files.map((file) => fetch(file).then((r) => r.text())))"
    page.evaluate(fetch_all, ["./", *files])
    host.deploy(next_site)

    old_page = page.goto(host.url + LINK, wait_until="commit")
    current_version = page.request.get(host.url).headers["etag"]
    assert old_page.headers["etag"] != current_version
    expect(page.locator("html")).to_have_attribute("data-state", "ready", timeout=60_000)
    assert hosting.edition(page) == "next"
    work_the_form(page)


def test_a_frame_answers_with_third_party_storage_blocked(open_browser, wiki, site_url):
    page = open_browser(preferences=THIRD_PARTY_STORAGE_BLOCKED).new_page()
    frame = framed(page, wiki, site_url)
    assert frame.evaluate(STORAGE_IS_BLOCKED)
    work_the_form(frame)


def test_a_frame_answers_when_it_may_only_run_scripts(new_page, wiki, site_url):
    page = new_page(service_workers="allow")
    frame = framed(page, wiki, site_url, attributes='sandbox="allow-scripts"')
    assert frame.evaluate(STORAGE_IS_BLOCKED)
    work_the_form(frame)


def test_a_frame_answers_under_a_plain_http_wiki(new_page, wiki, site_url):
    frame = framed(new_page(service_workers="allow"), wiki, site_url, secure=False)
    assert frame.evaluate("isSecureContext") is False
    work_the_form(frame)


def test_the_stand_in_for_storage_is_fetched_only_where_needed(new_page, host, wiki, site):
    [stand_in] = [path.name for path in site.glob("assets/auto-*.js")]  # fake-indexeddb/auto
    open_app(new_page(), host.url)
    assert stand_in not in host.requested
    framed(new_page(), wiki, host.url, attributes='sandbox="allow-scripts"')
    assert stand_in in host.requested


def test_the_licences_page_covers_what_is_bundled(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}licences.html")
    from_npm = json.loads((WEB / "package.json").read_text(encoding="utf-8"))["dependencies"]
    in_wasm = [
        "CPython",
        "expat",
        "HACL",
        "hiwire",
        "libffi",
        "libmpdec",
        "mimalloc",
        "musl",
        "zlib",
    ]
    wheels = ["icepool", "chardet", "htpy", "markupsafe", "markdown_it_py", "openpyxl", "segno"]
    for name in [*from_npm, "polyscript", *wheels, *in_wasm]:
        notice = page.locator("details", has=page.locator("summary", has_text=f"{name} ")).first
        assert len(notice.locator("pre").text_content()) > 500, name
