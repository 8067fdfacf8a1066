"""`firearms forecast` plays a whole fight thousands of times."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from ... import forecasting
from ...combat import sides
from ...creature_lists import read_creatures
from ...errors import InputError, UnreadableSave
from ...fight import initiative
from ...forecasting import FIGHTS, FOCUS, SEED, SURPRISE, Forecast, Matchup, wording
from ...forecasting.reading import matchup_of, read_matchup
from ...reading import read_scenario
from ...saves import MAX_SAVE_BYTES, loads
from ...text import folded, listed, quoted
from .. import inputs, lists
from ..layout import as_json, joined, table, wrapped
from ..progress import Progress
from ..request import Command, Request, Setting, flag

T = TypeVar("T")

_ASKED = (FOCUS, SURPRISE, SEED)
_MOST_NAMED = 10


def run(request: Request) -> str:
    fights = FIGHTS.read(request.setting("fights")) or forecasting.USUAL_FIGHTS
    matchup = _matchup(request)
    forecaster = forecasting.Forecaster(matchup)
    with Progress() as progress:
        work = forecaster.figures(fights)
        forecast = progress.run(work, lambda: f"Playing fight {forecaster.played:,} of {fights:,}")
    if "json" in request.settings:
        return as_json(forecast.as_dict())
    left_out = f"{wording.margin(forecast)} {wording.LEFT_OUT}"
    return joined(wrapped(wording.summary(forecast)), _table(forecast), wrapped(left_out))


def _matchup(request: Request) -> Matchup:
    asked = {field.name: request.setting(field.name) for field in _ASKED}
    data = lists.read_file("file", request.file, MAX_SAVE_BYTES)
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{"):
        return _from_backup(request, data, asked)
    _refuse(request, ("campaign", "encounter"), "only a backup has those")
    armoury, file = inputs.armoury(request), lists.opened_list(request, "creatures", data)
    listing = read_creatures(request.rule_set, file.text, armoury)
    lists.check_faults("creatures", listing.faults)
    lists.report(request, file, listing)
    return read_matchup(listing, {**request.fields, **asked}, armoury)


def _from_backup(request: Request, data: bytes, asked: Mapping[str, object]) -> Matchup:
    _refuse(request, ("armoury",), "a backup has its own")
    try:
        saved = loads(data.decode("utf-8-sig", errors="replace"))
    except UnreadableSave as fault:
        raise InputError("file", f"that backup cannot be read. {fault}") from None
    begun = [saved.campaigns[key] for key in saved.recent if saved.campaigns[key].has_begun]
    if request.names_rules:
        begun = [campaign for campaign in begun if campaign.fight.rule_set is request.rule_set]
    campaign = _chosen(request, "campaign", ((campaign.title, campaign) for campaign in begun))
    rules = read_scenario({"rules": campaign.fight.rules, **request.fields})
    fight = replace(campaign.fight, house={**campaign.fight.house, **rules.given})
    campaign = replace(campaign, fight=fight)
    if request.setting("encounter") or not sides.has_both_standing(fight):
        names = ((encounter.name, number) for number, encounter in campaign.encounters.items())
        fight = campaign.facing(_chosen(request, "encounter", names))
    elif fight.round:
        _refuse(request, ("surprise",), "that fight is under way")
    lots = initiative.rolling_together(fight, saved.copies_share_initiative)
    return replace(matchup_of(fight, asked), lots=lots)


def _chosen(request: Request, what: str, named: Iterable[tuple[str, T]]) -> T:
    """With only one to choose from, it need not be named."""
    choices, typed = list(named), request.setting(what)
    if not choices:
        under = f" under the {request.rule_set.rules} rules" * request.names_rules
        raise InputError(what, f"the backup has none{under}. Prepare one on the page first.")
    found = [each for each in choices if not typed or each[0] == typed] or [
        each for each in choices if folded(each[0]) == folded(typed or "")
    ]
    if len(found) == 1:
        return found[0][1]
    wrong = f"none is called {quoted(typed)}" if typed and not found else "the backup has several"
    names = listed(quoted(name) for name, _ in choices[:_MOST_NAMED])
    raise InputError(what, f"{wrong}. Give {flag(what)} with a name, such as {names}.")


def _refuse(request: Request, names: Iterable[str], why: str) -> None:
    for name in filter(request.settings.__contains__, names):
        raise InputError(name, f"{why}. Leave it out.")


def _table(forecast: Forecast) -> str:
    rows = [(c.name, wording.row(forecast, c)) for c in forecast.creatures if c.takes_part]
    return table([("", *rows[0][1]), *((name, *figures.values()) for name, figures in rows)])


COMMAND = Command(
    "The chance that a fight drops one of the party, from thousands of fights.",
    run,
    (
        Setting("json", None, "Print JSON."),
        Setting("fights", "N", FIGHTS.help),
        Setting("focus", "SIDE", FOCUS.help),
        Setting("surprise", "SIDE", SURPRISE.help),
        Setting("seed", "N", SEED.help),
        Setting("campaign", "NAME", "Which of a backup's campaigns."),
        Setting("encounter", "NAME", "Which encounter; by default, the fight on the board."),
        inputs.ARMOURY,
        *lists.SETTINGS,
    ),
    takes_a_shot=False,
    file="A list of creatures with their sides, or a backup; - reads standard input.",
)
