"""Where a name has no room, the words that tell it from the others are the last to go."""

import pytest

from firearms_core.combat import Side, new_creature
from firearms_core.fight import new_fight
from firearms_page.widgets.names import openings

YELLOW, BLACK = "Cultist of the Yellow Sign", "Cultist of the Black Sign"


@pytest.mark.parametrize(
    "kept",
    [
        {f"{YELLOW} 1": "Yellow Sign 1", f"{BLACK} 1": "Black Sign 1"},
        {YELLOW: "Yellow Sign", "Cultist 12": "Cultist 12"},
        {YELLOW: YELLOW, f"{YELLOW} 2": f"{YELLOW} 2"},
        {"Orc": "Orc", "Orc Shaman B": "Shaman B"},
        {"Professor Henry Armitage": "Armitage", "High Priest of Hastur": "High Priest of Hastur"},
        {"Wilbur Whateley": "Wilbur Whateley", "Lavinia Marsh": "Marsh"},
        {"Obadiah Marsh": "Obadiah Marsh", "Lavinia Marsh": "Lavinia Marsh"},
    ],
)
def test_what_is_kept_of_a_name_tells_it_apart(kept):
    found = openings(new_creature(new_fight("d20"), name, Side.FOES) for name in kept)
    assert {name: name.removeprefix(found[name]) for name in kept} == kept
