"""A campaign link that was opened on an older page is still there after Update."""

import gzip
import json

import pytest

from firearms_core.reading import link
from firearms_page.shell.memory import MemoryStore
from tests.page.campaigns.test_campaign_links import sent
from tests.page.campaigns.test_resending import FIXTURES, campaigns, damages, upgraded
from tests.page.player import Player

# Releases 1 and 2 each had an Uzi at AC 12 when they were given the link of the campaign Monday in
# Chromium. These are the address and the storage that they had left when Update was tapped.
LINES = gzip.decompress((FIXTURES / "left-by-old-pages.jsonl.gz").read_bytes()).splitlines()
LEFT = {each["case"]: each for each in map(json.loads, LINES)}


@pytest.mark.parametrize("case", LEFT)
def test_the_link_is_accepted_after_update_closing_and_a_reload(case):
    storage = LEFT[case]["storage"]
    store = MemoryStore(storage.get("root", ""), older=storage.get("save", ""))
    player = Player(LEFT[case]["address"], store)
    player.press("Close")
    assert player.exact("p_hit") and player.has("Look at it")
    player = player.reloaded()
    player.press("Accept")
    assert "Monday" in campaigns(player) and damages(player) == {"Pepperbox": "2d4"}

    player.go("campaign=d20")
    guns = {player.control("weapon").value}
    while player.session.state.to_undo():
        player.press("Undo")
        guns.add(player.control("weapon").value)
        assert not player.has("Discard it")
    assert "uzi" in guns


def test_a_link_still_has_the_keys_that_the_old_pages_were_seen_to_keep():
    today = dict(link.decode(sent(upgraded("naming-master")).partition("#")[2]))
    kept = dict(link.decode(LEFT["version 1, opened"]["address"]))
    assert today.keys() == kept.keys() - {"rules", "weapon"}
