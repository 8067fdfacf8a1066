"""The page's address mirrors what is on screen, and opening another may replace that."""

from collections.abc import Mapping
from dataclasses import replace

from firearms_core.campaigns import Campaign, SavedState
from firearms_core.combat import scenarios
from firearms_core.fight import Fight, new_fight, with_own_guns
from firearms_core.form import Editing, open_link
from firearms_core.reading import field_name, link
from firearms_core.scenario import Scenario
from firearms_core.text import counted

CAMPAIGN = "campaign"
VIEW_INPUTS = {
    "turns": "plan.turns",
    "price": "plan.price",
    "axis": "curves.axis",
    "figure": "curves.metric",
}
"""These keys of a link ask something of the advice, and these inputs hold them."""


def of(state: SavedState, form: Scenario | None = None) -> str:
    """Where the address names the campaign, a bookmark comes back to the fight."""
    if names_the_campaign(state):
        return link.encode([(CAMPAIGN, state.shown)])
    return state.editing.address(form)


def names_the_campaign(state: SavedState) -> bool:
    return state.fight.has_board or state.campaign.shows_own_character


def with_view(fragment: str, inputs: Mapping[str, str]) -> str:
    asked = [(key, text) for key, held in VIEW_INPUTS.items() if (text := inputs.get(held, ""))]
    return "&".join(filter(None, [fragment, link.encode(asked)]))


def split(fragment: str) -> tuple[link.Pairs, dict[str, str]]:
    """A link's own fields are parted from the inputs that it sets."""
    pairs = [(field_name(name), value) for name, value in link.decode(fragment)]
    inputs = {VIEW_INPUTS[name]: value[:40] for name, value in pairs if name in VIEW_INPUTS}
    return [pair for pair in pairs if pair[0] not in VIEW_INPUTS], inputs


def resumes(saved: SavedState, pairs: link.Pairs, was_the_fight: bool) -> bool:
    """An address that once mirrored the saved fight resumes it, however old it is."""
    return not pairs or pairs == link.decode(of(saved)) or (was_the_fight and saved.has_begun)


def read(saved: SavedState, pairs: link.Pairs) -> tuple[Editing, list[str]]:
    """A link gives an own gun by its figures, and on its owner's device it is that gun again."""
    opened, left_out = open_link(pairs, lambda rules: saved.showing_rules(rules).fight.armoury)
    fight = opened.fight
    return replace(opened, fight=fight.with_shooter(with_own_guns(fight, fight.shooter))), left_out


def has_own_rules(saved: SavedState, fight: Fight) -> bool:
    """The fight has the house rules that the player last used for its rule set."""
    played = (saved.campaigns[key].fight for key in saved.recent)
    own = next((each for each in played if each.rules == fight.rules), Fight(fight.rules))
    return scenarios.house_scenario(fight).plays_as(scenarios.house_scenario(own))


def may_replace_form(saved: SavedState, opened: Editing) -> bool:
    """A link never changes a fight, nor anybody's house rules or armoury."""
    has_own_guns = opened.fight.armoury == saved.showing_rules(opened.fight.rules).fight.armoury
    return not saved.has_begun and has_own_guns and has_own_rules(saved, opened.fight)


def alone(opened: Editing) -> SavedState:
    key = opened.fight.rules
    return SavedState({key: Campaign(opened.fight)}, (key,)).with_form(opened.form)


def replacing_form(saved: SavedState, opened: Editing) -> tuple[SavedState, str]:
    """The state that shows a link comes with the words for what Undo would bring back."""
    state = saved.showing_rules(opened.fight.rules)
    fight, pins = state.fight, len(state.editing.form.pins)
    # The link has the same rules in force, but not those that are set and switched off.
    opened = replace(opened, fight=replace(opened.fight, house=fight.house))
    blank = Editing(new_fight(fight.rules, fight.armoury, fight.house))
    if replace(state.editing, form=replace(state.editing.form, set_up={})) == blank:
        return state.replacing(opened), ""
    if state.editing.address() == opened.address():
        return state, ""
    replaced = f"your form and its {counted(pins, 'pin')}" if pins else "your form"
    return state.after_replacing_form("Open a link", opened), replaced
