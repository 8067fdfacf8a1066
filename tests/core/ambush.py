"""The forecast's worked case, "the ambush", on a board and as a prepared encounter."""

import json
from dataclasses import replace
from pathlib import Path

from firearms_core.campaigns import Campaign, SavedState
from firearms_core.fight import Fight, roster
from firearms_core.forecasting.reading import read_matchup

CASES = json.loads((Path(__file__).parents[1] / "cases/forecasts.json").read_text(encoding="utf-8"))
AMBUSH = next(case["call"]["creatures"] for case in CASES if case["name"] == "the ambush")


def on_the_board(creatures=AMBUSH, rules="d20"):
    everyone = read_matchup(creatures, {"rules": rules}).combat.creatures.values()
    fight = roster.admit(Fight(rules, has_board=True), everyone)
    return SavedState({"ambush": Campaign(fight, "Arkham")}, ("ambush",))


def prepared(creatures=AMBUSH, rules="d20"):
    state = on_the_board(creatures, rules)
    campaign = state.campaign.with_new_encounter("The ambush", from_the_foes=True)
    campaign = campaign.with_fight(roster.without_foes(campaign.fight))
    return replace(state, campaigns={"ambush": campaign})
