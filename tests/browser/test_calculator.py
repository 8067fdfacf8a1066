"""The form and its answer."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from firearms_core.rules import RULE_SETS
from firearms_core.text.phrases import percent
from tests.browser.driving import open_app, run_python, wait_until_ready
from tests.browser.playing import (
    AWKWARD_NAME,
    ODDS_CASES,
    address,
    button,
    choose,
    control,
    enter,
    expect_exact,
    expect_odds,
    press,
    result,
    settle,
)

FIRST = ("rules", "weapon", "attack", "mode", "aim", "extra", "targets")
EXAMPLES = [case for case in ODDS_CASES if "odds" in case and not case["name"].startswith("mixed")]


def reopen(page, url):
    """Follow a link inside the running page, which keeps Python loaded."""
    page.goto(url)
    expect(result(page, "to_hit").or_(page.locator("#problem"))).to_be_visible()
    settle(page)


def for_each_target(scenario):
    """A box that has a name is the first target's, unless a list is typed into it."""
    fields, count = RULE_SETS[scenario["rules"]].fields, scenario.get("targets", 1)
    return scenario | {
        name: "/".join([str(value)] * count)
        for name, value in scenario.items()
        if count > 1 and name in fields and fields[name].per_target and type(value) is int
    }


@pytest.mark.parametrize("rules", RULE_SETS)
def test_examples_entered_in_the_form_show_their_exact_figures(new_page, site_url, rules):
    page = open_app(new_page(), site_url)
    cases = [case for case in EXAMPLES if case["scenario"]["rules"] == rules]
    assert len(cases) >= 6
    # The wheel's own tests have every case. Half of them show that the form reaches it.
    for case in cases[::2]:
        reopen(page, f"{site_url}#rules={rules}&turns=1")
        scenario, odds = for_each_target(case["scenario"]), case["odds"]
        enter(page, **{name: scenario[name] for name in FIRST if name in scenario} | scenario)
        first = {name: value for name, value in odds["targets"][0].items() if name != "damage"}
        own = {name: value for name, value in odds.items() if name.startswith("p_")}
        to_hit = "/".join(f"{each:+d}" for each in odds["to_hit"])
        expect_exact(page, **first, **own, rounds=odds["rounds"], to_hit=to_hit)
        expect(result(page, "to_hit")).to_have_text(to_hit)
        expect(result(page, "p_hit")).to_have_text(percent(Fraction(first["p_hit"])))
        for number, target in enumerate(odds["targets"][1:], 2):
            for name in target.keys() - {"damage"}:
                cell = page.locator(f"[data-target='{number}'][data-figure={name}]")
                expect(cell).to_have_attribute("data-exact", target[name])


def test_every_modifier_is_named_and_house_values_are_labelled(new_page, site_url):
    fields = "weapon=hk-g3&mode=b5&attack=+6&range=100&modifier=-1"
    page = open_app(new_page(), f"{site_url}#{fields}")
    expect(page.locator("#workings")).to_contain_text(
        "+6 attack, +2 Accuracy, -1 heavy recoil, +3 5-round burst (house value), "
        "-2 range, -1 other"
    )
    expect(page.locator(".gun-line")).to_contain_text("Recoil 4*")
    # +7 against AC 15 hits from an 8, and lands one more bullet at 14 and at 20.
    for bullets, chance in {0: "7/20", 1: "3/10", 2: "3/10", 3: "1/20"}.items():
        expect(page.locator(f"[data-bullets='{bullets}']")).to_have_attribute("data-exact", chance)


def test_suppression_is_shown_standing_and_in_the_dirt(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#rules=suppress&extra=3")
    expect(result(page, "p_suppressed_standing")).to_have_text("60%")
    expect(result(page, "p_suppressed_dirt")).to_have_text("20%")
    expect(page.locator("#workings")).to_contain_text("speed of 6 squares drops to 3")


def test_the_damage_chart_has_a_table_and_the_fraction_is_one_tap_away(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#rules=eldritch&shots=2&range=25")
    expect(page.locator("#damage-chart canvas")).to_be_visible()
    page.locator("#damage-table summary").click()
    rows = page.locator("#damage-table tbody tr")
    expect(rows).to_have_count(7)
    expect(rows.nth(2).locator("th, td")).to_have_text(["4", "7.5%", "37.5%"])

    def charted():
        return page.evaluate("JSON.parse(document.querySelector('.plot').dataset.chart).values")

    assert charted()[:5] == [55, 0, 0, 7.5, 7.5]
    choose(page, "At least")
    assert charted()[:5] == [100, 45, 45, 45, 37.5]
    page.locator("#figure-p_hit").click()
    expect(page.locator("#exact")).to_contain_text("9/20")


def test_what_is_merely_close_is_never_printed_as_certain(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#attack=+30/+30&mode=tf&hp=140")
    expect(result(page, "p_hit")).to_have_text(">99.9%")
    expect(result(page, "p_drop")).to_have_text("<0.1%")


def test_a_reload_or_a_copied_link_gives_the_same_answer(new_page, site_url):
    page = open_app(new_page(), site_url)
    entries = page.evaluate("history.length")
    scenario = {"weapon": "uzi", "attack": "+8/+3", "mode": "tf", "hp": 20, "dr": 7, "recoil": 5}
    enter(page, **scenario)
    assert address(page) == {"rules": "d20", **{k: str(v) for k, v in scenario.items()}}
    assert page.evaluate("history.length") == entries
    expect_odds(open_app(new_page(), page.url), **scenario)
    page.reload()
    wait_until_ready(page)
    expect_odds(page, **scenario)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("damage=2d", "Damage:"),
        ("weapon=glok", "Did you mean Glock 17?"),
        ("recoyl=3", "Did you mean recoil?"),
        ("rules=d30", "Give d20, eldritch or suppress"),
        ("mode=%E0%A4", "Mode:"),
    ],
)
def test_a_damaged_link_names_the_field_and_keeps_the_rest(new_page, site_url, damage, said):
    page = open_app(new_page(), f"{site_url}#{damage}&ac=18&attack=+5")
    expect(page.locator("#problem")).to_contain_text(said)
    assert result(page, "p_hit").get_attribute("data-exact") is None
    expect(control(page, "ac")).to_have_value("18")
    press(page, "Discard it")
    expect_odds(page, ac=18, attack=5)


def test_a_wrong_field_is_marked_in_place_and_typing_keeps_the_focus(new_page, site_url):
    page = open_app(new_page(), site_url)
    box = control(page, "range")
    box.fill("")
    box.press_sequentially("30 x", delay=30)
    expect(page.locator("#field-range-error")).to_contain_text("feet")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(result(page, "p_hit")).to_have_text("–")
    expect(page.locator("#damage-chart canvas")).to_have_count(0)
    box.press("Backspace")
    box.press_sequentially("squares", delay=30)
    settle(page)
    expect(box).to_be_focused()
    expect(box).to_have_value("30 squares")
    expect_odds(page, range=150)
    box.blur()
    expect(box).to_have_value("150")


def test_every_number_steps_by_touch_and_the_slider_sets_the_range(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#attack=+5/+0")
    for name in "Lower Attack bonus", "Raise Range", "Raise Hit points", "Lower Hit points":
        press(page, name)
    expect(control(page, "attack")).to_have_value("+4/-1")
    expect_odds(page, attack="4/-1", range=35, hp=1)
    page.get_by_role("slider").fill("90")
    expect(control(page, "range")).to_have_value("90")
    expect_odds(page, attack="4/-1", range=90, hp=1)


def test_a_new_gun_keeps_shooter_and_target_and_visibly_moves_the_mode(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#weapon=uzi&mode=b10&attack=+7&ac=18&brake=1")
    enter(page, weapon="glock-17")
    expect(page.locator("#messages")).to_contain_text("triple fire")
    expect(page.locator("[name=mode]:checked")).to_have_value("tf")
    expect(control(page, "mode")).to_have_count(3)
    expect_odds(page, weapon="glock-17", mode="tf", attack=7, ac=18)


def test_each_attack_can_have_its_own_mode(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#attack=+8/+3&mode=tf")
    page.locator("#more summary").click()
    page.get_by_label("Mode of attack 2").select_option("sf")
    expect_odds(page, attack="8/3", mode="tf/sf")
    assert address(page)["mode"] == "tf/sf"


def test_each_rule_set_keeps_its_own_form_and_shows_only_what_applies(new_page, site_url):
    page = open_app(new_page(), site_url)
    enter(page, ac=21, rules="eldritch")
    expect(control(page, "ac")).to_have_value("12")
    expect(control(page, "scope")).to_have_count(0)
    enter(page, weapon="springfield", scope=True)
    expect(control(page, "shots")).to_have_count(0)
    expect(page.locator("#workings")).to_contain_text("changes nothing without aiming")
    enter(page, rules="d20")
    expect_odds(page, ac=21)


def test_a_name_stays_text(new_page, site_url):
    page = open_app(new_page(), site_url)
    enter(page, name=AWKWARD_NAME)
    press(page, "Roll")
    expect(page.locator("#last-roll")).to_contain_text(AWKWARD_NAME)
    expect(control(open_app(new_page(), page.url), "name")).to_have_value(AWKWARD_NAME)
    expect(page.locator("img")).to_have_count(0)


@pytest.fixture
def loading_page(new_page):
    """A page whose Python does not arrive until `release()` is called."""
    page, held = new_page(), []
    page.route("**/*.wasm", lambda route: held.append(route))

    def release():
        page.wait_for_function("document.querySelector('#progress').value > 0")
        page.unroute("**/*.wasm")
        wait_until_ready(page)

    return page, release


def test_what_is_entered_while_python_loads_is_kept(loading_page, site_url):
    page, release = loading_page
    page.goto(site_url)
    expect_odds(page)
    expect(page.locator("#progress")).to_be_visible()
    expect(button(page, "Roll")).to_be_disabled()
    enter(page, ac=19, rules="eldritch", weapon="bar", range="45 ft")
    press(page, "Raise Shots")
    assert result(page, "p_hit").get_attribute("data-exact") is None
    release()
    expect_odds(page, rules="eldritch", weapon="bar", range=45, shots=2)
    enter(page, rules="d20")
    expect_odds(page, ac=19)


def test_the_default_answer_is_never_shown_for_another_link(loading_page, site_url):
    page, release = loading_page
    page.goto(f"{site_url}#rules=suppress&extra=4")
    expect(control(page, "extra")).to_have_value("4")
    expect(page.locator("[data-exact]")).to_have_count(0)
    expect(page.locator("#workings")).to_be_empty()
    release()
    expect_odds(page, rules="suppress", extra=4)


def test_the_rules_page_credits_its_sources_and_opens_an_example_with_one_tap(new_page, site_url):
    page = new_page()
    page.goto(f"{site_url}rules.html")
    for words in "unofficial", "Ken Hood", "Goblin Punch", "Gears and Gunpowder", "house value":
        expect(page.locator("main")).to_contain_text(words)
    expect(page.locator(".scroller tbody tr")).to_have_count(43)
    page.get_by_role("link", name="Jack, triple fire").click()
    wait_until_ready(page)
    expect(result(page, "to_hit")).to_have_text("+5/+5/+5/+0/+0/+0")


def test_the_rules_page_lists_the_players_rules_in_any_tab_and_a_links_apart(new_page, site_url):
    page = open_app(new_page(), site_url)
    press(page, "House rules")
    enter(page, units="metres", point_blank=3)
    press(page, "Close")
    page.evaluate("location.hash = 'b5_bonus=9'")
    expect(page.locator("#scratch")).to_be_visible()
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("#link-house-rules td")).to_have_text(["+9", "+3 (house value)"])
    fresh = page.context.new_page()
    fresh.goto(f"{site_url}rules.html")
    expect(fresh.locator("#link-house-rules")).to_be_hidden()
    for tab in page, fresh:
        expect(tab.locator("#own-house-rules td")).to_have_text(["3 m", "1.5 m", "Metres", "Feet"])
        expect(tab.locator("#own-house-rules")).to_be_in_viewport()
    row = fresh.locator("[data-house-rule=point_blank]")
    expect(row.locator("th b")).to_have_text("Your group: 3 m")
    expect(row.locator("td")).to_have_text("1.5 m", use_inner_text=True)


def test_the_rules_page_leads_back_to_the_scenario_that_was_open(new_page, site_url):
    page = open_app(new_page(), f"{site_url}#weapon=uzi&ac=19")
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back to the calculator").click()
    wait_until_ready(page)
    expect_odds(page, weapon="uzi", ac=19)


def test_the_shipped_runtime_gives_every_reference_answer(new_page, site_url):
    cases = [case for case in ODDS_CASES if "odds" in case]
    scenarios = [case["scenario"] for case in cases]
    code = f"import firearms_core\n[firearms_core.odds(**each).as_dict() for each in {scenarios}]"
    answers = run_python(open_app(new_page(), site_url), code)
    for case, answer in zip(cases, answers, strict=True):
        assert {key: answer[key] for key in case["odds"]} == case["odds"]


def test_a_fault_in_python_withdraws_the_answer_and_offers_a_restart(new_page, site_url, problems):
    page = open_app(new_page(), site_url)
    run_python(page, "from firearms_core.engine import exact\nexact.p_hit = None")
    control(page, "ac").fill("19")
    expect(page.locator("#failure")).to_contain_text("TypeError")
    expect(page.locator("[data-exact]")).to_have_count(0)
    press(page, "Try again")
    wait_until_ready(page)
    expect_odds(page, ac=19)
    assert "TypeError" in problems.pop()


def test_a_redraw_does_not_overwrite_a_link_that_has_just_been_followed(new_page, site_url):
    page = open_app(new_page(), site_url)
    settle(page)
    page.evaluate("""() => {
        location.hash = "weapon=uzi&ac=19";
        const box = document.querySelector("[name=ac]");
        box.value = "12";
        box.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    expect_odds(page, weapon="uzi", ac=19)
