"""The Rules page, as the build writes it."""

import htpy as h

from firearms_core.rules import RULE_SETS
from firearms_core.schema import Owner
from firearms_page.documents import manual
from tests.core.markup import Page
from tests.page.player import parsed

HTML = str(h.div[manual.whole()])


def test_every_house_rule_that_can_act_has_a_row_that_a_script_can_find():
    rows = [row for row in Page(HTML).attributes if "data-house-rule" in row]
    declared = {
        (r, name) for r, rules in RULE_SETS.items() for name in rules.fields_of(Owner.HOUSE)
    }
    # Only Eldritch guns jam.
    declared -= {("d20", "clear_turns"), ("suppress", "clear_turns")}
    assert sorted((row["data-rules"], row["data-house-rule"]) for row in rows) == sorted(declared)


def test_a_house_rules_row_ends_with_the_books_value():
    def row(rules, name):
        start = f'<tr data-rules="{rules}" data-house-rule="{name}">'
        return Page(HTML.partition(start)[2].partition("</tr>")[0]).text

    assert row("d20", "b10_bonus").endswith(".+3 (house value)")
    assert row("suppress", "critical").endswith(".Maximum damage")
    assert "Only with “Borrow suppressive fire”" in row("eldritch", "save_needed")


def test_a_distance_is_drawn_in_every_unit_and_shown_in_the_books():
    def drawn(path):
        spans = parsed(HTML).find(path).iterfind("td/span")
        return [(span.get("data-units"), span.text, "hidden" in span.attrib) for span in spans]

    assert drawn(".//tr[@data-house-rule='point_blank']") == [
        ("feet", "5 ft", False),
        ("metres", "1.5 m", True),
        ("squares", "1 square", True),
    ]
    assert ("metres", "12 m", True) in drawn(".//a[.='Uzi']/../..")
