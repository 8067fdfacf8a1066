"""Saves of version 1 open whole, and show what they showed."""

import gzip
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from firearms_core import odds
from firearms_core.campaigns import history
from firearms_core.combat import AttackAction, Side, reloading, scenarios
from firearms_core.fight import Log, firing, shot
from firearms_core.reading import link, read_pins, read_scenario
from firearms_core.saves import Saver, loads
from tests.core.support import Loaded, effects_of, entered, loaded, opened

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests" / "fixtures"
SAMPLE = (FIXTURES / "save-v1.json").read_text(encoding="utf-8")
# Version 1 made random moves, and wrote down its save and what it showed before and after Undo.
PLAYED = [
    json.loads(line)
    for line in gzip.decompress((FIXTURES / "save-v1-played.jsonl.gz").read_bytes()).splitlines()
]
BLANK = {
    "name": "Stranger", "held": 0, "hp": None, "unhurt_hp": None, "stats": {}, "conditions": [],
    "spares": {}, "aid": {},
    "guns": [{"weapon": "uzi", "settings": {}, "jammed": False, "kept": False}],
}  # fmt: skip


def check_shows(state, before):
    """`before` is what version 1 made of the same state."""
    fight, form = state.fight, state.editing.form
    assert (fight.rules, fight.log.text()) == (before["rules"], before["log"])
    assert {name: text for name, text in form.drafts.items() if text} == before["drafts"]
    assert read_pins(form.pins, fight.rules) == read_pins(before["pins"], fight.rules)
    assert list(map(str, fight.creatures)) == list(before["creatures"])
    for creature, old in zip(fight.creatures.values(), before["creatures"].values(), strict=True):
        check_creature(fight, creature, old)
    if before["link"]:
        scenario = state.editing.next_shot()
        old = read_scenario(dict(link.decode(before["link"])))
        assert scenario.plan == old.plan
        # A built-in gun that must go on using the spares under its own name fires no calibre.
        assert link.fragment(scenario).replace("&ammunition=&", "&").removesuffix(
            "&ammunition="
        ) == link.fragment(old)
    if before["odds"]:
        now = odds(**link.written(scenario)).as_dict()
        for target, old in zip(now["targets"], before["odds"]["targets"], strict=True):
            assert old.items() <= target.items()
        assert {**before["odds"], "targets": now["targets"]}.items() <= now.items()


def check_creature(fight, creature, old):
    guns = [scenarios.weapon_scenario(fight, weapon) for weapon in creature.weapons]
    assert (creature.name, creature.hp) == (old["name"], old["hp"])
    surplus = 0
    for gun, load, at_hand in zip(guns, old["loads"], old["at_hand"], strict=True):
        spares = creature.spares.get(reloading.pool_of(creature, gun))
        assert gun.loaded == min(load, gun.capacity)
        assert at_hand is None or spares >= at_hand
        surplus += 0 if spares is None else load - gun.loaded
    assert sum(creature.spares.values()) == old["spares"] + surplus


def check_recorded(case):
    state = loads(json.dumps(case["save"]))
    assert loads(Saver().dumps(state)) == state
    check_shows(state, case["shown"])
    if asks := case["shown"]["asks"]:
        asked = firing.question(state.fight)
        assert (asked.dice and str(asked.dice)) == asks["dice"]
        assert [list(die) for line in asked.told for die in line.dice] == asks["thrown"]
        state = replace(state, real_dice=False).undo()
    for move, states in ("undo", case["undone"]), ("redo", case["redone"]):
        moved = state
        for before in states:
            moved = getattr(moved, move)(history.of_any)
            check_shows(moved, before)
        assert not getattr(moved, f"{move}_steps")


@pytest.mark.parametrize("case", PLAYED, ids=lambda case: case["seed"])
def test_a_fight_played_at_random_in_version_1_shows_the_same_at_every_step(case):
    check_recorded(case)


def changed(rules, stage=(), **creatures):
    """The sample's fight by these rules, with no steps, and with some of its records changed."""
    data = json.loads(SAMPLE) | {"rules": rules, "undo": [], "redo": []}
    fight = data["fights"][rules]
    fight["stage"].update(stage)
    for name, record in creatures.items():
        number = name.removeprefix("number_")
        fight["creatures"][number] = {**BLANK, **record}
    return loads(json.dumps(data)).fight


def carrying(*guns, **spares):
    """Each gun is an id, or an id with its settings."""
    pairs = [(gun, {}) if isinstance(gun, str) else gun for gun in guns]
    records = [{"weapon": w, "settings": s, "jammed": False, "kept": True} for w, s in pairs]
    return {"guns": records, "spares": {pool.replace("_", " "): n for pool, n in spares.items()}}


def test_the_version_1_sample_opens_whole():
    state = loads(SAMPLE)
    d20, eldritch, suppress = (campaign.fight for campaign in state.campaigns.values())
    assert (state.shown, state.real_dice) == ("suppress", True)
    assert [(key, c.name) for key, c in state.campaigns.items()] == [
        ("d20", ""), ("eldritch", ""), ("suppress", "")
    ]  # fmt: skip
    jack, form = d20.shooter, state.forms["d20"]
    assert (jack.name, len(jack.weapons), jack.action) == ("Jack", 3, AttackAction.STANDARD)
    assert (loaded(d20), reloading.spares_for(d20, jack)) == (18, 40)
    assert [gun.name for gun in d20.armoury.values()] == ["Cañón de mano"]
    assert (read_pins(form.pins, "d20")[0].brake, form.drafts) == (1, {"modifier": "two"})
    assert d20.log.text().splitlines() == list(map(str, d20.last_roll))
    assert (d20.creatures[2].hp, d20.creatures[2].max_hp) == (24, 30)
    assert eldritch.shooter.weapon.conditions == {"jammed"}
    assert [eldritch.creatures[number].hp for number in eldritch.shooter.in_fight.targets] == [
        -3,
        9,
    ]
    assert (d20.has_board, eldritch.has_board) == (True, False)
    assert effects_of(suppress.shooter) == ["prone"]
    assert [c.side for c in suppress.creatures.values()] == [Side.PARTY, Side.FOES, Side.NEUTRAL]
    assert shot.next_shot(suppress).aid == 3
    saved = firing.choose(suppress, "stand", Loaded(13))
    assert effects_of(saved.creatures[2]) == ["suppressed"]
    while state.undo_steps:
        state = state.undo(history.of_any)
    assert (state.fight.shooter.name, state.fight.armoury, state.fight.log) == ("Hero", {}, Log())


def test_undo_moves_nobody_and_changes_nobodys_side():
    state = loads((FIXTURES / "save-v1-thirteen-creatures.json").read_bytes())
    sides = [c.side for c in state.fight.creatures.values()]
    assert (len(sides), sides.count(Side.PARTY), sides.count(Side.FOES)) == (13, 1, 1)
    for case in PLAYED:
        state = loads(json.dumps(case["save"]))
        for step in state.undo_steps[-1:]:
            for key, campaign in step.campaigns.items():
                now, before = state.campaigns[key].fight, campaign.fight
                for number in now.creatures.keys() & before.creatures.keys():
                    new, old = now.creatures[number], before.creatures[number]
                    is_same = (new.side, new.in_fight.place) == (old.side, old.in_fight.place)
                    assert is_same or not (now.has_board and before.has_board)


@pytest.mark.parametrize(
    ("creature", "spares"),
    [
        (carrying("glock-17", "uzi", Glock_17_rounds=30, Uzi_rounds=12), {"9mm": 42}),
        (carrying("glock-17", Glock_17_rounds=30, **{"9 MM": 5}), {"9 MM": 35}),
        (carrying("glock-17", Barrett_Light_Fifty_rounds=7), {".50 BMG": 7}),
        (carrying(("uzi", {"name": "Betty"}), Betty_rounds=9), {"9mm": 9}),
        (carrying(("uzi", {"ammunition": "silver"}), silver=4), {"silver": 4}),
        (carrying("uzi", ("barrett", {"name": "Uzi"}), Uzi_rounds=8), {"Uzi rounds": 8}),
        (
            carrying("glock-17", "uzi", Glock_17_rounds=100_000, Uzi_rounds=3),
            {"9mm": 100_000, "Uzi rounds": 3},
        ),
        (carrying(("uzi", {"capacity": "5", "loaded": "12"}), Uzi_rounds=1), {"9mm": 8}),
    ],
    ids=["shared", "spelt", "no gun", "renamed", "own", "namesakes", "limit", "overfull"],
)
def test_every_spare_round_is_kept_under_its_calibre(creature, spares):
    fight = changed("d20", number_9=creature)
    assert fight.creatures[9].spares == spares


def test_each_of_two_targets_keeps_its_range():
    stage = {"targets": [2, 9], "scene": {"range": "10/95"}, "standard": False, "drafts": {}}
    shooter = {**carrying("uzi"), "stats": {"mode": "df"}}
    assert shot.next_shot(changed("d20", stage, number_1=shooter, number_9={})).range == (10, 95)


def test_a_roll_that_had_turned_to_another_of_its_split_targets_asks_that_again():
    answers = [[15], [12], [2], "turn:9:30", [3]]
    stage = {"targets": [2, 9], "standard": False, "drafts": {}, "scene": {}, "answers": answers}
    shooter = {**carrying("uzi"), "stats": {"mode": "df", "attack": "+10/+10"}}
    fight = changed("d20", stage, number_1=shooter, number_2={"hp": 4}, number_9={})
    assert fight.answers == ((15,), (12,), (2,))
    assert "turn:9" in dict(firing.question(fight).choices)


def test_a_save_of_this_version_does_not_import_the_migration():
    program = (
        "import sys; from firearms_core.campaigns import SavedState;"
        "from firearms_core import saves; saves.loads(saves.backup(SavedState()));"
        "print('firearms_core.saves.version_1' in sys.modules)"
    )
    answer = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=ROOT)
    assert answer.stdout.strip() == b"False"


def test_two_built_in_9mm_guns_share_their_spares():
    fight = entered(opened("weapon=glock-17&spares=40"), "weapon=uzi")
    assert reloading.spares_for(fight, fight.shooter) == 40
