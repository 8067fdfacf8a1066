"""The previews of lists, without a browser."""

import re
from html import unescape
from pathlib import Path

import pytest

from firearms_core.combat import scenarios
from firearms_page.armoury import importing
from firearms_page.creatures import creature_import
from firearms_page.shell.actions import dispatch
from firearms_page.shell.events import Event
from firearms_page.shell.situation import Situation
from firearms_page.widgets.controls import markup
from tests.page.player import Player

CASES = Path(__file__).parents[2] / "cases"
HEADER = "name,damage,increment,capacity,recoil,penetration,modes\n"


@pytest.fixture
def session():
    return Player().session


def guns(session):
    return str(markup(importing.draw(Situation.of(session))))


def creatures(session):
    return str(
        markup(
            creature_import.draw(
                session.view, scenarios.house_scenario(session.fight), {}, "add", None
            )
        )
    )


def use(session, html, label, value=None):
    """Work the control that has this label or text."""
    tag = re.search(rf'<[^<]*(aria-label="{label}"[^<]*>|>{label}<)', html)[0]
    attributes = {name: unescape(text) for name, text in re.findall(r'([\w-]+)="([^"]*)"', tag)}
    value = attributes.get("value", "") if value is None else value
    dispatch(session, Event(attributes["data-action"], attributes.get("data-arg", ""), value))


def paste(session, name, text):
    dispatch(session, Event("input", f"{name}.rows", text))


def test_faults_come_first_and_a_mend_outlasts_a_change_elsewhere(session):
    rows = [f"Gun {n},{'lots' if n > 37 else '2d6'},30,6,3,4,sf\n" for n in range(40)]
    paste(session, "import", HEADER + "".join(rows))
    assert "2 rows to mend" in guns(session)
    use(session, guns(session), "Damage, row 40", "1d12")
    paste(session, "import", HEADER + "".join(rows[1:]))
    use(session, guns(session), "Next")
    assert "16 to 30 of 39" in guns(session) and "Show it" in guns(session)
    use(session, guns(session), "Leave it out")
    use(session, guns(session), "Import row 20", "no")
    use(session, guns(session), "Import 37 guns")
    armoury = session.fight.armoury
    assert armoury["gun-38"].figures["damage"] == "1d12"
    assert armoury.keys().isdisjoint({"gun-0", "gun-19", "gun-39"})


def test_a_code_page_that_cannot_be_right_is_refused_and_another_can_be_picked(session):
    data = f"{HEADER}Škorpion Ť,2d4,30,20,2,4,sf".encode("cp1250")
    dispatch(session, Event("open-list", "import", data=data))
    dispatch(session, Event("code-page", "import", "cp1252"))
    assert "cannot be Western European" in guns(session)
    dispatch(session, Event("code-page", "import", "cp1250"))
    assert 'value="Škorpion Ť"' in guns(session)
    paste(session, "import", f"{HEADER}Škoda,2d4,30,20,2,4,sf")
    assert "Code page" not in guns(session)


def test_an_empty_file_and_a_bare_header_say_so(session):
    dispatch(session, Event("open-list", "import"))
    assert "The file is empty" in guns(session)
    paste(session, "import", HEADER)
    assert "no guns beneath it" in guns(session)


def test_the_creature_preview_shows_what_was_taken_and_offers_an_unknown_gun(session):
    block = (CASES / "stat-blocks" / "run-in.txt").read_text(encoding="utf-8")
    paste(session, "creatures", block.replace("Beretta 92F", "<img>"))
    html, rules = creatures(session), scenarios.house_scenario(session.fight)
    assert "Fights with baton at +3 for 1d6+2; or &lt;img&gt; at +2 for 2d6." in html
    dispatch(session, Event("input", "creatures.offer.img", "yes"))
    html = creatures(session)
    assert "Fights with &lt;img&gt; at +2 (a new gun); or baton at +3 for 1d6+2." in html
    assert re.search(r"Range increment: \d+ ft", html)
    assert "Not found: Side." in html and "<img" not in html
    use(session, html, "Number, line 1", "3")
    assert "Add 3 creatures" in creatures(session)
    assert [gun.id for gun in creature_import.chosen(session.view, rules, {}).new_guns] == ["img"]
    dispatch(session, Event("input", "creatures.offer.img", "no"))
    assert creature_import.chosen(session.view, rules, {}).new_guns == ()
    assert "&lt;img&gt; at +2 for 2d6" in creatures(session)


def test_what_a_workbook_hides_is_named_and_comes_in_only_while_it_is_asked_for(session):
    data = (CASES / "workbooks" / "hidden.xlsx").read_bytes()
    dispatch(session, Event("open-list", "import", data=data))
    html = guns(session)
    assert "and left out" in html and "GM secret" in html and "cursed" not in html
    dispatch(session, Event("with-hidden", "import", "yes"))
    assert "Import 3 guns" in guns(session) and "left out" not in guns(session)
    dispatch(session, Event("with-hidden", "import", "no"))
    use(session, guns(session), "Import 1 gun")
    assert [gun.notes for gun in session.fight.armoury.values()] == [()]
    assert "GM secret" not in guns(session)


def test_a_date_in_a_workbook_is_named(session):
    data = (CASES / "workbooks" / "formats.xlsx").read_bytes()
    dispatch(session, Event("open-list", "import", data=data))
    assert "I4 (2026-01-02)" in guns(session)
