"""A player who taps and types anything that the page offers, without a browser.

For a longer hunt, set `TAP_SEEDS` to a range such as `100-200`.
"""

import os
import random
from collections import Counter
from pathlib import Path

import pytest

from firearms_core.fight import shot
from firearms_core.rules import RULE_SETS
from firearms_page.app import App
from firearms_page.shell.events import Event
from firearms_page.shell.session import Mode
from tests.page.player import Player, controls_in, parsed, text_of

MOVES = 120
FIRST_SEED, LAST_SEED = map(int, os.environ.get("TAP_SEEDS", "0-7").split("-"))
# The quick run takes the first three seeds, which are one for each rule set.
SEEDS = [
    pytest.param(seed, marks=[pytest.mark.slow] if seed > 2 else [])
    for seed in range(FIRST_SEED, LAST_SEED + 1)
]
CASES = Path(__file__).parents[1] / "cases"

NUMBERS = ["1", "2", "3", "7", "12", "20"]
ODD = [
    "",
    "0",
    "-4",
    "+8/+3",
    "15/13",
    "2d4",
    "sf df",
    "x",
    "1,000",
    "<img>",
    "10 m",
    "4,5",
    "-",
    "?",
]
LISTS = [
    "name,damage,increment,capacity,recoil,penetration,modes\n<img>,d6,9,4,1,1,sf\nB,x,9,4,1,1,sf",
    "name,kind,capacity,rate\nPunt gun,shotgun,3,3",
    *(path.read_text(encoding="utf-8") for path in sorted((CASES / "stat-blocks").iterdir())),
]
LINKS = [
    "",
    "weapon=uzi&mode=tf&targets=3&hp=4/9/12&range=10/20/30&attack=+8/+3&spares=30",
    "weapon=custom&name=<img>&damage=2d6&increment=30&capacity=4&recoil=1&penetration=1&modes=sf",
    "weapon=custom&name=Half a gun&damage=2d6&ac=x",
    "rules=eldritch&hp=8&flee=30&aim=yes&shots=2&suppression=yes&units=metres&turns=2&foes=2",
    "rules=suppress&hp=9&extra=2&aid=1&units=feet&pin=rules%3Dsuppress%26ac%3D9",
    "plain=1d8&hp=5&lock=hp,ac",
    "weapon=uzi&mode=b5&attack=+8/+3&ac=?",
    "rules=eldritch&weapon=thompson&shots=3&targets=2&ac=?/9-14&hp=9",
    "campaign=d20",
    "campaign=nowhere",
]
EMBEDS = [
    LINKS[1],
    "rules=eldritch&weapon=thompson&hp=8&aim=yes&shots=2&loaded=9&suppression=yes&units=metres",
    "rules=suppress&hp=9&extra=2&aid=1&spares=4",
]
WATCHED = ["plan", "options", "curves", "damage-chart"]


def a_fight(player):
    player.press("Fight", "Add")
    player.add("Jack", "Party", Hit_points=20, Attack_bonus=8)
    player.add("Cultist", How_many=2, Hit_points=6)
    player.add("Hound", Weapon="+plain", Hit_points=4)
    player.press("Start fight")


def an_empty_board(player):
    player.press("Fight")
    for name in "Hero", "Foe":
        player.press(f"Edit {name}", f"Remove {name}")


def a_what_if(player):
    a_fight(player)
    player.press("What if")


def a_pasted_list(player):
    player.press("Fight", "Add", "Paste a list")
    player.fill("Paste stat blocks", LISTS[-1].replace("Beretta 92F", "Blunderbuss"))


def a_fallen_target_and_a_kept_gun(player):
    a_fight(player)
    player.fill("Shooter", "Jack")
    player.enter(name="Old Painless", hp=0)


def an_encounter(player):
    a_fight(player)
    player.press("Campaigns", "From the present foes")


def a_campaign_link(player):
    a_fallen_target_and_a_kept_gun(player)
    player.press("Keep this gun", "Campaigns", "Send to the table")
    sent = player.text("copy-text")
    player.press("Close", "Undo", "Campaigns")
    player.fill("Paste a campaign link", sent)


def another_tabs_fight(player):
    a_fight(player)
    player.store.holds_lock, player.store.wait_for_lock = False, lambda: None
    player.do("refresh")


def full_storage(player):
    player.store.text, player.store.room = "{" * 9000, 9000
    player.go(player.frame["address"])
    a_fight(player)


def the_calculator(player):
    player.enter(hp=9)
    player.look_at("plan", "options")


STARTS = [
    a_fight,
    the_calculator,
    an_empty_board,
    a_what_if,
    a_pasted_list,
    a_fallen_target_and_a_kept_gun,
    an_encounter,
    a_campaign_link,
    another_tabs_fight,
    full_storage,
]


class Monkey:
    """It prefers what it has tried least, or it would seldom get to the end of a dialog."""

    def __init__(self, player, seed, links=LINKS):
        self.player, self.chance = player, random.Random(seed)
        self.links, self.tried, self.events = links, Counter(), []

    def move(self):
        chance, luck = self.chance, self.chance.random()
        if luck < 0.03:
            event = Event("navigate", value=chance.choice(self.links))
        elif luck < 0.07:
            folds = [fold.get("id") for fold in self.player.elements(".//details")]
            event = Event(
                "shown", chance.choice(folds + WATCHED), chance.choice(["yes", "no", "no"])
            )
        elif luck < 0.22 and self.events:
            # A slow device's screen lags, so a tap may come for something that is gone.
            event = chance.choice(self.events[-12:])
        else:
            event = self._on_screen()
        self.events.append(event)
        was_writer, saved = self.player.session.mode is Mode.PLAYING, self.player.store.text
        self.player.send(event)
        if not was_writer and not event.action.startswith(("keep-", "accept-")):
            assert self.player.store.text == saved
        if luck >= 0.22:
            check_a_refusal_is_seen(self.player, event)

    def _on_screen(self):
        kinds = {}
        out_of_view = {
            c for name in self.player.stale for c in controls_in(self.player.screen.get(name, ""))
        }
        for control in self.player.controls():
            if not control.disabled and control not in out_of_view:
                kinds.setdefault(_kind(control), []).append(control)
        weights = [
            (4 if kind[0] in ("field", "roll") else 1) / (1 + self.tried[kind]) for kind in kinds
        ]
        (kind,) = self.chance.choices(list(kinds), weights)
        self.tried[kind] += 1
        control = self.chance.choice(kinds[kind])
        if control.kind == "file":
            files = [*LISTS, self.player.store.text, "\0"]
            return control.event(data=self.chance.choice(files).encode())
        values = {
            "text": NUMBERS * 4 + ODD,
            "textarea": [*LISTS, "", "x"],
            "checkbox": ["yes", "no"],
            "select": list(control.options) or [""],
        }
        visit = self.chance.choice([0, 1]) if control.kind == "text" else 0
        return control.event(self.chance.choice(values.get(control.kind, [None])), visit=visit)


def _kind(control):
    action, arg = control["data-action"], control["data-arg"]
    is_general = action in ("dialog", "input")
    return action, is_general and arg.partition(":")[0].partition(".")[0], control.kind


def check_the_screen(player):
    assert ('id="scratch"' in player.screen["messages"]) == (player.session.mode is Mode.SCRATCH)
    assert "<img" not in "".join(player.screen.values())
    ids = Counter(
        element.get("id")
        for html in player.in_reach()
        for element in parsed(html).iterfind(".//*[@id]")
    )
    assert [id for id, times in ids.items() if times > 1] == []
    assert not set(player.stale) & player.session.view.shown


def check_a_refusal_is_seen(player, event):
    if (refusal := player.session.view.refusal) and refusal.key == event.key:
        seen = " ".join(text_of(parsed(html)) for html in player.in_reach())
        assert " ".join(refusal.reason.split())[1:] in seen or "Tick at least one" in seen, refusal


def check_nothing_is_out_of_date(player):
    afresh = App(player.session, player.app.painter.late)
    frame = afresh.frame()
    while frame["more"]:
        frame = afresh.carry_on()
    drawn = afresh.painter.on_screen
    assert [region for region, html in drawn.items() if player.screen[region] != html] == []


def check_the_link(player):
    """It gives the same answer to someone who has nothing saved."""
    if not shot.form_scenario(player.fight).has_unknown_ac and player.exact("p_hit"):
        elsewhere = Player(player.session.editing.address(), embedded=True)
        for name in "p_hit", "mean_damage", "p_drop":
            assert elsewhere.exact(name) == player.exact(name), elsewhere.frame["address"]


def play(player, seed):
    monkey = Monkey(player, seed)
    for move in range(MOVES):
        try:
            monkey.move()
            check_the_screen(player)
            if move % 20 == 19:
                check_nothing_is_out_of_date(player)
                check_the_save(player)
                check_the_link(player)
        except Exception as fault:
            fault.add_note("\n".join(repr(event)[:150] for event in monkey.events[-8:]))
            raise
    return monkey


def check_the_save(player):
    session = player.session
    if session.mode is Mode.PLAYING:
        session.keep(session.state)
        assert session.file.trouble or player.saved == session.state


@pytest.mark.parametrize("seed", SEEDS)
def test_no_run_of_taps_breaks_the_page_or_its_save(seed):
    player = Player(f"rules={list(RULE_SETS)[seed % 3]}", seed=seed)
    STARTS[seed % len(STARTS)](player)
    if seed % 5 == 0:
        player.look_at("plan")
    assert len(play(player, seed).tried) > 10


@pytest.mark.parametrize("seed", SEEDS)
def test_no_run_of_taps_changes_what_an_embed_has_locked(seed):
    fragment = EMBEDS[seed % len(EMBEDS)]
    names = sorted({control["name"] for control in Player(fragment, embedded=True).controls()})
    locks = random.Random(seed).sample(list(filter(None, names)), 4)
    player = Player(f"{fragment}&lock={','.join(locks)}", embedded=True, seed=seed)

    def locked():
        """A plain attack lacks some of them. Spares get used up, but stay counted or not."""
        form = shot.form_scenario(player.fight)
        fields = form.live_fields.items()
        texts = {name: form.text(name) for name, f in fields if f.any_attack or not form.is_plain}
        texts |= {"weapon": form.gun_type.id}
        texts |= {} if form.is_plain else {"spares": player.exact("spares") is None}
        return {name: texts[name] for name in locks if name in texts}.items()

    monkey, fixed = Monkey(player, seed, links=[player.frame["address"]]), locked()
    for _ in range(MOVES // 2):
        monkey.move()
        check_the_screen(player)
        assert locked() <= fixed, (locks, monkey.events[-4:])
