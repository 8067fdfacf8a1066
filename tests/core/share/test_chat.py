"""The commands for a virtual tabletop's chat."""

import re

import pytest
from markdown_it import MarkdownIt

from firearms_core.reading.fields import read_scenario
from firearms_core.share import CHATS, make_card
from firearms_core.share.escaping import UNSEEN
from tests.core.markup import HOSTILE, Page
from tests.core.support import fields as typed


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
