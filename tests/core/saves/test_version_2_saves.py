"""Saves that release 2.0.0 wrote open whole, and show what they showed at every step of Undo."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from firearms_core import InputError
from firearms_core.campaigns import history
from firearms_core.combat import scenarios
from firearms_core.fight import firing
from firearms_core.saves import Saver, loads
from tests.core import moves
from tests.core.support import effects_of

FIXTURE = Path(__file__).parents[2] / "fixtures" / "save-v2-played.jsonl.gz"
# That release made random moves, and wrote down its save and what it showed before and after Undo.
PLAYED = [json.loads(line) for line in gzip.decompress(FIXTURE.read_bytes()).splitlines()]


def creature_shown(fight, creature):
    own, guns = creature.in_fight, []
    for weapon in creature.weapons:
        gun = scenarios.weapon_scenario(fight, weapon)
        guns.append([gun.name, None if gun.is_plain else gun.loaded, sorted(weapon.conditions)])
    return [
        *(creature.name, creature.side.value, creature.hp, creature.max_hp, str(own.place)),
        *(own.initiative, sorted(effects_of(creature)), creature.spares, creature.held, guns),
    ]


def rolls(state):
    try:
        return [[each.to_hit, each.ac] for each in state.editing.next_shot().plan.shots]
    except InputError:
        return None


def check_shows(state, before):
    fight, form = state.fight, state.editing.form
    encounters = state.campaign.encounters.values()
    assert before | {"guns": sorted(before["guns"])} == {
        "rules": fight.rules,
        "log": fight.log.text(),
        "order": list(fight.order),
        "turn": fight.turn,
        "round": fight.round,
        "shooter": fight.shooter_id,
        "creatures": {str(n): creature_shown(fight, c) for n, c in fight.creatures.items()},
        "guns": sorted(gun.name for gun in fight.armoury.values()),
        "encounters": [[e.name, [c.name for c in e.creatures.values()]] for e in encounters],
        "drafts": form.drafts,
        "pins": len(form.pins),
        "rolls": rolls(state),
    }


@pytest.mark.parametrize("case", PLAYED, ids=lambda case: case["seed"])
def test_a_fight_played_at_random_in_version_2_shows_the_same_at_every_step(case):
    state = loads(json.dumps(case["save"]))
    assert loads(Saver().dumps(state)) == state
    check_shows(state, case["shown"])
    moves.look_at(state.editing)
    state = replace(state, real_dice=False)
    if case["asks"]:
        assert firing.question(state.fight).prompt == case["asks"]
        state = state.undo()
    for move in "undo", "redo":
        moved = state
        for before in case[move]:
            moved = getattr(moved, move)(history.of_any)
            check_shows(moved, before)
        assert not getattr(moved, f"{move}_steps")
