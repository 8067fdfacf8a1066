"""Cards, frames and chat commands, read back with real parsers."""

import html
import re
from dataclasses import replace
from fractions import Fraction

import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from firearms_core import InputError, odds
from firearms_core.reading import link
from firearms_core.reading.fields import read_scenario
from firearms_core.rules import RULE_SETS
from firearms_core.share import CHATS, FORMATS, FRAMES, embed_address, make_card
from firearms_core.share.escaping import UNSEEN
from tests.core.markup import HOSTILE, READERS, SITE, Page
from tests.core.support import fields as typed


def card(site=SITE, **fields):
    return make_card(read_scenario(fields), site)


def rows(table):
    return {heading: cells for heading, *cells in table.rows}


def test_a_card_has_the_guns_own_modifier_by_mode_and_range():
    (table,) = card(weapon="beretta-93r").tables
    assert table.head[1:] == ("Standard fire", "Double fire", "Triple fire", "3-round burst")
    assert rows(table)["0-5 ft"] == ["+2", "+0", "-1", "+5, all land"]
    assert rows(table)["6-29 ft"] == ["+2", "+0", "-1", "+5"]
    assert rows(table)["30-59 ft"] == ["+0", "-2", "-3", "+3"]
    assert rows(table)["300 ft"] == ["-18", "-20", "-21", "-15"]


def test_aiming_has_its_own_steps_of_range():
    hip, aimed = card(rules="eldritch", weapon="springfield", scope=True).tables
    assert rows(hip)["50-59 ft"] == ["-4"]
    assert rows(aimed)["50-99 ft"] == ["+0"]


def test_a_shotguns_card_shows_damage_falling_and_no_aiming():
    (table,) = card(rules="eldritch", weapon="remington-double").tables
    assert rows(table)["50-59 ft"] == ["+1, 2d6-5", "+2, 3d6-5"]


def test_options_that_roll_the_same_share_a_column():
    (table,) = card(rules="suppress", weapon="drum-gun").tables
    assert table.head[1:] == ("Plain attack", "1-29 extra bullets")
    assert rows(table)["11-20 squares"] == ["-2", "-4"]


def check_bands(gun):
    """Each band is true at both ends, and the next begins within a step of it."""
    first = gun.with_values(next(gun.options()).changes)
    table = make_card(gun, SITE).tables[0]
    bands = [row for row in table.rows if row[0][0].isdigit()]
    assert len(bands) >= 2
    reached = None
    for heading, cell, *_ in bands:
        span, unit = heading.split()
        ends = [first.changed({"range": f"{end} {unit}"}) for end in span.split("-")]
        assert {end.plan.shots[0].to_hit for end in ends} == {int(cell.split(",")[0])}
        if reached is not None:
            is_squares = "squares" in (gun.units, gun.range_kind().unit.symbol)
            step = 5 if is_squares else {"feet": 1, "metres": Fraction(1, 3)}[gun.units]
            assert 0 < ends[0].feet(0) - reached <= step
        reached = ends[-1].feet(0)


@pytest.mark.parametrize("rule_set", RULE_SETS.values())
def test_every_range_band_is_true_at_both_ends(rule_set):
    for weapon in rule_set.gun_types:
        check_bands(read_scenario({"rules": rule_set.rules, "weapon": weapon}))


@pytest.mark.parametrize("units", ["feet", "metres", "squares"])
@pytest.mark.parametrize(
    "gun",
    [
        "increment=10 m",
        "increment=7.25 m&increment_penalty=3",
        "increment=33",
        "weapon=uzi&point_blank=2 m&suppression=yes",
        "rules=eldritch&hip_step=4 m",
        "rules=suppress",
    ],
)
def test_range_bands_are_true_in_every_unit(gun, units):
    check_bands(read_scenario(typed(f"{gun}&units={units}")))


def test_a_metric_increment_has_its_bands_at_whole_metres():
    made = card(weapon="glock-17", increment="10 m", units="metres")
    assert list(rows(made.tables[0]))[3:6] == ["0-9.9 m", "10-19.9 m", "20-29.9 m"]
    assert rows(made.tables[0])["100 m"][0] == "-17"
    assert "ft" not in FORMATS["markdown"].write(made).replace("After", "").split()


def test_a_card_follows_marks_and_lists_the_house_rules():
    made = card(weapon="uzi", b5_bonus=6, burst_step=1, critical="automatic", reload_turns=1)
    table, house_rules = made.tables
    assert table.head[3:] == ("Triple fire", "5-round burst†", "10-round burst*†")
    assert rows(table)["6-39 ft"][3:] == ["+8", "+5"]
    assert house_rules.rows == (
        ("5-round burst to hit", "+6", "+3 (house value)"),
        ("Burst step", "1", "2"),
        ("Criticals", "Automatic", "Confirmed"),
    )
    assert "Damage: 2d6 a hit; critical on 20 (house rule): 4d6." in made.notes
    assert "1 more for every 2 over AC (house rule)." in " ".join(made.notes)


def test_a_cards_link_carries_the_house_rules_and_the_fittings():
    gun = "weapon=uzi&brake=1&split_penalty=2&suppression=yes&save_needed=12&units=metres"
    made = card(**typed(f"{gun}&attack=5&cover=4&extra=3&loaded=9"))
    assert read_scenario(typed(made.fragment)) == read_scenario(typed(gun))


def test_borrowed_suppression_has_a_column_a_chance_and_the_save():
    made = card(weapon="uzi", suppression=True, suppress_penalty=1, save_needed=8)
    table = made.tables[0]
    assert table.head[-1] == "Standard fire and 1-19 extra bullets†"
    assert (rows(table)["Rounds"][-1], rows(table)["6-39 ft"][-1]) == ("2-20", "+1")
    assert rows(table)["Chance to suppress"][-2:] == ["0%", "40-100%"]
    assert "d20-1 against 8 (house rule)" in " ".join(made.notes)
    assert "for every 3 over AC" in " ".join(made.notes)


def test_firing_to_suppress_keeps_its_column_when_it_costs_nothing():
    table = card(rules="suppress", suppress_penalty=0).tables[0]
    assert table.head[1:] == ("Plain attack", "1-7 extra bullets†")


def test_a_plain_attack_has_a_card_with_no_range_or_ammunition():
    bite = card(plain="1d6+1", name="Bite", critical="none")
    assert dict(bite.figures) == {"Damage": "1d6+1"}
    assert rows(bite.tables[0]) == {"To hit": ["+0"], "Chance of a hit": ["30%"]}
    assert bite.fragment == "rules=d20&name=Bite&plain=1d6+1&critical=none"


def test_a_card_shows_what_was_fitted_and_the_guns_notes():
    rule_set = RULE_SETS["eldritch"]
    notes = (("Price", "$40"), ("Weight", " "), ("Notes", "Two\nlines"))
    rifle = replace(rule_set.gun_types["springfield"], notes=notes)
    figures = make_card(rule_set(rifle, {"scope": True, "jams": False}), SITE).figures
    assert figures[-4:] == (
        ("Scope", "yes"),
        ("Ammunition can jam", "no"),
        ("Price", "$40"),
        ("Notes", "Two lines"),
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"weapon": "uzi", "attack": "8/3", "mode": "tf", "targets": 2, "range": "90/20"},
        {"weapon": "uzi", "ac": 3, "dr": 9, "hp": 5, "damage_bonus": 4, "modifier": 2, "loaded": 0},
        {"rules": "eldritch", "weapon": "bar", "aim": 1, "tripod": 1, "still": 1, "range": 900},
        {"weapon": "uzi", "cover": 4, "concealment": 50, "damage_bonus": "2d6"},
        {"rules": "eldritch", "demon": True, "shots": 3},
        {"rules": "suppress", "extra": 4, "target_prone": 1, "shooter_suppressed": 1, "aid": 2},
    ],
)
def test_shooter_target_and_situation_stay_off_the_card(fields):
    assert card(**fields) == card(**{key: fields.get(key) for key in ("rules", "weapon")})


def test_house_values_are_labelled_until_they_are_replaced():
    ours, theirs = card(weapon="uzi"), card(weapon="uzi", recoil=2, burst_bonus=4)
    assert dict(ours.figures)["Recoil"] == "1 (house value)"
    assert ours.tables[0].head[-1] == "10-round burst*"
    assert dict(theirs.figures)["Recoil"] == "2"
    assert theirs.tables[0].head[-1] == "10-round burst†"


def test_the_odds_on_a_card_state_what_they_assume():
    glock = card(weapon="glock-17")
    assert "attack bonus of +0 against AC 15 at 30 ft" in glock.notes[-1]
    assert rows(glock.tables[0])["Chance of a hit"][0] == "35%"


@pytest.mark.parametrize(
    "fields",
    [
        {"increment": 1},
        {"increment": 100_000},
        {"modes": "b50 sf"},
        {"weapon": "minigun", "modes": "sf df tf b3 b5 b10 b50"},
        {"rules": "eldritch", "rate": 100, "capacity": 100},
        {"rules": "suppress", "short": 0, "long": 0},
        {"rules": "suppress", "capacity": 1000, "long": 100_000},
    ],
)
def test_an_odd_gun_has_a_card_that_fits_and_a_link_that_works(fields):
    made = card(**fields)
    for table in made.tables:
        assert len(table.head) <= 8 and len(table.rows) <= 17
    assert odds(**dict(link.decode(made.link.partition("#")[2]))).as_dict()["rounds"] >= 1


def test_a_gun_that_can_never_fire_is_refused_with_the_reason():
    with pytest.raises(InputError, match="needs 50 bullets"):
        card(modes="b50")


def check_stays_text(markup, name):
    gun_type = replace(RULE_SETS["suppress"].gun_types["revolver"], notes=((name, name),))
    gun = RULE_SETS["suppress"](gun_type, {})
    made = make_card(gun.changed({"name": name, "ammunition": name}), SITE)
    tame = replace(made, name="Tame", figures=(("Tame", "Tame"),) * len(made.figures))
    structure, text, (address,) = READERS[markup](FORMATS[markup].write(made))
    assert structure == READERS[markup](FORMATS[markup].write(tame))[0]
    assert " ".join(text.split()).count(" ".join(name.split())) >= 4
    assert address.startswith(f"{SITE}#")
    assert dict(link.decode(address.partition("#")[2]))["name"] == made.name


@pytest.mark.parametrize("markup", FORMATS)
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text_on_a_card(markup, name):
    check_stays_text(markup, name)


@pytest.mark.parametrize("markup", FORMATS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(name=st.text("[]{}<>|'\"&#;:=*_~`\\!/-.b1 ", min_size=1, max_size=10).filter(str.strip))
def test_any_punctuation_stays_text_on_a_card(markup, name):
    check_stays_text(markup, name)


@pytest.mark.parametrize("markup", FORMATS)
def test_every_format_has_the_whole_table(markup):
    made = card(weapon="uzi")
    structure, text, _ = READERS[markup](FORMATS[markup].write(made))
    cells = [cell for row in made.tables[0].rows for cell in row]
    assert "".join(cells).replace(" ", "") in re.sub(r"\s", "", text)
    assert len(structure) > len(cells)


@pytest.mark.parametrize("markup", FORMATS)
def test_without_a_site_a_card_gives_the_end_of_the_link(markup):
    _, text, addresses = READERS[markup](FORMATS[markup].write(card(None, weapon="uzi")))
    assert addresses == []
    assert "#rules=d20&weapon=uzi" in text


def test_an_embed_address_carries_the_view():
    assert embed_address(SITE, "weapon=uzi", "auto", []) == f"{SITE}embed.html#weapon=uzi"
    locked = embed_address(SITE, "weapon=uzi", "dark", ["weapon", "range"])
    assert locked == f"{SITE}embed.html#weapon=uzi&theme=dark&lock=weapon,range"
    with pytest.raises(InputError, match="auto, light or dark"):
        embed_address(SITE, "", "sepia", [])


def embed(name):
    pairs = [("name", name), ("attack", "+8/+3")]
    return embed_address(SITE, link.encode(pairs), "auto", ["name"]), [*pairs, ("lock", "name")]


def opens(address):
    page, _, fragment = address.partition("#")
    assert page == f"{SITE}embed.html"
    return link.decode(fragment)


@pytest.mark.parametrize("wiki", ["html", "obsidian", "google-sites", "wikijs"])
@pytest.mark.parametrize("name", HOSTILE)
def test_an_html_frame_is_lazy_and_titled(wiki, name):
    address, pairs = embed(name)
    page = Page(MarkdownIt().render(FRAMES[wiki].write(address, name, 640)))
    frame, *script = page.attributes
    assert opens(frame.pop("src")) == pairs
    assert frame.pop("title").split() == name.split()
    assert frame == {"width": "100%", "height": "640", "loading": "lazy", "style": "border:0"}
    assert script == ([{"src": f"{SITE}embed-host.js", "async": None}] if wiki == "html" else [])


@pytest.mark.parametrize("name", HOSTILE)
def test_the_other_wikis_frames_hold_the_whole_address(name):
    address, pairs = embed(name)
    snippets = {wiki: frame.write(address, name, 640) for wiki, frame in FRAMES.items()}
    assert opens(snippets["notion"]) == pairs

    (widget,) = mwparserfromhell.parse(snippets["mediawiki-widgets"]).nodes
    assert opens(str(widget.get("url").value)) == pairs
    (tag,) = mwparserfromhell.parse(snippets["mediawiki-iframetag"]).nodes
    assert opens(html.unescape(str(tag.get("src").value))) == pairs
    assert "~~~" not in f"{widget}{tag}"

    plugin = re.match(r"\{\{url>(\S+) 100%,640px noborder\|.*?\}\}", snippets["dokuwiki"])
    assert plugin[0] == snippets["dokuwiki"]
    assert opens(plugin[1]) == pairs


def commands(chat, **fields):
    (message,) = CHATS[chat].messages(read_scenario(fields))
    return message.splitlines()


def test_chat_commands_roll_each_shot_and_the_damage():
    fields = {"weapon": "uzi", "attack": "8/3", "mode": "df/b5", "damage_bonus": 1}
    assert commands("avrae", **fields) == [
        "!multiline",
        "!rr 2 1d20+9 To hit with Uzi, double fire, attack 1",
        "!r 1d20+8 To hit, 5-round burst, attack 2, with a house value",
        "!r 2d6+1 Damage for each hit",
        "!r 2d6 Damage for each further bullet of a burst",
    ]
    dice = ["1d20+9", "1d20+9", "1d20+8", "2d6+1", "2d6"]
    assert [line.split()[:3] for line in commands("roll20", **fields)] == [
        ["/r", each, "\\"] for each in dice
    ]


def test_in_foundry_each_roll_keeps_its_label_though_the_lines_become_one_message():
    assert commands("foundry", weapon="uzi", attack="8/3", mode="sf/b5") == [
        "/r 1d20+10[To hit, standard fire, attack 1] # Attack with Uzi",
        "/r 1d20+8[To hit, 5-round burst, attack 2, with a house value]",
        "/r 2d6[Damage for each hit]",
    ]


def test_chat_commands_leave_out_unfired_attacks_and_add_the_checks():
    assert len(commands("foundry", attack="8/3", loaded=1)) == 2
    save = commands("foundry", rules="suppress", extra=3)[-1]
    assert save == "/r 1d20-3[Save, standing, needs 10 or more]"
    kick = commands("foundry", rules="eldritch", weapon="nitro-express")[-1]
    assert kick == "/r 1d20[Strength check, needs 10 or under]"


def test_chat_commands_follow_house_rules_cover_concealment_and_bonus_dice():
    house_rules = "b5_bonus=6&burst_step=1&critical=automatic&suppression=yes&save_needed=12"
    shot = "weapon=uzi&mode=b5&cover=4&concealment=20&damage_bonus=1d4+1&extra=2"
    assert commands("avrae", **typed(f"{shot}&{house_rules}"))[1:] == [
        "!r 1d20+2 To hit with Uzi, 5-round burst and 2 extra bullets, with a house rule, "
        "1 more bullet for every 2 over AC (house rule)",
        "!r 1d100 Concealment, a hit is lost on 20 or under",
        "!r 2d6+1d4+1 Damage for each hit",
        "!r 2d6 Damage for each further bullet of a burst",
        "!r 4d6+1d4+2 Damage for a critical on 20 (house rule)",
        "!r 1d20-2 Save, standing, needs 12 or more, with a house rule",
    ]


def test_concealment_is_rolled_once_for_each_roll_at_a_concealed_target():
    lines = commands("avrae", mode="tf", targets=2, concealment="50/0")
    assert [line for line in lines if "1d100" in line] == [
        "!rr 2 1d100 Concealment of target 1, a hit is lost on 50 or under"
    ]


@pytest.mark.parametrize("attack", [{}, {"plain": "1d6"}])
@pytest.mark.parametrize("chat", CHATS)
@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text_in_a_chat_and_starts_nothing(chat, name, attack):
    lines = commands(chat, name=name, **attack)
    assert len(lines) == len(commands(chat))
    (line,) = (each for each in lines if " with " in each)
    page = Page(MarkdownIt().renderInline(line) if chat == "avrae" else line)
    assert page.tags == []
    assert " ".join(name.split()) in page.text.replace(UNSEEN, "")
    for text in (line, page.text):
        assert not re.search(r"\[\[|[?%@&]\{|@\w| #\w|://", text)
    assert chat != "avrae" or not {"adv", "dis"} & set(line.replace(",", "").split())


def test_a_card_has_only_the_figures_that_its_critical_rule_uses():
    def figures(rule):
        return dict(card(critical=rule).figures).keys() & {"Threat from", "Critical multiplier"}

    assert figures("automatic") == {"Threat from", "Critical multiplier"}
    assert (figures("maximum"), figures("none")) == ({"Threat from"}, set())


@pytest.mark.parametrize("rules", ["d20", "suppress"])
def test_having_no_criticals_is_marked_on_a_card_and_in_chat(rules):
    scenario = read_scenario({"rules": rules, "critical": "none"})
    assert "no criticals (house rule)" in " ".join(make_card(scenario, None).notes)
    for chat in CHATS.values():
        (message,) = chat.messages(scenario)
        assert message.count("critical") == 1
        assert "each hit, no criticals (house rule)" in message


@pytest.mark.parametrize("more", [{}, {"name": "*" * 200, "split_penalty": 1}])
def test_avrae_gets_every_roll_in_messages_that_it_and_discord_take_whole(more):
    fields = {"weapon": "uzi", "attack": "9/8/7/6/5/4", "mode": "tf", "targets": 3, "loaded": 20}
    scenario = read_scenario({**fields, "concealment": 20, "suppression": "yes", **more})
    messages = CHATS["avrae"].messages(scenario)
    assert len(messages) == 2
    rolled = []
    for message in messages:
        opening, *lines = message.splitlines()
        assert opening == "!multiline" and len(lines) <= 20 and len(message) <= 2000
        for times, dice in (re.match(r"!r(?:r (\d+))? (\S+)", line).groups() for line in lines):
            rolled += [dice] * int(times or 1)
    (elsewhere,) = CHATS["roll20"].messages(scenario)
    assert rolled == [line.split()[1] for line in elsewhere.splitlines()]
